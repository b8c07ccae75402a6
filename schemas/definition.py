"""A report definition, as its YAML file spells it."""

import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from schemas import formula
from schemas.base import Language, Model
from schemas.calendar import Calendar
from schemas.contest import Contest
from schemas.digest import Digest
from schemas.fact import SUBJECT
from schemas.flag import Rule, Severity, When
from schemas.formula import Condition
from schemas.legend import Basis, Legend, Length, Meaning, Noun, Ranking, Unit
from schemas.schedule import Schedule
from schemas.source import Columns, Filter, Source
from schemas.style import Style
from schemas.vocabulary import Vocabulary

T = TypeVar("T")
Id = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_]*$")]
Words = Annotated[str, Field(pattern=r"^[^\s{}]+( [^\s{}]+)*$")]
Label = Words | dict[str, Words]
Text = str | dict[str, str]
PARENT_ROWS = "subject.parent.rows"
_HISTORY = {"day": 60, "week": 60, "month": 36, "quarter": 16, "year": 10}
_SHARED = {
    "unit",
    "of",
    "formula",
    "good",
    "gap",
    "say_between",
    "out_of",
    "by",
    "target",
    "importance",
    "prices",
}


def _arithmetic(text: str) -> str:
    parsed = formula.parse(text)
    if formula.is_condition(parsed) or any(formula.names(parsed, "sum")) or not any(formula.names(parsed)):
        raise ValueError("Write arithmetic on other measures, such as 'profit / revenue'.")
    return text


def _plural(noun: str) -> str:
    if not noun.isascii():
        return noun
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else f"{noun}s"


class Level(Model):
    """A kind of entity, and where to find it."""

    source: str | None = None
    """By default the first source."""
    key: Columns = Field(min_length=1)
    name: str | None = None
    """The column of display names. By default, and where it is empty, the key."""
    article: bool = False
    """Whether names take "the"."""


class Parent(Model):
    """What the subjects are part of: one whole, or several regions."""

    key: Columns = []
    """The columns that say which of several parents a subject is in."""
    name: str | None = None
    """With a key, the column of the parents' names. By default the key."""
    label: Label | None = None
    """Without a key, what the whole is called, such as "the nation"."""
    rows: Filter | None = None
    """Matches the rows that hold a parent's own figures. By default its subjects' are added up."""

    @model_validator(mode="after")
    def _one_or_several(self) -> Self:
        if bool(self.key) == bool(self.label) or (self.name and not self.key):
            raise ValueError("Give a label for one whole, or a key and perhaps a name for several parents.")
        return self


class Subject(Level):
    noun: Label
    plural: Label | None = None
    """By default the regular English plural."""
    parent: Parent | None = None


class Breakdown(Level):
    """Members within a subject. Their source also needs the subject's key and the calendar's column."""

    parent: str | None = None
    noun: Label | None = None
    """By default the breakdown's name."""
    plural: Label | None = None
    total: Filter | None = None
    """Matches rows that hold the subject's total. They give its figures, and are no member."""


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
    by: Columns = []
    """The breakdowns that explain its changes, from the top of the hierarchy down."""
    target: str | None = None
    """The measure that holds its budget or target."""
    importance: Decimal = Field(default=Decimal(1), ge=0, le=10)
    """Multiplies the score of every fact about it."""
    counter: Label | None = None
    """What follows its figures, such as "a barrel" or 人."""
    prices: Literal["current", "constant"] | None = None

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
    when: When
    periods: int = Field(default=1, ge=1, le=24)
    """How many periods running the condition must hold."""
    severity: Severity = "warning"
    title: Label | None = None
    """What reports call the flag, such as "high arrears". By default its name."""
    label: Label = {"en": "limit", "zh": "警戒线"}
    """What the text calls the threshold."""


