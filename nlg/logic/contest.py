"""What a passage can say of a contest, and the logical forms that each statement asserts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from nlg.logic.arithmetic import relation
from nlg.logic.forms import only_top
from schemas.calendar import NOW
from schemas.evidence import Entity
from schemas.fact import EACH, Form, constant, form, value
from schemas.vocabulary import Size


def overtime_played(measure: str, a: str, b: str, when: str = NOW) -> Form:
    return form("greater", form("add", *(value(measure, when, s) for s in sorted((a, b)))), constant(0))


def leads(member: Entity, measure: str) -> Form:
    teammates = form("members", member.parent or "", measure)
    return only_top(teammates, value(measure, NOW, EACH), value(measure, NOW, member.id))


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


ContestStatement = Score | Performance
