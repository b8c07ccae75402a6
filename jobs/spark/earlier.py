"""Sets a subject's earlier periods beside the current one."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.scope import DRIFT_DAYS
from jobs.spark.aggregate import PROBLEM
from jobs.spark.columns import any_of
from jobs.spark.evidence import digits, present
from jobs.spark.flags import flag_columns
from jobs.spark.forms import cell_name
from schemas.calendar import NOW
from schemas.definition import Definition, Measure
from schemas.fact import SUBJECT
from schemas.legend import Legend


def unless_broken(measure: Measure, cell: Column, then: Column, now: Column) -> Column:
    """An earlier period's cell, unless a series break lies between the two periods."""
    crossed = any_of((then["start"] < day) & (now["end"] >= day) for day in measure.breaks)
    return F.when(~crossed, cell) if measure.breaks else cell


def with_earlier(definition: Definition, subjects: DataFrame) -> DataFrame:
    """Adds each base in which it has rows, with its cells. A problem there, or a break, leaves them null."""
    measures, now = definition.read_measures(SUBJECT), F.col("about.period")
    result = subjects
    for base in definition.calendar.bases:
        earlier = subjects.select(
            *_found(base),
            F.col("about.peers").alias(f"{base}_peers"),
            *(_usable(name).alias(cell_name(name, base)) for name in measures),
        )
        result = result.join(earlier, _is_expected(f"about.{base}", base), "left").drop("_key", "_label")
        cells = {cell_name(name, base): measure for name, measure in measures.items() if measure.breaks}
        result = result.withColumns(
            {c: unless_broken(m, F.col(c), F.col(base), now) for c, m in cells.items()}
        )
    return result


def with_history(
    definition: Definition, legend: Legend, reports: DataFrame, subjects: DataFrame, history: DataFrame
) -> DataFrame:
    """Adds `past`, with an item for each earlier period, the latest first; and `history`, as in Evidence."""
    measures, flags = definition.inputs(*legend.reported), flag_columns(legend)
    earlier = subjects.select(
        *_found("_then"), *(_usable(name).alias(f"v_{name}") for name in measures), *flags
    )
    expected = reports.select("key", "label", F.col("about.id").alias("_period"), "about.period")
    joined = expected.join(history, "_period").join(earlier, _is_expected("earlier", "_then"), "left")
    values = (
        digits(unless_broken(measure, F.col(f"v_{name}"), F.col("_then"), F.col("period"))).alias(f"v_{name}")
        for name, measure in measures.items()
    )
    item = F.struct("step", "when", F.coalesce("_then", "earlier.period").alias("period"), *values, *flags)
    pasts = joined.groupBy("key", "label").agg(F.sort_array(F.collect_list(item)).alias("past"))
    reports = reports.join(pasts, ["key", "label"], "left").withColumn("past", F.coalesce("past", F.array()))
    labelled = F.filter("past", lambda item: ~item["when"].isin(legend.bases))

    def series(name: str) -> Column:
        known = F.filter("labelled", lambda item: item[f"v_{name}"].isNotNull())
        return F.when(F.size(known) > 0, F.map_from_arrays(known["when"], known[f"v_{name}"]))

    by_measure = (
        present({name: series(name) for name in measures}) if measures else F.lit(None).cast("string")
    )
    return reports.withColumn("labelled", labelled).withColumn("history", by_measure)


def _found(period: str) -> list[Column]:
    return [F.col("key").alias("_key"), F.col("label").alias("_label"), F.col("about.period").alias(period)]


def _usable(name: str) -> Column:
    return F.when(F.col(PROBLEM).isNull(), F.col(cell_name(name, NOW)))


def _is_expected(expected: str, found: str) -> Column:
    on_time = F.abs(F.datediff(f"{expected}.period.end", f"{found}.end")) <= DRIFT_DAYS
    return (F.col("key") == F.col("_key")) & (F.col(f"{expected}.label") == F.col("_label")) & on_time
