"""Checks that rows are still arriving."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.quality.dates import PLACES, with_places
from jobs.quality.results import Results
from jobs.spark.columns import OWN_LOADED, any_of, column, matches
from schemas.definition import Definition
from schemas.source import Freshness

_NAME = "freshness"
_DAY_END = "yyyy-MM-dd '23:59:59'"


def check_freshness(
    definition: Definition, check: Freshness, rows: DataFrame, now: datetime, may_stop: bool, results: Results
) -> DataFrame:
    calendar, loaded = definition.calendar, definition.sources[results.source].loaded
    now = now.astimezone(ZoneInfo(calendar.timezone))
    limit = f"{now - timedelta(check.days):%Y-%m-%d %H:%M:%S}"
    by_subject = check.on_failure == "set_aside"
    if by_subject or not loaded:
        rows = with_places(rows, calendar)
    # As text on the calendar's clock, which Spark would otherwise hand over on the machine's.
    if loaded:
        seen = F.date_format(F.from_utc_timestamp(OWN_LOADED, calendar.timezone), "yyyy-MM-dd HH:mm:ss")
    else:
        seen = F.date_format(F.when(_is_news(definition, results.source, now), F.col("_day")), _DAY_END)
    newest = rows.agg(F.max(seen)).collect()[0][0] or ""
    detail = f"The newest row {'was loaded at' if loaded else 'is for'} {newest[: 16 if loaded else 10]}."
    if newest < limit and may_stop:
        stale = f"no row is newer than {check.days:g} days. {detail if newest else ''}".strip()
        raise results.stop({_NAME: f"{stale} Check the load, or raise freshness.days."})
    if by_subject:
        key = list(map(column, definition.subject.key))
        last = F.max(seen).over(Window.partitionBy(*key))
        # A subject that stopped in mid-period may lack part of it. Its earlier periods are whole.
        is_cut_short = last < F.date_format("_end", _DAY_END)
        rows = rows.withColumn("_stale", (last < limit) & is_cut_short)
        if count := rows.where("_stale").select(*key).distinct().count():
            detail = f"Subjects whose rows stop in mid-period: {count:,}."
            return results.set_aside(_NAME, detail, rows, F.col("_stale")).drop("_stale", *PLACES)
    if newest >= limit:
        results.met(_NAME, detail)
    return rows.drop("_stale", *PLACES)


def _is_news(definition: Definition, source: str, now: datetime) -> Column:
    """Budgets are filled in ahead, and a date in the future is a slip."""
    levels = (level for level in definition.levels if definition.source_of(level) == source)
    measures = {name: m for level in levels for name, m in definition.read_measures(level).items()}
    actual = [
        matches(measure.where) & column(measure.column or "").isNotNull()
        for name, measure in measures.items()
        if name not in definition.targets
    ]
    has_begun = F.coalesce(F.try_to_date("_stamp", "yyyy-MM-dd"), F.col("_start")) <= F.lit(now.date())
    return has_begun & any_of(actual or [F.lit(True)])
