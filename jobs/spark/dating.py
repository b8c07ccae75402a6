"""Reads the dates of the clean tables into a timeline, or stops with the rows that have none."""

from datetime import date, datetime
from functools import reduce

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.sources.columns import identifying_columns
from jobs.spark.columns import any_of, column, own_label, sample_rows, stamp
from jobs.timeline import Timeline, Unreadable
from schemas.calendar import SPELLINGS, Calendar
from schemas.definition import Definition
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
    has_sums = any(measure.aggregate == "sum" for measure in definition.measures.values())
    try:
        return Timeline(calendar, {(text, own) for _, _, text, own in found}, yesterday, has_sums)
    except Unreadable as error:
        level, _, text, own = next(row for row in found if (row[2], row[3]) == error.stamp)
        expected = f"the pattern {calendar.format}" if calendar.format else SPELLINGS
        raise DataError(
            f"Source {definition.source_of(level)}: cannot read "
            f"{' with '.join(map(repr, filter(None, (text, own))))} "
            f"as a date or period. Expected {expected}. For another spelling, set calendar.format, "
            "such as %d/%m/%Y.\n"
            + sample_rows(levels[level].where((stamp(calendar) == text) & (own_label(calendar) == own)))
        ) from None
