"""Runs logical forms in Spark. nlg/logic recomputes the same forms from the base cells."""

from collections.abc import Callable
from decimal import Decimal

from pyspark.sql import Column
from pyspark.sql import functions as F

from jobs.spark.columns import CELL
from schemas.fact import Form
from schemas.legend import Legend

RESULT = "decimal(38,18)"
# Three places short of a quotient's, so that 1 / 3 * 12 is 4.
_TRUSTED_PLACES = 15


def cell_name(measure: str, when: str) -> str:
    return f"{when}__{measure}"


def sum_name(measure: str) -> str:
    return f"sum__{measure}"


def _multiply(a: Column, b: Column) -> Column:
    # The places of a product add up, so a large one fits only with fewer of them.
    return F.coalesce(
        F.try_multiply(a, b).try_cast(RESULT), F.try_multiply(a.cast(CELL), b.cast(CELL)).cast(RESULT)
    )


def _divide(a: Column, b: Column) -> Column:
    return F.when(b > 0, F.try_divide(a, b))


OPERATIONS: dict[str, Callable[[Column, Column], Column]] = {
    "add": F.try_add,
    "diff": F.try_subtract,
    "mul": _multiply,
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
            if formula is None:
                return F.col(cell_name(what, when))
            return F.round(to_column(formula, legend), _TRUSTED_PLACES)
        case Form("sum", (_, str(what), _)):
            return F.col(sum_name(what))
        case Form("number", (str(digits),)):
            return F.lit(Decimal(digits))
        case Form(op, (Form() as left, Form() as right)):
            return OPERATIONS[op](to_column(left, legend), to_column(right, legend))
    raise ValueError(f"Spark cannot run {form}")
