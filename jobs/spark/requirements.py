"""Marks the entities whose figures break one of the definition's `require` rules."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.forms import sum_name, to_column
from schemas import formula
from schemas.calendar import NOW
from schemas.fact import SUBJECT, value
from schemas.legend import Legend


def with_requirements(rules: list[str], legend: Legend, levels: dict[str, DataFrame]) -> dict[str, DataFrame]:
    """A rule that lacks a figure is not broken."""
    marked = dict(levels)
    for text in rules:
        rule = formula.parse(text)
        level = legend.measures[next(formula.names(rule))].of
        rows, summed = marked[level], set(formula.names(rule, "sum"))
        for name in summed:
            part = to_column(value(name), legend)
            totals = (
                levels[legend.measures[name].of]
                .groupBy("key", "label", F.col("parent").alias("id"))
                .agg(F.when(F.count_if(part.isNull()) == 0, F.sum(part)).alias(sum_name(name)))
            )
            rows = rows.join(totals, ["key", "label", "id"], "left")
        broken = F.when(
            ~to_column(formula.bind(rule, SUBJECT, NOW), legend), f"its figures break the rule {text}"
        )
        marked[level] = rows.withColumn(PROBLEM, F.coalesce(PROBLEM, broken)).drop(*map(sum_name, summed))
    return marked
