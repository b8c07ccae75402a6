"""Operations on the members that a measure breaks down into."""

from fractions import Fraction
from functools import cached_property

from nlg.logic.operations import Arg
from nlg.logic.rows import Rows
from schemas.evidence import ABSENT
from schemas.fact import value


class Drivers(Rows):
    def op_absent(self, who: str, what: str, when: str) -> bool | None:
        """Whether a member had no rows in a period."""
        cells = [(who, name, when) for name in self.legend.inputs(what)]
        return all(cell in self._absent for cell in cells) if all(c in self.values for c in cells) else None

    def op_rate_effect(self, rows: Arg, what: str, when: str, base: str) -> Fraction | None:
        """How far a ratio moved because its members' own ratios did, each at its mean weight."""
        ratio, members = self.legend.formula_of(what), self.evaluate(rows)
        if not ratio or ratio.op != "div" or not members:
            return None
        found = [
            [[self.number(part) for part in self._parts(what, who, key)] for who in members]
            for key in (when, base)
        ]
        if any(part is None for period in found for member in period for part in member):
            return None
        wholes = [sum(under or 0 for _, under in period) for period in found]
        if min(wholes) <= 0:
            return None
        effect = Fraction()
        for (over, under), (over_before, under_before) in zip(*found, strict=True):
            # A member that is new or gone has one ratio only, so all that it does is mix.
            if under and under_before:
                weight = (under / wholes[0] + under_before / wholes[1]) / 2
                effect += weight * ((over or 0) / under - (over_before or 0) / under_before)
        return effect

    def op_mix_effect(self, rows: Arg, what: str, when: str, base: str) -> Fraction | None:
        """The rest of its change."""
        rate = self.op_rate_effect(rows, what, when, base)
        now, before = self.number(value(what, when)), self.number(value(what, base))
        return None if rate is None or now is None or before is None else now - before - rate

    def _parts(self, what: str, who: str, when: str) -> tuple[Arg, ...]:
        ratio = self.legend.formula_of(what, who, when)
        return ratio.args if ratio else ()

    @cached_property
    def _absent(self) -> set[tuple[str, str, str]]:
        return {(cell.who, cell.what, cell.when) for cell in self.evidence.cells if cell.origin == ABSENT}
