"""Tells when a text gives the size of something negative, as "a loss of $5" does of -5."""

from collections.abc import Sequence
from functools import cached_property

from nlg.check.glossary import Glossary
from nlg.check.labels import Label
from nlg.check.precision import is_currency
from nlg.check.tokens import Token
from nlg.logic.executor import Executor

Series = tuple[str, str]


class Signs:
    def __init__(self, executor: Executor, glossary: Glossary) -> None:
        self._executor = executor
        self._glossary = glossary
        synonyms = executor.legend.synonyms
        self._polar = {group.means for group in synonyms if group.negative}
        self._outgoing = {group.means for group in synonyms if group.kind == "outgoing"}
        self._good = {group.means: group.good for group in synonyms if group.good}

    def good(self, series: Series, labels: list[Label], sign: int) -> int:
        """Which way is better, if that is known."""
        known = (
            self._good.get(name)
            for label in (*labels, *self._glossary.title.labels)
            for name in label.classes
        )
        good = self._executor.legend.measures[series[1]].good or next(filter(None, known), None)
        if (
            not good
            and not self._executor.legend.declared
            and is_currency(self._executor.unit(*series) or "")
        ):
            good = "down" if self._is_outgoing(labels) else "up"
        if good == "down" and sign < 0 and self._ranges.get(series, (0, 1))[1] <= 0:
            # A cost that is shown below zero is better nearer to it.
            return 1
        return {"up": 1, "down": -1, None: 0}[good]

    def sign(self, series: Series, labels: list[Label], words: Sequence[Token], carried: int | None) -> int:
        if side := next(filter(None, (self._side(label, words) for label in labels)), 0):
            return side
        modes = {
            name: found
            for label in (*self._glossary.title.labels, *labels)
            for name, found in label.classes.items()
        }
        polar = self._polar & modes.keys()
        said = {mode for word in words for name, mode in word.classes if name in polar and mode}
        if any({mode for name, mode in word.classes if name in polar} == {-1} for word in words):
            # "Cash flows used" are used.
            said = {-1}
        if not said and carried:
            return carried
        if self._executor.legend.declared:
            return -1 if -1 in said or (any(label.negative for label in labels) and not said) else 1
        lowest, highest = self._ranges.get(series, (0, 0))
        if any(modes[name] == {-1} for name in polar):
            # A net loss may be shown as a negative number, or as its size.
            size = -1 if lowest < 0 else 1
            return -size if said == {1} else size
        negative = lowest < 0 and highest <= 0
        outgoing = (negative and self._is_paid_out(series, labels, words)) or (
            highest <= 0 and self._is_outgoing(labels) and self._shows_outgoings_negative
        )
        return -1 if said == {-1} or outgoing else 1

    def _side(self, label: Label, words: Sequence[Token]) -> int:
        """In "income (expense)" or "(gain) loss", the word in brackets is the one for a negative figure."""
        if self._executor.legend.declared or not label.sides or not all(map(self._has_a_side, label.sides)):
            return 0
        spelt = [any(word.key == side.key for word in words) for side in label.sides]
        meant = [any(word.classes == side.classes != () for word in words) for side in label.sides]
        plain, bracketed = spelt if any(spelt) else meant
        return 1 if all(spelt) else plain - bracketed

    def _has_a_side(self, word: Token) -> bool:
        sided = self._polar | self._outgoing
        return "CREDIT" in word.senses or any(mode and name in sided for name, mode in word.classes)

    def _is_paid_out(self, series: Series, labels: list[Label], words: Sequence[Token]) -> bool:
        """Whether a series that is never above zero is written so only because the money goes out."""
        own = [word for label in labels for word in label.words]
        if any(word.han for word in own) or any(name in self._polar for w in own for name, _ in w.classes):
            return False
        if any(mode < 0 for word in words for _, mode in word.classes):
            return True
        if sum((cell.who, cell.what) == series for cell in self._executor.evidence.cells) < 2:
            return False
        # A word such as "net" or "change" would let it go either way.
        plain = all(word.kind == "WORD" for word in labels[0].words)
        return self._is_outgoing(labels) or (plain and self._shows_outgoings_negative)

    def _is_outgoing(self, labels: list[Label]) -> bool:
        return any(name in self._outgoing for label in labels for name in label.classes)

    @cached_property
    def _ranges(self) -> dict[Series, tuple[int, int]]:
        """The least and the greatest sign in each series."""
        ranges: dict[Series, tuple[int, int]] = {}
        for cell in (cell for cell in self._executor.evidence.cells if not cell.states):
            sign = (cell.value > 0) - (cell.value < 0)
            low, high = ranges.get((cell.who, cell.what), (sign, sign))
            ranges[cell.who, cell.what] = min(low, sign), max(high, sign)
        return ranges

    @cached_property
    def _shows_outgoings_negative(self) -> bool:
        outgoing = (
            sum(signs)
            for series, signs in self._ranges.items()
            if self._is_outgoing([self._glossary.first(axis, id) for axis, id in enumerate(series)])
        )
        return sum(outgoing) < 0
