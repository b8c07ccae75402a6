"""Works out which of a source's columns a definition uses, and how."""

from collections.abc import Callable, Iterator

from schemas.definition import Definition
from schemas.fact import SUBJECT
from schemas.source import Filter, Source

Uses = dict[str, str]
"""Columns, each with the field that names it."""


def columns_after_joins(definition: Definition, name: str) -> Uses:
    """What levels, other sources and sums of parts take from this one."""
    return _wanted(definition, name, _level_columns, with_join_keys=True)


def columns_before_joins(definition: Definition, name: str) -> Uses:
    source = definition.sources[name]
    uses = columns_after_joins(definition, name)
    uses |= {column: f"sources.{name}.join" for join in source.join for column in join.on}
    uses = {column: field for column, field in uses.items() if column not in source.joined_columns}
    uses |= dict.fromkeys(source.duplicates.by if source.duplicates else [], f"sources.{name}.duplicates")
    uses |= {column: f"sources.{name}.expect" for check in source.expect for column in check.columns}
    uses |= dict.fromkeys(_in_identities(source), f"sources.{name}.identities")
    uses |= dict.fromkeys(source.where, f"sources.{name}.where")
    uses |= dict.fromkeys(_bounded_in_derive(source), f"sources.{name}.derive")
    return dict.fromkeys(source.key, f"sources.{name}.key") | uses


def columns_to_read(definition: Definition, name: str) -> Uses:
    """Not counting the columns to unpivot, which depend on the header."""
    source = definition.sources[name]
    uses = columns_before_joins(definition, name)
    if source.loaded:
        uses[source.loaded] = f"sources.{name}.loaded"
    for field in ("recode", "unescape"):
        uses |= dict.fromkeys(getattr(source, field), f"sources.{name}.{field}")
    for choice in source.derive.values():
        uses |= dict.fromkeys([*choice.when, choice.then, choice.otherwise], f"sources.{name}.derive")
    uses = {column: field for column, field in uses.items() if column not in source.dates}
    for made, spelt in source.dates.items():
        uses |= dict.fromkeys(spelt.columns or [made], f"sources.{name}.dates")
    split = source.split[0].made if source.split else []
    uses = {column: field for column, field in uses.items() if column not in (*source.derive, *split)}
    uses |= dict.fromkeys(source.origins(split), f"sources.{name}.split")
    unpivoted = source.unpivot.made if source.unpivot else []
    return {column: field for column, field in uses.items() if column not in unpivoted}


def number_columns(definition: Definition, name: str) -> list[str]:
    """This source's own columns that end up in a measure, or that a filter compares with a number."""
    source = definition.sources[name]
    uses = _wanted(definition, name, _measure_columns, with_join_keys=False)
    own = [column for column in uses if column not in source.joined_columns]
    return list(
        dict.fromkeys([*own, *_bounded(source.where), *_bounded_in_derive(source), *_in_identities(source)])
    )


def named_values(definition: Definition, name: str) -> dict[str, list[str]]:
    """The columns that name entities or that filters test, each with the values that the filters spell."""
    source = definition.sources[name]
    levels = [level for level in definition.levels if definition.source_of(level) == name]
    filters = [source.where, *(choice.when for choice in source.derive.values())]
    for level in levels:
        filters += [
            *definition.totals(level).values(),
            *(m.where for m in definition.read_measures(level).values()),
        ]
    keys = source.origins(column for level in levels for column in definition.levels[level].key)
    found: dict[str, list[str]] = {column: [] for column in keys}
    for column, match in (pair for where in filters for pair in where.items()):
        for origin in source.origins([column]):
            found.setdefault(origin, []).extend([*(match.one_of or ()), *match.none_of])
    return found


def identifying_columns(definition: Definition, level: str) -> Uses:
    """The columns that place a level's row: whose it is, and when."""
    calendar = definition.calendar
    uses = dict.fromkeys(definition.subject.key, "subject.key")
    uses |= dict.fromkeys([calendar.column, *calendar.label], "calendar")
    if breakdown := definition.breakdowns.get(level):
        for owner in filter(None, (level, breakdown.parent)):
            uses |= dict.fromkeys(definition.identity(owner), f"breakdowns.{owner}.key")
    return uses


def _wanted(
    definition: Definition,
    name: str,
    of_level: Callable[[Definition, str], Iterator[tuple[str, str]]],
    with_join_keys: bool,
) -> Uses:
    levels = (level for level in definition.levels if definition.source_of(level) == name)
    uses = {column: field for level in levels for column, field in of_level(definition, level)}
    for other, source in definition.sources.items():
        for check in source.adds_up:
            pairs = check.columns | check.per if with_join_keys else check.columns
            totals = [*pairs.values(), *(check.total if with_join_keys else _bounded(check.total))]
            parts = [*pairs, *(check.where if with_join_keys else _bounded(check.where))]
            own = [*(parts if other == name else ()), *(totals if (check.source or other) == name else ())]
            uses |= dict.fromkeys(own, f"sources.{other}.adds_up")
        for join in (join for join in source.join if join.source == name):
            if with_join_keys:
                uses |= dict.fromkeys([*join.on.values(), *join.columns.values()], f"sources.{other}.join")
            else:
                theirs = _wanted(definition, other, of_level, with_join_keys)
                uses |= {column: theirs[new] for new, column in join.columns.items() if new in theirs}
    return uses


def _measure_columns(definition: Definition, level: str) -> Iterator[tuple[str, str]]:
    for name, measure in definition.read_measures(level).items():
        yield measure.column or "", f"measures.{name}.column"
        yield from ((column, f"measures.{name}.where") for column in _bounded(measure.where))
    if definition.contest and definition.contest.sides == level:
        yield from ((column, "contest.home") for column in _bounded(definition.contest.home or {}))
    for field, rows in definition.totals(level).items():
        yield from ((column, field) for column in _bounded(rows))


def _bounded(where: Filter) -> list[str]:
    return [column for column, match in where.items() if (match.min, match.max) != (None, None)]


def _in_identities(source: Source) -> list[str]:
    return [column for identity in source.identities for column in identity.columns]


def _bounded_in_derive(source: Source) -> list[str]:
    return [column for choice in source.derive.values() for column in _bounded(choice.when)]


def _level_columns(definition: Definition, level: str) -> Iterator[tuple[str, str]]:
    yield from identifying_columns(definition, level).items()
    if name := definition.levels[level].name:
        yield name, "subject.name" if level == SUBJECT else f"breakdowns.{level}.name"
    if level == SUBJECT and (parent := definition.subject.parent):
        yield from ((column, "subject.parent.key") for column in parent.key)
        yield from [(parent.name, "subject.parent.name")] if parent.name else []
    for field, rows in definition.totals(level).items():
        yield from ((column, field) for column in rows)
    yield from _measure_columns(definition, level)
    for name, measure in definition.read_measures(level).items():
        yield from ((column, f"measures.{name}.where") for column in measure.where)
    if definition.contest and definition.contest.sides == level:
        yield from ((column, "contest.home") for column in definition.contest.home or ())
