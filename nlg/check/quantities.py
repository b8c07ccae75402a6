"""Builds the logical form of what a clause talks about, for any period."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from typing import Any, NamedTuple

from nlg.check.binding import Topic
from nlg.check.judge import Proofs
from nlg.check.labels import WHAT, WHO
from nlg.logic.executor import ALL
from nlg.logic.flags import limit
from nlg.logic.forms import ZERO, baseline
from nlg.logic.times import RUN, Times
from schemas.evidence import PARENT, PEER
from schemas.fact import EACH, SUBJECT, Form, constant, form, value
from schemas.flag import Threshold


class Limit(NamedTuple):
    flag: str
    place: int
    """Which of the flag's thresholds."""


class Statements:
    """The changes and shares that a table gives in cells of their own."""

    def __init__(self, proofs: Proofs, times: Times) -> None:
        self.proofs = proofs
        self.executor = proofs.executor
        self.times = times

    @cached_property
    def cells(self) -> dict[tuple[str, str, str, str], dict[str, tuple[str, str]]]:
        """By operation, subject, measure and period, then by base."""
        found: dict[tuple[str, str, str, str], dict[str, tuple[str, str]]] = {}
        for cell in self.executor.evidence.cells:
            if stated := cell.states:
                key = stated.op, stated.who, stated.what, cell.when
                found.setdefault(key, {}).setdefault(stated.base, (cell.who, cell.what))
        return found

    def value(self, found: Form) -> Any:
        return self.proofs.of(found)[0]

    def quantity(self, topic: Topic) -> "Quantity":
        return Quantity(self, topic, self.executor.unit(topic.who, topic.what) or "")


