"""The periods that a table's headings name."""

from datetime import date, timedelta
from itertools import pairwise

from nlg.languages.reading import When
from nlg.logic.times import UNKNOWN, Times
from schemas.calendar import NOW, Calendar, Period, add_months

# A leap year long past, for periods that are named without one.
_NO_YEAR = 1904
_LAPS = 1000
"""A year below this only counts the years that such periods run through."""
_DAY = timedelta(days=1)
_WEEKS = Calendar(grain="week", column="")


def merged(parts: list[When]) -> When | None:
    """One period from several that name its parts, such as a year and a quarter."""
    if not parts:
        return None
    finest = min(parts, key=lambda when: (not when.day, not (when.month or when.nth), not when.until))
    year = finest.year or next((when.year for when in parts if when.year), 0)
    months = (
        next((when.months for when in (finest, *parts) if when.months), 0) if finest.day else finest.months
    )
    return finest._replace(year=year, months=months)


def period_of(when: When) -> Period | None:
    """Its label holds just what was said of it."""
    year, said = (when.year, str(when.year)) if when.year >= _LAPS else (_NO_YEAR + when.year, "")
    try:
        if when.day:
            end, label = date(year, when.month, when.day), f"{said}-{when.month:02}-{when.day:02}"
        elif when.month:
            end, label = add_months(date(year, when.month, 1), 1) - _DAY, f"{said}-{when.month:02}"
        elif when.until:
            end, label = date(when.until, 6, 30), f"{said}/{when.until}"
        elif not when.months:
            end, label = _WEEKS.parse(f"{year}-W{when.nth:02}").end, f"{said}-W{when.nth:02}"
        else:
            end = add_months(date(year, 1, 1), when.months * (when.nth or 1)) - _DAY
            label = said + {3: f"-Q{when.nth}", 6: f"-H{when.nth}", 12: ""}.get(
                when.months, f"-M{when.months}"
            )
    except ValueError:
        return None
    start = add_months(end + _DAY, -when.months) if when.months else end - _DAY * 6 * (not when.day)
    if start == end or not when.months:
        return Period(label=label, grain="day" if start == end else "week", start=start, end=end)
    grain = "year" if when.months == 12 else "quarter" if when.months == 3 else "month"
    return Period(label=label, grain=grain, start=start, end=end)


def ends(when: When) -> date:
    return period.end if (period := period_of(when)) else date.min


def across_new_year(whens: list[When]) -> dict[When, When]:
    """November, December and January, with no years, in the order that the table gives them."""
    days = [ends(when).toordinal() for when in whens]
    if any(when.year for when in whens) or days == sorted(days):
        return {}
    span, order = min(
        (sum((b - a) % 366 for a, b in pairwise(days[::step])), whens[::step]) for step in (1, -1)
    )
    if span >= 366 or ends(order[0]) < ends(order[-1]):
        return {}
    # February falls in a leap year.
    first = 4 if any(when.month == 2 and ends(when) >= ends(order[0]) for when in order) else 3
    return {when: when._replace(year=first + (ends(when) < ends(order[0]))) for when in order}


class Periods:
    def __init__(self) -> None:
        self.found: dict[str, Period] = {}
        self._keys: dict[When | None, str] = {None: NOW}
        self._actual: dict[str, bool] = {}
        self._whens: dict[str, When] = {}
        self._earlier: dict[tuple[str, str], str] = {}

    def note(self, key: str, actual: bool) -> None:
        """Records whether a figure of the period has happened, or is a forecast or a plan."""
        self._actual[key] = actual or self._actual.get(key, False)

    def marked(self) -> dict[str, Period]:
        return {
            key: period if self._actual.get(key, True) else period.model_copy(update={"forecast": True})
            for key, period in self.found.items()
        }

    def add(self, when: When | None) -> str:
        if when not in self._keys:
            assert when
            period = period_of(when)
            spans = when.month and when.months > (0 if when.day else 1)
            key = (
                UNKNOWN
                if not period
                else f"{when.months} months to {period.label}"
                if spans
                else period.label
            )
            self._keys[when], self._whens[key] = key, when
            self.found |= {key: period} if period else {}
        return self._keys[when]

    def like(self, when: When | None, near: str = UNKNOWN) -> str:
        """The period that the table already has by another name, as "2019" of "year ended June 2019"."""
        if when in self._keys or when is None:
            return self._keys[when]
        key = Times(self.found).find(when, near)
        return self.add(when) if key not in self.found else self._keys.setdefault(when, key)

    def earlier(self, key: str, unit: str, times: Times | None = None) -> str:
        """The period so long before, which joins the table's if it is not there."""
        if (key, unit) not in self._earlier:
            found = (times or Times(self.found)).earlier(key, unit)
            self._earlier[key, unit] = found if found != UNKNOWN else self._add_earlier(key, unit)
        return self._earlier[key, unit]

    def _add_earlier(self, key: str, unit: str) -> str:
        if key == NOW:
            base = "year_ago" if unit in ("year", "year_end", "column") else "prior"
            for name, year in ((NOW, _NO_YEAR), (base, _NO_YEAR - 1)):
                self.found[name] = Period(
                    label=name, grain="year", start=date(year, 1, 1), end=date(year, 12, 31)
                )
            return base
        if key not in self.found or not (when := self._whens.get(key)) or not (when.months or when.day):
            return UNKNOWN
        end = self.found[key].end
        back = {"month": 1, "quarter": 3, "period": when.months or 1, "year_end": end.month}.get(unit, 12)
        end = add_months(end + _DAY, -back) - _DAY
        year = when.year and when.year + end.year - self.found[key].end.year
        index = when.nth and end.month // when.months
        until = when.until and year + when.until - when.year
        return self.add(When(year, when.month and end.month, when.day and end.day, when.months, index, until))
