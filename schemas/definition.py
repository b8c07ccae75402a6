"""A report definition, as its YAML file spells it."""

from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from schemas import formula
from schemas.base import Model
from schemas.calendar import Calendar
from schemas.fact import SUBJECT
from schemas.legend import Basis, Condition, Contest, Legend, Meaning, Ranking, Severity, Threshold, Unit
from schemas.source import Columns, Filter, Source
from schemas.vocabulary import Vocabulary

T = TypeVar("T")
Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Language = Literal["en"]
Words = Annotated[str, Field(pattern=r"^[^\s{}]+( [^\s{}]+)*$")]
Label = Words | dict[str, Words]
Text = str | dict[str, str]


def _arithmetic(text: str) -> str:
    parsed = formula.parse(text)
    if formula.is_condition(parsed) or any(formula.names(parsed, "sum")) or not any(formula.names(parsed)):
        raise ValueError("Write arithmetic on other measures, such as 'profit / revenue'.")
    return text


def _threshold(text: str) -> str:
    parsed = formula.parse(text)
    if not formula.is_condition(parsed) or [getattr(a, "op", "") for a in parsed.args] != [
        "measure",
        "number",
    ]:
        raise ValueError("Write a measure, a comparison and a number, such as 'arrears_ratio > 5%'.")
    return text


class Level(Model):
    """A kind of entity, and where to find it."""

    source: str | None = None
    """By default the first source."""
    key: Columns = Field(min_length=1)
    name: str | None = None
    """The column of display names. By default, and where it is empty, the key."""


class Subject(Level):
    noun: Label
    plural: Label | None = None
    """By default the noun with an s."""


class Breakdown(Level):
    """Members within a subject. Their source also needs the subject's key and the calendar's column."""

    parent: str | None = None
    article: bool = False
    """Whether names take "the"."""


