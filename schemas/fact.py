"""Logical forms: typed expressions over the evidence, printed in Logic2Text's notation."""

from typing import NamedTuple

from schemas.base import Model
from schemas.calendar import NOW

SUBJECT = "subject"


class Form(NamedTuple):
    op: str
    args: tuple["Form | str", ...]

    def __str__(self) -> str:
        return f"{self.op} {{ {' ; '.join(map(str, self.args))} }}"


class Fact(Model):
    form: str
    value: str


def form(op: str, *args: Form | str) -> Form:
    return Form(op, args)


def value(measure: str, when: str = NOW, who: str = SUBJECT) -> Form:
    return Form("value", (who, measure, when))


def against(op: str, measure: str, base: str) -> Form:
    """An operation on the subject's measure now and in an earlier period."""
    return Form(op, (value(measure), value(measure, base)))
