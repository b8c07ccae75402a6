"""Finds a table's figures, and what it says of each: its name, its unit, and whether it adds up."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal

import pandas as pd

from jobs.profile.cells import Numbers, holds_numbers, read_numbers, settle_decimal
from jobs.profile.study import Question, Study
from jobs.profile.words import heading, in_prose, known_as, parted, pattern, says
from jobs.tables.dates import table_lexer
from nlg.check.precision import is_currency
from schemas.errors import DataError, UsageError, suggest

_BRACKETS = re.compile(r"\s*[(（\[]([^()（）\[\]]*)[)）\]]")
_YEAR_PHRASE = re.compile(r"\b(?:am |in |as of )?(?:\d\d?\.\d\d?\.)?(?:19|20)\d\d\b")
_MOST_KINDS = 80
_PERCENT = Decimal("0.01")


@dataclass(eq=False)
class Figure:
    name: str
    """As the table has it."""
    column: str
    numbers: Numbers
    where: dict[str, str] = field(default_factory=dict)
    said: str = ""
    """All that describes it."""
    label: str = ""
    unit: str = ""
    scale: Decimal = Decimal(1)
    counter: str = ""
    kind: Literal["flow", "balance", "parts", "rate"] | None = None
    """A flow adds up over members and periods, and a balance over members. Of `parts`, only the latter is known."""

    @property
    def adds_up(self) -> bool:
        return self.kind in ("flow", "balance", "parts")


def find_figures(study: Study, typed: bool) -> tuple[list[Figure], list[str]]:
    """Also gives the columns that say which figure a row holds."""
    unpivot = study.source.get("unpivot")
    columns = [unpivot["value"]] if unpivot else [name for name in study.free if holds_numbers(study, name)]
    if not columns:
        raise DataError(f"{study.name} has no column of plain numbers.")
    decimal = settle_decimal(study, columns, typed)
    study.spent |= set(columns)
    units = [name for name in study.free if says("unit", name)]
    selectors = list(re.compile(unpivot["columns"]).groupindex) if unpivot else []
    if len(columns) == 1 and not selectors:
        selectors = _selector(study, units)
    study.spent |= {*units, *selectors}
    if selectors:
        study.spent |= {name for name in study.free if study.determines(selectors, name)}
    figures = []
    groups = study.rows.groupby(selectors, sort=False) if selectors else [((), study.rows)]
    for picked, rows in groups:
        for column in columns:
            name = " ".join(filter(None, (*picked, study.header if unpivot else "" if picked else column)))
            numbers = read_numbers(study, rows[column], decimal)
            if numbers.values.notna().any():
                figure = Figure(name, column, numbers, dict(zip(selectors, picked, strict=True)))
                stated = [list(filter(None, rows[unit].unique())) for unit in units]
                _describe(study, figure, stated, alone=len(columns) == 1 and not selectors)
                figures.append(figure)
    _shorten(figures)
    _take_answers(study, figures)
    return figures, selectors


def _shorten(figures: list[Figure]) -> None:
    """Under a merged header, a quantity needs no name of the one that it is a part of."""
    labels = [figure.label for figure in figures]
    for figure in figures:
        above = min((label for label in labels if figure.label.startswith(f"{label} ")), key=len, default="")
        rest = figure.label.removeprefix(above).strip(" -")
        if len(above.split()) > 1 and rest not in labels and known_as(rest.split()[0]):
            figure.label = rest


def _selector(study: Study, units: list[str]) -> list[str]:
    """The column whose values name the figures of a long table."""

    def names_figures(name: str) -> bool:
        values = study.values(name)
        if not 0 < len(values) <= _MOST_KINDS or says("code", name) or name in units:
            return False
        known = sum(bool(known_as(v)) or says("target", v) or says("actual", v) for v in values)
        sets_unit = any(
            len(study.values(unit)) > 1 and study.determines([name], unit) and not says("currency", unit)
            for unit in units
        )
        return says("indicator", name) or 2 * known > len(values) or (sets_unit and not values[0].isdigit())

    return [name for name in study.free if names_figures(name)][:1]


def _describe(study: Study, figure: Figure, stated: list[list[str]], alone: bool) -> None:
    if alone and says("anonymous", figure.name):
        figure.name = study.answers.measure or _named_in_title(study)
    elif alone and study.answers.measure:
        figure.name = " ".join([study.answers.measure, *(m[0] for m in _BRACKETS.finditer(figure.name))])
    own = [f"({values[0]})" for values in stated if len(values) == 1]
    figure.said = " ".join([figure.name, *own])
    figure.label = _label(figure.name)
    if all(
        name.isupper()
        for name in study.rows
        if name not in study.source.get("split", [{}])[0].get("values", ())
    ):
        figure.label = (
            figure.label if len(figure.label) < 4 and known_as(figure.label) else figure.label.lower()
        )
    known = known_as(figure.label)
    if says("never_adds", figure.said):
        figure.kind = "rate"
    elif says("balance", figure.label):
        figure.kind = "balance"
    elif says("flow", figure.label) or any(group.flow for group in known):
        figure.kind = "flow"
    counts = says("count", figure.name) or (bool(known) and all(group.kind == "count" for group in known))
    counts = counts and figure.kind != "rate" and not any(group.flow for group in known)
    signs = [f"({sign})" for sign in figure.numbers.signs]
    if not counts and (mixed := next((v for v in (*stated, figure.numbers.signs) if len(v) > 1), None)):
        raise DataError(
            f"{figure.name or figure.column} is in both {mixed[0]} and {mixed[1]}, which cannot be compared. "
            "Convert them, or save a file for each."
        )
    table = [line for line in (*study.title, *study.notes) if _gives_unit(line)]
    if figure.kind == "rate" and not alone:
        table = []
    # A spreadsheet's currency format is often dragged over a count.
    _take_unit(study, figure, [*own, figure.name] if counts else [*own, figure.name, *signs, *table], counts)
    if figure.unit == "percent" and not signs and figure.numbers.values.abs().max() <= 1:
        figure.unit = ""


def _gives_unit(line: str) -> bool:
    """A title or a note that is short, or has its unit in brackets, and is not about a rate."""
    found = heading(line).unit.name or heading(line).unit.worth
    return bool(found) and (len(line.split()) <= 12 or any(_is_unit(m[1]) for m in _BRACKETS.finditer(line)))


def _is_unit(text: str) -> bool:
    unit = heading(f"({text})").unit
    return bool(unit.name or unit.worth) or any(says(name, text) for name in ("plain", "thousands"))


def _take_unit(study: Study, figure: Figure, texts: list[str], counts: bool) -> None:
    """From the first of the texts that names one. A later text may add the scale of the same unit."""
    name, worth = "count" if counts else "", None
    for text in texts:
        text = re.sub(r"(?i)\b(?:chained|constant) (?:\(?\d{4}\)? )?", "", text)
        unit = heading(text).unit
        if name and unit.name and name[-1] != unit.name[-1] and "$" not in (name, unit.name) and not counts:
            continue
        if unit.name and name in ("", "$", "¥", "count") and not (counts and is_currency(unit.name)):
            name = unit.name if name != "$" or is_currency(unit.name) else name
            figure.counter = figure.counter or _counter(study, text, unit.name)
        if unit.name != "percent" or name == "percent":
            worth = worth or unit.worth or (Decimal(1000) if says("thousands", text) else None)
        name = name or ("count" if any(says("plain", m[1]) for m in _BRACKETS.finditer(text)) else "")
    name = {"$": "USD", "¥": "CNY" if study.language == "zh" else "", "points": "count"}.get(name, name)
    figure.unit = name if not name or name == "percent" or is_currency(name) else "count"
    figure.scale = _PERCENT if name == "percent" else worth or Decimal(1)
    figure.kind = "rate" if name == "percent" else figure.kind


def _counter(study: Study, text: str, unit: str) -> str:
    """What follows a figure: the unit of a physical quantity, or what a price is for."""
    inside = next((m[1] for m in _BRACKETS.finditer(text) if _is_unit(m[1])), "")
    if is_currency(unit) or unit in ("percent", "points"):
        per = pattern("per").search(inside) if unit != "percent" else None
        return (per[0] if study.language == "zh" else per[0].replace("/", "per ")) if per else ""
    return unit if study.language == "zh" else " ".join(pattern("scale_words").sub("", inside).split())


def _label(name: str) -> str:
    label = _BRACKETS.sub(lambda m: "" if _is_unit(m[1]) or heading(m[1]).times else m[0], parted(name))
    read = heading(label)
    # The unit in "current-dollar GDP" is part of the name.
    if (is_currency(read.unit.name) or (read.unit.worth or 0) > 1) and "- " not in read.label:
        label = read.label or label
    label = _YEAR_PHRASE.sub("", label).strip("% ")
    return in_prose(pattern("trailing_total").sub("", label))


def _named_in_title(study: Study) -> str:
    """A line that names the indicator, a short title, or else the vocabulary's words in a long one."""
    if named := next((line for line in study.title if pattern("named").match(line)), None):
        return pattern("named").sub("", named)
    for line in study.title:
        if len(_label(line).split()) <= 3 and known_as(line) and not re.search("[:：]", line):
            return line
        kinds = {group.means for group in known_as(line)}
        tokens = [t for t in table_lexer().tokens(line) if kinds & {name for name, mode in t.classes if mode}]
        if len(kinds) == 1 and tokens and not says("never_adds", _BRACKETS.sub("", line)):
            return line[tokens[-1].start : tokens[-1].end]
    return ""


