"""A whole table in memory, as text, with its title and notes set apart."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jobs.tables.records import records
from schemas.errors import DataError, first_line
from schemas.source import Source

if TYPE_CHECKING:
    import pandas as pd

MAX_CELLS = 1_000_000
_SAMPLE_LINES = 50
# Full-width digits and their marks, and what fixed-width exports pad with.
_AS_TYPED = str.maketrans("０１２３４５６７８９．％－\0", "0123456789.%- ")
_DELIMITERS = ",;\t|"
_AMOUNT = re.compile(
    r"[^\w]*(?:[A-Z]{1,3}\W*)?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?\W*(?:[a-zA-Z]{0,3}|[万亿元]+)\W*"
)
_YEAR = re.compile(r"(?:19|20)\d\d\W*|\d{4}-\d\d(-\d\d)?|\d\d?[./]\d\d?[./]\d{4}|[FQH]Y? ?\d{1,4}")
_NAME = re.compile(r"(?!(?i:notes?|sources?|in)\b)[A-Z][^\W\d]*(?:[ -][A-Z][^\W\d]*){0,2}|[一-鿿]{2,4}")


class Grid(NamedTuple):
    name: str
    header: list[str]
    rows: list[list[str]]
    title: str = ""
    source: Source | None = None
    """How it was read, if it came from a text file."""
    notes: tuple[str, ...] = ()


def read_grid(path: Path, declared: Source | None = None) -> Grid:
    """A source's settings, where a definition has one for the file, take the place of what is inferred."""
    if not path.exists():
        raise DataError(f"{path} does not exist.")
    suffix = path.suffix.lower()
    if suffix in (".json", ".jsonl"):
        raise DataError(f"{path} is not CSV, Excel or Parquet. Save it as one of those.")
    if path.is_dir() or suffix == ".parquet":
        from jobs.tables.files import open_file

        table = open_file(path, declared or Source(file=str(path), key=[]))
        batches = table.read(table.header)
        rows = (list(row) for batch in batches for row in zip(*(c.to_pylist() for c in batch), strict=True))
        return Grid(
            path.name, table.header, _within_limit(path.name, (list(map(_text, row)) for row in rows))
        )
    if suffix in (".xlsx", ".xlsm", ".xls", ".ods"):
        return _laid_out(path.name, _within_limit(path.name, _sheet(path)), None)
    source = declared or Source(file=str(path), key=[])
    if not source.delimiter:
        source = source.model_copy(update={"delimiter": _delimiter(path, source)})
    lines = _within_limit(path.name, (row for _, row in records(path, source)))
    return _laid_out(path.name, [source.header, *lines] if source.header else lines, source)


def frame_grid(frame: "pd.DataFrame", name: str) -> Grid:
    if frame.size > MAX_CELLS:
        raise _too_large(name)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu" or frame.index.min() > 1800:
        frame = frame.reset_index(allow_duplicates=True, names=[level or "" for level in frame.index.names])
    header = [" ".join(map(_text, c if isinstance(c, tuple) else [c])) for c in frame.columns]
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    header = [re.sub(r"Unnamed: \d+\w*", "", name).strip() for name in header]
    return Grid(name, header, [list(map(_text, row)) for row in cells])


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Fifteen digits, as a spreadsheet shows, so that 0.1 + 0.2 is 0.3.
        return f"{Decimal(f'{cell:.15g}'):f}"
    if isinstance(cell, datetime) and cell.time() == time():
        cell = cell.date()
    return "" if cell is None else cell.isoformat() if isinstance(cell, date) else str(cell).strip()


def _sheet(path: Path) -> Iterator[list[str]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with CalamineWorkbook.from_path(path) as book:
            sheets = [
                sheet
                for name in book.sheet_names
                if (sheet := book.get_sheet_by_name(name, load_merged_cells=False)).height
            ]
    except (CalamineError, OSError) as error:
        raise DataError(f"{path} is not readable as a workbook: {first_line(error)}") from None
    if len(sheets) > 1:
        raise DataError(
            f"{path} has {len(sheets)} sheets with data. Save the one to check as a file of its own."
        )
    return (row for sheet in sheets for cells in sheet.iter_rows() if any(row := list(map(_text, cells))))


def _too_large(name: str) -> DataError:
    return DataError(
        f"{name} has more than {MAX_CELLS:,} cells. Check the text against the rows it is about."
    )


def _within_limit(name: str, rows: Iterable[list[str]]) -> list[list[str]]:
    kept, cells = [], 0
    for row in rows:
        cells += len(row)
        if cells > MAX_CELLS:
            raise _too_large(name)
        kept.append([cell.translate(_AS_TYPED).strip() for cell in row])
    return kept


def _delimiter(path: Path, source: Source) -> str:
    """The one that splits the most lines alike."""

    def evenness(mark: str) -> tuple[int, bool]:
        try:
            rows = list(islice(records(path, source.model_copy(update={"delimiter": mark})), _SAMPLE_LINES))
        except DataError:
            return 0, False
        widths = [len(row) for _, row in rows if len(row) > 1]
        return max(map(widths.count, widths), default=0), mark != ","

    best = max(_DELIMITERS, key=evenness)
    return best if evenness(best)[0] else csv.excel.delimiter


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _has_figures(row: Sequence[str]) -> bool:
    return any(_AMOUNT.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row[1:])


def _laid_out(name: str, lines: list[list[str]], source: Source | None) -> Grid:
    """Lines of one cell above the header are its title, and below the last row, notes."""
    wide = [i for i, row in enumerate(lines) if _filled(row) > 1]
    if len(wide) < 2:
        raise DataError(f"{name} is not a table: it needs a header and a row, with two columns or more.")
    first, last = wide[0], wide[-1]
    # A bare name in a row of full width lacks its figures, and is no note.
    while last + 1 < len(lines) and len(lines[last + 1]) > 1 and _NAME.fullmatch(lines[last + 1][0]):
        last += 1
    while first and not lines[first - 1][0]:
        first -= 1
    body = next((i for i in wide[1:] if _has_figures(lines[i])), wide[1])
    top = [row for row in lines[first:body] if _filled(row) > 1 or not row[0]]
    # A second line belongs to the header only if the first leaves gaps, as merged cells do.
    if len(top) > 4 or (all(top[0][1:]) and len(top[0]) >= len(lines[body]) and top[-1][0] and top[0][0]):
        top = top[:1]
    body = next(i for i in range(first, len(lines)) if lines[i] is top[-1]) + 1
    width = max(max(i for i, cell in enumerate(row) if cell) + 1 for row in top)
    rows = []
    for row in lines[body : last + 1]:
        if any(row[width:]) or (len(row) < width and _filled(row) > 1):
            raise DataError(f"{name}: this row has {len(row)} values under {width} columns: {row[:8]}")
        rows.append((row + [""] * width)[:width])
    title = " ".join(cell for row in lines[:first] for cell in row if cell)
    notes = tuple(cell for row in lines[last + 1 :] for cell in row if cell)
    return Grid(name, _merged(top, width), rows, title, source, notes)


def _merged(top: list[list[str]], width: int) -> list[str]:
    parts: list[list[str]] = [[] for _ in range(width)]
    for depth, row in enumerate(top):
        spanning = next(filter(None, row[1:]), "") if depth < len(top) - 1 and _filled(row[1:]) == 1 else ""
        for i, cell in enumerate((row + [""] * width)[:width]):
            spanning = cell or spanning if i and depth < len(top) - 1 else spanning
            parts[i].append(cell or (spanning if i else ""))
    return [" ".join(filter(None, part)) for part in parts]
