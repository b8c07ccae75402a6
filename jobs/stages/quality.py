"""quality: checks the snapshots, then writes clean tables and the run's periods. Bad data stops here."""

from importlib import import_module
from threading import Thread

from jobs.coverage import cover
from jobs.run import Outcome, Run
from jobs.spark.session import read_parquet, spark_session


def quality(run: Run) -> Outcome:
    # Great Expectations takes seconds to import, which pass while the JVM starts.
    importing = Thread(target=import_module, args=["great_expectations"])
    importing.start()
    with spark_session(run) as spark:
        importing.join()
        from jobs.spark.clean import cleaned

        try:
            clean = cleaned(run, spark, run.manifest.as_of)
            for name, rows in clean.tables.items():
                rows.write.parquet(run.path("clean", name), mode="overwrite")
        finally:
            spark.catalog.clearCache()
        notices = cover(run, {name: read_parquet(spark, run.path("clean", name)) for name in clean.tables})
    return Outcome(quality=clean.quality, notices=[*clean.notices, *notices])
