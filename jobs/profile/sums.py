"""Turns the totals that other rows add up to into checks for every run."""

from decimal import Decimal
from typing import NamedTuple

import pandas as pd

from jobs.profile.figures import Figure
from jobs.profile.identities import FLOAT_ERROR, KEPT_STEP, MOSTLY, rounding
from jobs.profile.study import Fields, Study, listed
from jobs.profile.totals import Totals

SUBTOTALS = "subtotals"
"""The source that reads the subtotals, which the reports' own source leaves out."""


class Sum(NamedTuple):
    figure: Figure
    check: Fields
    broken: list[str]


def find_sums(study: Study, key: str, totals: Totals, others: list[str], figure: Figure) -> list[Sum]:
    """The whole against all the members, and subtotals against those that share a column with them."""
    if not totals.keys or not figure.adds_up:
        return []
    rows = study.rows.assign(_value=figure.numbers.values)
    rows = rows[rows.index.isin(figure.numbers.values.index)]
    parts, per = rows[~rows[key].isin(totals.keys)], [*others, study.period]
    sums = []
    if found := _compared(rows[rows[key] == totals.top], parts, per, figure):
        sums.append(found._replace(check=found.check | {"total": {key: totals.top}}))
    subtotals = rows[rows[key].isin(totals.inner)]
    for group in (name for name in study.free if name != key and study.determines([key], name)):
        # Of two levels of subtotals, the upper one is alone in being the largest of its group.
        upper = subtotals.groupby(key)["_value"].sum().groupby(subtotals.groupby(key)[group].first()).idxmax()
        if len(upper) > 1 and (found := _compared(rows[rows[key].isin(upper)], parts, [group, *per], figure)):
            where = figure.where | ({key: {"none_of": [totals.top]}} if totals.top else {})
            check = {"source": SUBTOTALS, "total": {key: list(upper), **figure.where}, "where": where}
            return [*sums, found._replace(check=found.check | check)]
    return sums


def _compared(totals: pd.DataFrame, parts: pd.DataFrame, per: list[str], figure: Figure) -> Sum | None:
    cells = parts.groupby(per)["_value"]
    whole = totals.groupby(per)["_value"].sum(min_count=1)
    gaps = (cells.sum() - whole).abs().dropna()
    if gaps.empty:
        return None
    half = rounding(whole.to_numpy(), max(figure.numbers.step, KEPT_STEP))
    within = Decimal(f"{half * (cells.size().max() + 1) + FLOAT_ERROR * whole.abs().max():.9f}")
    broken = gaps.index[gaps > float(within)]
    # Where a part is empty, a sum that differs is no fault, and must set nothing aside.
    if len(broken) > (1 - MOSTLY) * len(gaps) or (cells.count() < cells.size())[broken].any():
        return None
    check = {
        "columns": [figure.column],
        "per": per,
        "where": figure.where,
        "within": Decimal(f"{within:.3g}"),
    }
    return Sum(figure, check, [" ".join(place) for place in broken.to_frame().to_numpy()])


def write_sums(study: Study, sums: list[Sum], used: list[Figure]) -> None:
    for figure, check, broken in (found for found in sums if found.figure in used):
        fields = {name: value for name, value in check.items() if value} | {"on_failure": "set_aside"}
        study.source.setdefault("adds_up", []).append(fields)
        if broken:
            study.found.append(
                f"{figure.name} does not add up for {listed(broken)}. Those rows are set aside."
            )
