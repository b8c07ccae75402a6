"""Reads the dates of the clean tables into a timeline, or stops with the rows that have none."""

from datetime import date, datetime
from functools import reduce

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.sources.columns import identifying_columns
from jobs.spark.columns import any_of, column, matches, own_label, sample_rows, stamp
from jobs.timeline import Timeline, Unreadable
from schemas.calendar import SPELLINGS, Calendar
from schemas.definition import PARENT_ROWS, Definition
from schemas.errors import DataError
from schemas.fact import SUBJECT


def with_iso_dates(rows: DataFrame, calendar: Calendar) -> DataFrame:
    """Respells dates written in `calendar.format`, keeping their time and offset."""
    pattern = calendar.format
    if pattern is None:
        return rows

    def respelt(text: str | None) -> str | None:
        try:
            return text and datetime.strptime(text, pattern).isoformat()
        except ValueError:
            # Marked, so that it cannot go on to be read as an ISO date.
            return f"{text} (not {pattern})"

    return rows.withColumn(calendar.column, F.udf(respelt, "string", useArrow=True)(column(calendar.column)))


def read_timeline(definition: Definition, tables: dict[str, DataFrame], yesterday: date) -> Timeline:
    calendar = definition.calendar
    levels = {level: tables[definition.source_of(level)] for level in definition.levels}
    unplaced = {level: _is_unplaced(definition, level) for level in levels}
    parents = definition.totals(SUBJECT).get(PARENT_ROWS)
    marks = (
        rows.select(
            F.lit(level).alias("level"),
            unplaced[level].alias("is_unplaced"),
            stamp(calendar).alias("text"),
            own_label(calendar).alias("own"),
            _has_actuals(definition, level).alias("has_actuals"),
            (matches(parents) if parents and level == SUBJECT else F.lit(False)).alias("is_parent"),
        )
        for level, rows in levels.items()
    )
    found = reduce(DataFrame.union, marks).distinct().collect()
    for level in (row.level for row in found if row.is_unplaced):
        raise DataError(
            f"Source {definition.source_of(level)} has rows with an empty cell in "
            f"{', '.join(identifying_columns(definition, level))}. Mend them, or leave them out with where.\n"
            + sample_rows(levels[level].where(unplaced[level]))
        )
    if not any(row.level == SUBJECT and not row.is_parent for row in found):
        raise DataError(
            f"Source {definition.source_of(SUBJECT)} has no rows, or its where and join leave none."
        )
    if parents and not any(row.is_parent for row in found):
        raise DataError(
            f"{PARENT_ROWS} matches no row of source {definition.source_of(SUBJECT)}. "
            "Mend it, or let the source's where keep those rows.\n" + sample_rows(levels[SUBJECT])
        )
    has_sums = any(measure.aggregate == "sum" for measure in definition.measures.values())
    stamps = {(row.text, row.own) for row in found}
    planned = stamps - {(row.text, row.own) for row in found if row.has_actuals}
    try:
        return Timeline(calendar, stamps, yesterday, has_sums, planned)
    except Unreadable as error:
        text, own = error.stamp
        level = next(row.level for row in found if (row.text, row.own) == error.stamp)
        expected = f"the pattern {calendar.format}" if calendar.format else SPELLINGS
        raise DataError(
            f"Source {definition.source_of(level)}: cannot read "
            f"{' with '.join(map(repr, filter(None, (text, own))))} "
            f"as a date or period. Expected {expected}. For another spelling, such as 2024年 or "
            "Dec. 31, 2017, set the source's dates: {COLUMN: {}}, with first: day or first: month for "
            "01/02/2026; or set calendar.format, such as %d/%m/%Y.\n"
            + sample_rows(levels[level].where((stamp(calendar) == text) & (own_label(calendar) == own)))
        ) from None


def _is_unplaced(definition: Definition, level: str) -> Column:
    """Every row needs a date. One that holds a total is nobody's at the levels that it totals."""
    dates = [definition.calendar.column, *definition.calendar.label]
    keys = identifying_columns(definition, level).keys() - set(dates)
    totals = (
        rows for field, rows in definition.totals(level).items() if level != SUBJECT or field == PARENT_ROWS
    )
    lacks_key = any_of(column(name).isNull() for name in keys) & ~any_of(map(matches, totals))
    return lacks_key | any_of(column(name).isNull() for name in dates)


def _has_actuals(definition: Definition, level: str) -> Column:
    if not (targets := definition.targets):
        return F.lit(True)
    actuals = (measure for name, measure in definition.read_measures(level).items() if name not in targets)
    return any_of(matches(measure.where) & column(measure.column or "").isNotNull() for measure in actuals)
