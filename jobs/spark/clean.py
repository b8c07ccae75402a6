"""Turns each source's snapshot into a clean table: shaped, as of a day, settled, checked and joined."""

from datetime import date
from graphlib import TopologicalSorter
from typing import NamedTuple

from pyspark.sql import DataFrame, SparkSession, Window
from pyspark.sql import functions as F

from jobs.run import Run
from jobs.sources.columns import columns_before_joins
from jobs.spark.columns import CONFLICT, LOADED, PROBLEM, any_of, column, instant, matches, sample_rows
from jobs.spark.dating import with_iso_dates
from jobs.spark.duplicates import precedence, settled
from jobs.spark.joins import check_join, joined
from jobs.spark.session import read_parquet
from jobs.spark.shape import shaped
from jobs.spark.suite import run_suite
from schemas.errors import DataError, DefinitionError
from schemas.run import QualityResult
from schemas.source import Source


class FailedChecks(DataError):
    """Stops the run, with the results of the checks made so far."""

    def __init__(self, message: str, quality: list[QualityResult]) -> None:
        super().__init__(message)
        self.quality = quality


class Cleaned(NamedTuple):
    tables: dict[str, DataFrame]
    """For each source that a level reads."""
    copies: dict[str, DataFrame]
    """The same, but with the rows that later copies replaced or withdrew, at the load time of the last."""
    quality: list[QualityResult]
    notices: list[str]


def cleaned(run: Run, spark: SparkSession, as_of: date | None = None) -> Cleaned:
    """Leaves rows in Spark's cache, for the caller to clear."""
    definition = run.definition
    joins = {name: [join.source for join in source.join] for name, source in definition.sources.items()}
    tables: dict[str, DataFrame] = {}
    copies: dict[str, DataFrame] = {}
    notices: list[str] = []
    quality: list[QualityResult] = []
    for done, name in enumerate(TopologicalSorter(joins).static_order()):
        run.progress(done, len(joins) + 1)
        source = definition.sources[name]
        known = _known(run, spark, name, as_of)
        rows, every = _settled(name, source, known).persist(), _every_copy(source, known)
        run_suite(definition, name, rows)
        for join in source.join:
            notices += filter(None, [check_join(name, rows, join, tables[join.source])])
            rows, every = joined(rows, join, tables[join.source]), joined(every, join, copies[join.source])
        tables[name], copies[name] = rows, every

    def of_levels(frames: dict[str, DataFrame]) -> dict[str, DataFrame]:
        read = map(definition.source_of, definition.levels)
        return {name: with_iso_dates(frames[name], definition.calendar) for name in read}

    return Cleaned(of_levels(tables), of_levels(copies), quality, notices)


def _known(run: Run, spark: SparkSession, name: str, as_of: date | None) -> DataFrame:
    """The shaped rows that had been loaded by the end of a day."""
    source, zone = run.definition.sources[name], run.definition.calendar.timezone
    keep = list(columns_before_joins(run.definition, name))
    if clash := source.joined_columns & set(keep):
        raise DefinitionError(
            f"sources.{name}.join brings in {min(clash)!r}, which the source uses itself. Rename it."
        )
    shown = list(dict.fromkeys(filter(None, [source.loaded, *keep])))
    rows = shaped(read_parquet(spark, run.path("snapshot", f"{name}.parquet")), source, shown)
    loaded = instant(column(source.loaded), zone) if source.loaded else F.lit(None).cast("timestamp")
    rows = rows.withColumns({LOADED: loaded, CONFLICT: F.lit(False), PROBLEM: F.lit(None).cast("string")})
    if not source.settles_first:
        rows = rows.where(matches(source.where))
    if source.loaded and not (undated := rows.where(F.col(LOADED).isNull())).isEmpty():
        raise DataError(
            f"Source {name}: every row needs an ISO date or timestamp in {source.loaded!r}, its load time.\n"
            + sample_rows(undated)
        )
    if source.loaded and as_of:
        rows = rows.where(F.to_date(F.from_utc_timestamp(LOADED, zone)) <= F.lit(as_of))
    return rows.select(*map(column, keep), LOADED, CONFLICT, PROBLEM)


def _settled(name: str, source: Source, rows: DataFrame) -> DataFrame:
    by = source.duplicates.by if source.duplicates else []
    unordered = rows.where(any_of(column(c).isNotNull() & precedence(column(c)).isNull() for c in by))
    if by and not unordered.isEmpty():
        raise DataError(
            f"Source {name}: duplicates.by needs numbers, ISO dates or true/false to tell which row wins.\n"
            + sample_rows(unordered)
        )
    rows = settled(rows, source)
    # Copies that disagree may disagree on the filter too, so they stay to mark their subject.
    return rows.where(matches(source.where) | F.col(CONFLICT)) if source.settles_first else rows


def _every_copy(source: Source, rows: DataFrame) -> DataFrame:
    if not source.duplicates:
        return rows
    key = Window.partitionBy(*map(column, source.key))
    return rows.withColumn(LOADED, F.max(LOADED).over(key)).where(matches(source.where))