class Measure(Model):
    column: str | None = None
    aggregate: Literal["sum", "closing", "given"] | None = None
    """How a period's rows combine: added, the last date's, or one value taken as it is."""
    where: Filter = {}
    scale: Decimal = Field(default=Decimal(1), gt=0)
    """What one unit of the column is worth: 1000000 for millions, 0.01 for a percentage written as 5.2."""
    formula: Annotated[str, AfterValidator(_arithmetic)] | None = None
    """Arithmetic on other measures, done after they are aggregated."""
    of: str = SUBJECT
    """The breakdown that it describes, if not the subject."""
    unit: Unit
    """A currency code, percent, ratio or count."""
    basis: Basis | None = None
    """By default the period or, for a formula, its inputs' basis."""
    breaks: list[date] = []
    """First days of a new series. No comparison crosses one."""
    good: Literal["up", "down"] | None = None
    label: Label | None = None
    """As written in mid-sentence, with "the" if it needs one. By default the measure's name."""
    synonyms: list[Words] | dict[str, list[Words]] = []
    negative: Label | None = None
    """Its name when below zero, such as "net loss"."""
    gap: bool = False
    """Whether it widens and narrows."""
    note: Text | None = None
    """Scope or price basis, printed under any report that uses the measure."""
    say_between: tuple[Decimal, Decimal] | None = None
    """Values outside this range mean little, and are left out unless flagged."""
    out_of: str | None = None
    """The measure that counts its attempts, as in "7 of 12"."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if (self.column is None) == (self.formula is None):
            raise ValueError("Give either column or formula.")
        if self.column and not self.aggregate:
            raise ValueError("Say how its rows combine: add aggregate: sum, closing or given.")
        if self.formula and (self.aggregate or self.where or self.breaks or self.scale != 1):
            raise ValueError("Move aggregate, where, scale and breaks to the measures that the formula uses.")
        if self.aggregate == "sum" and (
            self.unit in ("percent", "ratio") or self.basis not in (None, "period")
        ):
            raise ValueError(
                "Ratios, annual rates and year-to-date figures do not add up. "
                "Use aggregate: given, or a formula over summed measures."
            )
        return self


class Flag(Model):
    when: Annotated[str, AfterValidator(_threshold)]
    severity: Severity = "warning"
    label: Label = "limit"
    """What the text calls the threshold."""


class Definition(Model):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,99}$")
    title: Text | None = None
    credit: Text | None = None
    """Whose data it is, printed under every report."""
    note: Text | None = None
    """The scope, printed under every report."""
    language: Language = "en"
    vocabulary: list[str] = []
    """Built-in packs by name, or YAML files relative to the definition."""
    schedule: str | None = None
    """A cron expression in the calendar's time zone. Without one, the DAG runs only when triggered."""
    sources: dict[Id, Source] = Field(min_length=1)
    subject: Subject
    breakdowns: dict[Id, Breakdown] = {}
    calendar: Calendar
    measures: dict[Id, Measure] = Field(min_length=1)
    require: list[Condition] = []
    """A subject whose figures break one of these is skipped."""
    flags: dict[Id, Flag] = {}
    ranks: list[Ranking] = []
    sections: list[list[str]] | None = None
    """Paragraphs, as lists of measures. By default one with all the subject's measures."""
    contest: Contest | None = None

    @property
    def levels(self) -> dict[str, Level]:
        return {SUBJECT: self.subject, **self.breakdowns}

    def source_of(self, level: str) -> str:
        return self.levels[level].source or next(iter(self.sources))

    def read_measures(self, level: str) -> dict[str, Measure]:
        """A level's measures that come straight from a column."""
        return {name: m for name, m in self.measures.items() if m.of == level and m.column}

    def input_bases(self, name: str, within: tuple[str, ...] = ()) -> set[Basis]:
        measure = self.measures.get(name)
        if measure is None or name in within:
            return set()
        if measure.basis or not measure.formula:
            return {measure.basis or "period"}
        inputs = formula.names(formula.parse(measure.formula))
        bases = {basis for used in inputs for basis in self.input_bases(used, (*within, name))}
        # Annual rates cancel in a ratio.
        return {"period"} if bases == {"annual_rate"} and measure.unit in ("percent", "ratio") else bases

    def legend(self, vocabulary: Vocabulary) -> Legend:
        def local(text: T | dict[str, T]) -> T | None:
            return text.get(self.language) if isinstance(text, dict) else text

        def meaning(name: str, measure: Measure) -> Meaning:
            return Meaning(
                **measure.model_dump(
                    include={"unit", "of", "formula", "good", "gap", "say_between", "out_of"}
                ),
                basis=min(self.input_bases(name), default="period"),
                label=local(measure.label) or name.replace("_", " "),
                synonyms=local(measure.synonyms) or [],
                negative=local(measure.negative),
                note=local(measure.note),
            )

        def threshold(flag: Flag) -> Threshold:
            rule = formula.parse(flag.when)
            return Threshold(
                measure=next(formula.names(rule)),
                comparison=rule.op,
                limit=Decimal(next(formula.names(rule, "number"))),
                label=(local(flag.label) or "limit").removeprefix("the "),
                severity=flag.severity,
            )

        noun = local(self.subject.noun) or SUBJECT
        own = [name for name, measure in self.measures.items() if measure.of == SUBJECT]
        return Legend(
            title=local(self.title) or self.name,
            language=self.language,
            credit=local(self.credit),
            note=local(self.note),
            noun=noun,
            plural=local(self.subject.plural) or f"{noun}s",
            grain=self.calendar.grain,
            bases=self.calendar.bases,
            measures={name: meaning(name, measure) for name, measure in self.measures.items()},
            flags={name: threshold(flag) for name, flag in self.flags.items()},
            ranks=self.ranks,
            sections=[own] if self.sections is None else self.sections,
            contest=self.contest,
            with_article=[name for name, breakdown in self.breakdowns.items() if breakdown.article],
            terms=vocabulary.terms,
            synonyms=vocabulary.synonyms,
        )


class LoadedDefinition(Model):
    """A definition, with the vocabulary that it names and the folder that its paths start from."""

    definition: Definition
    legend: Legend
    folder: Path
