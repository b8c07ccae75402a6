"""Picks the names and the vocabulary's terms for a draft about a contest, in any language."""

from fractions import Fraction

from nlg.languages.phrases import Collector
from nlg.logic.contest import ContestStatement, Performance, Score, Tally, is_about
from nlg.logic.statements import Amount
from schemas.calendar import NOW
from schemas.evidence import OVERVIEW, Entity
from schemas.fact import value
from schemas.vocabulary import Sense, Size, Term


def names(p: Collector, entity: Entity) -> list[str]:
    """The first is for a first mention, and the last for later ones."""
    contest = p.legend.contest
    return contest.called(entity.name, p.legend.language) if contest else [entity.name]


def member_name(p: Collector, s: Performance) -> str:
    called = names(p, s.member)
    return called[0] if not s.short else called[-1] if called[1:] else called[0].split()[-1]


def figure(p: Collector, who: Entity, measure: str, number: Fraction, text: str) -> str:
    amount = Amount(value(measure, NOW, who.id), number, p.legend.measures[measure].unit)
    return p.figure("figure", amount, text)


def terms(p: Collector, sense: Sense, about: str | None = None, size: Size | None = None) -> list[Term]:
    """Those made for this matter and size or, failing that, the general ones."""
    fitting = p.terms(sense, size)
    own = [term for term in fitting if about and term.about == about]
    general = own or [term for term in fitting if not term.about]
    return [term for term in general if term.size] or general


def measure_terms(p: Collector, sense: Sense, measure: str) -> list[Term]:
    """Only those made for the measure."""
    meaning = p.legend.measures[measure]
    return [term for term in p.terms(sense) if is_about(term.about, measure, meaning)]


def varied(p: Collector, choices: list[Term], choice: str, shift: int = 0) -> list[Term]:
    """The same terms, with this report's first. Its headline and its text start from different ones."""
    first = (p.variant(choice, len(choices)) + p.headline + shift) % len(choices)
    return choices[first:] + choices[:first]


def result_terms(p: Collector, choices: list[Term]) -> list[Term]:
    """An overview's two results in a sentence take different verbs."""
    return varied(p, choices, "result", p.evidence.key == OVERVIEW and not p.opens)


def noun(choices: list[Term]) -> str:
    return next(term.noun for term in choices if term.noun)


def phrase(choices: list[Term]) -> str:
    return next(term.phrase for term in choices if term.phrase)


def is_setback(p: Collector, s: ContestStatement) -> bool:
    return isinstance(s, Tally) and p.legend.measures[s.measure].good == "down"


def sense_of(s: Score) -> Sense:
    if s.own == s.theirs:
        return "draw"
    if s.stage == "checkpoint":
        return "lead" if s.own > s.theirs else "trail"
    return "win" if s.own > s.theirs else "lose"


def bracketed(p: Collector, s: Score, side: Entity, brackets: str) -> str:
    """A side's record, if the result gives it."""
    counts = ("-".join(map(str, record.results.values())) for record in s.records if record.side == side)
    return "".join(brackets.format(p.fix().slot("results", text)) for text in counts)
