"""The pieces that a text is read in."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

Senses = Mapping[str, Any]
NO_SENSES: Senses = {}
NONE_OF = 2
"""A word such as "unbeaten" says that a measure is zero."""


class Figure(NamedTuple):
    """A number as written."""

    value: Fraction
    step: Fraction
    """What one unit of its last digit is worth."""
    unit: str = ""
    hedge: str = ""
    scale: int = 1
    signed: bool = False
    upto: Fraction | None = None
    """The top of a range."""


class Token:
    __slots__ = ("capital", "classes", "end", "key", "kind", "listed", "named", "senses", "start", "value")

    def __init__(
        self, start: int, end: int, kind: str, key: str = "", value: Any = None, senses: Senses = NO_SENSES
    ) -> None:
        self.start = start
        self.end = end
        self.kind = kind
        self.key = key
        """Its stem, by which labels are matched."""
        self.value = value
        self.senses = senses
        """Every kind that its words can be, with the value of each."""
        self.capital = False
        self.named = False
        """It is part of a label."""
        self.classes: tuple[tuple[str, int], ...] = ()
        """Its groups of synonyms, each with 1, or -1 for a negative word, 0 for a hint, or `NONE_OF`."""
        self.listed: Sequence[Token] = ()
        """The members of the list that it begins, itself included."""

    def become(self, kind: str) -> None:
        self.kind, self.value = kind, self.senses.get(kind)

    @property
    def han(self) -> bool:
        return "\u3400" <= self.key[:1] <= "\u9fff"

    def __repr__(self) -> str:
        return f"{self.kind}({self.value if self.kind == 'MENTION' else self.key})"


NOTHING = Token(0, 0, "")
"""What lies beyond either end of a sentence."""
NUMERIC = frozenset({"FIGURE", "PAIR", "ORDINAL", "TIME", "UNREADABLE", "COUNT", "LENGTH"})


def kind_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


def latest(tokens: Sequence[Token], back: int = 1) -> Token:
    return tokens[-back] if back <= len(tokens) else NOTHING


def at(tokens: Sequence[Token], i: int) -> Token:
    return tokens[i] if 0 <= i < len(tokens) else NOTHING


ADVERBS = kind_set("PERIODIC NOW STILL NEWLY BACK STEADILY START REST OVERALL")
"""Senses that colour a whole clause, wherever in it they stand."""
