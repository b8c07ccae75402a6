"""What a passage can say, in no particular language, and the logical forms that each statement asserts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from nlg.logic.arithmetic import relation
from schemas.calendar import NOW, Base
from schemas.evidence import Entity
from schemas.fact import EACH, Form, against, constant, form, value
from schemas.legend import Basis
from schemas.vocabulary import Size

Manner = Literal["level", "eq", "steady", "growth", "diff", "from_to", "swing"]


def overtime_played(measure: str, a: str, b: str, when: str = NOW) -> Form:
    return form("greater", form("add", *(value(measure, when, s) for s in sorted((a, b)))), constant(0))


def leads(member: Entity, measure: str) -> Form:
    teammates = form("members", member.parent or "", measure)
    return only_top(teammates, value(measure, NOW, EACH), value(measure, NOW, member.id))


def only_top(rows: Form, column: Form, own: Form, highest: bool = True) -> Form:
    return form("only", form("filter_greater_eq" if highest else "filter_less_eq", rows, column, own))


@dataclass(frozen=True)
class Breach:
    flag: str
    limit: Fraction


@dataclass(frozen=True)
class Movement:
    """One measure's level and, if there is an earlier period, its change."""

    measure: str
    basis: Basis
    now: Fraction
    manner: Manner = "level"
    base: Base | None = None
    before: Fraction = Fraction()
    amount: Fraction = Fraction()
    size: Size | None = None
    breach: Breach | None = None
    says_level: bool = True
    says_before: bool = False
    says_amount: bool = False
    says_base: bool = False
    says_name: bool = False
    says_period: bool = False

    def forms(self) -> Iterator[Form]:
        if self.says_period:
            yield form("period", NOW)
        if self.says_level:
            yield value(self.measure)
            if self.basis != "period":
                yield form("basis", self.measure, self.basis)
        if self.breach:
            limit = form("limit", self.breach.flag)
            yield limit
            yield form(relation(self.now, self.breach.limit), value(self.measure), limit)
        if self.base is None:
            return
        own_op = self.manner in ("eq", "steady", "swing")
        yield against(self.manner if own_op else relation(self.now, self.before), self.measure, self.base)
        if self.says_amount:
            yield against(self.manner, self.measure, self.base)
        if self.says_before:
            yield value(self.measure, self.base)
        if self.says_base:
            yield form("compared", self.base)


@dataclass(frozen=True)
class Rank:
    measure: str
    base: Base | None
    """Set if the rank is by growth."""
    rank: int
    peers: int
    tied: bool
    says_base: bool = False
    says_name: bool = True

    def forms(self) -> Iterator[Form]:
        ranked = against("growth", self.measure, self.base) if self.base else value(self.measure)
        yield form("rank", ranked)
        yield form("peers", ranked)
        if self.tied:
            yield form("tied", ranked)
        if self.base and self.says_base:
            yield form("compared", self.base)


@dataclass(frozen=True)
class Score:
    """How one side stood against the other: at the end, at a checkpoint or over a segment."""

    stage: Literal["final", "checkpoint", "segment"]
    measure: str
    side: Entity
    other: Entity
    own: Fraction
    theirs: Fraction
    size: Size | None = None
    overtime: str | None = None
    says_venue: bool = False
    says_period: bool = False

    @property
    def says_margin(self) -> bool:
        return self.own < self.theirs

    def forms(self) -> Iterator[Form]:
        own, theirs = (value(self.measure, NOW, side.id) for side in (self.side, self.other))
        yield form(relation(self.own, self.theirs), own, theirs)
        yield from [form("diff", theirs, own)] if self.says_margin else [own, theirs]
        if self.overtime:
            yield overtime_played(self.overtime, self.side.id, self.other.id)
        if self.says_venue:
            yield form("venue", self.side.id, "home" if self.side.home else "away")
        if self.says_period:
            yield form("period", NOW)


@dataclass(frozen=True)
class Performance:
    member: Entity
    side: Entity
    says_side: bool
    """False if it follows a teammate's."""
    figures: dict[str, Fraction]
    leads: bool

    def forms(self) -> Iterator[Form]:
        yield from (value(measure, NOW, self.member.id) for measure in self.figures)
        if self.leads:
            yield leads(self.member, next(iter(self.figures)))
        yield form("member_of", self.member.id, self.side.id)


Statement = Movement | Rank | Score | Performance
Sentence = list[Statement]
Paragraph = list[Sentence]
