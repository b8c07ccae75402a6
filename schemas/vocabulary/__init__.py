"""Vocabulary packs: the domain words that drafts use, models may choose and the checker reads."""

from typing import Literal, Self

from pydantic import RootModel, model_validator

from schemas.base import Model

Sense = Literal[
    "up", "down", "swing", "win", "lose", "draw", "lead", "trail", "top", "tally", "add", "home", "away"
]
Size = Literal["small", "large"]


class Term(Model):
    sense: Sense
    verb: tuple[str, str, str, str] | None = None
    """The plain, third-person, past and -ing forms."""
    noun: str | None = None
    phrase: str | None = None
    """An adverb or a fixed phrase, such as "up" or "at home"."""
    size: Size | None = None
    """True only of a change or a margin of this size."""
    gap: bool = False
    """Said only of a gap, such as a loss or a margin."""

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if not (self.verb or self.noun or self.phrase):
            raise ValueError("Give a verb, a noun or a phrase.")
        if any(c.isdigit() or c in "{}" for c in f"{self.verb}{self.noun}{self.phrase}"):
            raise ValueError("A term may hold no digit and no brace.")
        return self


class Pack(RootModel[dict[str, list[Term]]]):
    """Terms by language. Drafts use the first term that fits."""
