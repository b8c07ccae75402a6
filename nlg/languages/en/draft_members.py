"""Drafts clauses about the members that a measure breaks down into, and about an overview's subjects."""

from nlg.languages.en import words
from nlg.languages.en.numbers import format_figure
from nlg.languages.en.phrases import Phrases
from nlg.logic.statements import Amount, Breadth, Concentration, Contribution, Effects, Leader
from schemas.calendar import NOW
from schemas.fact import SUBJECT, form


def _size(p: Phrases, amount: Amount) -> str:
    return p.figure("change", amount, format_figure(abs(amount.value), amount.unit))


def _share(p: Phrases, share: Amount) -> str:
    return p.figure("share", share, format_figure(share.value, "percent"))


def _moved(p: Phrases, measure: str, direction: int, again: bool = False) -> str:
    label = p.legend.measures[measure].label
    verb = p.term_verb(p.terms("up" if direction > 0 else "down"), words.number_of(label))
    return f"{p.label(label) if p.headline else p.subject(measure, again)} {verb}"


def breadth(p: Phrases, b: Breadth) -> str:
    p.fix()
    at = words.preposition(p.legend.noun_of(b.level).one)
    text = _moved(p, b.measure, b.direction, b.again) + (f" {p.compared(b.base)}" if b.says_base else "")
    if b.count.value < b.size.value:
        few = "only " * (b.level == SUBJECT)
        some = f"{few}{p.count(b.count)} of{'' if p.headline else ' the'} {p.count(b.size)}"
    else:
        p.says(form("eq", b.count.form, b.size.form))
        some = "both" if b.size.value == 2 else f"all {p.count(b.size)}"
    return f"{text} {at} {some} {p.many(b.level)}" + (f" {p.period()}" if b.says_period else "")


def leader(p: Phrases, s: Leader) -> str:
    p.fix().says(*s.holds)
    meaning, amount = p.legend.measures[s.measure], s.amount
    label, who = p.label(meaning.label), p.member(s.who)
    if s.base:
        move = "rise" if amount.sign > 0 else "fall"
        what = f"{'largest' if s.largest else 'smallest'} {move}" + (
            f" in {p.whole_label(meaning.label)}" if not s.again else ""
        )
        what += f" {p.compared(s.base)}" if s.says_base else ""
        figure = _size(p, amount)
    else:
        what = f"{'highest' if s.largest else 'lowest'}" + ("" if s.again else f" {label}")
        figure = p.figure("value", amount, format_figure(amount.value, amount.unit))
        figure += p.basis(s.measure)
    text = (
        f"{who} {'has' if p.headline else 'had'} the {what}"
        + (f" {p.period()}" if s.says_period else "")
        + f", at {figure}"
    )
    if s.share:
        text += f", or {_share(p, s.share)} of the overall {'increase' if amount.sign > 0 else 'decline'}"
    if s.within:
        return f"within {p.member(s.within)}, {text}"
    return f"among {p.many(s.who.level)}, {text}" if s.who.level in p.legend.nouns and not s.again else text


def contribution(p: Phrases, c: Contribution) -> str:
    p.fix().says(c.holds)
    rises = c.amount.sign > 0
    verb, added = ("rose", "added") if rises else ("fell", "fell by")
    if c.who:
        base = f" {p.compared(c.base)}" if c.base and c.says_base else ""
        if c.again:
            text = f"{p.member(c.who)} {added} {_size(p, c.amount)}{base}"
        else:
            text = f"{_moved(p, c.measure, c.amount.sign)} by {_size(p, c.amount)}{base}"
            text += f" {p.preposition(c.who)} {p.member(c.who)}"
        if c.absent:
            p.says(c.absent)
            link = " and" if c.again else ", which"
            text += f"{link} no longer appears" if c.absent.args[2] == NOW else f"{link} is new"
        return text
    if c.others:
        return f"the other {p.count(c.others)} {p.many(c.level)} together {added} {_size(p, c.amount)}"
    return f"the unallocated amount {verb} by {_size(p, c.amount)}"


def effects(p: Phrases, e: Effects) -> str:
    rate, mix = (
        p.fix().figure("change", part, format_figure(part.value, part.unit)) for part in (e.rate, e.mix)
    )
    base = f" and {p.compared(e.base).replace('from', 'compared with', 1)}" if e.says_base else ""
    return f"across {p.many(e.level)}{base}, the rate effect was {rate} and the mix effect was {mix}"


def concentration(p: Phrases, c: Concentration) -> str:
    p.fix()
    share = _share(p, c.share)
    label = p.whole_label(p.legend.measures[c.measure].label)
    return f"the {p.count(c.count)} largest {p.many(c.level)} accounted for {share} of {label}"
