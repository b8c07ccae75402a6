"""Reads the currency and percent signs that a workbook shows on its numbers, but does not store in them."""

import re
from itertools import islice
from pathlib import Path

from jobs.profile.cells import FRACTION, SIGN
from jobs.tables.records import cell_text

_SAMPLE_ROWS = 300
# [$€-407] is a euro sign in a German style. [Red], [$-409] and the padding of _) are no sign.
_STYLE = re.compile(r"\[\$([^]-]*)[^]]*\]|\[[^]]*\]|_.")


def shown_signs(path: Path, sheet: str | None, header: list[str]) -> dict[str, dict[str, str]]:
    """By column, the sign with which each of its first numbers is shown."""
    if path.suffix.lower() not in (".xlsx", ".xlsm"):
        return {}
    from openpyxl import load_workbook

    book = load_workbook(path, read_only=True, data_only=True)
    sheets = [book[sheet]] if sheet else book.worksheets
    rows = [row for each in sheets for row in islice(each.iter_rows(), _SAMPLE_ROWS)]
    cells = [cell for row in rows for cell in row if cell.value is not None]
    margin = min((cell.column for cell in cells), default=1)
    signs: dict[str, dict[str, str]] = {}
    for cell in cells:
        if isinstance(cell.value, int | float) and cell.column - margin < len(header):
            signs.setdefault(header[cell.column - margin], {})[cell_text(cell.value)] = _sign(
                cell.number_format
            )
    book.close()
    return signs


def _sign(style: str) -> str:
    style = _STYLE.sub(lambda found: found[1] or "", style.partition(";")[0])
    if "%" in re.sub(r'"[^"]*"|\\.', "", style):
        return FRACTION
    return found[0] if (found := SIGN.search(style)) else ""
