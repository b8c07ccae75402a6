"""Streams the columns of files, read as their source declares."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset as ds

from jobs.tables.records import is_parquet
from jobs.tables.rows import declared_rows
from jobs.tables.table import BATCH_ROWS, Table, from_rows, text_schema
from schemas.errors import DataError, first_line
from schemas.source import Source


def open_files(folder: Path, patterns: list[str], source: Source) -> Table:
    """Several files as one table, with the columns that their names give."""
    # A file that two patterns match is read once.
    paths = {path.resolve(): path for pattern in patterns for path in _matching(folder, pattern)}.values()
    tables = {path: _with_name(path, open_file(path, source), source) for path in paths}
    first = next(iter(tables))
    header = tables[first].header

    def read(columns: list[str]) -> Iterator[pa.RecordBatch]:
        for path, table in tables.items():
            # A file with other periods in its header would silently lose them.
            extra = source.unpivot.copies(table.header).keys() - set(header) if source.unpivot else set()
            if odd := [*sorted(extra), *(name for name in columns if name not in table.header)]:
                raise DataError(f"{path} and {first.name} need the same columns, but differ in {odd[0]!r}.")
            yield from table.read(columns)

    return Table(header, read)


def _matching(folder: Path, pattern: str) -> list[Path]:
    given = Path(pattern).expanduser()
    if (folder / given).exists():
        return [folder / given]
    if found := sorted((folder / given.anchor).glob(str(given.relative_to(given.anchor)))):
        return found
    raise DataError(f"{folder / given} does not exist.")


def _with_name(path: Path, table: Table, source: Source) -> Table:
    values = source.name_values(path.name)
    if unread := source.from_name.keys() - values.keys():
        raise DataError(f"The name of {path} does not fit the pattern of from_name.{min(unread)}.")

    def read(columns: list[str]) -> Iterator[pa.RecordBatch]:
        for batch in table.read([name for name in columns if name not in values] or table.header[:1]):
            cells = [
                pa.repeat(values[name], len(batch)) if name in values else batch[name] for name in columns
            ]
            yield pa.record_batch(cells, schema=text_schema(columns))

    return Table([*table.header, *values], read)


def open_file(path: Path, source: Source) -> Table:
    if not path.exists():
        raise DataError(f"{path} does not exist.")
    return _open_parquet(path) if is_parquet(path) else from_rows(*declared_rows(path, source))


def _open_parquet(path: Path) -> Table:
    try:
        dataset = ds.dataset(path, format="parquet", partitioning="hive")
    except (pa.ArrowException, OSError) as error:
        raise DataError(f"{path} is not readable as Parquet: {first_line(error)}") from None

    def as_text(column: pa.Array) -> pa.Array:
        if pa.types.is_floating(column.type):
            column = pc.if_else(pc.is_nan(column), None, column)
        return column.cast(pa.string())

    def read(columns: list[str]) -> Iterator[pa.RecordBatch]:
        try:
            # A group at a time, since a scan of the whole runs ahead of a slow reader without limit.
            groups = (group for file in dataset.get_fragments() for group in file.split_by_row_group())
            for batch in (
                b
                for group in groups
                for b in group.to_batches(dataset.schema, columns, batch_size=BATCH_ROWS)
            ):
                yield pa.record_batch(
                    [as_text(column) for column in batch.columns], schema=text_schema(columns)
                )
        except (pa.ArrowException, OSError) as error:
            raise DataError(f"{path} is not readable as a flat table: {first_line(error)}") from None

    return Table(dataset.schema.names, read)
