"""A house style: the parts that a definition names, and what is stored of each."""

from typing import Literal

from schemas.base import Language, Model

Part = Literal["selector", "writer", "editor", "like"]


class Style(Model):
    """Folders that `tieout learn` made, relative to the definition."""

    selector: str | None = None
    """Chooses what a report says, and in what order."""
    writer: str | None = None
    """An adapter that words passages as the past reports do."""
    editor: str | None = None
    """Joins and splits sentences."""
    like: str | None = None
    """One report whose structure and wordings the others take."""


class Card(Model):
    """What a part's folder says of itself."""

    format: Literal[1] = 1
    part: Part
    name: str
    """Changes with the part's files."""
    language: Language
    base: str = ""
    """The pretrained model that it started from."""
    wordings: list[str] = []
    """Those that it learned from. They hold slots, and no figure or name."""


class Role(Model):
    """What an entity was to its report."""

    level: str
    parent: str | None
    rank: int


class Blank(Model):
    """A place in a reference sentence that a new table fills."""

    kind: Literal["name", "period", "weekday", "figure", "list"]
    said: str
    """What stood there, which shows how to spell what follows it."""
    key: str
    """An entity, a period or a logical form."""
    spelling: int = 0
    """Which of an entity's names it used."""
    items: list[tuple[str, str, str]] = []
    """Of a list of one member's figures: each measure, its figure, and what it was called."""


class PatternSentence(Model):
    paragraph: int
    template: str
    blanks: dict[str, Blank]


class Pattern(Model):
    """A reference report with blanks for its facts."""

    sentences: list[PatternSentence]
    roles: dict[str, Role]
