"""Whatever fails, no published report is lost, partial, duplicated or unchecked."""

import itertools
import os
import resource
import shutil
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import sqlalchemy as sa

from jobs.parquet import dataset
from jobs.pipeline import finish, pending, run_stage, run_stages, start_run
from jobs.run import STAGES, Run, Selection
from jobs.settings import Settings, load_settings
from jobs.stages import publish
from jobs.store import publishing, tables
from jobs.store.auditing import verify
from jobs.store.reading import Search
from jobs.summary import summarise
from schemas.digest import Digest
from schemas.errors import ServiceError
from schemas.load import load_definition
from schemas.report import Report
from tests.filings import filed, runs, store, versions
from tieout.concluding import conclude

FIRMS = 12
REPORTS = FIRMS + 1
ROOT = Path(__file__).parents[1]


def rows(restated):
    return [
        f"F{n},Firm {chr(65 + n) * 2},{year}-Q2,{1000 + 37 * n + step},{500 + n + step},2026-07-10"
        for n in range(FIRMS)
        for year, step in ((2025, 0 if n else 400), (2026, 300 if restated else 100))
    ]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    """The folders of two runs that have validated their reports: before a restatement, and after it."""
    folder = tmp_path_factory.mktemp("prepared")
    settings = Settings(home=folder, store=None, runs=None, writer="draft")
    made = []
    for restated in (False, True):
        made.append(start_run(load_definition(filed(folder, rows(restated))), Selection(), settings))
        run_stages(made[-1], STAGES[:-1])
    return made


@pytest.fixture
def copy(prepared, tmp_path):
    """A run of its own, under today's settings."""
    names = itertools.count()

    def make(restated=True, **flags):
        folder = shutil.copytree(prepared[restated].folder, tmp_path / f"run-{next(names)}")
        return Run.open(str(folder), load_settings(**flags))

    return make


@pytest.fixture
def check(prepared):
    """Counts the restated reports, after checking that each is wholly the old one or wholly the new."""
    bodies = (dataset(run.path("reports")).to_table()["report"].to_pylist() for run in prepared)
    facts = [{r.id: r.evidence for r in map(Report.model_validate_json, some)} for some in bodies]

    def restated():
        database = store()
        assert [faults for _, _, faults in verify(database, Search(), all_versions=True) if faults] == []
        found = versions(database).values()
        assert len(found) == REPORTS and {v.number for v in found} <= {1, 2}
        assert all(v.report.evidence == facts[v.number - 1][v.report.id] for v in found)
        return sum(v.number == 2 for v in found)

    return restated


