"""The tables that let Spark place rows in periods without a calendar of its own."""

from collections.abc import Iterator
from typing import Any

import pyarrow as pa

from jobs.scope import Scope, join_label
from schemas.calendar import NOW, Period

_PERIOD = pa.struct(
    [
        ("label", pa.string()),
        ("grain", pa.string()),
        ("start", pa.date32()),
        ("end", pa.date32()),
        ("fiscal", pa.bool_()),
        ("through", pa.date32()),
        ("extra_week", pa.bool_()),
    ]
)
_BASE = pa.struct([("label", pa.string()), ("period", _PERIOD), ("in_history", pa.bool_())])
_ABOUT = pa.struct(
    [
        ("id", pa.int32()),
        ("period", _PERIOD),
        ("year_start", pa.date32()),
        ("wanted", pa.bool_()),
        ("reported", pa.bool_()),
        ("whole_history", pa.bool_()),
        ("peers", pa.string()),
        ("peer_period", _PERIOD),
        ("has_population", pa.bool_()),
        ("prior", _BASE),
        ("year_ago", _BASE),
        ("overview", pa.struct([(key, _PERIOD) for key in (NOW, "prior", "year_ago")])),
        ("last_days", pa.list_(pa.date32())),
    ]
)
_PERIODS = pa.schema([("_period", pa.int32()), ("about", _ABOUT)])
_STAMPS = pa.schema(
    [
        ("_stamp", pa.string()),
        ("_own", pa.string()),
        ("_period", pa.int32()),
        ("label", pa.string()),
        ("_detailed", pa.bool_()),
        ("_span", pa.date32()),
        ("_kept", pa.bool_()),
        ("_cut", pa.bool_()),
        ("_closes", pa.bool_()),
        ("_parts", pa.int32()),
        ("_closes_uncut", pa.bool_()),
        ("_parts_uncut", pa.int32()),
    ]
)
_HISTORY = pa.schema(
    [("_period", pa.int32()), ("step", pa.int32()), ("when", pa.string()), ("earlier", _BASE)]
)

Row = dict[str, Any]


def period_tables(scope: Scope) -> dict[str, pa.Table]:
    """`stamps` places rows in periods, `about` describes those, and `history` lists each report's past."""
    ids = {period: i for i, period in enumerate(scope.periods)}
    about = [{"_period": i, "about": {"id": i, **_about(scope, period)}} for period, i in ids.items()]
    return {
        "stamps": pa.Table.from_pylist(list(_stamps(scope, ids)), _STAMPS),
        "about": pa.Table.from_pylist(about, _PERIODS),
        "history": pa.Table.from_pylist(list(_history(scope, ids)), _HISTORY),
    }


def _stamps(scope: Scope, ids: dict[Period, int]) -> Iterator[Row]:
    timeline = scope.timeline
    for period, i in ids.items():
        last, whole = period.through or period.end, period.model_copy(update={"through": None})
        shared = {
            "_period": i,
            "label": join_label(period),
            "_detailed": join_label(period) in scope.detailed,
            "_cut": last < period.end,
            "_parts": (parts := timeline.parts(period)),
            "_parts_uncut": timeline.parts(whole),
        }
        for (stamp, own), span in timeline.spans[whole].items():
            yield shared | {
                "_stamp": stamp,
                "_own": own,
                "_span": span.end,
                "_kept": not period.through or span.end <= last,
                "_closes": parts is None or span.end == last,
                "_closes_uncut": parts is None or span.end == period.end,
            }


def _about(scope: Scope, period: Period) -> Row:
    peers, history = scope.peer_period(period), scope.histories.get(period, [])
    about: Row = {
        "period": dict(period),
        "year_start": scope.timeline.calendar.containing(period.start, "year").start,
        "wanted": period in scope.wanted,
        "reported": period in scope.histories,
        "whole_history": period in scope.histories and scope.has_whole_history(period),
        "has_population": peers in scope.populations,
        "last_days": scope.timeline.last_days(period),
    }
    if peers in scope.compared:
        about |= {"peers": join_label(peers), "peer_period": dict(peers)}
    if period in scope.current:
        in_history = {earlier.label for earlier in history}
        about |= {base: _earlier(p, p.label in in_history) for base, p in scope.bases(period).items()}
    if period in scope.histories:
        about["overview"] = {key: dict(p) for key, p in scope.overview_periods(period).items()}
    return about


def _history(scope: Scope, ids: dict[Period, int]) -> Iterator[Row]:
    described: dict[Period, Row] = {}
    for period, history in scope.histories.items():
        keys = {earlier.label: base for base, earlier in scope.bases(period).items()}
        for step, earlier in enumerate(history, 1):
            if earlier not in described:
                described[earlier] = _earlier(earlier, True)
            when = keys.get(earlier.label, earlier.label)
            yield {"_period": ids[period], "step": step, "when": when, "earlier": described[earlier]}


def _earlier(period: Period, in_history: bool) -> Row:
    return {"label": join_label(period), "period": dict(period), "in_history": in_history}
