"""Splits a model's reply into sentences, and finds what is wrong with one."""

import re
from collections.abc import Iterator
from contextlib import suppress

from nlg.languages import language_of, reading_of
from nlg.languages.interface import SLOT
from nlg.logic.executor import Executor
from nlg.write.adopt import only_words
from nlg.write.compose.formulas import calculate
from nlg.write.compose.outline import Outline
from nlg.write.compose.repair import Fault
from nlg.write.compose.style import style_of
from nlg.write.prompt import prompt_of
from schemas.claim import Verdict
from schemas.report import HEADLINE

_BRACED = re.compile(r"\{([^{}]*)\}")
_MARKUP = re.compile(r"[*#_`<>|\[\]]")


def split(reply: str, language: str) -> Iterator[tuple[int, str]]:
    """Each sentence with its paragraph. Names are still slots, so a stop always ends a sentence."""
    stop = prompt_of(language).script.stop
    for paragraph, line in enumerate(filter(None, map(str.strip, reply.splitlines()))):
        if paragraph == HEADLINE:
            yield paragraph, line.removesuffix(stop)
        else:
            sentences = re.split(rf"(?<={re.escape(stop)})(?!\d)", line)
            yield from ((paragraph, sentence) for sentence in filter(None, map(str.strip, sentences)))


class Reader:
    """Fills and judges the sentences of one report."""

    def __init__(self, outline: Outline, executor: Executor) -> None:
        self._outline = outline
        self._executor = executor
        self._language = outline.legend.language
        self._style = style_of(self._language)
        self._offered = {word for draft in outline.drafts for word in draft.words}
        self._drafted = {word.lower() for word in self._style.opinions(SLOT.sub("", outline.text))}

    def fill(self, template: str) -> str:
        slots = dict(self._outline.slots)

        def calculated(found: re.Match[str]) -> str:
            if SLOT.fullmatch(found[0]):
                return found[0]
            name = "_" * len(slots)
            with suppress(ValueError):
                number, unit = calculate(found[1], self._outline.figures, self._executor)
                is_multiple = unit == "percent" and template.startswith(self._style.times, found.end())
                slots[name] = reading_of(self._language).format_figure(
                    number, "ratio" if is_multiple else unit, ()
                )
                return f"{{{name}}}"
            return found[0]

        return language_of(self._language).fill(_BRACED.sub(calculated, template), slots)

    def flaw(self, template: str, headline: bool) -> Fault | None:
        """What shows before the slots are filled."""
        words, stop = _BRACED.sub("", template), prompt_of(self._language).script.stop
        if not only_words(words, self._offered) or any(c.isdigit() for c in template):
            return Fault("digit")
        for inside in _BRACED.findall(template):
            if inside not in self._outline.slots and not self._is_formula(inside):
                return Fault("bad_slot")
        if (
            words.count(stop) != (not headline)
            or template.endswith(stop) == headline
            or template[:1].islower()
            or _MARKUP.search(words)
        ):
            return Fault("malformed")
        if self._style.clumsy.search(template) and template not in self._outline.templates:
            return Fault("clumsy")
        for found in self._style.opinions(words):
            if found.lower() not in self._drafted:
                return Fault("opinion", found)
        return None

    def _is_formula(self, text: str) -> bool:
        try:
            calculate(text, self._outline.figures, self._executor)
        except ValueError:
            return False
        return True


def first_fault(text: str, span: range, verdict: Verdict) -> Fault | None:
    """What the checker holds against the sentence in `span`."""
    claims = [claim for claim in verdict.claims if claim.start in span]
    for claim in sorted(claims, key=lambda claim: claim.verdict != "contradicted"):
        if claim.verdict != "supported":
            return Fault(claim.reason, text[claim.start : claim.end], claim.proof.form if claim.proof else "")
    for unread in verdict.unread:
        if unread.start in span:
            return Fault("unread", text[unread.start : unread.end])
    return None if claims else Fault("no_claim")
