"""validate: fills the slots, then judges every claim in the final text."""

from functools import partial

from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from jobs.run import Outcome, Run
from jobs.spark.session import read_parquet, spark_session, spread
from jobs.spark.workers import REPORTS, validate_batches
from schemas.report import Wording


def validate(run: Run) -> Outcome:
    phrasebook: dict[str, list[Wording]] = {}
    for wording in run.phrasebook().wordings:
        phrasebook.setdefault(wording.shape, []).append(wording)
    worker = partial(validate_batches, run.definition.name, run.legends, run.populations, phrasebook)
    with spark_session(run) as spark:
        plans = spread(spark, run.path("plans")).where(F.col("skipped").isNull())
        plans = plans.select("id", "language", "plan", "evidence")
        if run.manifest.composed:
            plans = plans.join(read_parquet(spark, run.path("compositions.parquet")), "id", "left")
        reports = plans.mapInArrow(worker, from_arrow_schema(REPORTS))
        reports.write.parquet(run.path("reports"), mode="overwrite")
    return Outcome()
