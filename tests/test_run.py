"""Whole runs, on real Spark."""

import re
import sqlite3
from datetime import date

import pyarrow.dataset as ds
import pyarrow.parquet as pq
import pytest
import sqlalchemy as sa

from jobs.demo.warehouse import demo_warehouse_url, generate_warehouse
from jobs.pipeline import run_stage
from jobs.run import STAGES, Run, Selection
from jobs.settings import load_settings
from jobs.summary import summarise
from schemas.load import DEMO_DEFINITIONS, load_definition
from tests.model_output import MISTAKES
from tests.servers import free_port

FILINGS = """
    id,name,quarter,revenue,debt,spending
    A,Acme,2025-Q2,1000,7912000000,
    A,Acme,2026-Q2,963,8300000000,
    B,Bolt,2026-Q2,500,,1900000
"""
DEFINITION = """
    name: firms
    sources:
      filings: {file: filings.csv, key: [id, quarter]}
    subject: {key: id, name: name, noun: firm}
    calendar: {grain: quarter, column: quarter}
    measures:
      revenue: {column: revenue, aggregate: given, unit: USD}
      debt: {column: debt, aggregate: closing, unit: USD}
      spending: {column: spending, aggregate: given, unit: USD}
"""
REWORDED = "Debt stood at {value}, up {change}."


@pytest.fixture
def firms(write):
    write("filings.csv", FILINGS)
    return write("firms.yaml", DEFINITION)


def dump(home):
    with sqlite3.connect(home / "store.db") as connection:
        return [
            connection.execute(f"SELECT * FROM {t}").fetchall()
            for t in ("versions", "blobs", "wordings", "shapes")
        ]


def test_wordings_are_paid_for_once_and_versions_follow_the_facts(
    tieout, exported, write, firms, home, scripted, monkeypatch
):
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    scripted.reply = lambda draft: [REWORDED]
    first = tieout("run", firms, "--json").json
    assert (first["published"], first["passages"]["model"], first["passages"]["reused"]) == (3, 1, 0)
    assert first["tokens"]["prompt"] > 0 and list(first["seconds"]) == list(STAGES)
    assert "Debt stood at $8.3 billion, up 4.9%." in exported()["firms/A/2026-Q2/en"]["text"]

    before, scripted.requests = dump(home), []
    second = tieout("run", firms, "--json").json
    assert (second["published"], second["unchanged"], scripted.requests) == (0, 3, [])
    assert dump(home) == before

    write("filings.csv", FILINGS.replace("8300000000", "8400000000"))
    third = tieout("run", firms, "--json").json
    assert (third["published"] + third["unchanged"], third["passages"]["reused"]) == (3, 1)
    assert third["tokens"] == {"prompt": 0, "completion": 0}
    assert [report["version"] for report in exported().values() if not report["overview"]] == [2, 1]


def test_reports_are_composed_once_and_a_run_that_stops_is_resumed(
    tieout, exported, write, firms, scripted, monkeypatch
):
    def chats():
        return sum("chat" in path for path, _ in scripted.requests)

    def reply(outline):
        """The headline, a sentence to keep, a false one, and nothing of the rest."""
        headline, lead = outline.split("\n\n")[:2]
        return [f"{headline}\n\n{lead.split('. ')[0].rstrip('.')}. Revenue tripled."]

    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    scripted.reply = reply
    stopped = Run.start(load_definition(firms), Selection(), load_settings(compose=True))
    for stage in STAGES[: STAGES.index("validate")]:
        run_stage(stopped, stage)
    reports = chats()
    assert reports == 3

    first = tieout("run", firms, "--compose", "--json").json
    assert (first["published"], first["rejected"], chats()) == (reports, 0, reports)
    assert first["samples"]["resumed"] == reports
    sentences = first["sentences"]
    assert sentences["written"] == 3 * reports
    assert (sentences["survived"], sentences["replaced"]) == (2 * reports, reports)
    assert sum(first["faults"].values()) == reports and sentences["restored"] > 0
    text = exported()["firms/A/2026-Q2/en"]["text"]
    assert "$963" in text and "$8.3 billion" in text and "tripled" not in text

    scripted.requests = []
    assert tieout("run", firms, "--compose", "--json").json["unchanged"] == reports
    assert scripted.requests == []

    forced = tieout("run", firms, "--compose", "--force")
    assert chats() == reports
    assert f"Of {3 * reports} sentences composed, {2 * reports} survived" in forced.out


