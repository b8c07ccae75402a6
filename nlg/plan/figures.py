"""The figures that Spark computes for the planner."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any

from nlg.logic.executor import Executor
from nlg.logic.statements import Amount
from schemas.calendar import NOW
from schemas.fact import Form, against, parse_form, value
from schemas.legend import Legend

_parsed = lru_cache(maxsize=1024)(parse_form)


class Skip(Exception):
    """The subject gets no report, for the reason given."""


class Figures(Executor):
    """Prefers Spark's figure to its own, so that the checker's recomputation is a second opinion."""

    def evaluate(self, form: Form | str) -> Any:
        computed = self._computed.get(form)
        if computed is None:
            return super().evaluate(form)
        return computed if isinstance(computed, bool) else Fraction(computed)

    @cached_property
    def _computed(self) -> dict[Form | str, Decimal | bool]:
        return {_parsed(text): figure for text, figure in self.evidence.figures.items()}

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
