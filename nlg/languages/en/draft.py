"""Turns a sentence's statements into a correct draft with slots."""

from nlg.languages.en import draft_contest, draft_series
from nlg.languages.en.phrases import Phrases
from nlg.languages.interface import Phrasing
from nlg.logic.contest import ContestStatement
from nlg.logic.statements import Movement, Rank, Sentence, Statement
from schemas.evidence import Evidence
from schemas.legend import Legend


def draft(sentence: Sentence, legend: Legend, evidence: Evidence, headline: bool) -> Phrasing:
    p = Phrases(legend, evidence, headline)
    text = _clause(p, sentence[0])
    for statement in sentence[1:]:
        text += _link(p, sentence[0], statement) + _clause(p, statement)
    return p.finish(text)


def _clause(p: Phrases, statement: Statement) -> str:
    match statement:
        case Movement():
            return draft_series.movement(p, statement)
        case Rank():
            return draft_series.rank(p, statement)
    return draft_contest.clause(p, statement)


def _link(p: Phrases, first: Statement, second: Statement) -> str:
    if isinstance(first, ContestStatement) and isinstance(second, ContestStatement):
        return draft_contest.link(p, first, second)
    if isinstance(first, Movement) and isinstance(second, Movement) and first.amount * second.amount < 0:
        return f", {p.allow('while', 'but')} "
    return f", {p.allow('and', 'while')} "
