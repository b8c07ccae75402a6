"""Edits that put another subject, measure or period into a sentence."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from nlg.fix.edits import language_of
from nlg.languages import reading_of
from nlg.logic.executor import Executor
from schemas.claim import Verdict
from schemas.edit import Edit, EditReason
from schemas.evidence import Entity

_MOST_OPTIONS = 60
_CAPITALISED = r"[A-Z][A-Za-z0-9&.-]*(?:'s(?= [A-Z]))?"
_NAME = re.compile(rf"{_CAPITALISED}(?:,? (?:& |of )?{_CAPITALISED})*")


def renamings(text: str, sentence: range, verdict: Verdict, executor: Executor) -> Iterator[Edit]:
    evidence, legend = executor.evidence, executor.legend
    language = language_of(text[sentence.start : sentence.stop])
    claims = [claim for claim in verdict.claims if claim.start in sentence and claim.proof]
    used = {who for claim in claims if claim.proof for who, _, _ in claim.proof.cells}

    def spans(words: str, flags: int = 0) -> Iterator[tuple[int, int]]:
        pattern = re.compile(rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])", flags)
        return (found.span() for found in pattern.finditer(text, sentence.start, sentence.stop))

    def edits(reason: EditReason, span: tuple[int, int], options: Iterable[str]) -> Iterator[Edit]:
        for option in islice(dict.fromkeys(options), _MOST_OPTIONS):
            if option != text[slice(*span)]:
                yield Edit(start=span[0], end=span[1], reason=reason, replacement=option)

    def called(entity: Entity) -> str:
        return legend.contest.called(entity.name, language)[0] if legend.contest else entity.name

    for entity in (entity for entity in evidence.entities if entity.name):
        for span in (span for name in {entity.name, called(entity)} for span in spans(name)):
            # Those that the claims rest on come first, since there may be too many to try.
            alike = (e for e in evidence.entities if e.level == entity.level)
            yield from edits(
                "wrong_subject", span, map(called, sorted(alike, key=lambda e: e.id not in used))
            )
    if legend.declared:
        # A report is about its own subject, so a stranger's name may be a slip for that.
        for span in _strangers(text, sentence, verdict, evidence.subject.name):
            yield from edits("wrong_subject", span, [evidence.subject.name])
    labels = [meaning.label.removeprefix("the ") for meaning in legend.measures.values()]
    for label in filter(None, dict.fromkeys(labels)):
        for span in spans(label, re.IGNORECASE):
            capital = text[span[0]].isupper() and not label[0].isupper()
            options = (other[:1].upper() + other[1:] if capital else other for other in labels)
            yield from edits("wrong_measure", span, options)
    spell = reading_of(language).format_period
    periods = sorted(evidence.periods.values(), key=lambda period: period.end, reverse=True)
    for period in periods:
        for span in spans(spell(period), re.IGNORECASE):
            yield from edits("wrong_period", span, map(spell, periods))
    for claim in (claim for claim in claims if claim.proof and claim.proof.form.startswith("compared ")):
        said = text[claim.start : claim.end]
        pairs = [("year", legend.grain), ("同比", "环比")]
        swaps = (said.replace(old, new) for pair in pairs for old, new in (pair, pair[::-1]))
        yield from edits("wrong_period", (claim.start, claim.end), swaps)


def _strangers(text: str, sentence: range, verdict: Verdict, own: str) -> Iterator[tuple[int, int]]:
    unread = [word for word in verdict.unread if word.start in sentence]
    for name in _NAME.finditer(text, sentence.start, sentence.stop):
        if any(name.start() <= word.start < name.end() for word in unread):
            # WTI crude, for Brent crude.
            kind = f" {own.split()[-1]}"
            yield name.start(), name.end() + len(kind) * text.startswith(kind, name.end())
    # Chinese has no capitals, so a name is a run of characters that went unread.
    runs: list[tuple[int, int]] = []
    for word in (word for word in unread if language_of(text[word.start]) == "zh"):
        runs.append((runs.pop()[0] if runs and runs[-1][1] == word.start else word.start, word.end))
    yield from ((start, end + text.startswith(own[-1], end)) for start, end in runs)
