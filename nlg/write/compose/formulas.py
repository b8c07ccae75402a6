"""Calculates a slot that holds a formula over other slots, such as {profit_value / revenue_value}."""

from collections.abc import Mapping
from fractions import Fraction

from nlg.logic.executor import Executor
from schemas import formula
from schemas.fact import Form, parse_form

_PROPORTIONS = ("percent", "points")


def calculate(text: str, figures: Mapping[str, tuple[str, str]], executor: Executor) -> tuple[Fraction, str]:
    """The value and unit, from the exact figures and not the rounded. Raises ValueError if it has none."""
    form, unit = _bound(formula.parse(text), figures)
    result = executor.number(form)
    if result is None:
        raise ValueError(f"{text} is undefined.")
    # As in a draft, the words give a difference its direction.
    return abs(result) if form.op == "diff" else result, unit


def _bound(tree: Form | str, figures: Mapping[str, tuple[str, str]]) -> tuple[Form, str]:
    match tree:
        case Form("measure", (str(name),)) if name in figures:
            form, unit = figures[name]
            return parse_form(form), unit
        case Form("add" | "diff" | "div" as op, (first, second)):
            (left, unit), (right, other) = _bound(first, figures), _bound(second, figures)
            return Form(op, (left, right)), _unit(op, unit, other)
    raise ValueError(f"{tree} is no figure.")


def _unit(op: str, left: str, right: str) -> str:
    if left == right:
        return "percent" if op == "div" else "points" if op == "diff" and left in _PROPORTIONS else left
    if op == "div" and right == "count":
        return left
    raise ValueError(f"Cannot combine {left} with {right}.")
