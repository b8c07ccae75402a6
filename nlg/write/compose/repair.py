"""Minimal edits that may mend a composed sentence. The checker decides whether one does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nlg.fix.edits import other_words
from nlg.languages.interface import SLOT, capitalise
from nlg.write.compose.outline import Outline
from nlg.write.compose.style import style_of
from nlg.write.prompt import prompt_of
from schemas.edit import Edit


class Fault(NamedTuple):
    reason: str
    words: str = ""
    form: str = ""
    """What the checker took the words to assert."""


def edits(template: str, fault: Fault, outline: Outline) -> Iterator[Edit]:
    """The smallest first."""

    def instead(old: str, new: str) -> Edit:
        start = template.index(old)
        return Edit.model_validate(
            {"start": start, "end": start + len(old), "reason": fault.reason, "replacement": new}
        )

    if fault.reason in ("wrong_direction", "wrong_size") and fault.words in template:
        yield from (instead(fault.words, verb) for verb in other_words(fault.words, outline.legend))
    if fault.reason in ("wrong_value", "wrong_unit"):
        wrong = [name for name in SLOT.findall(template) if outline.slots.get(name) == fault.words]
        right = [name for name, (form, _) in outline.figures.items() if form == fault.form]
        if wrong and right and f"{{{right[0]}}}" not in template:
            yield instead(f"{{{wrong[0]}}}", f"{{{right[0]}}}")
    yield from cuts(template, fault, outline.legend.language)


def cuts(template: str, fault: Fault, language: str) -> Iterator[Edit]:
    """Less an opener without slots, or less a tail, where what is left can stand."""
    script, style = prompt_of(language).script, style_of(language)
    last = len(template.removesuffix(script.stop))
    pause = re.compile(f"[{script.comma};；] ?")

    def stands(clause: str) -> bool:
        return "{" in clause and bool(style.main_clause.match(clause))

    opener, *rest = pause.split(template, maxsplit=1)
    if rest and "{" not in opener and stands(pause.split(rest[0])[0]):
        end = len(template) - len(rest[0]) + 1
        yield Edit(start=0, end=end, reason="excess", replacement=capitalise(rest[0])[0])
    ends = {found.start() for found in pause.finditer(template)}
    if fault.reason == "unread":
        ends |= {found.start() for found in re.finditer(f"(?<=}}) ?{re.escape(fault.words)}", template)}
    for end in sorted(ends, reverse=True):
        if any(map(stands, pause.split(template[:end]))):
            yield Edit(start=end, end=last, reason="excess", replacement="")
