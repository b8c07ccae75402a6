"""What the checker needs from a language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from schemas.calendar import Period


class Spelt(NamedTuple):
    """A number in words."""

    kind: str
    """FIGURE, FRACTION, ORDINAL or UNREADABLE."""
    value: Fraction
    step: Fraction = Fraction(1)
    unit: str = ""
    hedge: str = ""


class When(NamedTuple):
    """A period as it is named. Zero stands for a part that is not."""

    year: int = 0
    month: int = 0
    day: int = 0
    months: int = 0
    """Its length. Zero for a day or a week."""
    nth: int = 0
    """Which quarter, half or week of the year it is."""
    until: int = 0
    """The last year of a season or a range of years."""
    at_end: bool = False
    weekday: int = 0
    days: int = 0
    """Only its first so many days are meant."""
    through: tuple[int, ...] = ()
    """It is meant only up to this month and day."""

    def whole(self, period: Period) -> "When | None":
        """Its name without where it stops, if that is where the period's figures stop."""
        stop = period.through or period.end
        if self.days or self.through:
            fits = self.days == (stop - period.start).days + 1 or self.through == (stop.month, stop.day)
            return self._replace(days=0, through=()) if fits else None
        if stop == period.end:
            return self
        first_months = self.nth == 1 and self.months == whole_months(period)
        return When(self.year, months=12) if first_months and self.months else None


def whole_months(period: Period) -> int:
    """How many months an unfinished calendar year has had, if it stops at the end of one."""
    stop = period.through
    plain_year = period.grain == "year" and not period.fiscal and not period.is_season
    return stop.month if plain_year and stop and (stop + timedelta(days=1)).day == 1 else 0


def two_years(year: int, digits: str) -> When | None:
    """2023-24 is a season, 2019-2023 a range, and 2016-06 a month."""
    last = int(digits) if len(digits) > 2 else year // 100 * 100 + int(digits)
    if last == year + 1 or (last > year and (len(digits) > 2 or int(digits) > 12)):
        return When(year, months=12, until=last)
    return When(year, int(digits), months=1) if 1 <= int(digits) <= 12 else None


@dataclass(frozen=True)
class Reading:
    cues: Path
    """Its grammatical words, by kind."""
    inflect: Callable[[str], Iterable[str]]
    short_name: Callable[[str], str]
    stem: Callable[[str], str]
    number_starts: frozenset[str]
    scan_number: Callable[[str, int], tuple[int, Spelt] | None]
    period_starts: frozenset[str]
    scan_period: Callable[[str, int], tuple[int, When] | None]
    format_figure: Callable[[Fraction, str, Iterable[Fraction]], str]
    format_ordinal: Callable[[int], str]
    format_period: Callable[[Period], str]
    opposites: list[list[str]]
    """Pairs of words, either of which may be a slip for the other."""
