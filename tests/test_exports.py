"""Each format, read back as its users' programs would read it."""

import csv
import io
import json
import re
from decimal import Decimal
from html import unescape

import docx
import pytest
import typst
from markdown_it import MarkdownIt
from pypdf import PdfReader

from jobs.settings import load_settings
from jobs.store.auditing import withdraw
from jobs.store.database import Database
from jobs.store.publishing import mark
from jobs.store.reading import one_published
from schemas.errors import UsageError
from tests.branches import build
from tests.builders import company
from tests.filing import comment, file
from tieout.export import FORMATS, export, fonts, pdf, sheet

LOANS = {"loans": [130_000_000, *range(112_000_000, 99_000_000, -1_000_000)]}
DOCUMENTS = ["docx", "pdf", "html", "md"]


@pytest.fixture
def database(home):
    return Database.open(load_settings())


@pytest.fixture
def saved(tieout, tmp_path):
    def save(form, *arguments):
        result = tieout("export", *arguments, "-o", tmp_path / f"out.{form}")
        assert result.status == 0, result.err
        return (tmp_path / f"out.{form}").read_bytes()

    return save


def seen(form, body):
    """The text that a reader sees, without its spacing, which layout changes."""
    if form == "docx":
        text = "".join(docx.Document(io.BytesIO(body)).element.xpath("//w:t/text()"))
    elif form == "pdf":
        text = "".join(page.extract_text() for page in PdfReader(io.BytesIO(body)).pages)
    else:
        page = MarkdownIt().enable("table").render(body.decode()) if form == "md" else body.decode()
        text = unescape(re.sub("<[^>]*>", "", page))
    return squeezed(text)


def squeezed(text):
    return "".join(text.split())


def facts(body):
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))


@pytest.mark.parametrize("form", DOCUMENTS)
def test_a_document_has_the_prose_figures_and_notes_in_both_languages(database, saved, form):
    reports = [file(database, build(LOANS, "en")), file(database, build(LOANS, "zh", name="山南市"))]
    text = seen(form, saved(form))
    for report in reports:
        assert all(
            squeezed(part) in text for part in [*report.text.split("\n\n"), report.footnote, report.id]
        )
    assert squeezed("Loans $130.0 million $101.0 million +28.7%") in text
    assert "贷款余额1.3亿美元1.01亿美元+28.7%" in text


def test_documents_hold_their_charts_with_descriptions(database, saved):
    file(database, build(LOANS))
    (picture,) = docx.Document(io.BytesIO(saved("docx"))).element.xpath("//wp:docPr/@descr")
    assert picture.startswith("Loans. $ million") and picture.endswith("Jun 2026: $130.0 million")
    page = saved("html").decode()
    assert f'alt="{picture}"' in page
    assert [source[:19] for source in re.findall(r'(?:src|href)="(.*?)"', page)] == ["data:image/svg+xml;"]
    assert "Dec2025" in seen("pdf", saved("pdf"))  # Only the chart's axis says so.


@pytest.mark.parametrize("form", DOCUMENTS)
def test_names_stay_text(database, saved, form):
    name = '<b>A</b> #read("x") *B* $c$ [l](http://e.test) \\ & Co'
    file(database, company(name, revenue=(110, 100)))
    file(database, company("Bell\x07Co", key="B", revenue=(110, 100)))
    text = seen(form, saved(form))
    assert text.count(squeezed(name)) >= 2 and "BellCo" in text


