"""What a report's words mean: a definition's meaning and vocabulary, in one language."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from schemas import formula
from schemas.base import Model, digest
from schemas.calendar import NOW, Base, Grain
from schemas.contest import Contest
from schemas.fact import SUBJECT, Form, against, value
from schemas.flag import Rule
from schemas.vocabulary import Synonyms, Term, Vocabulary

Unit = Annotated[str, Field(pattern=r"^([A-Z]{3}|percent|ratio|count)$")]
Basis = Literal["period", "year_to_date", "annual_rate"]
Length = Literal["short", "standard", "long"]


class Meaning(Model):
    """A measure, as the reader of a report meets it."""

    unit: str
    label: str
    synonyms: list[str] = []
    negative: str | None = None
    of: str = SUBJECT
    formula: str | None = None
    basis: Basis = "period"
    good: Literal["up", "down"] | None = None
    gap: bool = False
    note: str | None = None
    say_between: tuple[Decimal, Decimal] | None = None
    out_of: str | None = None
    by: list[str] = []
    target: str | None = None
    importance: Decimal = Decimal(1)
    counter: str | None = None
    prices: Literal["current", "constant"] | None = None
    adds_up: bool = False
    """Its periods add up."""
    total: bool = False
    """A column that holds the whole of the others."""


class Ranking(Model):
    measure: str
    by: Literal["value", "growth"] = "value"

    def ranked(self, bases: list[Base]) -> Form:
        return against("growth", self.measure, bases[0]) if self.by == "growth" else value(self.measure)


class Noun(Model):
    one: str
    many: str


class Legend(Model):
    """Stored with every version. It says nothing of where the data lives."""

    title: str
    language: str
    credit: str | None = None
    note: str | None = None
    noun: str
    plural: str
    grain: Grain
    bases: list[Base]
    measures: dict[str, Meaning]
    flags: dict[str, Rule] = {}
    ranks: list[Ranking] = []
    sections: list[list[str]] = []
    length: Length = "standard"
    nouns: dict[str, Noun] = {}
    """Of each breakdown."""
    whole: str | None = None
    """The name of the one parent that all the subjects share."""
    trading_days: bool = False
    contest: Contest | None = None
    with_article: list[str] = []
    """Breakdowns whose names take "the"."""
    terms: list[Term]
    """In every language, since the text checked may be in any."""
    synonyms: list[Synonyms] = []
    declared: bool = True
    """False if it was inferred from a table's own labels."""

    @classmethod
    def blank(cls, vocabulary: Vocabulary) -> Self:
        """For tables that come with no definition."""
        words = dict.fromkeys(("title", "language", "noun", "plural"), "") | vocabulary._asdict()
        return cls(**words, grain="year", bases=["year_ago"], measures={}, declared=False)

    @cached_property
    def hash(self) -> str:
        return digest(self.model_dump_json())

    @cached_property
    def reported(self) -> list[str]:
        """The subject's measures that a report may speak of."""
        listed = [name for section in self.sections for name in section]
        listed += [threshold.measure for rule in self.flags.values() for threshold in rule.thresholds]
        listed += [ranking.measure for ranking in self.ranks]
        listed += [target for name in listed if (target := self.measures[name].target)]
        return list(dict.fromkeys(listed))

    def noun_of(self, level: str) -> Noun:
        return self.nouns.get(level) or Noun(one=self.noun, many=self.plural)

    def formula_of(self, measure: str, who: str = SUBJECT, when: str = NOW) -> Form | None:
        text = self.measures[measure].formula if measure in self.measures else None
        return formula.bind(formula.parse(text), who, when) if text else None

    def comparable(self, measure: str, base: str) -> bool:
        # The year-to-date spans of neighbouring periods differ in length.
        return base != "prior" or self.measures[measure].basis != "year_to_date"

    def inputs(self, measure: str) -> list[str]:
        """The measures read from the source that this one rests on."""
        text = self.measures[measure].formula
        if not text:
            return [measure]
        return list(
            dict.fromkeys(n for name in formula.names(formula.parse(text)) for n in self.inputs(name))
        )
