"""The whole truth for one report."""

from decimal import Decimal
from operator import not_
from typing import Literal

from pydantic import Field

from schemas.base import Model
from schemas.calendar import NOW, Period
from schemas.contest import Standings
from schemas.flag import FlagState

PARENT = "parent"
"""The id and the level of what a subject is part of."""
OVERVIEW = "@overview"
"""The key of the report on all the subjects. A subject's own key is URL-encoded, so it never has an @."""
PEER = "peer"
"""The level of the subjects in an overview."""
ABSENT = "absent"
"""The origin of a zero that stands for a member without rows: one that is new, or gone."""


class Entity(Model):
    id: str
    """`subject`, or a breakdown and key such as `team:HOU`."""
    level: str
    name: str
    parent: str | None = None
    home: bool | None = None
    total: bool = Field(default=False, exclude_if=not_)
    """It holds the whole of other rows, and is never ranked or summed with them."""
    aliases: list[str] = Field(default=[], exclude_if=not_)


class Stated(Model):
    """The change or share that a cell gives of another series."""

    op: Literal["growth", "diff", "share"]
    who: str
    what: str
    base: str = ""


class Cell(Model):
    who: str
    what: str
    when: str
    """A key of the evidence's periods."""
    value: Decimal
    unit: str
    origin: str
    step: Decimal | None = Field(default=None, exclude_if=not_)
    """What its last digit is worth, if the source rounded it."""
    states: Stated | None = Field(default=None, exclude_if=not_)


class Peer(Model):
    key: str
    name: str
    cells: dict[str, dict[str, Decimal | None]]
    """Values by period, then by measure."""


class Population(Model):
    """Every subject of one period, stored once by content hash."""

    scope: Period
    complete: bool
    """False if a subject was left out because its figures cannot be used."""
    members: list[Peer]


class Evidence(Model):
    key: str
    periods: dict[str, Period]
    """`now`, and those of `prior` and `year_ago` that exist. The history's, and a table's, go by label."""
    entities: list[Entity]
    """The subject first, then every member of each breakdown."""
    cells: list[Cell]
    history: dict[str, dict[str, Decimal]] = Field(default={}, exclude_if=not_)
    """The subject's values in the periods that go by label, by measure and then by period."""
    figures: dict[str, Decimal | bool] = {}
    """What Spark computed, by logical form. The planner prints these; the checker recomputes them."""
    flags: list[FlagState] = []
    population: str | None = None
    earlier_population: str | None = Field(default=None, exclude_if=not_)
    """That of the main earlier period."""
    peers_left_out: int = 0
    whole_history: bool = Field(default=False, exclude_if=not_)
    """The periods are all that the source has, so that a record can be told."""
    season: Standings | None = Field(default=None, exclude_if=not_)

    @property
    def period(self) -> Period:
        return self.periods[NOW]

    @property
    def subject(self) -> Entity:
        return self.entities[0]

    @property
    def base_figures(self) -> dict[tuple[str, str, str], Decimal]:
        """The cells and the history, by who, what and the period's label."""
        found = {(cell.who, cell.what, self.periods[cell.when].label): cell.value for cell in self.cells}
        for what, values in self.history.items():
            found |= {(self.subject.id, what, label): value for label, value in values.items()}
        return found
