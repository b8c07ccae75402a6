"""Fills a plan's passages, and reads them back."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from nlg.check.checker import Checker
from nlg.languages import language_of
from nlg.write.neighbours import with_edited
from schemas.base import digest
from schemas.claim import Verdict
from schemas.evidence import Evidence
from schemas.legend import Legend
from schemas.report import Draft, Passage, Plan, Report, Wording, lay_out

Phrasebook = Mapping[str, Sequence[Wording]]


class Assembled(NamedTuple):
    passages: list[Passage]
    verdict: Verdict
    mismatched: list[str]
    """The wordings that did not read back, and gave way to their drafts."""

    def report(self, definition: str, plan: Plan, evidence: Evidence, legend: Legend) -> Report:
        return Report(
            **plan.model_dump(exclude={"drafts"}),
            definition=definition,
            language=legend.language,
            legend=legend.hash,
            passages=self.passages,
            evidence=evidence,
            verdict=self.verdict,
        )


def fill(draft: Draft, legend: Legend, wording: Wording | None = None) -> Passage:
    text = language_of(legend.language).fill((wording or draft).template, draft.slots)
    if wording is None:
        return Passage(paragraph=draft.paragraph, text=text)
    return Passage(paragraph=draft.paragraph, text=text, worded_by=wording.model, wording=wording.id)


def reads_back(draft: Draft, span: range, verdict: Verdict) -> bool:
    """Whether the text in `span` states exactly the draft's facts, and nothing else."""
    claims = [claim for claim in verdict.claims if claim.start in span]
    return (
        all(claim.verdict == "supported" for claim in claims)
        and not any(unread.start in span for unread in verdict.unread)
        and Counter(c.proof.form for c in claims if c.proof) == Counter(fact.form for fact in draft.facts)
    )


def assemble(plan: Plan, evidence: Evidence, phrasebook: Phrasebook, checker: Checker) -> Assembled:
    """The verdict is on the final text, whoever worded it."""
    drafts = with_edited(plan.drafts, phrasebook)
    passages = [fill(draft, checker.legend, _pick(plan, draft, phrasebook)) for draft in drafts]
    mismatched: list[str] = []
    while True:
        text, spans = lay_out(passages)
        verdict = checker.check(text, evidence)
        worded = (i for i, passage in enumerate(passages) if passage.wording)
        # Only the first, since a misread passage can throw the reading of those after it.
        wrong = next((i for i in worded if not reads_back(drafts[i], spans[i], verdict)), None)
        if wrong is None:
            # If the drafts fail too, the fault is not the wordings'.
            return Assembled(passages, verdict, mismatched if verdict.publishable else [])
        mismatched.append(passages[wrong].wording or "")
        passages[wrong] = fill(drafts[wrong], checker.legend)


def _pick(plan: Plan, draft: Draft, phrasebook: Phrasebook) -> Wording | None:
    wordings = phrasebook.get(draft.shape)
    return wordings[int(digest(plan.id, draft.shape), 16) % len(wordings)] if wordings else None
