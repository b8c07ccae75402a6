"""Settles each cell's unit and scale: from the cell, else its row or column, else the title."""

import re
from collections import defaultdict
from decimal import Decimal
from functools import cached_property

from jobs.tables.amounts import Unit
from jobs.tables.headings import Heading
from jobs.tables.kinds import Kinds, is_rate
from jobs.tables.layout import Layout, Line
from nlg.check.precision import is_currency

PERCENT = Unit("percent", Decimal("0.01"))
RELATIVE = ("percent", "points")
_COUNT = re.compile(r"(?i)^(?:number|no\.|#) of (?!shares|\w+ shares)|\bcount$|人数|数量|[家个户]数")
_OWN_UNIT = re.compile(r"[(（](?!loss|restated|unaudited|net|gross)[^\WA-Z\d]+[)）]$")
_PER = {"per", "eps", "capita"}
_SIGNS = {"$", "¥"}


class Units:
    def __init__(self, layout: Layout, kinds: Kinds) -> None:
        self._layout, self._kinds = layout, kinds
        self._shown: dict[Line, list[str]] = defaultdict(list)
        """The units that each line's cells are written with, in order."""
        self._settled: dict[tuple[object, ...], Unit] = {}
        for _, column, amount in layout.cells:
            self._shown[column] += [amount.unit.name] if amount else []
        rows = layout.rows
        self._by_row = 2 * sum(row.heading.unit != Unit() for row in rows) > len(rows)

    def count_rows(self) -> None:
        """To be called once the columns that give changes are known, since theirs are not the rows' units."""
        for row, column, amount in self._layout.cells:
            if amount and amount.unit.name and not column.states:
                self._shown[row].append(amount.unit.name)

    def is_relative(self, line: Line) -> bool:
        shown = list(filter(None, self._shown.get(line, ())))
        return line.heading.unit.name in RELATIVE or (bool(shown) and all(unit in RELATIVE for unit in shown))

    @cached_property
    def _relative(self) -> set[Line]:
        """A percent sign on a row's figure serves for the row, and on a column's first for the column."""
        rows = (row for row in self._layout.rows if self.is_relative(row))
        columns = (
            c
            for c in self._layout.columns
            if self.is_relative(c) and (c.states or (self._shown[c][0] and not self._by_row))
        )
        return {*rows, *columns}

    @cached_property
    def _currency(self) -> str:
        """Accounts put the sign on their first row only."""
        lines = (*self._layout.rows, *self._layout.columns)
        named = {self._layout.title.unit.name, *(line.heading.unit.name for line in lines)}
        found = set(filter(is_currency, named.union(*self._shown.values())))
        return max(found, key=len, default="") if len(found - _SIGNS) < 2 else ""

    def of_level(self, row: Line, column: Line, own: Unit, size: Decimal) -> Unit:
        shown = row in self._relative, row in self._shown
        key = row.heading, row.measure, row.currency, shown, column, own, abs(size) > 1
        if key not in self._settled:
            self._settled[key] = self._of_level(row, column, own, abs(size) > 1)
        return self._settled[key]

    def _of_level(self, row: Line, column: Line, own: Unit, large: bool) -> Unit:
        if own.name in RELATIVE:
            return own
        headings = [heading for heading in (row.measure, row.heading, column.heading) if heading]
        said = [h.unit for h in (*headings, self._layout.title) if h.unit != Unit()]
        if own.name:
            said = [unit for unit in said if unit.name not in RELATIVE]
        elif relative := next((h.unit for h in headings if h.unit.name in RELATIVE), None):
            return relative
        elif row in self._relative or (column in self._relative and row.heading.unit == Unit()):
            return PERCENT
        name, worth = said[0] if said else Unit()
        if is_currency(name) and not worth and not self._layout.title.unit.name:
            worth = self._layout.title.unit.worth
        # A line that names its measure and its currency outranks a word such as "staff" in a longer name.
        priced = any(is_currency(heading.unit.name) and heading.keys for heading in headings)
        counts = any(
            self._counts(h) and not (priced and len(h.keys) > 1 and h.unit == Unit()) for h in headings
        )
        if not any(map(self._scales_itself, headings)):
            money = is_currency(name) or (not name and self._has_signs)
            if counts and money:
                name, worth = "", None
            elif any(_PER & heading.classes for heading in headings) and (money or not name):
                worth = None
        if own.name and (not name or own.name not in _SIGNS):
            name = own.name
        if not name and not worth and large and any(is_rate(heading) for heading in headings):
            return PERCENT
        if not name and counts:
            name = "count"
        elif row.currency and (not name or name in _SIGNS):
            name = row.currency
        elif not name and (row in self._shown or not self._by_row):
            others = "" if _OWN_UNIT.search(column.heading.label) else self._currency
            name = next((unit.name for unit in said if is_currency(unit.name)), others)
        return Unit(name, own.worth or worth)

    def _counts(self, heading: Heading) -> bool:
        """Staff is a count, but staff costs are not."""
        classes = heading.classes
        counted = classes & self._kinds.counts or _COUNT.search(heading.label)
        return bool(counted) and not classes & (self._kinds.amounts | _PER)

    def _scales_itself(self, heading: Heading) -> bool:
        """Whether a count, or an amount for each of something, gives its own scale."""
        special = self._counts(heading) or _PER & heading.classes
        return bool(special and heading.unit.worth and not heading.borrows_unit)

    @cached_property
    def _has_signs(self) -> bool:
        return any(is_currency(unit) for shown in self._shown.values() for unit in shown)

    def of_statement(self, line: Line, own: Unit, level: Unit) -> Unit:
        """Of a change or a share, where `level` is the unit of what it is a change in."""
        if own.name in RELATIVE:
            return own
        if own.name:
            return level
        if line.heading.unit.name in RELATIVE:
            return line.heading.unit
        return (
            PERCENT
            if line in self._relative or (line.states != "change" and line.heading.unit == Unit())
            else level
        )
