"""What a passage can say, in no particular language, and the logical forms that each statement asserts."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from nlg.logic.arithmetic import relation
from nlg.logic.contest import ContestStatement
from schemas.calendar import NOW, Base
from schemas.fact import Form, against, form, value
from schemas.legend import Basis
from schemas.vocabulary import Size

Manner = Literal["level", "eq", "steady", "growth", "diff", "from_to", "swing"]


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
            limit = form("limit", self.breach.flag, "0", NOW)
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


Statement = Movement | Rank | ContestStatement
Sentence = list[Statement]
Paragraph = list[Sentence]
