"""Arithmetic over base cells, with formulas recomputed from their inputs."""

from decimal import Decimal
from fractions import Fraction

from nlg.logic.arithmetic import OPERATIONS, Result
from schemas.fact import Form
from schemas.legend import Legend

Address = tuple[str, str, str]


class Cells:
    def __init__(self, legend: Legend, values: dict[Address, Decimal]) -> None:
        self.legend = legend
        self._values = values
        self.used: dict[Address, None] = {}

    def evaluate(self, form: Form) -> Result:
        match form:
            case Form("value", (str(who), str(what), str(when))):
                if formula := self.legend.formula_of(what, who, when):
                    return self.evaluate(formula)
                if (found := self._values.get((who, what, when))) is None:
                    return None
                self.used[who, what, when] = None
                return Fraction(found)
            case Form("number", (str(digits),)):
                return Fraction(digits)
            case Form(op, (Form() as left, Form() as right)):
                a, b = self.number(left), self.number(right)
                return None if a is None or b is None else OPERATIONS[op](a, b)
        raise ValueError(f"Not a logical form: {form}")

    def number(self, form: Form) -> Fraction | None:
        result = self.evaluate(form)
        return None if isinstance(result, bool) else result
