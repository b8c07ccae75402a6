"""The few lines that stand for a report in a list."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from jobs.store.search import words
from tieout.portal.prose import WORD, Mark, Piece, paragraphs, verdict_marks
from tieout.portal.visit import Visit

_SENTENCE = re.compile(r"\S.*?(?:[.!?](?= [^a-z]|$)|[。！？]|$)", re.MULTILINE)
_PARAGRAPH = re.compile(r".+")


class Teaser(NamedTuple):
    headline: list[Piece]
    excerpt: list[Piece]


def teaser(visit: Visit, row: sa.RowMapping, sought: str = "", whole_lead: bool = False) -> Teaser:
    """Its lead, or the sentence that has the most of what was sought."""
    text, wanted, start = row["text"], set(words(sought)), len(row["headline"])
    edit = visit.version(row["id"], row["version"]).report if row["author"] else None
    comments = list(verdict_marks(edit)) if edit else []
    parts = list((_PARAGRAPH if whole_lead else _SENTENCE).finditer(text, start))
    best = max(parts, key=lambda part: len(wanted and wanted.intersection(words(part[0]))), default=None)

    def cut(start: int, end: int) -> list[Piece]:
        marks = [
            mark._replace(start=max(mark.start - start, 0), end=min(mark.end, end) - start)
            for mark in comments
            if mark.start < end and start < mark.end
        ]
        return paragraphs(text[start:end], [*marks, *_hits(text[start:end], wanted)])[0]

    return Teaser(cut(0, start), cut(*best.span()) if best else [])


def _hits(text: str, wanted: set[str]) -> Iterator[Mark]:
    for word in WORD.finditer(text) if wanted else ():
        if wanted.intersection(words(word[0])):
            yield Mark(*word.span(), "hit")
    for pair in (term for term in wanted if not term.isascii()):
        yield from (Mark(*found.span(), "hit") for found in re.finditer(re.escape(pair), text))
