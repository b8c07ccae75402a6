"""Nightly runs over rows that come late, change or go."""

import random
from datetime import date, timedelta

import pytest

from benchmarks.replay import definition_for, replay, stale
from jobs.settings import load_settings
from schemas.calendar import add_months
from tests.filings import DEFINITION, ROWS, filed, numbers, runs, versions

RESTATED = "A,Acme,2025-Q2,1200,60,2026-07-12"
LATE = "C,Core,2026-Q1,280,25,2026-07-12"


@pytest.fixture
def run(tieout, tmp_path, monkeypatch):
    monkeypatch.setenv("TIEOUT_WRITER", "draft")
    return lambda rows, *flags, definition=DEFINITION: (
        tieout("run", filed(tmp_path, rows, definition), "--json", *flags).json
    )


def test_nights_cover_what_arrived_changed_or_went(run, tieout, tmp_path, monkeypatch):
    everything = [*ROWS, RESTATED, LATE]
    assert run(everything, "--as-of", "2026-07-11")["periods"] == ["2026-Q2"]
    known = versions()["A/2026-Q2"].report
    assert "3.7%" in known.text

    # All is loaded again, a year-ago figure is restated, and one filer is late.
    reloaded = [f"{row[:-10]}2026-07-12" for row in ROWS if "2025-Q2" not in row]
    second = run([*reloaded, ROWS[1], RESTATED, LATE])
    assert second["periods"] == ["2025-Q2", "2026-Q1", "2026-Q2"]
    assert numbers() == {
        "A/2026-Q2": 2,
        "B/2026-Q2": 1,
        "C/2026-Q2": 2,
        **dict.fromkeys(["A/2025-Q2", "A/2026-Q1", "B/2026-Q1", "C/2026-Q1"], 1),
    }
    moved = tieout("diff", "firms/A/2026-Q2").out
    assert "Acme, revenue, 2025-Q2: 1,000 -> 1,200 USD" in moved and "debt," not in moved
    record = runs()[0]
    assert (record.state, record.published, record.rows) == ("complete", second["published"], {"filings": 9})
    assert record.sources["filings"].loaded.startswith("2026-07-12") and len(record.seconds) == 7

    # An older snapshot supersedes nothing.
    before = numbers()
    older = run(everything, "--as-of", "2026-07-11")
    assert (older["published"], numbers()) == (0, before) and "later rows" in older["notices"][-1]

    # One subject's rows conflict, another's go, and so does a whole period.
    gone = [row for row in everything if not row.startswith(("C,Core,2026-Q2", "A,Acme,2025-Q2"))]
    assert run([*gone, "B,Bolt,2026-Q1,444,10,2026-04-10"])["outdated"] == 3
    assert {name: v.reason for name, v in versions().items() if v.status == "outdated"} == {
        "B/2026-Q1": "a later run skipped it: its rows conflict",
        "C/2026-Q2": "its rows are no longer in the source",
        "A/2025-Q2": "the source no longer has the whole of its period",
    }
    assert tieout("show", "firms/C/2026-Q2").out.startswith("OUT OF DATE: its rows are no longer")
    assert tieout("list").out.count("OUT OF DATE") == 3

    run(everything)
    assert {version.status for version in versions().values()} == {"current"}
    assert numbers()["C/2026-Q2"] == 2
    assert tieout("verify", "--all-versions").status == 0


@pytest.mark.slow
def test_a_replay_of_nightly_crawls_misses_no_late_filer(tmp_path):
    """A generated twin of the SEC table: own fiscal years, crawls that overlap, amendments and stragglers."""
    chance, days = random.Random(5), [date(2016, 8, day) for day in (1, 2, 3)]
    amounts = [
        "revenues",
        "op_income",
        "net_income",
        "cur_assets",
        "cur_liab",
        "cash",
        "equity",
        "cash_flow_op",
    ]
    rows = []
    for firm in range(24):
        for quarter in range(7):
            end = add_months(date(2015, 1, 1), 3 * quarter - firm % 3) - timedelta(1)
            year, focus = divmod(quarter + firm % 2 * 2, 4)
            late = chance.random() < (0.7 if quarter == 6 else 0.08)
            crawled = chance.choice(days) if late else end + timedelta(20)
            row = {"symbol": f"S{chr(65 + firm)}", "end_date": str(end), "amend": "False"}
            row |= {"fiscal_year": str(2015 + year), "period_focus": ["Q1", "Q2", "Q3", "FY"][focus]}
            row |= {name: str(chance.randint(10**6, 10**7)) for name in amounts}
            rows += [row | {"crawl_date": str(crawled + timedelta(again))} for again in (0, 1)]
            if not late and chance.random() < 0.05:
                rows.append(row | {"amend": "True", "revenues": "123456", "crawl_date": str(days[1])})
    (tmp_path / "names.txt").write_text("SA\tAlder Corp\n")
    loaded, settings = definition_for(rows, tmp_path / "names.txt", tmp_path), load_settings(writer="draft")
    nights = list(replay(loaded, rows, days, settings))
    assert all(night.filed for night in nights) and not any(night.missed for night in nights)
    assert any("/2015-" in name for night in nights for name in night.filed)
    assert stale(loaded, days[-1], settings) == 0
