"""Puts what a table shows of itself together into a definition."""

import re

from jobs.profile.figures import Figure, find_figures
from jobs.profile.games import find_game
from jobs.profile.names import naming_columns
from jobs.profile.series import find_series
from jobs.profile.study import Fields, Question, Study, listed
from jobs.profile.sums import SUBTOTALS
from jobs.profile.timing import find_periods
from jobs.profile.titles import credit
from nlg.check.lexicon import HAN
from schemas.base import digest
from schemas.errors import UsageError, suggest
from schemas.source import Source


def define(study: Study, name: str) -> Fields:
    headings = " ".join([*study.rows, *study.title])
    latin = re.findall("[A-Za-z]+", re.sub(r"column \d+|section", "", headings))
    study.language = "zh" if len(HAN.findall(headings)) > len(latin) else "en"
    _filter(study)
    find_periods(study)
    figures = find_figures(study)
    names = naming_columns(study)
    fields, used = find_game(study, names, figures) or find_series(study, names, figures)
    _marks(study, used)
    _spellings(study, fields)
    opening = {
        "name": _name(name or study.name),
        "title": study.title_name,
        "credit": credit(study),
        "language": study.language if study.language != "en" else None,
        "vocabulary": fields.pop("vocabulary", None),
        "sources": _sources(study),
        "subject": fields.pop("subject"),
        "breakdowns": fields.pop("breakdowns"),
        "calendar": study.calendar,
    }
    return {field: value for field, value in (opening | fields).items() if value}


def _sources(study: Study) -> Fields:
    if "duplicates" in study.source and study.source.get("where", {}).keys() - set(study.source["key"]):
        study.source["duplicates"] = {"settle": "after_where"}
    table = {name: study.source[name] for name in Source.model_fields if name in study.source}
    totals = [check["total"] for check in table.get("adds_up", ()) if "source" in check]
    if not totals:
        return {"table": table}
    reading = {name: value for name, value in table.items() if name not in ("identities", "adds_up")}
    [key, *_] = totals[0]
    where = {name: match for name, match in table["where"].items() if name != key}
    return {"table": table, SUBTOTALS: reading | {"where": where | {key: totals[0][key]}}}


def _name(name: str) -> str:
    """Names are ASCII, and two tables must not share one."""
    plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    return plain if plain and name.isascii() else f"{plain or 'report'}-{digest(name)[:6]}"


def _filter(study: Study) -> None:
    wanted: dict[str, list[str]] = {}
    for column, _, value in (answer.partition("=") for answer in study.answers.where):
        if column not in study.rows:
            raise UsageError(f"There is no column {column!r}. {suggest(column, study.rows)}")
        if value not in study.values(column):
            raise UsageError(f"No row's {column} is {value!r}. {suggest(value, study.values(column))}")
        wanted.setdefault(column, []).append(value)
    for column, values in wanted.items():
        study.keep_only(column, values, "--where says so")
    if study.rows.empty:
        raise UsageError("No row fits every --where.")


def _marks(study: Study, figures: list[Figure]) -> None:
    """Writes down how the numbers in use are read."""
    for figure in figures:
        values = figure.numbers.values.index.intersection(study.rows.index)
        kept = set(study.rows[figure.column].loc[values]) if figure.numbers.unread else set()
        if unread := [text for text in figure.numbers.unread if text in kept]:
            raise Question(
                f"What does {unread[0]!r} under {figure.name} mean? It is unlike the other numbers. "
                f"Mend it or, if the figure is not known, give --missing {unread[0]!r}."
            )
    for setting, effect in (
        ("missing", "mean that a figure is not known"),
        ("marks", "are taken off numbers"),
    ):
        if found := sorted({mark for figure in figures for mark in getattr(figure.numbers, setting)}):
            study.source[setting] = found
            study.found.append(f"These marks {effect}: {'  '.join(found)}")
    # A run checks every number in a column, so the rows of other figures are not read.
    for column in study.selectors:
        if len(wanted := list(dict.fromkeys(f.where[column] for f in figures))) < len(study.values(column)):
            study.source.setdefault("where", {}).setdefault(column, {})["one_of"] = wanted


def _spellings(study: Study, fields: Fields) -> None:
    levels = (fields["subject"], fields["subject"].get("parent", {}), *fields["breakdowns"].values())
    columns = {*study.source["key"], *study.source.get("where", ())}
    columns |= {column for dates in study.source.get("dates", {}).values() for column in dates["columns"]}
    columns |= {column for level in levels for column in (*level.get("key", ()), level.get("name"))}
    for column, codes in study.respelt.items():
        if codes and column in columns:
            study.source.setdefault("recode", {})[column] = codes
            study.found.append(
                f"Under {column}, {listed([f'{a!r} is read as {b!r}' for a, b in codes.items()])}."
            )
