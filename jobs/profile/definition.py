"""Puts what a table shows of itself together into a definition."""

import re
from datetime import date

from jobs.profile.arithmetic import Formula, describe, find_formulas
from jobs.profile.figures import Figure, find_figures, usable
from jobs.profile.games import find_game
from jobs.profile.members import Members, find_members, naming_columns, nouns, only_summable
from jobs.profile.study import Fields, Question, Study, listed
from jobs.profile.timing import find_periods, grain_of_rows
from jobs.profile.words import identifier, known_as, pattern, says
from nlg.check.lexicon import HAN
from schemas.base import digest
from schemas.calendar import GRAINS, Grain
from schemas.errors import UsageError

_MOST_MEASURES = 5
_WORDS = {
    "en": {"noun": "area", "part": "part", "whole": "the total", "fall": "sharp fall", "rise": "sharp rise"},
    "zh": {"noun": "对象", "part": "分项", "whole": "总体", "fall": "大幅下降", "rise": "大幅上升"},
}
_SOURCE_ORDER = (
    "file url table sheet encoding delimiter skip_rows header_rows skip_footer missing marks decimal "
    "unpivot split recode dates derive where key duplicates identities"
)


def define(study: Study, name: str, typed: bool) -> Fields:
    """`typed` says that the numbers were saved as text."""
    headings = " ".join([*study.rows, *study.title])
    study.language = "zh" if len(HAN.findall(headings)) > len(re.findall("[A-Za-z]+", headings)) else "en"
    find_periods(study)
    figures, selectors = find_figures(study, typed)
    names = naming_columns(study)
    fields, used = find_game(study, names, figures) or _series(study, names, figures, selectors)
    _reading(study, used, fields)
    lines = (pattern("credit").sub("", line) for line in (*study.notes, *study.title) if says("credit", line))
    opening = {
        "name": _name(study, name),
        "title": " ".join(study.name.replace("_", " ").split()),
        "credit": next(lines, None),
        "language": study.language if study.language != "en" else None,
        "vocabulary": fields.pop("vocabulary", None),
        "sources": {"table": {k: study.source[k] for k in _SOURCE_ORDER.split() if k in study.source}},
        "subject": fields.pop("subject"),
        "breakdowns": fields.pop("breakdowns"),
        "calendar": study.calendar,
    }
    return {field: value for field, value in (opening | fields).items() if value}


def _name(study: Study, given: str) -> str:
    """Names are ASCII, and two tables must not share one."""
    name = given or study.name
    plain = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    return plain if plain and name.isascii() else f"{plain or 'report'}-{digest(name)[:6]}"


def _series(
    study: Study, names: list[str], figures: list[Figure], selectors: list[str]
) -> tuple[Fields, list[Figure]]:
    formulas = find_formulas(study, figures, names)
    targets = _targets(figures)
    kept = sorted(usable(study, figures), key=lambda figure: _standing(figure, targets))
    if unitless := [figure.name for figure in figures if figure not in kept]:
        study.found.append(f"Left out, unless --unit COLUMN=UNIT gives their unit: {listed(unitless)}.")
    members = find_members(study, names, kept, selectors)
    rows = grain_of_rows(study)
    grain = _grain(study, rows, members, kept[0])
    adding = members.several_rows or grain != rows or not members.key
    ratios = {f.result: f for f in formulas if f.over and f.result in kept} if adding else {}
    if adding:
        summable = only_summable(study, kept, grain != rows, bool(members.key))
        ratios = {rate: f for rate, f in ratios.items() if set(f.inputs) <= set(summable)}
        kept = [figure for figure in kept if figure in summable or figure in ratios]
    kept = list({figure.label.casefold(): figure for figure in kept[::-1]}.values())[::-1]
    kept.sort(key=lambda figure: _standing(figure, targets))
    told = [figure for figure in kept if figure not in targets.values()][:_MOST_MEASURES]
    formulas = [f for f in formulas if f.result in told and {*f.inputs} <= {*kept}]
    used = [
        *told,
        *(targets[f] for f in told if targets.get(f) in kept),
        *(i for f in formulas for i in f.inputs),
    ]
    ids: dict[Figure, str] = {}
    for figure in dict.fromkeys(used):
        known = next((group.means for group in known_as(figure.label)), "value")
        ids[figure] = identifier(figure.label, set(ids.values()), known)
    if spare := [figure.name for figure in kept if figure not in ids]:
        study.found.append(f"To keep reports short, these are left out: {listed(spare)}.")

    words = _WORDS[study.language]
    parts = {identifier(p.fields()["noun"], {"subject", "parent", "peer"}, "part"): p for p in members.parts}
    measures = {name: _measure(study, figure, adding) for figure, name in ids.items()}
    for figure in told:
        if targets.get(figure) in ids:
            measures[ids[figure]]["target"] = ids[targets[figure]]
            study.found.append(f"{targets[figure].name} is the target for {figure.name}.")
    if parts and members.several_rows and told[0].adds_up:
        measures[ids[told[0]]]["by"] = list(parts)
    require = _apply(study, formulas, ids, measures, adding)
    study.source["key"] = members.key
    _empty_cells(study, list(ids), adding)
    subject = nouns(members.subject, words["noun"])
    size = len(study.rows.drop_duplicates(members.subject.key)) - bool(members.parent and not members.parts)
    if members.parent or (adding and size > 1):
        subject["parent"] = (members.parent or {}) | {
            "label": (members.parent or {}).get("label") or words["whole"]
        }
    study.calendar = {"grain": grain, **study.calendar}
    study.found.insert(0, f"A report for each {listed(members.subject.key)} ({size:,} in all) and {grain}.")
    study.found[1:1] = [_meaning(figure, adding) for figure in told]
    fields = {
        "subject": subject,
        "breakdowns": {name: nouns(part, words["part"]) for name, part in parts.items()}
        if "by" in measures[ids[told[0]]]
        else {},
        "measures": measures,
        "require": require,
        "flags": _flags(study, ids[told[0]], measures[ids[told[0]]], grain),
        "ranks": [{"measure": ids[told[0]]}] if size > 2 and not members.overlap else [],
        "sections": [[ids[figure] for figure in told]] if len(told) < len(ids) else None,
    }
    return fields, list(ids)


