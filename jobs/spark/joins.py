"""Joins one source to another."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.quality.results import Results
from jobs.spark.columns import LOADED, PROBLEM, all_of, column, sample_rows
from schemas.source import Join


def _lookup(join: Join, other: DataFrame) -> tuple[DataFrame, list[str], Column]:
    """The other source under names that cannot clash, its key columns, and the join's condition."""
    keys = {f"_on{i}": theirs for i, theirs in enumerate(join.on.values())}
    lookup = other.select(
        *(column(theirs).alias(new) for new, theirs in (keys | join.columns).items()),
        F.struct(LOADED, PROBLEM).alias("_theirs"),
    )
    condition = all_of(column(ours) == F.col(key) for ours, key in zip(join.on, keys, strict=True))
    return lookup, list(keys), condition


def joined(rows: DataFrame, join: Join, other: DataFrame) -> DataFrame:
    lookup, keys, condition = _lookup(join, other)
    theirs = F.col("_theirs")
    marks = {
        LOADED: F.greatest(LOADED, theirs[LOADED]),
        PROBLEM: F.coalesce(PROBLEM, theirs[PROBLEM]),
    }
    rows = rows.join(lookup, condition, "inner" if join.unmatched == "drop" else "left")
    return rows.withColumns(marks).drop("_theirs", *keys)


def check_join(rows: DataFrame, join: Join, other: DataFrame, results: Results) -> DataFrame:
    """Stops if rows would be lost or multiplied unannounced."""
    lookup, keys, condition = _lookup(join, other)
    counts = lookup.groupBy(*keys).agg(
        F.count("*").alias("_matches"), F.count_if(F.col("_theirs")[PROBLEM].isNull()).alias("_sound")
    )
    counted = rows.join(counts, condition, "left")
    # Rows that are set aside are never counted, however often they match.
    none, many = F.col("_matches").isNull(), (F.col("_matches") > 1) & (F.col("_sound") > 0)
    lost, multiplied = counted.agg(F.count_if(none), F.count_if(many)).collect()[0]
    name, about = results.source, f"joined to {join.source} on {', '.join(join.on)}"
    check = f"the join to {join.source}"
    if multiplied and join.matches == "one":
        failure = (
            f"{multiplied:,} rows {about} match more than one row there, and would be counted "
            "more than once. Join on more columns or, if that is meant, set matches: many."
        )
        raise results.stop({check: f"{failure}\n{sample_rows(counted.where(many))}"})
    if lost and join.unmatched == "stop":
        fix = "Mend the keys, or set unmatched: keep, drop or set_aside."
        failure = f"{lost:,} rows {about} match no row there. {fix}"
        raise results.stop({check: f"{failure}\n{sample_rows(counted.where(none))}"})
    if lost and join.unmatched == "set_aside":
        marked = results.set_aside(check, f"Rows with no match: {lost:,}.", counted, none)
        return marked.select(*map(column, rows.columns))
    fate = "dropped" if join.unmatched == "drop" else "kept"
    notice = f"{lost:,} rows of {name} have no match in {join.source}, and were {fate} as declared."
    results.met(check, notice if lost else "")
    results.notices += [notice] if lost else []
    return rows
