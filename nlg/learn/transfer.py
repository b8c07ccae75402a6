"""Fills a reference report's pattern from a new table. Only what the checker bears out is kept."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from math import inf

from nlg.check.checker import Checker
from nlg.fix.edits import apply, in_place
from nlg.languages import language_of
from nlg.languages.interface import SLOT, capitalise
from nlg.learn.blanks import Blanks
from nlg.learn.relations import facts_of
from nlg.plan.contest_chosen import chosen_paragraphs
from nlg.plan.figures import Figures
from nlg.plan.planner import draft_of
from nlg.plan.records import Choice
from nlg.write.assemble import fill
from nlg.write.compose.repair import Fault, cuts
from nlg.write.compose.sentences import first_fault
from nlg.write.compose.style import style_of
from schemas.calendar import NOW
from schemas.claim import Verdict
from schemas.edit import Edit
from schemas.fact import value
from schemas.report import HEADLINE, Passage, lay_out
from schemas.style import Pattern, PatternSentence

_MOST_TRIES = 12
_MOST_MENDS = 5
# A comma that a cut has stranded, and a period's article after the reference's own.
_LEFT_OVER = re.compile(r",(?=[,.])|(?<=\b[Tt]he )the ")


class Transfer:
    """Records that were chosen, and that the pattern has no place for, are told after it."""

    def __init__(self, pattern: Pattern, checker: Checker, figures: Figures, choice: Choice) -> None:
        self._checker, self._figures, self._choice = checker, figures, choice
        self._language = figures.legend.language
        self._blanks = Blanks(pattern, figures, choice)
        self._words = {
            word for sentence in pattern.sentences for word in re.findall(r"\w+", sentence.template)
        }
        self._turned = False
        self._told: set[str] = set()
        self.passages: list[Passage] = []

    def take(self, sentence: PatternSentence) -> bool:
        """Tries the whole sentence, then the sentence less the parts that do not hold."""
        slots = self._blanks.filled(sentence)
        clumsy = style_of(self._language).clumsy
        templates, tried = [sentence.template], {sentence.template}
        for _ in range(_MOST_TRIES):
            if not templates:
                break
            template = templates.pop(0)
            text, fault = self._mended(template, slots, sentence)
            if not fault:
                return self.add(Passage(paragraph=sentence.paragraph, text=text))
            shorter = {apply(template, [edit]) for edit in self._cuts(template, fault, slots)} - tried
            tried |= shorter
            shorter = {one for one in shorter if not clumsy.search(_LEFT_OVER.sub("", one))}
            templates = sorted([*templates, *shorter], key=lambda one: (-len(one), one))
        return False

    def open_with(self, sentence: PatternSentence | None, usual: Passage) -> None:
        """The usual lead goes first if this one does not hold, or does not give a contest's result."""
        contest, before = self._figures.legend.contest, len(self.passages)
        sides = self._figures.members(contest.sides) if contest else []
        result = {str(value(contest.score, NOW, side.id)) for side in sides if contest}
        if sentence and self.take(sentence) and result <= self._told:
            return
        del self.passages[before:]
        self._told.clear()
        self.add(usual)
        if sentence:
            self.take(sentence)

    def add(self, passage: Passage) -> bool:
        """Only if it passes the gate where it would stand, and says something new."""
        verdict = self._read(passage)
        facts = set(facts_of(verdict))
        if not _holds(verdict) or facts <= self._told:
            return False
        self.passages.append(passage)
        self._told |= facts if passage.paragraph != HEADLINE else set()
        return True

    def tell_flags(self, usual: Sequence[Passage]) -> None:
        """Adds those of the usual sentences that give a missing flag, and as few before them as they need."""

        def missing(passages: list[Passage]) -> float:
            verdict = self._checker.check(lay_out(passages)[0], self._figures.evidence)
            return len(verdict.missing_flags) if _holds(verdict) else inf

        after = {"paragraph": self.passages[-1].paragraph + 1}
        for end in range(len(usual)):
            if not (before := missing(self.passages)):
                break
            own = [
                p.model_copy(update=after) for p in usual[: end + 1] if p.paragraph == usual[end].paragraph
            ]
            runs = (own[start:] for start in reversed(range(len(own))))
            self.passages += next((run for run in runs if missing([*self.passages, *run]) < before), [])

    def tell_the_rest(self) -> None:
        legend = self._figures.legend
        rest = {
            key: place
            for key, place in self._choice.items()
            if str(value(key[1], NOW, key[0])) not in self._told
        }
        again = {who for who, _ in self._choice.keys() - rest.keys()}
        after = self.passages[-1].paragraph + 1 if self.passages else HEADLINE + 1
        paragraphs = (
            chosen_paragraphs(self._figures, legend.contest, rest, [], again) if legend.contest else []
        )
        for number, paragraph in enumerate(paragraphs, after):
            for sentence in paragraph:
                self.add(fill(draft_of(self._figures, number, sentence), legend))

    def _read(self, passage: Passage) -> Verdict:
        """The verdict on it alone, with places counted from its start."""
        text, spans = lay_out([*(p for p in self.passages if p.paragraph == passage.paragraph), passage])
        verdict, start = self._checker.check(text, self._figures.evidence), spans[-1].start
        own = {
            field: [
                s.model_copy(update={"start": s.start - start, "end": s.end - start})
                for s in found
                if s.start >= start
            ]
            for field, found in (("claims", verdict.claims), ("unread", verdict.unread))
        }
        return verdict.model_copy(update=own)

    def _mended(
        self, template: str, slots: dict[str, str], sentence: PatternSentence
    ) -> tuple[str, Fault | None]:
        """With the verbs that suit the new figures."""
        text = _LEFT_OVER.sub("", language_of(self._language).fill(template, slots))
        # What the reference thought of its figures is no more true of the new ones than the figures are.
        if judged := (style := style_of(self._language)).judgement.search(template):
            return text, Fault("opinion", judged[0])
        meant = self._blanks.meant(sentence)
        fault: Fault | None = None
        for _ in range(_MOST_MENDS):
            # Once a direction has turned, the reference's contrasts may be none.
            for contrast, plain in style.contrasts.items() if self._turned else ():
                text = capitalise(text.replace(contrast, plain)) if contrast in text else text
            verdict = self._read(Passage(paragraph=sentence.paragraph, text=text))
            if not (fault := first_fault(text, range(len(text)), verdict)):
                break
            wrong = [claim for claim in verdict.claims if claim.verdict == "contradicted"]
            words = [
                c for c in wrong if c.proof and _is_a_direction(c.proof.form) and c.reason != "wrong_value"
            ]
            # A figure is mended only if the checker reads it as the pattern meant it.
            mendable = words or [
                c
                for c in wrong
                if c.proof and c.proof.form in meant and text[c.start : c.end] in slots.values()
            ]
            edits = [
                edit
                for claim in mendable
                for edit in islice(in_place(text, claim, self._figures, self._words), 1)
            ]
            if not edits:
                break
            text = apply(text, edits)
            self._turned = self._turned or bool(words)
        return text, fault

    def _cuts(self, template: str, fault: Fault, slots: dict[str, str]) -> Iterator[Edit]:
        """An aside that holds the fault, or an end. No preposition before a figure opens one."""
        style = style_of(self._language)
        for aside in style.aside.finditer(template):
            words = SLOT.sub(lambda slot: slots[slot[1]], aside[1])
            rest = template[: aside.start()] + template[aside.end(1) :]
            after_a_figure = aside[2] is None or len(SLOT.findall(template[: aside.start()])) > 1
            if fault.words in words and after_a_figure and style.main_clause.match(rest):
                yield Edit(start=aside.start(), end=aside.end(1), reason="excess", replacement="")
        yield from cuts(template, fault, self._language)


def _holds(verdict: Verdict) -> bool:
    """Flags aside, which a part of a report need not give."""
    return verdict.model_copy(update={"missing_flags": []}).publishable


def _is_a_direction(form: str) -> bool:
    """A superlative is not turned round: the smallest fall is seldom the news that the largest was."""
    return form.startswith(("greater { value", "less { value", "venue "))
