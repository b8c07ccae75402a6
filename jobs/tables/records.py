"""The rows of a text file, a workbook or a JSON file, as text. It loads no Arrow, for a quick start."""

import csv
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from schemas.errors import DataError, first_line, suggest
from schemas.source import Source

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
JSON = (".json", ".jsonl", ".ndjson")
Record = tuple[int, list[str]]
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)-?[\d.]+")


def is_parquet(path: Path) -> bool:
    return path.is_dir() or path.suffix.lower() == ".parquet"


def is_delimited(path: Path) -> bool:
    return not is_parquet(path) and path.suffix.lower() not in (*WORKBOOKS, *JSON)


def records(path: Path, source: Source) -> Iterator[Record]:
    """The rows after `skip_rows` that are not empty, each with the number of its last line."""
    read = _lines if is_delimited(path) else _objects if path.suffix.lower() in JSON else _cells
    try:
        yield from ((line, row) for line, row in read(path, source) if any(map(str.strip, row)))
    except (UnicodeError, LookupError):
        raise DataError(
            f"{path} cannot be read as {source.encoding.removesuffix('-sig')}. "
            "Save it as UTF-8, or set the source's encoding, such as cp1252, gbk or utf-16."
        ) from None
    except OSError as error:
        raise DataError(f"{path}: {error.strerror or error}.") from None


def cell_text(cell: object) -> str:
    if isinstance(cell, float):
        # Fifteen digits, as a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
        return f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return "" if cell is None else cell.isoformat() if isinstance(cell, date) else str(cell).strip()


def _lines(path: Path, source: Source) -> Iterator[Record]:
    delimiter = source.delimiter or ("\t" if path.suffix.lower() == ".tsv" else ",")
    line = source.skip_rows
    with path.open(encoding=source.encoding, newline="") as file:
        lines = (text.removeprefix("\ufeff") for text in islice(file, source.skip_rows, None))
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            for row in reader:
                line = source.skip_rows + reader.line_num
                yield line, row
        except csv.Error as error:
            raise DataError(
                f"{path}, line {line + 1}: {error}. Check its quotation marks and delimiter."
            ) from None


def sheet_names(path: Path) -> list[str]:
    with _workbook(path) as book:
        return list(book.sheet_names)


@contextmanager
def _workbook(path: Path) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            yield book
    except CalamineError as error:
        raise DataError(f"{path} is not readable as a workbook: {first_line(error)}") from None


def _cells(path: Path, source: Source) -> Iterator[Record]:
    with _workbook(path) as book:
        if source.sheet and source.sheet not in book.sheet_names:
            raise DataError(
                f"{path} has no sheet {source.sheet!r}. {suggest(source.sheet, book.sheet_names)}"
            )
        merges = path.suffix.lower() != ".ods"
        names = [source.sheet] if source.sheet else book.sheet_names
        sheets = [s for name in names if (s := book.get_sheet_by_name(name, load_merged_cells=merges)).height]
    if len(sheets) > 1:
        raise DataError(
            f"{path} has {len(sheets)} sheets with data: {', '.join(sheet.name for sheet in sheets)}. "
            "Name one with init's --sheet, or the source's sheet."
        )
    for sheet in sheets:
        rows = [list(map(cell_text, cells)) for cells in sheet.to_python(skip_empty_area=False)]
        # A name that is merged downwards holds for each of its rows. A figure would be counted twice.
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
            cell = rows[top][left : left + 1] if top < len(rows) else []
            for row in rows[top + 1 : bottom + 1] if cell and not _FIGURE.fullmatch(cell[0]) else ():
                row[left : left + 1] = cell
        margin = sheet.start[1] if sheet.start else 0
        yield from islice(enumerate((row[margin:] for row in rows), 1), source.skip_rows, None)


def _objects(path: Path, source: Source) -> Iterator[Record]:
    """A list of objects, alone or as the one list in an object, or an object on each line."""
    text, decoder = path.read_text(source.encoding).strip(), json.JSONDecoder(parse_float=str, parse_int=str)
    try:
        text = text.removeprefix("\ufeff")
        one_a_line = path.suffix.lower() != ".json" or re.search(r"}\s*\n{", text)
        found = (
            [decoder.decode(t) for t in text.split("\n") if t.strip()] if one_a_line else decoder.decode(text)
        )
    except json.JSONDecodeError as error:
        raise DataError(
            f"{path} is not valid JSON: {error.msg} in {error.doc[error.pos :][:40]!r}."
        ) from None
    if isinstance(found, dict) and len(lists := [v for v in found.values() if isinstance(v, list)]) == 1:
        found = lists[0]
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise DataError(f"{path} is not a table. Save it as a list of objects, one for each row.")
    rows = [dict(_flat(item)) for item in found]
    header = list(dict.fromkeys(name for row in rows for name in row))
    yield 0, header
    yield from enumerate(([row.get(name, "") for name in header] for row in rows), 1)


def _flat(item: dict[str, object], within: str = "") -> Iterator[tuple[str, str]]:
    for name, value in item.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{within}{name}.")
        else:
            yield within + name, cell_text(value)
