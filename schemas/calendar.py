"""Periods and the one implementation of period arithmetic."""

import re
from calendar import monthrange
from datetime import date, datetime, timedelta
from operator import not_
from typing import Literal, Self, get_args
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator, model_validator

from schemas.base import Model

Grain = Literal["day", "week", "month", "quarter", "year"]
Base = Literal["prior", "year_ago"]
Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
GRAINS: tuple[Grain, ...] = get_args(Grain)
MONTHS: dict[Grain, int] = {"month": 1, "quarter": 3, "year": 12}
NOW = "now"
SPELLINGS = "2016, 2016-Q2, 2016-06, 2016-W23, 2016-06-30 or, for a season, 2016-17"

_LABEL = re.compile(
    r"(?P<year>[12]\d{3})(?:[-: ]?Q(?P<quarter>[1-4])|-?W(?P<week>\d\d)"
    r"|-(?P<month>\d\d)(?:-(?P<day>\d\d))?)?",
    re.IGNORECASE | re.ASCII,
)
_SEASON = re.compile(r"([12]\d{3})([-/])(\d\d|\d{4})", re.ASCII)
_DAY = timedelta(days=1)
_WEEK = timedelta(days=7)


class Period(Model):
    label: str
    grain: Grain
    start: date
    end: date
    fiscal: bool = False
    through: date | None = Field(default=None, exclude_if=not_)
    """Its figures stop at this day, because it is unfinished or is compared with a period that is."""
    extra_week: bool = Field(default=False, exclude_if=not_)
    """It ends a 53-week year, and is a week longer than usual."""
    forecast: bool = Field(default=False, exclude_if=not_)
    """The table has only forecasts or plans for it."""

    @property
    def weeks(self) -> int:
        return ((self.end - self.start).days + 1) // 7

    @property
    def is_season(self) -> bool:
        return self.grain == "year" and self.label == _season_label(self.start.year)


