"""Risk flags: their rules, and their state in one report."""

from decimal import Decimal
from functools import cached_property
from operator import not_
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from schemas import formula
from schemas.base import Model
from schemas.fact import SUBJECT, Form

Severity = Literal["info", "warning", "critical"]
SEVERITIES: tuple[Severity, ...] = ("critical", "warning", "info")
LOOK_BACK = 4
"""How many earlier periods are searched for the last one in which a flag could be evaluated."""
_HOW = (
    "Compare a measure, growth(measure) or change(measure) with a number or peers(number), such as "
    "'arrears_ratio > 5%'. Join several with and, or with or."
)


class Threshold(NamedTuple):
    """One comparison in a flag's rule."""

    measure: str
    aspect: str
    """`value`, or `growth` or `diff` on the calendar's main comparison."""
    comparison: str
    limit: Decimal
    peers: bool
    """The limit is this many robust deviations from the peers' median."""


def _thresholds(rule: Form) -> list[Threshold]:
    found = []
    for test in rule.args if rule.op in ("and", "or") else [rule]:
        match test:
            case Form(comparison, (Form(left, (what,)), Form(right, (limit,)))) if (
                formula.is_condition(test)
                and comparison != "eq"
                and left in ("measure", "growth", "change")
                and right in ("number", "peers")
            ):
                aspect = {"measure": "value", "change": "diff"}.get(left, left)
                found.append(Threshold(str(what), aspect, comparison, Decimal(str(limit)), right == "peers"))
            case _:
                raise ValueError(_HOW)
    return found


def _flag_rule(text: str) -> str:
    _thresholds(formula.parse_flag(text))
    return text


When = Annotated[str, AfterValidator(_flag_rule)]


class Rule(Model):
    """A flag, as the reader of a report meets it."""

    when: When
    periods: int = 1
    """How many periods running the condition must hold."""
    title: str = ""
    label: str
    """What the text calls its limits."""
    severity: Severity

    @cached_property
    def thresholds(self) -> list[Threshold]:
        return _thresholds(formula.parse_flag(self.when))

    @property
    def joined_by(self) -> str:
        return "or" if formula.parse_flag(self.when).op == "or" else "and"


class FlagState(Model):
    name: str
    severity: Severity
    state: Literal["new", "continuing", "cleared", "clear", "not_evaluated"]
    """Against the last earlier period in which it could be evaluated. If there is none, it is new."""
    who: str = Field(default=SUBJECT, exclude_if=SUBJECT.__eq__)
    limits: dict[str, list[Decimal | None]] = Field(default={}, exclude_if=not_)
    """If the peers set a limit: by period, the limit of each threshold."""

    @property
    def raised(self) -> bool:
        return self.state in ("new", "continuing")
