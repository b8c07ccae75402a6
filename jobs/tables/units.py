"""Settles each cell's unit and scale: from the cell, else its row or column, else the title."""

import re
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal
from functools import cached_property

from jobs.tables.amounts import Unit
from jobs.tables.layout import Layout, Line
from nlg.check.precision import is_currency

PERCENT = Unit("percent", Decimal("0.01"))
RELATIVE = ("percent", "points")
_RATE = re.compile(r"(?i)\b(rate|margin|share)\b|率|比重")
_SIGNS = {"$", "¥"}


class Units:
    def __init__(self, layout: Layout, counted: Collection[str]) -> None:
        """`counted` names the groups of synonyms that are never money."""
        self._layout, self._counted = layout, counted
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
        key = row.heading, row.measure, row in self._relative, row in self._shown, column, own, abs(size) > 1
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
        if "per" in row.heading.classes and row.heading.unit == Unit():
            worth = None
        if own.name and (not name or own.name not in _SIGNS):
            name = own.name
        if not name and not worth and large and any(_RATE.search(heading.label) for heading in headings):
            return PERCENT
        if not name and any(self._counted & heading.classes for heading in headings):  # type: ignore[operator]
            name = "count"
        elif not name and (row in self._shown or not self._by_row):
            name = next((unit.name for unit in said if is_currency(unit.name)), self._currency)
        return Unit(name, own.worth or worth)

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
