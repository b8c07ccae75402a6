"""The unit of a logical form's value, so that a proof can print its steps."""

from nlg.logic.executor import Executor
from nlg.logic.operations import Arg
from schemas.fact import Form

_SHARES = {"growth", "compound", "elapsed"}
_OVER_A_COLUMN = {"sum", "avg", "median", "hop", "max", "min", "nth_max", "nth_min"}


def unit_of(executor: Executor, form: Arg) -> str:
    """Empty for a bare number."""
    measures = executor.legend.measures
    match form:
        case Form("value", (_, str(what), _)) if what in measures:
            return measures[what].unit
        case Form(op, _) if op in _SHARES:
            return "percent"
        case Form(op, (_, column, *_)) if op in _OVER_A_COLUMN:
            return unit_of(executor, column)
        case Form("rate_effect" | "mix_effect", (_, str(what), *_)):
            return _of_a_difference(measures[what].unit)
        case Form("limit", (str(flag), str(index), _)):
            return unit_of(executor, executor.watched(executor.legend.flags[flag].thresholds[int(index)]))
        case Form("peer_median" | "median_of" | "by_period", (*_, last)):
            return unit_of(executor, last)
        case Form("add" | "diff" | "mul" | "div" as op, (left, right)):
            return _of_arithmetic(op, unit_of(executor, left), unit_of(executor, right))
    return ""


def _of_arithmetic(op: str, left: str, right: str) -> str:
    if op == "div":
        return ("percent" if left == right else "" if right else left) if left else ""
    if op == "mul":
        return min(left, right, key=lambda unit: (not unit, unit in ("percent", "ratio")))
    return _of_a_difference(left or right) if op == "diff" else left or right


def _of_a_difference(unit: str) -> str:
    return "points" if unit == "percent" else unit
