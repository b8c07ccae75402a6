"""Defines reports on figures over time: their subjects, period, flag and ranks."""

import re
from datetime import date

from jobs.profile.arithmetic import find_formulas
from jobs.profile.figures import Figure, reportable
from jobs.profile.measures import find_measures, find_targets, only_summable, standing
from jobs.profile.members import Members, find_members, owner
from jobs.profile.names import are_countries
from jobs.profile.study import Fields, Level, Study, listed
from jobs.profile.sums import write_sums
from jobs.profile.titles import noun_in_title, owner_in_title
from jobs.profile.words import identifier, in_english, in_prose, pattern, says
from schemas.calendar import GRAINS, Grain
from schemas.errors import UsageError

_WORDS = {
    "en": {
        "noun": "member",
        "area": "area",
        "region": "region",
        "country": "country",
        "series": "series",
        "whole": "the whole group",
    },
    "zh": {
        "noun": "项目",
        "area": "地区",
        "region": "区域",
        "country": "国家",
        "series": "项目",
        "whole": "总体",
    },
}
_FLAGS = {"en": {"fall": "sharp fall", "rise": "sharp rise"}, "zh": {"fall": "大幅下降", "rise": "大幅上升"}}


def find_series(study: Study, names: list[str], figures: list[Figure]) -> tuple[Fields, list[Figure]]:
    """The parts of a definition that describe the reports, and the figures that they read."""
    formulas = find_formulas(study, figures, names)
    targets = find_targets(figures)
    kept = sorted(reportable(study, figures), key=lambda figure: standing(figure, targets))
    members = find_members(study, names, kept)
    study.source["key"] = members.key
    for figure in (figure for figure in kept if not members.key and not figure.kind):
        figure.kind = "flow" if says("entry", figure.label) else None
    grain = _grain(study, members, kept[0])
    over_time = grain != study.row_grain
    adding = over_time or not members.key or members.several_rows(study)
    if adding:
        kept = only_summable(study, kept, formulas, over_time, bool(members.key))
    kept.sort(key=lambda figure: standing(figure, targets))
    subject, parts = _level(study, members.subject), dict[str, Fields]()
    size = len(study.rows.drop_duplicates(members.subject.key)) - bool(
        members.parent and "rows" in members.parent
    )
    if parent := _parent(study, members, kept[0], size, adding):
        subject["parent"] = parent
    for level in members.parts if kept[0].adds_up else ():
        part = _level(study, level) | ({"parent": list(parts)[-1]} if parts else {})
        part |= {"total": members.total} if members.total else {}
        parts[identifier(part["noun"], {"subject", "parent", "peer", *parts}, "part")] = part
    opening = len(study.found)
    fields, used = find_measures(
        study, kept, targets, formulas, adding, bool(parts or (parent and "rows" not in parent))
    )
    lead, measure = next(iter(fields["measures"].items()))
    if parts:
        measure["by"] = list(parts)
    _empty_cells(study, used, adding or bool(parts))
    write_sums(study, members.sums, used)
    study.calendar = {"grain": grain, **study.calendar}
    each = f"on each {subject['noun']} ({size:,}, under {listed(members.subject.key)}) " * (size > 1)
    by = f", explained by {listed([part['noun'] for part in parts.values()])}" if parts else ""
    study.found = [f"A report {each}for each {grain}{by}.", *study.found[opening:], *study.found[:opening]]
    return {
        "subject": subject,
        "breakdowns": parts,
        **fields,
        "flags": _flags(study, lead, measure, grain),
        "ranks": [{"measure": lead}] if size > 2 and not members.overlap else [],
    }, used


def _level(study: Study, level: Level) -> Fields:
    words, column = _WORDS[study.language], level.name or level.key[-1]
    noun = in_prose(pattern("filler").sub("", in_prose(re.split(r" and | or |/", column)[-1])))
    if (
        level.key[1:]
        or column not in study.header_names
        or column == study.section
        or says("vague", noun)
        or says("geographic", noun)
    ):
        kind = (
            "area"
            if says("geographic", noun)
            else "series"
            if level.key[1:] or column == "series"
            else "noun"
        )
        kind = "region" if all(says("compass", name) for name in study.values(column)) else kind
        kind = "country" if not level.key[1:] and are_countries(study.values(column)) else kind
        noun = (kind == "noun" and noun_in_title(study)) or words[kind]
    noun = (
        re.sub(r"(?<=[^aeiou])ies$", "y", re.sub(r"(?<=[a-z][^aeiosu])s$", "", noun))
        if noun != "series"
        else noun
    )
    return {
        "key": level.key,
        **({"name": level.name} if level.name else {}),
        "noun": noun,
        **({"plural": noun} if noun == "series" else {}),
    }


