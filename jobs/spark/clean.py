"""Turns each source's snapshot into a clean table: shaped, as of a day, settled, checked and joined."""

from datetime import date
from graphlib import TopologicalSorter
from typing import NamedTuple

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from jobs.quality.dates import with_places
from jobs.quality.freshness import check_freshness
from jobs.quality.parts import check_parts
from jobs.quality.results import Results
from jobs.quality.suite import run_suite
from jobs.quality.volume import check_subject_volume, check_table_volume
from jobs.run import Run, SpanTooNarrow
from jobs.sources.columns import columns_before_joins
from jobs.sources.interface import Dates
from jobs.sources.pushdown import Narrowed
from jobs.spark.columns import (
    LOADED,
    OWN_LOADED,
    PROBLEM,
    any_of,
    column,
    instant,
    matches,
    sample_rows,
)
from jobs.spark.dating import with_iso_dates
from jobs.spark.duplicates import precedence, settled
from jobs.spark.joins import check_join, joined
from jobs.spark.session import read_parquet
from jobs.spark.shape import shaped
from jobs.store.database import Database
from jobs.store.runs import recent_runs
from schemas.errors import DefinitionError
from schemas.run import QualityResult
from schemas.source import Source

_RUNS_SEARCHED = 100


class Cleaned(NamedTuple):
    tables: dict[str, DataFrame]
    """For each source that a level reads."""
    quality: list[QualityResult]
    notices: list[str]


def cleaned(run: Run, spark: SparkSession, as_of: date | None) -> Cleaned:
    """Leaves rows in Spark's cache, for the caller to clear."""
    definition, clean = run.definition, Cleaned({}, [], [])
    needs = {name: source.needs for name, source in definition.sources.items()}
    dated = set(map(definition.source_of, definition.levels))
    narrowed = Narrowed.of(run).sources
    tables: dict[str, DataFrame] = {}
    for done, name in enumerate(TopologicalSorter(needs).static_order()):
        run.progress(done, len(needs) + 1)
        source, results = definition.sources[name], Results(name, clean.quality, clean.notices)
        if source.volume and source.volume.on_failure == "stop":
            earlier = recent_runs(Database.open(run.settings), [definition.name], _RUNS_SEARCHED)
            check_table_volume(source.volume, run.outcome("extract").counts[name], earlier, results)
        rows = _settled(source, _known(run, spark, as_of, results), results)
        # Reading a plain snapshot again costs less than caching it.
        rows = rows.persist() if source.duplicates or source.dates else rows
        rows = run_suite(definition, rows, results).withColumn(OWN_LOADED, F.col(LOADED))
        for join in source.join:
            rows = joined(check_join(rows, join, tables[join.source], results), join, tables[join.source])
        if dates := narrowed.get(name):
            _require_margins(run, rows, dates)
        for check in source.adds_up:
            rows = check_parts(check, rows, tables.get(check.source or ""), results)
        tables[name] = rows
        rows = _timely(run, with_iso_dates(rows, definition.calendar) if name in dated else rows, results)
        if name in dated:
            clean.tables[name] = rows.drop(OWN_LOADED)
    return clean


def _require_margins(run: Run, rows: DataFrame, dates: Dates) -> None:
    """The rows that showed the table to go on beyond its bounds may since have been filtered out."""
    span = run.manifest.span
    assert span
    starts = [
        row[0] for row in with_places(rows, run.definition.calendar).select("_start").distinct().collect()
    ]
    starts = sorted(filter(None, starts))
    # The first period may look unfinished, so it takes two.
    if dates.start and not (len(starts) > 1 and starts[1] <= dates.start + span.margin):
        raise SpanTooNarrow
    if dates.before and not (starts and starts[-1] >= dates.before - span.margin):
        raise SpanTooNarrow


def _timely(run: Run, rows: DataFrame, results: Results) -> DataFrame:
    definition, manifest = run.definition, run.manifest
    source = definition.sources[results.source]
    if source.freshness:
        rows = check_freshness(
            definition, source.freshness, rows, run.snapshot_at, manifest.is_nightly, results
        )
    if source.volume and source.volume.on_failure == "set_aside":
        rows = check_subject_volume(definition, source.volume, rows, results)
    return rows


def _known(run: Run, spark: SparkSession, as_of: date | None, results: Results) -> DataFrame:
    """The shaped rows that had been loaded by the end of the run's as-of day."""
    name = results.source
    source, zone = run.definition.sources[name], run.definition.calendar.timezone
    keep = list(columns_before_joins(run.definition, name))
    if clash := source.joined_columns & set(keep):
        raise DefinitionError(
            f"sources.{name}.join brings in {min(clash)!r}, which the source uses itself. Rename it."
        )
    shown = list(dict.fromkeys(filter(None, [source.loaded, *keep])))
    rows = shaped(read_parquet(spark, run.path("snapshot", f"{name}.parquet")), source, shown)
    loaded = instant(column(source.loaded), zone) if source.loaded else F.lit(None).cast("timestamp")
    rows = rows.withColumns({LOADED: loaded, PROBLEM: F.lit(None).cast("string")})
    if not source.settles_first:
        rows = rows.where(matches(source.where))
    if source.loaded and not (undated := rows.where(F.col(LOADED).isNull())).isEmpty():
        failure = f"every row needs an ISO date or timestamp in {source.loaded!r}, its load time."
        raise results.stop({f"{source.loaded} holds times": f"{failure}\n{sample_rows(undated)}"})
    if source.loaded and as_of:
        rows = rows.where(F.to_date(F.from_utc_timestamp(LOADED, zone)) <= F.lit(as_of))
    return rows.select(*map(column, keep), LOADED, PROBLEM)


def _settled(source: Source, rows: DataFrame, results: Results) -> DataFrame:
    by = source.duplicates.by if source.duplicates else []
    unordered = rows.where(any_of(column(c).isNotNull() & precedence(column(c)).isNull() for c in by))
    if by and not unordered.isEmpty():
        failure = "duplicates.by needs numbers, ISO dates or true/false to tell which row wins."
        raise results.stop({"copies can be ranked": f"{failure}\n{sample_rows(unordered)}"})
    rows = settled(rows, source)
    # Copies that disagree may disagree on the filter too, so they stay to mark their subject.
    return rows.where(matches(source.where) | F.col(PROBLEM).isNotNull()) if source.settles_first else rows
