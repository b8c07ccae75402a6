"""Maps the dates in the data to periods, and picks the periods that a run reports on."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

from jobs.run import Selection
from schemas.calendar import GRAINS, MONTHS, SPELLINGS, Calendar, Grain, Period
from schemas.errors import DataError, UsageError

Stamp = tuple[str, str]
"""A row's date or period as written, and its subject's own label if it has one."""

_ADJECTIVES = dict(zip(GRAINS, ("daily", "weekly", "monthly", "quarterly", "annual"), strict=True))


class Placed(NamedTuple):
    period: Period
    span: Period
    """What the row itself covers."""


class Unreadable(Exception):
    def __init__(self, stamps: list[Stamp]) -> None:
        self.stamps = stamps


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
        self._first = min(placed.span.start for placed in self.placed.values())
        self._last = min(max(placed.span.end for placed in self.placed.values()), yesterday)
        self._has_sums = has_sums

    def is_complete(self, period: Period) -> bool:
        return period.end <= self._last and not (self._has_sums and period.start < self._first)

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
                f"Its {_ADJECTIVES[self.row_grain]} rows cover {self._first} to {self._last}."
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
        spans, bad = {}, []
        for text, label in stamps:
            try:
                if calendar.format:
                    span = calendar.containing(datetime.strptime(text, calendar.format).date(), "day")
                else:
                    span = calendar.parse(text)
                spans[text, label] = calendar.own_period(label, span.end) if calendar.label else span
            except (ValueError, OverflowError):
                bad.append((text, label))
        if bad:
            raise Unreadable(bad)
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
        days = {span.start for span in spans}
        if len(days) < 2 or not (
            all(d.day == 1 for d in days) or all((d + timedelta(days=1)).day == 1 for d in days)
        ):
            return "day"
        months = {day.month for day in days}
        return "year" if len(months) == 1 else "quarter" if len({m % 3 for m in months}) == 1 else "month"


def parse_asked(calendar: Calendar, label: str) -> Period:
    try:
        return calendar.parse(label)
    except ValueError:
        raise UsageError(f"{label!r} is not a period. Write it as {SPELLINGS}.") from None
