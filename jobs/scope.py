"""Works out which periods a run must aggregate, and what each is needed for."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from jobs.timeline import Timeline
from schemas.calendar import NOW, Base, Period
from schemas.definition import Definition
from schemas.flag import LOOK_BACK
from schemas.legend import Legend

DRIFT_DAYS = 15
"""Years of 52 or 53 weeks drift by days. Further off than this, a fiscal label is not to be trusted."""


def join_label(period: Period) -> str:
    """Tells a period that was cut short from the whole one, since one run may need both."""
    return f"{period.label} to date" if period.through else period.label


def has_peer_limits(legend: Legend) -> bool:
    return any(threshold.peers for rule in legend.flags.values() for threshold in rule.thresholds)


def has_populations(legend: Legend) -> bool:
    return bool(legend.ranks) or has_peer_limits(legend)


def looked_back(periods: int) -> int:
    """How many earlier periods decide the state of a flag that must hold for so many running."""
    return periods - 1 + LOOK_BACK


class Scope:
    """What a period's evidence rests on never depends on which others the run was asked for."""

    def __init__(
        self, timeline: Timeline, wanted: set[Period], definition: Definition, legend: Legend
    ) -> None:
        self.timeline, self.wanted = timeline, wanted
        self._definition, self._legend = definition, legend
        self._unfinished = next((period for period in wanted if period.through), None)
        self._earlier = cache(self._find_earlier)
        self._in_source = cache(self._is_in_source)
        cut = [timeline.cut_like(p, self._unfinished) for p in timeline.spans] if self._unfinished else []
        usable = [period for period in (*timeline.spans, *cut) if timeline.is_complete(period)]
        self._labelled: dict[str, list[Period]] = defaultdict(list)
        for period in usable:
            self._labelled[join_label(period)].append(period)
        self._first = min((self.peer_period(p).end for p in usable if not p.through), default=None)

        # An overview covers every subject with a wanted label, whatever its dates.
        reported = self._namesakes(wanted)
        self.histories = {period: self._history(period) for period in reported}
        """The periods before each one that is reported on, the latest first, with or without rows."""
        main = [base for period in reported for base in list(self.bases(period).values())[:1]]
        self.detailed = {join_label(period) for period in (*reported, *main)}
        """Where members are needed."""
        depth = max((looked_back(rule.periods) for rule in legend.flags.values()), default=0)
        flagged = self._on_time(p for history in self.histories.values() for p in history[:depth])
        ranked = reported | (self._on_time(main) if legend.ranks else set())
        self.populations = set(map(self.peer_period, ranked)) if has_populations(legend) else set()
        """The peer periods whose populations are stored."""
        self.compared = self.populations | set(
            map(self.peer_period, flagged if has_peer_limits(legend) else ())
        )
        """The peer periods in which subjects are compared with each other."""
        self.current = reported | flagged | {p for p in usable if self.peer_period(p) in self.compared}
        """The periods that are compared with their bases."""
        needed = self.current | {base for period in self.current for base in self.bases(period).values()}
        needed |= {period for history in self.histories.values() for period in history}
        if definition.has_season:
            first = timeline.calendar.containing(min(period.start for period in wanted), "year").start
            last = max(period.end for period in wanted)
            needed |= {period for period in usable if first <= period.start <= last}
        if timeline.has_daily_rows:
            # The period before shows whether a subject has rows on most days.
            needed |= {before for period in needed if (before := timeline.earlier(period, "prior"))}
        self.periods = sorted(self._namesakes(needed), key=lambda period: (join_label(period), period.end))

    def bases(self, period: Period) -> dict[Base, Period]:
        """With the dates that they are expected to have."""
        return {base: found for base in self._legend.bases if (found := self._earlier(period, base))}

    def peer_period(self, period: Period) -> Period:
        calendar = self.timeline.calendar
        return calendar.peer_period(period) if calendar.label else period

    def has_whole_history(self, period: Period) -> bool:
        if period.through or not self._definition.history:
            return False
        return not self._in_source(self._earlier([period, *self.histories[period]][-1], "prior"))

    def overview_periods(self, period: Period) -> dict[str, Period]:
        calendar, found = self.timeline.calendar, {NOW: period}
        for base in self._legend.bases[:1]:
            if (earlier := self._earlier(period, base)) and join_label(earlier) in self._labelled:
                found[base] = earlier
        if not calendar.label:
            return found
        return {key: calendar.parse(p.label).model_copy(update={"fiscal": True}) for key, p in found.items()}

    def _history(self, period: Period) -> list[Period]:
        rules = self._legend.flags.values()
        depth = max((looked_back(rule.periods) for rule in rules), default=0)
        changes = [looked_back(r.periods) for r in rules if any(t.aspect != "value" for t in r.thresholds)]
        history = self._before(period, max(depth, 0 if period.through else self._definition.history))
        if changes:
            # A flag on a change also rests on the base of each period that it looks at.
            looked_at = [period, *history[: max(changes)]]
            bases = [base for p in looked_at if (base := self._earlier(p, self._legend.bases[0]))]
            oldest = min((self.peer_period(base).end for base in bases), default=period.end)
            while history and self.peer_period(history[-1]).end > oldest:
                if not (more := self._before(history[-1], 1)):
                    break
                history += more
        return history

    def _before(self, period: Period, count: int) -> list[Period]:
        found: list[Period] = []
        while len(found) < count and (earlier := self._earlier(period, "prior")) and self._in_source(earlier):
            found.append(period := earlier)
        return found

    def _find_earlier(self, period: Period, base: Base) -> Period | None:
        found = self.timeline.earlier(period, base)
        if found and period.through and self._unfinished:
            return self.timeline.cut_like(found, self._unfinished)
        return found

    def _is_in_source(self, period: Period | None) -> bool:
        return bool(period and self._first and self.peer_period(period).end >= self._first)

    def _namesakes(self, periods: Iterable[Period]) -> set[Period]:
        return {p for label in set(map(join_label, periods)) for p in self._labelled.get(label, ())}

    def _on_time(self, expected: Iterable[Period]) -> set[Period]:
        return {
            found
            for period in set(expected)
            for found in self._labelled.get(join_label(period), ())
            if abs(found.end - period.end).days <= DRIFT_DAYS
        }
