"""A Spark standalone cluster gives what local Spark gives."""

import json
import os
import subprocess
import sys
from datetime import date

import pytest

from jobs.demo.warehouse import generate_warehouse
from jobs.parquet import dataset
from schemas.load import DEMO_DEFINITIONS
from tests.servers import free_port
from tests.warehouses import POSTGRES_JAR, spark_cluster

SETTINGS = f"""
spark.jars {POSTGRES_JAR}
spark.executor.memory 768m
spark.sql.shuffle.partitions 4
spark.scheduler.minRegisteredResourcesRatio 1
spark.cores.max 2
spark.ui.enabled false
"""


def run_apart(definition, **settings):
    """In a new process, since this one's Spark is local."""
    command = [sys.executable, "-m", "tieout", "run", definition, "--writer", "draft", "--json"]
    env = os.environ | {name: str(value) for name, value in settings.items()}
    # An earlier test's local Spark has set these.
    env = {name: value for name, value in env.items() if name not in ("SPARK_LOCAL_IP", "PYSPARK_PYTHON")}
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=3000)


def evidence(summary):
    rows = dataset(f"{summary['folder']}/evidence").to_table().to_pylist()
    return {(row["key"], row["label"]): row["evidence"] for row in rows}


@pytest.mark.slow
def test_two_workers_give_the_evidence_and_reports_of_one_machine(
    tieout, exported, write, tmp_path, postgres_url, monkeypatch
):
    generate_warehouse(postgres_url, end=date(2026, 3, 20))
    text = (DEMO_DEFINITIONS / "demo-bank.yaml").read_text()
    text = text.replace("sqlite:///${TIEOUT_HOME}/demo/warehouse.db", postgres_url)
    local = tieout("run", write("bank.yaml", text), "--writer", "draft", "--json").json
    reports = exported()

    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "second"))
    write("spark-defaults.conf", SETTINGS)
    in_parts = "table: branch_days\n    partitions: {column: branch_id, count: 4}"
    definition = write("bank.yaml", text.replace("table: branch_days", in_parts))
    with spark_cluster(tmp_path / "cluster") as master:
        result = run_apart(definition, TIEOUT_SPARK_MASTER=master, SPARK_CONF_DIR=tmp_path)
    assert result.returncode == 0, result.stderr
    assert len(reports) == 25 and exported() == reports
    assert evidence(json.loads(result.stdout)) == evidence(local)
    for worker in ("one", "two"):
        [executor] = (tmp_path / "cluster" / worker).glob("app-*/*")
        assert "Finished task" in (executor / "stderr").read_text()
    # Python leaves this behind only where it has imported from the code that the driver sent.
    assert list((tmp_path / "cluster").glob("*/app-*/*/tieout-code/nlg/check/__pycache__"))


def test_a_master_that_is_down_is_named_at_once(write):
    master = f"spark://127.0.0.1:{free_port()}"
    definition = """
        name: test
        sources: {sales: {header: [shop, day, amount], rows: [[A, 2026-01, 1]], key: shop}}
        subject: {key: shop, noun: shop}
        calendar: {grain: month, column: day}
        measures: {revenue: {column: amount, aggregate: sum, unit: USD}}
    """
    result = run_apart(write("test.yaml", definition), TIEOUT_SPARK_MASTER=master)
    assert result.returncode == 3 and f"No Spark master answers at {master}" in result.stderr
