"""A past report, aligned with its tables by the checker."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from nlg.check.checker import Checker
from nlg.check.mentions import Mention
from nlg.learn.relations import facts_of
from nlg.logic.peers import Peers
from nlg.plan.figures import Figures
from nlg.plan.records import Record, records_of
from schemas.claim import Claim, Verdict
from schemas.evidence import Evidence
from schemas.report import HEADLINE, Passage, lay_out

_ENDED = re.compile(r"[.!?。！？]['\"”’)）]*$")


class Written(NamedTuple):
    """One sentence, with its place in the whole text."""

    paragraph: int
    span: range
    claims: list[Claim]
    mentions: list[Mention]
    sound: bool
    """It makes a claim, all its claims hold, and none of its words went unread."""


@dataclass
class Example:
    name: str
    given: str
    """A paragraph to a line."""
    evidence: Evidence
    checker: Checker
    peers: Peers | None = None

    @cached_property
    def _passages(self) -> list[Passage]:
        lines = self.given.splitlines()
        first = HEADLINE + bool(_ENDED.search(lines[0]))
        return [
            Passage(paragraph=paragraph, text=sentence)
            for paragraph, line in enumerate(lines, first)
            for sentence in self.checker.sentences(line, self.evidence)
        ]

    @cached_property
    def text(self) -> str:
        return lay_out(self._passages)[0]

    @cached_property
    def verdict(self) -> Verdict:
        return self.checker.check(self.text, self.evidence)

    @cached_property
    def facts(self) -> list[str]:
        return facts_of(self.verdict)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.checker.legend, self.evidence, self.peers)

    @cached_property
    def records(self) -> list[Record]:
        return records_of(self.figures)

    @cached_property
    def sentences(self) -> list[Written]:
        mentions, found = self.checker.mentions(self.text, self.evidence), []
        for passage, span in zip(self._passages, lay_out(self._passages)[1], strict=True):
            claims = [claim for claim in self.verdict.claims if claim.start in span]
            sound = {claim.verdict for claim in claims} == {"supported"}
            sound = sound and not any(unread.start in span for unread in self.verdict.unread)
            found.append(
                Written(passage.paragraph, span, claims, [m for m in mentions if m.start in span], sound)
            )
        return found

    def with_slots(self, span: range, slots: dict[str, tuple[int, int]]) -> str | None:
        """A stretch of the text with slots at these places. None if they overlap, or it has braces."""
        parts, done = list[str](), span.start
        for name, (start, end) in sorted(slots.items(), key=lambda slot: slot[1]):
            if start < done:
                return None
            parts += self.text[done:start], f"{{{name}}}"
            done = end
        braced = re.search("[{}]", self.text[span.start : span.stop])
        return None if braced else "".join([*parts, self.text[done : span.stop]])


def slot_names() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_lowercase, repeat=size))
