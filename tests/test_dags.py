"""The DAGs, run by a real Airflow."""

import json
import os
import sqlite3
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from tests.scheduler import use_airflow

SCRIPT = """
import json, sys
from datetime import UTC, datetime
from airflow.dag_processing.dagbag import DagBag

bag = DagBag(sys.argv[1])
found = {"errors": bag.import_errors}
found["loaded"] = [name for name in ("pyspark", "torch", "great_expectations") if name in sys.modules]
found["dags"] = {
    name: {
        "zone": dag.timezone.name,
        "owner": dag.owner,
        "trigger": str(getattr(dag.timetable, "expression", None) or dag.schedule),
        "problem": dag.description,
        "retries": max(task.retries for task in dag.tasks),
        "priority": max(task.priority_weight for task in dag.tasks),
        "emits": [asset.uri for task in dag.tasks for asset in task.outlets],
    }
    for name, dag in bag.dags.items()
}
found["runs"] = []
for name, moment, conf in json.loads(sys.argv[3]):
    run = bag.dags[name].test(logical_date=moment and datetime.fromisoformat(moment), run_conf=conf)
    failed = sorted(task.task_id for task in run.get_task_instances() if task.state == "failed")
    found["runs"].append([run.state, *failed])
open(sys.argv[2], "w").write(json.dumps(found))
"""
SHOPS = """
name: %s
schedule: %s
sources:
  rows: {file: rows.csv, key: [shop, day]}
subject: {key: shop, noun: shop}
calendar: {grain: day, column: day, timezone: Asia/Shanghai, compare: [prior]}
measures:
  sales: {column: sales, aggregate: sum, unit: USD}
"""
ROWS = "shop,day,sales\n" + "".join(
    f"{shop},2026-06-{day},{day * size}\n" for day in range(20, 31) for shop, size in (("Ayr", 2), ("Ely", 3))
)


@pytest.fixture
def airflow(tmp_path, monkeypatch, write):
    use_airflow(monkeypatch, tmp_path)
    monkeypatch.setenv("TIEOUT_DEFINITIONS", str(tmp_path))
    monkeypatch.setenv("TIEOUT_WRITER", "draft")
    write("rows.csv", ROWS)

    def run(*runs):
        found = tmp_path / "found.json"
        script = ["-c", SCRIPT, os.environ["AIRFLOW__CORE__DAGS_FOLDER"], found, json.dumps(runs)]
        for arguments in [["-m", "airflow", "db", "migrate"]] * bool(runs) + [script]:
            done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=1800)
            assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
        return json.loads(Path(found).read_text())

    return run


def test_each_definition_has_its_own_schedule_and_a_broken_one_hides_no_other(airflow, write):
    write("a.yaml", SHOPS % ("shops", "{cron: 30 1 * * *, owner: retail, retries: 5, deadline_hours: 2}"))
    write("b.yaml", SHOPS % ("after", "{assets: [sales_loaded]}"))
    write("c twin.yaml", SHOPS % ("shops", "null"))
    write("d.yaml", SHOPS % ("other", "every night"))
    write("e.yaml", "name: [")
    found = airflow()
    dags = found.pop("dags")
    assert found == {"errors": {}, "loaded": [], "runs": []}
    assert dags.pop("tieout_shops") == {
        "zone": "Asia/Shanghai",
        "owner": "retail",
        "trigger": "30 1 * * *",
        "problem": None,
        "retries": 5,
        "priority": 1,
        "emits": ["tieout://reports/shops"],
    }
    assert "sales_loaded" in dags.pop("tieout_after")["trigger"]
    assert [dags.pop(f"tieout_{name}.backfill")["priority"] for name in ("shops", "after")] == [-1, -1]
    assert "a.yaml has this name too" in dags.pop("tieout_c_twin_yaml.broken")["problem"]
    assert "not a cron expression" in dags.pop("tieout_d_yaml.broken")["problem"]
    assert list(dags) == ["tieout_e_yaml.broken"]


def test_runs_cover_their_periods_and_bad_requests_fail_at_once(
    airflow, write, exported, monkeypatch, tmp_path
):
    monkeypatch.setenv("TIEOUT_CHUNK_REPORTS", "4")
    with sqlite3.connect(tmp_path / "shops.db") as warehouse:
        pd.read_csv(tmp_path / "rows.csv").to_sql("rows", warehouse, index=False)
    connection = {"conn_type": "sqlite", "host": str(tmp_path / "shops.db")}
    monkeypatch.setenv("AIRFLOW_CONN_SHOPS", json.dumps(connection))
    write(
        "a.yaml", SHOPS.replace("file: rows.csv", "connection: shops, table: rows") % ("shops", "30 1 * * *")
    )
    write("e.yaml", "name: [")
    found = airflow(
        ("tieout_shops", "2026-07-01T01:30+08:00", {}),
        ("tieout_shops.backfill", None, {"from": "2026-06-21", "to": "2026-06-24", "subjects": ["Ayr"]}),
        ("tieout_shops", None, {"period": "1999-01-01"}),
        ("tieout_e_yaml.broken", None, {}),
    )
    assert found["runs"] == [
        ["success"],
        ["success"],
        ["failed", "quality_measure_plan"],
        ["failed", "refuse"],
    ]
    reports = {
        (report["subject"], report["period"]) for report in exported().values() if not report["overview"]
    }
    backfilled = {("Ayr", f"2026-06-{day}") for day in range(21, 25)}
    assert reports == {("Ayr", "2026-06-30"), ("Ely", "2026-06-30"), *backfilled}
