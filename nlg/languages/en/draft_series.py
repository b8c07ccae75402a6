"""Drafts clauses about a measure's level and change."""

from nlg.languages.en import words
from nlg.languages.en.numbers import format_figure, format_move
from nlg.languages.en.phrases import Phrases
from nlg.languages.en.words import Number
from nlg.logic.statements import Change, Movement
from schemas.calendar import NOW
from schemas.evidence import PARENT
from schemas.fact import SUBJECT, form
from schemas.vocabulary import Term

# How a lead or a headline names its subject. Reports take them in turn, so that they do not all open alike.
_LEADS = ("owner", "at", "actor", "sees")
_HEADLINES = ("owner", "at", "actor", "last", "sees", "colon", "owner up", "last up")
_LENDS_BELOW = 100_000


def movement(p: Phrases, m: Movement) -> str:
    return _Movement(p, m).clause()


class _Movement:
    def __init__(self, p: Phrases, m: Movement) -> None:
        self.p, self.m = p, m
        self.meaning = p.legend.measures[m.measure]
        self.negative = bool(self.meaning.negative) and m.level.value < 0 and not m.limits
        self.sign = -1 if self.negative else 1
        self.label = self._names(self.negative)[0]
        self.number: Number = words.number_of(self.label)
        styles = _HEADLINES if p.headline else _LEADS
        turn = p.variant("headline" if p.headline else "lead", len(_HEADLINES))
        own = m.who and m.who.id == SUBJECT
        self.style = styles[turn % len(styles)] if own else "" if not m.who else "last" if m.again else "at"
        self.style, _, self.brief = self.style.partition(" ")
        """A brief headline has "up" for its verb."""
        self.fronted = m.leads and turn >= len(styles)

    def clause(self) -> str:
        p, m, change = self.p, self.m, self.m.change
        opening = f"{p.period()}, " if self.fronted else ""
        if m.when != NOW:
            p.fix().says(form("period", m.when))
            opening = f"{words.BASES['year_to_date'][0]}, "
        if m.who and m.who.id != SUBJECT:
            p.fix()
        if m.who and m.who.id == PARENT:
            opening, self.style = f"for {p.member(m.who)}, ", "front"
        if not change:
            return opening + self._level()
        if m.again and m.who and not p.opens and not m.says_level:
            return self._amount(change, "") + self._last()
        p.says(change.holds)
        if change.manner == "swing":
            return opening + self._swing(change)
        return opening + (self._steady(change) if change.manner in words.STEADY else self._change(change))

    def _level(self) -> str:
        p = self.p
        be = p.be(self.number)
        p.verb("STAND", self.number)
        p.allow("at")
        reported = p.reported() if self.style else ""
        if self.style == "last" and p.headline:
            self.style = "owner"
        if self.style == "actor" or (self.style == "sees" and p.headline):
            p.has_actor = True
            return f"{self._name()} {reported} {self._a(self.negative)} {self._value()}{self._period()}"
        if self.m.again and not p.opens:
            return f"{self._value()}{self._last()}"
        verb = f"{p.verb('STAND', self.number)} at" if p.headline else "came to" if self.m.when != NOW else be
        return f"{self._topic()} {verb} {self._value()}{self._period()}{self._last()}"

    def _steady(self, change: Change) -> str:
        p = self.p
        p.verb("STAY", self.number)
        self.style = self.style.replace("last", "at")
        text = f"{self._topic()} {p.be(self.number)} {p.allow(*words.STEADY[change.manner])}{self._base()}"
        return text + (f" {p.allow('at')} {self._value()}" if self.m.says_level else "") + self._period()

    def _swing(self, change: Change) -> str:
        p = self.p
        who = self._name() if self.m.who else p.label(p.legend.noun) if p.headline else p.the_subject()
        p.reported()
        text = f"{who} {p.term_verb(p.terms('swing'), 'singular')} {p.allow('to')}"
        if not self.m.says_level:
            return f"{text} {p.fix().label(self.label)}"
        text += f" {self._a(self.negative)} {self._value()}{self._period()}"
        if p.headline:
            return text + self._base()
        before = p.figure("before", change.before, format_figure(abs(change.before.value), self.meaning.unit))
        text += f" {p.allow('from', 'after', *words.COMPARED)} {self._a(not self.negative)}"
        return f"{text} {before}{self._ago(change)}"

    def _change(self, change: Change) -> str:
        p, m = self.p, self.m
        terms = self._terms(change)
        sized = bool(change.amount and m.says_amount)
        noun, phrase = (
            next(filter(None, found), "") for found in zip(*((t.noun, t.phrase) for t in terms), strict=True)
        )
        if p.headline and self.style == "actor" and sized and change.manner == "growth":
            rise = f"{p.allow('a')} {self._amount(change, '')} {noun} {p.allow('in')}"
            return f"{self._name()} {p.reported()} {rise} {self._label()}{self._base()}{self._period()}"
        if not (p.headline or m.says_level or m.who):
            subject = f"{self._label()} " if p.opens else ""
            subject = subject or (f"{p.pronoun(self.label)} " if p.has_actor else "")
            return f"{subject}{p.be(self.number)} {phrase} {self._amount(change, '')}{self._base()}"
        if not p.headline and sized and m.says_level and self._level_first():
            return f"{self._level()}, {phrase} {self._amount(change, '')}{self._base()}"
        if self.style == "actor" and m.leads:
            self.style = ("owner", "at", "sees")[p.variant("verb", 3)]
        if self.brief and sized:
            text = f"{self._topic()} {phrase}"
        elif self.style == "sees":
            verb, p.has_actor = p.allow(next(term.verb[0] for term in terms if term.verb)), True
            text = f"{self._name()} {p.verb('SEE', 'singular')} {self._label()} {verb}"
        else:
            text = f"{self._topic()} {self._verb(terms, change)}"
        text += f" {self._amount(change, p.allow('by'))}" if sized else ""
        says_before = change.manner == "from_to" and not p.headline
        earlier = level = ""
        if says_before:
            earlier = f" {p.allow('from')} {p.figure('before', change.before, self._levels()[1])}"
            earlier += self._counter() + self._ago(change)
        else:
            text += self._base()
        if m.says_level:
            p.allow("at")
            p.verb("STAND", self.number)
            if not p.headline and change.direction * self.sign > 0:
                p.offer(["reaching", "to reach"])
            level = f" {p.allow('to')} {self._value()}"
        level += self._period()
        # The level that a limit applies to must come right before it.
        return (
            text
            + (earlier + level if m.ends_with or self.meaning.basis != "period" else level + earlier)
            + self._last()
        )

    def _level_first(self) -> bool:
        if self.m.ends_with:
            return self.m.ends_with == "change"
        if self.negative:
            return False
        if self.m.leads:
            return self.style == "actor" or (self.style == "at" and self.fronted)
        return self.m.when != NOW or (not self.m.who and self.p.stands_alone and self._turn % 2 == 1)

    @property
    def _turn(self) -> int:
        """Differs between measures, and not between reports, which would cost shapes."""
        return list(self.p.legend.measures).index(self.m.measure)

    def _terms(self, change: Change) -> list[Term]:
        p, m = self.p, self.m
        rises = change.direction * self.sign > 0
        gap = self.negative or (self.meaning.gap and min(m.level.value, change.before.value) >= 0)
        # What slumps or tumbles was wanted.
        size = None if self.meaning.good == "down" and not rises and change.size == "large" else change.size
        terms = p.terms("up" if rises else "down", size, gap)
        p.be(self.number)
        p.offer(term.phrase for term in terms)
        if change.amount:
            p.offer(["a", "of", *(term.noun for term in terms)])
        if m.who:
            p.offer(["in", "its", *(term.verb[0] for term in terms if term.verb)])
            p.reported()
            p.verb("SEE", "singular")
        return terms

    def _verb(self, terms: list[Term], change: Change) -> str:
        p, good = self.p, {"up": 1, "down": -1, None: 0}[self.meaning.good]
        p.term_verb(terms, self.number)
        verbs = [term for term in terms if term.verb]
        plain = [term for term in verbs if not term.size and not term.gap]
        if self.meaning.unit in ("percent", "ratio") and not verbs[0].gap and good and not self.m.ends_with:
            return p.verb("IMPROVE" if good == change.direction else "WORSEN", self.number)
        if verbs[0].gap or (
            verbs[0].size and (p.headline or self.m.leads) and (self.m.says_amount or not self.m.says_level)
        ):
            return p.term_verb(verbs[:1], self.number)
        # The plainest verb leads, and the others take turns after it.
        turn = (
            0
            if p.headline or self.m.leads or change.manner == "from_to"
            else self._turn + (not self.m.says_level)
        )
        return p.term_verb(
            [plain[turn % min(len(plain), 2 if self.m.level.unit in ("percent", "ratio") else 3)]],
            self.number,
        )

    def _names(self, negative: bool) -> tuple[str, list[str]]:
        return (self.meaning.negative or "", []) if negative else (self.meaning.label, self.meaning.synonyms)

    def _label(self) -> str:
        names = self._names(self.negative)
        if self.m.again and not self.negative:
            return self.p.pronoun(self.label)
        return self.p.label(*names) if self.p.headline else self.p.whole_label(*names)

    def _name(self) -> str:
        assert self.m.who
        return self.p.name(full=self.m.leads) if self.m.who.id == SUBJECT else self.p.member(self.m.who)

    def _topic(self) -> str:
        p, who = self.p, self.m.who
        if not who or self.style in ("last", "front"):
            return self._label()
        p.offer([p.preposition(who), "for", "the" if self.label.startswith("the ") else None])
        # "The Assessor's Office's spending" is one owner too many.
        if self.style == "at" or (self.style in ("owner", "actor", "sees") and "'s " in p.name_of(who)):
            return f"{self._label()} {p.preposition(who)} {self._name()}"
        joint = ":" if self.style == "colon" else "'s"
        return f"{self._name()}{joint} {p.label(*self._names(self.negative))}"

    def _last(self) -> str:
        who = self.m.who
        return (
            f" {self.p.allow(self.p.preposition(who))} {self._name()}" if who and self.style == "last" else ""
        )

    def _a(self, negative: bool) -> str:
        article = f"{self.p.allow('a')} " if self._names(negative)[0].startswith("the ") else ""
        return f"{article}{self.p.label(*self._names(negative))} {self.p.allow('of')}"

    def _levels(self) -> tuple[str, str]:
        m, unit = self.m, self.meaning.unit
        if m.change and m.change.manner == "from_to":
            return format_move(m.level.value, m.change.before.value, unit, m.limits)
        return format_figure(m.level.value * self.sign, unit, m.limits), ""

    def _counter(self) -> str:
        return f" {self.p.allow(self.meaning.counter)}" if self.meaning.counter else ""

    def _value(self) -> str:
        p = self.p
        return p.figure("value", self.m.level, self._levels()[0]) + self._counter() + p.basis(self.m.measure)

    def _amount(self, change: Change, by: str) -> str:
        amount = change.amount
        assert amount
        slot = self.p.figure(
            "change", amount, format_figure(abs(amount.value), amount.unit, self.m.change_limits)
        )
        return slot if amount.unit in ("percent", "points") or not by else f"{by} {slot}"

    def _base(self) -> str:
        change = self.m.change
        return f" {self.p.compared(change.base, self.m.when)}" if change and self.m.says_base else ""

    def _ago(self, change: Change) -> str:
        # Side by side, "from $5 to $6 million" would lend the first its million.
        lends = 0 < abs(change.before.value) < _LENDS_BELOW < abs(self.m.level.value) / 9
        return f" {self.p.ago(change.base)}" if self.m.says_base or lends else ""

    def _period(self) -> str:
        return f" {self.p.period()}" if self.m.says_period and not self.fronted else ""
