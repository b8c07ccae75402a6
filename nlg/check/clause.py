"""One assertion, with each of its words in its role."""

from dataclasses import dataclass, field
from typing import Literal

from nlg.check.tokens import NOTHING, Token

Role = Literal["level", "amount", "other"]
"""A figure gives a value, a change in it, or the value that it is compared with."""


@dataclass(slots=True)
class Clause:
    opening: Token = NOTHING
    start: int = 0
    aside: bool = False
    """It is in brackets, and what follows goes on from what came before."""
    own: list[Token] = field(default_factory=list)
    """The mentions that say what it is about. Those `beside` may narrow that."""
    beside: list[Token] = field(default_factory=list)
    other: list[Token] = field(default_factory=list)
    """What it is compared with, what it is a share of, and what it is divided by."""
    whole: list[Token] = field(default_factory=list)
    per: list[Token] = field(default_factory=list)
    without: list[Token] = field(default_factory=list)
    """The rows that it leaves out."""
    figures: list[tuple[Role, Token]] = field(default_factory=list)
    move: Token | None = None
    against: Token | None = None
    """The word that brings in what is compared."""
    when: Token | None = None
    base: Token | None = None
    until: Token | None = None
    """The end of a range of periods that starts at the base."""
    on: Token | None = None
    cues: dict[str, Token] = field(default_factory=dict)
    left: list[Token] = field(default_factory=list)
    has_verb: bool = False
    superlative: Token | None = None

    @property
    def named(self) -> bool:
        return any(mention.named for mention in self.own)

    def says(self, *cues: str) -> bool:
        return not self.cues.keys().isdisjoint(cues)
