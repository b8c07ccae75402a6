"""quality: checks the snapshots, then writes clean tables and the run's periods. Bad data stops here."""

from functools import reduce
from graphlib import TopologicalSorter

import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from jobs.run import Outcome, Run
from jobs.sources.columns import columns_before_joins, identifying_columns
from jobs.spark.columns import any_of, column, own_label, sample_rows, stamp
from jobs.spark.periods import period_table
from jobs.spark.session import read_parquet, spark_session
from jobs.spark.shape import joined, precedence, settled, shaped
from jobs.spark.suite import run_suite
from jobs.timeline import Timeline, Unreadable
from schemas.calendar import SPELLINGS
from schemas.errors import DataError, DefinitionError
from schemas.fact import SUBJECT


def quality(run: Run) -> Outcome:
    definition = run.definition
    joins = {name: [join.source for join in source.join] for name, source in definition.sources.items()}
    tables: dict[str, DataFrame] = {}
    notices: list[str] = []
    met = 0
    with spark_session(run.settings) as spark:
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
                tables[name].write.parquet(run.path("clean", name), mode="overwrite")
                tables[name] = read_parquet(spark, run.path("clean", name))
            notices += _pin_periods(run, _timeline(run, tables))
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
    by = source.duplicates.by if source.duplicates else []
    unordered = rows.where(any_of(column(c).isNotNull() & precedence(column(c)).isNull() for c in by))
    if by and not unordered.isEmpty():
        raise DataError(
            f"Source {name}: duplicates.by needs numbers, ISO dates or true/false to tell which row wins.\n"
            + sample_rows(unordered)
        )
    return settled(rows, source)


def _timeline(run: Run, tables: dict[str, DataFrame]) -> Timeline:
    definition, calendar = run.definition, run.definition.calendar
    levels = {level: tables[definition.source_of(level)] for level in definition.levels}
    unplaced = {
        level: any_of(column(c).isNull() for c in identifying_columns(definition, level)) for level in levels
    }
    marks = (
        rows.select(F.lit(level), unplaced[level], stamp(calendar), own_label(calendar))
        for level, rows in levels.items()
    )
    found = reduce(DataFrame.union, marks).distinct().collect()
    for level in (level for level, is_unplaced, _, _ in found if is_unplaced):
        raise DataError(
            f"Source {definition.source_of(level)} has rows with an empty cell in "
            f"{', '.join(identifying_columns(definition, level))}. Mend them, or leave them out with where.\n"
            + sample_rows(levels[level].where(unplaced[level]))
        )
    if not any(row[0] == SUBJECT for row in found):
        raise DataError(
            f"Source {definition.source_of(SUBJECT)} has no rows, or its where and join leave none."
        )
    yesterday = calendar.last_full_day(run.manifest.started)
    has_sums = any(measure.aggregate == "sum" for measure in definition.measures.values())
    try:
        return Timeline(calendar, {(text, own) for _, _, text, own in found}, yesterday, has_sums)
    except Unreadable as error:
        level, _, text, own = next(row for row in found if (row[2], row[3]) == min(error.stamps))
        expected = f"the pattern {calendar.format}" if calendar.format else SPELLINGS
        raise DataError(
            f"Source {definition.source_of(level)}: cannot read "
            f"{' with '.join(map(repr, filter(None, (text, own))))} "
            f"as a date or period. Expected {expected}. For another spelling, set calendar.format, "
            "such as %d/%m/%Y.\n"
            + sample_rows(levels[level].where((stamp(calendar) == text) & (own_label(calendar) == own)))
        ) from None


def _pin_periods(run: Run, timeline: Timeline) -> list[str]:
    definition = run.definition
    if (timeline.parts() or 1) > 1:
        for name in (name for name, measure in definition.measures.items() if measure.aggregate == "given"):
            raise DataError(
                f"Measure {name} is given for each {timeline.row_grain}, and cannot be combined into a "
                f"{definition.calendar.grain}. Change calendar.grain, or the measure's aggregate."
            )
    wanted, incomplete = timeline.select(run.manifest.selection)
    pq.write_table(period_table(timeline, wanted, bool(definition.ranks)), run.path("periods.parquet"))
    run.pin(periods=sorted({period.label for period in wanted}))
    return (
        [f"Left out, because the data does not cover it all: {', '.join(incomplete)}."] if incomplete else []
    )
