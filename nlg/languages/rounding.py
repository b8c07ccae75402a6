"""Rounding for print, which every language shares."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction

from nlg.logic.arithmetic import relation

_MAX_EXTRA_DIGITS = 24

Rounder = Callable[[Fraction, str, int], tuple[str, Fraction]]
"""Gives a number's text in a unit, at the usual precision plus some digits, and the value that it shows."""


def round_half_up(size: Fraction, places: int, grouping: str = "") -> tuple[int, str]:
    """A number that is not negative, in units of its last place and as digits."""
    units = int(size * 10**places + Fraction(1, 2))
    return units, f"{Decimal(f'{units}e-{places}'):{grouping}f}"


def fewest_digits(enough: Callable[[int], bool]) -> int:
    return next((extra for extra in range(_MAX_EXTRA_DIGITS) if enough(extra)), _MAX_EXTRA_DIGITS)


def told_apart(rounded: Rounder, number: Fraction, unit: str, apart_from: Iterable[Fraction]) -> str:
    """Adds digits until the figure shows on the right side of zero and of each number in `apart_from`."""
    others = [Fraction(), *apart_from]

    def enough(extra: int) -> bool:
        shown = rounded(number, unit, extra)[1]
        return all(relation(shown, other) == relation(number, other) for other in others)

    return rounded(number, unit, fewest_digits(enough))[0]