def _take_answers(study: Study, figures: list[Figure]) -> None:
    def named(name: str) -> Figure:
        for figure in figures:
            if name.strip().casefold() in (figure.name.casefold(), figure.label.casefold()):
                return figure
        raise UsageError(f"There are no figures named {name!r}. {suggest(name, (f.name for f in figures))}")

    for answer in sorted(study.answers.units, key=lambda answer: "=" not in answer):
        name, _, unit = answer.rpartition("=")
        unstated = [f for f in figures if not f.unit and (len(figures) == 1 or f.kind != "rate")]
        for figure in [named(name)] if name else unstated:
            scale, figure.counter = figure.scale, ""
            _take_unit(study, figure, [f"({unit})"], counts=False)
            if says("fraction", unit):
                figure.unit, figure.kind = "percent", "rate"
            elif re.fullmatch("[A-Z]{3}", unit):
                figure.unit = unit
            if not figure.unit:
                raise UsageError(
                    f"Cannot read the unit {unit!r}. Write a currency such as EUR or 'USD thousands', "
                    "count, percent (for 5.2), fraction (for 0.052) or number."
                )
            if figure.scale == 1 < scale:
                figure.scale = scale
    for name in study.answers.sums:
        named(name).kind = "flow"
    for name in study.answers.balances:
        named(name).kind = "balance"


def usable(study: Study, figures: list[Figure]) -> list[Figure]:
    """Those with a name and a unit. It asks if there are none."""
    kept = [figure for figure in figures if figure.unit and figure.label]
    if kept:
        return kept
    lead = min(figures, key=lambda figure: not known_as(figure.label))
    how = "--unit, such as --unit USD, --unit 'EUR thousands', --unit count or --unit percent"
    if not lead.label:
        raise Question(
            "What do the figures measure? The table does not say. Give --measure NAME"
            + ("." if lead.unit else f" and {how}.")
        )
    raise Question(f"What unit is {lead.name} in? The table does not say. Give {how}.")


def side_by_side(study: Study, figures: list[Figure], by: list[str]) -> pd.DataFrame:
    """A column for each figure, with the rows of a long table brought together."""
    frame = pd.DataFrame({i: f.numbers.values.reindex(study.rows.index) for i, f in enumerate(figures)})
    return frame.groupby([study.rows[name] for name in by], sort=False).sum(min_count=1) if by else frame
