"""Measures that a table leaves to be worked out, such as a gross margin.

A vocabulary declares one by naming a group of synonyms with its formula over other groups:
`a + b`, `a - b`, `a / b`, `(a - b) / c`, or `/ b` for whatever the text names, divided by b.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from nlg.check.binding import Binder, Topic
from nlg.check.quantities import Quantity
from nlg.check.tokens import Token

_FORMULA = re.compile(r"\(?(\w*)(?: \+ (\w+))?(?: - (\w+))?\)?(?: ?/ (\w+))?")


class Derived(NamedTuple):
    name: str
    first: str
    plus: str | None
    less: str | None
    per: str | None

    def names(self, word: Token) -> bool:
        return (self.name, 1) in word.classes or (self.name, -1) in word.classes

    def of(self, first: Quantity, binder: Binder) -> Quantity | None:
        """None if the table lacks one of its parts."""
        topic = first.topic
        plus, less, per = (name and binder.meaning(topic._replace(sign=1), name) for name in self[2:])
        parts: list[Topic] = [part for part in (plus, less, per) if part]
        if any(part.fault or part.sign < 0 or (part is not per and part[:2] == topic[:2]) for part in parts):
            return None
        unit = "percent" if self.first and per else first.unit
        return replace(first, added=(plus,) if plus else (), less=less or None, per=per or None, unit=unit)


def derived_in(words: Sequence[Token]) -> Derived | None:
    """The longest formula that the words name."""
    names = [
        name
        for word in words
        for name, _ in word.classes
        if any(sign in name for sign in (" + ", " - ", "/ "))
    ]
    found = _FORMULA.fullmatch(max(names, key=len)) if names else None
    return Derived(found[0], *found.groups()) if found else None
