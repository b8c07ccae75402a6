"""The table that lets Spark place rows in periods without a calendar of its own."""

from collections import defaultdict
from datetime import date

import pyarrow as pa

from jobs.timeline import Timeline
from schemas.calendar import Period

_EARLIER = pa.struct([("label", pa.string()), ("end", pa.date32())])
_PERIOD = pa.struct(
    [
        ("label", pa.string()),
        ("grain", pa.string()),
        ("start", pa.date32()),
        ("end", pa.date32()),
        ("fiscal", pa.bool_()),
    ]
)
_ABOUT = pa.struct(
    [
        ("wanted", pa.bool_()),
        ("period", _PERIOD),
        ("peer_period", _PERIOD),
        ("prior", _EARLIER),
        ("year_ago", _EARLIER),
        ("last_days", pa.list_(pa.date32())),
    ]
)
_SCHEMA = pa.schema(
    [
        ("_stamp", pa.string()),
        ("_own", pa.string()),
        ("_span", pa.date32()),
        ("_closes", pa.bool_()),
        ("_parts", pa.int32()),
        ("_about", _ABOUT),
    ]
)


def period_table(timeline: Timeline, wanted: set[Period], with_peers: bool, season: bool) -> pa.Table:
    """A row for each stamp that the run needs: the wanted periods, their peers' and the earlier ones."""
    calendar = timeline.calendar
    usable = {placed.period for placed in timeline.placed.values() if timeline.is_complete(placed.period)}
    peer_periods = {calendar.peer_period(period) for period in wanted} if with_peers else set()
    current = wanted | {period for period in usable if calendar.peer_period(period) in peer_periods}
    earlier = {
        period: {base: calendar.earlier(period, base) for base in calendar.bases} for period in current
    }
    labels = {p.label for p in current} | {
        found[0] for bases in earlier.values() for found in bases.values() if found
    }
    if season:
        first = calendar.containing(min(period.start for period in wanted), "year").start
        last = max(period.end for period in wanted)
        labels |= {period.label for period in usable if first <= period.start <= last}
    days: dict[Period, set[date]] = defaultdict(set)
    if timeline.row_grain == "day" != calendar.grain and not calendar.sparse:
        for period, span in timeline.placed.values():
            days[period].add(span.end)
    about = {
        period: {
            "wanted": period in wanted,
            "last_days": sorted(days[period])[-7:],
            "period": period.model_dump(),
            "peer_period": peer.model_dump()
            if (peer := calendar.peer_period(period)) in peer_periods
            else None,
            **{
                base: found and {"label": found[0], "end": found[1]}
                for base, found in earlier.get(period, {}).items()
            },
        }
        for period in usable
        if period.label in labels
    }
    rows = [
        {
            "_stamp": stamp,
            "_own": own,
            "_span": span.end,
            "_closes": timeline.parts() is None or span.end == period.end,
            "_parts": timeline.parts(),
            "_about": about[period],
        }
        for (stamp, own), (period, span) in timeline.placed.items()
        if period in about
    ]
    return pa.Table.from_pylist(rows, _SCHEMA)
