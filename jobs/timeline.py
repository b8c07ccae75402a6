"""Maps the dates in the data to periods, and picks the periods that a run reports on."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from datetime import date, timedelta

from jobs.row_grain import row_grain
from jobs.run import Selection
from schemas.calendar import GRAINS, MONTHS, SPELLINGS, Base, Calendar, Grain, Period, add_months
from schemas.errors import DataError, UsageError

Stamp = tuple[str, str]
"""A row's date or period as written, and its subject's own label if it has one."""

_ADJECTIVES = dict(zip(GRAINS, ("daily", "weekly", "monthly", "quarterly", "annual"), strict=True))


_DAY = timedelta(days=1)
# After four weeks, a weekday without rows is taken as closed.
_DAYS_TO_SEE_A_WEEK = 25
_WEEK = timedelta(days=7)
_FORTNIGHT = timedelta(days=14)
_DAYS_IN_A_MONTH = 30.4


class Unreadable(Exception):
    def __init__(self, stamp: Stamp) -> None:
        self.stamp = stamp


class Timeline:
    def __init__(
        self,
        calendar: Calendar,
        stamps: Iterable[Stamp],
        yesterday: date,
        has_sums: bool,
        planned: Collection[Stamp] = (),
    ) -> None:
        """`planned` are the stamps whose rows hold nothing but targets."""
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
        self.spans: dict[Period, dict[Stamp, Period]] = {}
        """The periods that have rows, and what each of their rows covers."""
        inward = self._inward(spans.values())
        for stamp, span in spans.items():
            period = span if calendar.label else calendar.containing(span.start + inward)
            covered = span if calendar.label else calendar.containing(span.start + inward, self.row_grain)
            self.spans.setdefault(period, {})[stamp] = covered
        placed = {stamp: span for rows in self.spans.values() for stamp, span in rows.items()}
        known = [span for stamp, span in placed.items() if stamp not in planned] or list(placed.values())
        self._actual = sorted(set(known), key=lambda span: span.end)
        # Rows dated after today say nothing of how far the data has come.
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

    @property
    def has_daily_rows(self) -> bool:
        """Whether a period is made of days, and a day without rows could be one that is missing."""
        return self.row_grain == "day" != self.calendar.grain and not self.calendar.sparse

    def is_complete(self, period: Period) -> bool:
        end = period.through or period.end
        covered = end <= self._last and not (self._has_sums and period.start < self._first)
        return end <= self._yesterday and (covered or self.calendar.sparse)

    def parts(self, period: Period) -> int | None:
        """How many distinct rows' periods make it up, where that is fixed."""
        if self.row_grain == "week" and self.calendar.weeks:
            return ((period.through or period.end) + _DAY - period.start) // _WEEK
        if self.row_grain not in MONTHS:
            return None
        return self._months(period) // MONTHS[self.row_grain]

    def last_days(self, period: Period) -> list[date]:
        """The last week's worth of days on which any subject has rows."""
        if not self.has_daily_rows:
            return []
        after = bisect_right(self._actual, period.through or period.end, key=lambda span: span.end)
        return [span.end for span in self._actual[max(after - 7, 0) : after] if span.end >= period.start]

    def earlier(self, period: Period, base: Base) -> Period | None:
        """The whole earlier period, with the dates that it is expected to have."""
        calendar = self.calendar
        if not (found := calendar.earlier(period, base)):
            return None
        label, end = found
        if calendar.trading_days:
            traded = self._last_by(end)
            return traded if traded and (base == "prior" or traded.end >= end - _WEEK) else None
        return calendar.own_period(label, end) if calendar.label else calendar.parse(label)

    def cut_like(self, period: Period, unfinished: Period) -> Period:
        """Cut to as many days as the unfinished period has or, if rows are months, as many months."""
        assert unfinished.through
        if self.row_grain in MONTHS:
            inside = add_months(period.start + _FORTNIGHT, self._months(unfinished) - 1)
            through = self.calendar.containing(inside, "month").end
        else:
            through = period.start + (unfinished.through - unfinished.start)
        return period.model_copy(update={"through": min(through, period.end)})

    def select(self, selection: Selection) -> tuple[set[Period], list[str]]:
        """The periods asked for that can be reported on, and the labels of the incomplete ones left out."""
        periods = set(self.spans)
        if unfinished := self._unfinished(selection.day or selection.through or date.max):
            periods = {unfinished if period.label == unfinished.label else period for period in periods}
        if selection.day:
            asked = {p for p in periods if p.start <= selection.day <= p.end}
        elif selection.first and selection.last:
            start, end = self._asked(selection.first).start, self._asked(selection.last).end
            if start > end:
                raise UsageError(f"{selection.first} comes after {selection.last}. Swap --from and --to.")
            asked = {p for p in periods if start <= self.calendar.parse(p.label).start <= end}
        else:
            ended = [
                p
                for p in periods
                if self.is_complete(p) and (p.through or p.end) <= (selection.through or date.max)
            ]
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
                "If days without rows simply had nothing, set calendar.sparse. "
                "To report on an unfinished period, set calendar.to_date."
            )
        return complete, sorted({period.label for period in asked - complete})

    def _unfinished(self, by: date) -> Period | None:
        by = min(by, self._yesterday)
        if not self.calendar.to_date or not (last := self._last_by(by)):
            return None
        period = self.calendar.containing(last.start)
        if last.end >= period.end or (period.end <= by and self.is_complete(period)):
            return None
        return period.model_copy(update={"through": last.end})

    def _months(self, period: Period) -> int:
        if not period.through:
            return MONTHS[period.grain]
        return round((period.through + _DAY - period.start).days / _DAYS_IN_A_MONTH)

    def _inward(self, spans: Collection[Period]) -> timedelta:
        """A month of whole weeks may not hold the 1st or the 31st that its rows are dated by."""
        if self.calendar.weeks and self.row_grain in MONTHS and all(span.grain == "day" for span in spans):
            if all(span.start.day == 1 for span in spans):
                return _FORTNIGHT
            if all((span.start + _DAY).day == 1 for span in spans):
                return -_FORTNIGHT
        return timedelta()

    def _last_by(self, day: date) -> Period | None:
        after = bisect_right(self._actual, day, key=lambda span: span.end)
        return self._actual[after - 1] if after else None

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
