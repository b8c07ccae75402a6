"""diff, verify, withdraw and clean, on a store that is filled without Spark."""

from datetime import UTC, datetime

import pytest
import sqlalchemy as sa

from jobs.pipeline import start_run
from jobs.run import Selection
from jobs.settings import load_settings
from jobs.store import tables
from jobs.store.differences import only_peers_moved
from jobs.store.publishing import Publisher
from schemas.base import digest
from schemas.load import load_definition
from tests import builders
from tests.filings import filed, store

ID = "test/A/2026-Q2/en"


def company(**figures):
    """With its peers under their content hash, as a run has them."""
    case = builders.company(**figures)
    if not (peers := case.populations["peers"]):
        return case
    name = digest(peers.model_dump_json())
    return builders.Case(case.legend, case.evidence.model_copy(update={"population": name}), {name: peers})


def publish(case):
    now, bodies = datetime.now(UTC), {name: p.model_dump_json() for name, p in case.populations.items() if p}
    return Publisher(store(), {"en": case.legend}, bodies.get, str(now), now).publish([case.report()])


def test_diff_says_which_figures_flags_and_sentences_moved(tieout):
    publish(company(revenue=(110, 100), cover=0.5))
    assert "no other" in tieout("diff", ID).out
    publish(company(revenue=(120, 100), cover=1.5))
    moved = tieout("diff", "test/A", "--json").json
    assert (moved["from"], moved["to"], moved["peers"], moved["definition"]) == (1, 2, False, False)
    assert ("revenue", "2026-Q2", "110", "120") in {
        (c["measure"], c["period"], c["before"], c["after"]) for c in moved["figures"]
    }
    assert not any(c["period"] == "2025-Q2" for c in moved["figures"])
    assert [(flag["name"], flag["before"]) for flag in moved["flags"]] == [("thin_cover", "new")]
    assert any(line.startswith("+") and "$120" in line for line in moved["text"])
    assert tieout("diff", ID, "--from", "3").status == 2


def test_a_version_for_the_peers_alone_is_told_from_a_restatement():
    before, late, restated = (
        company(revenue=(revenue, 100), rivals=rivals).report()
        for revenue, rivals in ((110, [5, 500]), (110, [5, 500, 900]), (111, [5, 500, 900]))
    )
    assert before.fingerprint != late.fingerprint
    assert only_peers_moved(before, late) and not only_peers_moved(before, restated)


@pytest.mark.parametrize(
    ("column", "old", "new", "reason"),
    [
        (tables.versions.c.body, '"value":"110"', '"value":"140"', "should be"),
        (tables.versions.c.body, '"passages"', '"massages"', "cannot be read"),
        (tables.reports.c.text, "$110", "$140", "another text"),
        (tables.blobs.c.body, '"USD"', '"EUR"', "were altered"),
    ],
)
def test_verify_finds_what_was_altered_in_the_store(tieout, column, old, new, reason):
    publish(company(revenue=(110, 100)))
    assert tieout("verify", "--json").json == {"checked": 1, "failed": []}
    with store().writing() as connection:
        connection.execute(sa.update(column.table).values({column: sa.func.replace(column, old, new)}))
    result = tieout("verify", "test/A")
    assert result.status == 1 and reason in result.out
    assert tieout("verify", "test/B").status == 2


def test_a_withdrawal_stands_until_the_report_s_own_figures_change(tieout, exported):
    publish(company(revenue=(110, 100), rivals=[5, 500]))
    assert (
        tieout("withdraw", ID, "--reason", " ").status
        == tieout("withdraw", "test", "--reason", "x").status
        == 2
    )
    assert tieout("withdraw", ID, "--reason", "Wrong [bold]currency\x1b").status == 0
    for rivals in ([5, 500], [5, 500, 900]):
        publish(company(revenue=(110, 100), rivals=rivals))
        assert (exported(), tieout("list", "--json").json) == ({}, [])
    assert tieout("show", ID).out.startswith("WITHDRAWN: Wrong [bold]currency\\x1b\n")
    assert "v1  WITHDRAWN" in tieout("list", "--status", "withdrawn").out
    publish(company(revenue=(111, 100)))
    assert exported()[ID]["version"] == 2


def test_clean_removes_only_the_old_folders_of_runs_that_have_ended(tieout, tmp_path):
    running = start_run(load_definition(filed(tmp_path)), Selection(), load_settings()).folder
    old, other = (running.parent / name for name in ("20200101T000000-abcdef", "notes"))
    for folder in (old, other):
        (folder / "snapshot").mkdir(parents=True)
    assert str(old) in tieout("clean", "--dry-run").out and old.exists()
    assert "the files of 1 run" in tieout("clean", "--older-than", "0").out
    assert set(running.parent.iterdir()) == {running, other}
