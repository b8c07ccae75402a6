from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.publishing import Publisher
from tests.builders import COMPANY, company

NAME = "<script>x</script> [bold]*A*[/] [l](http://e.test) & Co"
ID = "test/A/2026-Q2/en"


@pytest.fixture(autouse=True)
def stored(home):
    good = company(NAME, revenue=(110, 100), cover=0.5).report()
    bad = company("Refused", key="B", revenue=1).report().model_copy(update={"evidence": good.evidence})
    Publisher(Database.open(load_settings()), {"en": COMPANY}, str, "run", datetime.now(UTC)).publish(
        [good, bad]
    )
    return good


def test_list_and_show(tieout, stored):
    headline = stored.passages[0].text
    assert NAME in headline
    assert tieout("list").out == f"{ID}  v1  {headline}  [thin_cover]\n"
    shown = tieout("show", ID, "--proof").out
    assert shown.startswith(f"{headline}\n")
    assert "revenue, 2025-Q2 = 100 USD" in shown


def test_a_rejected_report_appears_only_as_rejected(tieout):
    assert "Refused" not in tieout("list").out + tieout("export").out
    assert tieout("export", "test/B/2026-Q2/en").status == tieout("show", "test/B/2026-Q2/en").status == 2
    assert [row["subject"] for row in tieout("list", "--rejected", "--json").json] == ["Refused"]
    assert tieout("show", "--rejected", "test/B/2026-Q2/en").out.startswith("REJECTED")


def test_jsonl(exported, stored):
    expected = {
        "subject": NAME,
        "period": "2026-Q2",
        "language": "en",
        "version": 1,
        "flags": ["thin_cover"],
        "text": stored.text,
    }
    assert exported("--format", "jsonl")[ID].items() >= expected.items()


def test_names_stay_text_in_html_and_markdown(tieout, tmp_path):
    tieout("export", "-o", tmp_path / "out.html")
    rendered = MarkdownIt().render(tieout("export", "--format", "md").out)
    for page in ((tmp_path / "out.html").read_text(), rendered):
        assert "&lt;script&gt;x&lt;/script&gt; [bold]*A*[/] [l](http://e.test) &amp; Co" in page
        assert "<script" not in page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["show", "nothing"], "no published report 'nothing'"),
        (["export", "-o", "reports.xyz"], "Add --format"),
        (["run", "missing.yaml"], "missing.yaml: No such file"),
        (["run", "x.yaml", "--from", "2016"], "--from with --to"),
        (["run", "x.yaml", "--writer", "draft", "--compose"], "Composing needs a model"),
        (["show", ID, "--language", "zh"], "is not in zh"),
        (["run", "x.yaml", "--writer", "vllm"], "Set TIEOUT_VLLM_URL"),
    ],
)
def test_bad_usage(tieout, arguments, message):
    result = tieout(*arguments)
    assert result.status == 2
    assert message in result.err


def test_an_edit_is_checked_against_the_report_s_evidence(tieout, tmp_path):
    edit = tmp_path / "edit.txt"
    edit.write_text("Sales grew by a tenth. The ratio, at 0.5, is under its limit of 1.")
    assert tieout("check", edit, "--report", ID).status == 0
    edit.write_text("Sales grew by a tenth.")
    assert tieout("check", edit, "--report", ID, "--json").json["missing_flags"] == ["thin_cover"]
