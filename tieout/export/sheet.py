"""One report as every document lays it out."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from typing import Literal, NamedTuple

from jobs.store.database import Database
from jobs.store.reading import Version, stored_legend
from schemas.errors import UsageError
from schemas.report import Report
from tieout.charts import Chart, charts_of
from tieout.key_figures import key_figures
from tieout.page import flag_table, page_words, period_name, plain, stamp

MOST_IN_A_DOCUMENT = 200
Tone = Literal["", "good", "bad", "quiet", "critical", "warning", "info"]
COLOURS: dict[Tone, str] = {
    "": "1f2630",
    "quiet": "5f6670",
    "good": "1c6b45",
    "bad": "b03a1e",
    "critical": "a31d12",
    "warning": "8a5a00",
    "info": "1d5fa8",
}


class Words(NamedTuple):
    text: str
    mark: str = ""
    """If they are commentary: what follows them to say whose."""


class Table(NamedTuple):
    caption: str
    headings: list[str]
    rows: list[list[tuple[str, Tone]]]
    figures: bool
    """All its columns but the first hold figures."""


class Sheet(NamedTuple):
    language: str
    kicker: str
    warning: str
    """Why it must not be relied on, if it is outdated or withdrawn."""
    byline: str
    headline: list[Words]
    paragraphs: list[list[Words]]
    tables: list[Table]
    charts: list[Chart]
    footnote: str
    id: str
    stamp: str


def sheet_of(database: Database, version: Version, with_charts: bool = True) -> Sheet:
    report, marks = version.report, page_words(version.report.language).marks
    legend = stored_legend(database, report.legend)
    figures, flags = key_figures(report, legend), flag_table(report, legend)
    levels: list[list[tuple[str, Tone]]] = [
        [(label, ""), *((cell.text, cell.tone) for cell in cells)] for label, cells in figures.rows
    ]
    states: list[list[tuple[str, Tone]]] = [
        [
            (plain(cell), "quiet" if not flag.raised else flag.severity if i == len(cells) - 2 else "")
            for i, cell in enumerate(cells)
        ]
        for flag, cells in flags.rows
    ]
    tables = [
        Table(figures.caption, figures.headings, levels, figures=True),
        Table(page_words(report.language).flags, list(map(plain, flags.headings)), states, figures=False),
    ]
    about = [legend.title, report.subject, period_name(report.evidence.period, report.language)]
    headline, *paragraphs = paragraphs_of(report)
    return Sheet(
        language=report.language,
        kicker=plain(" · ".join(dict.fromkeys(about))),
        warning=plain(marks.get(version.status, "").format(reason=version.reason)),
        byline=byline(report),
        headline=headline,
        paragraphs=paragraphs,
        tables=[table for table in tables if table.rows],
        charts=charts_of(database, report) if with_charts else [],
        footnote=plain(report.footnote),
        id=report.id,
        stamp=stamp(report, version.number),
    )


def sheets_of(database: Database, versions: Iterable[Version]) -> list[Sheet]:
    """For a document that is laid out whole, in memory."""
    first = list(islice(versions, MOST_IN_A_DOCUMENT + 1))
    if not first:
        raise UsageError(page_words("en").marks["none"])
    if len(first) > MOST_IN_A_DOCUMENT:
        raise UsageError(
            f"A Word or PDF file holds at most {MOST_IN_A_DOCUMENT} reports. "
            "Choose one definition, period or subject, or export as html, md, csv or jsonl."
        )
    return [sheet_of(database, version) for version in first]


def title_of(sheets: list[Sheet]) -> str:
    first = sheets[0]
    return page_words(first.language).title if sheets[1:] else joined(first.headline)


def byline(report: Report) -> str:
    return (
        plain(page_words(report.language).marks["edited"].format(author=report.author))
        if report.author
        else ""
    )


def joined(paragraph: list[Words]) -> str:
    return "".join(words.text + words.mark for words in paragraph)


def paragraphs_of(report: Report) -> Iterator[list[Words]]:
    """The headline first. One analyst's sentences in a row are marked once."""
    text, mark = report.text, page_words(report.language).marks["commentary"]
    authors = [""] * len(text)
    last = None
    for comment in report.commentary:
        follows = last and last.author == comment.author and text[last.end : comment.start] == " "
        start, last = comment.start - bool(follows), comment
        authors[start : comment.end] = [comment.author] * (comment.end - start)
    at = 0
    for paragraph in text.split("\n\n"):
        runs = groupby(zip(paragraph, authors[at:], strict=False), key=lambda pair: pair[1])
        yield [
            Words(plain("".join(letter for letter, _ in run)), author and plain(mark.format(author=author)))
            for author, run in runs
        ]
        at += len(paragraph) + 2
