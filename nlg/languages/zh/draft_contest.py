"""Drafts clauses about a contest."""

from nlg.languages.zh.phrases import Phrases
from nlg.logic.contest import ContestStatement


def clause(p: Phrases, statement: ContestStatement) -> str:
    raise NotImplementedError


def link(p: Phrases, first: ContestStatement, second: ContestStatement) -> str:
    return "，"
