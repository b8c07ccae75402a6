"""Plans a report in a house style."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Self

from nlg.check.checker import Checker
from nlg.learn.parts import PATTERN, WEIGHTS, Learned
from nlg.learn.transfer import Transfer
from nlg.logic.peers import Peers
from nlg.plan.figures import Figures
from nlg.plan.planner import plan_report
from nlg.plan.records import Choice, records_of
from nlg.write.assemble import assemble, fill
from schemas.base import digest
from schemas.evidence import OVERVIEW, Evidence
from schemas.report import HEADLINE, Draft, Plan, lay_out
from schemas.style import Part, Pattern

if TYPE_CHECKING:
    from nlg.learn.selector import Selector


@dataclass
class Planner:
    """It holds its files' contents, so that it can be sent to executors."""

    weights: bytes | None = None
    pattern: Pattern | None = None
    language: str = ""
    """The pattern's. A selector serves every language."""

    @classmethod
    def of(cls, parts: Mapping[Part, Learned]) -> Self:
        selector, like = parts.get("selector"), parts.get("like")
        return cls(
            (selector.folder / WEIGHTS).read_bytes() if selector else None,
            Pattern.model_validate_json((like.folder / PATTERN).read_bytes()) if like else None,
            like.card.language if like else "",
        )

    @cached_property
    def _selector(self) -> "Selector":
        from nlg.learn.selector import Selector

        return Selector.from_bytes(self.weights or b"")

    def applies(self, language: str, evidence: Evidence) -> bool:
        return evidence.key != OVERVIEW and bool(self.weights or (self.pattern and language == self.language))

    def plan(self, definition: str, checker: Checker, evidence: Evidence, peers: Peers | None) -> Plan | None:
        """None if its drafts would not pass the gate."""
        legend = checker.legend
        pattern = self.pattern if legend.language == self.language else None
        figures = Figures(legend, evidence, peers)
        choice = self._selector.choose(records_of(figures)) if self.weights else None
        plan = plan_report(definition, legend, evidence, peers, choice)
        if pattern:
            plan = _like(plan, pattern, checker, figures, choice or {})
        return plan if assemble(plan, evidence, {}, checker).verdict.publishable else None


def _like(usual: Plan, pattern: Pattern, checker: Checker, figures: Figures, choice: Choice) -> Plan:
    """The usual plan supplies a headline, a lead and flags, where the pattern does not."""
    transfer, legend = Transfer(pattern, checker, figures, choice), checker.legend
    headline, *body_as_usual = (fill(draft, legend) for draft in usual.drafts)
    if not any(transfer.take(s) for s in pattern.sentences if s.paragraph == HEADLINE):
        transfer.passages.append(headline)
    body = [sentence for sentence in pattern.sentences if sentence.paragraph != HEADLINE]
    transfer.open_with(next(iter(body), None), body_as_usual[0])
    for sentence in body[1:]:
        transfer.take(sentence)
    transfer.tell_the_rest()
    transfer.tell_flags(body_as_usual)
    passages = transfer.passages
    claims = checker.check(lay_out(passages)[0], figures.evidence).claims
    used = (legend.measures[what].note for c in claims if c.proof for _, what, _ in c.proof.cells)
    notes = list(dict.fromkeys([*usual.notes, *filter(None, used)]))
    fixed = [
        Draft(
            paragraph=p.paragraph,
            template="{text}",
            slots={"text": p.text},
            movable=[],
            words=[],
            facts=[],
            shape="",
        )
        for p in passages
    ]
    fingerprint = digest(usual.fingerprint, *(passage.text for passage in passages))
    return usual.model_copy(update={"drafts": fixed, "notes": notes, "fingerprint": fingerprint})
