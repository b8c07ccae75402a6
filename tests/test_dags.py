"""The DAGs, run by a real Airflow."""

import json
import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from jobs.demo.warehouse import demo_warehouse_url, generate_warehouse
from jobs.settings import load_settings

DAGS = Path(__file__).parent.parent / "dags"
SCRIPT = """
import json, sys
from datetime import UTC, datetime
from airflow.dag_processing.dagbag import DagBag

bag = DagBag(sys.argv[1])
found = {"errors": bag.import_errors, "ids": sorted(bag.dags)}
found["loaded"] = [name for name in ("pyspark", "torch", "great_expectations") if name in sys.modules]
night = datetime(2026, 3, 12, 2, tzinfo=UTC)
found["states"] = [bag.dags[name].test(logical_date=night).state for name in found["ids"]]
for period in ("2025-Q2", "1999-Q1"):
    run = bag.dags["tieout_demo-regions"].test(logical_date=None, run_conf={"period": period})
    found["states"].append(run.state)
open(sys.argv[2], "w").write(json.dumps(found))
"""


@pytest.fixture
def airflow_environment(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("AIRFLOW")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AIRFLOW_HOME", str(tmp_path / "airflow"))
    monkeypatch.setenv("AIRFLOW__CORE__DAGS_FOLDER", str(DAGS))
    monkeypatch.setenv("AIRFLOW__CORE__LOAD_EXAMPLES", "false")
    monkeypatch.setenv("TIEOUT_WRITER", "draft")


def test_each_definition_has_a_dag_that_publishes(airflow_environment, tmp_path, exported):
    generate_warehouse(demo_warehouse_url(load_settings()), end=date(2026, 3, 20))
    for arguments in (["-m", "airflow", "db", "migrate"], ["-c", SCRIPT, DAGS, tmp_path / "found.json"]):
        done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    assert json.loads((tmp_path / "found.json").read_text()) == {
        "errors": {},
        "ids": ["tieout_demo-bank", "tieout_demo-league", "tieout_demo-regions"],
        "loaded": [],
        "states": ["success"] * 4 + ["failed"],
    }
    assert {(report["definition"], report["period"]) for report in exported().values()} == {
        ("demo-bank", "2026-02"),
        ("demo-league", "2026-03-11"),
        ("demo-regions", "2025-Q4"),
        ("demo-regions", "2025-Q2"),
    }
