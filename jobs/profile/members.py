"""Works out whom a table's rows are about: the subjects, their parts, and the whole that they make."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations, islice

from jobs.profile.figures import Figure, side_by_side
from jobs.profile.names import UNNAMED, is_wordy
from jobs.profile.study import Fields, Level, Study, listed
from jobs.profile.sums import Sum, find_sums
from jobs.profile.titles import owner_in_title
from jobs.profile.totals import find_totals
from jobs.profile.words import heading, says
from jobs.tables.totals import is_statistic
from schemas.errors import UsageError, suggest

_MANY_SUBJECTS = 200
_FEW_GROUPS = 60
_COLUMNS_TRIED = 7
# Over all the keys that are tried.
_ROWS_TRIED = 30_000_000


@dataclass
class Members:
    subject: Level
    key: list[str]
    """What identifies a row. Empty if rows are events."""
    parts: list[Level] = field(default_factory=list)
    """From the top down."""
    total: Fields | None = None
    """Matches the rows that hold the total of a subject's parts."""
    parent: Fields | None = None
    overlap: bool = False
    sums: list[Sum] = field(default_factory=list)

    def several_rows(self, study: Study) -> bool:
        """Whether a subject's figure for one date is made of several rows."""
        rows = study.rows
        for column, value in (self.total or {}).items():
            rows = rows[rows[column] == value]
        return bool(rows.duplicated([*self.subject.key, *study.when]).any())


def find_members(study: Study, names: list[str], figures: list[Figure]) -> Members:
    chosen = study.answers.subject
    if chosen and chosen not in names:
        raise UsageError(f"{chosen!r} is not a column of names. {suggest(chosen, names)}")
    names = _without_subtotals(study, names)
    key = _key(study, names, figures)
    if key is None:
        return _of_events(study, names)
    if not key:
        return Members(Level([chosen]) if chosen else _only_subject(study), study.when)
    if study.section in key and key[1:]:
        _leave_out_closing_totals(study, key)
    members = Members(_level(study, key[0], names), [*key, *study.when])
    if repeats := int(study.rows.duplicated(members.key).sum()):
        study.source["duplicates"] = {}
        study.rows = study.rows.drop_duplicates(members.key)
        study.found.append(
            f"{repeats:,} rows repeat an earlier one's {listed(members.key)}, and count once. "
            "A subject whose copies disagree is skipped. To choose a copy, set duplicates."
        )
    levels = [_level(study, name, names) for name in _by_merit(study, key)]
    levels.sort(key=lambda level: (chosen or study.section) not in (*level.key, level.name or ""))
    members.subject = levels[0]
    _take_parts(study, members, levels[1:], figures)
    _take_parent(study, members, levels[0], figures)
    _take_groups(study, members, levels[0], names, figures[0])
    return members


def _without_subtotals(study: Study, names: list[str]) -> list[str]:
    """Leaves out each row that says total and names nobody, and gives other empty names one."""
    dense = [name for name in names if study.rows[name].ne("").mean() >= 0.5]
    for name in dense:
        gapped = study.rows[study.rows[dense].eq("").any(axis=1)]
        totals = [v for v in gapped[name].unique() if says("has_total", v) or says("total", v)]
        # With a row each, members are told from their total later, and it becomes their parent.
        if study.rows.duplicated([name, *study.when]).any():
            named = set(study.rows[name].drop(gapped.index))
            study.leave_out(name, [total for total in totals if total not in named], "they add up other rows")
    for name in dense:
        if study.rows[name].eq("").any():
            study.respell(name, {"": UNNAMED[study.language]})
    return [name for name in dense if len(study.values(name)) > 1]


def _leave_out_closing_totals(study: Study, key: list[str]) -> None:
    """A grand total, or one that names its section, is no member of the section that it ends."""
    for name in (name for name in key if name != study.section):
        sections = study.rows.groupby(name, sort=False)[study.section].nunique()
        study.leave_out(
            name, [v for v in sections.index[sections == 1] if says("has_total", v)], "they add up other rows"
        )


