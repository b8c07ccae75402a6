"""Turns the relations among a table's figures into formulas, checks and what they show of units."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from jobs.profile.figures import Figure, side_by_side
from jobs.profile.identities import KEPT_STEP, MOSTLY, Relation, find_relations
from jobs.profile.study import Fields, Study, listed
from jobs.profile.units import Stated
from jobs.profile.words import says

_MOST_COLUMNS = 80


class Formula(NamedTuple):
    """result = (plus - minus) * times / over, as the figures are written, times `factor`."""

    result: Figure
    plus: list[Figure]
    minus: list[Figure]
    times: list[Figure]
    over: list[Figure]
    factor: int
    exact: bool
    rows: int
    broken: list[str]
    within: Decimal = Decimal(0)

    @property
    def inputs(self) -> list[Figure]:
        return [*self.plus, *self.minus, *self.times, *self.over]

    @property
    def is_sum(self) -> bool:
        return not self.times and not self.over

    def spelt(self, names: dict[Figure, str]) -> str:
        signs = {"+": self.plus, "-": self.minus, "*": self.times, "/": self.over}
        return " ".join(f"{sign} {names[f]}" for sign, some in signs.items() for f in some).removeprefix("+ ")

    def identity(self) -> Fields:
        fields: Fields = {"column": self.result.column}
        for name in ("plus", "minus", "times", "over"):
            fields |= {name: [figure.column for figure in some]} if (some := getattr(self, name)) else {}
        fields |= {"factor": self.factor} if self.factor != 1 else {}
        fields |= {"within": self.within} if self.within else {}
        return fields | {"mostly": MOSTLY, "on_failure": "set_aside"}


def find_formulas(study: Study, figures: list[Figure], names: list[str]) -> list[Formula]:
    """`names` are the columns that tell rows apart."""
    figures, by = figures[:_MOST_COLUMNS], [*names, study.period]
    if len(figures) < 3:
        return []
    is_long = any(figure.where for figure in figures)
    frame = side_by_side(study, figures, by if is_long else [])
    places = (frame.index.to_frame() if is_long else study.rows[by]).iloc[:, [0, -1] if names else [0]]
    values = frame.to_numpy(dtype=float)
    formulas = []
    for relation in find_relations(values, [figure.numbers.step for figure in figures]):
        if formula := _formula(relation, figures, [" ".join(places.iloc[i]) for i in relation.broken]):
            cells = dict(zip(figures, np.delete(values, relation.broken, axis=0).T, strict=True))
            formulas.append(formula._replace(within=_within(formula, cells)))
    for formula in formulas * 2:
        _learn(formula)
    return formulas


def _formula(relation: Relation, figures: list[Figure], broken: list[str]) -> Formula | None:
    whole, parts = figures[relation.whole], [figures[i] for i in relation.parts]
    rest = relation.exact, relation.rows, broken
    if relation.factor is None:
        if relation.parts[-1] > relation.whole and says("remainder", parts[-1].name):
            return Formula(parts[-1], [whole], parts[:-1], [], [], 1, *rest)
        return Formula(whole, parts, [], [], [], 1, *rest)
    base, rate = sorted(parts, key=lambda figure: says("rate", figure.said) or figure.unit == "percent")
    if (says("rate", rate.said) or rate.unit == "percent") and not says("rate", base.said):
        return Formula(rate, [whole], [], [], [base], round(1 / relation.factor), *rest)
    return Formula(whole, [base], [], [rate], [], 1, *rest) if relation.factor == 1 else None


def _within(formula: Formula, cells: dict[Figure, np.ndarray]) -> Decimal:
    """For a sum, the cells' rounding. For a product, twice the widest gap among the rows that keep it."""
    steps = [max(figure.numbers.step, KEPT_STEP) for figure in (formula.result, *formula.inputs)]
    if formula.exact and formula.is_sum and min(steps) > KEPT_STEP:
        return Decimal(0)
    if formula.is_sum:
        return Decimal(f"{sum(steps) / 2:.3g}")
    with np.errstate(all="ignore"):
        other = cells[formula.times[0]] if formula.times else 1 / cells[formula.over[0]]
        gaps = np.abs(cells[formula.plus[0]] * other * formula.factor - cells[formula.result])
    least = (
        10
        * KEPT_STEP
        * max(100, np.nanmax(np.abs(other)) + np.nanmax(np.abs(cells[formula.plus[0]])) * bool(formula.times))
    )
    return Decimal(f"{max(2 * gaps[np.isfinite(gaps)].max(), least):.1g}")


def _learn(formula: Formula) -> None:
    """The terms of a sum share a unit. A ratio of like figures shows whether a rate is in hundredths."""
    terms = [formula.result, *formula.inputs]
    if formula.over and terms[1].stated == terms[2].stated:
        rate = formula.result
        rate.stated, rate.kind = Stated("percent", Decimal(1) / formula.factor), "rate"
    # A quantity times its price adds up as the quantity does.
    if formula.times and {figure.kind for figure in formula.inputs} == {"flow", "rate"}:
        formula.result.kind = formula.result.kind or "flow"
    if not formula.is_sum or any(figure.kind == "rate" for figure in terms):
        return
    for figure in terms:
        # Food stores, which add up to a sum of money, are no count of stores.
        if not figure.unit or figure.stated == Stated("count"):
            stated = (other.stated for other in terms if other.unit and other.stated != Stated("count"))
            figure.stated = next(stated, figure.stated)
        figure.kind = figure.kind or next((other.kind for other in terms if other.kind), None)


def describe(formula: Formula) -> str:
    names = {figure: figure.name for figure in formula.inputs}
    text = f"{formula.result.name} = {formula.spelt(names)}{f' * {formula.factor}' * (formula.factor != 1)}"
    held = f"{formula.rows - len(formula.broken):,} of" if formula.broken else "all"
    breaks = f" It fails for {listed(formula.broken)}." if formula.broken else ""
    return f"{text} in {held} {formula.rows:,} rows{'' if formula.exact else ', within rounding'}.{breaks}"
