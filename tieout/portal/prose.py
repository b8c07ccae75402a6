"""Cuts a text into pieces that each carry the same marks, so that templates need no raw HTML."""

import re
from collections.abc import Callable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from nlg.languages import reading_of
from schemas.claim import Claim
from schemas.report import Report

_BREAK = "\n\n"
WORD = re.compile(r"[$€£¥]?\d+(?:[.,]\d+)*%?|[A-Za-zÀ-ɏ'’]+|\S")


class Mark(NamedTuple):
    start: int
    end: int
    kind: str
    link: str = ""
    note: str = ""
    """What is written beside it: the right value, or a commentator's name."""


class Piece(NamedTuple):
    text: str
    kinds: str
    link: str
    notes: list[Mark]
    """The marks that end with it, and have a note."""


def paragraphs(text: str, marks: Iterable[Mark]) -> list[list[Piece]]:
    """The headline is the first."""
    marks = list(marks)
    breaks = (edge for found in re.finditer(_BREAK, text) for edge in found.span())
    edges = {0, len(text), *breaks, *(min(edge, len(text)) for mark in marks for edge in mark[:2])}
    waiting, on = sorted(marks, reverse=True), list[Mark]()
    found: list[list[Piece]] = [[]]
    for start, end in pairwise(sorted(edges)):
        while waiting and waiting[-1].start <= start:
            on.append(waiting.pop())
        on = [mark for mark in on if mark.end >= end]
        if text[start:end] == _BREAK:
            found.append([])
            continue
        kinds = " ".join(dict.fromkeys(mark.kind for mark in on))
        notes = dict.fromkeys(mark for mark in reversed(on) if mark.note and mark.end == end)
        found[-1].append(Piece(text[start:end], kinds, next((m.link for m in on if m.link), ""), [*notes]))
    return found


def overlapping(claims: list[Claim]) -> list[list[Claim]]:
    """Claims that share words, as those of "rally past" do, are traced together."""
    groups: list[list[Claim]] = []
    for claim in claims:
        if groups and claim.start < max(other.end for other in groups[-1]):
            groups[-1].append(claim)
        else:
            groups.append([claim])
    return groups


def is_figure(report: Report, said: str, claim: Claim) -> bool:
    """Whether a claim's words are a number, rather than a date or a word such as "rose"."""
    if claim.proof and claim.proof.form.startswith(("period ", "compared ")):
        return False
    return any(map(str.isdigit, said)) or bool(reading_of(report.language).scan_number(said.lower(), 0))


def claim_marks(report: Report, link: Callable[[int], str] = lambda start: "") -> Iterator[Mark]:
    text = report.text
    for group in overlapping(report.verdict.claims):
        kind = (
            "figure"
            if any(is_figure(report, text[claim.start : claim.end], claim) for claim in group)
            else "claim"
        )
        yield Mark(group[0].start, max(claim.end for claim in group), kind, link(group[0].start))


def verdict_marks(report: Report) -> Iterator[Mark]:
    """What the gate refused, and what it could not read."""
    for claim in report.verdict.claims:
        if claim.verdict != "supported":
            yield Mark(claim.start, claim.end, "fault", note=claim.expected or "")
    for start, end, author in report.commentary:
        yield Mark(start, end, "comment", note=author)
    for span in () if report.author else report.verdict.unread:
        yield Mark(span.start, span.end, "fault")


def differences(old: str, new: str) -> tuple[list[Mark], list[Mark]]:
    """The words that each text has and the other lacks."""
    sides = [list(WORD.finditer(text)) for text in (old, new)]
    before, after = ([word[0] for word in side] for side in sides)
    changes = SequenceMatcher(None, before, after).get_opcodes()
    gone = [
        (sides[0][a].start(), sides[0][b - 1].end()) for op, a, b, _, _ in changes if op != "equal" and a < b
    ]
    come = [
        (sides[1][a].start(), sides[1][b - 1].end()) for op, _, _, a, b in changes if op != "equal" and a < b
    ]
    return [Mark(*span, "removed") for span in gone], [Mark(*span, "added") for span in come]
