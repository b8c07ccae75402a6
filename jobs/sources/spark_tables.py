"""Has Spark read a table, from one of its catalogs or through JDBC."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from urllib.parse import unquote

import pyarrow as pa
from pyspark.errors import AnalysisException
from pyspark.sql import Column, DataFrame, DataFrameReader, SparkSession
from pyspark.sql import functions as F
from pyspark.sql import types as T

from jobs.parquet import dataset
from jobs.run import Run, remove
from jobs.sources.interface import Dates, Warehouse
from jobs.spark.columns import all_of, column, quoted
from jobs.spark.session import spark_session
from jobs.tables.table import BATCH_ROWS
from schemas.errors import DataError, DefinitionError, ServiceError, first_line, suggest
from schemas.source import Source

_DRIVERS = {
    "postgresql": "org.postgresql.Driver",
    "mariadb": "org.mariadb.jdbc.Driver",
    "mysql": "com.mysql.cj.jdbc.Driver",
}
_TIMES = (T.DateType, T.TimestampType, T.TimestampNTZType)
_STAGING = "staging"
_FETCH_ROWS = 10_000


class _SparkTable(Warehouse):
    def __init__(self, run: Run, source: Source) -> None:
        self._run, self._source = run, source
        with self._session() as spark:
            self._types = {field.name: field.dataType for field in self._table(spark).schema}
        self.header = list(self._types)
        self.dated = {name for name, kind in self._types.items() if isinstance(kind, _TIMES)}

    @abstractmethod
    def _table(self, spark: SparkSession) -> DataFrame: ...

    def _in_parts(self, spark: SparkSession, dates: Dates | None) -> DataFrame:
        return self._table(spark)

    @contextmanager
    def _session(self) -> Iterator[SparkSession]:
        with spark_session(self._run) as spark:
            yield spark

    def read(self, columns: list[str], dates: Dates | None = None) -> Iterator[pa.RecordBatch]:
        staging = self._run.path(_STAGING)
        try:
            with self._session() as spark:
                rows = self._in_parts(spark, dates)
                rows = rows.where(_within(dates) | column(dates.column).isNull()) if dates else rows
                texts = (
                    _text(column(name), self._types[name]).alias(f"c{i}") for i, name in enumerate(columns)
                )
                rows.select(*texts).write.parquet(staging, mode="overwrite")
            for batch in dataset(staging).to_batches(batch_size=BATCH_ROWS, fragment_readahead=1):
                yield batch.rename_columns(columns)
        finally:
            remove(self._run.work / _STAGING)

    def has_rows(self, dates: Dates) -> bool:
        with self._session() as spark:
            return not self._table(spark).where(_within(dates)).isEmpty()


def _within(dates: Dates) -> Column:
    day = column(dates.column)
    bounds = [day >= F.lit(dates.start)] if dates.start else []
    return all_of([*bounds, day < F.lit(dates.before)] if dates.before else bounds)


def _text(cell: Column, kind: T.DataType) -> Column:
    text = cell.cast("string")
    if isinstance(kind, T.TimestampType):
        return F.concat(text, F.lit("+00:00"))
    if isinstance(kind, T.FloatType | T.DoubleType):
        return F.when(~F.isnan(cell), text)
    if isinstance(kind, T.BinaryType):
        return F.lower(F.hex(cell))
    # Spark pads a decimal that has no declared scale, which would change a key.
    return F.regexp_replace(text, r"\.?0+$", "") if kind == T.DecimalType(38, 18) else text


class CatalogTable(_SparkTable):
    def _table(self, spark: SparkSession) -> DataFrame:
        catalog, table = self._source.catalog or "", self._source.table or ""
        try:
            return spark.table(".".join(map(quoted, (catalog, *table.split(".")))))
        except AnalysisException as error:
            raise DataError(f"Catalog {catalog} has no usable table {table!r}: {first_line(error)}") from None

    def count(self) -> int:
        with self._session() as spark:
            return self._table(spark).count()


class JdbcTable(_SparkTable):
    def __init__(self, run: Run, source: Source, url: str) -> None:
        self._url, self._login = jdbc_address(url)
        self._driver = source.driver or _DRIVERS.get(self._url.split(":")[1])
        super().__init__(run, source)

    @contextmanager
    def _session(self) -> Iterator[SparkSession]:
        try:
            with super()._session() as spark:
                yield spark
        except ServiceError as error:
            # Its other options may be secrets too.
            place = re.split("[?;]", self._url)[0]
            cause = str(error).replace(self._url, place)
            if re.search("ClassNotFound|No suitable driver", cause):
                cause += ". Add the driver's jar to spark.jars, and name its class under driver."
            raise ServiceError(f"The warehouse at {place} could not be read. {cause}") from None

    def _reader(self, spark: SparkSession) -> DataFrameReader:
        reader = spark.read.format("jdbc").options(url=self._url, **self._login)
        reader = reader.options(fetchsize=_FETCH_ROWS, preferTimestampNTZ=True)
        return reader.option("driver", self._driver) if self._driver else reader

    def _name(self, spark: SparkSession, *parts: str) -> str:
        if any(re.search(r'["`\]\\]', part) for part in parts):
            raise DefinitionError(
                f"JDBC cannot read a name with a quote in it: {'.'.join(parts)}. Use a view."
            )
        dialect = spark._jvm.org.apache.spark.sql.jdbc.JdbcDialects.get(self._url)  # type: ignore[union-attr]
        return ".".join(map(dialect.quoteIdentifier, parts))

    def _from(self, spark: SparkSession) -> str:
        return self._name(spark, *(self._source.table or "").split("."))

    def _table(self, spark: SparkSession) -> DataFrame:
        return self._reader(spark).load(dbtable=self._from(spark))

    def _summary(self, spark: SparkSession, selected: str) -> list[str | None]:
        """Worked out by the database. Spark would fetch every row for it."""
        rows = self._reader(spark).load(query=f"SELECT {selected} FROM {self._from(spark)}")
        return list(rows.select(*(column(name).cast("string") for name in rows.columns)).collect()[0])

    def _in_parts(self, spark: SparkSession, dates: Dates | None) -> DataFrame:
        if not (partitions := self._source.partitions):
            return self._table(spark)
        by = partitions.column
        usable = [name for name, kind in self._types.items() if isinstance(kind, (T.NumericType, *_TIMES))]
        if by not in usable:
            raise DataError(
                f"partitions.column needs numbers or dates, which {by!r} is not. {suggest(by, usable)}"
            )
        name = self._name(spark, by)
        low, high = self._summary(spark, f"MIN({name}) AS lowest, MAX({name}) AS highest")
        if low is None or high is None:
            return self._table(spark)
        if by not in self.dated:
            low, high = (str(int(float(bound))) for bound in (low, high))
        elif dates and dates.column == by:
            low, high = sorted(
                (max(low, str(dates.start or date.min)), min(high, str(dates.before or date.max)))
            )
        # The bounds only set the stride: the first and last parts take whatever lies beyond them.
        reader = self._reader(spark).options(lowerBound=low, upperBound=high, numPartitions=partitions.count)
        return reader.load(dbtable=self._from(spark), partitionColumn=by)

    def count(self) -> int:
        with self._session() as spark:
            return int(float(self._summary(spark, "COUNT(*) AS n")[0] or 0))


def jdbc_address(url: str) -> tuple[str, dict[str, str]]:
    """A JDBC URL with no login in it, since drivers put their URL in errors and logs, and that login."""
    url = re.sub(r"^(\w+)(\+\w+)?://", r"jdbc:\1://", url).replace("jdbc:postgres:", "jdbc:postgresql:", 1)
    if not url.startswith("jdbc:"):
        raise DefinitionError("JDBC needs a URL such as jdbc:postgresql://host/db.")
    login = {}
    if found := re.search(r"(?<=://)([^/:?;]*)(?::(.*))?@", url) or re.search(
        r"(?<=:)(\w+)/([^/].*)(?=@)", url
    ):
        login = {"user": unquote(found[1]), **({"password": unquote(found[2])} if found[2] else {})}
        url = url.replace(found[0], "", 1)
    if found := re.search(r"(?<=[?&;])(?:password|pwd)=([^&;]*)[&;]?", url, re.IGNORECASE):
        login["password"] = unquote(found[1])
        url = url.replace(found[0], "", 1).rstrip("?&;")
    return url, login
