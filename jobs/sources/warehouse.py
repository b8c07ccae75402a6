"""Streams a table out of a SQL warehouse."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import sqlalchemy as sa

from jobs.engines import address, engine_for, failures
from jobs.tables.table import BATCH_ROWS, Table, text_schema
from schemas.errors import DataError, suggest

_WHAT = "The warehouse"


def open_warehouse(url: str, table: str, folder: Path) -> Table:
    engine = engine_for(url, _WHAT)
    if engine.dialect.name == "sqlite":
        # SQLite would create a missing file.
        file = folder / (engine.url.database or "")
        if not file.is_file():
            raise DataError(f"{file} does not exist.")
        engine = sa.create_engine(engine.url.set(database=str(file)), poolclass=sa.NullPool)
    schema, _, name = table.rpartition(".")
    with failures(engine, _WHAT):
        inspector = sa.inspect(engine)
        if not inspector.has_table(name, schema or None):
            known = [*inspector.get_table_names(schema or None), *inspector.get_view_names(schema or None)]
            raise DataError(f"{address(engine)} has no table {table!r}. {suggest(name, known)}")
        header = [column["name"] for column in inspector.get_columns(name, schema or None)]

    def read(columns: list[str]) -> Iterator[pa.RecordBatch]:
        # Untyped columns, so that values arrive as the driver gives them and no decimal is rounded.
        query = sa.select(sa.table(name, *map(sa.column, columns), schema=schema or None))
        with failures(engine, _WHAT), engine.connect() as connection:
            for rows in (
                connection.execution_options(yield_per=BATCH_ROWS).execute(query).partitions(BATCH_ROWS)
            ):
                # NaN is the one value that differs from itself.
                text = [
                    [None if v is None or v != v else str(v) for v in column]
                    for column in zip(*rows, strict=True)
                ]
                yield pa.record_batch(text, schema=text_schema(columns))

    return Table(header, read)
