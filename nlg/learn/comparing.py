"""Compares a learned part with the default, on reports that it did not learn from."""

from collections.abc import Callable, Sequence
from math import comb
from statistics import fmean
from typing import NamedTuple

from nlg.learn.examples import Example
from nlg.learn.overlap import bleu_of_each
from nlg.learn.planning import Planner
from nlg.learn.relations import agreement, relations_of
from nlg.plan.planner import plan_report
from nlg.write.adopt import Shape
from nlg.write.assemble import Phrasebook, assemble
from nlg.write.neighbours import editable_shapes, with_edited
from schemas.report import Plan, lay_out

# A win must be one that chance would give less often than this.
_CHANCE = 0.1


class Comparison(NamedTuple):
    measure: str
    default: float
    learned: float
    better: int
    worse: int
    """This and `better` count reports."""

    @property
    def wins(self) -> bool:
        """By its mean, and by a sign test."""
        differing = self.better + self.worse
        as_good = sum(comb(differing, n) for n in range(self.better, differing + 1))
        return self.learned > self.default and as_good < _CHANCE * 2**differing


def plans_of(examples: Sequence[Example], planner: Planner) -> list[Plan]:
    return [
        (
            planner.applies(one.checker.legend.language, one.evidence)
            and planner.plan("", one.checker, one.evidence, one.peers)
        )
        or plan_report("", one.checker.legend, one.evidence, one.peers)
        for one in examples
    ]


def shapes_of(examples: Sequence[Example], plans: Sequence[Plan], for_editor: bool = False) -> list[Shape]:
    shapes: dict[str, Shape] = {}
    for example, plan in zip(examples, plans, strict=True):
        for name in editable_shapes(plan.drafts) if for_editor else [d.shape for d in plan.drafts if d.words]:
            if name in shapes:
                shapes[name].passages += 1
            else:
                shapes[name] = Shape.within(with_edited(plan.drafts, {name}), name, example.evidence)
    return list(shapes.values())


def texts_of(examples: Sequence[Example], plans: Sequence[Plan], phrasebook: Phrasebook) -> list[str]:
    written = zip(examples, plans, strict=True)
    return [
        lay_out(assemble(plan, one.evidence, phrasebook, one.checker).passages)[0] for one, plan in written
    ]


def content_scores(examples: Sequence[Example], texts: Sequence[str]) -> list[float]:
    """The mean of selection's F1 and the score for order."""
    scores = []
    for one, text in zip(examples, texts, strict=True):
        said = relations_of(one.checker.check(text, one.evidence), one.figures)
        found = agreement(said, relations_of(one.verdict, one.figures))
        scores.append(50 * (found.f1 + found.order))
    return scores


def wording_scores(examples: Sequence[Example], texts: Sequence[str]) -> list[float]:
    return bleu_of_each(texts, [one.text for one in examples])


_SCORES: dict[str, Callable[[Sequence[Example], Sequence[str]], list[float]]] = {
    "selection and order": content_scores,
    "BLEU": wording_scores,
}


def compare(
    measure: str, examples: Sequence[Example], default: Sequence[str], learned: Sequence[str]
) -> Comparison:
    theirs, ours = (_SCORES[measure](examples, texts) for texts in (default, learned))
    both = list(zip(theirs, ours, strict=True))
    return Comparison(
        measure, fmean(theirs), fmean(ours), sum(b > a for a, b in both), sum(b < a for a, b in both)
    )
