"""Vocabulary packs: the domain words that drafts use, models may choose and the checker reads."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Discriminator, RootModel, Tag, model_validator

from schemas.base import Model

_OfChange = Literal["up", "down", "swing"]
_OfResults = Literal["win", "lose", "draw", "lead", "trail", "rally", "recover", "outdo", "home", "away"]
_OfFigures = Literal["tally", "add", "allow", "miss", "attempt", "blank", "shutout", "likewise", "counter"]
_OfMembers = Literal["top", "high", "best", "next", "feat", "absent", "unrivalled"]
_OfSeasons = Literal["run", "ended", "gain", "slip", "stay", "first", "last", "points", "table"]
_Nouns = Literal["side", "both", "rival", "member", "another", "game", "plain"]
_BeyondEvidence = Literal["elsewhere", "unseen", "throughout", "fixture"]
Sense = Literal[_OfChange, _OfResults, _OfFigures, _OfMembers, _OfSeasons, _Nouns, _BeyondEvidence]
Size = Literal["small", "large"]


def _split(given: object) -> object:
    return [part.strip() for part in given.split(",")] if isinstance(given, str) else given


Phrases = Annotated[list[str], BeforeValidator(_split)]
"""A list, or one line with commas."""


class Term(Model):
    sense: Sense
    language: str = ""
    verb: tuple[str, str, str, str] | None = None
    """The plain, third-person, past and -ing forms."""
    noun: str | None = None
    phrase: str | None = None
    """An adverb or a fixed phrase, such as "up" or "at home"."""
    also: Phrases = []
    """Words that are read but never written. A + marks a regular verb or noun, as in "climb+"."""
    size: Size | None = None
    """True only of a change or a margin of this size."""
    gap: bool = False
    """Said only of a gap, such as a loss or a margin."""
    reaches: tuple[int, int] | None = None
    """For a feat: how many of a member's figures reach what level."""
    about: str | None = None
    """All that it is said of: a measure by its name or label, a kind of run, a record or a place."""

    @model_validator(mode="after")
    def _has_words(self) -> Self:
        if not (self.verb or self.noun or self.phrase or self.also):
            raise ValueError("Give a verb, a noun, a phrase or also.")
        if any(c.isdigit() or c in "{}" for c in f"{self.verb}{self.noun}{self.phrase}"):
            raise ValueError("A term may hold no digit and no brace.")
        if (self.sense == "feat") != (self.reaches is not None):
            raise ValueError("Give reaches to a feat, and to nothing else.")
        return self

    def written_in(self, language: str) -> bool:
        return self.language == language and bool(self.verb or self.noun or self.phrase)


class Synonyms(Model):
    """Words that may stand for each other in a label. Groups with one name join, across languages too."""

    means: str
    words: Phrases = []
    negative: Phrases = []
    """Words for it when it is below zero."""
    hints: Phrases = []
    """Words that point to it only if nothing else does."""
    none: Phrases = []
    """Words that say it is zero."""
    kind: Literal["quantity", "count", "outgoing", "qualifier"] | None = None
    """A quantity is never taken for another, nor is a count, which is never money, nor an outgoing,
    which tables may show as negative. A qualifier in the text must be in the label too."""
    flow: bool = False
    """Its periods add up, as a year's revenue is its quarters'."""
    good: Literal["up", "down"] | None = None


Entry = Annotated[
    Annotated[Term, Tag("[term]")] | Annotated[Synonyms, Tag("[synonyms]")],
    Discriminator(lambda given: "[synonyms]" if isinstance(given, dict) and "means" in given else "[term]"),
]


class Pack(RootModel[dict[str, list[Entry]]]):
    """Entries by language. Drafts use the first term that fits."""


class Vocabulary(NamedTuple):
    terms: list[Term]
    synonyms: list[Synonyms]

    @classmethod
    def of(cls, packs: list[Pack]) -> "Vocabulary":
        entries = [(code, entry) for pack in packs for code, some in pack.root.items() for entry in some]
        return cls(
            [e.model_copy(update={"language": code}) for code, e in entries if isinstance(e, Term)],
            [e for _, e in entries if isinstance(e, Synonyms)],
        )
