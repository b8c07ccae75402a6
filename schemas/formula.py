"""Parses a definition's formulas and conditions into logical forms."""

import ast
import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Annotated

from pydantic import AfterValidator

from schemas.fact import Form, form, value

COMPARISONS = {ast.Lt: "less", ast.Gt: "greater", ast.LtE: "less_eq", ast.GtE: "greater_eq", ast.Eq: "eq"}
_ARITHMETIC = {ast.Add: "add", ast.Sub: "diff", ast.Mult: "mul", ast.Div: "div"}
_MAX_LENGTH = 500


@cache
def parse(text: str) -> Form:
    """Raises ValueError, with the fix, for anything but arithmetic and one comparison."""
    return _parse(text, ("sum",))


@cache
def parse_flag(text: str) -> Form:
    """The same, with a flag's functions, and comparisons joined by `and` or by `or`."""
    return _parse(text, ("growth", "change", "peers"))


def _parse(text: str, functions: tuple[str, ...]) -> Form:
    if len(text) > _MAX_LENGTH:
        raise ValueError(f"A formula may have {_MAX_LENGTH} characters. Name its parts as measures.")
    source = re.sub(r"([\d.]+)\s*%(?!\s*[\w(])", r"\1e-2", " ".join(text.split()))
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", source)
    unreadable = ValueError(
        f"Cannot read {text!r}. Use measure names, numbers such as 1.5 or 5%, + - * / and brackets."
    )

    def convert(node: ast.expr) -> Form:
        match node:
            case ast.Name(name):
                return form("measure", name)
            case ast.Constant(number) if type(number) in (int, float):
                return form("number", f"{Decimal(ast.get_source_segment(source, node) or ''):f}")
            case ast.UnaryOp(ast.USub(), operand):
                inner = convert(operand)
                if inner.op == "number":
                    return form("number", f"{-Decimal(str(inner.args[0])):f}")
                return form("diff", form("number", "0"), inner)
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return form(_ARITHMETIC[type(op)], convert(left), convert(right))
            case ast.Call(ast.Name(function), [operand], []) if function in functions:
                inner = convert(operand)
                if inner.op == ("number" if function == "peers" else "measure"):
                    return form(function, *inner.args)
        raise unreadable

    def condition(node: ast.expr) -> Form:
        match node:
            case ast.Compare(left, [op], [right]) if type(op) in COMPARISONS:
                return form(COMPARISONS[type(op)], convert(left), convert(right))
            case ast.BoolOp(op, tests) if "peers" in functions:
                return form("and" if isinstance(op, ast.And) else "or", *map(condition, tests))
        return convert(node)

    try:
        return condition(ast.parse(source, mode="eval").body)
    except (SyntaxError, ArithmeticError):
        raise unreadable from None


def _condition(text: str) -> str:
    parsed = parse(text)
    if not is_condition(parsed) or not any(names(parsed)):
        raise ValueError("Write a comparison of measures, such as 'home + away = total'.")
    return text


Condition = Annotated[str, AfterValidator(_condition)]


def is_condition(formula: Form) -> bool:
    return formula.op in COMPARISONS.values()


def names(formula: Form, op: str = "measure") -> Iterator[str]:
    """The measures that a formula names directly or, with `op="sum"`, adds up."""
    if formula.op == op:
        yield str(formula.args[0])
    for arg in formula.args:
        if isinstance(arg, Form):
            yield from names(arg, op)


def bind(formula: Form, who: str, when: str) -> Form:
    """The formula for one entity in one period."""
    if formula.op == "measure":
        return value(str(formula.args[0]), when, who)
    if formula.op == "sum":
        return form("sum", who, formula.args[0], when)
    return Form(formula.op, tuple(bind(a, who, when) if isinstance(a, Form) else a for a in formula.args))
