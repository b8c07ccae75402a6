"""How a definition describes a contest between two sides."""

from decimal import Decimal

from pydantic import Field

from schemas.base import Model
from schemas.formula import Condition
from schemas.source import Filter


class Role(Model):
    """Some of a side's members, such as its substitutes."""

    when: Condition
    """A condition on their measures, such as `started = 0`."""
    words: list[str] = Field(min_length=1)


class Contest(Model):
    sides: str
    """The breakdown that holds the two sides."""
    score: str
    home: Filter | None = None
    """Matches the home side's rows."""
    checkpoints: list[str] = []
    """Running scores, such as at halftime, in order."""
    segments: list[str] = []
    """Scores of single periods of play, in order."""
    overtime: str | None = None
    close: Decimal | None = None
    """The largest margin that counts as narrow."""
    wide: Decimal | None = None
    """The smallest margin that counts as a rout."""
    performance: str | None = None
    """The measure that picks each side's leading members."""
    notable: dict[str, Decimal] = {}
    """Other measures of theirs, each mentioned from this value up."""
    record: list[str] = []
    """The measures behind a side's record, such as wins and losses, in the order written."""
    roles: dict[str, Role] = {}