def add_months(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


class Weeks(Model):
    """A fiscal year of 52 or 53 whole weeks."""

    end_on: Weekday
    rule: Literal["last", "nearest"] = "last"
    """The year ends on the last such day in its last month, or on the one nearest that month's end."""
    pattern: Literal["4-4-5", "4-5-4", "5-4-4"] = "4-4-5"
    """The weeks in each quarter's months. A 53rd joins the year's last month."""

    def year_end(self, month_end: date) -> date:
        latest = month_end + _DAY * 3 * (self.rule == "nearest")
        return latest - _DAY * ((latest.weekday() - get_args(Weekday).index(self.end_on)) % 7)

    def before(self, month: int) -> int:
        """How many weeks the year's first so many months have."""
        return sum(([int(weeks) for weeks in self.pattern.split("-")] * 4)[:month])


class Calendar(Model):
    grain: Grain
    """The length of one report's period."""
    column: str
    """The column that dates a row: a date, a timestamp or a period such as 2016-Q2."""
    format: str | None = None
    """A strptime pattern, for dates that are not ISO 8601."""
    timezone: str = "UTC"
    year_ends: int = Field(default=12, ge=1, le=12)
    """The last month of the fiscal year."""
    year_named_by: Literal["end", "start"] = "end"
    weeks: Weeks | None = None
    season_starts: int | None = Field(default=None, ge=2, le=12)
    """Years are seasons that start in this month, and are labelled as 2023-24 is."""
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
    look_back: int | None = Field(default=None, ge=0, le=1000)
    """How many earlier periods a nightly run rechecks. By default a few or, with a load time, all."""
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

    @model_validator(mode="after")
    def _one_kind_of_year(self) -> Self:
        if self.season_starts and (self.year_ends != 12 or self.weeks or self.label):
            raise ValueError("A season is no fiscal year. Give season_starts, or year_ends, weeks or label.")
        if self.season_starts and "quarter" in (self.grain, self.row_grain):
            raise ValueError("A season has no quarters. For those of a fiscal year, set year_ends.")
        if self.weeks and self.label:
            raise ValueError("With label, each subject has its own calendar. Remove weeks or label.")
        return self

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
        if grain == "week" and not self.weeks:
            year, week, _ = day.isocalendar()
            return self._week(year, week)
        if grain == "year" and self.season_starts:
            return self._season(day.year - (day.month < self.season_starts))
        year = day.year + (day.month > self.year_ends)
        if not self.weeks:
            return self._part(year, (day.month - 1 - self.year_ends) % 12, grain)
        year += (day >= self._month_start(year, 12)) - (day < self._month_start(year, 0))
        weeks_in = (day - self._month_start(year, 0)) // _WEEK
        if grain == "week":
            return self._week(year - self._name_lag, weeks_in + 1)
        return self._part(year, sum(self.weeks.before(month) <= weeks_in for month in range(1, 12)), grain)

    def parse(self, label: str) -> Period:
        """The period that a label names. Raises ValueError if there is none."""
        if season := self._named_season(label):
            return season
        match = _LABEL.fullmatch(label)
        if not match:
            raise ValueError(label)
        year, quarter, week, month, day = (int(part) if part else None for part in match.groups())
        assert year is not None
        if week is not None:
            return self._week(year, week)
        if month is not None:
            named = date(year, month, 15 if day is None else day)
            return self.containing(named, "day" if day else "month")
        if quarter:
            return self._part(year + self._name_lag, 3 * (quarter - 1), "quarter")
        if self.season_starts:
            raise ValueError(label)
        return self._part(year + self._name_lag, 0, "year")

    def own_period(self, label: str, end: date) -> Period:
        """A period as its subject labels it, ending on any day."""
        named = self.parse(label)
        if named.grain != self.grain:
            raise ValueError(label)
        start = add_months(end + _DAY, -MONTHS[self.grain])
        return Period(label=named.label, grain=self.grain, start=start, end=end, fiscal=True)

    def peer_period(self, period: Period) -> Period:
        """The common period that holds most of this one, so that peers match by dates."""
        return self.containing(_middle(period))

    def earlier(self, period: Period, base: Base) -> tuple[str, date] | None:
        """The label of an earlier period, and about when it should end."""
        named = self.parse(period.label)
        if base == "prior":
            return self.containing(named.start - _DAY, period.grain).label, period.start - _DAY
        if period.grain == "week":
            year, week = map(int, named.label.split("-W"))
            # The year before has no 53rd week to set against this one.
            before = None if week == 53 else self._week(year - 1, week)
            return (before.label, before.end) if before else None
        before = self.containing(add_months(_middle(named), -12), period.grain)
        return before.label, add_months(period.end, -12) if self.label else before.end

    @property
    def _name_lag(self) -> int:
        """How much later a fiscal year ends than its name says."""
        return int(self.year_named_by == "start" and self.year_ends != 12)

    def _nominal(self, year: int, month: int) -> date:
        """The first day of the calendar month so many months into the fiscal year that ends in `year`."""
        return add_months(date(year - 1, self.year_ends, 1), month + 1)

    def _month_start(self, year: int, month: int) -> date:
        if not self.weeks:
            return self._nominal(year, month)
        first = self.weeks.year_end(self._nominal(year, month // 12 * 12) - _DAY) + _DAY
        return first + _WEEK * self.weeks.before(month % 12)

    def _part(self, year: int, month: int, grain: Grain) -> Period:
        """The month, quarter or whole of a fiscal year that holds one of its months, counted from zero."""
        first, name = month - month % MONTHS[grain], year - self._name_lag
        after = first + MONTHS[grain]
        start, end = self._month_start(year, first), self._month_start(year, after) - _DAY
        labels = {"month": f"{self._nominal(year, first):%Y-%m}", "quarter": f"{name}-Q{first // 3 + 1}"}
        return Period(
            label=labels.get(grain, str(name)),
            grain=grain,
            start=start,
            end=end,
            fiscal=bool(self.weeks) or (self.year_ends != 12 and grain != "month"),
            extra_week=bool(self.weeks) and (end - self._month_start(year, 0)) // _WEEK == 52,
        )

    def _week(self, name: int, week: int) -> Period:
        label, year = f"{name}-W{week:02}", name + self._name_lag
        if self.weeks:
            start = self._month_start(year, 0) + _WEEK * (week - 1)
            if week < 1 or start >= self._month_start(year, 12):
                raise ValueError(label)
        else:
            start = date.fromisocalendar(name, week, 1)
        return Period(label=label, grain="week", start=start, end=start + _DAY * 6, fiscal=bool(self.weeks))

    def _season(self, year: int) -> Period:
        start = date(year, self.season_starts or 1, 1)
        return Period(label=_season_label(year), grain="year", start=start, end=add_months(start, 12) - _DAY)

    def _named_season(self, label: str) -> Period | None:
        if not self.season_starts or not (match := _SEASON.fullmatch(label)):
            return None
        year, last = int(match[1]), int(match[3])
        has_months = self.grain != "year" or self.row_grain == "month"
        if last not in (year + 1, (year + 1) % 100) or (has_months and match[2] == "-" and 1 <= last <= 12):
            return None
        return self._season(year)


def _season_label(year: int) -> str:
    # 2011-12 would be a month too.
    return f"{year}-{(year + 1) % 100 if (year + 1) % 100 > 12 else year + 1}"


def _middle(period: Period) -> date:
    return period.start + (period.end - period.start) / 2
