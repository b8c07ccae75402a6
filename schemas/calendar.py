"""Periods and the one implementation of period arithmetic."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from operator import not_
from typing import Literal, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator

from schemas.base import Model

Grain = Literal["day", "week", "month", "quarter", "year"]
Base = Literal["prior", "year_ago"]
GRAINS: tuple[Grain, ...] = get_args(Grain)
MONTHS: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12}
NOW = "now"
SPELLINGS = "2016, 2016-Q2, 2016-06, 2016-W23 or 2016-06-30"

_LABEL = re.compile(
    r"(?P<year>[12]\d{3})(?:[-: ]?Q(?P<quarter>[1-4])|-?W(?P<week>\d\d)"
    r"|-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?",
    re.IGNORECASE | re.ASCII,
)
_DAY = timedelta(days=1)


class Period(Model):
    label: str
    grain: Grain
    start: date
    end: date
    fiscal: bool = False
    through: date | None = Field(default=None, exclude_if=not_)
    """Its figures stop at this day, because it is unfinished or is compared with a period that is."""


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


class Calendar(Model):
    grain: Grain
    """The length of one report's period."""
    column: str
    """The column that dates a row: a date, a timestamp or a period such as 2016-Q2."""
    format: str | None = None
    """A strptime pattern, for dates that are not ISO 8601."""
    timezone: str = "UTC"
    year_ends: int = Field(default=12, ge=1, le=12)
    """The last month of the fiscal year, which is named by its end."""
    label: list[str] = Field(default=[], max_length=2)
    """Columns that spell each subject's own fiscal period. `column` is then the period's last day."""
    row_grain: Grain | None = None
    """What one row covers. By default it is read from the spacing of the dates."""
    sparse: bool = False
    """A day or a kind of row that is absent had nothing, so every period that has ended is complete."""
    compare: list[Base] = ["year_ago", "prior"]
    """Earlier periods to compare with, the main one first."""
    history: int | None = Field(default=None, ge=0, le=1000)
    """How many earlier periods to look at for records, streaks and baselines."""
    to_date: bool = False
    """Report on an unfinished period too, against the same days of earlier ones."""
    trading_days: bool = False
    """A day without rows was closed, so the day before is the last one that has rows."""

    @field_validator("timezone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise ValueError(
                f"{name!r} is not a time zone. Use an IANA name such as Asia/Shanghai."
            ) from None
        return name

    @property
    def bases(self) -> list[Base]:
        # The year before is both the prior period and a year ago.
        return list(dict.fromkeys("year_ago" if self.grain == "year" else base for base in self.compare))

    def last_full_day(self, instant: datetime) -> date:
        """Yesterday, on this calendar's clock."""
        return instant.astimezone(ZoneInfo(self.timezone)).date() - _DAY

    def containing(self, day: date, grain: Grain | None = None) -> Period:
        grain = grain or self.grain
        if grain == "day":
            return Period(label=day.isoformat(), grain=grain, start=day, end=day)
        if grain == "week":
            year, week, weekday = day.isocalendar()
            start = day - _DAY * (weekday - 1)
            return Period(label=f"{year}-W{week:02}", grain=grain, start=start, end=start + _DAY * 6)
        into_year = (day.month - 1 - self.year_ends) % 12
        start = add_months(day.replace(day=1), -(into_year % MONTHS[grain]))
        year = day.year + (day.month > self.year_ends)
        labels = {"month": f"{day:%Y-%m}", "quarter": f"{year}-Q{into_year // 3 + 1}", "year": str(year)}
        return Period(
            label=labels[grain],
            grain=grain,
            start=start,
            end=add_months(start, MONTHS[grain]) - _DAY,
            fiscal=self.year_ends != 12 and grain != "month",
        )

    def parse(self, label: str) -> Period:
        """The period that a label names. Raises ValueError if there is none."""
        match = _LABEL.fullmatch(label)
        if not match:
            raise ValueError(label)
        year, quarter, week, month, day = (int(part) if part else None for part in match.groups())
        assert year is not None
        if week is not None:
            return self.containing(date.fromisocalendar(year, week, 1), "week")
        if month is not None:
            return self.containing(date(year, month, 1 if day is None else day), "day" if day else "month")
        last_month = date(year, self.year_ends, 1)
        if quarter:
            return self.containing(add_months(last_month, 3 * (quarter - 4)), "quarter")
        return self.containing(last_month, "year")

    def own_period(self, label: str, end: date) -> Period:
        """A period as its subject labels it, ending on any day."""
        named = self.parse(label)
        if named.grain != self.grain:
            raise ValueError(label)
        start = add_months(end + _DAY, -MONTHS[self.grain])
        return Period(label=named.label, grain=self.grain, start=start, end=end, fiscal=True)

    def peer_period(self, period: Period) -> Period:
        """The common period that holds most of this one, so that peers match by dates."""
        return self.containing(period.start + (period.end - period.start) / 2)

    def earlier(self, period: Period, base: Base) -> tuple[str, date] | None:
        """The label of an earlier period, and about when it should end."""
        named = self.parse(period.label)
        if base == "prior":
            return self.containing(named.start - _DAY).label, period.start - _DAY
        if period.grain != "week":
            return self.containing(add_months(named.start, -12)).label, add_months(period.end, -12)
        year, week, _ = named.start.isocalendar()
        if week == 53:
            return None
        before = self.parse(f"{year - 1}-W{week:02}")
        return before.label, before.end
