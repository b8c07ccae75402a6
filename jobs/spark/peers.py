"""Ranks subjects among their peers, and builds each period's population."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.evidence import digits, present
from jobs.spark.forms import cell_name, to_column
from schemas.calendar import NOW
from schemas.fact import form
from schemas.legend import Legend


def with_peers(subjects: DataFrame) -> DataFrame:
    """Adds `is_peer` and `peers_left_out`. A subject with two periods among the same peers is in neither."""
    peers = F.col("about.peers")
    # One shuffle serves every window, and the periods that need no peers are spread by their label.
    subjects = subjects.withColumn("_among", F.coalesce(peers, F.concat(F.lit("-"), "label"))).repartition(
        "_among"
    )
    once = F.count("*").over(Window.partitionBy("_among", "key")) == 1
    subjects = subjects.withColumn("is_peer", peers.isNotNull() & F.col(PROBLEM).isNull() & once)
    left_out = F.count_if(peers.isNotNull() & ~F.col("is_peer")).over(Window.partitionBy("_among"))
    return subjects.withColumn("peers_left_out", left_out)


def with_ranks(legend: Legend, subjects: DataFrame) -> DataFrame:
    """Adds the rank figures."""
    peers = F.col("_among")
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
    return subjects.withColumn("ranks", present(figures)) if figures else subjects


def populations(legend: Legend, subjects: DataFrame) -> DataFrame:
    """Columns: peers (the period's label), population (the hash) and body."""
    compared = [ranking.measure for ranking in legend.ranks]
    compared += [t.measure for rule in legend.flags.values() for t in rule.thresholds if t.peers]
    names = dict.fromkeys(name for measure in compared for name in legend.inputs(measure))
    by_period = F.struct(
        *(
            F.struct(*(digits(F.col(cell_name(name, when))).alias(name) for name in names)).alias(when)
            for when in (NOW, *legend.bases[:1])
        )
    )
    members = F.sort_array(
        F.collect_list(F.when(F.col("is_peer"), F.struct("key", "name", by_period.alias("cells"))))
    )
    body = F.struct(F.col("scope"), F.min("is_peer").alias("complete"), members.alias("members"))
    return (
        subjects.where("about.has_population")
        .groupBy("about.peers", F.col("about.peer_period").alias("scope"))
        .agg(F.to_json(body).alias("body"))
        .select("peers", F.sha2("body", 256).alias("population"), "body")
    )


def with_population(legend: Legend, reports: DataFrame, hashes: DataFrame) -> DataFrame:
    """Adds the hash of its own period's population and, for ranks, of its main base's."""
    periods = {"population": F.when(F.col("is_peer"), F.col("about.peers"))}
    if legend.ranks and legend.bases:
        periods["earlier_population"] = F.col(f"{legend.bases[0]}_peers")
    for name, peers in periods.items():
        named = F.broadcast(hashes.toDF("_peers", name))
        reports = reports.join(named, peers == F.col("_peers"), "left").drop("_peers")
    return reports
