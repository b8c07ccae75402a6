"""Finds a table's figures, and what it says of each: its name, its unit, and whether it adds up."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

from jobs.profile.cells import Numbers, holds_numbers, read_numbers, settle_decimal
from jobs.profile.names import are_places, spell_alike
from jobs.profile.study import Question, Study, listed
from jobs.profile.titles import measure_in_title
from jobs.profile.units import BRACKETS, Stated, answered, is_unit, stated_in, states_unit
from jobs.profile.words import heading, in_prose, known_as, parted, pattern, says
from nlg.check.precision import is_currency
from schemas.errors import DataError, UsageError, suggest
from schemas.source import Unpivot

_YEAR_PHRASE = re.compile(r"\b(?:am |in |as of )?(?:\d\d?\.\d\d?\.)?(?:19|20)\d\d(?:年|\b)")
_MOST_KINDS = 200
_HOW = "--unit, such as --unit USD, --unit 'EUR thousands', --unit percent or --unit number"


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
    stated: Stated = field(default_factory=Stated)
    kind: Literal["flow", "balance", "parts", "rate"] | None = None
    """A flow adds up over members and periods, and a balance only over members. So do `parts`, at least."""

    @property
    def unit(self) -> str:
        return self.stated.unit

    @property
    def lacks_unit(self) -> bool:
        """Whole numbers that no word calls money are taken to need none."""
        is_money = says("money", self.label) or any(
            g.kind in ("quantity", "outgoing") for g in known_as(self.label)
        )
        return not self.unit and (self.numbers.step < 1 or is_money or self.kind == "balance")

    @property
    def adds_up(self) -> bool:
        return self.kind in ("flow", "balance", "parts")


def find_figures(study: Study) -> list[Figure]:
    numeric = [name for name in study.free if holds_numbers(study, name)]
    if "unpivot" not in study.source and _name_members(study, numeric):
        choices = "|".join(re.escape(name).replace("\\ ", " ") for name in numeric)
        study.unpivot(Unpivot(columns=choices, period=study.fresh("name"), value=study.fresh("value")))
        study.found.append(f"The columns {listed(numeric)} are members, and hold the same figure.")
    unpivot = study.source.get("unpivot")
    columns = [unpivot["value"]] if unpivot else numeric or _tally(study)
    if not columns:
        raise DataError(f"{study.name} has no column of plain numbers.")
    decimal = settle_decimal(study, columns)
    # Beside the periods, a column of many numbers is their total or their change.
    study.spent |= {
        *columns,
        *(c for c in numeric if c in study.rows and 2 * len(study.values(c)) > study.lines),
    }
    spell_alike(study)
    units = [
        name for name in study.free if says("unit", name) and any(map(_is_unit_name, study.values(name)))
    ]
    selectors = list(re.compile(unpivot["columns"]).groupindex) if unpivot else []
    study.selectors = selectors = selectors or (_selectors(study, units) if len(columns) == 1 else [])
    study.spent |= {*units, *selectors}
    if selectors and len(study.rows.drop_duplicates(selectors)) > 1:
        study.spent |= {n for n in study.free if len(study.values(n)) > 1 and study.determines(selectors, n)}
    figures = []
    for picked, rows in study.rows.groupby(selectors, sort=False) if selectors else [((), study.rows)]:
        for column in columns:
            above = study.header if unpivot else column
            # "Budget" needs the heading over it, and "Population" does not.
            is_whole_name = picked and not any(says(word, picked[0]) for word in ("target", "scenario"))
            name = " ".join(
                filter(
                    None, (*picked, "" if is_whole_name or (picked and says("anonymous", above)) else above)
                )
            )
            numbers = read_numbers(study, rows[column], decimal)
            if numbers.values.notna().any():
                figure = Figure(name, column, numbers, dict(zip(selectors, picked, strict=True)))
                stated = {unit: list(filter(None, rows[unit].unique())) for unit in units}
                _describe(study, figure, stated, alone=len(columns) == 1 and not selectors)
                figures.append(figure)
    if not figures:
        raise DataError(f"{study.name} has no plain numbers under {listed(columns)}.")
    _shorten(figures)
    _take_answers(study, figures)
    return figures


def _tally(study: Study) -> list[str]:
    """A list of tickets or visits holds no figure but their number."""
    ids = (name for name in study.free if says("identifier", name) and study.rows[name].is_unique)
    noun = in_prose(pattern("filler").sub("", in_prose(next(ids, ""))))
    if not noun or study.row_grain != "day" or len(study.period_values) == 1:
        return []
    study.found.append(f"The table has no figures, so its rows are counted, each as one {noun}.")
    name = study.constant(f"{noun}数量" if study.language == "zh" else f"{noun} count", "1")
    study.answers.sums.append(name)
    return [name]


def _is_unit_name(text: str) -> bool:
    return is_unit(text) or bool(re.fullmatch("[A-Z_]{2,8}", text))


def _name_members(study: Study, columns: list[str]) -> bool:
    """Whether the columns are regions or the like, rather than measures."""
    names = [name for name in columns if not says("total", name)]
    if len(names) < 2 or study.rows.duplicated(study.period).any() or len(columns) < len(study.free):
        return False
    measures = (known_as(name) or says("count", name) or states_unit(name) for name in names)
    return not any(measures) and bool(study.answers.measure or measure_in_title(study) or are_places(names))


def _selectors(study: Study, units: list[str]) -> list[str]:
    """The columns whose values name the figures of a long table."""
    varied = [unit for unit in units if len(study.values(unit)) > 1 and not says("currency", unit)]
    is_log = not study.source.get("unpivot") and len(study.period_values[0]) > len("2016-Q2")

    def names_figures(name: str) -> bool:
        values = study.values(name)
        if not 0 < len(values) <= _MOST_KINDS or says("identifier", name) or name in units:
            return False
        known = sum(bool(known_as(v)) or says("target", v) or says("actual", v) for v in values)
        sets_unit = not values[0].isdigit() and any(study.determines([name], unit) for unit in varied)
        is_member = says("own_unit", name) or (is_log and says("trait", name))
        return says("indicator", name) or (2 * known > len(values) > 1 and not is_member) or sets_unit

    found = [name for name in study.free if names_figures(name)][:1]
    section = study.section
    # On a statement, one name such as Other may stand in several sections.
    if found and section and found != [section] and len(study.free) == 2:
        return [section, *found] if study.rows.duplicated([*found, study.period]).any() else found
    return found or varied[:1]


def _describe(study: Study, figure: Figure, stated: dict[str, list[str]], alone: bool) -> None:
    if says("anonymous", figure.name) and alone:
        figure.name = study.answers.measure or measure_in_title(study)
    elif figure.where.keys() & stated.keys():
        figure.name = f"{study.answers.measure or measure_in_title(study)} ({figure.name})"
    elif alone and study.answers.measure:
        figure.name = " ".join([study.answers.measure, *(m[0] for m in BRACKETS.finditer(figure.name))])
    own = [f"({values[0]})" for values in stated.values() if len(values) == 1]
    figure.said, figure.label = " ".join([figure.name, *own]), _label(figure.name)
    if all(name.isupper() for name in study.header_names) and not (
        len(figure.label) < 4 and known_as(figure.label)
    ):
        figure.label = figure.label.lower()
    known = known_as(figure.label)
    if says("never_adds", figure.said):
        figure.kind = "rate"
    elif says("balance", figure.label) and not says("movement", figure.label):
        figure.kind = "balance"
    elif says("flow", figure.label) or any(group.flow for group in known):
        figure.kind = "flow"
    counts = says("count", figure.name) or (bool(known) and all(group.kind == "count" for group in known))
    counts = counts and figure.kind != "rate" and not any(g.flow and g.kind for g in known)
    figure.stated = _stated(study, figure, stated, counts, alone)
    if figure.unit == "percent":
        figure.kind = "rate"
    elif not figure.kind and any(says("pivoted", text) for text in (figure.name, *study.title)):
        figure.kind = "parts"


def _stated(study: Study, figure: Figure, columns: dict[str, list[str]], counts: bool, alone: bool) -> Stated:
    """The unit in its cells' format, its unit column, its heading, its cells, or else a title or a note."""
    shown = study.formats.get(figure.column, {})
    formats = Counter(shown[text] for text in figure.numbers.texts if text in shown)
    signs = figure.numbers.signs or [sign for sign, _ in formats.most_common(1) if sign]
    is_money = not counts and not says("rate", figure.name) and not stated_in([figure.name], "en").counter
    columns = {name: values for name, values in columns.items() if is_money or not says("currency", name)}
    for name, values in columns.items():
        if len(values) > 1 and (alone or says("currency", name)) and not stated_in([figure.name], "en").unit:
            raise Question(
                f"Which {name} should the reports use? {figure.name} is in {listed(values)}, "
                f"which cannot be added or compared. Give --where {f'{name}={values[0]}'!r}."
            )
    if len(signs) > 1:
        raise DataError(f"{figure.name} is in both {signs[0]} and {signs[1]}. Convert them to one.")
    units = [f"({values[0]})" for values in columns.values() if len(values) == 1]
    signs = [f"({sign})" for sign in signs]
    above = "" if counts or figure.kind == "rate" else study.header or figure.column
    table = [line for line in (*study.title, *study.notes) if states_unit(line)]
    if not alone and (counts or figure.kind == "rate"):
        table = []
    table = [line for line in table if alone or heading(line).unit.name != "percent" or "(" in line]
    # A spreadsheet's currency format is often dragged over a count.
    texts = [
        *(s for s in signs if s == "(fraction)"),
        figure.name,
        *units,
        above,
        *([] if counts else signs),
        *table,
    ]
    stated = stated_in(texts, study.language)
    # With no currency and nothing counted, (m) might be metres.
    if not stated.unit and not counts and not known_as(figure.label) and "(m)" in figure.name:
        return Stated()
    # Unmarked, 0.4 might be 0.4% or 40%.
    if stated.unit == "percent" and not signs and figure.numbers.values.abs().quantile(0.9) < 1.5:
        return Stated()
    unstated = (
        "count"
        if counts
        else "ratio"
        if says("ratio", figure.name) and figure.numbers.values.max() < 10
        else ""
    )
    return stated._replace(unit=stated.unit or unstated)


