"""Turns a sentence's statements into a correct draft with slots."""

from collections.abc import Callable
from typing import Any

from nlg.languages.en import draft_contest, draft_context, draft_members, draft_series
from nlg.languages.en.phrases import Phrases
from nlg.languages.interface import Phrasing
from nlg.logic import statements as kinds
from nlg.logic.contest import ContestStatement
from nlg.logic.statements import Sentence, Statement, in_contrast
from schemas.evidence import Evidence
from schemas.legend import Legend

_CLAUSES: dict[type, Callable[[Phrases, Any], str]] = {
    kinds.Movement: draft_series.movement,
    kinds.Breach: draft_context.breach,
    kinds.FlagNews: draft_context.flag_news,
    kinds.Mark: draft_context.mark,
    kinds.Compound: draft_context.compound,
    kinds.Variance: draft_context.variance,
    kinds.Pace: draft_context.pace,
    kinds.Rank: draft_context.rank,
    kinds.Breadth: draft_members.breadth,
    kinds.Leader: draft_members.leader,
    kinds.Contribution: draft_members.contribution,
    kinds.Effects: draft_members.effects,
    kinds.Concentration: draft_members.concentration,
}


def draft(sentence: Sentence, legend: Legend, evidence: Evidence, headline: bool) -> Phrasing:
    p = Phrases(legend, evidence, headline)
    return p.finish(p.join(sentence, _clause, _link))


def _clause(p: Phrases, statement: Statement) -> str:
    if isinstance(statement, ContestStatement):
        return draft_contest.clause(p, statement)
    return _CLAUSES[type(statement)](p, statement)


def _link(p: Phrases, first: Statement, second: Statement) -> str:
    if isinstance(first, ContestStatement) and isinstance(second, ContestStatement):
        return draft_contest.link(p, first, second)
    if isinstance(second, kinds.Breach | kinds.Mark):
        return ", "
    if isinstance(second, kinds.Rank):
        return f", {p.allow('and')} "
    contrast = in_contrast(p.legend, first, second)
    if p.headline:
        swings = isinstance(second, kinds.Movement) and second.change and second.change.manner == "swing"
        # "Sales fall, but costs fall" sets two like moves against each other.
        ways = [s.change.direction for s in (first, second) if isinstance(s, kinds.Movement) and s.change]
        contrast = contrast and not (len(ways) == 2 and ways[0] == ways[1])
        return f", {p.allow('but')} " if contrast else ", and " if swings else f" {p.allow('as')} "
    if isinstance(second, kinds.Movement) and second.again:
        return " and " if second.who else f", {p.fix().allow('but')} "
    return f", {p.allow('while', 'but') if contrast else p.allow('and', 'while')} "