def _parent(study: Study, members: Members, lead: Figure, size: int, adding: bool) -> Fields | None:
    """Without a total in the table, subjects are added up only if they are parts of one organisation."""
    parent, [column, *others] = members.parent, members.subject.key
    if parent and "key" in parent:
        return {"key": [parent["key"]]}
    are_parts = adding or says("own_unit", column) or says("offering", column)
    if not parent and not (
        are_parts and lead.adds_up and size > 1 and not others and "label" not in study.calendar
    ):
        return None
    named = owner(study)
    name = (parent or {}).get("label") or (study.values(named)[0] if named else owner_in_title(study))
    name = f"the {name.lower()}" if in_english(name).lower() == "world" else name
    name = "" if says("total", name) and name.isascii() else name
    return (parent or {}) | {
        "label": " ".join(re.sub("[{}]", " ", name).split()) or _WORDS[study.language]["whole"]
    }


def _grain(study: Study, members: Members, lead: Figure) -> Grain:
    """That of the rows, but months or weeks for the daily rows of a flow."""
    rows = study.row_grain
    grain = study.answers.grain or rows
    if GRAINS.index(grain) < GRAINS.index(rows):
        raise UsageError(f"Each row covers a {rows}, so --grain cannot be {grain}.")
    if rows == "week" and grain != rows and lead.kind != "balance":
        raise UsageError(f"Each row covers a week, and weeks do not add up to a {grain}. Leave --grain out.")
    if rows == "day":
        days = sorted(map(date.fromisoformat, study.values(study.period)))
        span = (days[-1] - days[0]).days
        if not study.answers.grain and (lead.kind == "flow" or not members.key) and span > 20:
            grain = "month" if span > 61 else "week"
            study.found.append(f"Days are added up into {grain}s. For another period, give --grain.")
        if grain == "day" and len(days) > 1:
            study.calendar["compare"] = ["prior", "year_ago"]
            if len(days) > 10 and all(day.weekday() < 5 for day in days):
                study.calendar["trading_days"] = True
    starts = sorted(label[:7] for label in study.period_values)
    # Flags, ranks and members follow the first comparison, so the table must reach back to it.
    if grain in ("week", "month", "quarter") and f"{int(starts[0][:4]) + 1}{starts[0][4:]}" >= starts[-1]:
        study.calendar.setdefault("compare", ["prior", "year_ago"])
    return grain


def _empty_cells(study: Study, figures: list[Figure], adding: bool) -> None:
    """Where periods are columns, a blank that no sum needs is no row. That passes over an empty year."""
    if not (unpivot := study.source.get("unpivot")) or study.rows[unpivot["value"]].ne("").all():
        return
    if adding:
        rows = study.rows.sort_values(study.period)
        lines = [rows.index.get_level_values("line"), *(rows[c] for c in study.selectors)]
        filled = rows[unpivot["value"]].ne("").map({True: "1", False: " "}).groupby(lines).agg("".join)
        if filled.str.strip().str.contains(" ").mean() > 0.1 or any(f.numbers.missing for f in figures):
            study.found.append(
                "An empty cell is a figure that is not known, so no sum that needs it is given."
            )
            return
        study.found.append(
            "An empty cell counts as nothing, since most come before or after a row's figures."
        )
    unpivot["empty"] = "no_row"


def _flags(study: Study, name: str, measure: Fields, grain: Grain) -> Fields:
    if len(study.period_values) < 2 or "basis" in measure:
        return {}
    way, sign = ("rise", "> ") if measure.get("good") == "down" else ("fall", "< -")
    if measure["unit"] == "percent" and "good" not in measure:
        return {}
    test, limit = (
        ("change", "2%") if measure["unit"] == "percent" else ("growth", "5%" if grain == "day" else "10%")
    )
    study.found.append(f"The flag's limit of {limit} is only a start. Set your own.")
    return {f"sharp_{way}": {"title": _FLAGS[study.language][way], "when": f"{test}({name}) {sign}{limit}"}}
