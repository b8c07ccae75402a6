"""Finds the groups that a pivot table shows by its layout, where a plain table names them in each row."""

import re

import numpy as np
import pandas as pd

from jobs.profile.study import Fields
from jobs.profile.words import says
from jobs.tables.numbers import plain_number
from schemas.source import Sections

_HAND_MADE = 3000


def find_outline(rows: pd.DataFrame) -> Fields:
    """The source's settings that spell the groups out."""
    sparse = []
    for name, after in zip(rows.columns[:3], rows.columns[1:], strict=False):
        if not _names_once(rows[name], rows[after]):
            break
        sparse.append(name)
    if sparse:
        return {"fill_down": sparse}
    headings = _subtotals_above(rows) if len(rows) <= _HAND_MADE else []
    return {"sections": Sections(column="section", headings=headings)} if headings else {}


def _names_once(outer: "pd.Series[str]", inner: "pd.Series[str]") -> bool:
    """Whether a group is named only on its first row, beside the names of its members."""
    blank = outer == ""
    repeats = (~blank & (outer == outer.shift())).any()
    members = inner[blank].head(200)
    are_names = members.str.contains(r"[^\W\d]").mean() > 0.5 or says("dated", str(inner.name))
    return bool(not blank.iloc[0] and blank.mean() > 0.25 and not repeats and are_names)


def _subtotals_above(rows: pd.DataFrame) -> list[str]:
    """Where one column names both groups and their members, the rows that those below them add up to."""
    labels = list(rows.iloc[:, 0])
    if len(set(labels)) == len(labels) or any(re.search(r"[^\W\d]{4}", cell) for cell in rows.iloc[:, 1]):
        return []
    plain = (plain_number(cell, ".", ["$", "€", "£"]) if cell else "0" for cell in rows.iloc[:, -1])
    values = np.asarray(pd.to_numeric(list(plain), errors="coerce"), dtype=float)
    end, place, headings = len(labels) - says("total", labels[-1]), 0, []
    while place < end:
        sums = np.cumsum(values[place + 1 : end])
        fits = np.flatnonzero(np.isclose(sums, values[place], rtol=1e-4, atol=0))
        if not fits.size or labels.count(labels[place]) > 1:
            return []
        headings.append(labels[place])
        place += int(fits[-1]) + 2
    return headings if 1 < len(headings) < end / 2 else []
