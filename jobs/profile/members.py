"""Works out whom a table's rows are about: the subjects, their parts, and the rows that are totals."""

import re
from dataclasses import dataclass, field

import numpy as np

from jobs.profile.figures import Figure, side_by_side
from jobs.profile.identities import Array
from jobs.profile.study import Fields, Question, Study, listed
from jobs.profile.wholes import Whole, find_wholes, holds
from jobs.profile.words import heading, in_prose, pattern, plural, says
from jobs.tables.totals import is_statistic
from schemas.errors import DataError, UsageError, suggest

_MANY_SUBJECTS = 200
_FEW_GROUPS = 60
_PROSE = 70
_FIGURES_TRIED = 4


@dataclass
class Level:
    key: list[str]
    name: str | None = None

    def fields(self) -> Fields:
        words = pattern("filler").sub("", in_prose(self.name or self.key[-1]))
        noun = in_prose(words) if re.search(r"\w", words) and not says("vague", words) else ""
        return {"key": self.key, **({"name": self.name} if self.name else {}), "noun": noun}


@dataclass
class Members:
    subject: Level
    key: list[str]
    """What identifies a row, with its period. Empty if rows are events."""
    parts: list[Level] = field(default_factory=list)
    several_rows: bool = False
    """A subject's figure for one date is made of several rows."""
    parent: Fields | None = None
    overlap: bool = False


def naming_columns(study: Study) -> list[str]:
    """Those that tell rows apart, with the spellings of each name made one."""
    names = []
    for name in study.free:
        values = study.values(name)
        prose = np.mean([len(v) for v in values] or [0]) > _PROSE or any("://" in v for v in values[:20])
        if len(values) > 1 and not prose:
            _spell_alike(study, name)
            names.append(name)
    return names


def _spell_alike(study: Study, name: str) -> None:
    usual: dict[str, str] = {}
    counts = study.rows[name].value_counts(sort=False).sort_values(ascending=False, kind="stable")
    codes = {v: usual.setdefault(" ".join(v.casefold().split()), v) for v in counts.index}
    study.respelt[name] = {value: spelt for value, spelt in codes.items() if value != spelt}
    if study.respelt[name]:
        study.rows[name] = study.rows[name].map(codes)


def find_members(study: Study, names: list[str], figures: list[Figure], selectors: list[str]) -> Members:
    when = [*selectors, study.period, *study.calendar.get("label", [])]
    chosen = study.answers.subject
    if chosen and chosen not in names:
        raise UsageError(f"{chosen!r} is not a column of names. {suggest(chosen, names)}")
    full = [name for name in names if study.rows[name].ne("").all()]
    if not chosen and not study.rows.duplicated(when).any() and not _recurring(study, full):
        return Members(_only_subject(study), when)
    entity = next(
        (name for name in _by_merit(study, full) if _identifies(study, [name, *when], figures)), None
    )
    if entity and (len(study.values(entity)) < len(study.rows) or len(study.values(study.period)) == 1):
        return _of_entities(study, _level(study, entity, full), full, figures, when)
    return _of_several_rows(study, names, figures, when)


def _recurring(study: Study, names: list[str]) -> list[str]:
    return [n for n in names if 2 * len(study.values(n)) <= len(study.rows) and not _follows_period(study, n)]


def _follows_period(study: Study, name: str) -> bool:
    return len(study.values(study.period)) > 1 and study.determines([study.period], name)


def _is_wordy(study: Study, name: str) -> bool:
    return sum(bool(re.search(r"[^\W\d]", value)) for value in study.values(name)[:20]) * 2 > min(
        len(study.values(name)), 20
    )


def _by_merit(study: Study, names: list[str]) -> list[str]:
    """Names before codes, and codes before whatever else happens to be unique."""
    return sorted(names, key=lambda n: (not _is_wordy(study, n), says("code", n), not says("identifier", n)))


def _identifies(study: Study, key: list[str], figures: list[Figure]) -> bool:
    """Rows that are listed twice, figures and all, do not count against a key."""
    repeats = int(study.rows.duplicated(key).sum())
    if not repeats:
        return True
    copies = int(study.rows.duplicated([*key, *{figure.column for figure in figures}]).sum())
    filled = study.rows[study.rows[figures[0].column] != ""]
    return copies >= 0.9 * repeats and len(filled) > 0.5 * len(study.rows) and len(study.values(key[0])) > 1


def _level(study: Study, key: str, names: list[str]) -> Level:
    if _is_wordy(study, key) and not says("identifier", key):
        return Level([key])
    labels = [n for n in names if n != key and _is_wordy(study, n) and not says("code", n)]
    size = len(study.values(key))
    fitting = (n for n in labels if 2 * len(study.values(n)) > size and study.determines([key], n))
    return Level([key], next(fitting, None))


