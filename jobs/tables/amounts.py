"""Reads a cell's number with the sign, unit and scale that it is written with."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from jobs.tables.grid import Grid
from jobs.tables.numbers import plain_number
from nlg.check.lexer import Lexer
from schemas.errors import DataError

_PLAIN = re.compile(r"-?\d{1,30}(?:\.\d{1,30})?|-?\d(?:\.\d{1,30})?[eE][-+]?\d\d?")
_DRESSED = re.compile(
    r"(\D{0,12}?)((?:\d[\d.,'\s]{0,60})?\d|[.,]\d{1,30})(\D{0,24}?)(?:\s*[(\[](?:\d|[a-z]{1,2})[)\]]|[*†‡]+)?"
)
_POINT = re.compile(r"\d,\d{3}[.,]\d|(?<![\d.,])(?:\d*\.(?:\d\d?|\d{4,})|(?:0|\d{4,})\.\d+)(?![\d.,])")
_COMMA = re.compile(r"\d\.\d{3}[.,]\d|(?<![\d.,])(?:\d+,(?:\d\d?|\d{4,})|(?:0|\d{4,}),\d+)(?![\d.,])")
_EITHER = re.compile(r"\d[.,]\d{3}")
_HEDGED = re.compile(r"[<>~≈≤≥] ?\W?[\d.,]+\D{0,3}|\W?[\d.,]+ ?(?:\+|\(est\w*\.?\))")
_MINUS = "-\N{MINUS SIGN}\N{EN DASH}\N{FULLWIDTH HYPHEN-MINUS}"
_DASH = re.compile(rf"\W*[{_MINUS}\N{{EM DASH}}]+\W*")


class Unit(NamedTuple):
    name: str = ""
    worth: Decimal | None = None
    """What one of the written number is worth, if that is said."""


class Amount(NamedTuple):
    number: Decimal
    unit: Unit


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(cell))


def decimal_mark(grid: Grid) -> str:
    """As declared, or as the cells show. 1,234 is a thousand unless the file's own form casts doubt."""
    if grid.source and grid.source.decimal:
        return grid.source.decimal
    point, comma = shown_marks(cell for row in grid.rows for cell in row)
    if point and comma:
        raise DataError(
            f"{grid.name} has both {point!r} and {comma!r}. Write every number with one decimal mark."
        )
    typed = None if point or comma else grid.source
    if typed and (doubtful := doubtful_number(zip(*grid.rows, strict=True), typed.delimiter)):
        raise DataError(
            f"{grid.name}: {doubtful!r} could be a decimal or a thousand. "
            "Save the numbers without grouping, or set the source's decimal in a definition."
        )
    return "," if comma else "."


def shown_marks(cells: Iterable[str]) -> tuple[str | None, str | None]:
    """A number that can only have a decimal point, and one that can only have a decimal comma."""
    numbers = [cell for cell in cells if len(cell) < 40 and _DRESSED.fullmatch(cell)]
    return next(filter(_POINT.search, numbers), None), next(filter(_COMMA.search, numbers), None)


def doubtful_number(columns: Iterable[Iterable[str]], delimiter: str | None) -> str | None:
    """Where no number shows the decimal mark, one such as 1.200 that the file's form casts doubt on."""
    for column in columns:
        numbers = [found[2] for cell in column if len(cell) < 40 and (found := _DRESSED.fullmatch(cell))]
        if delimiter == ";" and (either := next(filter(_EITHER.search, numbers), None)):
            return either
        # Among decimals, 950 would have been written 950.000.
        dotted = [number for number in numbers if re.fullmatch(r"\d{1,3}\.\d{3}", number)]
        longest = max((len(number) for number in numbers if number.isdigit()), default=0)
        if longest in (2, 3) and 3 * len(dotted) >= len(numbers):
            return dotted[0]
    return None


class Amounts:
    def __init__(self, lexer: Lexer, decimal: str) -> None:
        self._lexer = lexer
        self._decimal = decimal
        self._unit = lru_cache(maxsize=1024)(self._read_unit)

    def read(self, cell: str, marks: Sequence[str] = ()) -> Amount | None:
        """`marks` are those that a source takes off its numbers."""
        if marks and cell and _PLAIN.fullmatch(plain := plain_number(cell, self._decimal, marks)):
            return Amount(Decimal(plain), Unit())
        if _PLAIN.fullmatch(cell) and (self._decimal == "." or "." not in cell):
            return Amount(Decimal(cell), Unit())
        if not (found := _DRESSED.fullmatch(cell)):
            return None
        before, digits, after = found.groups()
        digits = plain_number(" ".join(digits.split()), self._decimal)
        unit = self._unit(before, after)
        if unit is None or not re.fullmatch(r"\d*\.?\d+", digits, re.ASCII):
            return None
        negative = any(mark in before for mark in f"(（{_MINUS}") or after.strip() == "-"
        return Amount(-Decimal(digits) if negative else Decimal(digits), unit)

    def _read_unit(self, before: str, after: str) -> Unit | None:
        # 500+ is a bound.
        if "+" in after or any(mark in before for mark in "<>~≈≤≥"):
            return None
        tokens = self._lexer.tokens(re.sub(rf"[{_MINUS}()（）+]", "", f"{before}1{after}"))
        if len(tokens) != 1 or tokens[0].kind != "FIGURE" or tokens[0].value.hedge:
            return None
        one = tokens[0].value
        return Unit(
            one.unit, None if one.value == 1 else Decimal(one.value.numerator) / one.value.denominator
        )

    def mostly_numbers(self, cells: Iterable[str]) -> bool:
        read = [
            self.read(cell) is not None or bool(_HEDGED.fullmatch(cell))
            for cell in cells
            if any(map(str.isalnum, cell)) and not is_blank(cell)
        ]
        return 2 * sum(read) >= len(read) > 0


def is_blank(cell: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(n\W?[amd]|k\W?a|nan|null|none|nil|[cdxz]|不适用|无)\W*", cell))
