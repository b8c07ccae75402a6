"""The Spark session that neighbouring stages share."""

import atexit
import os
import shutil
import socket
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zipfile import ZipFile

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
    # ICU builds its tables on the first `lower`, which takes seconds.
    "spark.sql.icu.caseMappings.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    # Recording the Python call site of every column costs several round trips to the JVM.
    "spark.python.sql.dataFrameDebugging.enabled": "false",
}
_PACKAGES = ("jobs", "nlg", "schemas")
_CODE = "tieout-code"
_LOCAL = {
    "spark.ui.enabled": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
}
_JVM = "-XX:+UseParallelGC -XX:ReservedCodeCacheSize=256m"
# A small run is over before the optimising compiler has repaid the core that it takes.
_QUICK_JVM = f"{_JVM} -XX:TieredStopAtLevel=1"
_SMALL_RUN = 500_000
_ROWS_PER_PARTITION = 1_000_000


def _session(run: Run) -> SparkSession:
    with suppress(PySparkException):
        return SparkSession.active()
    settings = run.settings
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise ServiceError("Spark needs Java 17 or 21. On Debian: sudo apt-get install default-jre-headless")
    config = {**_CONFIG, "spark.master": settings.spark_master, "spark.driver.memory": settings.spark_memory}
    is_local = settings.spark_master.startswith("local")
    if is_local:
        config |= _LOCAL | {"spark.driver.extraJavaOptions": _QUICK_JVM if _rows(run) < _SMALL_RUN else _JVM}
        os.environ["PYSPARK_PYTHON"] = sys.executable
        os.environ.setdefault("SPARK_LOCAL_IP", "127.0.0.1")
    else:
        config["spark.executorEnv.PYTHONPATH"] = _CODE
        os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
        if (address := _own_address(settings.spark_master)) and "SPARK_LOCAL_IP" not in os.environ:
            os.environ.setdefault("SPARK_LOCAL_HOSTNAME", address)
    # These go on the JVM's command line. Anything secret belongs in spark-defaults.conf.
    conf = SparkConf().setAll(list(config.items()))
    # The JVM's warnings would tear through the progress bars.
    with run.log.open("ab") as log:
        try:
            gateway = launch_gateway(conf, {"stderr": log})  # type: ignore[no-untyped-call]
        except (PySparkException, OSError):
            raise ServiceError(f"Spark did not start. It needs Java 17 or 21. See {log.name}") from None
    context = SparkContext(conf=conf, gateway=gateway)
    if not is_local:
        context.addArchive(f"{_packed_code().as_uri()}#{_CODE}")
    return SparkSession.builder.config(conf=conf).getOrCreate()


def _rows(run: Run) -> int:
    first = run.part(0)
    return sum(first.outcome("extract").counts.values()) if first.has_finished("extract") else _SMALL_RUN


def _own_address(master: str) -> str | None:
    """Ours on a standalone master's network. The host's name may stand for one that workers cannot reach."""
    if not master.startswith("spark://"):
        return None
    for place in master.removeprefix("spark://").split(","):
        host, _, port = place.rstrip("/").rpartition(":")
        with (
            suppress(OSError, ValueError, OverflowError),
            socket.create_connection((host.strip("[]"), int(port)), 10) as link,
        ):
            return str(link.getsockname()[0])
    raise ServiceError(
        f"No Spark master answers at {master}. Check TIEOUT_SPARK_MASTER, as spark://host:7077."
    )


def _packed_code() -> Path:
    """Executors run the driver's own code, whichever version they have installed."""
    root, folder = Path(__file__).parents[2], Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with ZipFile(folder / f"{_CODE}.zip", "w", strict_timestamps=False) as archive:
        for path in (path for package in _PACKAGES for path in (root / package).rglob("*")):
            if path.is_file() and path.suffix != ".pyc":
                archive.write(path, path.relative_to(root))
    return folder / f"{_CODE}.zip"


@contextmanager
def spark_session(run: Run) -> Iterator[SparkSession]:
    """The session stays up afterwards, for the next stage."""
    try:
        spark = _session(run)
        if run.settings.spark_master.startswith("local"):
            rounds = 1 + _rows(run) // _ROWS_PER_PARTITION // (cores := spark.sparkContext.defaultParallelism)
            spark.conf.set("spark.sql.shuffle.partitions", cores * rounds)
        yield spark
    except (PySparkException, Py4JError) as error:
        cause = getattr(error, "java_exception", None) or error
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
