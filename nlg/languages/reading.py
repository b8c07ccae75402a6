"""What the checker needs from a language."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple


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


def two_years(year: int, digits: str) -> When | None:
    """2023-24 is a season, 2019-2023 a range, and 2016-06 a month."""
    last = int(digits) if len(digits) > 2 else year // 100 * 100 + int(digits)
    if last == year + 1 or (last > year and (len(digits) > 2 or int(digits) > 12)):
        return When(year, months=12, until=last)
    return When(year, int(digits), months=1) if 1 <= int(digits) <= 12 else None


@dataclass(frozen=True)
class Reading:
    cues: Path
    """Its grammatical words, by the kinds that docs/development.md lists."""
    inflect: Callable[[str], Iterable[str]]
    stem: Callable[[str], str]
    number_starts: frozenset[str]
    scan_number: Callable[[str, int], tuple[int, Spelt] | None]
    period_starts: frozenset[str]
    scan_period: Callable[[str, int], tuple[int, When] | None]
    format_figure: Callable[[Fraction, str, Iterable[Fraction]], str]
    format_ordinal: Callable[[int], str]