def _label(name: str) -> str:
    label = pattern("pivoted").sub("", parted(name))
    label = BRACKETS.sub(lambda m: "" if is_unit(m[1]) or heading(m[1]).times else m[0], label)
    read = heading(label)
    # The unit in "current-dollar GDP" is part of the name.
    if (is_currency(read.unit.name) or (read.unit.worth or 0) > 1) and "- " not in read.label:
        label = read.label or label
    if (last := name.split("_")[1:][-1:]) and says("physical", last[0]):
        label = label.removesuffix(last[0])
    label = re.sub(r" ?(?:%|\bpct)$", " percentage", _YEAR_PHRASE.sub("", label).strip())
    label = re.sub(r"(?i)\b(rate|margin|share|ratio|growth) percentage$", r"\1", label)
    return pattern("label_aside").sub("", in_prose(label)).strip()


def _shorten(figures: list[Figure]) -> None:
    """Under a merged header, a quantity needs no name of the one that it is a part of."""
    labels = [figure.label for figure in figures]
    for figure in figures:
        above = min((label for label in labels if figure.label.startswith(f"{label} ")), key=len, default="")
        rest = figure.label.removeprefix(above).strip(" -")
        if len(above.split()) > 1 and rest and rest not in labels and known_as(rest.split()[0]):
            figure.label = rest


