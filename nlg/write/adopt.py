"""The adoption test: a model's wording has to earn its place."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from statistics import fmean
from typing import Self

from nlg.check.checker import Checker
from nlg.languages import language_of
from nlg.languages.interface import SLOT
from nlg.write.assemble import fill, reads_back
from nlg.write.prompt import NEAR_COPY, Script, prompt_of
from nlg.write.request import request_for
from nlg.write.writer import Logprobs, Request, Writer
from schemas.evidence import Evidence
from schemas.report import Draft, Passage, lay_out

MAX_TRIES = 8


@dataclass
class Shape:
    """A draft, in one report that has it."""

    draft: Draft
    preceding: list[Draft]
    """The passages before it in its paragraph, which the reading depends on."""
    evidence: Evidence
    passages: int = 1
    tried: int = 0
    """How many requests it has cost."""
    adopted: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    draft_fluency: float | None = None

    @classmethod
    def within(cls, drafts: list[Draft], name: str, evidence: Evidence) -> Self:
        at = next(i for i, draft in enumerate(drafts) if draft.shape == name)
        return cls(
            drafts[at], [draft for draft in drafts[:at] if draft.paragraph == drafts[at].paragraph], evidence
        )


def shape_reads_back(shape: Shape, wording: str, checker: Checker) -> bool:
    legend, draft = checker.legend, shape.draft
    passage = Passage(paragraph=draft.paragraph, text=language_of(legend.language).fill(wording, draft.slots))
    text, spans = lay_out([*(fill(before, legend) for before in shape.preceding), passage])
    return reads_back(draft, spans[-1], checker.check(text, shape.evidence))


class Adoption:
    def __init__(self, writer: Writer, checker: Checker) -> None:
        self._writer = writer
        self._checker = checker
        self._language = language_of(checker.legend.language)
        self._prompt = prompt_of(checker.legend.language)
        self.outcomes: Counter[str] = Counter()

    @property
    def shapes_per_round(self) -> int:
        return self._writer.requests

    def round(self, shapes: list[Shape], budget: int) -> list[tuple[Shape, list[str]]]:
        """Samples each shape, within the budget. Gives the wordings that pass, the most fluent first."""
        samples = min(self._writer.samples, budget)
        shapes = shapes[: budget // samples]
        asked, requests = [], []
        for shape in shapes:
            if request := self._request(shape, samples):
                asked.append(shape)
                requests.append(request)
            else:
                shape.tried = MAX_TRIES
        candidates: list[tuple[Shape, str]] = []
        for shape, replies in zip(asked, self._writer.sample(requests) if asked else [], strict=True):
            shape.tried += 1
            self.outcomes["sampled"] += samples
            self.outcomes["truncated"] += samples - len(replies)
            candidates += [
                (shape, wording) for reply in replies if (wording := self._faithful(shape, reply.strip()))
            ]

        unscored = {id(s): (s, s.draft.template) for s, _ in candidates if s.draft_fluency is None}
        scores = self._fluency([*unscored.values(), *candidates])
        for (shape, _), score in zip(unscored.values(), scores, strict=False):
            shape.draft_fluency = score
        passed: dict[int, list[str]] = {id(shape): [] for shape in shapes}
        ranked = sorted(zip(scores[len(unscored) :], candidates, strict=True), key=lambda pair: -pair[0])
        for score, (shape, wording) in ranked:
            fluent = shape.draft_fluency is not None and score >= shape.draft_fluency
            self.outcomes["usable" if fluent else "less_fluent"] += 1
            if fluent:
                passed[id(shape)].append(wording)
        return [(shape, passed[id(shape)]) for shape in shapes]

    def shared(self, shape: Shape, wordings: list[str]) -> list[str]:
        """Of those adopted for another shape with the same draft, the ones that fit this one too."""
        return [w for w in wordings if w not in shape.seen and self._reads_back(shape, w)]

    def _faithful(self, shape: Shape, reply: str) -> str | None:
        """The reply, or a minimal edit of it, if it is new, says just the facts and is no near copy."""
        outcome, script = "misread", self._prompt.script
        if reply in shape.seen:
            outcome = "repeated"
        elif not self._well_formed(shape.draft, reply):
            outcome = "malformed"
        elif self._is_a_copy(shape.draft, reply):
            outcome = "near_copy"
        elif wording := next((w for w in _with_edits(reply, script) if self._reads_back(shape, w)), None):
            if wording not in shape.seen:
                shape.seen |= {reply, wording}
                return wording
            outcome = "repeated"
        shape.seen.add(reply)
        self.outcomes[outcome] += 1
        return None

    def _well_formed(self, draft: Draft, reply: str) -> bool:
        """What the grammar should have ensured, for a server that ignores it."""
        words, stop = SLOT.sub("", reply), self._prompt.script.stop
        return (
            sorted(SLOT.findall(reply)) == sorted(draft.slots)
            and only_words(words, draft.words)
            and words.count(stop) == draft.template.endswith(stop) == reply.endswith(stop)
            and not reply[:1].islower()
        )

    def _reads_back(self, shape: Shape, wording: str) -> bool:
        return self._is_grammatical(shape.draft, wording) and shape_reads_back(shape, wording, self._checker)

    def _request(self, shape: Shape, samples: int) -> Request | None:
        return request_for(shape.draft, self._checker.legend, samples, shape.tried, shape.seen)

    def _is_a_copy(self, draft: Draft, reply: str) -> bool:
        return near_copy(reply, draft.template, self._prompt.script, draft.words)

    def _is_grammatical(self, draft: Draft, wording: str) -> bool:
        return self._language.well_formed(wording, draft, self._checker.legend)

    def _fluency(self, wordings: list[tuple[Shape, str]]) -> list[float]:
        lead_in = self._prompt.lead_in
        texts = [lead_in + self._language.fill(wording, shape.draft.slots) for shape, wording in wordings]
        scored = zip(wordings, texts, self._writer.logprobs(texts), strict=True)
        return [
            _mean_of_words(text, len(lead_in), shape.draft, logprobs) for (shape, _), text, logprobs in scored
        ]


def only_words(text: str, offered: Collection[str]) -> bool:
    """It has no brace or control character, and no numeral but in an offered word such as 唯一."""
    for word in offered:
        text = text.replace(word, "") if any(map(str.isnumeric, word)) else text
    return not any(c.isnumeric() or c in "{}" or not c.isprintable() for c in text)


def near_copy(wording: str, draft: str, script: Script, known: Collection[str]) -> bool:
    ours, theirs = script.words(wording, known), script.words(draft, known)
    added, dropped = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    one_word_apart = added.total() <= 1 and dropped.total() <= 1 and ours[:1] == theirs[:1]
    return one_word_apart or script.likeness(wording, draft, known) >= NEAR_COPY


def _with_edits(reply: str, script: Script) -> Iterator[str]:
    """The reply, then the reply less one comma or one article: a small model's usual slips."""
    yield reply
    articles = (f"{script.space}{article}(?={script.space})" for article in script.articles)
    for slip in re.finditer("|".join([script.comma, *articles]), reply):
        yield reply[: slip.start()] + reply[slip.end() :]


def _mean_of_words(text: str, start: int, draft: Draft, logprobs: Logprobs) -> float:
    """The fluency score: the writing model's mean log-probability of a passage's own words.

    Names and figures are surprising in any wording, so counting them would reward padding.
    """
    values = "|".join(re.escape(value) for value in sorted(draft.slots.values(), key=len, reverse=True))
    filled = {
        at for match in re.finditer(f" ?(?:{values})", text, re.IGNORECASE) for at in range(*match.span())
    }
    own = [p for at, p in logprobs if start <= at < len(text) and at not in filled]
    return fmean(own) if own else float("-inf")
