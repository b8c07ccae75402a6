"""Operations on the rows and periods of some evidence."""

from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Any

from nlg.logic.arithmetic import ARITHMETIC
from nlg.logic.cells import Address, Cells
from nlg.logic.operations import Arg
from nlg.logic.peers import Peers
from nlg.logic.times import DAYS_ADRIFT, Times, same_length
from schemas.evidence import Entity, Evidence
from schemas.fact import SUBJECT, Form
from schemas.legend import Legend

ALL = "all"
_OF_A_CHANGE = {"points": "percent", "percent": ""}
Bounds = tuple[Fraction, Fraction]


class Rows(Cells):
    def __init__(self, legend: Legend, evidence: Evidence, peers: Peers | None = None) -> None:
        values = {(cell.who, cell.what, cell.when): cell.value for cell in evidence.cells}
        for what, series in evidence.history.items():
            values.update(((SUBJECT, what, when), number) for when, number in series.items())
        super().__init__(legend, values)
        self.evidence = evidence
        self.entities = {entity.id: entity for entity in evidence.entities}
        self.peers = peers

    @cached_property
    def times(self) -> Times:
        evidence = self.evidence
        filled = evidence.periods if evidence.history else {cell.when for cell in evidence.cells}
        return Times(evidence.periods, filled, self.legend)

    @cached_property
    def units(self) -> dict[tuple[str, str], str]:
        """Of each series that has a cell, or whose change a cell states."""
        cells = self.evidence.cells
        stated = {(c.states.who, c.states.what): _OF_A_CHANGE.get(c.unit, c.unit) for c in cells if c.states}
        return stated | {(cell.who, cell.what): cell.unit for cell in cells if not cell.states}

    @cached_property
    def steps(self) -> dict[Address, Fraction]:
        return {(c.who, c.what, c.when): Fraction(c.step) for c in self.evidence.cells if c.step}

    def unit(self, who: str, what: str) -> str | None:
        """None if there is no such series."""
        meaning = self.legend.measures[what]
        if meaning.unit and self.entities[who].level == meaning.of:
            return meaning.unit
        if meaning.formula:
            return (
                meaning.unit if all((who, name) in self.units for name in self.legend.inputs(what)) else None
            )
        return self.units.get((who, what))

    def members(self, level: str, parent: str | None = None) -> list[Entity]:
        return [e for e in self.evidence.entities if e.level == level and parent in (None, e.parent)]

    def bounds(self, form: Arg) -> Bounds | None:
        """The least and the most that a number could be, given how its cells were rounded."""
        middle = self.number(form)
        if middle is None or not isinstance(form, Form):
            return None
        if form.op == "value":
            who, what, when = address = self.address(*map(str, form.args))
            if formula := self.legend.formula_of(what, who, when):
                return self.bounds(formula)
            half = self.steps.get(address, Fraction()) / 2
            return middle - half, middle + half
        if form.op in ("sum", "avg"):
            rows, column = form.args
            each = [self.field(row, Form("bounds", (column,))) for row in self.evaluate(rows)]
            count = len(each) if form.op == "avg" else 1
            low, high = (sum(ends, Fraction()) / count for ends in zip(*each, strict=True))
            return low, high
        if form.op in ARITHMETIC:
            left, right = (self.bounds(arg) or () for arg in form.args)
            corners = (ARITHMETIC[form.op](a, b) for a in left for b in right)
            reached = [middle, *(corner for corner in corners if isinstance(corner, Fraction))]
            return min(reached), max(reached)
        return middle, middle

    op_bounds = bounds

    def op_members(self, parent: str, what: str) -> list[str] | None:
        """Those that a measure describes, within one parent or `ALL`."""
        among = self._described(what) if parent == ALL else self._having(self._children.get(parent, []), what)
        found = [e for e in among if parent != ALL or not e.total]
        return self._alike(found, found[0].id, what) if found else None

    def op_siblings(self, who: str, what: str) -> list[str] | None:
        own = self.entities[who]
        found = [
            e for e in self._described(what, who) if e.parent == own.parent and (own.parent or not e.total)
        ]
        return self._alike(found, who, what) if own in found else None

    def op_rows(self, who: str, what: str, unit: str = "") -> list[str] | None:
        """All that are like this one, less the totals. With `ALL`, in whatever unit."""
        parts = [e for e in self._described(what, who) if not e.total]
        found = [e.id for e in parts] if unit == ALL else self._alike(parts, who, what)
        return found if who in found else None

    def op_columns(self, who: str, what: str) -> list[str] | None:
        """The measures that a table sets side by side with this one."""
        unit, measures = self.unit(who, what), self.legend.measures
        found = [name for name, m in measures.items() if not m.total and self.unit(who, name) == unit]
        return found if len(found) > 1 and what in found else None

    def op_periods(self, first: str, last: str) -> list[str] | None:
        periods = self.evidence.periods
        if first not in periods or last not in periods:
            return None
        start, end = periods[first], periods[last]
        found = [key for key, p in periods.items() if start.end <= p.end <= end.end and same_length(p, end)]
        return sorted(found, key=lambda key: periods[key].end) or None

    def op_unbroken(self, first: str, last: str) -> list[str] | None:
        """The same periods, if none is missing between them."""
        found = self.op_periods(first, last) or []
        spans = [self.evidence.periods[key] for key in found]
        broken = any(b.start < b.end and (b.start - a.end).days > DAYS_ADRIFT for a, b in pairwise(spans))
        return None if broken else found or None

    def op_except(self, rows: Arg, *named: str) -> list[str] | None:
        return [row for row in self.evaluate(rows) or () if row not in named] or None

    def op_having(self, rows: Arg, column: Arg) -> list[str] | None:
        return [row for row in self.evaluate(rows) or () if self.field(row, column) is not None] or None

    def op_streak(self, *tests: Arg) -> Fraction | None:
        """How many of the first tests hold, running."""
        held = [self.evaluate(test) for test in tests]
        run = next((i for i, holds in enumerate(held) if not holds), len(held))
        return None if held[0] is None else Fraction(run)

    def op_elapsed(self, when: str) -> Fraction | None:
        """How much of an unfinished period has passed."""
        period = self.evidence.periods.get(when)
        if not period or not period.through:
            return None
        return Fraction((period.through - period.start).days + 1, (period.end - period.start).days + 1)

    def op_by_period(self, *cases: Arg) -> Any:
        """A column over periods, given period by period."""
        return self.evaluate(cases[cases.index(self._row) + 1]) if self._row in cases else None

    def op_compound(self, now: Arg, before: Arg, when: str, base: str) -> Fraction | None:
        """Growth a year, compounded."""
        periods, ratio = self.evidence.periods, self.number(Form("div", (now, before)))
        if not ratio or ratio < 0 or when not in periods or base not in periods:
            return None
        years = round((periods[when].end - periods[base].end).days / 30.44) / 12
        return Fraction(float(ratio) ** (1 / years) - 1) if years >= 1 else None

    def op_member_of(self, who: str, parent: str) -> bool:
        return self.entities[who].parent == parent

    def op_opponent(self, side: str, other: str) -> bool:
        return side != other and self.entities[side].level == self.entities[other].level

    def op_venue(self, who: str, venue: str) -> bool | None:
        home = self.entities[who].home
        return None if home is None else home == (venue == "home")

    def op_basis(self, what: str, basis: str) -> bool:
        return self.legend.measures[what].basis == basis

    def op_period(self, when: str) -> bool | None:
        return all(end in self.evidence.periods for end in when.split("..")) or None

    op_compared = op_period

    def op_weekday(self, when: str) -> Fraction | None:
        period = self.evidence.periods.get(when)
        return Fraction(period.end.isoweekday()) if period and period.start == period.end else None

    @cached_property
    def _children(self) -> dict[str | None, list[Entity]]:
        children: dict[str | None, list[Entity]] = {}
        for entity in self.evidence.entities:
            children.setdefault(entity.parent, []).append(entity)
        return children

    def _having(self, entities: list[Entity], what: str) -> list[Entity]:
        return [e for e in entities if self.unit(e.id, what) is not None]

    def _described(self, what: str, like: str | None = None) -> list[Entity]:
        level = self.entities[like].level if like else self.legend.measures[what].of
        found = self._having(self.members(level), what)
        # A report's peers are in its population, not among its entities.
        return found if len(found) > 1 or level != SUBJECT else []

    def _alike(self, entities: list[Entity], who: str, what: str) -> list[str]:
        unit, units = self.unit(who, what), {e.id: self.unit(e.id, what) for e in entities}
        currencies = {own for own in units.values() if own and own.isupper()}
        # Rows in another currency are peers too, and cannot be compared.
        if unit in currencies and len(currencies) > 1:
            return []
        return [id for id, own in units.items() if own == unit]
