"""Collects a draft's slots, and the words that a rewrite of it may use."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from nlg.languages.en import words
from nlg.languages.en.periods import format_period
from nlg.languages.interface import Number, Phrasing, capitalise
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.vocabulary import Sense, Size, Term

_PLAIN = re.compile(r"(?:[^\W\d_]|[ '&/-])+")


def _repeats() -> Iterator[str]:
    yield from ("other", "third", "fourth")
    yield from ("next" + "_next" * i for i in count())


class Phrases:
    def __init__(self, legend: Legend, evidence: Evidence, headline: bool) -> None:
        self.legend = legend
        self.evidence = evidence
        self.headline = headline
        self._slots: dict[str, str] = {}
        self._movable: list[str] = []
        self._words: set[str] = set()

    def finish(self, text: str) -> Phrasing:
        template = capitalise(text) + ("" if self.headline else ".")
        return Phrasing(template, self._slots, self._movable, sorted(self._words))

    def slot(self, name: str, text: str, movable: bool = False) -> str:
        if name in self._slots:
            name = next(new for prefix in _repeats() if (new := f"{prefix}_{name}") not in self._slots)
        self._slots[name] = text
        if movable:
            self._movable.append(name)
        return f"{{{name}}}"

    def allow(self, *choices: str) -> str:
        """Offers all of these to a rewrite, and gives the first for the draft."""
        self._words.update(choices)
        return choices[0]

    def label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """A definition's words, without their article. Digits and signs make them a slot."""
        if not _PLAIN.fullmatch(label):
            return self.slot("label", words.bare(label), movable=True)
        return self.allow(*(words.bare(text) for text in (label, *synonyms) if _PLAIN.fullmatch(text)))

    def whole_label(self, label: str, synonyms: Iterable[str] = ()) -> str:
        """The same with the article, offered as one phrase so that a rewrite cannot drop it."""
        if not _PLAIN.fullmatch(label):
            return (f"{self.allow('the')} " if label.startswith("the ") else "") + self.label(label)
        return self.allow(*filter(_PLAIN.fullmatch, (label, *synonyms)))

    def name(self) -> str:
        return self.slot("name", self.evidence.subject.name, movable=True)

    def period(self) -> str:
        period = self.evidence.period
        word, name = ("on", "date") if period.grain == "day" else ("in", "period")
        return f"{self.allow(word)} {self.slot(name, format_period(period), movable=True)}"

    def be(self, number: Number) -> str:
        forms = ("is", "are") if self.headline else ("was", "were")
        return self.allow(forms[number == "plural"])

    def verb(self, kind: str, number: Number) -> str:
        return self.inflect(words.verb_forms(kind), number)

    def inflect(self, verbs: Sequence[Sequence[str]], number: Number) -> str:
        return self.allow(*(forms[(number == "singular") if self.headline else 2] for forms in verbs))

    def terms(self, sense: Sense, size: Size | None = None, gap: bool = False) -> list[Term]:
        """The terms that fit, the most particular first."""
        fitting = [
            t
            for t in self.legend.terms
            if t.sense == sense and t.size in (None, size) and t.gap <= gap
            if t.written_in(self.legend.language)
        ]
        return sorted(fitting, key=lambda term: (not term.gap, not term.size))

    def term_verb(self, terms: Sequence[Term], number: Number) -> str:
        return self.inflect([term.verb for term in terms if term.verb], number)

    def offer(self, choices: Iterable[str | None]) -> None:
        self._words.update(filter(None, choices))