@pytest.fixture(params=["sqlite", "postgresql"])
def either_store(request, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("TIEOUT_STORE", request.getfixturevalue("postgres_url"))


@pytest.fixture(autouse=True)
def small_transactions(monkeypatch):
    monkeypatch.setattr(publish, "_REPORTS_PER_TRANSACTION", 2)


def complete(run):
    for part, stage in pending(run):
        run_stage(part, stage)
    return finish(run)


def paid_for():
    """The requests whose samples the store knows of."""
    with store().reading() as connection:
        return connection.scalar(sa.select(sa.func.coalesce(sa.func.sum(tables.shapes.c.tried), 0)))


def test_runs_that_publish_at_once_make_one_version_and_readers_see_no_mix(either_store, copy, check):
    complete(copy(restated=False))
    rivals = [copy(), copy(restated=False), copy(), copy()]
    with ThreadPoolExecutor(len(rivals)) as pool:
        running = [pool.submit(complete, run) for run in rivals]
        while not all(run.done() for run in running):
            check()
    assert sum(run.result().published for run in running) == check() == REPORTS


def test_a_reader_sees_nothing_of_an_open_transaction(either_store, copy, check, monkeypatch):
    complete(copy(restated=False))
    seen, mark = [], publishing.mark
    monkeypatch.setattr(publishing, "mark", lambda *given: (seen.append(check()), mark(*given)))
    complete(copy())
    assert seen[:4] == [0, 0, 2, 2] and check() == REPORTS


def test_the_store_s_connection_drops_during_publish(postgres_url, copy, check, monkeypatch):
    def mark(connection, *rest, calls=itertools.count(), mark=publishing.mark):  # noqa: B008
        if next(calls) == 2:
            connection.exec_driver_sql("SELECT pg_terminate_backend(pg_backend_pid())")
        mark(connection, *rest)

    monkeypatch.setenv("TIEOUT_STORE", postgres_url)
    complete(copy(restated=False))
    monkeypatch.setattr(publishing, "mark", mark)
    run = copy()
    run.pin(force=True)
    with pytest.raises(ServiceError, match="The store at"):
        complete(run)
    assert check() == 2 and runs()[0].state == "failed"
    complete(run)
    assert check() == REPORTS and (runs()[0].state, runs()[0].error) == ("complete", None)


def test_the_store_s_disk_fills(copy, check):
    complete(copy(restated=False))
    with store().reading() as connection:
        most = connection.exec_driver_sql("PRAGMA page_count").scalar() + 12

    def limit(connection, _):
        connection.execute(f"PRAGMA max_page_count = {most}")

    run = copy()
    sa.event.listen(sa.pool.Pool, "connect", limit)
    try:
        with pytest.raises(ServiceError, match="disk is full"):
            complete(run)
    finally:
        sa.event.remove(sa.pool.Pool, "connect", limit)
    assert check() < REPORTS
    complete(run)
    assert check() == REPORTS


def test_the_run_s_disk_fills(copy, check):
    from pyspark import SparkContext

    complete(copy(restated=False))
    run = copy(writer="draft")
    for stage, name in {"word": "phrasebook.partial", "plan": "skipped.csv"}.items():
        (run.folder / name).unlink(missing_ok=True)
        os.symlink("/dev/full", run.folder / name)  # noqa: PTH211
        with pytest.raises(OSError, match="No space left"):
            run_stage(run, stage)
        (run.folder / name).unlink()
    run_stages(run, ["plan", "word"])

    # Spark's writes stop part of the way through a file.
    jvm = SparkContext._gateway.proc.pid
    limits = resource.prlimit(jvm, resource.RLIMIT_FSIZE)
    resource.prlimit(jvm, resource.RLIMIT_FSIZE, (4096, limits[1]))
    try:
        with pytest.raises(ServiceError, match="Spark failed"):
            complete(run)
    finally:
        resource.prlimit(jvm, resource.RLIMIT_FSIZE, limits)
    assert check() == 0 and runs()[0].state == "failed"
    complete(run)
    assert check() == REPORTS


@pytest.mark.parametrize("fault", ["503", "hangs", "dies"])
def test_a_model_server_that_fails_stops_the_run_and_finished_work_is_kept(fault, scripted, copy, check):
    complete(copy(restated=False))
    released = threading.Event()

    def hangs_up():
        if scripted.chats < 3 or released.is_set():
            return False
        scripted.statuses = [503] * (fault == "503")
        return released.wait(60) if fault == "hangs" else fault == "dies"

    scripted.hangs_up = hangs_up
    run = copy(vllm_url=scripted.url, vllm_concurrency=1, vllm_timeout=3 if fault == "hangs" else 60)
    try:
        with pytest.raises(ServiceError, match="answered 503" if fault == "503" else "did not answer"):
            run_stage(run, "word")
    finally:
        released.set()
    assert check() == 0 and "model server" in runs()[0].error and paid_for() == scripted.chats == 3

    run.settings = load_settings(vllm_url=scripted.url, vllm_concurrency=1)
    complete(run)
    assert check() == REPORTS and paid_for() == scripted.chats > 3


def test_runs_take_turns_at_the_model_and_pay_once(either_store, scripted, copy):
    store()
    rivals = [copy(vllm_url=scripted.url) for _ in range(3)]
    with ThreadPoolExecutor(len(rivals)) as pool:
        list(pool.map(run_stage, rivals, ["word"] * len(rivals)))
    assert scripted.chats == paid_for() > 0


@pytest.mark.parametrize("fault", ["truncates", "ignores the grammar"])
def test_a_model_server_that_talks_nonsense_leaves_the_drafts(fault, scripted, copy, check):
    complete(copy(restated=False))
    if fault == "truncates":
        scripted.finish_reason, scripted.reply = "length", lambda draft: [draft[:-8]] * 8
    else:
        scripted.reply = lambda draft: ["Sure! Revenue rose 99% to $5 billion.", f"{draft} Up 7%."] * 4
    run = copy(vllm_url=scripted.url)
    run_stage(run, "word")
    summary = complete(run)
    assert check() == REPORTS and summary.passages["model"] == 0
    assert "cut off or ignored its grammar" in summary.notices[0]
    assert paid_for() == 0, "A mended server must still be asked."


def test_a_report_whose_restated_successor_is_rejected_is_out_of_date(tieout, copy, monkeypatch):
    def tampered(self, reports, publish=publishing.Publisher.publish):
        cut = (r.model_copy(update={"passages": r.passages[:1]}) if "/F3/" in r.id else r for r in reports)
        return publish(self, list(cut))

    complete(copy(restated=False))
    with monkeypatch.context() as patch:
        patch.setattr(publishing.Publisher, "publish", tampered)
        run = copy()
        run_stage(run, "publish")
    assert summarise(run).rejected == 1
    [listed] = tieout("list", "--status", "outdated", "--json").json
    assert (listed["id"], listed["version"]) == ("firms/F3/2026-Q2/en", 1)
    for command in ("show", "diff"):
        assert tieout(command, "firms/F3").out.startswith("OUT OF DATE: its figures were restated")
    assert tieout("show", "firms/F3", "--json").json["status"] == "outdated"
    complete(copy())
    assert tieout("list", "--status", "outdated", "--json").json == []


def test_a_digest_that_fails_is_a_notice_and_a_backfill_tries_none(copy):
    for backfill in (True, False):
        run = copy(restated=not backfill)
        loaded = run.manifest.loaded
        definition = loaded.definition.model_copy(update={"digests": [Digest(to="${NO_SUCH_ADDRESS}")]})
        run.pin(backfill=backfill, loaded=loaded.model_copy(update={"definition": definition}))
        run_stage(run, "publish")
        notices = conclude(run).notices
        assert ["was not sent" in notice for notice in notices] == ([] if backfill else [True])
        assert (runs()[0].state, runs()[0].notices) == ("complete", notices)


def launch(module, *arguments):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.Popen(command, cwd=ROOT, start_new_session=True, stdout=subprocess.PIPE, text=True)


@pytest.mark.slow
def test_kill_9_in_every_stage_then_a_rerun(tieout, tmp_path, scripted, copy, check, monkeypatch):
    def kill_in_third_request(draft):
        if scripted.chats == 3:
            os.killpg(process.pid, signal.SIGKILL)
        return [draft]

    complete(copy(restated=False))
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    monkeypatch.setenv("TIEOUT_VLLM_CONCURRENCY", "1")
    scripted.reply = kill_in_third_request
    command = ["run", filed(tmp_path, rows(True)), "--from", "2026-Q2", "--to", "2026-Q2", "--json"]
    for stage in STAGES:
        process = launch("tests.killed", stage, *command)
        process.communicate(timeout=900)
        assert process.returncode == -signal.SIGKILL
        assert list(runs()[0].seconds) == list(STAGES[: STAGES.index(stage)])
        assert check() == (2 if stage == "publish" else 0)
    assert "Resuming" in tieout(*command).err
    assert check() == REPORTS
    # Only the request that was cut off is paid for twice.
    assert scripted.chats == paid_for() + 1
    assert [(run.state, run.error) for run in runs()[:3]] == [
        ("complete", None),
        *[("failed", "Its process was killed.")] * 2,
    ]


@pytest.mark.slow
def test_two_processes_run_one_period_at_once_on_a_new_store(tmp_path, scripted, monkeypatch):
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    command = ["run", filed(tmp_path, rows(True)), "--from", "2026-Q2", "--to", "2026-Q2"]
    rivals = [launch("tieout", *command) for _ in range(2)]
    for process in rivals:
        process.communicate(timeout=900)
    assert [process.returncode for process in rivals] == [0, 0]
    assert sum(run.published for run in runs()) == REPORTS and len(runs()) == 2
    assert [(number, faults) for _, number, faults in verify(store(), Search(), True)] == [(1, [])] * REPORTS
