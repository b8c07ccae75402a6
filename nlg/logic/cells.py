"""Forms over base cells, with formulas recomputed from their inputs."""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from nlg.logic.operations import Arg, Operations
from schemas.fact import EACH
from schemas.legend import Legend

Address = tuple[str, str, str]


class Cells(Operations):
    """A row is a subject, a measure or a period, and a column is a form with `EACH` in its place."""

    def __init__(self, legend: Legend, values: Mapping[Address, Decimal]) -> None:
        self.legend = legend
        self.values = values
        self.used: dict[Address, None] = {}
        self._row = EACH
        self._totals: dict[tuple[bool, Arg, Arg], Fraction | None] = {}

    def forget(self) -> None:
        """Starts a new proof."""
        self.used.clear()
        self._totals.clear()

    def address(self, who: str, what: str, when: str) -> Address:
        row = self._row
        return row if who == EACH else who, row if what == EACH else what, row if when == EACH else when

    def op_value(self, who: str, what: str, when: str) -> Fraction | None:
        who, what, when = address = self.address(who, what, when)
        if (found := self.values.get(address)) is not None:
            self.used[address] = None
            return Fraction(found)
        formula = self.legend.formula_of(what, who, when)
        return self.number(formula) if formula else None

    def field(self, row: Any, column: Arg) -> Any:
        outer, self._row = self._row, row
        found = self.evaluate(column)
        self._row = outer
        return found

    def _total(self, mean: bool, rows: Arg, column: Arg) -> Fraction | None:
        # A column of shares would add its whole up again for every row.
        if (key := (mean, rows, column)) not in self._totals:
            self._totals[key] = super()._total(*key)
        return self._totals[key]