def test_each_language_gets_its_reports_and_the_model_writes_only_its_own(
    tieout, exported, write, firms, scripted, monkeypatch
):
    def asked():
        return [body["messages"][-1]["content"] for path, body in scripted.requests if "chat" in path]

    labelled = DEFINITION.replace("noun: firm", "noun: {en: firm, zh: 企业}")
    for name, label in {"revenue": "营业收入", "debt": "债务", "spending": "支出"}.items():
        labelled = labelled.replace(
            f"{{column: {name},", f"{{column: {name}, label: {{en: {name}, zh: {label}}},"
        )
    both = write("both.yaml", f"{labelled}    language: [en, zh]\n")
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    run = Run.start(load_definition(both), Selection(), load_settings())
    for stage in STAGES[: STAGES.index("validate")]:
        run_stage(run, stage)
    assert asked() and all(text.isascii() for text in asked())

    scripted.requests, run.settings = [], load_settings(model_languages=["zh"])
    for stage in STAGES[STAGES.index("word") :]:
        run_stage(run, stage)
    assert asked() and not any(text.isascii() for text in asked())
    assert summarise(run).overviews == ["firms/@overview/2026-Q2/en", "firms/@overview/2026-Q2/zh"]
    assert set(exported()) == {
        f"firms/{key}/2026-Q2/{language}" for key in ("@overview", "A", "B") for language in ("en", "zh")
    }
    chinese = exported("--language", "zh")["firms/A/2026-Q2/zh"]["text"]
    assert "83亿美元" in chinese and "。 " not in chinese
    assert tieout("check", write("edit.txt", chinese), "--report", "firms/A").status == 0
    assert (
        tieout("check", write("edit.txt", chinese.replace("83亿", "84亿")), "--report", "firms/A").status == 1
    )


def test_no_line_of_model_output_is_published(tieout, exported, home, scripted, monkeypatch, firms):
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    scripted.reply = lambda draft: [line for mistake in MISTAKES for line in (mistake.template, mistake.text)]
    summary = tieout("run", firms, "--json").json
    assert summary["samples"]["misread"] > 0
    assert (summary["published"], summary["passages"]["model"]) == (3, 0)
    assert not any(mistake.text in report["text"] for report in exported().values() for mistake in MISTAKES)


def test_a_figure_tampered_with_before_validation_is_rejected(tieout, exported, firms):
    run = Run.start(load_definition(firms), Selection(), load_settings(writer="draft"))
    for stage in STAGES:
        if stage == "validate":
            plans = ds.dataset(run.path("plans")).to_table()
            for part in (run.folder / "plans").iterdir():
                part.unlink()
            texts = [
                row["plan"].replace("$963", "$936") if "/A/" in row["id"] else row["plan"]
                for row in plans.to_pylist()
            ]
            pq.write_table(
                plans.drop_columns("plan").append_column("plan", [texts]), run.path("plans", "all.parquet")
            )
        run_stage(run, stage)
    assert (summarise(run).published, summarise(run).rejected) == (2, 1)
    assert list(exported()) == ["firms/@overview/2026-Q2/en", "firms/B/2026-Q2/en"]
    assert "'$936' should be $963" in tieout("list", "--rejected").out


def test_an_unreachable_model_server_is_exit_3_and_publishes_nothing(tieout, exported, firms, monkeypatch):
    monkeypatch.setenv("TIEOUT_VLLM_URL", f"http://127.0.0.1:{free_port()}")
    result = tieout("run", firms)
    assert (result.status, exported()) == (3, {})
    assert "did not answer" in result.err


def test_postgresql_as_warehouse_and_store_gives_the_reports_of_sqlite(
    tieout, exported, write, home, postgres_url, monkeypatch
):
    definition = DEMO_DEFINITIONS / "demo-bank.yaml"
    for url in (postgres_url, demo_warehouse_url(load_settings())):
        generate_warehouse(url, end=date(2026, 3, 20))
    assert "25 published" in tieout("run", definition, "--writer", "draft").out
    expected = exported()
    assert {flag for report in expected.values() for flag in report["flags"]} >= {"high_arrears", "overlent"}

    monkeypatch.setenv("TIEOUT_STORE", postgres_url)
    monkeypatch.setenv("WAREHOUSE", postgres_url)
    moved = write(
        "bank.yaml",
        definition.read_text().replace("sqlite:///${TIEOUT_HOME}/demo/warehouse.db", "${WAREHOUSE}"),
    )
    assert tieout("run", moved, "--writer", "draft", "--json").json["published"] == 25
    assert exported() == expected
    with sa.create_engine(postgres_url, poolclass=sa.NullPool).connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM versions").scalar() == 25
    assert not any(postgres_url in path.read_text() for path in home.rglob("*.json"))


def test_the_demo_publishes_three_kinds_of_report_and_shows_a_refusal(tieout, exported):
    result = tieout("demo", "--writer", "draft")
    assert result.status == 0
    assert "Refused: contradicted" in result.out
    assert result.out.endswith(" serve\n")
    assert "demo-bank/@overview/" in result.out.split("Refused")[0].split("-" * 40, 1)[1]
    assert re.search(r"/zh · 第1版", result.out)
    reports = exported().values()
    assert {report["definition"] for report in reports} == {"demo-bank", "demo-regions", "demo-league"}
    for story in ("in overtime", "trailed by 15", "above the alert level"):
        assert any(story in report["text"] for report in reports)
