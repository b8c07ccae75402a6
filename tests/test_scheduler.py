"""A real scheduler on PostgreSQL, with a real model server."""

import json
import shutil
from datetime import UTC, datetime, time, timedelta

import pytest

from jobs.demo.warehouse import demo_warehouse_url, generate_warehouse
from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.reading import Search, published
from jobs.store.runs import recent_runs
from schemas.load import DEMO_DEFINITIONS
from schemas.report import DRAFT
from tests.scheduler import command, scheduler, until, use_airflow

DEMOS = ["tieout_demo-bank", "tieout_demo-league", "tieout_demo-regions"]
LATE = """
name: late
schedule: {assets: [tieout_demo-regions], deadline_hours: 0.5}
sources:
  rows: {file: rows.csv, key: [shop, day]}
subject: {key: shop, noun: shop}
calendar: {grain: day, column: day, compare: [prior], timezone: %s}
measures:
  sales: {column: sales, aggregate: sum, unit: USD}
"""
PATIENCE = 3000


@pytest.mark.scheduler
def test_a_scheduler_runs_the_demo_waits_for_late_rows_and_backfills_a_week(
    tmp_path, monkeypatch, write, postgres_url, vllm_url
):
    now = datetime.now(UTC)
    night = datetime.combine(now.date() - timedelta(2), time(2), UTC)
    generate_warehouse(demo_warehouse_url(load_settings()))
    shutil.copytree(DEMO_DEFINITIONS, tmp_path, dirs_exist_ok=True)
    # A zone in which it is about noon, so that the day does not change during the test.
    write("late.yaml", LATE % f"Etc/GMT{now.hour - 12:+d}")
    rows = ["shop,day,sales", *(f"Ayr,{now.date() - timedelta(back)},{back}0" for back in range(12, 0, -1))]
    write("rows.csv", "\n".join(rows[:-1]))
    use_airflow(monkeypatch, tmp_path)
    monkeypatch.setenv("TIEOUT_DEFINITIONS", str(tmp_path))
    monkeypatch.setenv("TIEOUT_STORE", postgres_url)
    monkeypatch.setenv("TIEOUT_WORD_BUDGET", "48")
    monkeypatch.setenv("TIEOUT_VLLM_CONNECTION", "model")
    monkeypatch.setenv("AIRFLOW_CONN_MODEL", json.dumps({"conn_type": "http", "host": vllm_url}))

    with scheduler(monkeypatch, tmp_path, postgres_url) as api:

        def states(dag):
            return [run["state"] for run in api.get(f"/dags/{dag}/dagRuns").json()["dag_runs"]]

        def succeeds(dag, runs):
            until(
                lambda: len(found := states(dag)) >= runs and not {"queued", "running"} & set(found), PATIENCE
            )
            assert set(states(dag)) == {"success"}, dag

        def is_waiting():
            waiting = {"state": "up_for_reschedule"}
            return api.get("/dags/tieout_late/dagRuns/~/taskInstances", params=waiting).json()[
                "task_instances"
            ]

        for dag in ["tieout_late", *DEMOS]:
            until(lambda dag=dag: api.patch(f"/dags/{dag}", json={"is_paused": False}).is_success, PATIENCE)
        for dag in DEMOS:
            succeeds(dag, 1)
        until(is_waiting, PATIENCE)
        write("rows.csv", "\n".join(rows))
        before = len(states(DEMOS[1]))
        first, last = ((night - timedelta(back)).isoformat() for back in (7, 1))
        command("backfill", "create", "--dag-id", DEMOS[1], "--from-date", first, "--to-date", last)
        succeeds(DEMOS[1], before + 7)
        succeeds("tieout_late", 1)

    store = Database(postgres_url)
    reports = [version.report for version in published(store, Search())]
    assert {report.definition for report in reports} == {"demo-bank", "demo-league", "demo-regions", "late"}
    assert any(passage.worded_by != DRAFT for report in reports for passage in report.passages)
    assert f"late/Ayr/{now.date() - timedelta(1)}/en" in {report.id for report in reports}
    runs = recent_runs(store, ["demo-league"], 20)
    assert sorted(run.periods for run in runs if run.backfill) == [
        [f"{night - timedelta(back):%Y-%m-%d}"] for back in range(8, 1, -1)
    ]
