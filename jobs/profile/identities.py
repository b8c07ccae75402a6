"""Discovers the arithmetic across a table's columns: hide a cell, and seek the formula that restores it."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
MOSTLY = 0.9
FLOAT_ERROR = 1e-12
KEPT_STEP = 1e-9
"""A run rounds every number to this."""
_PROBES = 24
_MOST_PARTS = 16
_FEW_COLUMNS = 25
_ACCIDENT = 1e-3
# Whole numbers as small as this are counts, and were not rounded.
_EXACT_BELOW = 200


class Relation(NamedTuple):
    """whole = the sum of the parts or, if there is a factor, their product times it."""

    whole: int
    parts: tuple[int, ...]
    factor: float | None
    rows: int
    broken: list[int]
    """The places of the rows that do not keep it."""
    exact: bool


def find_relations(values: Array, steps: list[float]) -> list[Relation]:
    """For each column, the shortest sum and product that restore most of its cells within their rounding."""
    known = np.isfinite(values)
    halves = np.array([rounding(column, step) for column, step in zip(values.T, steps, strict=True)])
    fullest = np.flatnonzero(known.sum(axis=1) >= np.median(known.sum(axis=1)))
    probes = values[fullest[:: len(fullest) // _PROBES + 1]]
    found = []
    for factor in (None, 1.0, 0.01):
        options = list(_options(values.shape[1], factor))
        if not options:
            continue
        tried = [_worked(probes, halves, steps, parts, factor) for parts in options]
        results, slacks = np.array([t[0] for t in tried]), np.array([t[1] for t in tried])
        for whole in range(values.shape[1]):
            gaps = np.abs(results - probes[:, whole])
            hits = (gaps <= slacks + halves[whole]).sum(axis=1)
            likely = np.flatnonzero((hits > 1) & (hits >= 0.7 * np.isfinite(gaps).sum(axis=1)))
            held = (
                _tested(values, halves, steps, whole, options[i], factor, len(options))
                for i in likely
                if whole not in options[i]
            )
            taken: set[int] = set()
            # Income is the sum of its kinds, and also of the costs and the profit.
            for relation in sorted(filter(None, held), key=lambda r: (len(r.broken), len(r.parts))):
                if not taken or (
                    factor is None and len(relation.parts) == 2 and taken.isdisjoint(relation.parts)
                ):
                    found.append(relation)
                    taken |= set(relation.parts)
    return found


def rounding(values: Array, step: float) -> float:
    """How far a written figure may be from the true one."""
    sizes = np.abs(values[np.isfinite(values)])
    return 0.0 if step == 1 and (not sizes.size or np.median(sizes) < _EXACT_BELOW) else step / 2


def _options(width: int, factor: float | None) -> Iterator[tuple[int, ...]]:
    """Any two columns, any three of a narrow table, and any run of neighbours."""
    yield from combinations(range(width), 2)
    if factor is None:
        yield from combinations(range(width), 3) if width <= _FEW_COLUMNS else ()
        for length in range(3, min(width, _MOST_PARTS + 1)):
            yield from (tuple(range(first, first + length)) for first in range(width - length + 1))


def _worked(
    values: Array, halves: Array, steps: list[float], parts: tuple[int, ...], factor: float | None
) -> tuple[Array, Array]:
    """The formula's results, and how far rounding could move each."""
    terms = values[:, parts]
    if factor is None:
        return terms.sum(axis=1), halves[list(parts)].sum() + FLOAT_ERROR * np.abs(terms).sum(axis=1)
    errors = np.array([halves[part] * (steps[part] < 1) for part in parts])
    product = terms.prod(axis=1) * factor
    return product, np.abs(terms) @ errors[::-1] * factor + FLOAT_ERROR * np.abs(product)


def _tested(
    values: Array,
    halves: Array,
    steps: list[float],
    whole: int,
    parts: tuple[int, ...],
    factor: float | None,
    options: int,
) -> Relation | None:
    places = np.flatnonzero(np.isfinite(values[:, (whole, *parts)]).all(axis=1))
    rows, target = values[places], values[places, whole]
    result, slack = _worked(rows, halves, steps, parts, factor)
    gap, slack = np.abs(result - target), slack + halves[whole]
    holds = gap <= slack
    if len(places) < 3 or holds.mean() < MOSTLY or not np.ptp(target):
        return None
    # A column that nearly repeats the whole explains it alone, and one that never varies is only a factor.
    for part in rows[:, parts].T:
        if (np.abs(part - target) <= slack).mean() >= MOSTLY or (factor and not np.ptp(part)):
            return None
    # The control: how often the formula restores the cell of another row.
    shifts = {1, len(target) // 3, len(target) // 2}
    by_chance = max(float((np.abs(result - np.roll(target, n)) <= slack).mean()) for n in shifts)
    chance = max(by_chance, float(np.median(2 * slack) + steps[whole]) / float(np.ptp(target)))
    distinct = len(np.unique(rows[holds][:, parts], axis=0))
    if chance > 0.5 or chance**distinct * options * values.shape[1] > _ACCIDENT:
        return None
    exact = bool((gap[holds] <= FLOAT_ERROR * np.abs(rows[holds][:, (whole, *parts)]).sum(axis=1)).all())
    return Relation(whole, parts, factor, len(places), places[~holds].tolist(), exact)
