"""The Spark session that neighbouring stages share."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from py4j.protocol import Py4JError
from pyspark import SparkConf, SparkContext
from pyspark.errors import PySparkException
from pyspark.java_gateway import launch_gateway
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema

from jobs.parquet import dataset
from jobs.run import Run
from schemas.errors import ServiceError, first_line

_CONFIG = {
    "spark.app.name": "tieout",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.caseSensitive": "true",
    # By default, dividing wide decimals keeps only six places.
    "spark.sql.decimalOperations.allowPrecisionLoss": "false",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "256",
    "spark.sql.mapKeyDedupPolicy": "LAST_WIN",
    "spark.ui.showConsoleProgress": "false",
    # Recording the Python call site of every column costs several round trips to the JVM.
    "spark.python.sql.dataFrameDebugging.enabled": "false",
}
_LOCAL = {
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.shuffle.partitions": str(4 * (os.cpu_count() or 1)),
    "spark.driver.extraJavaOptions": "-XX:+UseParallelGC",
}


def _session(run: Run) -> SparkSession:
    with suppress(PySparkException):
        return SparkSession.active()
    settings = run.settings
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise ServiceError("Spark needs Java 17 or 21. On Debian: sudo apt-get install default-jre-headless")
    config = {**_CONFIG, "spark.master": settings.spark_master, "spark.driver.memory": settings.spark_memory}
    if settings.spark_master.startswith("local"):
        config |= _LOCAL
        os.environ["PYSPARK_PYTHON"] = sys.executable
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    conf = SparkConf().setAll(list(config.items()))
    # The JVM's warnings would tear through the progress bars.
    with run.log.open("ab") as log:
        try:
            gateway = launch_gateway(conf, {"stderr": log})  # type: ignore[no-untyped-call]
        except (PySparkException, OSError):
            raise ServiceError(f"Spark did not start. It needs Java 17 or 21. See {log.name}") from None
    SparkContext(conf=conf, gateway=gateway)
    return SparkSession.builder.config(conf=conf).getOrCreate()


@contextmanager
def spark_session(run: Run) -> Iterator[SparkSession]:
    """The session stays up afterwards, for the next stage."""
    try:
        yield _session(run)
    except (PySparkException, Py4JError) as error:
        cause = getattr(error, "java_exception", error)
        last = str(cause).strip().splitlines()[-1] if "Traceback" in str(cause) else first_line(cause)
        raise ServiceError(f"Spark failed: {last}") from error


def read_parquet(spark: SparkSession, path: str) -> DataFrame:
    # Spark would run a job just to read the schema.
    return spark.read.schema(from_arrow_schema(dataset(path).schema)).parquet(path)


def spread(spark: SparkSession, path: str) -> DataFrame:
    """Reads rows that are small but slow to process, dealt out to every core."""
    rows = dataset(path).count_rows()
    cores = spark.sparkContext.defaultParallelism
    return read_parquet(spark, path).repartition(max(min(cores, rows // 200 + 1), rows // 20_000))
