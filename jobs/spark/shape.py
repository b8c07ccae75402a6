"""Shapes a snapshot as its source declares: unpivot, split, recode, date, derive."""

import pyarrow as pa
from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.spark.columns import column, matches
from jobs.tables.dates import respelt
from jobs.tables.table import text_schema
from schemas.source import Copy, Dates, Source


def shaped(rows: DataFrame, source: Source, keep: list[str]) -> DataFrame:
    if unpivot := source.unpivot:
        rows = _copied(rows, list(unpivot.copies(rows.columns).values()))
        if unpivot.empty == "no_row":
            rows = rows.where(column(unpivot.value).isNotNull())
    if source.split:
        rows = _copied(rows, source.split)
    for name, codes in source.recode.items():
        lookup = F.create_map(*(F.lit(text) for pair in codes.items() for text in pair))
        text = F.coalesce(column(name), F.lit(""))
        rows = rows.withColumn(name, F.nullif(F.coalesce(F.try_element_at(lookup, text), text), F.lit("")))
    for name, spelt in source.dates.items():
        rows = _dated(rows, name, spelt)
    for name, choice in source.derive.items():
        rows = rows.withColumn(
            name, F.when(matches(choice.when), column(choice.then)).otherwise(column(choice.otherwise))
        )
    return rows.select(*map(column, keep))


def _dated(rows: DataFrame, name: str, spelt: Dates) -> DataFrame:
    """Each distinct spelling is read once. One that cannot be is marked, so that it stops the run."""
    rows = rows.withColumn("_spelt", F.concat_ws(" ", *map(column, spelt.columns or [name])))
    texts = [row[0] for row in rows.select("_spelt").distinct().collect() if row[0]]
    read = [respelt(text, spelt.first) or f"{text} (not read by dates)" for text in texts]
    lookup = pa.table([texts, read], schema=text_schema(["_spelt", "_date"]))
    rows = rows.join(F.broadcast(rows.sparkSession.createDataFrame(lookup)), "_spelt", "left")
    return rows.withColumn(name, F.col("_date")).drop("_spelt", "_date")


def _copied(rows: DataFrame, copies: list[Copy]) -> DataFrame:
    made = copies[0].made

    def cell(copy: Copy, name: str) -> Column:
        return column(copy.columns[name]) if name in copy.columns else F.lit(copy.values[name] or None)

    each = (F.array(*(cell(copy, name).cast("string") for name in made)) for copy in copies)
    rows = rows.withColumn("_copy", F.explode(F.array(*each)))
    return rows.withColumns({name: F.col("_copy")[i] for i, name in enumerate(made)}).drop("_copy")
