"""What the planner, the writers and the checker need from a language."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from nlg.logic.statements import Sentence
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.vocabulary import Term

SLOT = re.compile(r"\{([a-z_]+)\}")
Number = Literal["singular", "plural"]


def capitalise(text: str) -> str:
    """Leaves a first word such as "iPhone" alone."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


class Figure(NamedTuple):
    """A number as written."""

    value: Fraction
    step: Fraction
    """What one unit of its last digit is worth."""
    unit: str = ""
    """`percent`, `points`, a currency code or sign, or empty."""


class Sense(NamedTuple):
    """What a token means when it is read as one kind."""

    ref: str = ""
    term: Term | None = None
    negative: bool = False
    number: Number | None = None
    figures: tuple[Figure, ...] = ()


class Token(NamedTuple):
    start: int
    end: int
    senses: Mapping[str, Sense]
    """By kind, as the grammar names them. Empty for an unknown word."""
    numeric: bool = False


class Lexer(Protocol):
    def sentences(self, text: str, start: int, end: int, evidence: Evidence) -> Iterator[list[Token]]: ...


class Phrasing(NamedTuple):
    template: str
    slots: dict[str, str]
    movable: list[str]
    words: list[str]


@dataclass(frozen=True)
class Language:
    draft: Callable[[Sentence, Legend, Evidence, bool], Phrasing]
    fill: Callable[[str, Mapping[str, str]], str]
    notes: Callable[[Legend, Evidence, bool], Iterator[str]]
    format_figure: Callable[[Fraction, str], str]
    lexer: Callable[[Legend], Lexer]
    grammar: Path
    """The checker's grammar, over the lexer's token kinds."""
    prompt: Path
    """The writers' instruction and examples."""
