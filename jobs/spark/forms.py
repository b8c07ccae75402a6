"""Runs logical forms in Spark. nlg/logic recomputes the same forms from the base cells."""

from collections.abc import Callable
from decimal import Decimal

from pyspark.sql import Column
from pyspark.sql import functions as F

from jobs.spark.columns import CELL
from schemas.fact import Form
from schemas.legend import Legend


def cell_name(measure: str, when: str) -> str:
    return f"{when}__{measure}"


def _divide(a: Column, b: Column) -> Column:
    return F.when(b > 0, F.try_divide(a, b))


_OPERATIONS: dict[str, Callable[[Column, Column], Column]] = {
    "add": F.try_add,
    "diff": F.try_subtract,
    "mul": F.try_multiply,
    "div": _divide,
    "growth": lambda now, before: F.when(now >= 0, _divide(now - before, before)),
    "less": lambda a, b: a < b,
    "greater": lambda a, b: a > b,
    "less_eq": lambda a, b: a <= b,
    "greater_eq": lambda a, b: a >= b,
    "eq": lambda a, b: a == b,
}


def to_column(form: Form, legend: Legend) -> Column:
    match form:
        case Form("value", (str(who), str(what), str(when))):
            formula = legend.formula_of(what, who, when)
            return to_column(formula, legend) if formula else F.col(cell_name(what, when))
        case Form("number", (str(digits),)):
            return F.lit(Decimal(digits))
        case Form(op, (Form() as left, Form() as right)):
            a, b = to_column(left, legend), to_column(right, legend)
            if op == "mul" and "number" not in (left.op, right.op):
                # The places of a product add up, and would leave too few digits before the point.
                a, b = a.cast(CELL), b.cast(CELL)
            return _OPERATIONS[op](a, b)
    raise ValueError(f"Spark cannot run {form}")
