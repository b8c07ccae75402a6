"""Scores of what a text says: relation generation, content selection and content ordering."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from statistics import fmean
from typing import NamedTuple

from rapidfuzz.distance import DamerauLevenshtein

from nlg.logic.executor import Executor
from schemas.claim import Verdict
from schemas.fact import parse_form


def facts_of(verdict: Verdict) -> list[str]:
    """The forms of its supported claims, in the order first said."""
    return list(dict.fromkeys(c.proof.form for c in verdict.claims if c.proof and c.verdict == "supported"))


def relations_of(verdict: Verdict, executor: Executor) -> list[str]:
    """Those facts that are figures."""
    return [form for form in facts_of(verdict) if isinstance(executor.evaluate(parse_form(form)), Fraction)]


class Agreement(NamedTuple):
    precision: float
    recall: float
    order: float

    @property
    def f1(self) -> float:
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


def agreement(said: Sequence[Hashable], wanted: Sequence[Hashable]) -> Agreement:
    shared = len(set(said) & set(wanted))
    order = DamerauLevenshtein.normalized_similarity(said, wanted) if shared else 0
    return Agreement(shared / (len(said) or 1), shared / (len(wanted) or 1), order)


def generation_scores(verdicts: Sequence[Verdict]) -> dict[str, float]:
    """A claim that the tables can neither bear out nor refute is no relation, and is counted apart."""
    counts = Counter(claim.verdict for verdict in verdicts for claim in verdict.claims)
    return {
        "rg_precision": 100 * counts["supported"] / (counts["supported"] + counts["contradicted"] or 1),
        "rg_count": counts["supported"] / len(verdicts),
        "unsupported": counts["unsupported"] / len(verdicts),
    }


def selection_scores(agreements: Iterable[Agreement]) -> dict[str, float]:
    mean = Agreement(*map(fmean, zip(*agreements, strict=True)))
    scores = {"cs_precision": mean.precision, "cs_recall": mean.recall, "cs_f1": mean.f1, "co": mean.order}
    return {name: 100 * score for name, score in scores.items()}
