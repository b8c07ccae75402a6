"""Checks that parts add up to their total."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.quality.results import Results
from jobs.spark.columns import PROBLEM, any_of, column, matches, number, sample_rows
from schemas.source import AddsUp


def check_parts(check: AddsUp, rows: DataFrame, totals: DataFrame | None, results: Results) -> DataFrame:
    """A group that lacks its total, its parts or one of their figures breaks nothing."""
    name = f"{', '.join(check.columns)} adding up to {check.source or 'the total'}"
    name += f" per {', '.join(check.per)}" if check.per else ""
    parts = rows.where(matches(check.where))
    if totals is None:
        parts, totals = parts.where(~matches(check.total)), parts
    ours = _sums(parts, list(check.per), list(check.columns), "parts")
    theirs = _sums(
        totals.where(matches(check.total)), list(check.per.values()), list(check.columns.values()), "total"
    )
    groups, places = ours.join(theirs, "_group", "inner"), range(len(check.columns))
    gaps = (F.abs(F.col(f"parts{i}") - F.col(f"total{i}")) > F.lit(check.within) for i in places)
    differs = F.coalesce(any_of(gaps), F.lit(False))
    compared, broken = groups.agg(F.count("*"), F.count_if(differs)).collect()[0]
    if not compared:
        message = (
            f"no parts have a total to add up to. Mend total or per, under adds_up.\n{sample_rows(rows)}"
        )
        raise results.stop({name: message})
    if not broken:
        results.met(name, f"Totals compared: {compared:,}.")
        return rows
    bad, detail = groups.where(differs), f"Totals that differ: {broken:,} of {compared:,}."
    if check.on_failure == "stop":
        shown = {per: F.col("_group")[i] for i, per in enumerate(check.per)}
        for i, summed in enumerate(check.columns):
            shown |= {f"{summed} ({side})": _trimmed(f"{side}{i}") for side in ("parts", "total")}
        sample = sample_rows(bad.orderBy("_group").select(*(cell.alias(n) for n, cell in shown.items())))
        raise results.stop(
            {name: f"{name} failed. {detail} Mend them, or allow for rounding with within.\n{sample}"}
        )
    rows = rows.join(bad.select("_group"), _group(list(check.per)) == F.col("_group"), "left")
    return results.set_aside(name, detail, rows, F.col("_group").isNotNull() & matches(check.where)).drop(
        "_group"
    )


def _group(per: list[str]) -> Column:
    return F.array(*map(column, per), F.lit(""))


def _sums(rows: DataFrame, per: list[str], columns: list[str], side: str) -> DataFrame:
    # Rows that were set aside have no figures to trust.
    cells = [F.when(F.col(PROBLEM).isNull(), number(column(name))) for name in columns]
    return rows.groupBy(_group(per).alias("_group")).agg(
        *(F.when(F.count_if(c.isNull()) == 0, F.sum(c)).alias(f"{side}{i}") for i, c in enumerate(cells))
    )


def _trimmed(name: str) -> Column:
    return F.regexp_replace(F.col(name).cast("string"), r"\.?0+$", "")
