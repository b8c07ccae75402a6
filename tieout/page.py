"""What goes around a report's prose, in its own language: the table of flags, and the version."""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import yaml

from nlg.languages.interface import capitalise
from schemas.base import Model
from schemas.calendar import Period
from schemas.fact import SUBJECT
from schemas.flag import SEVERITIES, FlagState
from schemas.legend import Legend
from schemas.report import Report

_STATES = ("new", "continuing", "cleared", "not_evaluated")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class Fonts(Model):
    sans: list[str]
    serif: list[str]


class PageWords(Model):
    title: str
    flags: str
    columns: dict[str, str]
    severities: dict[str, str]
    states: dict[str, str]
    separator: str
    stamp: str
    stop: str
    fonts: Fonts
    bases: dict[str, str]
    prices: dict[str, str]
    months: list[str]
    periods: dict[str, str]
    figures: dict[str, str]
    charts: dict[str, str]
    marks: dict[str, str]
    digest: dict[str, str]


class FlagTable(NamedTuple):
    headings: list[str]
    rows: list[tuple[FlagState, list[str]]]


@cache
def page_words(language: str) -> PageWords:
    path = files(f"nlg.languages.{language}") / "page.yaml"
    return PageWords.model_validate(yaml.safe_load(path.read_bytes()))


def plain(text: str) -> str:
    """Without the control characters that XML forbids, or that would start a line."""
    return _CONTROLS.sub(" ", text)


def period_name(period: Period, language: str) -> str:
    """Short enough for an axis or a column's heading."""
    if period.is_season:
        return period.label
    words = page_words(language)
    year, part, day, *_ = [*re.findall(r"\d+", period.label), "1", "1"]
    name = words.periods[period.grain].format(
        year=year,
        fiscal=words.periods["fiscal" if period.fiscal else "calendar"].format(year=year),
        part=int(part),
        month=words.months[(int(part) - 1) % 12],
        day=int(day),
    )
    return name if period.through in (None, period.end) else words.periods["to_date"].format(period=name)


def flag_table(report: Report, legend: Legend) -> FlagTable:
    """Every flag that is not simply clear, the new and the critical first. An overview's name a subject."""
    words = page_words(report.language)
    names = {entity.id: entity.name for entity in report.evidence.entities}

    def cells(flag: FlagState) -> list[str]:
        measures = (legend.measures[test.measure].label for test in legend.flags[flag.name].thresholds)
        return [
            *([names[flag.who]] if report.is_overview else []),
            legend.flags[flag.name].title or flag.name.replace("_", " "),
            words.separator.join(dict.fromkeys(label.removeprefix("the ") for label in measures)),
            words.severities[flag.severity],
            words.states[flag.state],
        ]

    flags = sorted(
        (f for f in report.evidence.flags if f.state in _STATES and (report.is_overview or f.who == SUBJECT)),
        key=lambda f: (_STATES.index(f.state), SEVERITIES.index(f.severity), names[f.who], f.name),
    )
    headings = [*([capitalise(legend.noun)] if report.is_overview else []), *words.columns.values()]
    return FlagTable(headings, [(flag, cells(flag)) for flag in flags])


def stamp(report: Report, version: int) -> str:
    return page_words(report.language).stamp.format(version=version, claims=len(report.verdict.claims))
