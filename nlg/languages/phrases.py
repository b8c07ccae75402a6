"""Collects a draft's slots, and the words that a rewrite of it may use."""

from collections.abc import Iterable, Iterator
from itertools import count

from nlg.languages.interface import Phrasing
from schemas.base import digest
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.vocabulary import Sense, Size, Term


def _repeats() -> Iterator[str]:
    yield from ("other", "third", "fourth")
    yield from ("next" + "_next" * i for i in count())


class Collector:
    def __init__(self, legend: Legend, evidence: Evidence, headline: bool) -> None:
        self.legend = legend
        self.evidence = evidence
        self.headline = headline
        self._slots: dict[str, str] = {}
        self._movable: list[str] = []
        self._words: set[str] = set()

    def phrasing(self, template: str) -> Phrasing:
        return Phrasing(template, self._slots, self._movable, sorted(self._words))

    def variant(self, choice: str, count: int) -> int:
        """Which of several ways to put something this report takes. It is the same in every run."""
        return int(digest(self.evidence.key, self.evidence.period.label, choice)[:8], 16) % count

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

    def name(self) -> str:
        return self.slot("name", self.evidence.subject.name, movable=True)

    def terms(self, sense: Sense, size: Size | None = None, gap: bool = False) -> list[Term]:
        """The terms that fit, the most particular first."""
        fitting = [
            t
            for t in self.legend.terms
            if t.sense == sense and t.size in (None, size) and t.gap <= gap
            if t.written_in(self.legend.language)
        ]
        return sorted(fitting, key=lambda term: (not term.gap, not term.size))

    def offer(self, choices: Iterable[str | None]) -> None:
        self._words.update(filter(None, choices))
