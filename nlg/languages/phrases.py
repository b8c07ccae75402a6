"""Collects a draft's slots, and the words that a rewrite of it may use."""

from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, count
from typing import Self

from nlg.languages import reading_of
from nlg.languages.interface import Phrasing
from nlg.logic.contest import ContestStatement
from nlg.logic.statements import Amount, Sentence, Statement
from schemas.base import digest
from schemas.evidence import OVERVIEW, PARENT, Entity, Evidence
from schemas.fact import SUBJECT, Form
from schemas.legend import Legend
from schemas.vocabulary import Sense, Size, Term


def free_name(name: str, taken: Container[str]) -> str:
    """For a slot."""
    names = chain([name], (f"{prefix}_{name}" for prefix in _repeats()))
    return next(new for new in names if new not in taken)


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
        self._forms: list[Form] = []
        self._figures: dict[str, tuple[str, str]] = {}
        self._fixed = False
        self.opens = self.stands_alone = True
        """The clause being drafted is the first of its sentence, or the only one."""

    def phrasing(self, template: str) -> Phrasing:
        words = [] if self._fixed else sorted(self._words)
        return Phrasing(template, self._slots, self._movable, words, self._forms, self._figures)

    def join(
        self,
        sentence: Sentence,
        clause: Callable[[Self, Statement], str],
        link: Callable[[Self, Statement, Statement], str],
    ) -> str:
        text, self.stands_alone = "", len(sentence) == 1
        for i, statement in enumerate(sentence):
            self.opens = not i
            if isinstance(statement, ContestStatement):
                self.says(*statement.forms())
            text += (link(self, sentence[0], statement) if i else "") + clause(self, statement)
        return text

    def says(self, *forms: Form) -> Self:
        """Records what the words assert, which reading them back must find."""
        self._forms += forms
        return self

    def fix(self) -> Self:
        """No grammar covers this sentence, so no model rewords it."""
        self._fixed = True
        return self

    def figure(self, name: str, amount: Amount, text: str, movable: bool = False) -> str:
        slot = self.says(amount.form).slot(name, text, movable)
        self._figures[slot[1:-1]] = str(amount.form), amount.unit
        return slot

    def variant(self, choice: str, count: int) -> int:
        """Which of several ways to put something this report takes. It is the same in every run."""
        return int(digest(self.evidence.key, self.evidence.period.label, choice)[:8], 16) % count

    def slot(self, name: str, text: str, movable: bool = False) -> str:
        name = free_name(name, self._slots)
        self._slots[name] = text
        if movable:
            self._movable.append(name)
        return f"{{{name}}}"

    def allow(self, *choices: str) -> str:
        """Offers all of these to a rewrite, and gives the first for the draft."""
        self._words.update(choices)
        return choices[0]

    def name_of(self, entity: Entity) -> str:
        whole = entity.level == PARENT or (entity.id == SUBJECT and self.evidence.key == OVERVIEW)
        return (whole and self.legend.whole) or entity.name

    def name(self, full: bool = False) -> str:
        name = self.name_of(self.evidence.subject)
        short = reading_of(self.legend.language).short_name(name)
        return self.slot("name", name if full and not name.endswith(")") else short, movable=True)

    def member(self, entity: Entity) -> str:
        return self.slot("member", self.name_of(entity))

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
