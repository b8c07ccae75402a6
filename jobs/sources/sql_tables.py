"""Streams a table out of a SQL database, or a DuckDB file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql, registry

from jobs.engines import address, engine_for, failures
from jobs.sources.interface import Dates, Warehouse
from jobs.tables.table import BATCH_ROWS, text_schema
from schemas.errors import DataError, ServiceError, UsageError, first_line, suggest

_WHAT = "The warehouse"


class _Queries:
    def __init__(self, table: str) -> None:
        schema, _, self.name = table.rpartition(".")
        self.schema = schema or None
        self.table = sa.table(self.name, schema=self.schema)
        self.count = sa.select(sa.func.count()).select_from(self.table)

    def rows(self, columns: list[Any], dates: Dates | None) -> sa.Select[Any]:
        query: sa.Select[Any] = sa.select(*columns).select_from(self.table)
        return query.where(_within(dates) | sa.column(dates.column).is_(None)) if dates else query

    def one_row(self, dates: Dates) -> sa.Select[Any]:
        return sa.select(sa.column(dates.column)).select_from(self.table).where(_within(dates)).limit(1)


def _within(dates: Dates) -> sa.ColumnElement[bool]:
    day = sa.column(dates.column, sa.Date)
    return sa.and_(
        day >= dates.start if dates.start else sa.true(), day < dates.before if dates.before else sa.true()
    )


def _existing(file: Path) -> str:
    # The database would create a missing file.
    if not file.is_file():
        raise DataError(f"{file} does not exist.")
    return str(file)


def _with_driver(url: str) -> str:
    dialect = re.match(r"(\w+)://", url)
    if not dialect or dialect[1] == "postgres":
        return url
    try:
        registry.load(dialect[1])
    except sa.exc.NoSuchModuleError:
        raise UsageError(
            f"{_WHAT} needs SQLAlchemy's dialect for {dialect[1]}. Install its package."
        ) from None
    return re.sub(r"^(mysql|mariadb):", r"\1+pymysql:", url)


def _text(value: Any) -> str | None:
    # NaN is the one value that differs from itself.
    if value is None or value != value:
        return None
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, datetime) and value.tzinfo:
        return str(value.astimezone(UTC))
    if isinstance(value, bytes):
        return value.hex()
    return str(value).lower() if isinstance(value, bool) else str(value)


class SqlTable(Warehouse):
    def __init__(self, url: str, table: str, folder: Path) -> None:
        engine = engine_for(_with_driver(url), _WHAT)
        if engine.dialect.name == "sqlite":
            file = _existing(folder / (engine.url.database or ""))
            engine = sa.create_engine(engine.url.set(database=file), poolclass=sa.NullPool)
        self._engine, self._queries = engine, _Queries(table)
        name, schema = self._queries.name, self._queries.schema
        with self._connected() as connection:
            inspector = sa.inspect(connection)
            if not inspector.has_table(name, schema):
                known = [*inspector.get_table_names(schema), *inspector.get_view_names(schema)]
                raise DataError(f"{address(engine)} has no table {table!r}. {suggest(name, known)}")
            types = {column["name"]: column["type"] for column in inspector.get_columns(name, schema)}
        self.header = list(types)
        self.dated = {name for name, kind in types.items() if isinstance(kind, sa.Date | sa.DateTime)}
        # MySQL's TIMESTAMP is an instant, but comes without its offset.
        self._in_utc = {name for name, kind in types.items() if isinstance(kind, mysql.TIMESTAMP)}

    @contextmanager
    def _connected(self) -> Iterator[sa.Connection]:
        with failures(self._engine, _WHAT):
            try:
                connection = self._engine.connect()
            except TypeError as error:
                raise UsageError(f"{_WHAT}'s driver refuses an option of its URL: {error}") from None
            with connection:
                if isinstance(self._engine.dialect, mysql.base.MySQLDialect):
                    connection.exec_driver_sql("SET time_zone = '+00:00'")
                yield connection

    def read(self, columns: list[str], dates: Dates | None = None) -> Iterator[pa.RecordBatch]:
        def texts(name: str, values: tuple[Any, ...]) -> list[str | None]:
            if name in self._in_utc:
                return [value and f"{value}+00:00" for value in values]
            return [value if type(value) is str else _text(value) for value in values]

        # Untyped columns, so that values arrive as the driver gives them and no decimal is rounded.
        query = self._queries.rows(list(map(sa.column, columns)), dates)
        with self._connected() as connection:
            result = connection.execution_options(yield_per=BATCH_ROWS).execute(query)
            for rows in result.partitions(BATCH_ROWS):
                cells = map(texts, columns, zip(*rows, strict=True))
                yield pa.record_batch(list(cells), schema=text_schema(columns))

    def has_rows(self, dates: Dates) -> bool:
        with self._connected() as connection:
            return connection.execute(self._queries.one_row(dates)).first() is not None

    def count(self) -> int:
        with self._connected() as connection:
            return connection.execute(self._queries.count).scalar_one()


class DuckTable(Warehouse):
    """DuckDB hands over Arrow itself, and reads PostgreSQL's dialect."""

    def __init__(self, url: str, table: str, folder: Path) -> None:
        self._file, self._queries = _existing(folder / url.removeprefix("duckdb:///")), _Queries(table)
        listed = sa.table("tables", sa.column("table_name"), schema="information_schema")
        with self._result(sa.select(listed)) as result:
            known = [name for (name,) in result.fetchall()]
        if self._queries.name not in known:
            raise DataError(f"{self._file} has no table {table!r}. {suggest(self._queries.name, known)}")
        with self._result(self._queries.rows([sa.text("*")], None).limit(0)) as result:
            types = {name: str(kind) for name, kind, *_ in result.description}
        self.header = list(types)
        self.dated = {name for name, kind in types.items() if kind.startswith(("DATE", "TIMESTAMP"))}
        self._floats = {name for name, kind in types.items() if kind in ("FLOAT", "DOUBLE")}

    @contextmanager
    def _result(self, query: sa.Select[Any]) -> Iterator[Any]:
        try:
            import duckdb
        except ImportError:
            raise UsageError(f"{_WHAT} needs DuckDB. Install Tieout's 'duckdb' extra.") from None
        compiled = query.compile(dialect=postgresql.base.PGDialect(paramstyle="qmark"))  # type: ignore[no-untyped-call]
        values = [compiled.params[name] for name in compiled.positiontup or ()]
        try:
            with duckdb.connect(self._file, read_only=True) as connection:
                yield connection.execute("SET TimeZone = 'UTC'").execute(str(compiled), values)
        except (duckdb.Error, pa.ArrowException) as error:
            raise ServiceError(f"{_WHAT} at {self._file} failed: {first_line(error)}") from None

    def read(self, columns: list[str], dates: Dates | None = None) -> Iterator[pa.RecordBatch]:
        def text(name: str) -> Any:
            cell: Any = sa.column(sa.quoted_name(name, quote=True))
            if name in self._floats:
                cell = sa.case((sa.not_(sa.func.isnan(cell)), cell))
            return sa.cast(cell, sa.Text).label(None)

        with self._result(self._queries.rows(list(map(text, columns)), dates)) as result:
            for batch in result.to_arrow_reader(BATCH_ROWS):
                yield batch.rename_columns(columns)

    def has_rows(self, dates: Dates) -> bool:
        with self._result(sa.select(self._queries.one_row(dates).exists())) as result:
            return bool(result.fetchone()[0])

    def count(self) -> int:
        with self._result(self._queries.count) as result:
            return int(result.fetchone()[0])