def _take_answers(study: Study, figures: list[Figure]) -> None:
    def named(name: str) -> Figure:
        for figure in figures:
            if name.strip().casefold() in (figure.name.casefold(), figure.label.casefold()):
                return figure
        raise UsageError(f"There are no figures named {name!r}. {suggest(name, (f.name for f in figures))}")

    for answer in sorted(study.answers.units, key=lambda answer: "=" not in answer):
        name, _, unit = answer.rpartition("=")
        stated, unstated = answered(unit, study.language), [f for f in figures if not f.unit]
        if is_currency(stated.unit):
            # One currency is for the figures that are known to be money, if any are.
            money = [f for f in unstated if known_as(f.label) or f.adds_up or says("money", f.label)]
            unstated = [f for f in money if not says("rate", f.label)] or unstated
        for figure in [named(name)] if name else unstated:
            keeps_scale = stated.scale == 1 < figure.stated.scale and stated.unit != "percent"
            figure.stated = stated._replace(scale=figure.stated.scale) if keeps_scale else stated
            figure.kind = "rate" if stated.unit == "percent" else figure.kind
    for name in study.answers.sums:
        named(name).kind = "flow"
    for name in study.answers.balances:
        named(name).kind = "balance"


def reportable(study: Study, figures: list[Figure]) -> list[Figure]:
    """One of unknown unit is given as a plain number, unless that could mislead. It asks if none is left."""
    # Periods are laid side by side for print, where figures are so often in thousands or millions.
    in_print = "unpivot" in study.source and not any(f.unit or f.stated.scale > 1 for f in figures)

    def is_clear(figure: Figure) -> bool:
        values = figure.numbers.values.dropna()
        is_code = (
            figure.numbers.step == 1 and values.nunique() <= min(12, len(values) / 5) and not figure.kind
        )
        is_rate = says("rate", figure.said) or "%" in figure.said or (figure.kind and values.abs().max() < 1)
        is_spare = figure.kind == "rate" and any(other.unit and other.where for other in figures)
        return not (in_print or is_code or is_rate or is_spare)

    kept = [figure for figure in figures if figure.label and (figure.unit or is_clear(figure))]
    if unitless := [figure.name for figure in figures if figure not in kept]:
        study.found.append(f"Left out, unless --unit COLUMN=UNIT gives their unit: {listed(unitless)}.")
    if kept:
        return kept
    lead = min(figures, key=lambda figure: not known_as(figure.label))
    if not lead.label:
        how = "." if lead.unit or lead.stated.scale > 1 else f" and {_HOW}."
        raise Question(f"What do the figures measure? The table does not say. Give --measure NAME{how}")
    if says("rate", lead.said) or "%" in lead.said:
        raise Question(
            f"Does {lead.name} hold 5.2% as 5.2 or as 0.052? Give --unit percent or --unit fraction."
        )
    raise Question(f"What unit is {lead.name} in? The table does not say. Give {_HOW}.")


def side_by_side(study: Study, figures: list[Figure], by: list[str]) -> pd.DataFrame:
    """A column for each figure, with the rows of a long table brought together."""
    frame = pd.DataFrame({i: f.numbers.values.reindex(study.rows.index) for i, f in enumerate(figures)})
    return frame.groupby([study.rows[name] for name in by], sort=False).sum(min_count=1) if by else frame
