"""A table being read: every value arrives as text, so that nothing is retyped on the way."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from jobs.tables.numbers import plain_number

BATCH_ROWS = 50_000
_SAMPLE_WIDTH = 30


class Table(NamedTuple):
    header: list[str]
    read: Callable[[list[str]], Iterator[pa.RecordBatch]]
    """Streams the named columns."""


def text_schema(columns: list[str]) -> pa.Schema:
    return pa.schema([(name, pa.string()) for name in columns])


def from_rows(header: list[str], rows: Callable[[], Iterable[Sequence[str | None]]]) -> Table:
    def read(columns: list[str]) -> Iterator[pa.RecordBatch]:
        places = [header.index(name) for name in columns]
        remaining = iter(rows())
        while batch := list(islice(remaining, BATCH_ROWS)):
            yield pa.record_batch([[row[i] for row in batch] for i in places], schema=text_schema(columns))

    return Table(header, read)


def plain_numbers(column: pa.Array, decimal: str | None, marks: Sequence[str] = ()) -> pa.Array:
    plain = r"^-?\d+$" if decimal == "," else r"^-?\d+(\.\d*)?$"
    if pc.all(pc.match_substring_regex(column, plain)).as_py() is not False:
        return column
    is_plain = re.compile(plain, re.ASCII).fullmatch
    texts = column.to_pylist()
    return pa.array(
        [t if t is None or is_plain(t) else plain_number(t, decimal, marks) for t in texts], pa.string()
    )


def show_rows(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """Sample rows, for a message."""
    lines = [
        [str("" if cell is None else cell)[:_SAMPLE_WIDTH] for cell in row[:12]] for row in (header, *rows)
    ]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join("  " + "  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
