"""Shapes a snapshot as its source declares: unpivot, split, recode, date, derive, settle duplicates, join."""

import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import CONFLICT, all_of, column, matches, number, sample_rows
from jobs.tables.dates import respelt
from jobs.tables.table import text_schema
from schemas.errors import DataError
from schemas.source import Copy, Dates, Join, Source


def shaped(rows: DataFrame, source: Source, keep: list[str]) -> DataFrame:
    if unpivot := source.unpivot:
        rows = _copied(rows, list(unpivot.copies(rows.columns).values()))
        if unpivot.empty == "no_row":
            rows = rows.where(column(unpivot.value).isNotNull())
    if source.split:
        rows = _copied(rows, source.split)
    for name, codes in source.recode.items():
        lookup = F.create_map(*(F.lit(text) for pair in codes.items() for text in pair))
        rows = rows.withColumn(name, F.coalesce(F.try_element_at(lookup, column(name)), column(name)))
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


def precedence(text: Column) -> Column:
    """Orders numbers, dates and true/false by value. Null for anything else."""
    instant = F.when(text.rlike(r"^\d{4}-\d\d-\d\d"), text.try_cast("timestamp"))
    truth = F.when(F.lower(text).isin("true", "false"), (F.lower(text) == "true").cast("int"))
    return F.coalesce(number(text), F.unix_micros(instant), truth)


def settled(rows: DataFrame, source: Source) -> DataFrame:
    """One row per key under the duplicates rule, marked if the winning copies disagree."""
    if not source.duplicates:
        return rows.withColumn(CONFLICT, F.lit(False))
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
    whole = F.struct(*map(column, rows.columns))
    content = F.struct(*(column(name) for name in rows.columns if name not in by))
    return (
        rows.groupBy(*map(column, source.key))
        .agg(F.min(whole).alias("_row"), (F.min(content) != F.max(content)).alias(CONFLICT))
        .select("_row.*", CONFLICT)
    )


def joined(name: str, rows: DataFrame, join: Join, other: DataFrame) -> tuple[DataFrame, str | None]:
    """The joined rows, and a notice if any had no match. Stops if rows are lost or multiplied unannounced."""
    keys = {f"_on{i}": theirs for i, theirs in enumerate(join.on.values())}
    lookup = other.select(
        *(column(theirs).alias(key) for key, theirs in keys.items()),
        *(column(theirs).alias(new) for new, theirs in join.columns.items()),
        F.col(CONFLICT).alias("_theirs"),
    )
    condition = all_of(column(ours) == F.col(key) for ours, key in zip(join.on, keys, strict=True))
    counts = lookup.groupBy(*keys).agg(F.count("*").alias("_matches"))
    counted = rows.join(counts, condition, "left")
    none, many = F.col("_matches").isNull(), F.col("_matches") > 1
    lost, multiplied = counted.agg(F.count_if(none), F.count_if(many)).collect()[0]
    about = f"of source {name} joined to {join.source} on {', '.join(join.on)}"
    if multiplied and join.matches == "one":
        raise DataError(
            f"{multiplied:,} rows {about} match more than one row there, "
            "and would be counted more than once. "
            "Join on more columns or, if that is meant, set matches: "
            f"many.\n{sample_rows(counted.where(many))}"
        )
    if lost and join.unmatched == "stop":
        raise DataError(
            f"{lost:,} rows {about} match no row there. "
            f"Mend the keys, or set unmatched: keep or drop.\n{sample_rows(counted.where(none))}"
        )
    result = rows.join(lookup, condition, "inner" if join.unmatched == "drop" else "left")
    result = result.withColumn(CONFLICT, F.col(CONFLICT) | F.coalesce("_theirs", F.lit(False))).drop(
        "_theirs", *keys
    )
    fate = "dropped" if join.unmatched == "drop" else "kept"
    return (
        result,
        f"{lost:,} rows of {name} have no match in {join.source}, and were {fate} as declared."
        if lost
        else None,
    )
