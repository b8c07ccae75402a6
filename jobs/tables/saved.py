"""Works out how a file was saved: its encoding and delimiter, and where its title, header and notes are."""

import csv
import re
from collections import deque
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jobs.tables.records import WORKBOOKS, is_delimited, records
from schemas.errors import DataError
from schemas.source import Source

_SAMPLE_LINES = 50
_SAMPLE_BYTES = 20_000_000
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_DELIMITERS = ",;\t|"
_AMOUNT = re.compile(
    r"[^\w]*(?:[A-Z]{1,3}\W*)?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?\W*(?:[a-zA-Z]{0,3}|[万亿元]+)\W*"
)
_YEAR = re.compile(r"(?:19|20)\d\d\W*|\d{4}-\d\d(-\d\d)?|\d\d?[./]\d\d?[./]\d{4}|[FQH]Y? ?\d{1,4}")
_NAME = re.compile(r"(?!(?i:notes?|sources?|in)\b)[A-Z][^\W\d]*(?:[ -][A-Z][^\W\d]*){0,2}|[一-鿿]{2,4}")
_NOTE = re.compile(r"(?i)[*†‡#]|(?:notes?|sources?|注|(?:数据|资料)来源) ?[:：]")


class Frame(NamedTuple):
    """Where a table lies among a file's rows."""

    header: int
    body: int
    end: int


class Saved(NamedTuple):
    source: Source
    """With the settings that read the file."""
    title: list[str]
    notes: list[str]


def as_saved(path: Path, given: Source) -> Saved:
    """Only the two ends of the file are held in memory."""
    source = with_text_settings(path, given)
    if not is_delimited(path) and path.suffix.lower() not in WORKBOOKS:
        return Saved(source, [], [])
    rows = records(path, source)
    ends = [*islice(rows, _SAMPLE_LINES), *deque(rows, _SAMPLE_LINES)]
    lines = [[cell.strip() for cell in row] for _, row in ends]
    header, body, end = find_frame(path.name, lines)
    settings = {
        "skip_rows": ends[header - 1][0] if header else source.skip_rows,
        "header_rows": body - header,
        "skip_footer": len(lines) - end,
    }
    title, notes = ([" ".join(filter(None, row)) for row in part] for part in (lines[:header], lines[end:]))
    return Saved(source.model_copy(update=settings), title, notes)


def with_text_settings(path: Path, source: Source) -> Source:
    """Adds the encoding and the delimiter, where they are not given."""
    if not path.exists():
        raise DataError(f"{path} does not exist.")
    if is_delimited(path) and "encoding" not in source.model_fields_set:
        source = source.model_copy(update={"encoding": _encoding(path) or source.encoding})
    if is_delimited(path) and not source.delimiter:
        source = source.model_copy(update={"delimiter": _delimiter(path, source)})
    return source


def _encoding(path: Path) -> str | None:
    from charset_normalizer import from_bytes

    with path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES) + file.readline()
    found = from_bytes(sample, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=1)
    # What can be read as UTF-8 is UTF-8, which is the default.
    if not (best := found.best()) or any("utf_8" in match.could_be_from_charset for match in found):
        return None
    return best.encoding.replace("_", "-")


def _delimiter(path: Path, source: Source) -> str:
    """The one that splits the most lines alike."""

    def evenness(mark: str) -> tuple[int, int, bool]:
        try:
            rows = list(islice(records(path, source.model_copy(update={"delimiter": mark})), _SAMPLE_LINES))
        except DataError:
            return 0, 0, False
        widths = [len(row) for _, row in rows if len(row) > 1]
        # A tab that only pads a comma leaves the comma at the start of the next cell.
        padding = sum(cell.startswith(",") for _, row in rows for cell in row)
        return max(map(widths.count, widths), default=0), -padding, mark != ","

    best = max(_DELIMITERS, key=evenness)
    return best if evenness(best)[0] else csv.excel.delimiter


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def extent(row: Sequence[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell), default=0)


def _has_figures(row: Sequence[str]) -> bool:
    return any(_AMOUNT.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row[1:])


def _is_preamble(row: list[str], after: list[str], width: int) -> bool:
    """A name with its value, such as the date of an export, or a row that numbers the columns."""
    numbers = [cell for cell in row[1:] if cell]
    if len(numbers) > 3 and numbers == [str(n + 1) for n in range(len(numbers))]:
        return not _has_figures(after)
    return (
        bool(after[0]) and (row[0].startswith("# ") or extent(row) <= 2 < width) and not _has_figures(after)
    )


def find_frame(name: str, lines: list[list[str]]) -> Frame:
    """Lines of one cell above the header are its title, and below the last row, notes."""
    wide = [i for i, row in enumerate(lines) if filled(row) > 1]
    width = max((extent(lines[i]) for i in wide[:_SAMPLE_LINES]), default=0)
    while len(wide) > 2 and _is_preamble(lines[wide[0]], lines[wide[1]], width):
        wide.pop(0)
    while len(wide) > 2 and _NOTE.match(lines[wide[-1]][0]) and not _has_figures(lines[wide[-1]]):
        wide.pop()
    if len(wide) < 2:
        raise DataError(f"{name} is not a table: it needs a header and a row, with two columns or more.")
    first, last = wide[0], wide[-1]
    # A bare name in a row of full width lacks its figures, and is no note.
    while last + 1 < len(lines) and len(lines[last + 1]) > 1 and _NAME.fullmatch(lines[last + 1][0]):
        last += 1
    while first and not lines[first - 1][0]:
        first -= 1
    body = next((i for i in wide[1:] if _has_figures(lines[i])), wide[1])
    top = [i for i in range(first, body) if filled(lines[i]) > 1 or not lines[i][0]]
    upper, lower = lines[top[0]], lines[top[-1]]
    # A second line belongs to the header only if the first leaves gaps, as merged cells do.
    if len(top) > 4 or (all(upper[1:]) and len(upper) >= len(lines[body]) and lower[0] and upper[0]):
        top = top[:1]
    return Frame(first, top[-1] + 1, last + 1)


def merged_header(top: list[list[str]]) -> list[str]:
    """One name for each column. A cell above the last row spans the empty ones after it."""
    width = max(map(extent, top), default=0)
    parts: list[list[str]] = [[] for _ in range(width)]
    starts: set[int] = set()
    for depth, row in enumerate(top):
        row, spans = (row + [""] * width)[:width], depth < len(top) - 1
        spanning = next(filter(None, row[1:]), "") if spans and filled(row[1:]) == 1 else ""
        for i, cell in enumerate(row):
            spanning = cell or ("" if i in starts else spanning) if i and spans else spanning
            parts[i].append(" ".join((cell or (spanning if i else "")).split()))
        starts |= {i for i, cell in enumerate(row) if cell and filled(row[1:]) > 1}
    return [" ".join(dict.fromkeys(filter(None, part))) for part in parts]
