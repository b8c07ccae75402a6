"""The figures that Spark computes for the planner."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from nlg.logic.executor import Executor
from nlg.logic.statements import Amount
from schemas.calendar import NOW
from schemas.fact import EACH, Form, against, parse_form, value
from schemas.legend import Legend

_parsed = lru_cache(maxsize=1024)(parse_form)


class Skip(Exception):
    """The subject gets no report, for the reason given."""


class Figures(Executor):
    """Prefers Spark's figure to its own, so that the checker's recomputation is a second opinion."""

    def evaluate(self, form: Form | str) -> Any:
        known = self._known
        if (found := known.get(form)) is None:
            found = super().evaluate(form)
            # Inside a column, a form's value depends on the row.
            if self._row == EACH:
                known[form] = found
        return found

    @cached_property
    def _known(self) -> dict[Form | str, Any]:
        figures = self.evidence.figures.items()
        return {
            _parsed(text): given if isinstance(given, bool) else Fraction(given) for text, given in figures
        }

    def figure(self, form: Form, unit: str) -> Amount | None:
        return None if (number := self.number(form)) is None else Amount(form, number, unit)


def wanted_figures(legend: Legend) -> Iterator[Form]:
    """Each reported measure's formula and comparisons."""
    for name in legend.reported:
        meaning = legend.measures[name]
        if meaning.formula:
            yield from (value(name, when) for when in (NOW, *legend.bases))
        for base in legend.bases:
            yield against("diff" if meaning.unit in ("percent", "ratio") else "growth", name, base)
