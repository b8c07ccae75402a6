"""plan: Evidence to ordered passages, and a count of the shapes that new or changed reports need."""

import csv
from collections import Counter
from functools import partial

import pyarrow as pa
import pyarrow.dataset as ds
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import from_arrow_schema

from jobs.parquet import dataset, parquet_writer
from jobs.run import Outcome, Run
from jobs.spark.session import read_parquet, spark_session, spread
from jobs.spark.workers import PLANS, plan_batches
from jobs.store.database import Database
from jobs.store.reading import fingerprints
from nlg.learn.parts import parts_of
from nlg.learn.planning import Planner

_UNSTYLED = "{:,} reports took the default plan, since the house style's would not pass the gate."
_STORED = pa.schema([("id", pa.string()), ("fingerprint", pa.string())])


def plan(run: Run) -> Outcome:
    parts = parts_of(run.manifest.loaded)
    edited = [parts["editor"].card.language] if "editor" in parts else []
    with spark_session(run) as spark:
        worker = partial(
            plan_batches,
            run.definition.name,
            run.legends,
            run.manifest.composed,
            Planner.of(parts),
            edited,
            run.populations,
        )
        evidence, keys = spread(spark, run.path("evidence")), run.manifest.coverage.keys
        plans = (evidence.where(F.col("key").isin(keys)) if keys else evidence).mapInArrow(
            worker, from_arrow_schema(PLANS)
        )
        plans.write.parquet(run.path("plans"), mode="overwrite")
        plans = read_parquet(spark, run.path("plans"))
        changed = plans.join(_stored(run, spark), ["id", "fingerprint"], "left_anti")
        if run.manifest.composed:
            chosen = changed.where(F.col("language").isin(run.manifest.composed))
            chosen.select("id", "language", "fingerprint", "plan").write.parquet(
                run.path("changed"), mode="overwrite"
            )
        else:
            for column in ("shapes", "editable") if edited else ("shapes",):
                _shapes(plans, changed, column).write.parquet(run.path(column), mode="overwrite")
    unstyled = dataset(run.path("plans")).count_rows(filter=~ds.field("styled"))
    return Outcome(counts=_skipped(run), notices=[_UNSTYLED.format(unstyled)] if unstyled else [])


def _stored(run: Run, spark: SparkSession) -> DataFrame:
    with parquet_writer(run.path("stored.parquet"), _STORED) as writer:
        if not run.manifest.force:
            for rows in fingerprints(Database.open(run.settings), run.definition.name, run.periods):
                writer.write_table(pa.Table.from_pylist(rows, _STORED))
    return read_parquet(spark, run.path("stored.parquet"))


def _shapes(plans: DataFrame, changed: DataFrame, column: str) -> DataFrame:
    """Each shape, how many passages have it, and one report to test its wordings in."""
    passages = changed.select("id", F.explode(column).alias("shape"))
    counts = passages.groupBy("shape").agg(F.count("*").alias("passages"), F.min("id").alias("id"))
    return counts.join(plans, "id", "inner").select("shape", "language", "passages", "plan", "evidence")


def _skipped(run: Run) -> Counter[str]:
    """By reason."""
    reasons: Counter[str] = Counter()
    with (run.work / "skipped.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "reason"])
        for batch in dataset(run.path("plans")).to_batches(
            ["id", "skipped"], filter=ds.field("skipped").is_valid()
        ):
            writer.writerows(row.values() for row in batch.to_pylist())
            reasons.update(batch["skipped"].to_pylist())
    return reasons
