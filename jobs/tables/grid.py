"""A whole table in memory, as text, with its title and notes set apart."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jobs.tables.records import cell_text, is_delimited, is_parquet, records
from jobs.tables.rows import declared_rows
from jobs.tables.saved import filled, find_frame, merged_header, spaced, titled, with_text_settings
from schemas.errors import DataError
from schemas.source import Source

if TYPE_CHECKING:
    import pandas as pd

MAX_CELLS = 1_000_000
_LAYOUT = {"header", "header_rows", "skip_footer", "sections", "fill_down"}
# Full-width digits and their marks, and what fixed-width exports pad with.
_AS_TYPED = str.maketrans("０１２３４５６７８９．％－\0", "0123456789.%- ")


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
    source = with_text_settings(path, declared or Source(file=str(path), key=[]))
    if is_parquet(path):
        from jobs.tables.files import open_file

        table = open_file(path, source)
        batches = table.read(table.header)
        rows = (list(row) for batch in batches for row in zip(*(c.to_pylist() for c in batch), strict=True))
        return Grid(
            path.name, table.header, _within_limit(path.name, (list(map(cell_text, row)) for row in rows))
        )
    typed = source if is_delimited(path) or source.decimal else None
    if source.model_fields_set & _LAYOUT:
        header, read = declared_rows(path, source)
        return Grid(
            path.name, header, _within_limit(path.name, (row[: len(header)] for row in read())), "", typed
        )
    return _laid_out(path.name, _within_limit(path.name, spaced(records(path, source))), typed)


def single_spaced(name: str) -> str:
    return re.sub(r"(?<=[一-鿿]) (?=[一-鿿])", "", " ".join(name.split()))


def folded(name: str) -> str:
    """What spellings of one name have in common."""
    return single_spaced(name).casefold()


def frame_grid(frame: "pd.DataFrame", name: str) -> Grid:
    if frame.size > MAX_CELLS:
        raise _too_large(name)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu" or frame.index.min() > 1800:
        frame = frame.reset_index(allow_duplicates=True, names=[level or "" for level in frame.index.names])
    header = [" ".join(map(cell_text, c if isinstance(c, tuple) else [c])) for c in frame.columns]
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    header = [re.sub(r"Unnamed: \d+\w*", "", name).strip() for name in header]
    return Grid(name, header, [list(map(cell_text, row)) for row in cells])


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


def _laid_out(name: str, lines: list[list[str]], source: Source | None) -> Grid:
    first, body, end = find_frame(name, lines)
    header = merged_header([row for row in lines[first:body] if filled(row) > 1 or row[:1] == [""]])
    width, rows = len(header), []
    for row in (row for row in lines[body:end] if row and row not in lines[first:body]):
        if any(row[width:]) or (len(row) < width and filled(row) > 1):
            raise DataError(f"{name}: this row has {len(row)} values under {width} columns: {row[:8]}")
        rows.append((row + [""] * width)[:width])
    title = " ".join(titled(row) for row in lines[:first] if row)
    notes = tuple(cell for row in lines[end:] for cell in row if cell)
    return Grid(name, header, rows, title, source, notes)