class Definition(Model):
    name: str = Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,99}$")
    title: Text | None = None
    credit: Text | None = None
    """Whose data it is, printed under every report."""
    note: Text | None = None
    """The scope, printed under every report."""
    language: Language | Annotated[list[Language], Field(min_length=1)] = "en"
    """With several, each subject gets a report in each."""
    length: Length = "standard"
    vocabulary: list[str] = []
    """Built-in packs by name, or YAML files relative to the definition."""
    schedule: str | Schedule | None = None
    """A cron expression, or the settings in full."""
    digests: list[Digest] = []
    """Who is told of what each run publishes."""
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
    style: Style = Style()
    """The house style, learned from past reports."""

    @property
    def languages(self) -> list[Language]:
        return list(dict.fromkeys(self.language)) if isinstance(self.language, list) else [self.language]

    @property
    def scheduled(self) -> Schedule:
        return self.schedule if isinstance(self.schedule, Schedule) else Schedule(cron=self.schedule)

    @property
    def levels(self) -> dict[str, Level]:
        return {SUBJECT: self.subject, **self.breakdowns}

    @property
    def has_season(self) -> bool:
        return bool(self.contest and self.contest.season)

    @property
    def history(self) -> int:
        usual = 0 if self.contest else _HISTORY[self.calendar.grain]
        return usual if self.calendar.history is None else self.calendar.history

    @property
    def looks_back(self) -> bool:
        return bool(self.history or self.flags)

    @property
    def targets(self) -> dict[str, Measure]:
        """The columns that serve only as targets. They may run ahead of the data."""
        named = [measure.target for measure in self.measures.values() if measure.target]
        actual = self.inputs(*(name for name, measure in self.measures.items() if measure.target))
        return {name: measure for name, measure in self.inputs(*named).items() if name not in actual}

    def source_of(self, level: str) -> str:
        return self.levels[level].source or next(iter(self.sources))

    def inputs(self, *names: str | None, within: tuple[str, ...] = ()) -> dict[str, Measure]:
        """The measures that these rest on and that come straight from a column."""
        found: dict[str, Measure] = {}
        for name in (name for name in names if name and name in self.measures and name not in within):
            measure = self.measures[name]
            used = formula.names(formula.parse(measure.formula)) if measure.formula else None
            found |= self.inputs(*used, within=(*within, name)) if used else {name: measure}
        return found

    def read_measures(self, level: str) -> dict[str, Measure]:
        """The measures that are read from the columns of a level's rows."""
        own = {name: m for name, m in self.measures.items() if m.of == level and m.column}
        return own | self.split_measures(level)

    def split_measures(self, level: str) -> dict[str, Measure]:
        """The subject's measures of which each member of a breakdown has a part."""
        split = (n for name, m in self.measures.items() if level in m.by for n in (name, m.target))
        return {name: m for name, m in self.inputs(*split).items() if m.aggregate != "given"}

    def only_splits(self, level: str) -> bool:
        """Whether a breakdown does nothing but divide up the subject's own rows."""
        split = self.split_measures(level)
        same_rows = self.source_of(level) == self.source_of(SUBJECT)
        return bool(split) and same_rows and self.read_measures(level).keys() == split.keys()

    def identity(self, level: str) -> list[str]:
        """The columns that identify an entity. In a hierarchy, one key under two parents is two members."""
        above = next((m.by[: m.by.index(level)] for m in self.measures.values() if level in m.by), [])
        return list(dict.fromkeys(column for name in (*above, level) for column in self.levels[name].key))

    def totals(self, level: str) -> dict[str, Filter]:
        """By field, the filters for rows of a level's source that hold the whole of other rows."""
        found = {f"breakdowns.{name}.total": b.total for name, b in self.breakdowns.items()}
        found[PARENT_ROWS] = self.subject.parent.rows if self.subject.parent else None
        shared = self.source_of(level) == self.source_of(SUBJECT)
        return {field: rows for field, rows in found.items() if rows and shared}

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

    def legend(self, vocabulary: Vocabulary, language: str) -> Legend:
        def local(text: T | dict[str, T] | None) -> T | None:
            return text.get(language) if isinstance(text, dict) else text

        def noun_of(level: Subject | Breakdown, name: str) -> Noun:
            one = local(level.noun) or name.replace("_", " ")
            return Noun(one=one, many=local(level.plural) or _plural(one))

        def meaning(name: str, measure: Measure) -> Meaning:
            return Meaning(
                **measure.model_dump(include=_SHARED),
                adds_up=measure.aggregate == "sum",
                counter=local(measure.counter),
                basis=min(self.input_bases(name), default="period"),
                label=local(measure.label) or name.replace("_", " "),
                synonyms=local(measure.synonyms) or [],
                negative=local(measure.negative),
                note=local(measure.note),
            )

        def rule(name: str, flag: Flag) -> Rule:
            return Rule(
                **flag.model_dump(include={"when", "periods", "severity"}),
                title=local(flag.title) or name.replace("_", " "),
                label=(local(flag.label) or "limit").removeprefix("the "),
            )

        noun, parent = noun_of(self.subject, SUBJECT), self.subject.parent
        whole = local(parent.label) if parent else None
        own = [name for name, measure in self.measures.items() if measure.of == SUBJECT]
        return Legend(
            title=local(self.title) or self.name,
            language=language,
            credit=local(self.credit),
            note=local(self.note),
            noun=noun.one,
            plural=noun.many,
            nouns={name: noun_of(breakdown, name) for name, breakdown in self.breakdowns.items()},
            whole=whole,
            length=self.length,
            trading_days=self.calendar.trading_days,
            grain=self.calendar.grain,
            bases=self.calendar.bases,
            measures={name: meaning(name, measure) for name, measure in self.measures.items()},
            flags={name: rule(name, flag) for name, flag in self.flags.items()},
            ranks=self.ranks,
            sections=[own] if self.sections is None else self.sections,
            contest=self.contest,
            with_article=[name for name, level in self.levels.items() if level.article],
            terms=vocabulary.terms,
            synonyms=vocabulary.synonyms,
        )


class LoadedDefinition(Model):
    """A definition, with the vocabulary that it names and the folder that its paths start from."""

    definition: Definition
    legends: list[Legend]
    """One for each language."""
    folder: Path

    @property
    def legend(self) -> Legend:
        """The first, for what is the same in all."""
        return self.legends[0]
