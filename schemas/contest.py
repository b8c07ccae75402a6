"""How a definition describes a contest between two sides, and what evidence holds of its season."""

from datetime import date
from decimal import Decimal
from typing import Literal, Self

from pydantic import Field, model_validator

from schemas.base import Model
from schemas.formula import Condition
from schemas.source import Columns, Filter
from schemas.vocabulary import Sense

Outcome = Literal["win", "draw", "lose"]
Order = list[Literal["points", "win_share", "wins", "difference", "scored"]]


class Role(Model):
    """Some of a side's members, such as its substitutes."""

    when: Condition
    """A condition on their measures, such as `started = 0`."""
    words: list[str] = Field(min_length=1)


class Notable(Model):
    """When a side's figure is worth a mention."""

    least: Decimal | None = Field(default=None, gt=0)
    """From this value up."""
    lead: Decimal | None = Field(default=None, gt=0)
    """From this much more than the other side's."""

    @model_validator(mode="after")
    def _has_a_limit(self) -> Self:
        if self.least is None and self.lead is None:
            raise ValueError("Give least, lead or both.")
        return self


class Adjustment(Model):
    """Table points that were given or taken away off the field."""

    side: str
    """Its name in the data."""
    day: date
    points: Decimal


class Season(Model):
    """The games of one of the calendar's years, up to the report's day."""

    competition: str | None = None
    """The column of the subject's key that tells one league from another."""
    points: dict[Outcome, Decimal] = {}
    """What each result earns. Without it, reports give a side's wins and losses."""
    order: Order | dict[str, Order] = []
    """What ranks the table, for all competitions or for each. Sides that it leaves level get no place."""
    adjustments: list[Adjustment] = []
    run: int = Field(default=3, ge=2)
    """The fewest wins or losses in a row that are worth a mention."""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        orders = self.order.values() if isinstance(self.order, dict) else [self.order]
        if not self.points and (self.adjustments or any("points" in order for order in orders)):
            raise ValueError("Say what each result earns, as in points: {win: 3, draw: 1}.")
        if isinstance(self.order, dict) and not self.competition:
            raise ValueError("Name the competition's column, or give one order for all.")
        return self

    def order_of(self, competition: str) -> Order:
        return self.order.get(competition, []) if isinstance(self.order, dict) else self.order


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
    comeback: Decimal = Field(default=Decimal(1), gt=0)
    """The smallest deficit at a checkpoint that makes a comeback."""
    figures: dict[str, Notable] = {}
    """Other measures of the sides, the most important first."""
    performance: str | None = None
    """The measure that picks each side's leading members."""
    standout: Decimal | None = None
    """From this value up, a member's performance is the news."""
    notable: dict[str, Decimal] = {}
    """Other measures of theirs, each mentioned from this value up."""
    record: list[str] = []
    """Measures that hold a side's record as the source gives it, wins first, in the order written."""
    roles: dict[str, Role] = {}
    season: Season | None = None
    names: dict[str, dict[str, Columns]] = {}
    """By its name in the data, what a side or member is called in a language: first, then later."""

    @property
    def breaks(self) -> list[str]:
        """The measures that give the score at some moment before the end."""
        return list(dict.fromkeys((*self.segments[:1], *self.checkpoints)))

    @property
    def senses(self) -> set[Sense]:
        """Those that its reports need words for."""
        needed: set[Sense] = {"win", "lose", "draw", "lead", "trail", "rally", "recover", "both"}
        needed |= {"top", "high", "best", "tally", "add", "home", "away", "member", "outdo", "unrivalled"}
        if self.season:
            needed |= {"run", "ended", "gain", "slip", "stay", "first", "last", "points", "table", "rival"}
        return needed

    def called(self, name: str, language: str) -> list[str]:
        return self.names.get(name, {}).get(language) or [name]

    def aliases(self, name: str) -> list[str]:
        called = (alias for some in self.names.get(name, {}).values() for alias in some)
        return [alias for alias in dict.fromkeys(called) if alias != name]


class Played(Model):
    """One of a side's games. It has no scores if they are missing or in conflict."""

    day: date
    scored: Decimal | None = None
    conceded: Decimal | None = None


class Line(Model):
    """A side's line of the table."""

    side: str
    name: str
    results: dict[Outcome | Literal["unknown"], int]
    scored: Decimal
    conceded: Decimal


class Standings(Model):
    """A season at the end of the report's day."""

    competition: str
    start: date
    games: dict[str, list[Played]]
    """Those of each of the two sides, in order, the report's own included."""
    table: list[Line] = []
    before: list[Line] = []
    """The table at the start of the day."""
