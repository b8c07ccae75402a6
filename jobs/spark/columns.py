"""Column expressions over a snapshot's text. Users' names and values never pass through SQL text."""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.tables.table import show_rows
from schemas.calendar import Calendar
from schemas.source import Filter

CELL = "decimal(38,9)"
PROBLEM = "_problem"
"""In a clean table: why a row's subject is set aside for the row's period, or null."""
LOADED = "__loaded"
"""In a clean table: the last instant at which a row, or one joined to it, was loaded. Null if not known."""
OWN_LOADED = "__own_loaded"
MARKS = (LOADED, OWN_LOADED, PROBLEM)
NUMBER = r"^[-+]?(\d{1,19}(\.\d*)?|\.\d+|\d(\.\d*)?[eE](-\d{1,3}|\+?(0?\d|1[0-8])))$"
TIMESTAMP = r"^\d{4}-\d\d-\d\d[ T]\d\d?:\d\d(:\d\d(\.\d+)?)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)?$"
_OFFSET = r":\d\d(\.\d+)? ?(Z|UTC|[-+]\d\d(:?\d\d)?)$"
_SAMPLE_ROWS = 6


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def column(name: str) -> Column:
    return F.col(quoted(name))


def number(text: Column) -> Column:
    return text.try_cast(CELL)


def all_of(conditions: Iterable[Column]) -> Column:
    return reduce(and_, conditions, F.lit(True))


def any_of(conditions: Iterable[Column]) -> Column:
    return reduce(or_, conditions, F.lit(False))


def matches(where: Filter) -> Column:
    """Never null. An empty cell is matched by ''."""

    def among(text: Column, values: list[str]) -> Column:
        # A spreadsheet may save 1 as 1.0, and False as FALSE.
        plain = F.regexp_replace(F.lower(text), r"^(-?\d+)\.0+$", "$1")
        spelt = [value.lower() for value in values if value.lower() in ("true", "false") or value.isdigit()]
        return F.coalesce(F.coalesce(text, F.lit("")).isin(values) | plain.isin(spelt), F.lit(False))

    conditions = []
    for name, match in where.items():
        text = column(name)
        if match.one_of is not None:
            conditions.append(among(text, match.one_of))
        if match.none_of:
            conditions.append(~among(text, match.none_of))
        # A value that is no number stays in, for the suite to refuse.
        unreadable = text.isNotNull() & number(text).isNull()
        if match.min is not None:
            conditions.append(unreadable | (number(text) >= F.lit(match.min)))
        if match.max is not None:
            conditions.append(unreadable | (number(text) <= F.lit(match.max)))
    return F.coalesce(all_of(conditions), F.lit(False))


def local_time(calendar: Calendar) -> Column:
    """A timestamp on the definition's clock, or null. One without an offset is already on it."""
    text = column(calendar.column)
    read = F.when(text.rlike(TIMESTAMP), text.try_cast("timestamp"))
    local = F.when(text.rlike(_OFFSET), F.from_utc_timestamp(read, calendar.timezone)).otherwise(read)
    # Plain dates are spared the patterns.
    return F.when(F.octet_length(text) > len("2026-01-01"), local)


def instant(text: Column, timezone: str) -> Column:
    """A timestamp, or a date's first moment. One without an offset is on that zone's clock."""
    read = F.when(text.rlike(TIMESTAMP) | text.rlike(r"^\d{4}-\d\d-\d\d$"), text.try_cast("timestamp"))
    return F.when(text.rlike(_OFFSET), read).otherwise(F.to_utc_timestamp(read, timezone))


def stamp(calendar: Calendar) -> Column:
    """A row's date or period as text, which the calendar then reads."""
    return F.coalesce(F.date_format(local_time(calendar), "yyyy-MM-dd"), column(calendar.column))


def own_label(calendar: Calendar) -> Column:
    return F.concat_ws("-", *map(column, calendar.label)) if calendar.label else F.lit("")


def sample_rows(rows: DataFrame) -> str:
    shown = [name for name in rows.columns if not name.startswith("_")]
    return show_rows(shown, rows.select(*map(column, shown)).take(_SAMPLE_ROWS))
