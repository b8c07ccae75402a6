"""Logical forms: typed expressions over the evidence, printed in Logic2Text's notation."""

import re
from typing import NamedTuple

from schemas.base import Model
from schemas.calendar import NOW

SUBJECT = "subject"
EACH = "*"
"""Stands for each row in turn, where a form serves as a column."""
_MAX_DEPTH = 50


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


def parse_form(text: str) -> Form:
    """Reads the notation back. Raises ValueError if it is malformed."""
    parts = [part.strip() for part in re.split(r"([{;}])", text.strip().removesuffix("= true"))]
    open_forms: list[tuple[str, list[Form | str]]] = [("", [])]
    closed = False
    for word, mark in zip(parts[::2], parts[1::2], strict=False):
        if closed and (word or mark == "{"):
            break
        if mark == "{" and word and len(open_forms) <= _MAX_DEPTH:
            open_forms.append((word, []))
            continue
        if mark == "{" or len(open_forms) == 1:
            break
        if not closed:
            open_forms[-1][1].append(word)
        if closed := mark == "}":
            op, args = open_forms.pop()
            open_forms[-1][1].append(Form(op, tuple(args)))
    else:
        match open_forms:
            case [(_, [Form() as whole])] if not parts[-1]:
                return whole
    raise ValueError(f"Not a logical form: {text[:80]!r}")


def constant(number: object) -> Form:
    return Form("number", (str(number),))


def value(measure: str, when: str = NOW, who: str = SUBJECT) -> Form:
    return Form("value", (who, measure, when))


def against(op: str, measure: str, base: str) -> Form:
    """An operation on the subject's measure now and in an earlier period."""
    return Form(op, (value(measure), value(measure, base)))
