"""Drafts clauses about a subject's measures."""

from fractions import Fraction

from nlg.languages.en import words
from nlg.languages.en.numbers import format_exact, format_figure, format_move, format_ordinal
from nlg.languages.en.phrases import Phrases
from nlg.languages.interface import Number
from nlg.logic.arithmetic import relation
from nlg.logic.statements import Movement, Rank
from schemas.calendar import Base
from schemas.vocabulary import Term


def movement(p: Phrases, m: Movement) -> str:
    clause = _Movement(p, m)
    if m.manner == "swing":
        return clause.swing()
    if m.manner == "level":
        return clause.level() + clause.breach()
    if m.manner in words.STEADY:
        return clause.steady() + clause.breach()
    return clause.change() + clause.breach()


def rank(p: Phrases, r: Rank) -> str:
    meaning = p.legend.measures[r.measure]
    p.allow("among", "out of", "in terms of")
    who = p.name() if r.says_name else _the_subject(p)
    joint = f"{p.allow('joint')} " if r.tied else ""
    place = (
        f"{joint}{p.slot('rank', format_ordinal(r.rank))} {p.allow('of')} {p.slot('count', f'{r.peers:,}')}"
    )
    text = f"{who} {p.verb('RANK', 'singular')} {place} {p.label(p.legend.plural)} {p.allow('by', 'in')}"
    text += f" {p.label(meaning.label, meaning.synonyms)}"
    if r.base:
        text += f" {p.allow('growth')}" + (f" {_compared(p, r.base)}" if r.says_base else "")
    return text


def _the_subject(p: Phrases) -> str:
    return f"{p.allow('the')} {p.label(p.legend.noun)}"


def _compared(p: Phrases, base: Base, preposition: str = "from") -> str:
    grain = p.legend.grain
    p.allow(*words.COMPARED, *words.period_on_period(base, grain))
    ago, previous = p.allow(*words.ago(base, grain)), p.allow(*words.previous(base, grain))
    return f"{p.allow(preposition)} {ago if base == 'year_ago' else previous}"


