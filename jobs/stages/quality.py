"""quality: checks the snapshots, then writes clean tables and the run's periods. Bad data stops here."""

from graphlib import TopologicalSorter

import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from jobs.run import Outcome, Run
from jobs.scope import Scope
from jobs.sources.columns import columns_before_joins
from jobs.spark.columns import CONFLICT, any_of, column, matches, sample_rows
from jobs.spark.dating import read_timeline, with_iso_dates
from jobs.spark.periods import period_tables
from jobs.spark.session import read_parquet, spark_session
from jobs.spark.shape import joined, precedence, settled, shaped
from jobs.spark.suite import run_suite
from jobs.timeline import Timeline
from schemas.errors import DataError, DefinitionError


def quality(run: Run) -> Outcome:
    definition = run.definition
    joins = {name: [join.source for join in source.join] for name, source in definition.sources.items()}
    tables: dict[str, DataFrame] = {}
    notices: list[str] = []
    met = 0
    with spark_session(run) as spark:
        try:
            for done, name in enumerate(TopologicalSorter(joins).static_order()):
                run.progress(done, len(joins) + 1)
                rows = _settled(run, spark, name).persist()
                met += run_suite(definition, name, rows)
                for join in definition.sources[name].join:
                    rows, notice = joined(name, rows, join, tables[join.source])
                    notices += filter(None, [notice])
                tables[name] = rows
            for name in {definition.source_of(level) for level in definition.levels}:
                clean = with_iso_dates(tables[name], definition.calendar)
                clean.write.parquet(run.path("clean", name), mode="overwrite")
                tables[name] = read_parquet(spark, run.path("clean", name))
            yesterday = definition.calendar.last_full_day(run.manifest.started)
            notices += _pin_periods(run, read_timeline(definition, tables, yesterday))
        finally:
            spark.catalog.clearCache()
    return Outcome(counts={"expectations": met}, notices=notices)


def _settled(run: Run, spark: SparkSession, name: str) -> DataFrame:
    source = run.definition.sources[name]
    path = run.path("snapshot", f"{name}.parquet")
    snapshot = read_parquet(spark, path)
    keep = list(columns_before_joins(run.definition, name))
    if clash := source.joined_columns & set(keep):
        raise DefinitionError(
            f"sources.{name}.join brings in {min(clash)!r}, which the source uses itself. Rename it."
        )
    rows = shaped(snapshot, source, keep)
    filter_last = source.duplicates and source.duplicates.settle == "before_where"
    if not filter_last:
        rows = rows.where(matches(source.where))
    by = source.duplicates.by if source.duplicates else []
    unordered = rows.where(any_of(column(c).isNotNull() & precedence(column(c)).isNull() for c in by))
    if by and not unordered.isEmpty():
        raise DataError(
            f"Source {name}: duplicates.by needs numbers, ISO dates or true/false to tell which row wins.\n"
            + sample_rows(unordered)
        )
    rows = settled(rows, source)
    # Copies that disagree may disagree on the filter too, so they stay to mark their subject.
    return rows.where(matches(source.where) | F.col(CONFLICT)) if filter_last else rows


def _pin_periods(run: Run, timeline: Timeline) -> list[str]:
    definition = run.definition
    rows, reports = timeline.row_grain, definition.calendar.grain
    # ISO weeks straddle months, so only a balance can be taken from them.
    straddle = rows == "week" and not definition.calendar.weeks
    uncombinable = () if rows == "day" else ("given", "sum") if straddle else ("given",)
    for name, measure in definition.measures.items():
        if rows != reports and measure.aggregate in uncombinable:
            raise DataError(
                f"Measure {name} has a figure for each {rows}, and these do not combine into a {reports}. "
                "Change calendar.grain or, if the rows are finer than their dates suggest, "
                "set calendar.row_grain."
            )
    wanted, incomplete = timeline.select(run.manifest.selection)
    (run.folder / "periods").mkdir(exist_ok=True)
    for name, table in period_tables(Scope(timeline, wanted, definition, run.legend)).items():
        pq.write_table(table, run.path("periods", f"{name}.parquet"))
    run.pin(periods=sorted({period.label for period in wanted}))
    return (
        [f"Left out, because the data does not cover it all: {', '.join(incomplete)}."] if incomplete else []
    )
