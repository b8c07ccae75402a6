"""Writes published reports as JSON Lines, Markdown or one HTML page."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import jinja2

from jobs.store.database import Database
from jobs.store.reading import Version, stored_legend
from schemas.errors import UsageError
from tieout.page import flag_table, page_words, stamp

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|(?<=\w)[:.](?=//|\w+\.\w)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def _jsonl(database: Database, versions: Iterable[Version]) -> Iterator[str]:
    for number, report, *_ in versions:
        line = {
            "id": report.id,
            "definition": report.definition,
            "subject": report.subject,
            "overview": report.is_overview,
            "period": report.evidence.period.label,
            "language": report.language,
            "version": number,
            "flags": report.raised_flags,
            "text": report.text,
            "notes": report.notes,
        }
        yield json.dumps(line, ensure_ascii=False) + "\n"


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())))


def _markdown(database: Database, versions: Iterable[Version]) -> Iterator[str]:
    for number, report, *_ in versions:
        headline, *blocks = map(_escaped, report.text.split("\n\n"))
        headings, rows = flag_table(report, stored_legend(database, report.legend))
        if rows:
            lines = [map(_escaped, headings), ["---"] * len(headings), *(map(_escaped, r) for _, r in rows)]
            blocks.append("\n".join(f"| {' | '.join(cells)} |" for cells in lines))
        if report.notes:
            blocks.append(f"*{_escaped(report.footnote)}*")
        yield "\n\n".join([f"## {headline}", *blocks, f"`{report.id}` · {stamp(report, number)}\n\n"])


def _html(database: Database, versions: Iterable[Version]) -> Iterator[str]:
    """The page takes its first report's language, and each report carries its own."""
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tieout"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    rest = iter(versions)
    first = list(islice(rest, 1))
    articles = (
        (report, flag_table(report, stored_legend(database, report.legend)), stamp(report, number))
        for number, report, *_ in chain(first, rest)
    )
    language = first[0].report.language if first else "en"
    return templates.get_template("export.html").generate(
        language=language, articles=articles, words=page_words
    )


_FORMATS: dict[str, Callable[[Database, Iterable[Version]], Iterator[str]]] = {
    "jsonl": _jsonl,
    "md": _markdown,
    "html": _html,
}


def write_export(
    database: Database, versions: Iterable[Version], form: str | None, output: Path | None
) -> None:
    form = form or (output.suffix.removeprefix(".").lower() if output else "jsonl")
    if form not in _FORMATS:
        raise UsageError(f"Cannot tell the format of {output}. Add --format {'|'.join(_FORMATS)}.")
    chunks = (chunk.encode() for chunk in _FORMATS[form](database, versions))
    if output is None:
        sys.stdout.buffer.writelines(chunks)
        return
    try:
        with output.open("wb") as file:
            file.writelines(chunks)
    except OSError as error:
        raise UsageError(f"Cannot write {output}: {error.strerror}.") from None
