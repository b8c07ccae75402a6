"""How stored overviews, flags and languages are found and shown."""

import re
from datetime import UTC, datetime

import pytest
from markdown_it import MarkdownIt

from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.publishing import Publisher
from schemas.evidence import OVERVIEW, PEER, Entity
from schemas.flag import FlagState
from schemas.report import Passage, evidence_hash, lay_out, seal
from tests.builders import COMPANY, PERIODS, company

LEGENDS = {"en": COMPANY, "zh": COMPANY.model_copy(update={"language": "zh"})}
REPORT = company(revenue=(110, 100), cover=0.5).report()
FLAGS = [
    ("Old | Co", "thin_cover", "warning", "continuing"),
    ("Better", "late_payers", "warning", "cleared"),
    ("<b>Slow</b>", "late_payers", "warning", "new"),
    ("Worst", "very_late_payers", "critical", "new"),
]
ORDER = ["Worst", "<b>Slow</b>", "Old | Co", "Better"]


def filed(key, when="now", language="en", **evidence):
    """The same checked text, sealed under another identity."""
    period, legend = PERIODS[when], LEGENDS[language].hash
    periods = REPORT.evidence.periods | {"now": period}
    evidence = REPORT.evidence.model_copy(update={"key": key, "periods": periods, **evidence})
    verdict = REPORT.verdict.model_copy(update={"seal": seal(REPORT.text, evidence_hash(evidence), legend)})
    changes = {"language": language, "legend": legend, "evidence": evidence, "verdict": verdict}
    return REPORT.model_copy(update={"id": f"test/{key}/{period.label}/{language}", **changes})


@pytest.fixture(autouse=True)
def stored(request, home, monkeypatch):
    if getattr(request, "param", None) == "postgresql":
        monkeypatch.setenv("TIEOUT_STORE", request.getfixturevalue("postgres_url"))
    peers = [Entity(id=f"peer:{i}", level=PEER, name=flag[0]) for i, flag in enumerate(FLAGS)]
    flags = [
        FlagState(who=peer.id, name=name, severity=severity, state=state)
        for peer, (_, name, severity, state) in zip(peers, FLAGS, strict=True)
    ]
    overview = {"entities": [REPORT.evidence.subject, *peers], "flags": flags}
    reports = [
        filed("1"),
        filed("1", language="zh"),
        filed("1", "prior"),
        filed(OVERVIEW, **overview),
        filed(OVERVIEW, "prior", **overview),
    ]
    publisher = Publisher(Database.open(load_settings()), LEGENDS, str, "run", datetime.now(UTC))
    assert set(publisher.publish(reports)) == {"published"}


@pytest.mark.parametrize("stored", ["sqlite", "postgresql"], indirect=True)
def test_overviews_come_first_and_languages_filter(tieout, exported):
    def listed(*arguments):
        return [row["id"].removeprefix("test/") for row in tieout("list", "--json", *arguments).json]

    assert listed() == [
        "@overview/2026-Q2/en",
        "1/2026-Q2/en",
        "1/2026-Q2/zh",
        "@overview/2026-Q1/en",
        "1/2026-Q1/en",
    ]
    assert [report["overview"] for report in exported().values()] == [True, True, False, False, False]
    assert listed("--language", "zh") == ["1/2026-Q2/zh"]
    assert list(exported("--language", "zh")) == ["test/1/2026-Q2/zh"]


@pytest.mark.parametrize("stored", ["sqlite", "postgresql"], indirect=True)
def test_the_start_of_an_id_is_enough(tieout):
    for arguments, whole in [
        (["test"], "test/@overview/2026-Q2/en"),
        (["test/@overview/2026-Q1"], "test/@overview/2026-Q1/en"),
        (["test/1"], "test/1/2026-Q2/en"),
        (["test/1", "--language", "zh"], "test/1/2026-Q2/zh"),
    ]:
        assert tieout("show", "--json", *arguments).json["id"] == whole
    assert tieout("show", "test/1/2026-Q1", "--language", "zh").status == 2


def test_an_overview_tables_every_subject_s_flags_the_new_and_critical_first(tieout):
    rows = [re.split(r"\s{2,}", line.strip()) for line in tieout("show", "test").out.splitlines()]
    table = [row for row in rows if len(row) == 5]
    assert [row[0] for row in table] == ["Company", *ORDER]
    assert table[1][2:] == ["90-day arrears rate", "critical", "new"]

    markdown = MarkdownIt().enable("table").render(tieout("export", "test", "--format", "md").out)
    for page in (markdown, tieout("export", "test", "--format", "html").out):
        names = re.findall(r"<tr>\s*<td[^>]*>(.*?)</td>", page.rpartition("<table")[2])
        assert names == [name.replace("<", "&lt;").replace(">", "&gt;") for name in ORDER]


def test_a_report_s_flags_and_page_are_in_its_language(tieout):
    assert re.search(r"ratio +warning +new\n", tieout("show", "test/1").out)
    assert re.search(r"警告 +新增\n", tieout("show", "test/1", "--language", "zh").out)
    chinese = tieout("export", "--format", "html", "--language", "zh").out
    assert '<html lang="zh">' in chinese and "未评估" in chinese
    mixed = tieout("export", "--format", "html").out
    assert '<html lang="en">' in mixed and mixed.count('<article lang="zh">') == 1


def test_chinese_sentences_are_joined_without_spaces():
    passages = [Passage(paragraph=n, text=text) for n, text in [(0, "标题"), (1, "甲。"), (1, "乙。")]]
    assert lay_out(passages) == ("标题\n\n甲。乙。", [range(2), range(4, 6), range(6, 8)])
