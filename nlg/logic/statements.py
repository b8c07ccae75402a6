"""What a passage can say of a series, in no particular language. Each part of it is a logical form."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from nlg.logic.contest import ContestStatement
from schemas.calendar import NOW, Base
from schemas.evidence import Entity
from schemas.fact import Form
from schemas.flag import Threshold
from schemas.legend import Legend
from schemas.vocabulary import Size

Manner = Literal["eq", "steady", "growth", "diff", "from_to", "swing"]


class Amount(NamedTuple):
    form: Form
    value: Fraction
    unit: str

    @property
    def sign(self) -> int:
        return (self.value > 0) - (self.value < 0)


@dataclass(frozen=True)
class Change:
    base: Base
    manner: Manner
    before: Amount
    direction: int
    holds: Form
    """What its verb asserts."""
    amount: Amount | None = None
    size: Size | None = None


@dataclass(frozen=True)
class Movement:
    """One measure's level and, if there is an earlier period, its change."""

    measure: str
    level: Amount
    change: Change | None = None
    who: Entity | None = None
    """Set if the clause names whose it is."""
    when: str = NOW
    """Another key for the year to date."""
    limits: tuple[Fraction, ...] = ()
    """The level must print on the right side of these, and with its sign."""
    change_limits: tuple[Fraction, ...] = ()
    ends_with: Literal["level", "change"] | None = None
    """Which must come last, because what follows speaks of it."""
    leads: bool = False
    again: bool = False
    """Its measure is that of the clause before."""
    says_level: bool = True
    says_amount: bool = True
    says_base: bool = False
    says_period: bool = False


@dataclass(frozen=True)
class Breach:
    """How a measure stands to a flag's limit."""

    flag: str
    threshold: Threshold
    watched: Amount
    limit: Amount
    holds: Form
    state: Form | None = None
    run: Amount | None = None
    """How many periods running it has stood so."""
    says_value: bool = False


@dataclass(frozen=True)
class FlagNews:
    flag: str
    states: tuple[tuple[str, Amount | None], ...]
    """In an overview, each with the number of subjects in it."""


@dataclass(frozen=True)
class Mark:
    """What sets a movement apart. It ends the movement's sentence."""

    measure: str
    kind: Literal["extreme", "pace", "streak", "turn", "only"]
    direction: int
    holds: tuple[Form, ...]
    since: str | None = None
    """None for a record."""
    count: Amount | None = None
    """The length of a streak, or the number of peers."""
    highest: bool = True
    at_least: bool = False
    """The history that was looked at goes no further back."""
    relative: bool = True
    """Its pace is a rate of growth, and not a difference."""


@dataclass(frozen=True)
class Compound:
    measure: str
    start: str
    rate: Amount
    holds: Form
    again: bool = False


@dataclass(frozen=True)
class Variance:
    """The distance from a target or, without one, from the seasonal baseline."""

    measure: str
    target: str | None
    gap: Amount
    holds: Form
    reference: Amount | None = None
    who: Entity | None = None
    again: bool = False


@dataclass(frozen=True)
class Pace:
    measure: str
    target: str
    reached: Amount
    elapsed: Amount


@dataclass(frozen=True)
class Rank:
    measure: str
    base: Base | None
    """Set if the rank is by growth."""
    rank: Amount
    peers: Amount
    tied: Form | None = None
    last: Form | None = None
    median: Amount | None = None
    moved: Amount | None = None
    moved_holds: Form | None = None
    again: bool = False
    says_peers: bool = True
    says_base: bool = False


@dataclass(frozen=True)
class Breadth:
    """How many of some members, or of the peers, moved one way."""

    measure: str
    level: str
    base: Base
    direction: int
    count: Amount
    size: Amount
    again: bool = False
    says_base: bool = False
    says_period: bool = False


@dataclass(frozen=True)
class Leader:
    """The member with the largest or the smallest level, rise or fall."""

    measure: str
    who: Entity
    amount: Amount
    largest: bool
    holds: tuple[Form, ...]
    base: Base | None = None
    """Set if it is by change."""
    share: Amount | None = None
    within: Entity | None = None
    again: bool = False
    says_period: bool = False
    says_base: bool = False


@dataclass(frozen=True)
class Contribution:
    """A part of a change: one member's, the other members', or what no member accounts for."""

    measure: str
    amount: Amount
    holds: Form
    who: Entity | None = None
    others: Amount | None = None
    level: str = ""
    absent: Form | None = None
    """Set if the member is new, or gone."""
    base: Base | None = None
    again: bool = False
    says_base: bool = False


@dataclass(frozen=True)
class Effects:
    measure: str
    level: str
    base: Base
    rate: Amount
    mix: Amount
    says_base: bool = False


@dataclass(frozen=True)
class Concentration:
    measure: str
    level: str
    count: Amount
    share: Amount


SeriesStatement = (
    Movement
    | Breach
    | FlagNews
    | Mark
    | Compound
    | Variance
    | Pace
    | Rank
    | Breadth
    | Leader
    | Contribution
    | Effects
    | Concentration
)
Statement = SeriesStatement | ContestStatement
Sentence = list[Statement]
Paragraph = list[Sentence]


def in_contrast(legend: Legend, first: Statement, second: Statement) -> bool:
    """One is good news and the other bad or, where that is not declared, they go opposite ways."""

    def way(statement: Statement) -> tuple[int, str | None]:
        if isinstance(statement, Movement) and statement.change:
            return statement.change.direction, legend.measures[statement.measure].good
        if isinstance(statement, Contribution | Leader):
            return statement.amount.sign, None
        return statement.gap.sign if isinstance(statement, Variance) else 0, None

    (one, good), (other, other_good) = way(first), way(second)
    return one * other * (-1 if good and other_good and good != other_good else 1) < 0
