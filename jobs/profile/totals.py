"""Finds the members that are totals of others, by their arithmetic and by their names."""

from typing import NamedTuple

import numpy as np

from jobs.profile.figures import Figure, side_by_side
from jobs.profile.identities import Array
from jobs.profile.names import is_country_code
from jobs.profile.study import Level, Study, listed
from jobs.profile.wholes import Whole, find_wholes, holds
from jobs.profile.words import says

_FIGURES_TRIED = 4


class Totals(NamedTuple):
    keys: list[str]
    top: str | None = None
    """The one that is the whole of all."""
    overlap: bool = False
    """The other members come to more than it."""

    @property
    def inner(self) -> list[str]:
        return [key for key in self.keys if key != self.top]


def find_totals(study: Study, level: Level, figures: list[Figure]) -> Totals:
    [key] = level.key
    firsts = study.rows.drop_duplicates(key)
    ids, labels = list(firsts[key]), list(firsts[level.name or key])
    if len(ids) < 2:
        return Totals([])
    groupings = [list(firsts[n]) for n in study.free if 1 < firsts[n].nunique() < len(ids) / 2]
    tried = sorted(figures, key=lambda figure: figure.kind == "rate")[:_FIGURES_TRIED]
    tried = [figure for figure in tried if figure.unit != "percent"] or tried
    matrices = [_matrix(study, key, figure, ids) for figure in tried]
    found = [find_wholes(m, f.numbers.step, groupings) for m, f in zip(matrices, tried, strict=True)]
    best = max(range(len(tried)), key=lambda i: sum(whole.exact + 1 for whole in found[i]))
    figure, wholes, sizes = tried[best], found[best], np.nansum(np.abs(matrices[best]), axis=1)
    totals = list(dict.fromkeys([*(whole.row for whole in wholes), *_named(labels, sizes, figure)]))
    if not totals:
        return Totals([])
    top = max(totals, key=lambda i: (not figure.adds_up and says("total", labels[i]), sizes[i]))
    leaves = sorted(set(range(len(ids))) - set(totals))
    if not wholes and holds(matrices[best], figure.numbers.step, Whole(top, leaves)):
        wholes = [Whole(top, leaves)]
    _say_what_adds_up(study, wholes, labels, dict(zip(tried, matrices, strict=True)))
    inner = {part for whole in wholes for part in whole.parts}
    if not says("total", labels[top]) and len(inner) < 0.95 * (len(ids) - 1) and (wholes or totals[1:]):
        return Totals([ids[i] for i in totals])
    overlap = not wholes and figure.kind != "rate" and sizes[leaves].sum() > 1.02 * sizes[top]
    for codes in (list(firsts[name]) for name in study.free if overlap):
        # International tables list continents and income groups among the countries.
        if 0.6 * len(leaves) < len(countries := {i for i in leaves if is_country_code(codes[i])}):
            study.leave_out(
                key, [ids[i] for i in leaves if i not in countries], "they have no country's code"
            )
            overlap = sizes[list(countries)].sum() > 1.02 * sizes[top]
            break
    return Totals([ids[i] for i in totals], ids[top], bool(overlap))


def _matrix(study: Study, key: str, figure: Figure, ids: list[str]) -> Array:
    when = study.calendar.get("label") or [study.period]
    sums = side_by_side(study, [figure], [key, *when])[0]
    return np.asarray(sums.unstack(when).reindex(ids).to_numpy(), dtype=float)


def _named(labels: list[str], sizes: Array, figure: Figure) -> list[int]:
    """A firm may be called Total too, so a lone one must have the size of a total."""
    worded = [i for i, label in enumerate(labels) if says("has_total", label) or says("total", label)]
    is_habit = 1 < len(worded) > len(labels) / 30

    def is_total(i: int) -> bool:
        if says("total", labels[i]) and (len(labels[i]) > 3 or not labels[i].isupper()):
            return not figure.adds_up or sizes[i] >= 0.9 * sizes.max() or not sizes[i] or is_habit
        return says("has_total", labels[i]) and (is_habit or sizes[i] >= 0.45 * sizes.sum())

    return list(filter(is_total, worded))


def _say_what_adds_up(
    study: Study, wholes: list[Whole], labels: list[str], tried: dict[Figure, Array]
) -> None:
    exact = [whole for whole in wholes if whole.exact]
    for whole in (whole for whole in wholes if not whole.exact):
        study.found.append(f"{labels[whole.row]} is within 5% of the sum of the rest.")
    for figure, values in tried.items() if exact else ():
        kept = [labels[whole.row] for whole in exact if holds(values, figure.numbers.step, whole)]
        if 2 * len(kept) > len(exact):
            figure.kind = figure.kind if figure.adds_up else "parts"
            study.found.append(f"In {figure.label}, other rows add up to {listed(kept)}.")
        else:
            figure.kind = "rate"
            study.found.append(
                f"In {figure.label}, the rows do not add up to their totals, so it is never summed."
            )