@pytest.mark.parametrize("status", ["outdated", "withdrawn"])
def test_every_format_marks_status_edits_and_commentary(database, saved, status):
    report = file(database, company(revenue=(110, 100)))
    comment(database, report.id, "Ana Ruiz", "We blame the weather.", "Nobody is worried.")
    if status == "withdrawn":
        withdraw(database, report.id, "a bad load")
    else:
        with database.writing() as connection:
            mark(
                connection, [report.id], one_published(database, report.id).snapshot_at, status, "a bad load"
            )
    marks = [
        f"{status.capitalize()}: a bad load",
        "Edited by Ana Ruiz",
        "We blame the weather. Nobody is worried. [Commentary by Ana Ruiz, not checked]",
    ]
    assert set(FORMATS) == {*DOCUMENTS, "csv", "jsonl"}
    for form in DOCUMENTS:
        text = seen(form, saved(form, report.id))
        assert [mark for mark in marks if squeezed(mark) not in text] == [], form
    rows = facts(saved("csv", report.id))
    assert {(row["status"], row["reason"], row["edited_by"]) for row in rows} == {
        (status, "a bad load", "Ana Ruiz")
    }
    said = ["We blame the weather.", "Nobody is worried."]
    assert [row["sentence"] for row in rows if row["kind"] == "commentary"] == said
    line = json.loads(saved("jsonl", report.id))
    assert (line["status"], line["reason"], line["author"]) == (status, "a bad load", "Ana Ruiz")
    assert [line["text"][span["start"] : span["end"]] for span in line["commentary"]] == said


def test_csv_gives_each_fact_once_with_its_exact_value(database, saved):
    file(database, company("四川公司", revenue=("70000000.25", "80000000"), rivals=[1, 2, 10**9]))
    body = saved("csv")
    assert body.startswith("\ufeffid,".encode())
    rows = [row for row in facts(body) if row["unit"]]
    assert [
        (row["kind"], row["about"], row["periods"], Decimal(row["value"]), row["unit"]) for row in rows
    ] == [
        ("growth", "四川公司", "2026-Q2 | 2025-Q2", Decimal("-0.124999996875"), "fraction"),
        ("value", "四川公司", "2026-Q2", Decimal("70000000.25"), "USD"),
    ]
    assert [row["value"] for row in facts(body) if row["kind"] == "rank"] == ["2"]


@pytest.mark.parametrize("name", ["=HYPERLINK(A)", "+cmd|x", "-Dash Co", "@SUM(A)", "Acme;=A", "＝A"])
def test_no_cell_of_a_csv_is_a_formula(database, saved, name):
    file(database, company(name, revenue=(110, 100)))
    text = saved("csv").decode("utf-8-sig")
    for delimiter in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]
    assert facts(text.encode())[0]["subject"].replace("'", "") == name


@pytest.mark.parametrize("form", ["docx", "pdf"])
def test_without_a_chinese_font_the_command_says_what_to_install(
    database, tieout, monkeypatch, tmp_path, form
):
    bare = typst.Fonts(include_system_fonts=False)
    for module in (fonts, pdf):
        monkeypatch.setattr(module, "fonts", lambda: bare)
    for language in ("en", "zh"):
        file(database, build(LOANS, language))
    out = tmp_path / f"out.{form}"
    assert tieout("export", "--language", "en", "-o", out).status == 0
    english = out.read_bytes()
    assert form == "docx" or "Dec2025" in seen(form, english)
    result = tieout("export", "--language", "zh", "-o", out)
    assert result.status == 2 and "fonts-noto-cjk" in result.err
    assert out.read_bytes() == english


@pytest.mark.parametrize("form", FORMATS)
def test_any_number_of_reports_is_streamed_or_quickly_refused(database, form):
    version, taken = one_published(database, file(database, build(LOANS)).id), []

    def endless():
        while True:
            taken.append(1)
            yield version

    if FORMATS[form].binary:
        with pytest.raises(UsageError, match="at most 200 reports"):
            export(database, endless(), form)
    else:
        pieces = export(database, endless(), form)
        start = b"".join(next(pieces) for _ in range(3))
        assert b"test/A/2026-06/en" in start and b"<img" not in start
        assert (b"Charts are left out" in start) == (form == "html")
    assert len(taken) <= sheet.MOST_IN_A_DOCUMENT + 1


def test_an_empty_selection(database, tieout, saved, tmp_path):
    assert "No published reports match." in saved("html").decode()
    assert (facts(saved("csv")), saved("jsonl")) == ([], b"")
    result = tieout("export", "-o", tmp_path / "none.pdf")
    assert result.status == 2 and not (tmp_path / "none.pdf").exists()