def _standing(figure: Figure, targets: dict[Figure, Figure]) -> tuple[bool, ...]:
    """What a reader looks for first: a figure with a target, then money that the vocabulary knows."""
    known = known_as(figure.label)
    return (
        figure not in targets,
        not known and not figure.adds_up,
        figure.kind == "rate" and figure.unit != "percent" and not says("constant_prices", figure.said),
        not any(group.good == "up" for group in known),
        not any(group.good for group in known),
        says("secondary", figure.label),
    )


def _targets(figures: list[Figure]) -> dict[Figure, Figure]:
    """Each actual figure with its budget: the one with the same other words, or the only one there is."""

    def rest(figure: Figure) -> list[str]:
        return pattern("actual").sub("", pattern("target").sub("", figure.label)).split()

    plans = [figure for figure in figures if says("target", figure.label)]
    others = [figure for figure in figures if figure not in plans]
    pairs = {}
    for plan in plans:
        fitting = [figure for figure in others if rest(figure) == rest(plan)] or others
        if len(fitting) == 1 and not (plan.unit and fitting[0].unit and plan.unit != fitting[0].unit):
            actual = fitting[0]
            for figure, other in ((plan, actual), (actual, plan)):
                if not figure.unit:
                    figure.unit, figure.scale = other.unit, other.scale
                figure.kind = figure.kind or other.kind
            pairs[actual] = plan
    return pairs


def _grain(study: Study, rows: Grain, members: Members, lead: Figure) -> Grain:
    """That of the rows, but months for the daily rows of a flow."""
    grain = study.answers.grain or rows
    if GRAINS.index(grain) < GRAINS.index(rows):
        raise UsageError(f"Each row covers a {rows}, so --grain cannot be {grain}.")
    if rows == "day":
        days = sorted(date.fromisoformat(label[:10]) for label in study.values(study.period))
        if (
            not study.answers.grain
            and (lead.kind == "flow" or not members.key)
            and (days[-1] - days[0]).days > 61
        ):
            grain = "month"
            study.found.append("Days are added up into months. For another period, give --grain.")
        if grain == "day" and len(days) > 1:
            study.calendar["compare"] = ["prior", "year_ago"]
            if len(days) > 10 and all(day.weekday() < 5 for day in days):
                study.calendar["trading_days"] = True
    return grain


def _measure(study: Study, figure: Figure, adding: bool) -> Fields:
    said = " ".join([figure.said, *study.title])
    basis = next((basis for basis in ("annual_rate", "year_to_date") if says(basis, said)), None)
    summed = figure.kind == "flow" and not basis
    known = known_as(figure.label)
    fields = {
        "column": figure.column,
        "where": figure.where,
        "aggregate": "sum" if summed else "closing" if adding or figure.kind == "balance" else "given",
        "scale": figure.scale if figure.scale != 1 else None,
        "unit": figure.unit,
        "basis": basis if figure.kind != "balance" and figure.unit != "percent" else None,
        "prices": "constant" if says("constant_prices", figure.said) and figure.unit.isupper() else None,
        "good": next((group.good for group in known if group.good), None) if len(known) < 3 else None,
        "label": figure.label,
        "counter": figure.counter,
    }
    return {name: value for name, value in fields.items() if value}


