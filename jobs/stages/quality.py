"""quality: checks the snapshots, then writes clean tables and the run's periods. Bad data stops here."""

from jobs.coverage import cover
from jobs.run import Outcome, Run
from jobs.spark.clean import cleaned
from jobs.spark.session import read_parquet, spark_session


def quality(run: Run) -> Outcome:
    with spark_session(run) as spark:
        try:
            clean = cleaned(run, spark, run.manifest.as_of)
            for name, rows in clean.tables.items():
                rows.write.parquet(run.path("clean", name), mode="overwrite")
        finally:
            spark.catalog.clearCache()
        notices = cover(run, {name: read_parquet(spark, run.path("clean", name)) for name in clean.tables})
    return Outcome(quality=clean.quality, notices=[*clean.notices, *notices])
