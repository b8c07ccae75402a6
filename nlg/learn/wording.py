"""The adoption test for a tuned writer and for the editor, whose grammar is the house's own."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

from nlg.check.checker import Checker
from nlg.languages.interface import SLOT
from nlg.write.adopt import Adoption, Shape, only_words, shape_reads_back
from nlg.write.compose.style import style_of
from nlg.write.tuned import tuned_request
from nlg.write.writer import Request, Writer
from schemas.report import Draft
from schemas.style import Card

_WORD = re.compile(rf"{SLOT.pattern}|['’]s\b|[A-Za-z]+(?:-[A-Za-z]+)*|\S")
_UNSPACED = re.compile(r" (?=[,.;:)]|['’]s\b)|(?<=\() |(?<=[^\x00-\x7f’]) | (?=[^\x00-\x7f’])")
_NUMBERED = re.compile(r"(?<=\{)(?:(?:other|third|fourth|next)_)+")
_TEMPERATURE = 0.7


def words_of(template: str) -> list[str]:
    return [word[0] for word in _WORD.finditer(template)]


def template_of(words: Sequence[str]) -> str:
    return _UNSPACED.sub("", " ".join(words))


class Usage:
    """Word order that people have written."""

    def __init__(self, wordings: Iterable[str], language: str) -> None:
        # A judgement was of other figures.
        plain = (wording for wording in wordings if not style_of(language).judgement.search(wording))
        self._runs = {run for wording in plain for run in _runs(wording)}

    @classmethod
    def of(cls, card: Card) -> Self:
        return cls(card.wordings, card.language)

    def allows(self, wording: str, draft: Draft) -> bool:
        """It has the draft's slots, and every three words running are the house's or the draft's."""
        ours, theirs = set(words_of(wording)), set(words_of(draft.template))
        # "One rebound" is no wording for five.
        miscounts = any({f"{word}s", word.removesuffix("s")} & theirs - ours for word in ours - theirs)
        return (
            not miscounts
            and sorted(SLOT.findall(wording)) == sorted(draft.slots)
            and only_words(SLOT.sub("", wording), draft.words)
            and _runs(wording) - _runs(draft.template) <= self._runs
        )


def _runs(wording: str) -> set[object]:
    words = ["", *words_of(_NUMBERED.sub("", wording).lower()), ""]
    return set(pairwise(pairwise(words)))


class TunedAdoption(Adoption):
    """A house's style may lie in one word, so only an exact copy counts as the draft."""

    def __init__(self, writer: Writer, checker: Checker, usage: Usage) -> None:
        super().__init__(writer, checker)
        self._usage = usage

    def _request(self, shape: Shape, samples: int) -> Request:
        return tuned_request(shape.draft.template, samples, _TEMPERATURE)

    def _is_a_copy(self, draft: Draft, reply: str) -> bool:
        return reply == draft.template

    def _is_grammatical(self, draft: Draft, wording: str) -> bool:
        return self._usage.allows(wording, draft)

    def _fluency(self, wordings: list[tuple[Shape, str]]) -> list[float]:
        """Usage is the only judge. Scoring a prompt under an adapter kills vLLM's CPU engine."""
        return [0] * len(wordings)


def edited(shapes: Sequence[Shape], folder: Path, checker: Checker, usage: Usage) -> list[str | None]:
    """For each shape, the editor's wording, if that joins or splits it and reads back."""
    from nlg.learn.editor import Doubts, Editor

    templates = list(dict.fromkeys(shape.draft.template for shape in shapes))
    outputs = Editor.load(folder).edit([words_of(template) for template in templates], Doubts())
    wordings = dict(zip(templates, map(template_of, outputs), strict=True))

    def adopted(shape: Shape) -> str | None:
        draft, wording = shape.draft, wordings[shape.draft.template]
        stop = draft.template[-1]
        changed = wording.endswith(stop) and wording.count(stop) != draft.template.count(stop)
        return (
            wording
            if changed and usage.allows(wording, draft) and shape_reads_back(shape, wording, checker)
            else None
        )

    return [adopted(shape) for shape in shapes]
