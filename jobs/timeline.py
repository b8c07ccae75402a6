"""Maps the dates in the data to periods, and picks the periods that a run reports on."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import NamedTuple

from jobs.row_grain import row_grain
from jobs.run import Selection
from schemas.calendar import GRAINS, MONTHS, SPELLINGS, Calendar, Grain, Period
from schemas.errors import DataError, UsageError

Stamp = tuple[str, str]
"""A row's date or period as written, and its subject's own label if it has one."""

_ADJECTIVES = dict(zip(GRAINS, ("daily", "weekly", "monthly", "quarterly", "annual"), strict=True))


_DAY = timedelta(days=1)
# After four weeks, a weekday without rows is taken as closed.
_DAYS_TO_SEE_A_WEEK = 25


class Placed(NamedTuple):
    period: Period
    span: Period
    """What the row itself covers."""


class Unreadable(Exception):
    def __init__(self, stamp: Stamp) -> None:
        self.stamp = stamp


class Timeline:
    def __init__(self, calendar: Calendar, stamps: Iterable[Stamp], yesterday: date, has_sums: bool) -> None:
        self.calendar = calendar
        spans = self._read(stamps)
        self.row_grain = calendar.grain if calendar.label else self._row_grain(list(spans.values()))
        if GRAINS.index(self.row_grain) > GRAINS.index(calendar.grain):
            raise DataError(
                f"The data is {_ADJECTIVES[self.row_grain]}, so it cannot give "
                f"{_ADJECTIVES[calendar.grain]} reports. "
                "Change calendar.grain or, if the rows are finer than their dates suggest, "
                "set calendar.row_grain."
            )
        self.placed = {
            stamp: Placed(span, span)
            if calendar.label
            else Placed(calendar.containing(span.start), calendar.containing(span.start, self.row_grain))
            for stamp, span in spans.items()
        }
        # Rows dated after today say nothing of how far the data has come.
        known = [placed.span for placed in self.placed.values()]
        known = [span for span in known if span.start <= yesterday + _DAY] or known
        self._first, self._last = min(span.start for span in known), max(span.end for span in known)
        if self.row_grain == "day" and (self._last - self._first).days >= _DAYS_TO_SEE_A_WEEK:
            open_on = {span.start.weekday() for span in known}
            while (self._first - _DAY).weekday() not in open_on:
                self._first -= _DAY
            while (self._last + _DAY).weekday() not in open_on:
                self._last += _DAY
        self._yesterday = yesterday
        self._has_sums = has_sums

    def is_complete(self, period: Period) -> bool:
        covered = period.end <= self._last and not (self._has_sums and period.start < self._first)
        return period.end <= self._yesterday and (covered or self.calendar.sparse)

    def parts(self) -> int | None:
        """How many distinct rows' periods make up a whole one, where that is fixed."""
        return MONTHS[self.calendar.grain] // MONTHS[self.row_grain] if self.row_grain in MONTHS else None

    def select(self, selection: Selection) -> tuple[set[Period], list[str]]:
        """The complete periods asked for, and the labels of the incomplete ones left out."""
        periods = {placed.period for placed in self.placed.values()}
        if selection.day:
            asked = {p for p in periods if p.start <= selection.day <= p.end}
        elif selection.first and selection.last:
            start, end = self._asked(selection.first).start, self._asked(selection.last).end
            if start > end:
                raise UsageError(f"{selection.first} comes after {selection.last}. Swap --from and --to.")
            asked = {p for p in periods if start <= self.calendar.parse(p.label).start <= end}
        else:
            ended = [p for p in periods if self.is_complete(p) and p.end <= (selection.through or date.max)]
            latest = max((p.label for p in ended), default=None)
            asked = {p for p in ended if p.label == latest}
        complete = {period for period in asked if self.is_complete(period)}
        if not complete:
            what = selection.day or " to ".join(
                dict.fromkeys(filter(None, (selection.first, selection.last)))
            )
            raise DataError(
                f"The data has no complete {self.calendar.grain}{f' for {what}' if what else ''}. "
                f"Its {_ADJECTIVES[self.row_grain]} rows cover {self._first} to {self._last}. "
                "If days without rows simply had nothing, set calendar.sparse."
            )
        return complete, sorted({period.label for period in asked - complete})

    def _asked(self, label: str) -> Period:
        period = parse_asked(self.calendar, label)
        if GRAINS.index(period.grain) < GRAINS.index(self.calendar.grain):
            raise UsageError(
                f"{label} is a {period.grain}, but the reports are {_ADJECTIVES[self.calendar.grain]} "
                f"and the data is {_ADJECTIVES[self.row_grain]}. Name a {self.calendar.grain}, or use --date."
            )
        return period

    def _read(self, stamps: Iterable[Stamp]) -> dict[Stamp, Period]:
        calendar = self.calendar
        spans = {}
        for text, label in sorted(stamps):
            try:
                span = calendar.parse(text)
                spans[text, label] = calendar.own_period(label, span.end) if calendar.label else span
            except (ValueError, OverflowError):
                raise Unreadable((text, label)) from None
        return spans

    def _row_grain(self, spans: list[Period]) -> Grain:
        grains = {span.grain for span in spans}
        if len(grains) > 1:
            examples = ", ".join({span.grain: span.label for span in spans}.values())
            raise DataError(
                f"Column {self.calendar.column!r} mixes kinds of period ({examples}). Keep one, with where."
            )
        if self.calendar.row_grain or grains != {"day"}:
            return self.calendar.row_grain or grains.pop()
        return row_grain({span.start for span in spans}, self.calendar.grain)


def parse_asked(calendar: Calendar, label: str) -> Period:
    try:
        return calendar.parse(label)
    except ValueError:
        raise UsageError(f"{label!r} is not a period. Write it as {SPELLINGS}.") from None
