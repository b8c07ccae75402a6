"""Ranks subjects among their peers, and builds each period's population."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.evidence import digits, present
from jobs.spark.forms import cell_name, to_column
from schemas.calendar import NOW
from schemas.fact import form
from schemas.legend import Legend


def with_ranks(legend: Legend, subjects: DataFrame) -> DataFrame:
    """Adds `is_peer` and the rank figures. A subject with two periods among the same peers is in neither."""
    peers = F.col("about.peer_period.label")
    once = F.count("*").over(Window.partitionBy("key", peers)) == 1
    subjects = subjects.withColumn("is_peer", peers.isNotNull() & F.col(PROBLEM).isNull() & once)
    left_out = F.count_if(peers.isNotNull() & ~F.col("is_peer")).over(Window.partitionBy(peers))
    subjects = subjects.withColumn("peers_left_out", left_out)
    figures: dict[str, Column] = {}
    for ranking in legend.ranks:
        ranked = ranking.ranked(legend.bases)
        number = F.when(F.col("is_peer"), to_column(ranked, legend))
        among = Window.partitionBy(peers)
        parts = {
            "rank": F.rank().over(among.orderBy(number.desc_nulls_last())),
            "peers": F.count(number).over(among),
            "tied": F.count("*").over(Window.partitionBy(peers, number)) > 1,
        }
        # Being first means the highest of all, which an incomplete population cannot show.
        supported = number.isNotNull() & ((parts["rank"] > 1) | (F.col("peers_left_out") == 0))
        figures |= {
            str(form(op, ranked)): F.when(supported, part).cast("string") for op, part in parts.items()
        }
    return subjects.withColumn("ranks", present(figures))


def populations(legend: Legend, subjects: DataFrame) -> DataFrame:
    """Columns: peers (the period's label), population (the hash) and body."""
    needed: dict[str, dict[str, Column]] = {}
    for ranking in legend.ranks:
        for when in (NOW, legend.bases[0]) if ranking.by == "growth" else (NOW,):
            for name in legend.inputs(ranking.measure):
                needed.setdefault(when, {})[name] = digits(F.col(cell_name(name, when)))
    by_period = F.struct(
        *(F.struct(*(c.alias(n) for n, c in values.items())).alias(when) for when, values in needed.items())
    )
    members = F.sort_array(
        F.collect_list(F.when(F.col("is_peer"), F.struct("key", "name", by_period.alias("cells"))))
    )
    body = F.struct(F.col("scope"), F.min("is_peer").alias("complete"), members.alias("members"))
    return (
        subjects.where(F.col("about.peer_period").isNotNull())
        .groupBy(F.col("about.peer_period").alias("scope"))
        .agg(F.to_json(body).alias("body"))
        .select(F.col("scope.label").alias("peers"), F.sha2("body", 256).alias("population"), "body")
    )
