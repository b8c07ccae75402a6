"""Sets a subject's earlier periods beside the current one."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.columns import any_of
from jobs.spark.forms import cell_name
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.fact import SUBJECT

# Years of 52 or 53 weeks drift by days. Further off than this, a fiscal label is not to be trusted.
_DRIFT_DAYS = 15


def with_earlier(definition: Definition, subjects: DataFrame) -> DataFrame:
    """Adds each earlier period and its cells. A problem there, or a series break, leaves them null."""
    measures = definition.read_measures(SUBJECT)
    result = subjects
    for base in definition.calendar.bases:
        earlier = subjects.where(F.col(PROBLEM).isNull()).select(
            F.col("key").alias("_key"),
            F.col("about.period").alias(base),
            *(F.col(cell_name(name, NOW)).alias(cell_name(name, base)) for name in measures),
        )
        same_label = (F.col("key") == F.col("_key")) & (
            F.col(f"about.{base}.label") == F.col(f"{base}.label")
        )
        on_time = F.abs(F.datediff(f"about.{base}.end", f"{base}.end")) <= _DRIFT_DAYS
        result = result.join(earlier, same_label & on_time, "left").drop("_key")
        for name, measure in measures.items():
            if measure.breaks:
                crossed = any_of(
                    (F.col(f"{base}.start") < day) & (F.col("about.period.end") >= day)
                    for day in measure.breaks
                )
                result = result.withColumn(
                    cell_name(name, base), F.when(~crossed, F.col(cell_name(name, base)))
                )
    return result
