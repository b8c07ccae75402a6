"""A report, from its plan to its checked text."""

from collections.abc import Iterable
from operator import not_
from typing import Literal, NamedTuple

from pydantic import Field

from schemas.base import Model, digest
from schemas.claim import Verdict
from schemas.evidence import OVERVIEW, Evidence
from schemas.fact import SUBJECT, Fact
from schemas.flag import FlagState

Status = Literal["current", "outdated", "withdrawn"]
"""A report is outdated once its figures have been restated, until a successor passes the gate."""

DRAFT = "draft"
HEADLINE = 0
_WIDE_STOPS = ("。", "！", "？")


class Draft(Model):
    """One planned passage: a sentence with slots, and the facts that it must state."""

    paragraph: int
    template: str
    slots: dict[str, str]
    movable: list[str]
    """In a language without a grammar: the slots that a rewrite may put anywhere."""
    words: list[str]
    """The words that agree with the facts."""
    facts: list[Fact]
    figures: dict[str, tuple[str, str]] = {}
    """For each slot that holds a figure: its logical form, and its unit."""
    shape: str


class Plan(Model):
    id: str
    subject: str
    drafts: list[Draft]
    notes: list[str]
    fingerprint: str
    """Changes only with the facts or the legend."""


class Wording(Model):
    shape: str
    template: str
    model: str

    @property
    def id(self) -> str:
        return digest(self.shape, self.model, self.template)[:32]


class Composition(Model):
    """A whole report as a model wrote it, around slots and not yet checked."""

    model: str
    reply: str


class Passage(Model):
    paragraph: int
    text: str
    worded_by: str = DRAFT
    """`draft`, or the model's name."""
    wording: str | None = None
    """The id of its wording in the phrasebook. A composed sentence has none."""
    author: str | None = Field(default=None, exclude_if=not_)
    """The analyst who wrote it."""


class Comment(NamedTuple):
    """A sentence of a report's text that the gate could not check, and whose it is."""

    start: int
    end: int
    author: str


class Report(Model):
    id: str
    definition: str
    subject: str
    language: str
    passages: list[Passage]
    notes: list[str]
    fingerprint: str
    legend: str
    evidence: Evidence
    verdict: Verdict
    author: str | None = None
    """The analyst who edited it."""

    @property
    def text(self) -> str:
        return lay_out(self.passages)[0]

    @property
    def headline(self) -> str:
        return self.text.partition("\n\n")[0]

    @property
    def body(self) -> str:
        return self.text.partition("\n\n")[2]

    @property
    def commentary(self) -> list[Comment]:
        """Of an edit: the sentences with unread words, and the analysts' own that make no claim."""
        if self.author is None:
            return []
        return [
            Comment(span.start, span.stop, passage.author or self.author)
            for passage, span in zip(self.passages, lay_out(self.passages)[1], strict=True)
            if any(words.start < span.stop and span.start < words.end for words in self.verdict.unread)
            or (passage.author and not any(claim.start in span for claim in self.verdict.claims))
        ]

    @property
    def footnote(self) -> str:
        return lay_out(Passage(paragraph=0, text=note) for note in self.notes)[0]

    @property
    def is_overview(self) -> bool:
        return self.evidence.key == OVERVIEW

    @property
    def own_flags(self) -> list[FlagState]:
        """Those that are raised on its subject."""
        return [flag for flag in self.evidence.flags if flag.raised and flag.who == SUBJECT]

    @property
    def raised_flags(self) -> list[str]:
        return [flag.name for flag in self.own_flags]


def lay_out(passages: Iterable[Passage]) -> tuple[str, list[range]]:
    """The full text, headline first, and where each passage lies in it."""
    text, spans, paragraph = "", [], None
    for passage in passages:
        if paragraph is not None and passage.paragraph != paragraph:
            text += "\n\n"
        elif text and not text.endswith(_WIDE_STOPS):
            text += " "
        spans.append(range(len(text), len(text) + len(passage.text)))
        text += passage.text
        paragraph = passage.paragraph
    return text, spans


def evidence_hash(evidence: Evidence) -> str:
    return digest(evidence.model_dump_json())


def seal(text: str, evidence: str, legend: str) -> str:
    """From the text, and the hashes of the evidence and the legend."""
    return digest(text, evidence, legend)
