"""How far from its own period a report looks, and so which dates a run must read."""

from datetime import date, timedelta

from jobs.run import Selection
from jobs.scope import looked_back
from jobs.timeline import parse_asked
from schemas.calendar import Calendar, Grain
from schemas.definition import Definition
from schemas.legend import Legend
from schemas.run import Span

_DAYS: dict[Grain, int] = {"day": 1, "week": 7, "month": 31, "quarter": 92, "year": 366}
_LONGEST_YEAR = timedelta(weeks=53)
_LEAST_MARGIN = timedelta(weeks=5)
_LOOK_BACK: dict[Grain, int] = {"day": 7, "week": 4, "month": 3, "quarter": 4, "year": 2}


def length(calendar: Calendar) -> timedelta:
    return timedelta(_DAYS[calendar.grain])


def reach(definition: Definition, legend: Legend) -> timedelta | None:
    """An upper bound on `Scope`, counted back from a period's start. None if only the rows can tell."""
    calendar = definition.calendar
    if calendar.label or calendar.trading_days:
        return None
    period = length(calendar)
    base = _LONGEST_YEAR if "year_ago" in calendar.bases else period
    depth = max((looked_back(rule.periods) for rule in legend.flags.values()), default=0)
    furthest = max(
        period * definition.history,
        period * depth + base,
        base * 2 if legend.ranks else base,
        _LONGEST_YEAR if definition.has_season else base,
    )
    # One more period shows whether the history is whole, and another whether a subject has daily rows.
    return furthest + period * 2


def look_back_from(definition: Definition, day: date) -> date | None:
    """The first day that a nightly run rechecks, counted from a day in the latest period. None for all."""
    calendar, periods = definition.calendar, definition.calendar.look_back
    if periods is None:
        if any(source.loaded for source in definition.sources.values()):
            return None
        periods = _LOOK_BACK[calendar.grain]
    start = calendar.containing(day).start
    for _ in range(periods):
        start = calendar.containing(start - timedelta(1)).start
    return start


def needed_span(
    definition: Definition, legend: Legend, selection: Selection, since: date | None
) -> Span | None:
    """`since` is the earliest day that a run may report on, if its selection names none."""
    calendar, back = definition.calendar, reach(definition, legend)
    first, last = since, selection.through
    if selection.day:
        first = last = selection.day
    elif selection.first and selection.last:
        first, last = parse_asked(calendar, selection.first).start, parse_asked(calendar, selection.last).end
    if back is None or first is None or back.days > (first - date(1000, 1, 1)).days:
        return None
    margin = max(length(calendar) * 2, _LEAST_MARGIN)
    return Span(
        start=calendar.containing(calendar.containing(first).start - back - margin).start,
        # Rows after a period show that it is complete.
        end=last and calendar.containing(last).end + margin,
        margin=margin,
    )