def _only_subject(study: Study) -> Level:
    constant = (n for n in study.free if study.rows[n].nunique() == 1 and _is_wordy(study, n))
    return Level([next(constant, None) or study.constant("series", study.name)])


def _of_entities(
    study: Study, entity: Level, names: list[str], figures: list[Figure], when: list[str]
) -> Members:
    """Each row is one member in one period."""
    [key] = entity.key
    members = Members(entity, [key, *when])
    if repeats := int(study.rows.duplicated(members.key).sum()):
        study.source["duplicates"] = {}
        study.rows = study.rows.drop_duplicates(members.key)
        study.found.append(
            f"{repeats:,} rows repeat an earlier one's {listed(members.key)}, and count once. "
            "A subject whose copies disagree is skipped. To choose a copy, set duplicates."
        )
    _find_totals(study, members, entity, figures)
    size = len(study.values(key))
    groups = [n for n in names if 1 < len(study.values(n)) < size / 2 and study.determines([key], n)]
    wordy = [n for n in groups if _is_wordy(study, n) and len(study.values(n)) <= _FEW_GROUPS]
    chosen = study.answers.subject
    if (
        not chosen
        and size > _MANY_SUBJECTS
        and wordy
        and figures[0].adds_up
        and "label" not in study.calendar
    ):
        chosen = max(wordy, key=lambda name: len(study.values(name)))
        study.found.append(f"For a report on each of the {size:,} rows instead, give --subject {key!r}.")
    if chosen and chosen not in (key, entity.name):
        members.subject, members.parts, members.several_rows = Level([chosen]), [entity], True
        if members.parent:
            members.parent["label"] = ""
    return members


def _of_several_rows(study: Study, names: list[str], figures: list[Figure], when: list[str]) -> Members:
    """It takes several columns to tell the rows of one period apart, or nothing does."""
    wordy = [n for n in _recurring(study, names) if _is_wordy(study, n)]
    for name in wordy:
        totals = study.rows[name][study.rows[names].eq("").any(axis=1)].unique()
        study.leave_out(name, [v for v in totals if says("total", v)], "they add up other rows")
    wordy = [name for name in wordy if study.rows[name].ne("").all()]
    few = [name for name in wordy if len(study.values(name)) <= _FEW_GROUPS]
    chosen = study.answers.subject or next(iter(few or wordy), None)
    subject = _level(study, chosen, wordy) if chosen else _only_subject(study)
    others = [name for name in wordy if not study.determines(subject.key, name)]
    key = [*subject.key, *others, *when]
    members = Members(subject, [] if study.rows.duplicated(key).any() else key, several_rows=True)
    for name in others if members.key else others[:1]:
        _inner_totals(study, Level([name]), figures)
    others = [name for name in others if len(study.values(name)) > 1]
    members.several_rows = bool(study.rows.duplicated([*subject.key, *when]).any())
    if members.key and members.several_rows and not any(f.adds_up for f in figures) and len(others) == 1:
        study.found.append(f"To add the rows up for each {subject.key[0]}, give --sum {figures[0].name!r}.")
        return Members(Level([*subject.key, *others]), key)
    members.parts = [Level([name]) for name in others[:1]]
    _find_totals(study, members, subject, figures)
    if not members.key:
        copies = 0 if "unpivot" in study.source else int(study.rows.duplicated().sum())
        study.found.append(
            f"No columns identify a row, so every row counts{f', even {copies:,} repeated ones' * (copies > 0)}."
        )
    return members


def _matrix(study: Study, level: Level, figure: Figure, ids: list[str]) -> Array:
    when = study.calendar.get("label") or [study.period]
    sums = side_by_side(study, [figure], [*level.key, *when])[0]
    return np.asarray(sums.unstack(when).reindex(ids).to_numpy(), dtype=float)


