"""Exact operations on two numbers. None means that the result is undefined."""

import operator
from collections.abc import Callable
from fractions import Fraction

from schemas.contest import Contest
from schemas.vocabulary import Size

Result = Fraction | bool | None

_STEADY = Fraction(1, 100)
_SMALL = Fraction(2, 100)
_LARGE = Fraction(20, 100)


def divide(a: Fraction, b: Fraction) -> Fraction | None:
    # A share of a negative total misleads as surely as one of zero.
    return a / b if b > 0 else None


def growth(now: Fraction, before: Fraction) -> Fraction | None:
    return divide(now - before, before) if now >= 0 else None


ARITHMETIC: dict[str, Callable[[Fraction, Fraction], Result]] = {
    "add": operator.add,
    "diff": operator.sub,
    "mul": operator.mul,
    "div": divide,
    "growth": growth,
    "steady": lambda now, before: abs(now - before) <= _STEADY * abs(before),
    "swing": lambda now, before: now * before < 0,
}
RELATIONS: dict[str, Callable[[Fraction, Fraction], bool]] = {
    "less": operator.lt,
    "greater": operator.gt,
    "less_eq": operator.le,
    "greater_eq": operator.ge,
    "eq": operator.eq,
    "not_eq": operator.ne,
}


def relation(a: Fraction, b: Fraction) -> str:
    return "greater" if a > b else "less" if a < b else "eq"


def significant_step(number: Fraction, step: Fraction) -> Fraction:
    """What the last digit that is not zero is worth."""
    while number and (number / step / 10).denominator == 1:
        step *= 10
    return step


def shown_step(number: Fraction, step: Fraction) -> Fraction:
    """Whole thousands may be rounded, as in 37,000, but two digits always count."""
    if step != 1 or number.denominator != 1 or number.numerator % 1000 or not number:
        return step
    return min(significant_step(number, step), Fraction(10 ** (len(str(abs(number.numerator))) - 2)))


def size_of_change(now: Fraction, before: Fraction) -> Size | None:
    change = growth(now, before)
    if change is None:
        return None
    return "small" if abs(change) < _SMALL else "large" if abs(change) >= _LARGE else None


def size_of_margin(margin: Fraction, contest: Contest) -> Size | None:
    if contest.close is not None and 0 < abs(margin) <= contest.close:
        return "small"
    return "large" if contest.wide is not None and abs(margin) >= contest.wide else None