class _Movement:
    def __init__(self, p: Phrases, m: Movement) -> None:
        self.p, self.m = p, m
        self.meaning = p.legend.measures[m.measure]
        self.negative = bool(self.meaning.negative) and m.now < 0 and not m.breach
        self.sign = -1 if self.negative else 1
        self.label = self._label(self.negative)
        self.number: Number = words.number_of(self.label)

    def level(self) -> str:
        p = self.p
        be = p.be(self.number)
        p.verb("STAND", self.number)
        p.allow("at")
        if not self.m.says_name:
            return f"{self._topic()} {be} {self._value()}"
        reported = f"{p.name()} {p.verb('REPORT', 'singular')}"
        return f"{reported} {self._a(self.negative)} {self._value()}{self._period()}"

    def steady(self) -> str:
        p, m = self.p, self.m
        p.verb("STAY", self.number)
        text = f"{self._topic()} {p.be(self.number)} {p.allow(*words.STEADY[m.manner])}{self._base()}"
        return f"{text} {p.allow('at')} {self._value()}{self._period()}"

    def swing(self) -> str:
        p, m = self.p, self.m
        assert m.base
        who = p.name() if m.says_name else _the_subject(p)
        p.verb("REPORT", "singular")
        text = f"{who} {p.term_verb(p.terms('swing'), 'singular')} {p.allow('to')}"
        text += f" {self._a(self.negative)} {self._value()}{self._period()}"
        if not m.says_before:
            return text + self._base()
        before = p.slot("before", format_figure(abs(m.before), self.meaning.unit))
        text += f" {p.allow('from', 'after', *words.COMPARED)} {self._a(not self.negative)}"
        return f"{text} {before}{self._ago()}"

    def change(self) -> str:
        p, m = self.p, self.m
        terms = self._terms()
        if not m.says_level and not p.headline:
            return self._aside(terms)
        text = f"{self._topic()} {p.term_verb(terms, self.number)}"
        if m.says_amount:
            text += self._amount()
        earlier = ""
        if m.says_before:
            earlier = f" {p.allow('from')} {p.slot('before', self._levels()[1])}{self._ago()}"
        else:
            text += self._base()
        level = ""
        if m.says_level:
            p.allow("at")
            p.verb("STAND", self.number)
            if not p.headline and m.now * self.sign > m.before * self.sign:
                p.offer(["reaching", "to reach"])
            level = f" {p.allow('to')} {self._value()}{self._period()}"
        # The level that a limit applies to must come right before it.
        return text + (earlier + level if m.breach else level + earlier)

    def breach(self) -> str:
        p, m = self.p, self.m
        if not m.breach:
            return ""
        p.offer(["which", "is" if p.headline else "was", "its", "a"])
        side = p.allow(*words.RELATIONS[relation(m.now, m.breach.limit)])
        label = p.label(p.legend.flags[m.breach.flag].label)
        limit = p.slot("limit", format_exact(m.breach.limit, self.meaning.unit))
        return f", {side} {p.allow('the')} {label} {p.allow('of')} {limit}"

    def _aside(self, terms: list[Term]) -> str:
        p = self.p
        assert self.m.base
        verb = p.term_verb(terms, self.number)
        return f"{_compared(p, self.m.base, words.COMPARED[0])}, {self._topic()} {verb}{self._amount()}"

    def _terms(self) -> list[Term]:
        p, m = self.p, self.m
        now, before = m.now * self.sign, m.before * self.sign
        gap = self.negative or (self.meaning.gap and min(now, before) >= 0)
        terms = p.terms("up" if now > before else "down", m.size, gap)
        p.be(self.number)
        p.offer(term.phrase for term in terms)
        if m.says_amount:
            p.offer(["a", "of", *(term.noun for term in terms)])
        if m.says_name:
            p.offer(["in", "its", *(term.verb[0] for term in terms if term.verb)])
            p.verb("REPORT", "singular")
            p.verb("SEE", "singular")
        return terms

    def _label(self, negative: bool) -> str:
        return self.meaning.negative or "" if negative else self.meaning.label

    def _names(self, negative: bool) -> tuple[str, list[str]]:
        return self._label(negative), [] if negative else self.meaning.synonyms

    def _topic(self) -> str:
        p, names = self.p, self._names(self.negative)
        if not self.m.says_name:
            return p.whole_label(*names)
        p.offer(["at", "for", "the" if self.label.startswith("the ") else None])
        return f"{p.name()}'s {p.label(*names)}"

    def _a(self, negative: bool) -> str:
        article = f"{self.p.allow('a')} " if self._label(negative).startswith("the ") else ""
        return f"{article}{self.p.label(*self._names(negative))} {self.p.allow('of')}"

    def _levels(self) -> tuple[str, str]:
        m, unit = self.m, self.meaning.unit
        limits: list[Fraction] = [m.breach.limit] if m.breach else []
        if m.manner == "from_to":
            return format_move(m.now, m.before, unit, limits)
        return format_figure(m.now * self.sign, unit, limits), ""

    def _value(self) -> str:
        basis = f" {self.p.allow(*words.BASES[self.m.basis])}" if self.m.basis in words.BASES else ""
        return self.p.slot("value", self._levels()[0]) + basis

    def _amount(self) -> str:
        p, m = self.p, self.m
        unit = "percent" if m.manner == "growth" else self.meaning.unit
        unit = "points" if m.manner == "diff" and unit == "percent" else unit
        by = p.allow("by")
        slot = p.slot("change", format_figure(abs(m.amount), unit), movable=True)
        return f" {slot}" if unit in ("percent", "points") else f" {by} {slot}"

    def _base(self) -> str:
        return f" {_compared(self.p, self.m.base)}" if self.m.base and self.m.says_base else ""

    def _ago(self) -> str:
        base = self.m.base
        return f" {self.p.allow(*words.ago(base, self.p.legend.grain))}" if base and self.m.says_base else ""

    def _period(self) -> str:
        return f" {self.p.period()}" if self.m.says_period else ""
