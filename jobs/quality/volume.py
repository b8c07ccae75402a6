"""Checks that there are about as many rows as usual."""

from statistics import median

from pyspark.sql import DataFrame, Window
from pyspark.sql import functions as F

from jobs.quality.dates import PLACES, with_places
from jobs.quality.results import Results
from jobs.spark.columns import column
from schemas.definition import Definition
from schemas.run import RunRecord
from schemas.source import Volume

_NAME = "volume"
_RECENT = 7
_FEWEST_PERIODS = 3


def check_table_volume(check: Volume, count: int, earlier: list[RunRecord], results: Results) -> None:
    """`earlier` has the newest first. Only runs that made this check counted the whole table."""
    passed = (results.source, _NAME, "met")
    counts = [
        run.rows[results.source]
        for run in earlier
        if results.source in run.rows and any((r.source, r.check, r.outcome) == passed for r in run.quality)
    ][:_RECENT]
    if not counts:
        results.met(_NAME, f"{count:,} rows, and no earlier run to compare with.")
        return
    detail = f"{count:,} rows, against {median(counts):,.0f} in recent runs."
    # The last count will do too, so that a real change has to be let through only once.
    if not any(check.min * usual <= count <= check.max * usual for usual in (median(counts), counts[0])):
        fix = "Check the load or, if the change is real, widen volume for one run."
        raise results.stop({_NAME: f"it has {detail} {fix}"})
    results.met(_NAME, detail)


def check_subject_volume(
    definition: Definition, check: Volume, rows: DataFrame, results: Results
) -> DataFrame:
    """Counts rows per date that the source has, so that short and unfinished periods compare fairly."""
    rows = with_places(rows, definition.calendar)
    rows = rows.withColumn("_subject", F.array(*map(column, definition.subject.key)))
    dates = rows.groupBy("_start").agg(F.count_distinct("_stamp").alias("dates"))
    counts = rows.groupBy("_subject", "_start").count().join(dates, "_start", "inner")
    rate = F.col("count") / (F.lit(1) if definition.calendar.label else F.col("dates"))
    before = Window.partitionBy("_subject").orderBy("_start").rowsBetween(-_RECENT, -1)
    counts = counts.withColumn("before", F.array_sort(F.collect_list(rate).over(before)))
    size = F.size("before")
    share = F.when(size >= _FEWEST_PERIODS, rate / F.get("before", (size / 2).cast("int")))
    odd = counts.where(~share.between(check.min, check.max)).select(
        "_subject", "_start", F.lit(True).alias("_odd")
    )
    if count := odd.count():
        rows = rows.join(odd, ["_subject", "_start"], "left")
        detail = f"Periods in which a subject has too few or too many rows: {count:,}."
        rows = results.set_aside(_NAME, detail, rows, F.col("_odd"))
    else:
        results.met(_NAME)
    return rows.drop("_subject", "_odd", *PLACES)
