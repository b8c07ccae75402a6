"""What a report's words mean: a definition's meaning and vocabulary, in one language."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from schemas import formula
from schemas.base import Model, digest
from schemas.calendar import NOW, Base, Grain
from schemas.fact import SUBJECT, Form, against, value
from schemas.source import Filter
from schemas.vocabulary import Synonyms, Term, Vocabulary

Unit = Annotated[str, Field(pattern=r"^([A-Z]{3}|percent|ratio|count)$")]
Basis = Literal["period", "year_to_date", "annual_rate"]
Severity = Literal["info", "warning", "critical"]


def _condition(text: str) -> str:
    parsed = formula.parse(text)
    if not formula.is_condition(parsed) or not any(formula.names(parsed)):
        raise ValueError("Write a comparison of measures, such as 'home + away = total'.")
    return text


Condition = Annotated[str, AfterValidator(_condition)]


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
    total: bool = False
    """A column that holds the whole of the others."""


class Threshold(Model):
    """A flag's rule."""

    measure: str
    comparison: str
    limit: Decimal
    label: str
    severity: Severity


class Ranking(Model):
    measure: str
    by: Literal["value", "growth"] = "value"

    def ranked(self, bases: list[Base]) -> Form:
        return against("growth", self.measure, bases[0]) if self.by == "growth" else value(self.measure)


class Role(Model):
    """Some of a side's members, such as its substitutes."""

    when: Condition
    """A condition on their measures, such as `started = 0`."""
    words: list[str] = Field(min_length=1)


class Contest(Model):
    sides: str
    """The breakdown that holds the two sides."""
    score: str
    home: Filter | None = None
    """Matches the home side's rows."""
    checkpoints: list[str] = []
    """Running scores, such as at halftime, in order."""
    segments: list[str] = []
    """Scores of single periods of play, in order."""
    overtime: str | None = None
    close: Decimal | None = None
    """The largest margin that counts as narrow."""
    wide: Decimal | None = None
    """The smallest margin that counts as a rout."""
    performance: str | None = None
    """The measure that picks each side's leading members."""
    notable: dict[str, Decimal] = {}
    """Other measures of theirs, each mentioned from this value up."""
    record: list[str] = []
    """The measures behind a side's record, such as wins and losses, in the order written."""
    roles: dict[str, Role] = {}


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
    flags: dict[str, Threshold] = {}
    ranks: list[Ranking] = []
    sections: list[list[str]] = []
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
