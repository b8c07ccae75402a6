"""measure: aggregates, comparisons, ranks and flags, as one Evidence per subject and period."""

from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F

from jobs.run import Outcome, Run
from jobs.spark.aggregate import aggregated, with_earlier
from jobs.spark.evidence import cells, entity, evidence, populations, with_ranks
from jobs.spark.session import read_parquet, spark_session
from schemas.calendar import NOW
from schemas.fact import SUBJECT


def measure(run: Run) -> Outcome:
    definition, legend = run.definition, run.legend
    with spark_session(run.settings) as spark:
        try:
            subjects = with_earlier(definition, _level(run, spark, SUBJECT).persist())
            subjects = _with_population(run, subjects).where(F.col("about.wanted"))
            for level in definition.breakdowns:
                subjects = _with_members(run, spark, subjects, level)
            result = subjects.select(
                "key", "label", "conflict", evidence(definition, legend).alias("evidence")
            )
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
        return subjects.withColumn("population", F.lit(None).cast("string"))
    subjects = with_ranks(run.legend, subjects).persist()
    hashes = []
    for peers, population, body in populations(run.legend, subjects).toLocalIterator():
        run.populations.write(population, body)
        hashes += [F.lit(peers), F.lit(population)]
    own = F.try_element_at(F.create_map(*hashes), F.col("about.peer_period.label"))
    return subjects.withColumn("population", F.when(F.col("is_peer"), own))


def _with_members(run: Run, spark: SparkSession, subjects: DataFrame, level: str) -> DataFrame:
    member = F.struct(entity(level).alias("entity"), cells(run.definition, level, [NOW]).alias("cells"))
    members = (
        _level(run, spark, level)
        .groupBy("key", "label")
        .agg(
            F.sort_array(F.collect_list(member)).alias(f"members_{level}"), F.max("conflict").alias("_theirs")
        )
    )
    conflict = F.col("conflict") | F.coalesce("_theirs", F.lit(False))
    return subjects.join(members, ["key", "label"], "left").withColumn("conflict", conflict).drop("_theirs")
