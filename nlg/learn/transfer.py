"""Fills a reference report's pattern from a new table. Only what the checker bears out is kept."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import islice

from babel.dates import format_date

from nlg.check.checker import Checker
from nlg.fix.edits import apply, in_place, respelt
from nlg.languages import language_of, reading_of
from nlg.languages.en.words import listed, number_of, singular
from nlg.languages.interface import SLOT
from nlg.learn.patterns import ranked, spellings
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
from schemas.fact import Form, parse_form, value
from schemas.report import HEADLINE, Passage, lay_out
from schemas.style import Blank, Pattern, PatternSentence

_MOST_TRIES = 12
_MOST_MENDS = 3
# A comma that a cut has stranded, and a period's article after the reference's own.
_LEFT_OVER = re.compile(r",(?=[,.])|(?<=\b[Tt]he )the ")
_OF_A_VERB = ("wrong_direction", "wrong_size")


class Transfer:
    """Records that were chosen, and that the pattern has no place for, are told after it."""

    def __init__(self, pattern: Pattern, checker: Checker, figures: Figures, choice: Choice) -> None:
        self._pattern, self._checker, self._figures, self._choice = pattern, checker, figures, choice
        self._language = figures.legend.language
        self._cast = self._casting()
        self._told: set[str] = set()
        self.passages: list[Passage] = []

    def take(self, sentence: PatternSentence) -> bool:
        """Tries the whole sentence, then the sentence less the parts that do not hold."""
        slots = {name: self._filling(blank, sentence) for name, blank in sentence.blanks.items()}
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
            templates = sorted([*templates, *shorter], key=lambda one: (-len(one), one))
        return False

    def add(self, passage: Passage) -> bool:
        """Only if it passes the gate where it would stand, and says something new."""
        verdict = self._read(passage)
        facts = set(facts_of(verdict))
        if not verdict.model_copy(update={"missing_flags": []}).publishable or facts <= self._told:
            return False
        self.passages.append(passage)
        self._told |= facts if passage.paragraph != HEADLINE else set()
        return True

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

    def _casting(self) -> dict[str, str]:
        """For each entity of the reference, the one with most of its figures, and then the nearest in rank."""
        cast: dict[str, str] = {}
        blanks = [blank for sentence in self._pattern.sentences for blank in sentence.blanks.values()]
        forms = [form for blank in blanks for form in _forms(blank)]
        for old, role in self._pattern.roles.items():
            parent = cast.get(
                role.parent or "", role.parent if role.parent in self._figures.entities else None
            )
            fits = {
                entity.id: (
                    sum(
                        self._number(form, {old: entity.id}) is not None for form in forms if old in form.args
                    ),
                    -abs(rank - role.rank),
                )
                for rank, entity in enumerate(ranked(self._figures, role.level, parent))
                if entity.id not in cast.values()
            }
            cast |= {old: max(fits, key=fits.__getitem__)} if fits else {}
        return cast

    def _number(self, form: Form, cast: dict[str, str]) -> Fraction | None:
        # A form may name a member that this table lacks.
        with suppress(KeyError):
            return self._figures.number(_recast(form, cast))
        return None

    def _filling(self, blank: Blank, sentence: PatternSentence) -> str:
        """What the new table lacks stays as it was, for the checker to refuse."""
        figures, reading = self._figures, reading_of(self._language)
        if blank.kind == "figure":
            number = self._number(parse_form(blank.key), self._cast)
            return (
                blank.said
                if number is None
                else next(respelt(blank.said, number, figures.legend), blank.said)
            )
        if blank.kind in ("period", "weekday"):
            period = figures.evidence.periods.get(blank.key)
            if period and blank.kind == "weekday":
                return format_date(period.start, "EEEE", self._language)
            return reading.format_period(period) if period else blank.said
        if blank.key not in self._cast:
            return blank.said
        who = figures.entities[self._cast[blank.key]]
        if blank.kind == "list":
            return self._list(blank, who.id, sentence) or blank.said
        name = spellings(who, figures)[blank.spelling]
        shared = any(name in other.name.split() for other in figures.entities.values() if other != who)
        return who.name if shared else name

    def _list(self, blank: Blank, who: str, sentence: PatternSentence) -> str:
        """It loses what the member has none of. The member's last list gains what was chosen."""
        legend, items = self._figures.legend, {what: (said, label) for what, said, label in blank.items}
        own = [other for other in sentence.blanks.values() if other.kind == "list" and other.key == blank.key]
        elsewhere = {
            form.args[1:2]
            for other in sentence.blanks.values()
            for form in _forms(other)
            if blank.key in form.args
        }
        shots = {
            one
            for name, meaning in legend.measures.items()
            if meaning.out_of
            for one in (name, meaning.out_of)
        }
        for row, what in sorted(self._choice, key=self._choice.__getitem__) if blank is own[-1] else ():
            if row == who and (what,) not in elsewhere and what not in shots:
                items[what] = blank.items[-1][1], legend.measures[what].label
        parts = []
        for what, (said, label) in items.items():
            if number := self._figures.number(value(what, NOW, who)):
                label = label if number_of(label) == "plural" else legend.measures[what].label
                parts.append(
                    f"{next(respelt(said, number, legend), number)} {singular(label) if number == 1 else label}"
                )
        return listed(parts) if parts else ""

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
        meant = {
            str(_recast(form, self._cast)) for blank in sentence.blanks.values() for form in _forms(blank)
        }
        fault: Fault | None = None
        for _ in range(_MOST_MENDS):
            verdict = self._read(Passage(paragraph=sentence.paragraph, text=text))
            if not (fault := first_fault(text, range(len(text)), verdict)):
                break
            wrong = [claim for claim in verdict.claims if claim.verdict == "contradicted"]
            # A figure is mended only if the checker reads it as the pattern meant it.
            mendable = [c for c in wrong if c.reason in _OF_A_VERB] or [
                c for c in wrong if c.proof and c.proof.form in meant
            ]
            edits = [edit for claim in mendable for edit in islice(in_place(text, claim, self._figures), 1)]
            if not edits:
                break
            text = apply(text, edits)
        return text, fault

    def _cuts(self, template: str, fault: Fault, slots: dict[str, str]) -> Iterator[Edit]:
        """An aside that holds the fault, if it follows the sentence's first blank; or else an end."""
        style = style_of(self._language)
        for aside in style.aside.finditer(template):
            words = SLOT.sub(lambda slot: slots[slot[1]], aside[1])
            rest = template[: aside.start()] + template[aside.end(1) :]
            after_a_figure = aside[2] is None or len(SLOT.findall(template[: aside.start()])) > 1
            if fault.words in words and after_a_figure and style.main_clause.match(rest):
                yield Edit(start=aside.start(), end=aside.end(1), reason="excess", replacement="")
        yield from cuts(template, fault, self._language)


def _forms(blank: Blank) -> list[Form]:
    return (
        [parse_form(blank.key)]
        if blank.kind == "figure"
        else [value(what, NOW, blank.key) for what, *_ in blank.items]
    )


def _recast(form: Form, cast: dict[str, str]) -> Form:
    return Form(
        form.op,
        tuple(cast.get(arg, arg) if isinstance(arg, str) else _recast(arg, cast) for arg in form.args),
    )
