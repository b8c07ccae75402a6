"""A range gives the facts of single runs, reads its source once, and resumes."""

import random
import sqlite3
from datetime import date, timedelta
from itertools import pairwise

import pytest

from jobs import pipeline
from jobs.run import Selection
from jobs.settings import load_settings
from schemas.load import load_definition
from tests.filings import runs, versions

DEFINITION = """
    name: shops
    sources:
      sales: {url: "sqlite:///sales.db", table: sales, key: [shop, day]}
    subject: {key: shop, name: name, noun: shop}
    calendar: {grain: GRAIN, column: day, history: 5}
    measures:
      sales: {column: sales, aggregate: sum, unit: USD}
      cash: {column: cash, aggregate: closing, unit: USD}
    flags:
      short: {when: cash < 300, periods: 2}
    ranks: [{measure: sales}]
"""
SHOPS = {"A": "Alder", "B": "Birch", "C": "Cedar"}


@pytest.fixture
def shops(tmp_path, write, monkeypatch):
    def make(grain, first, last, has_row=lambda shop, day: True):
        days = (first + timedelta(n) for n in range((last - first).days + 1))
        rows = [
            (shop, name, str(day), chance.randint(100, 999), chance.randint(100, 999))
            for day in days
            for shop, name in SHOPS.items()
            for chance in [random.Random(f"{shop}{day}")]
            if has_row(shop, day)
        ]
        (tmp_path / "sales.db").unlink(missing_ok=True)
        with sqlite3.connect(tmp_path / "sales.db") as connection:
            connection.execute("CREATE TABLE sales (shop TEXT, name TEXT, day DATE, sales INT, cash INT)")
            connection.executemany("INSERT INTO sales VALUES (?, ?, ?, ?, ?)", rows)
        return write("shops.yaml", DEFINITION.replace("GRAIN", grain))

    monkeypatch.setenv("TIEOUT_WRITER", "draft")
    return make


@pytest.fixture
def interrupted(tieout, monkeypatch):
    """Runs a command, and presses Ctrl-C once a chunk has validated its reports."""

    def run(chunk, *command):
        def execute(run, stage, execute=pipeline._execute):
            if (run.chunk, stage) == (chunk, "publish"):
                raise KeyboardInterrupt
            execute(run, stage)

        with monkeypatch.context() as patch:
            patch.setattr(pipeline, "_execute", execute)
            assert tieout(*command).status == 130

    return run


def facts():
    return {name: (v.number, v.report.text, v.report.evidence) for name, v in versions().items()}


def test_a_range_resumes_without_its_source_and_agrees_with_a_single_run(
    tieout, shops, interrupted, tmp_path, monkeypatch
):
    def has_row(shop, day):
        """Cedar has rows on most days, but on few in the months that May's report is compared with."""
        return shop != "C" or day.day < 5 or (day.year, day.month) not in ((2025, 5), (2026, 4))

    definition = shops("month", date(2022, 1, 1), date(2026, 6, 3), has_row)
    assert tieout("run", definition, "--period", "2026-05").status == 0
    single = facts()

    monkeypatch.setenv("TIEOUT_STORE", f"sqlite:///{tmp_path}/second.db")
    monkeypatch.setenv("TIEOUT_CHUNK_REPORTS", "30")
    command = ["run", definition, "--from", "2025-01", "--to", "2026-05", "--json"]
    interrupted(1, *command)
    assert runs("shops")[0].state == "failed" and 0 < len(facts()) < 17 * 4 - 2
    (tmp_path / "sales.db").unlink()
    summary = tieout(*command).json
    assert (summary["published"], summary["unchanged"], summary["skipped"]) == (17 * 4 - 2, 0, 2)
    assert len(single) == 4 and facts().items() >= single.items()
    [record] = runs("shops")
    assert (record.state, record.backfill, len(record.periods)) == ("complete", True, 17)


def test_without_load_times_a_night_looks_back_and_makes_up_for_missed_nights(tieout, shops):
    first = date(2026, 1, 1)
    definition = shops("day", first, date(2026, 3, 10))
    waiting = pipeline.start_run(
        load_definition(definition), Selection(through=date(2026, 3, 11)), load_settings()
    )
    assert not pipeline.has_arrived(waiting) and not pipeline.has_arrived(waiting)
    assert (waiting.manifest.coverage.awaited, waiting.manifest.periods) == ("2026-03-11", ["2026-03-10"])
    shops("day", first, date(2026, 3, 11), lambda shop, day: shop != "B" or day.day not in (1, 8))
    assert pipeline.has_arrived(waiting)
    pipeline.run_stages(waiting, waiting.stages[2:])
    assert pipeline.finish(waiting).periods == ["2026-03-11"]

    # Birch's two days come in, one of them too late for the window, and two nights were missed.
    shops("day", first, date(2026, 3, 14))
    before = facts()
    dry = tieout("run", definition, "--dry-run", "--json", "--subject", "birch", "--subject", "A").json
    assert dry["periods"] == [f"2026-03-{day:02}" for day in (8, 11, 12, 13, 14)]
    assert (dry["would"]["new"], dry["would"]["changed"] + dry["would"]["unchanged"]) == (8, 2)
    assert dry["changes"]["shops/B/2026-03-08/en"] == "new"
    assert facts() == before and len(runs("shops")) == 1
    assert "Did you mean 'Cedar'?" in tieout("run", definition, "--subject", "Ceder").err

    # The table is cut back to before the dates that a nightly run reads.
    shops("day", date(2022, 1, 1), date(2025, 6, 1))
    assert (
        tieout("run", definition, "--dry-run", "--json").json["changes"]["shops/A/2026-03-11/en"]
        == "outdated"
    )
    assert "--as-of needs" in tieout("run", definition, "--as-of", "2026-03-12").err


@pytest.mark.slow
def test_730_days_interrupted_and_resumed_give_the_facts_of_shuffled_chunks(
    tieout, shops, interrupted, tmp_path, monkeypatch
):
    first, chance = date(2024, 1, 1), random.Random(730)
    definition = shops(
        "day", date(2021, 6, 1), date(2026, 6, 30), lambda shop, day: shop != "C" or day.toordinal() % 11
    )
    monkeypatch.setenv("TIEOUT_CHUNK_REPORTS", "800")
    command = ["run", definition, "--from", first, "--to", first + timedelta(729), "--json"]
    interrupted(1, *command)
    resumed = tieout(*command)
    assert "Resuming" in resumed.err and "extract took" not in resumed.err and "1/3" not in resumed.err
    assert (len(resumed.json["periods"]), resumed.json["rejected"]) == (730, 0)
    whole = facts()
    assert len(whole) == resumed.json["published"] > 730 * 3.8

    monkeypatch.setenv("TIEOUT_STORE", f"sqlite:///{tmp_path}/shuffled.db")
    monkeypatch.delenv("TIEOUT_CHUNK_REPORTS")
    cuts = list(pairwise([0, 1, *sorted(chance.sample(range(2, 730), 3)), 730]))
    for start, end in chance.sample(cuts, len(cuts)):
        tieout("run", definition, "--from", first + timedelta(start), "--to", first + timedelta(end - 1))
    assert facts() == whole
