"""measure: aggregates, comparisons, ranks and flags, as one Evidence per subject and period."""

from pyspark.sql import DataFrame, SparkSession

from jobs.run import Outcome, Run, remove
from jobs.scope import has_populations
from jobs.spark.aggregate import PROBLEM, Periods, aggregated
from jobs.spark.earlier import with_earlier, with_history
from jobs.spark.evidence import evidence
from jobs.spark.flags import flag_states, with_conditions
from jobs.spark.matchday import matchdays
from jobs.spark.members import with_members, with_members_problems
from jobs.spark.overview import overviews
from jobs.spark.parents import parent_figures, with_parent
from jobs.spark.peers import populations, with_peers, with_population, with_ranks
from jobs.spark.requirements import with_requirements
from jobs.spark.season import with_season
from jobs.spark.session import read_parquet, spark_session
from schemas.evidence import PARENT
from schemas.fact import SUBJECT

_STEPS = "measuring"


def measure(run: Run) -> Outcome:
    with spark_session(run) as spark:
        _evidence(run, spark).write.parquet(run.path("evidence"), mode="overwrite")
        remove(run.work / _STEPS)
        if run.definition.contest and run.definition.calendar.grain == "day":
            games = read_parquet(spark, run.path("evidence"))
            matchdays(games).write.parquet(run.path("evidence"), mode="append")
    return Outcome()


def _kept(run: Run, name: str, rows: DataFrame) -> DataFrame:
    """For rows that several later steps read. A cache would leave Spark to plan their whole past for each."""
    rows.write.parquet(run.path(_STEPS, name), mode="overwrite")
    return rows.sparkSession.read.schema(rows.schema).parquet(run.path(_STEPS, name))


def _evidence(run: Run, spark: SparkSession) -> DataFrame:
    definition, legend, parent = run.definition, run.legend, run.definition.subject.parent
    periods = Periods(
        *(read_parquet(spark, run.path("periods", f"{name}.parquet")) for name in Periods._fields)
    )

    def read(level: str, noun: str) -> DataFrame:
        rows = read_parquet(
            spark, run.part(0).path("clean", definition.source_of(SUBJECT if level == PARENT else level))
        )
        return _kept(run, f"level-{level}", aggregated(definition, level, noun, rows, periods))

    nouns = {SUBJECT: legend.noun} | {level: noun.one for level, noun in legend.nouns.items()}
    as_read = {level: read(level, noun) for level, noun in nouns.items()}
    levels = with_requirements(definition.require, legend, as_read)
    figures = with_members_problems(definition, levels)
    if definition.require or figures is not levels[SUBJECT]:
        figures = _kept(run, "figures", figures)
    subjects = _compared(run, with_earlier(definition, figures))
    reports = subjects.where("about.reported")
    if definition.looks_back:
        reports = with_history(definition, legend, reports, subjects, periods.history)
    reports = reports.withColumn("flags", flag_states(legend))
    if not definition.contest:
        reports = _kept(run, "reports", reports)

    wanted = reports.where("about.wanted")
    if has_populations(legend):
        wanted = with_population(legend, wanted, _write_populations(run, subjects))
    parents = None
    if parent:
        own_rows = read(PARENT, "group") if parent.rows else None
        parents = _kept(run, "parents", parent_figures(definition, figures, own_rows))
        wanted = with_parent(definition, legend, wanted, parents)
    if definition.breakdowns:
        wanted = with_members(definition, legend, wanted, levels)
    if definition.has_season:
        wanted = with_season(definition, legend, wanted, as_read)
    result = wanted.select(
        "key", "about.period.label", PROBLEM, evidence(definition, legend).alias("evidence")
    )
    if definition.contest:
        return result
    return result.unionByName(
        overviews(definition, legend, reports, figures, parents if legend.whole else None)
    )


def _compared(run: Run, subjects: DataFrame) -> DataFrame:
    """With each subject's standing among its peers, and against its flags' limits."""
    legend = run.legend
    if has_populations(legend):
        subjects = with_ranks(legend, with_peers(subjects))
    return with_conditions(legend, _kept(run, "subjects", subjects))


def _write_populations(run: Run, subjects: DataFrame) -> DataFrame:
    made = _kept(run, "populations", populations(run.legend, subjects))
    for _, population, body in made.toLocalIterator():
        run.populations.write(population, body)
    return made.drop("body")
