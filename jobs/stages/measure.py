"""measure: aggregates, comparisons, ranks and flags, as one Evidence per subject and period."""

from importlib import import_module

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from jobs.run import Outcome, Run
from jobs.spark.aggregate import PROBLEM, aggregated
from jobs.spark.earlier import with_earlier
from jobs.spark.evidence import cells, entity, evidence
from jobs.spark.peers import populations, with_ranks
from jobs.spark.requirements import with_requirements
from jobs.spark.session import read_parquet, spark_session
from schemas.calendar import NOW
from schemas.fact import SUBJECT


def measure(run: Run) -> Outcome:
    definition, legend = run.definition, run.legend
    with spark_session(run) as spark:
        try:
            levels = {level: _level(run, spark, level).persist() for level in definition.levels}
            levels = with_requirements(definition.require, legend, levels)
            subjects = levels[SUBJECT]
            for level in definition.breakdowns:
                subjects = _with_members(run, subjects, level, levels[level])
            subjects = _with_population(run, with_earlier(definition, subjects)).where(F.col("about.wanted"))
            if definition.has_season:
                subjects = import_module("jobs.spark.season").with_season(
                    definition, legend, subjects, levels
                )
            result = subjects.select("key", "label", PROBLEM, evidence(definition, legend).alias("evidence"))
            result.write.parquet(run.path("evidence"), mode="overwrite")
        finally:
            spark.catalog.clearCache()
    return Outcome()


def _level(run: Run, spark: SparkSession, level: str) -> DataFrame:
    rows = read_parquet(spark, run.path("clean", run.definition.source_of(level)))
    noun = run.legend.noun if level == SUBJECT else level.replace("_", " ")
    return aggregated(run.definition, level, noun, rows, read_parquet(spark, run.path("periods.parquet")))


def _with_population(run: Run, subjects: DataFrame) -> DataFrame:
    if not run.legend.ranks:
        return subjects.withColumns({"population": F.lit(None).cast("string"), "peers_left_out": F.lit(0)})
    subjects = with_ranks(run.legend, subjects).persist()
    hashes = []
    for peers, population, body in populations(run.legend, subjects).toLocalIterator():
        run.populations.write(population, body)
        hashes += [F.lit(peers), F.lit(population)]
    own = F.try_element_at(F.create_map(*hashes), F.col("about.peer_period.label"))
    return subjects.withColumn("population", F.when(F.col("is_peer"), own))


def _with_members(run: Run, subjects: DataFrame, level: str, rows: DataFrame) -> DataFrame:
    """A member's problem is its subject's too."""
    member = F.struct(entity(level).alias("entity"), cells(run.definition, level, [NOW]).alias("cells"))
    members = rows.groupBy("key", "label").agg(
        F.sort_array(F.collect_list(member)).alias(f"members_{level}"), F.max(PROBLEM).alias("_theirs")
    )
    joined = subjects.join(members, ["key", "label"], "left")
    return joined.withColumn(PROBLEM, F.coalesce(PROBLEM, "_theirs")).drop("_theirs")
