"""Pairs a past report's sentences with the drafts that would have said the same."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, product
from typing import Any, NamedTuple

from nlg.check.mentions import Mention
from nlg.learn.examples import Example, Written
from nlg.learn.patterns import spellings
from nlg.logic.contest import Performance, Score
from nlg.logic.statements import Movement, Sentence, Statement
from nlg.plan.arranging import joined
from nlg.plan.contest_chosen import chosen_paragraphs
from nlg.plan.figures import Skip
from nlg.plan.planner import draft_of, paragraphs_of
from nlg.plan.records import candidates, every_extra
from nlg.write.neighbours import paired
from schemas.calendar import NOW
from schemas.report import HEADLINE, Draft

Pair = tuple[str, str]
_OPTIONAL = ("says_base", "says_period", "says_level", "says_amount", "says_side", "says_venue")


class Pairs(NamedTuple):
    wordings: list[Pair]
    """A draft of one sentence, and its wording."""
    edits: list[Pair]
    """One draft or two, and the house's sentence or two."""


class _Part(NamedTuple):
    sentence: Sentence
    draft: Draft
    facts: frozenset[str]


def pairs_of(example: Example) -> Pairs:
    pool, found = _pool(example), Pairs([], [])
    whole: list[tuple[Written, _Part]] = []
    for written in (written for written in example.sentences if written.sound):
        facts = frozenset(claim.proof.form for claim in written.claims if claim.proof)
        parts = [
            part
            for part in _parts(example, written, facts, [*pool, *_told(example, facts)])
            if part.facts <= facts
        ]
        alike = (part for part in parts if part.facts == facts)
        if one := next(((p, w) for p in alike if (w := lifted(example, [written], p.draft))), None):
            found.wordings.append((one[0].draft.template, one[1]))
            whole += [(written, one[0])] * (written.paragraph != HEADLINE)
        halves = ((a, b) for a, b in product(parts, parts) if a.facts == facts - b.facts and b.facts < facts)
        for first, second in halves if written.paragraph != HEADLINE else ():
            apart = paired(first.draft, second.draft)
            if _comes_first(written, first) and (wording := lifted(example, [written], apart)):
                found.edits.append((apart.template, wording))
                if (together := _together(example, first, second)) and (
                    own := lifted(example, [written], together)
                ):
                    found.wordings.extend([(together.template, own)] * (not one))
                    found.edits.append((together.template, own))
                break
    for (one_written, first), (other_written, second) in pairwise(whole):
        if other_written.span.start - one_written.span.stop <= 1:
            for draft in filter(None, (paired(first.draft, second.draft), _together(example, first, second))):
                if wording := lifted(example, [one_written, other_written], draft):
                    found.edits.append((draft.template, wording))
    return found


def lifted(example: Example, sentences: list[Written], draft: Draft) -> str | None:
    """The sentences with the draft's slots. None if a slot has no place, or a figure or name no slot."""
    span, text = range(sentences[0].span.start, sentences[-1].span.stop), example.text
    claims = [claim for written in sentences for claim in written.claims if claim.proof]
    mentions = [mention for written in sentences for mention in written.mentions if mention.kind != "measure"]
    places: dict[str, tuple[int, int]] = {}
    for name, filling in draft.slots.items():
        if name in draft.figures:
            options = [(c.start, c.end) for c in claims if c.proof and c.proof.form == draft.figures[name][0]]
        else:
            spelt = re.compile(rf"(?<![A-Za-z\d]){re.escape(filling)}(?![A-Za-z\d])", re.IGNORECASE)
            options = [found.span() for found in spelt.finditer(text, span.start, span.stop)]
            options += _other_spellings(example, name, filling, mentions)
        free = (
            place for place in options if not any(a < place[1] and place[0] < b for a, b in places.values())
        )
        if not (place := next(free, None)):
            return None
        places[name] = place
    loose = any(not any(a <= m.start < b for a, b in places.values()) for m in mentions)
    template = example.with_slots(span, places)
    return None if loose or not template or re.search(r"\d", template) else template


def _other_spellings(
    example: Example, name: str, filling: str, mentions: list[Mention]
) -> Iterator[tuple[int, int]]:
    for start, end, kind, key in mentions:
        if kind == "name":
            same = any(own in filling for own in spellings(example.figures.entities[key], example.figures))
        else:
            same = kind == "period" and key == NOW and name.endswith(("period", "date"))
        if same:
            has_article = filling.startswith("the ") and example.text[:start].lower().endswith("the ")
            yield start - len("the ") * has_article, end


def _comes_first(written: Written, part: _Part) -> bool:
    return any(claim.proof and claim.proof.form in part.facts for claim in written.claims[:1])


def _together(example: Example, first: _Part, second: _Part) -> Draft | None:
    """As one sentence, if the planner would make one of them."""
    both = [*first.sentence, *second.sentence]
    of_members = len(both) == 2 and all(isinstance(said, Performance) for said in both)
    if of_members or len(joined(example.checker.legend, [first.sentence, second.sentence])) == 1:
        return draft_of(example.figures, HEADLINE + 1, both)
    return None


def _pool(example: Example) -> list[tuple[bool, Sentence]]:
    """What the planner says or could say, each marked if it is for a headline."""
    try:
        planned = paragraphs_of(example.figures, None)
    except Skip:
        return []
    _, stories = candidates(example.figures)
    subject = example.evidence.subject
    movements = [story.movement for story in stories.values()]
    pool = [(not i, sentence) for i, paragraph in enumerate(planned) for sentence in paragraph]
    pool += [
        (False, [said]) for _, sentence in pool for said in sentence if isinstance(said, Score | Movement)
    ]
    pool += [
        (False, [own])
        for m in movements
        for own in (m, replace(m, who=subject, leads=True), replace(m, who=subject))
    ]
    pool += [(True, [replace(moved, who=subject)]) for moved in movements]
    return pool + [(False, s) for extra in every_extra(example.figures, stories) for s in extra.sentences]


def _told(example: Example, facts: frozenset[str]) -> list[tuple[bool, Sentence]]:
    """A contest's sentences for just these facts."""
    if not (contest := example.checker.legend.contest):
        return []
    places = {fact: place for place, fact in enumerate(example.facts) if fact in facts}
    choice = {r.key: places[fact] for r in example.records for fact in r.facts & places.keys()}
    return [
        (False, s) for paragraph in chosen_paragraphs(example.figures, contest, choice, []) for s in paragraph
    ]


def _parts(
    example: Example, written: Written, facts: frozenset[str], pool: list[tuple[bool, Sentence]]
) -> Iterator[_Part]:
    about = {word for fact in facts for word in fact.split()}
    for headline, (first, *rest) in pool:
        if headline == (written.paragraph == HEADLINE) and getattr(first, "measure", "value") in about:
            for variant in _variants(first):
                draft = draft_of(example.figures, HEADLINE + (not headline), [variant, *rest])
                yield _Part([variant, *rest], draft, frozenset(fact.form for fact in draft.facts))


def _variants(statement: Statement) -> Iterator[Statement]:
    """With and without each thing that it may leave unsaid."""
    names = [name for name in _OPTIONAL if hasattr(statement, name)]
    for values in product((False, True), repeat=len(names)):
        changes: dict[str, Any] = dict(zip(names, values, strict=True))
        variant = replace(statement, **changes)
        moved = variant if isinstance(variant, Movement) else None
        if not moved or moved.says_level or (moved.change and moved.change.amount):
            yield variant
