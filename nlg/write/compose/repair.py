"""Minimal edits that may mend a composed sentence. The checker decides whether one does."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nlg.languages.interface import SLOT, capitalise
from nlg.write.compose.outline import Outline
from nlg.write.compose.style import style_of
from nlg.write.prompt import prompt_of
from schemas.legend import Legend
from schemas.vocabulary import Term


class Fault(NamedTuple):
    reason: str
    words: str = ""
    form: str = ""
    """What the checker took the words to assert."""


def edits(template: str, fault: Fault, outline: Outline) -> Iterator[str]:
    """The smallest first."""
    if fault.reason in ("wrong_direction", "wrong_size"):
        for verb in _plain_words(fault.words, outline.legend):
            yield template.replace(fault.words, verb, 1)
    if fault.reason in ("wrong_value", "wrong_unit"):
        wrong = [name for name in SLOT.findall(template) if outline.slots.get(name) == fault.words]
        right = [name for name, (form, _) in outline.figures.items() if form == fault.form]
        if wrong and right and f"{{{right[0]}}}" not in template:
            yield template.replace(f"{{{wrong[0]}}}", f"{{{right[0]}}}", 1)
    yield from _cuts(template, fault, outline.legend.language)


def _plain_words(word: str, legend: Legend) -> Iterator[str]:
    """The plainest word for a rise and for a fall, in the form that this word has."""

    def forms(term: Term) -> list[str | None]:
        return [*(term.verb or [None] * 4), term.noun, term.phrase]

    terms = [t for t in legend.terms if t.sense in ("up", "down") and t.written_in(legend.language)]
    used = next((term for term in terms if word in forms(term)), None)
    if used is None:
        return
    at = forms(used).index(word)
    for sense in ("up", "down"):
        alike = (forms(t)[at] for t in terms if t.sense == sense and not t.size and t.gap == used.gap)
        if (plain := next(filter(None, alike), word)) != word:
            yield plain


def _cuts(template: str, fault: Fault, language: str) -> Iterator[str]:
    """Less an opener without slots, or less a tail, where what is left can stand."""
    script, style = prompt_of(language).script, style_of(language)
    stop = script.stop if template.endswith(script.stop) else ""
    pause = re.compile(f"[{script.comma};；] ?")

    def stands(clause: str) -> bool:
        return "{" in clause and bool(style.main_clause.match(clause))

    opener, *rest = pause.split(template, maxsplit=1)
    if rest and "{" not in opener and stands(pause.split(rest[0])[0]):
        yield capitalise(rest[0])
    ends = {found.start() for found in pause.finditer(template)}
    if fault.reason == "unread":
        ends |= {found.start() for found in re.finditer(f"(?<=}}) ?{re.escape(fault.words)}", template)}
    for end in sorted(ends, reverse=True):
        if any(map(stands, pause.split(template[:end]))):
            yield template[:end] + stop
