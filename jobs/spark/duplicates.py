"""Settles which copy of a key wins."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import LOADED, PROBLEM, column, number
from schemas.source import Source


def precedence(text: Column) -> Column:
    """Orders numbers, dates and true/false by value. Null for anything else."""
    instant = F.when(text.rlike(r"^\d{4}-\d\d-\d\d"), text.try_cast("timestamp"))
    truth = F.when(F.lower(text).isin("true", "false"), (F.lower(text) == "true").cast("int"))
    # The number comes last, since a cast that fails is slow.
    return F.coalesce(F.unix_micros(instant), truth, number(text))


def settled(rows: DataFrame, source: Source) -> DataFrame:
    """One row per key under the duplicates rule, marked if the winning copies disagree."""
    if not source.duplicates:
        return rows
    by = source.duplicates.by
    key = Window.partitionBy(*map(column, source.key))
    if by:
        ranks = (precedence(column(name)) for name in by)
        order = [
            r.desc_nulls_last() if source.duplicates.keep == "highest" else r.asc_nulls_last() for r in ranks
        ]
        rows = (
            rows.withColumn("_rank", F.rank().over(key.orderBy(*order)))
            .where(F.col("_rank") == 1)
            .drop("_rank")
        )
    own = [name for name in rows.columns if name not in (LOADED, PROBLEM)]
    content = F.struct(*(column(name) for name in own if name not in by))
    differ = F.min(content) != F.max(content)
    return (
        rows.groupBy(*map(column, source.key))
        .agg(
            F.min(F.struct(*map(column, own))).alias("_row"),
            F.max(LOADED).alias(LOADED),
            F.when(differ, "its rows conflict").alias(PROBLEM),
        )
        .select("_row.*", LOADED, PROBLEM)
    )
