"""Works out how a file was saved: its encoding and delimiter, and where its title, header and notes are."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from jobs.tables.records import WORKBOOKS, Record, is_delimited, records, sheet_names
from schemas.errors import DataError
from schemas.source import Sections, Source

_SAMPLE_LINES = 50
_SAMPLE_BYTES = 20_000_000
_ENCODINGS = ["utf_8", "utf_16", "gb18030", "cp1252"]
_DELIMITERS = ",;\t|"
_AMOUNT = re.compile(
    r"[^\w]*(?:[A-Z]{1,3}\W*)?\d[\d.,' \u00a0\u202f]*(?:[eE][-+]?\d+)?\W*(?:[a-zA-Z]{0,3}|[万亿元]+)\W*"
)
_YEAR = re.compile(r"(?:19|20)\d\d\W*|\d{4}-\d\d(-\d\d)?|\d\d?[./]\d\d?[./]\d{4}|[FQH]Y? ?\d{1,4}")
_NAME = re.compile(r"(?!(?i:notes?|sources?|in)\b)[A-Z][^\W\d]*(?:[ -][A-Z][^\W\d]*){0,2}|[一-鿿]{2,4}")
_NOTE = re.compile(r"(?i)[*†‡#]|(?:notes?|sources?|units?|注|单位|(?:数据|资料)来源) ?[:：]")
_PIVOT_CAPTION = re.compile(r"(?:Sum|Count|Average) of |Summe von |Somme de |Suma de |(?:求和|计数|平均值)项")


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
    lines = [[cell.strip() for cell in row] for row in spaced(ends)]
    header, body, end = find_frame(path.name, lines)
    title, top, below, notes = (
        list(filter(None, part))
        for part in (lines[:header], lines[header:body], lines[body:end], lines[end:])
    )
    found = {
        "skip_rows": ends[len(title) - 1][0] if title else 0,
        "header_rows": len(top),
        "skip_footer": len(notes),
        "sections": Sections(column="section") if is_bare(below[0]) and _has_sections(below) else None,
    }
    settings = {name: value for name, value in found.items() if name not in given.model_fields_set}
    return Saved(source.model_copy(update=settings), list(map(titled, title)), list(map(titled, notes)))


def _has_sections(rows: list[list[str]]) -> bool:
    """Rows with only a name might just lack their figures, were they not so evenly placed."""
    bare = list(map(is_bare, rows))
    return any(len(row) == 1 for row in rows) or (sum(bare) > 1 and not bare[-1] and not all(bare[:3]))


def with_text_settings(path: Path, source: Source) -> Source:
    """Adds the sheet, the encoding and the delimiter, where they are not given."""
    if not path.exists():
        raise DataError(f"{path} does not exist.")
    if path.suffix.lower() in WORKBOOKS and not source.sheet:
        source = source.model_copy(update={"sheet": _sheet(path, source)})
    if is_delimited(path) and "encoding" not in source.model_fields_set:
        source = source.model_copy(update={"encoding": _encoding(path) or source.encoding})
    if is_delimited(path) and not source.delimiter:
        source = source.model_copy(update={"delimiter": _delimiter(path, source)})
    return source


def _sheet(path: Path, source: Source) -> str | None:
    """The only one of several that has figures."""

    def is_table(name: str) -> bool:
        rows = islice(records(path, source.model_copy(update={"sheet": name})), _SAMPLE_LINES)
        return sum(has_figures(row) for _, row in rows) > 1

    names = sheet_names(path)
    tables = list(filter(is_table, names)) if len(names) > 1 else []
    return tables[0] if len(tables) == 1 else None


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


def spaced(rows: Iterable[Record]) -> Iterator[list[str]]:
    """With an empty list wherever lines were passed over."""
    previous = 0
    for line, row in rows:
        yield from [[], row] if line > previous + 1 else [row]
        previous = line


def titled(row: list[str]) -> str:
    return row[0] if _PIVOT_CAPTION.match(row[0]) else " ".join(filter(None, row))


def is_bare(row: Sequence[str]) -> bool:
    return bool(row[0].strip()) and not any(map(str.strip, row[1:]))


def filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def extent(row: Sequence[str]) -> int:
    return max((i + 1 for i, cell in enumerate(row) if cell), default=0)


def has_figures(row: Sequence[str]) -> bool:
    return any(_AMOUNT.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row[1:])


def _is_preamble(row: list[str], after: list[str], width: int) -> bool:
    """A name with its value, a pivot table's caption, or a row that numbers the columns."""
    numbers = [cell for cell in row[1:] if cell]
    numbering = len(numbers) > 3 and numbers == [str(n + 1) for n in range(len(numbers))]
    named = row[0].startswith("# ") or _PIVOT_CAPTION.match(row[0]) or extent(row) <= 2 < width
    labelled = filled(row) < max(width, 3) and (_is_labelled(row) or bool(_NOTE.match(row[0].lstrip("#"))))
    return bool(numbering or labelled or (named and after[0])) and not has_figures(after)


def _is_labelled(row: list[str]) -> bool:
    """Such as "Run by:" beside a name, or "Unit: EUR" at the right margin."""
    cells = list(filter(None, row))
    return any(re.search(r"\w[:：]$", cell) for cell in cells) or all(
        re.search(r"\w(: |：)", c) for c in cells
    )


def _end(lines: list[list[str]], wide: list[int]) -> int:
    """Notes follow the last figures, and are set off by an empty line, their first word or their one cell."""
    last = next((i for i in range(len(lines) - 1, wide[0], -1) if has_figures(lines[i])), wide[0])
    for row in lines[last + 1 :]:
        # A bare name in a row of full width lacks its figures, and is no note.
        is_member = filled(row) > 1 or (len(row) > 1 and _NAME.fullmatch(row[0]))
        is_note = row and (_NOTE.match(row[0]) or _is_labelled(row) or (not lines[last] and extent(row) < 3))
        if row and (is_note or not is_member):
            break
        last += 1
    return last + 1


def find_frame(name: str, lines: list[list[str]]) -> Frame:
    """Lines of one cell above the header are its title. An empty list stands for empty lines."""
    wide = [i for i, row in enumerate(lines) if filled(row) > 1]
    width = max((extent(lines[i]) for i in wide[:_SAMPLE_LINES]), default=0)
    while len(wide) > 2 and _is_preamble(lines[wide[0]], lines[wide[1]], width):
        wide.pop(0)
    if len(wide) < 2:
        raise DataError(f"{name} is not a table: it needs a header and a row, with two columns or more.")
    first = wide[0]
    while first and lines[first - 1][:1] == [""] and not _is_labelled(lines[first - 1]):
        first -= 1
    body = next((i for i in wide[1:] if has_figures(lines[i]) or _has_only_marks(lines[i])), wide[1])
    top = [i for i in range(first, body) if filled(lines[i]) > 1 or lines[i][:1] == [""]]
    upper, lower = lines[top[0]], lines[top[-1]]
    # A second line belongs to the header only if the first leaves gaps, as merged cells do.
    gapless = all(upper[1:]) and len(upper) >= len(lines[body])
    if len(top) > 4 or (gapless and lower[0] and (upper[0] or any(map(_YEAR.fullmatch, upper)))):
        top = top[:1]
    return Frame(first, top[-1] + 1, _end(lines, wide[1:]))


def _has_only_marks(row: list[str]) -> bool:
    return bool(row[0]) and all(re.fullmatch(r"(?i)[-–—.:…x]*|\(?n[./]?a\.?\)?", cell) for cell in row[1:])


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
