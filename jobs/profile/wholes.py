"""Discovers the arithmetic down a table's rows: which of them hold the whole of others."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from jobs.profile.identities import FLOAT_ERROR, MOSTLY, Array, rounding

_ACCIDENT = 1e-3
# Members grow alike, so a sum that fits in one period is this near in the next.
_DRIFT = 0.05
_UNASSIGNED = 0.05
_MANY = 5


class Whole(NamedTuple):
    row: int
    parts: list[int]
    exact: bool = True


def find_wholes(values: Array, step: float, groupings: Sequence[Sequence[str]]) -> list[Whole]:
    """`values` has a row for each member and a column for each period. Inner wholes come first."""
    values = values[:, np.isfinite(values).any(axis=0)]
    if not values.size:
        return []
    lead = np.nan_to_num(values[:, np.isfinite(values).sum(axis=0).argmax()])
    roots, found, half = list(range(len(values))), list[Whole](), rounding(values, step)
    while len(roots) > 2:
        taken: set[int] = set()
        for whole in _candidates(lead, half, roots, groupings):
            if taken.isdisjoint([whole.row, *whole.parts]) and _is_sum(values, step, whole):
                found.append(whole)
                taken |= {whole.row, *whole.parts}
        if not taken:
            break
        parts = {part for whole in found for part in whole.parts}
        roots = [row for row in roots if row not in parts]
    # Two rows that merely repeat each other are no whole and part, unless subtotals are the table's habit.
    if sum(len(whole.parts) > 1 for whole in found) < 2:
        found = [whole for whole in found if len(whole.parts) > 1]
        roots = sorted(set(range(len(values))).difference(*(whole.parts for whole in found)))
    top = max(roots, key=lambda row: lead[row])
    rest = Whole(top, [row for row in roots if row != top], exact=False)
    return [*found, rest] if _nearly_all(values, step, rest) else found


def holds(values: Array, step: float, whole: Whole) -> bool:
    gap, slack = _gaps(values, step, whole)
    return bool(gap.size and (gap <= slack).mean() >= MOSTLY)


def _candidates(
    lead: Array, half: float, roots: list[int], groupings: Sequence[Sequence[str]]
) -> Iterator[Whole]:
    """A row with the run of rows after or before it, then the largest of a group with the rest of it."""
    runs = []
    for order in (roots, roots[::-1]):
        sums = np.cumsum(lead[order])
        counts = np.arange(1, len(order) + 1)
        for i, row in enumerate(order):
            gaps = np.abs(sums[i + 1 :] - sums[i] - lead[row])
            slack = half * (counts[: len(gaps)] + 1) + FLOAT_ERROR * np.abs(sums[i + 1 :])
            ends = np.flatnonzero((gaps <= slack) & (lead[row] != 0))[:_MANY][::-1]
            runs += [Whole(row, order[i + 1 : i + 2 + end]) for end in ends]
    yield from (run for run in runs if len(run.parts) > 1)
    # A whole with one part repeats it, as a city that is a state of its own does.
    yield from (run for run in runs if len(run.parts) == 1 and any(len(r.parts) > 1 for r in runs))
    for labels in (*groupings, [""] * len(lead)):
        groups: dict[str, list[int]] = {}
        for row in roots:
            groups.setdefault(labels[row], []).append(row)
        for rows in (rows for rows in groups.values() if len(rows) > 2):
            top = max(rows, key=lambda row: lead[row])
            yield Whole(top, [row for row in rows if row != top])


def _gaps(values: Array, step: float, whole: Whole) -> tuple[Array, Array]:
    known = np.isfinite(values[whole.row]) & (values[whole.row] != 0)
    total, parts = values[whole.row, known], np.nan_to_num(values[whole.parts][:, known])
    slack = rounding(total, step) * (len(whole.parts) + 1) + FLOAT_ERROR * np.abs(total) * len(whole.parts)
    return np.abs(parts.sum(axis=0) - total), slack


def _is_sum(values: Array, step: float, whole: Whole) -> bool:
    return holds(values, step, whole) and _no_accident(values, step, whole)


def _no_accident(values: Array, step: float, whole: Whole) -> bool:
    """Whether too many digits agree, in the periods in which the sum holds, for that to be chance."""
    gap, slack = _gaps(values, step, whole)
    total = np.abs(values[whole.row][np.isfinite(values[whole.row]) & (values[whole.row] != 0)])
    # Figures that never change are one piece of evidence, however often they are repeated.
    sizes, places = np.unique(total[gap <= slack], return_index=True)
    # Round figures agree more easily than their column's last digit suggests.
    while sizes.size and np.allclose(np.round(sizes / step / 10), sizes / step / 10, rtol=FLOAT_ERROR):
        step *= 10
    chances = np.minimum((2 * slack[gap <= slack][places] + step) / sizes / _DRIFT, 1 / _DRIFT)
    tries = 2 if len(whole.parts) == len(values) - 1 else len(values) ** 2
    return bool(
        sizes.size and chances.min() * _DRIFT * np.minimum(np.sort(chances)[1:], 1).prod() * tries < _ACCIDENT
    )


def _nearly_all(values: Array, step: float, whole: Whole) -> bool:
    """A whole may hold a little that none of its parts does, such as the branches that have since closed."""
    known = np.isfinite(values[whole.row]) & (values[whole.row] > 0)
    shares = np.nansum(values[whole.parts][:, known], axis=0) / values[whole.row, known]
    near = (shares >= 1 - _UNASSIGNED) & (shares <= 1 + _UNASSIGNED / 10)
    # A member might hold half of everything for a few periods, but not for many, nor to the last digit.
    return (
        len(whole.parts) >= _MANY
        and bool(near.all())
        and (len(shares) >= 10 or _no_accident(values, step, whole))
    )