@dataclass(slots=True)
class Quantity:
    given: Statements
    topic: Topic
    unit: str
    added: tuple[Topic, ...] = ()
    """Other series, added to the topic's."""
    each: int | None = None
    """The axis along which it is a column, rather than one value."""
    fold: tuple[str, Form] | None = None
    """`sum` or `avg`, and the rows or periods folded."""
    over_time: bool = False
    mean: bool = False
    less: Topic | None = None
    per: Topic | None = None
    whole: Topic | None = None
    whole_period: str | None = None
    """The longer period that it is a share of."""
    limit: Limit | None = None
    median: bool = False
    baseline: bool = False
    without: tuple[Topic, ...] = ()
    """The rows left out of those like it."""
    unallocated: bool = False
    """Only what its members leave over."""
    relative: bool = False
    """Only its direction or growth is at issue, so rows in other units compare with it."""
    adds_up: bool = False

    @property
    def sign(self) -> int:
        return self.topic.sign

    @property
    def plain(self) -> bool:
        return not (
            self.added
            or self.fold
            or self.less
            or self.per
            or self.limit
            or self.median
            or self.baseline
            or self.unallocated
        )

    @property
    def basis(self) -> str:
        return self.given.executor.legend.measures[self.topic.what].basis

    @property
    def threshold(self) -> Threshold | None:
        limit = self.limit
        return limit and self.given.executor.legend.flags[limit.flag].thresholds[limit.place]

    @property
    def is_gap(self) -> bool:
        """Whether it can widen and narrow. A bare table does not say."""
        legend = self.given.executor.legend
        return self.sign < 0 or legend.measures[self.topic.what].gap or not legend.declared

    @property
    def is_total(self) -> bool:
        return self.given.executor.entities[self.topic.who].total

    @property
    def axis(self) -> int | None:
        """Along which it has others like it."""
        order = (WHAT, WHO) if self.topic.axis == WHAT else (WHO, WHAT)
        usable = (WHO,) if self.given.executor.legend.declared else order
        return next(
            (axis for axis in usable if len(self.given.proofs.of(self.rows(axis))[0] or ()) > 1), None
        )

    def rows(self, axis: int) -> Form:
        op = "columns" if axis == WHAT else "siblings" if self.topic.within or self.is_total else "rows"
        alike = self.relative and op == "rows" and not self.given.executor.legend.declared
        rows = form(op, self.topic.who, self.topic.what, *[ALL] * alike)
        return form("except", rows, *(topic.id(axis) for topic in self.without)) if self.without else rows

    def among(self, axis: int, column: Form) -> Form:
        """Peers are compared among those that have a figure."""
        peer = self.given.executor.entities[self.topic.who].level == PEER
        return form("having", self.rows(axis), column) if peer else self.rows(axis)

    def step(self, cell: Form) -> Fraction:
        who, what, when = map(str, cell.args)
        return self.given.executor.steps.get((who, what, when), Fraction())

    def along(self, axis: int) -> "Quantity":
        return replace(self, each=axis)

    def _cell(self, topic: Topic, when: str) -> Form:
        each = (
            self.each if self.each is not None and topic.id(self.each) == self.topic.id(self.each) else None
        )
        first, run, last = when.partition(RUN)
        if run and self.adds_up and each is None:
            return form(
                "avg" if self.mean else "sum",
                form("unbroken", first, last),
                value(topic.what, EACH, topic.who),
            )
        return value(EACH if each == WHAT else topic.what, when, EACH if each == WHO else topic.who)

    def at(self, when: str) -> Form:
        if self.limit:
            return limit(*self.limit, when)
        if self.baseline:
            return baseline(replace(self, baseline=False).at, when, self.given.times, self.given.value)
        found = self._cell(self.topic, EACH if self.over_time else when)
        if self.unallocated:
            members = form("members", self.topic.who, self.topic.what)
            found = form("diff", found, form("sum", members, value(self.topic.what, when, EACH)))
        if self.added:
            found = reduce(lambda a, topic: form("add", a, self._cell(topic, when)), self.added, found)
            found = form("div", found, constant(len(self.added) + 1)) if self.mean else found
        if self.less:
            found = form("diff", found, self._cell(self.less, when))
        if self.per:
            found = form("div", found, self._cell(self.per, when))
        return form(self.fold[0], self.fold[1], found) if self.fold else found

    def usual_base(self, when: str) -> str:
        """That of the change which the table states, if it states one."""
        for op in ("growth", "diff"):
            if bases := self.given.cells.get((op, self.topic.who, self.topic.what, when)):
                return next(iter(bases))
        return self.given.times.usual_base(when)

    def stated(self, op: str, when: str, base: str = "") -> Form | None:
        bases = self.given.cells.get((op, self.topic.who, self.topic.what, when)) if self.plain else None
        if not bases or base not in bases:
            return None
        who, what = bases[base]
        if self.each is not None and (who, what)[self.each] != self.topic.id(self.each):
            return None
        return value(EACH if self.each == WHAT else what, when, EACH if self.each == WHO else who)

    def change(self, op: str, when: str, base: str) -> Form:
        """`growth` or `diff`, in the size of the thing for growth and with its sign for a difference."""
        if self.sign > 0 and (stated := self.stated(op, when, base)):
            return stated
        now, before = self.at(when), self.at(base)
        if op == "growth" and self.sign < 0:
            now, before = form("diff", ZERO, now), form("diff", ZERO, before)
        return form(op, now, before)

    def contribution(self, when: str, base: str, direction: int) -> Form:
        """Its change, as a share of the change in what it is part of."""
        who, what = self.topic[:2]
        parent = self.whole.who if self.whole else self.given.executor.entities[who].parent
        now, before = (
            value(what, key, parent) if parent else form("sum", self.rows(WHO), value(what, key, EACH))
            for key in (when, base)
        )
        if (direction or self.given.value(form("diff", now, before)) or 0) < 0:
            return form("div", form("diff", self.at(base), self.at(when)), form("diff", before, now))
        return form("div", form("diff", self.at(when), self.at(base)), form("diff", now, before))

    def _states_share_of(self, whole: Topic, when: str) -> bool:
        """Whether the share that the table gives is of this whole, which its own is 100% of."""
        stated = self.given.quantity(whole).stated("share", when)
        if stated:
            return bool(self.given.proofs.of(stated)[0] == 1)
        return (
            whole.who == self.given.executor.entities[self.topic.who].parent and whole.what == self.topic.what
        )

    def share(self, when: str) -> Form | None:
        if self.unit == "percent":
            return self.at(when)
        if self.whole_period:
            whole = replace(self, adds_up=self.topic.flow is not False).at(self.whole_period)
            return form("div", self.at(when), whole)
        executor, (who, what) = self.given.executor, self.topic[:2]
        stated = self.stated("share", when)
        if self.whole and not (stated and self._states_share_of(self.whole, when)):
            return form("div", self.at(when), self._cell(self.whole, when))
        if stated:
            return stated
        if parent := executor.entities[who].parent:
            above = executor.entities[parent].parent
            parent = above if above and not self.topic.within else parent
            return form("div", self.at(when), value(what, when, parent))
        if who == SUBJECT and PARENT in executor.entities:
            return form("div", self.at(when), value(what, when, PARENT))
        if self.axis == WHO:
            return form("div", self.at(when), form("sum", self.rows(WHO), value(what, when, EACH)))
        totals = [
            name for name, meaning in executor.legend.measures.items() if meaning.total and name != what
        ]
        return form("div", self.at(when), value(totals[0], when, who)) if len(totals) == 1 else None
