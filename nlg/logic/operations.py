"""The operations of logical forms: Logic2Text's 39, and period arithmetic. None means undefined."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from statistics import median
from typing import Any, ClassVar

from nlg.logic.arithmetic import ARITHMETIC, RELATIONS
from schemas.fact import Form

Arg = Form | str
Operation = Callable[..., Any]


class Operations:
    """A subclass says what a row's field is, what a bare word means, and how values compare.

    A method named `op_x` is the operation `x`.
    """

    _table: ClassVar[dict[str, Operation]]

    def __init_subclass__(cls) -> None:
        table = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("op_")}

        def add(name: str, method: Operation, *settings: object) -> None:
            table.setdefault(name, lambda self, *args: method(self, *settings, *args))

        for name, function in ARITHMETIC.items():
            add(name, cls.arithmetic, function)
        for name in (*RELATIONS, "round_eq"):
            add(name, cls._relation, name)
        for name in RELATIONS:
            add(f"filter_{name}", cls._filter, name)
            add(f"all_{name}", cls._share, name, lambda some, every: some == every > 0)
            add(f"most_{name}", cls._share, name, lambda some, every: 2 * some > every)
        for name, prefix in product(("max", "min"), ("", "nth_")):
            add(f"{prefix}{name}", cls._nth, name == "max")
            add(f"{prefix}arg{name}", cls._nth_rows, name == "max")
        add("sum", cls._total, False)
        add("avg", cls._total, True)
        cls._table = table

    def field(self, row: Any, column: Arg) -> Any:
        raise NotImplementedError

    def word(self, text: str) -> Any:
        raise ValueError(f"Not a logical form: {text}")

    def holds(self, relation: str, a: Any, b: Any) -> bool | None:
        return None if a is None or b is None else RELATIONS[relation.removeprefix("round_")](a, b)

    def amount(self, found: Any) -> Any:
        """What adds up and sorts."""
        return found

    def evaluate(self, form: Arg) -> Any:
        if isinstance(form, str):
            return self.word(form)
        if (operation := self._table.get(form.op)) is None:
            raise ValueError(f"Not a logical form: {form}")
        return operation(self, *form.args)

    def number(self, form: Arg) -> Fraction | None:
        result = self.amount(self.evaluate(form))
        return result if isinstance(result, Fraction) else None

    def arithmetic(self, function: Operation, left: Arg, right: Arg) -> Any:
        a, b = self.number(left), self.number(right)
        return None if a is None or b is None else function(a, b)

    def _relation(self, name: str, left: Arg, right: Arg) -> bool | None:
        return self.holds(name, self.evaluate(left), self.evaluate(right))

    def op_number(self, digits: str) -> Fraction:
        return Fraction(digits)

    def op_not(self, part: Arg) -> bool | None:
        return None if (held := self.evaluate(part)) is None else not held

    def op_only(self, rows: Arg) -> bool | None:
        return None if (count := self.op_count(rows)) is None else count == 1

    def op_filter_all(self, rows: Arg, column: Arg) -> Any:
        return self.evaluate(rows)

    def op_and(self, *parts: Arg) -> bool | None:
        held = [self.evaluate(part) for part in parts]
        return False if False in held else None if None in held else True

    def op_or(self, *parts: Arg) -> bool | None:
        held = [self.evaluate(part) for part in parts]
        return True if True in held else None if None in held else False

    def op_count_if(self, condition: Arg) -> Fraction | None:
        return None if (held := self.evaluate(condition)) is None else Fraction(bool(held))

    def op_median(self, rows: Arg, column: Arg) -> Any:
        return (
            median(amounts) if (amounts := [amount for amount, _, _ in self._amounts(rows, column)]) else None
        )

    def op_median_of(self, *parts: Arg) -> Any:
        numbers = [number for part in parts if (number := self.number(part)) is not None]
        return median(numbers) if parts and len(numbers) == len(parts) else None

    def op_count(self, rows: Arg) -> Fraction | None:
        found = self.evaluate(rows)
        return None if found is None else Fraction(len(found))

    def op_hop(self, rows: Arg, column: Arg) -> Any:
        found = self.evaluate(rows)
        return self.field(found[0], column) if found else None

    def column(self, rows: Arg, column: Arg) -> list[tuple[Any, Any]] | None:
        """Each row with its field. An excerpt supports nothing, so one missing field undoes them all."""
        found = self.evaluate(rows)
        pairs = [(row, self.field(row, column)) for row in found or ()]
        return None if found is None or any(field is None for _, field in pairs) else pairs

    def _filter(self, name: str, rows: Arg, column: Arg, wanted: Arg) -> list[Any] | None:
        against, pairs = self.evaluate(wanted), self.column(rows, column)
        if pairs is None or against is None:
            return None
        return [row for row, field in pairs if self.holds(name, field, against)]

    def _share(self, name: str, enough: Operation, rows: Arg, column: Arg, wanted: Arg) -> Any:
        some = self._filter(name, rows, column, wanted)
        return None if some is None else enough(len(some), len(self.evaluate(rows)))

    def _amounts(self, rows: Arg, column: Arg) -> list[tuple[Any, Any, Any]]:
        triples = ((self.amount(field), row, field) for row, field in self.column(rows, column) or ())
        return [triple for triple in triples if triple[0] is not None]

    def _total(self, mean: bool, rows: Arg, column: Arg) -> Fraction | None:
        amounts = [amount for amount, _, _ in self._amounts(rows, column)]
        return sum(amounts, Fraction()) / (len(amounts) if mean else 1) if amounts else None

    def _ordered(self, descending: bool, rows: Arg, column: Arg, nth: Arg) -> list[tuple[Any, Any, Any]]:
        """The nth row, and those level with it."""
        ordered = sorted(self._amounts(rows, column), key=lambda triple: triple[0], reverse=descending)
        place = int(str(nth))
        return [t for t in ordered if t[0] == ordered[place - 1][0]] if 0 < place <= len(ordered) else []

    def _nth(self, descending: bool, rows: Arg, column: Arg, nth: Arg = "1") -> Any:
        return next((field for _, _, field in self._ordered(descending, rows, column, nth)), None)

    def _nth_rows(self, descending: bool, rows: Arg, column: Arg, nth: Arg = "1") -> list[Any] | None:
        return [row for _, row, _ in self._ordered(descending, rows, column, nth)] or None