def _key(study: Study, names: list[str], figures: list[Figure]) -> list[str] | None:
    """The fewest columns that leave a row for each member and date. None if the rows are events."""
    if len(study.period_values) > 1:
        names = [
            n for n in names if not study.determines(study.when, n) or _recurs_in_log(study, n, figures[0])
        ]
    repeats = []
    for key in islice(_possible_keys(study, names), _ROWS_TRIED // len(study.rows) + len(names) + 1):
        count = int(study.rows.duplicated([*key, *study.when]).sum())
        if not count and _is_panel(study, key):
            return key
        repeats.append((count, key))
    return next((key for count, key in repeats if _are_copies(study, key, count, figures)), None)


def _possible_keys(study: Study, names: list[str]) -> Iterator[list[str]]:
    def order(name: str) -> tuple[int, bool, bool, bool]:
        """A member that was renamed keeps its code. Otherwise names come first, then codes."""
        return (
            len(study.values(name)),
            not is_wordy(study, name),
            says("code", name),
            not says("identifier", name),
        )

    yield from [[name] for name in sorted(names, key=order)] or [[]]
    tried = _by_merit(study, _recurring(study, names))[:_COLUMNS_TRIED]
    yield from (list(some) for size in (2, 3, 4) for some in combinations(tried, size))


def _recurring(study: Study, names: list[str]) -> list[str]:
    return [name for name in names if 2 * len(study.values(name)) <= len(study.rows)]


def _recurs_in_log(study: Study, name: str, lead: Figure) -> bool:
    """In a thin log, each date has one row, and so seems to settle whose it is."""
    return lead.kind != "rate" and _merit(name) < 3 and study.row_grain == "day"


def _is_panel(study: Study, key: list[str]) -> bool:
    """Members have rows on many of the dates, where events fall on few."""
    if not key:
        return True
    members, dates = (len(study.rows.drop_duplicates(columns)) for columns in (key, study.when))
    if len(study.period_values) == 1 or "label" in study.calendar or "unpivot" in study.source:
        return True
    share = (
        0.15 if len(key) == 1 and dates * 3 < len(study.rows) else 0.6 if study.row_grain == "day" else 0.3
    )
    return len(study.rows) >= share * members * dates and len(study.rows) > members


def _are_copies(study: Study, key: list[str], repeats: int, figures: list[Figure]) -> bool:
    """Whether the rows that repeat a key are slips: alike in their figures too, or very few."""
    if not repeats or not _is_panel(study, key):
        return False
    cells = side_by_side(study, figures, []).join(study.rows[[*key, *study.when]])
    copies = int(cells.duplicated().sum())
    # Two lines of one name, each with all the periods, may both be meant.
    if "unpivot" in study.source and figures[0].adds_up:
        return copies == repeats
    # Two sales of one day may well be for one amount.
    could_be_events = study.row_grain == "day" and figures[0].kind != "rate"
    is_named_apart = any(says("identifier", n) and study.rows[n].is_unique for n in study.free)
    if is_named_apart and figures[0].kind == "flow":
        return False
    return repeats <= max(1, len(study.rows) / 100) or (copies >= 0.9 * repeats and not could_be_events)


def _merit(name: str) -> int:
    kinds = ("own_unit", "place", "offering")
    return 4 if says("trait", name) else next((i for i, kind in enumerate(kinds) if says(kind, name)), 3)


def _by_merit(study: Study, names: list[str]) -> list[str]:
    """The likeliest subject of a report first."""
    return sorted(
        names, key=lambda n: (len(study.values(n)) > _FEW_GROUPS, _merit(n), not is_wordy(study, n))
    )


def _level(study: Study, key: str, names: list[str]) -> Level:
    if is_wordy(study, key) and not says("code", key):
        return Level([key])
    size = len(study.values(key))
    labels = (n for n in names if n != key and is_wordy(study, n) and not says("code", n))
    fitting = (
        n
        for n in labels
        if size < 2 * len(study.values(n)) and len(study.rows.drop_duplicates([key, n])) <= 1.1 * size + 1
    )
    return Level([key], next(fitting, None))


def owner(study: Study) -> str | None:
    """The column that names whose table it is."""
    constant = (n for n in study.free if study.rows[n].nunique() == 1 and is_wordy(study, n))
    return next((n for n in constant if (_merit(n) < 2 or says("owner", n)) and not says("code", n)), None)


def _only_subject(study: Study) -> Level:
    name = owner_in_title(study) or study.title_name
    return Level([owner(study) or study.constant("series", name)])


def _of_events(study: Study, names: list[str]) -> Members:
    recurring = _recurring(study, names)
    likely = [
        n for n in _by_merit(study, recurring) if _merit(n) < 3 or (_merit(n) == 3 and is_wordy(study, n))
    ]
    chosen = study.answers.subject or next(
        (n for n in likely if len(study.values(n)) <= _MANY_SUBJECTS), None
    )
    for name in dict.fromkeys([*filter(None, [chosen]), *likely[:3]]):
        study.leave_out(
            name,
            [v for v in study.values(name) if says("has_total", v) and says("total", v)],
            "they add up other rows",
        )
    members = Members(_level(study, chosen, names) if chosen else _only_subject(study), [])
    others = [
        n
        for n in (*likely, *(n for n in recurring if n not in likely and is_wordy(study, n) and not chosen))
        if not study.determines(members.subject.key, n)
    ]
    others.sort(key=lambda name: (not says("offering", name), _merit(name)))
    members.parts = [_level(study, name, names) for name in others[:1]]
    copies = 0 if "unpivot" in study.source else int(study.rows.duplicated().sum())
    even = f", even {copies:,} that seem to repeat another" * (copies > 0)
    study.found.append(f"No columns identify a row, so every row counts{even}.")
    for name in (name for name in recurring if says("status", name)):
        study.found.append(
            f"Rows count whether their {name} is {listed(study.values(name), 'or')}. "
            f"To keep only some, give --where {f'{name}=VALUE'!r}."
        )
    return members


def _take_parts(study: Study, members: Members, levels: list[Level], figures: list[Figure]) -> None:
    """Totals among a subject's own rows would be counted twice."""
    for level in sorted(levels, key=lambda level: not says("offering", level.key[0])):
        [key], totals = level.key, find_totals(study, level, figures)
        if totals.top and (totals.overlap or members.parts or not figures[0].adds_up):
            study.keep_only(key, [totals.top], "they hold the whole of the others")
            continue
        if totals.top and len(levels) == 1:
            members.sums += find_sums(study, key, totals, members.subject.key, figures[0])
        study.leave_out(key, totals.inner, "they are subtotals")
        members.total = {key: totals.top} if totals.top else members.total
        members.parts.append(level)
    if members.parts and not any(figure.adds_up for figure in figures):
        # Nothing says that the rows may be added, so each series is a subject.
        members.subject = Level([key for level in (members.subject, *members.parts) for key in level.key])
        members.parts = []
        study.found.append(f"If the rows of {figures[0].name} add up, give --sum {figures[0].name!r}.")
    members.parts = members.parts[:1]


def _take_parent(study: Study, members: Members, level: Level, figures: list[Figure]) -> None:
    [key] = level.key
    if not level.name:
        statistics = [v for v in study.values(key)[-5:] if is_statistic(heading(v))]
        study.leave_out(key, statistics, "they summarise the others")
    totals = find_totals(study, level, figures)
    if members.subject is level and not members.parts:
        members.sums += [s for figure in figures[:2] for s in find_sums(study, key, totals, [], figure)]
    study.leave_out(key, totals.inner, "they are subtotals")
    if totals.top and members.subject is not level:
        study.leave_out(key, [totals.top], "they hold the whole of the others")
    elif totals.top:
        name = study.rows[level.name or key][study.rows[key] == totals.top].iloc[0]
        is_a_name = not says("has_total", name) and name != UNNAMED[study.language]
        members.parent = {"label": name if is_a_name else "", "rows": {key: totals.top}}
        study.found.append(f"The rows of {name} hold the whole. It is compared with, and is no subject.")
    if totals.overlap:
        members.overlap = True
        study.found.append("The other rows come to more than the whole, so some hold others. None is ranked.")


def _take_groups(study: Study, members: Members, level: Level, names: list[str], lead: Figure) -> None:
    """A column that groups the members gives their parents or, if they are many, takes their place."""
    [key], chosen = level.key, study.answers.subject
    size = len(study.values(key))
    groups = [
        n for n in names if n != level.name and 1 < len(study.values(n)) < size and study.determines([key], n)
    ]
    wide = [n for n in groups if is_wordy(study, n) and len(study.values(n)) <= _FEW_GROUPS and _merit(n) < 4]
    can_add = (
        lead.adds_up and "label" not in study.calendar and members.subject is level and not members.total
    )
    if not chosen and size > _MANY_SUBJECTS and wide and can_add:
        chosen = max(wide, key=lambda name: len(study.values(name)))
        study.found.append(f"For a report on each of the {size:,} instead, give --subject {key!r}.")
    if chosen and chosen not in (*members.subject.key, level.name):
        members.subject, members.parts, members.total = _level(study, chosen, names), [level], None
        between = [
            n for n in groups if _merit(n) < 3 and len(study.values(chosen)) < len(study.values(n)) < size / 2
        ]
        if between:
            members.parts.insert(0, Level([min(between, key=lambda name: len(study.values(name)))]))
        if members.parent:
            members.parent["label"] = ""
    elif (
        wide
        and can_add
        and not members.parent
        and 2 * len(study.values(group := _by_merit(study, wide)[0])) <= size + 1
    ):
        members.parent = {"key": group}
        study.found.append(f"Each {key} is compared with its {group}.")
