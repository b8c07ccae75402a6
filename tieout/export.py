"""Writes published reports as JSON Lines, Markdown or one HTML page."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import jinja2

from jobs.store.reading import Version
from schemas.errors import UsageError

_MARKDOWN = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=]|(?<=\w)[:.](?=//|\w+\.\w)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def _jsonl(versions: Iterable[Version]) -> Iterator[str]:
    for number, report in versions:
        line = {
            "id": report.id,
            "definition": report.definition,
            "subject": report.subject,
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


def _markdown(versions: Iterable[Version]) -> Iterator[str]:
    for number, report in versions:
        headline, *paragraphs = map(_escaped, report.text.split("\n\n"))
        notes = [f"*{_escaped(' '.join(report.notes))}*"] if report.notes else []
        yield "\n\n".join([f"## {headline}", *paragraphs, *notes, f"`{report.id}`, version {number}\n\n"])


def _html(versions: Iterable[Version]) -> Iterator[str]:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("tieout"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("export.html").generate(versions=versions)


_FORMATS: dict[str, Callable[[Iterable[Version]], Iterator[str]]] = {
    "jsonl": _jsonl,
    "md": _markdown,
    "html": _html,
}


def write_export(versions: Iterable[Version], form: str | None, output: Path | None) -> None:
    form = form or (output.suffix.removeprefix(".").lower() if output else "jsonl")
    if form not in _FORMATS:
        raise UsageError(f"Cannot tell the format of {output}. Add --format {'|'.join(_FORMATS)}.")
    chunks = (chunk.encode() for chunk in _FORMATS[form](versions))
    if output is None:
        sys.stdout.buffer.writelines(chunks)
        return
    try:
        with output.open("wb") as file:
            file.writelines(chunks)
    except OSError as error:
        raise UsageError(f"Cannot write {output}: {error.strerror}.") from None
