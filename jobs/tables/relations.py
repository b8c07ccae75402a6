"""How a table's lines bear on each other: which give another's change or share, and which are one measure."""

from jobs.tables.layout import Layout, Line
from jobs.tables.periods import ends
from jobs.tables.units import Units


def relate(layout: Layout, units: Units) -> None:
    _find_statements(layout.columns, units, are_rows=False)
    units.count_rows()
    _find_statements(layout.rows, units, are_rows=True)
    _join_measures([column for column in layout.columns if not column.states])


def _find_statements(lines: list[Line], units: Units, are_rows: bool) -> None:
    plain = [line for line in lines if not line.heading.states]
    for line in lines if len(plain) < len(lines) else ():
        heading = line.heading
        if not heading.states:
            continue
        relative, before = units.is_relative(line), [other for other in plain if other.place < line.place]
        nearest = [*reversed(before), *plain]
        if heading.short_keys:
            same = [other for other in nearest if other.heading.keys == heading.short_keys]
            nearest = same or [
                o for o in nearest if heading.short_keys <= o.heading.keys and (relative or not are_rows)
            ]
        if heading.states == "share":
            nearest = [other for other in nearest if not units.is_relative(other)]
            states = bool(nearest) and (relative or not are_rows)
        else:
            # A row such as "change in working capital" is an item in its own right.
            states = (
                bool(nearest)
                or not heading.short_keys
                or (relative and (not are_rows or heading.states == "growth"))
            )
        if states:
            line.states, line.target = heading.states, next(iter(nearest), None)
    for line in lines:
        if not line.when and (line.states or not (are_rows or line.heading.ago)):
            _date(line, lines, plain, units)


def _date(line: Line, lines: list[Line], plain: list[Line], units: Units) -> None:
    """A line with no date of its own is of the latest period or, if it has twins, of those just before it."""
    like = [
        other
        for other in plain
        if other.when and (not line.target or other.heading.keys == line.target.heading.keys)
    ]
    before = [other.when for other in like if other.when and other.place < line.place]
    whens = before or [other.when for other in like if other.when]
    twins = sum(
        o.heading.text == line.heading.text and units.is_relative(o) == units.is_relative(line) for o in lines
    )
    if whens and line.states == "share" and (twins > 1 or len(before) == 1):
        line.when = whens[-1]
    elif whens:
        line.when = max(list(dict.fromkeys(whens))[-2:] if twins > 1 else whens, key=ends)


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
