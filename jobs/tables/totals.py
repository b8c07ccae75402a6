"""Finds the rows that hold the whole of others, by their labels and by their arithmetic."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from itertools import pairwise

from jobs.tables.headings import Heading
from schemas.evidence import Cell

# Subtotals are sought only in tables of the size that people lay out by hand.
_HAND_MADE = 120
_WITHIN_A_COUNTRY = re.compile(r"(?i)\b(state|province|region|county|territory|district|area)|地区|省")
_SUM = re.compile(r"(?i)sum|summe|(?:ins)?gesamt|totaal|total[et]|suma|somme|总和|汇总")
_WHOLE = re.compile(r"(?i)(?:the |whole )?(?:company|group|firm|bank|combined)|all \w+s|集团|全公司|全行")
_STATISTIC = re.compile(
    r"(?i)(?:[\w-]+ ){0,2}(?:average|avg\.?|mean|median)|(?:average|mean|median) (?:of|for|across) all.*"
    r"|minimum|maximum|st(?:andar)?d\.? ?dev\w*\.?|.{0,4}(?:平均[值数]?|均值|中位数)|最[大小]值"
)


def is_statistic(heading: Heading) -> bool:
    """Whether a row, such as an average, is neither one of the others nor their whole."""
    return bool(_STATISTIC.fullmatch(heading.label))


@dataclass(eq=False)
class Row:
    id: str
    heading: Heading
    group: str
    cells: dict[tuple[str, str], Cell]
    total: bool = False
    parent: str | None = None


def arrange(rows: list[Row], title: Heading, known: Collection[str]) -> None:
    """Sets each row's `total` and `parent`. `known` holds every subject so far."""
    for row in rows:
        label = row.heading.label
        whole = row is rows[-1] and len(rows) > 2 and _WHOLE.fullmatch(label)
        row.total = bool(row.heading.total or _SUM.fullmatch(label) or whole) and len(rows) > 1
        row.parent = row.group if row.group in known and row.group != row.id else None
    if (
        3 < len(rows) <= _HAND_MADE
        and _WITHIN_A_COUNTRY.search(title.text)
        and not any(row.total for row in rows)
    ):
        countries = [row for row in rows if row.heading.label.casefold() in _countries()]
        for row in countries if len(countries) == 1 else ():
            row.total = True
    for i in range(len(rows)) if len(rows) <= _HAND_MADE else (0, len(rows) - 1):
        _add_up(rows[i], rows[:i][::-1])
    for i in reversed(range(len(rows))) if len(rows) <= _HAND_MADE else (0,):
        _add_up(rows[i], rows[i + 1 :])
    _of_which(rows)
    totals = [row for row in rows if row.total and not row.parent]
    if (
        len(totals) == 1
        and (totals[0] in (rows[0], rows[-1]) or not totals[0].cells)
        and not any(r.parent == totals[0].id for r in rows)
    ):
        for row in rows:
            row.parent = row.parent or (None if row is totals[0] else totals[0].id)


def _add_up(whole: Row, neighbours: list[Row]) -> None:
    """Takes the nearest rows as its parts, if they come to it in every column."""
    if not whole.cells or any(row.parent == whole.id for row in neighbours[:2]):
        return
    left = {key: cell.value for key, cell in whole.cells.items()}
    slack = {key: (cell.step or Decimal(0)) / 2 for key, cell in whole.cells.items()}
    parts: list[Row] = []
    for row in neighbours:
        if row.id == whole.parent or (row.total and not parts and not row.cells):
            break
        if not row.cells or (row.parent and row.parent != whole.parent):
            continue
        for key, cell in row.cells.items():
            if key in left and cell.unit == whole.cells[key].unit:
                left[key] -= cell.value
                slack[key] += (cell.step or Decimal(0)) / 2
        parts.append(row)
        if (
            len(parts) > 1
            and all(abs(left[key]) <= slack[key] for key in left)
            and _no_accident(whole, slack, len(parts), len(neighbours))
        ):
            whole.total = True
            for part in parts:
                part.parent = whole.id
            return


def _no_accident(whole: Row, slack: dict[tuple[str, str], Decimal], parts: int, neighbours: int) -> bool:
    """Small whole numbers add up by chance, so an unlabelled total needs enough digits to agree."""
    odds = Decimal(1)
    for key, cell in whole.cells.items():
        odds *= max(abs(cell.value) / max(2 * slack[key], cell.step or Decimal(1)), Decimal(1))
    named = whole.total or bool(_WHOLE.fullmatch(whole.heading.label))
    return named or odds > 1000 * neighbours / (1 if parts < neighbours else 10)


def _of_which(rows: list[Row]) -> None:
    """After "of which", rows are parts of the one above, until one is too large to be."""
    whole: Row | None = None
    for above, row in pairwise(rows):
        inner = "其中" in row.heading.label
        if inner and "其中" in above.heading.label and row.heading.label[:2] == above.heading.label[:2]:
            row.parent = row.parent or above.parent
        elif inner:
            row.parent = row.parent or above.id
        elif row.heading.part:
            top = above if whole is None or _smaller(row, above) else whole
            whole = top if not row.parent else whole
            row.parent = row.parent or top.id
        elif whole and not row.parent and not row.total and (_smaller(row, whole) or not row.cells):
            row.parent = whole.id
        elif not row.parent:
            whole = None
    parents = {row.parent for row in rows}
    if rows and rows[0].id in parents and all(row.parent for row in rows[1:]):
        rows[0].total = True


def _smaller(row: Row, whole: Row) -> bool:
    shared = row.cells.keys() & whole.cells.keys()
    return bool(shared) and all(abs(row.cells[key].value) < abs(whole.cells[key].value) for key in shared)


@cache
def _countries() -> set[str]:
    from babel import Locale

    names = (name for code in ("en", "zh") for name in Locale(code).territories.values())
    return {name.casefold() for name in names} - {"georgia"} | {"u.s.", "us", "usa", "uk", "england"}
