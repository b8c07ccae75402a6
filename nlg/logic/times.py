"""Finds the evidence's periods by the names that a text gives them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property
from itertools import islice

from nlg.languages.reading import When
from schemas.calendar import MONTHS, NOW, Period, add_months
from schemas.legend import Legend

UNKNOWN = "unknown"
RUN = ".."
"""Joins the first and last of the periods that make up a longer one, which the evidence lacks."""
_LABEL = re.compile(r"(\d{4})?(?:/(\d{4}))?(?:-(?:[QHWM](\d+)|(\d\d)(?:-(\d\d))?))?")
DAYS_ADRIFT = 20
"""How far apart neighbouring fiscal periods may seem."""
_DAYS_OF_A_SKIP = 200
_DAYS = {"day": 1, "week": 7}


def same_length(a: Period, b: Period) -> bool:
    first, second = (a.end - a.start).days, (b.end - b.start).days
    return abs(first - second) <= max(first, second) // 6


def _named(period: Period) -> When:
    if period.is_season:
        return When(period.start.year, months=12, until=period.end.year)
    found = _LABEL.fullmatch(period.label)
    year, until, index, month, day = (int(part or 0) for part in found.groups()) if found else (0,) * 5
    months = round((period.end - period.start).days / 30.4)
    return When(year, month, day, months, 1 if "M" in period.label else index, until)


class Times:
    def __init__(
        self, periods: Mapping[str, Period], filled: Iterable[str] = (), legend: Legend | None = None
    ) -> None:
        """`filled` names the periods that have cells. A report's `legend` says what it compares with."""
        self.periods = periods
        known = periods.keys() & set(filled or periods)
        happened = [key for key in known if not periods[key].forecast]
        self._filled = sorted(happened or known, key=lambda key: (periods[key].end, periods[key].start))
        self._grain: str = legend.grain if legend else "year"
        self._bases: Sequence[str] = legend.bases if legend else ["year_ago"]
        self._trading = bool(legend and legend.trading_days)
        self._found: dict[object, str] = {}

    @property
    def latest(self) -> str:
        return NOW if NOW in self.periods or not self._filled else self._filled[-1]

    def is_forecast(self, key: str) -> bool:
        return any(end in self.periods and self.periods[end].forecast for end in key.split(RUN))

    def first(self, like: str) -> str:
        alike = (key for key in self._filled if like in self.periods and self._alike(key, like))
        return next(alike, UNKNOWN)

    def last(self, like: str) -> str:
        alike = (key for key in reversed(self._filled) if like in self.periods and self._alike(key, like))
        return next(alike, UNKNOWN)

    def years_between(self, key: str, later: str) -> int:
        known = key in self.periods and later in self.periods
        return round((self.periods[later].end - self.periods[key].end).days / 365) if known else 0

    def is_before(self, key: str, other: str) -> bool:
        return (
            key in self.periods and other in self.periods and self.periods[key].end < self.periods[other].end
        )

    def next(self, key: str) -> str:
        later = (other for other in self._filled if key in self.periods and self._alike(other, key))
        return next((other for other in later if self.periods[other].end > self.periods[key].end), UNKNOWN)

    def find(self, when: When, near: str) -> str:
        if (when, near) not in self._found:
            self._found[when, near] = self._find(when, near)
        return self._found[when, near]

    def earlier(self, key: str, unit: str, count: int = 1) -> str:
        """`unit` is a grain, `year_end`, or `period` for the one before of the same length."""
        first, run, last = key.partition(RUN)
        if run and first in self.periods and last in self.periods:
            months = round((self.periods[last].end - self.periods[first].start).days / 30.4)
            unit, count = ("month", months) if unit in ("period", "column") else (unit, count)
            return RUN.join(self.earlier(end, unit, count) for end in (first, last))
        if (key, unit, count) not in self._found:
            self._found[key, unit, count] = (
                self._earlier(key, unit, count) if key in self.periods else UNKNOWN
            )
        return self._found[key, unit, count]

    def usual_base(self, key: str) -> str:
        """What a change is measured from, if the text does not say."""
        if NOW in self.periods:
            base = next(iter(self._bases), UNKNOWN)
            if key != NOW:
                return (
                    UNKNOWN if base == UNKNOWN else self.earlier(key, "period" if base == "prior" else "year")
                )
            return base if base in self.periods or self._grain != "year" else "prior"
        return self.earlier(key, "column")

    def season_before(self, key: str) -> str:
        return self.earlier(key, "week" if self._grain == "day" else "year")

    def year_to(self, key: str) -> str:
        """The run of periods from the start of its year, by their labels."""
        first, year = key, self.periods[key].label[:4] if key in self.periods else ""
        while (before := self.earlier(first, "period")) != UNKNOWN and self.periods[before].label[:4] == year:
            first = before
        opens = first in self.periods and self.periods[first].label[4:] in ("-01", "-Q1", "")
        return UNKNOWN if not opens else key if first == key else f"{first}{RUN}{key}"

    def like(self, when: str, base: str) -> Callable[[str], str]:
        """Takes any period as far back as `base` is from `when`."""
        unit = next(
            (unit for unit in ("period", "year") if self.earlier(when, unit) == base != UNKNOWN), None
        )
        return (lambda key: self.earlier(key, unit)) if unit else self.usual_base

    def of_length(self, key: str, unit: str) -> str:
        """The period that words such as "annual" speak of, where the text is at another."""
        period = self.periods.get(key)
        if not period or period.label in (NOW, "year_ago", "prior") or period.start == period.end:
            return key
        named = _named(period)
        if named.months == MONTHS.get(unit, 0):  # type: ignore[call-overload]
            return key
        return self.find(When(named.year, months=12), key) if unit == "year" and named.year else UNKNOWN

    @cached_property
    def _by_year(self) -> dict[int, dict[str, When]]:
        years: dict[int, dict[str, When]] = {0: {}}
        for key, period in self.periods.items():
            named = _named(period)
            for year in {0, named.year, named.until, period.end.year}:
                years.setdefault(year, {})[key] = named
        return years

    def _find(self, when: When, near: str) -> str:
        year = self._by_year.get(when.year, {})
        fitting = [key for key, named in year.items() if _fits(when, named, self.periods[key])]
        if not fitting and (when.days or when.through):
            return UNKNOWN
        if not fitting and not when.day:
            # A balance goes by the year or month of its date, if it is the only one there.
            dated = [key for key, named in year.items() if _holds(when, named)]
            closing = [key for key in dated if year[key].month == 12 and when.at_end]
            fitting = closing or dated[: 1 if when.year else None] * (len(dated) == 1 or not when.year)
        if not fitting and when.months and not when.month and not when.until:
            period = self.periods.get(near.rpartition(RUN)[2])
            return self._run(when._replace(year=when.year or (_named(period).year if period else 0)), year)
        if len(fitting) > 1 and not when.year:
            limit = self.periods[near].end if near in self.periods else date.max
            fitting.sort(key=lambda key: (self.periods[key].end <= limit, self.periods[key].end))
            return fitting[-1]
        if len(fitting) > 1 and near in self.periods:
            fitting = [key for key in fitting if self._alike(key, near)]
        return fitting[0] if len(fitting) == 1 else UNKNOWN

    def _run(self, when: When, year: dict[str, When]) -> str:
        """A year of quarters or months, or a quarter of months, if none is missing."""
        last = when.months * (when.nth or 1)
        for months in (months for months in (3, 1) if months < when.months):
            ends = {
                named.month or named.nth * months: key
                for key, named in year.items()
                if named.months == months and named.year == when.year and not named.day
            }
            wanted = range(last - when.months + months, last + 1, months)
            if when.at_end and last in ends:
                return ends[last]
            if all(end in ends for end in wanted):
                return f"{ends[wanted[0]]}{RUN}{ends[last]}"
        return UNKNOWN

    def _alike(self, a: str, b: str) -> bool:
        return same_length(self.periods[a], self.periods[b])

    def _earlier(self, key: str, unit: str, count: int) -> str:
        period = self.periods[key]
        if key == NOW and count == 1 and unit in ("year", "period", self._grain):
            base = (
                "year_ago"
                if unit == "year" or ("prior" not in self.periods and self._grain == "year")
                else "prior"
            )
            if base in self.periods or len(self.periods) <= len(self._bases) + 1:
                return base if base in self.periods else UNKNOWN
        if not count or abs(count) > 200:
            return UNKNOWN if count else key
        if unit == "column" or (
            unit in ("period", "day")[: 1 + self._trading] and period.start == period.end
        ):
            return self._before(key, count)
        if unit == "year_end":
            # A table with one date a year gives its year ends, whatever the month.
            fiscal = period.start == period.end and len({end.month for end in self._by_end}) == 1
            wanted = add_months(period.end, -12) if fiscal else date(period.end.year - 1, 12, 31)
        elif unit == "period":
            wanted = period.start - timedelta(days=1)
        elif unit in _DAYS:
            wanted = period.end - timedelta(days=_DAYS[unit] * count)
        else:
            wanted = add_months(period.end, -count * MONTHS[unit])  # type: ignore[index]
        # Fiscal years of 52 or 53 weeks, and trading days, end a few days apart.
        slack = 0 if unit in _DAYS else 3 if period.start == period.end and len(self.periods) > 100 else 10
        near = (wanted + timedelta(days=off) for off in sorted(range(-slack, slack + 1), key=abs))
        ending = (other for day in near for other in self._by_end.get(day, ()))
        found = (other for other in ending if other != key and self._alike(other, key))
        return next(found, UNKNOWN)

    def _before(self, key: str, count: int) -> str:
        """The previous one of the same length, unless a month or a quarter is missing between them."""
        period = self.periods[key]
        place = bisect_left(self._filled, period.end, key=lambda other: self.periods[other].end)
        before = (self._filled[i] for i in reversed(range(place)) if self._alike(self._filled[i], key))
        found = next(islice(before, max(count - 1, 0), None), UNKNOWN)
        if found != UNKNOWN and _named(period).months in (1, 3):
            skips = DAYS_ADRIFT < (period.start - self.periods[found].end).days < _DAYS_OF_A_SKIP
            return UNKNOWN if skips and self._has_neighbours else found
        return found if count > 0 else UNKNOWN

    @cached_property
    def _has_neighbours(self) -> bool:
        return any(period.start - timedelta(days=1) in self._by_end for period in self.periods.values())

    @cached_property
    def _by_end(self) -> dict[date, list[str]]:
        ends: dict[date, list[str]] = {}
        for key, period in self.periods.items():
            ends.setdefault(period.end, []).append(key)
        return ends


def _fits(when: When, named: When, period: Period) -> bool:
    if (whole := when.whole(period)) is None:
        return False
    when = whole
    if when.day:
        if when.months and named.months and when.months != named.months:
            return False
        if (period.end.month, period.end.day) == (when.month, when.day) and when.year in (0, period.end.year):
            return bool(named.day or when.months or named.months != 1 or when.day > 27)
        # A column headed only by its year does not say on which day the year ended.
        vague = named.months == 12 and not named.month and not named.until and period.end.month == 12
        return vague and when.year == named.year and (when.months == 12 or when.day > 27)
    if when.year not in (0, named.year) and not (named.until == when.year and not when.until):
        return False
    if when.until or when.months != named.months:
        return when.until > 0 and when.until == named.until
    if when.month:
        return when.month == (named.month or period.end.month)
    if named.day and when.nth:
        return when.nth * when.months == named.month
    return when.nth == named.nth


def _holds(when: When, named: When) -> bool:
    if not named.month or when.year not in (0, named.year) or when.until or when.weekday:
        return False
    if when.month:
        return when.month == named.month and not named.months
    if when.nth:
        return when.nth * when.months == named.month and (not named.months or when.at_end)
    return not named.months or (when.at_end and named.month == 12)
