"""Forms that the planner and the checker both build."""

from collections.abc import Callable, Iterable
from typing import Any

from nlg.logic.times import UNKNOWN, Times
from schemas.fact import Form, constant, form

ZERO, ONE = constant(0), constant(1)
_LONGEST_RUN = 400
_RATIOS_FOR_A_BASELINE = range(4, 9)


def only_top(rows: Form, column: Form, own: Form, highest: bool = True) -> Form:
    return form("only", form("filter_greater_eq" if highest else "filter_less_eq", rows, column, own))


def by_period(cases: Iterable[tuple[str, Form]]) -> Form:
    return form("by_period", *(part for case in cases for part in case))


def passing(rows: Form, condition: Form) -> Form:
    return form("filter_eq", rows, form("count_if", condition), ONE)


def run_of(
    test: Callable[[str], Form | None], when: str, times: Times, evaluate: Callable[[Form], Any]
) -> list[Form]:
    """A test for each period, back from one to the first in which it does not hold."""
    tests: list[Form] = []
    while when != UNKNOWN and len(tests) < _LONGEST_RUN and (found := test(when)):
        tests.append(found)
        when = times.earlier(when, "period") if evaluate(found) else UNKNOWN
    return tests


def seasonal_ratios(
    at: Callable[[str], Form], when: str, times: Times, evaluate: Callable[[Form], Any]
) -> list[Form]:
    """Of each of the last few periods to the same one a season earlier. Empty if there are too few."""
    ratios: list[Form] = []
    while len(ratios) < _RATIOS_FOR_A_BASELINE[-1]:
        when = times.earlier(when, "period")
        ratio = form("div", at(when), at(times.season_before(when)))
        if (evaluate(ratio) or 0) <= 0:
            break
        ratios.append(ratio)
    return ratios if len(ratios) in _RATIOS_FOR_A_BASELINE else []


def baseline(at: Callable[[str], Form], when: str, times: Times, evaluate: Callable[[Form], Any]) -> Form:
    """The value a season earlier, grown at the median of the recent rates."""
    usual = form("median_of", *seasonal_ratios(at, when, times, evaluate))
    return form("mul", at(times.season_before(when)), usual)
