"""The header and the rows of a file, laid out as its source declares."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from jobs.tables.records import Record, records
from jobs.tables.saved import filled, has_figures, is_bare, merged_header
from schemas.errors import DataError, suggest
from schemas.source import Source


def declared_rows(path: Path, source: Source) -> tuple[list[str], Callable[[], Iterator[list[str]]]]:
    depth = 0 if source.header else source.header_rows
    top = [row for _, row in islice(records(path, source), depth)]
    names = merged_header([[cell.strip() for cell in row] for row in top])
    header = source.header or [name or f"column {i}" for i, name in enumerate(names, 1)]
    if unknown := [name for name in source.fill_down if name not in header]:
        raise DataError(f"{path} has no column {unknown[0]!r} to fill down. {suggest(unknown[0], header)}")
    sparse, sections = [header.index(name) for name in source.fill_down], source.sections

    def rows() -> Iterator[list[str]]:
        section, above = "", [""] * len(header)
        for line, row in _above_footer(path, islice(records(path, source), depth, None), source, len(header)):
            # A printed export repeats its header on each page.
            if row in top:
                continue
            if sections and (is_bare(row) or row[0].strip() in sections.headings):
                section = row[0].strip().rstrip(":：")
                continue
            if len(row) < len(header) or any(map(str.strip, row[len(header) :])):
                raise DataError(
                    f"{path}, line {line}: {len(row)} values under {len(header)} columns: {row[:8]}\n"
                    "Mend the line. If it is a title, a note or a heading, set skip_rows, skip_footer "
                    "or sections; if cells are parted by another mark, set delimiter."
                )
            for place in sparse:
                row[place] = row[place].strip() or above[place]
            above = row
            yield [*row[: len(header)], section] if sections else row

    return [*header, sections.column] if sections else header, rows


def _above_footer(path: Path, lines: Iterable[Record], source: Source, width: int) -> Iterator[Record]:
    held: deque[Record] = deque()
    for record in lines:
        held.append(record)
        if len(held) > source.skip_footer:
            yield held.popleft()
    for line, row in held:
        if width > 1 and (has_figures(row) or filled(row) > max(min(2, width - 1), width // 2)):
            raise DataError(
                f"{path}, line {line}: skip_footer would drop a row of data: {row[:8]}\nLower it."
            )
