"""Turns a sentence's statements into a correct draft with slots."""

from nlg.languages.en import draft_contest, draft_series
from nlg.languages.en.phrases import Phrases
from nlg.languages.interface import Phrasing
from nlg.logic.statements import Movement, Performance, Rank, Score, Sentence, Statement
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
        case Score():
            return draft_contest.score(p, statement)
        case Performance():
            return draft_contest.performance(p, statement)


def _link(p: Phrases, first: Statement, second: Statement) -> str:
    if isinstance(first, Score):
        return f", {p.allow('then', 'but')} " if first.says_margin else f" {p.allow('and', 'then')} "
    if isinstance(first, Movement) and isinstance(second, Movement) and first.amount * second.amount < 0:
        return f", {p.allow('while', 'but')} "
    return f", {p.allow('and', 'while')} "