def _totals_of(study: Study, level: Level, figures: list[Figure]) -> tuple[list[str], str | None, bool]:
    """The members that are totals, the one that is the whole of all, and whether the rest add up to it."""
    [key] = level.key
    firsts = study.rows.drop_duplicates(key).set_index(key, drop=False)
    ids, labels = list(firsts[key]), list(firsts[level.name or key])
    groupings = [list(firsts[n]) for n in study.free if 1 < firsts[n].nunique() < len(ids) / 2]
    tried = sorted(figures, key=lambda figure: figure.kind == "rate")[:_FIGURES_TRIED]
    tried = [figure for figure in tried if figure.unit != "percent"] or tried
    matrices = [_matrix(study, level, figure, ids) for figure in tried]
    found = [find_wholes(m, f.numbers.step, groupings) for m, f in zip(matrices, tried, strict=True)]
    best = max(range(len(tried)), key=lambda i: sum(whole.exact + 1 for whole in found[i]))
    wholes, sizes = found[best], np.nansum(np.abs(matrices[best]), axis=1)
    worded = [i for i, label in enumerate(labels) if says("has_total", label)]
    # Among many names, a few firms are called Total.
    named = [
        i for i in worded if sizes[i] == sizes.max() or (len(worded) > 1 and len(ids) < 30 * len(worded))
    ]
    named += [
        i
        for i, label in enumerate(labels)
        if says("total", label) and (len(label) > 3 or not label.isupper())
    ]
    totals = list(dict.fromkeys([*(whole.row for whole in wholes), *named]))
    if not totals:
        return [], None, False
    top, leaves = max(totals, key=lambda i: sizes[i]), [i for i in range(len(ids)) if i not in totals]
    if not wholes and holds(matrices[best], tried[best].numbers.step, Whole(top, leaves)):
        wholes = [Whole(top, leaves)]
    _say_what_adds_up(study, wholes, labels, dict(zip(tried, matrices, strict=True)))
    inner = {part for whole in wholes for part in whole.parts}
    covers_all = says("total", labels[top]) or len(inner) >= 0.95 * (len(ids) - 1)
    adds = bool(wholes) or sizes[leaves].sum() <= 1.02 * sizes[top] or tried[best].kind == "rate"
    return [ids[i] for i in totals], ids[top] if covers_all else None, adds


def _say_what_adds_up(
    study: Study, wholes: list[Whole], labels: list[str], tried: dict[Figure, Array]
) -> None:
    exact = [whole for whole in wholes if whole.exact]
    for whole in (whole for whole in wholes if not whole.exact):
        study.found.append(
            f"{labels[whole.row]} is within 5% of the sum of the rest, and is taken as their whole."
        )
    for figure, values in tried.items() if exact else ():
        kept = [labels[whole.row] for whole in exact if holds(values, figure.numbers.step, whole)]
        if 2 * len(kept) > len(exact):
            figure.kind = figure.kind if figure.adds_up else "parts"
            study.found.append(f"In {figure.label or 'the figures'}, other rows add up to {listed(kept)}.")
        else:
            figure.kind = "rate"
            study.found.append(
                f"In {figure.label}, the rows do not add up to their totals, so it is never summed."
            )


def _find_totals(study: Study, members: Members, level: Level, figures: list[Figure]) -> None:
    [key] = level.key
    if len(study.values(key)) < 3:
        return
    if not level.name:
        statistics = [v for v in study.values(key)[-5:] if is_statistic(heading(v))]
        study.leave_out(key, statistics, "they summarise the others")
    totals, top, adds = _totals_of(study, level, figures)
    study.leave_out(key, [total for total in totals if total != top], "they are subtotals")
    if top:
        name = study.rows[level.name or key][study.rows[key] == top].iloc[0]
        members.parent = {"label": "" if says("has_total", name) else name, "rows": {key: top}}
        members.overlap = not adds
        study.found.append(f"{name} holds the whole. It is compared with, and has no report of its own.")
    if members.overlap:
        study.found.append("The other rows come to more than that, so some hold others. None is ranked.")


def _inner_totals(study: Study, level: Level, figures: list[Figure]) -> None:
    """Totals among a subject's own rows would be counted twice."""
    [key] = level.key
    totals, top, adds = _totals_of(study, level, figures)
    if top and not (adds and any(figure.adds_up for figure in figures)):
        study.keep_only(key, [top], "the others do not add up to them")
    else:
        study.leave_out(key, totals, "they add up other rows")


def only_summable(study: Study, figures: list[Figure], over_time: bool, has_key: bool) -> list[Figure]:
    """The figures that may be added up, where a report's figure takes several rows."""
    kinds = {"flow", *(["balance"] if has_key else []), *(["parts"] if has_key and not over_time else [])}
    kept = [figure for figure in figures if figure.kind in kinds]
    unknown = [figure.name for figure in figures if figure not in kept and figure.kind != "rate"]
    if not kept and not unknown:
        raise DataError(
            f"Each report would take several rows of {figures[0].name}, which does not add up. "
            "Choose a --subject and a --grain that have one row each."
        )
    if not kept:
        raise Question(
            f"May the rows of {unknown[0]} be added up? Each report takes several. Give --sum {unknown[0]!r} "
            f"if so, or --balance {unknown[0]!r} if they add up only within one date."
        )
    if unknown:
        study.found.append(f"Left out, unless --sum or --balance says that they add up: {listed(unknown)}.")
    return kept


def nouns(level: Level, otherwise: str) -> Fields:
    fields = level.fields()
    noun = fields["noun"] = fields["noun"] or otherwise
    return fields | ({"plural": plural(noun)} if plural(noun) not in (noun, f"{noun}s") else {})
