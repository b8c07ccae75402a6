"""The figures that Spark computes for the planner."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from nlg.logic.executor import Executor
from schemas.calendar import NOW
from schemas.fact import Form, against, value
from schemas.legend import Legend


class Skip(Exception):
    """The subject gets no report, for the reason given."""


class Figures(Executor):
    """Prefers Spark's figure to its own, so that the checker's recomputation is a second opinion."""

    def evaluate(self, form: Form | str) -> Any:
        computed = self.evidence.figures.get(str(form))
        if computed is None:
            return super().evaluate(form)
        return computed if isinstance(computed, bool) else Fraction(computed)


def wanted_figures(legend: Legend) -> Iterator[Form]:
    """Each reported measure's formula and comparisons."""
    for name in legend.reported:
        meaning = legend.measures[name]
        if meaning.formula:
            yield from (value(name, when) for when in (NOW, *legend.bases))
        for base in legend.bases:
            yield against("diff" if meaning.unit in ("percent", "ratio") else "growth", name, base)
