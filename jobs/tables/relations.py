"""How a table's lines bear on each other: which give another's change or share, and which are one measure."""

from bisect import bisect_left
from collections import Counter, defaultdict
from functools import partial
from itertools import accumulate, chain

from jobs.tables.layout import Layout, Line
from jobs.tables.periods import ends
from jobs.tables.units import Units
from nlg.languages.reading import When


def relate(layout: Layout, units: Units) -> None:
    _find_statements(layout.columns, units, are_rows=False)
    units.count_rows()
    _find_statements(layout.rows, units, are_rows=True)
    _join_measures([column for column in layout.columns if not column.states])


def _find_statements(lines: list[Line], units: Units, are_rows: bool) -> None:
    levels = [line for line in lines if not line.heading.states]
    plain = _Plain(levels, units)
    for line in (line for line in lines if line.heading.states):
        heading, relative = line.heading, units.is_relative(line)
        nearest = plain.nearest(line, loosely=relative or not are_rows)
        if heading.states == "share":
            states = bool(nearest) and (relative or not are_rows)
        else:
            # A row such as "change in working capital" is an item in its own right.
            states = (
                bool(nearest)
                or not heading.short_keys
                or (relative and (not are_rows or heading.states == "growth"))
            )
        if states:
            line.states, line.target = heading.states, nearest
    twins = Counter((line.heading.text, units.is_relative(line)) for line in lines)
    undated = [
        line for line in lines if not line.when and (line.states or not (are_rows or line.heading.ago))
    ]
    # Levels first, since a change takes its date from one.
    for statements in (False, True):
        dated = _Dated(levels)
        for line in (line for line in undated if bool(line.states) == statements):
            line.when = dated.date_for(line, twins[line.heading.text, units.is_relative(line)] > 1)


class _Plain:
    """The lines that give levels, indexed so that a wide table takes linear time."""

    def __init__(self, lines: list[Line], units: Units) -> None:
        self._units = units
        self._by_keys: dict[frozenset[str] | None, list[Line]] = defaultdict(list)
        self._by_key: dict[str, list[Line]] = defaultdict(list)
        for line in lines:
            for keys in (None, line.heading.keys):
                self._by_keys[keys].append(line)
            for key in line.heading.keys:
                self._by_key[key].append(line)

    def nearest(self, line: Line, loosely: bool) -> Line | None:
        """Of those that its words could mean, the last before it, or else the first."""
        keys = line.heading.short_keys
        named = self._by_keys[keys or None]
        if keys and not named and loosely:
            fewest = min((self._by_key[key] for key in keys), key=len)
            named = [other for other in fewest if keys <= other.heading.keys]
        order = (named[i] for i in chain(reversed(range(_before(named, line))), range(len(named))))
        return next(
            (o for o in order if line.heading.states != "share" or not self._units.is_relative(o)), None
        )


class _Dated:
    """The lines that give levels for some period."""

    def __init__(self, lines: list[Line]) -> None:
        self._dated: dict[frozenset[str] | None, list[Line]] = defaultdict(list)
        for line in (line for line in lines if line.when):
            for keys in (None, line.heading.keys):
                self._dated[keys].append(line)
        self._latest: dict[frozenset[str] | None, list[When]] = {
            keys: list(accumulate((line.when for line in dated if line.when), partial(max, key=ends)))
            for keys, dated in self._dated.items()
        }

    def date_for(self, line: Line, has_twins: bool) -> When | None:
        """An undated line is of the latest period or, if it has twins, of those just before it."""
        keys = line.target.heading.keys if line.target else None
        if not (like := self._dated.get(keys)):
            return None
        before = _before(like, line)
        last = (before or len(like)) - 1
        if line.states == "share" and (has_twins or before == 1):
            return like[last].when
        if not has_twins:
            return self._latest[keys][last]
        other = next((like[i].when for i in reversed(range(last)) if like[i].when != like[last].when), None)
        return max(filter(None, (other, like[last].when)), key=ends)


def _before(lines: list[Line], line: Line) -> int:
    return bisect_left(lines, line.place, key=lambda other: other.place)


def _join_measures(columns: list[Line]) -> None:
    """ "Revenue" in one year and "revenue, restated" in another are one measure."""
    by_label: dict[str, list[Line]] = {}
    for column in columns:
        by_label.setdefault(column.heading.label, []).append(column)
    for own in by_label.values() if len(by_label) < 200 else ():
        whens, keys = {(c.when, c.heading.ago) for c in own}, own[0].heading.keys
        plainer = [
            other[0]
            for other in by_label.values()
            if (other[0].heading.keys, len(other[0].heading.label)) < (keys, len(own[0].heading.label))
            and other[0].heading.keys <= keys
            and other[0].heading.unit == own[0].heading.unit
            and whens.isdisjoint((c.when, c.heading.ago) for c in other)
        ]
        if len(plainer) == 1 and not own[0].heading.qualified:
            for column in own:
                column.target = plainer[0]
