"""Drafts clauses about a contest."""

from nlg.languages.en import words
from nlg.languages.en.numbers import format_exact, format_figure
from nlg.languages.en.phrases import Phrases
from nlg.logic.contest import ContestStatement, Performance, Score
from schemas.evidence import Entity


def clause(p: Phrases, s: ContestStatement) -> str:
    if isinstance(s, Performance):
        return _performance(p, s)
    return {"final": _result, "checkpoint": _standing, "segment": _segment}[s.stage](p, s)


def link(p: Phrases, first: ContestStatement, second: ContestStatement) -> str:
    if isinstance(first, Score):
        return f", {p.allow('then', 'but')} " if first.says_margin else f" {p.allow('and', 'then')} "
    return f", {p.allow('and', 'while')} "


def _performance(p: Phrases, f: Performance) -> str:
    player = p.slot("player", f.member.name)
    side = _side(p, "team", f.side, movable=True) if f.says_side else None
    stats = []
    for name, number in f.figures.items():
        meaning = p.legend.measures[name]
        label = p.label(words.singular(meaning.label) if number == 1 else meaning.label)
        stats.append(f"{p.slot('figure', format_figure(number, meaning.unit))} {label}")
    listed = f"{', '.join(stats[:-1])} {p.allow('and')} {stats[-1]}" if len(stats) > 1 else stats[0]
    if not side:
        return f"{player} {p.term_verb(p.terms('add'), 'singular')} {listed}"
    tally = p.terms("tally")
    verb, had = p.term_verb(tally, "singular"), p.verb("HAVE", "singular")
    if not f.leads:
        return f"{player} {had if len(stats) > 1 else verb} {listed} {p.allow('for')} {side}"
    top = p.terms("top")
    p.offer(["to", *(t.verb[0] for t in top if t.verb), *(t.verb[3] for t in tally if t.verb)])
    return f"{player} {p.term_verb(top, 'singular')} {side} {p.allow('with')} {listed}"


def _side(p: Phrases, slot: str, side: Entity, movable: bool = False) -> str:
    return p.slot(slot, side.name if p.headline else words.name_in_prose(side, p.legend), movable)


def _score(p: Phrases, s: Score, movable: bool = False) -> str:
    pair = "-".join(format_exact(number, "count").replace(",", "") for number in (s.own, s.theirs))
    return p.slot("score", pair, movable)


def _stage(p: Phrases, measure: str) -> str:
    meaning = p.legend.measures[measure]
    return p.whole_label(meaning.label, meaning.synonyms)


def _result(p: Phrases, s: Score) -> str:
    terms = p.terms("win" if s.own > s.theirs else "draw", s.size)
    if nouns := [term.noun for term in terms if term.noun]:
        p.offer([*nouns, "a", "over", "against"])
        p.verb("EARN", "plural")
    text = f"{_side(p, 'winner', s.side)} {p.term_verb(terms, 'plural')} {_side(p, 'loser', s.other)}"
    text += f" {_score(p, s, movable=True)}"
    if s.overtime:
        text += f" {_stage(p, s.overtime)}"
    if s.says_venue:
        text += f" {p.allow(*(t.phrase for t in p.terms('home' if s.side.home else 'away') if t.phrase))}"
    return f"{text} {p.period()}" if s.says_period else text


def _standing(p: Phrases, s: Score) -> str:
    terms = p.terms("trail" if s.says_margin else "lead")
    p.be("plural")
    p.offer(term.phrase for term in terms)
    text = f"{_side(p, 'team', s.side)} {p.term_verb(terms, 'plural')}"
    if s.says_margin:
        text += f" {p.allow('by')} {p.slot('margin', format_exact(s.theirs - s.own, 'count'))}"
    else:
        p.offer(["a", *(term.noun for term in terms)])
        p.verb("HOLD", "plural")
        text += f" {_score(p, s)}"
    return f"{text} {_stage(p, s.measure)}"


def _segment(p: Phrases, s: Score) -> str:
    p.offer(["before", *(forms[3] for forms in words.verb_forms("TAKE"))])
    return f"{p.verb('TAKE', 'plural')} {_stage(p, s.measure)} {_score(p, s)}"