def _meaning(figure: Figure, adding: bool) -> str:
    unit = " ".join(filter(None, (figure.unit, figure.counter)))
    scale = f", in units of {figure.scale:,f}" if figure.scale > 1 else ""
    sign = " ($ is taken as US dollars)" if figure.unit == "USD" and "US" not in figure.said else ""
    how = {"flow": "added up", "balance": "a balance, never added over periods"}.get(figure.kind or "")
    how = how or ("added over members only" if adding and figure.adds_up else "never added up")
    return f"{figure.name}: {unit}{scale}{sign if '$' in figure.numbers.signs else ''}; {how}."


def _apply(
    study: Study, formulas: list[Formula], ids: dict[Figure, str], measures: Fields, adding: bool
) -> list[str]:
    """Derives what a formula gives exactly, checks every row, and sets aside the subjects of those that fail."""
    require, inputs = [], set[Figure]()
    for formula in formulas:
        result, name, text = formula.result, ids[formula.result], formula.spelt(ids)
        alike = len({(f.unit, f.scale) for f in formula.inputs}) == 1
        is_sum = formula.is_sum and alike and result.scale == formula.plus[0].scale
        derives = (is_sum and formula.exact and not formula.broken) or (
            adding and alike and bool(formula.over)
        )
        if (
            derives
            and result not in inputs
            and not any("formula" in measures[ids[f]] for f in formula.inputs)
        ):
            rest = {
                k: v for k, v in measures[name].items() if k not in ("column", "where", "aggregate", "scale")
            }
            measures[name] = {"formula": text, **rest}
            inputs |= set(formula.inputs)
        if is_sum and formula.broken:
            rows = len(study.rows) if adding else 1
            limit = f"{formula.within * result.scale * rows:f}"
            near = [f"{name} - ({text}) <= {limit}", f"{text} - {name} <= {limit}"]
            require += near if formula.within else [f"{name} = {text}"]
        if not result.where:
            study.source.setdefault("identities", []).append(formula.identity())
        study.found.append(
            describe(formula) + " Their reports are skipped." * bool(is_sum and formula.broken)
        )
    return require


def _empty_cells(study: Study, figures: list[Figure], adding: bool) -> None:
    """Where periods are columns, a blank that no sum needs is no row, so that an empty latest year is passed over."""
    if not (unpivot := study.source.get("unpivot")) or study.rows[unpivot["value"]].ne("").all():
        return
    if adding:
        rows = study.rows.sort_values(study.period)
        filled = (
            rows[unpivot["value"]]
            .ne("")
            .groupby([rows.index.get_level_values("line"), *(rows[c] for c in figures[0].where)])
        )
        gaps = filled.agg(lambda cells: "0" in "".join(map(str, map(int, cells))).strip("0"))
        if gaps.mean() > 0.1 or any(figure.numbers.missing for figure in figures):
            study.found.append(
                "An empty cell is a figure that is not known, so no sum that needs it is given."
            )
            return
        study.found.append(
            "An empty cell counts as nothing, since they mostly come before or after a row's figures."
        )
    unpivot["empty"] = "no_row"


def _flags(study: Study, name: str, measure: Fields, grain: Grain) -> Fields:
    if len(study.values(study.period)) < 2 or measure["unit"] == "percent" or "basis" in measure:
        return {}
    limit, words = "5%" if grain == "day" else "10%", _WORDS[study.language]
    way, test = ("rise", f"> {limit}") if measure.get("good") == "down" else ("fall", f"< -{limit}")
    study.found.append(f"The flag's limit of {limit} is only a start. Set your own.")
    return {f"sharp_{way}": {"title": words[way], "when": f"growth({name}) {test}"}}


def _reading(study: Study, figures: list[Figure], fields: Fields) -> None:
    """Writes down how the columns in use are read."""
    for figure in figures:
        if unread := figure.numbers.unread:
            raise Question(
                f"What does {unread[0]!r} under {figure.name or figure.column} mean? It is not a number. "
                f"Mend it or, if the figure is not known, give --missing {unread[0]!r}."
            )
    for setting, effect in (
        ("missing", "mean that a figure is not known"),
        ("marks", "are taken off numbers"),
    ):
        if found := sorted({mark for figure in figures for mark in getattr(figure.numbers, setting)}):
            study.source[setting] = found
            study.found.append(f"These marks {effect}: {'  '.join(found)}")
    levels = (fields["subject"], *fields["breakdowns"].values())
    columns = {
        *study.source["key"],
        *(c for level in levels for c in level["key"] if isinstance(level["key"], list)),
    }
    for column, codes in study.respelt.items():
        if codes and column in columns:
            study.source.setdefault("recode", {})[column] = codes
            study.found.append(f"In {column}, {listed([f'{a!r} is {b!r}' for a, b in codes.items()])}.")
