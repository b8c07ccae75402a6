"""Tells which periods' rows have arrived or changed, and which periods' reports rest on those."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from itertools import accumulate

from jobs.reach import length
from jobs.spark.digests import Digest
from jobs.timeline import Stamp, Timeline
from schemas.base import digest
from schemas.calendar import Period
from schemas.run import PeriodState


class Changes:
    def __init__(self, timeline: Timeline, digests: Mapping[Stamp, Digest], reach: timedelta | None) -> None:
        self._calendar, self._reach = timeline.calendar, reach
        self._own: dict[str, list[Digest]] = defaultdict(list)
        dated: list[tuple[date, int]] = []
        for period, stamps in timeline.spans.items():
            self._own[period.label] += (digests[stamp] for stamp in stamps)
            dated += ((period.end, digests[stamp].rows) for stamp in stamps)
        dated.sort()
        self._ends = [end for end, _ in dated]
        self._running = [0, *accumulate(rows for _, rows in dated)]

    def state(self, periods: list[Period]) -> PeriodState:
        """Of the periods that share a label."""
        own = self._own[periods[0].label]
        first = min(period.start for period in periods)
        last = max(period.end for period in periods)
        if self._calendar.label:
            # Peers match by dates, so some of them end later.
            last += length(self._calendar)
        low = bisect_left(self._ends, first - min(self._reach, first - date.min)) if self._reach else 0
        rested_on = self._running[bisect_right(self._ends, last)] - self._running[low]
        return PeriodState(
            rows=_short([sum(part.rows for part in own)]),
            loads=_short([loads]) if (loads := sum(part.loads for part in own)) else None,
            basis=_short([rested_on, *sorted(period.through or period.end for period in periods)]),
        )

    def subjects(self, label: str) -> int:
        counts = [part.subjects for part in self._own[label]]
        # With labels of their own, each date has other subjects. Otherwise each has much the same.
        return sum(counts) if self._calendar.label else max(counts)


def needs_covering(now: PeriodState, before: PeriodState | None, has_baseline: bool) -> bool:
    """A period that has reports is covered if what they rest on has changed; any other, if rows arrived."""
    if before and before.basis:
        return before.basis != now.basis
    if not before or not before.rows:
        return has_baseline
    # A new name from a joined table changes old rows, but they have not arrived.
    return before.rows != now.rows and (now.loads is None or before.loads != now.loads)


def _short(parts: Iterable[object]) -> str:
    return digest(*map(str, parts))[:16]
