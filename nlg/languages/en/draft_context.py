"""Drafts what puts a measure in context: its limits, its past, its target and its peers."""

from nlg.languages.en import words
from nlg.languages.en.numbers import format_exact, format_figure, spell_count, spell_ordinal
from nlg.languages.en.periods import format_period
from nlg.languages.en.phrases import Phrases
from nlg.logic.statements import Breach, Compound, FlagNews, Mark, Pace, Rank, Variance
from schemas.fact import SUBJECT, form

_ADVERBS = {"new": "newly", "continuing": "still", "cleared": "back"}
_STATES = {"new": "is newly raised", "continuing": "is still raised", "cleared": "has cleared"}
_PACES = {(1, True): "the fastest growth", (1, False): "the slowest growth", (-1, False): "the steepest fall"}
_STEPS = {(1, True): "the largest rise", (1, False): "the smallest rise", (-1, False): "the largest fall"}


def breach(p: Phrases, b: Breach) -> str:
    meaning, limit = p.legend.measures[b.threshold.measure], b.limit
    side, subject = p.allow(*words.RELATIONS[b.holds.op]), ""
    outward = b.holds.op == ("greater" if limit.sign > 0 else "less") and limit.sign and not b.says_value
    size = limit.value
    if b.threshold.aspect == "value":
        p.offer(["which", "is" if p.headline else "was", "its", "a"])
        number = words.number_of(meaning.label)
        subject = f"{p.pronoun(meaning.label)} {p.be(number)} also " if p.opens else ""
    elif outward:
        side, size = "beyond", abs(size)
        noun = "rise" if limit.sign > 0 else "fall"
        subject = f"the {noun} was " if p.opens else f"a {'further ' * bool(b.state)}{noun} "
    else:
        what = "growth" if b.threshold.aspect == "growth" else "the change"
        subject = f"{what} was " if p.opens else f"with {what} "
        if b.says_value:
            shown = p.figure(
                "change", b.watched, format_figure(b.watched.value, b.watched.unit, [limit.value])
            )
            subject = f"{what} in {p.whole_label(meaning.label)} was {shown}, "
    if subject:
        p.fix()
    p.says(b.holds)
    if b.state:
        p.says(b.state)
    if b.state and "further" not in subject:
        side = f"{p.allow(_ADVERBS[str(b.state.args[1])])} {side}"
    shown = (
        format_figure(size, limit.unit, [b.watched.value * (1 if size == limit.value else -1)])
        if b.threshold.peers
        else format_exact(size, limit.unit)
    )
    label = p.label(p.legend.flags[b.flag].label)
    text = f"{subject}{side} {p.allow('the')} {label} {p.allow('of')} {p.figure('limit', limit, shown)}"
    if b.run:
        text += (
            f" for the {p.fix().figure('rank', b.run, spell_ordinal(b.run.value))} straight {p.legend.grain}"
        )
    return text


def flag_news(p: Phrases, news: FlagNews) -> str:
    flag = f"the {p.fix().label(p.legend.flags[news.flag].title)} flag"
    parts: list[str] = []
    for state, count in news.states:
        if count is None:
            p.says(form("flag_is", news.flag, state, SUBJECT))
            return f"{flag} {_STATES[state]}"
        noun = "" if parts else f" {p.label(p.legend.noun if count.value == 1 else p.legend.plural)}"
        many = p.count(count)
        parts.append(f"{_STATES[state].partition(' ')[2]} {p.preposition(None)} {many}{noun}")
    return f"{flag} {_STATES[news.states[0][0]].partition(' ')[0]} {words.listed(parts)}"


def mark(p: Phrases, m: Mark) -> str:
    """One slot, so that a rewrite of the sentence keeps it whole."""
    move, since = "rise" if m.direction > 0 else "fall", ""
    p.says(*m.holds, *([m.count.form] if m.count else []))
    if m.since:
        p.says(form("compared", m.since))
        since = f" since {'at least ' * m.at_least}{format_period(p.evidence.periods[m.since])}"
    if m.kind == "extreme":
        text = f"the {'highest' if m.highest else 'lowest'} level{since}"
        text = text if since else f"a record {'high' if m.highest else 'low'}"
    elif m.kind == "pace":
        text = (_PACES if m.relative else _STEPS)[m.direction, m.highest] + since
    elif m.count and m.kind == "streak":
        text = f"the {spell_ordinal(m.count.value)} straight {move}"
    elif m.count:
        text = f"the only {move} among the {spell_count(m.count.value)} {p.legend.plural}"
    else:
        text = f"the first {move}{since}"
    label = p.legend.measures[m.measure].label
    slot = p.slot("record" if m.kind == "extreme" else m.kind, text)
    if not p.opens:
        return slot
    p.fix()
    return (
        f"it was {slot}"
        if m.kind == "only"
        else f"{p.pronoun(label)} {p.be(words.number_of(label))} at {slot}"
    )


def compound(p: Phrases, c: Compound) -> str:
    p.fix().says(c.holds, form("compared", c.start))
    label, rate = (
        p.legend.measures[c.measure].label,
        p.figure("change", c.rate, format_figure(abs(c.rate.value), "percent")),
    )
    have = "has" if words.number_of(label) == "singular" else "have"
    grown = f"{have} {'grown' if c.rate.sign > 0 else 'shrunk'}"
    start = p.slot("period", format_period(p.evidence.periods[c.start]))
    return f"since {start}, {p.subject(c.measure, c.again)} {grown} at a compound annual rate of {rate}"


def variance(p: Phrases, v: Variance) -> str:
    p.fix().says(v.holds)
    label = p.legend.measures[v.measure].label
    subject = p.member(v.who) if v.who else p.subject(v.measure, v.again)
    be = "was" if v.who else p.be(words.number_of(label))
    reference = f"{'its' if be == 'was' else 'their'} seasonal baseline"
    if v.target:
        reference = p.whole_label(p.legend.measures[v.target].label)
    if v.who and not v.again and p.opens:
        subject, be = f"{p.whole_label(label)} {p.preposition(v.who)} {subject}", p.be(words.number_of(label))
    if not v.gap.value:
        return f"{subject} {be} level with {reference}"
    gap = p.figure("change", v.gap, format_figure(abs(v.gap.value), v.gap.unit))
    text = f"{subject} {be} {gap} {'above' if v.gap.sign > 0 else 'below'} {reference}"
    if v.reference:
        text += f" of {p.figure('before', v.reference, format_figure(v.reference.value, v.reference.unit))}"
    return text


def pace(p: Phrases, s: Pace) -> str:
    label, target = (p.fix().whole_label(p.legend.measures[name].label) for name in (s.measure, s.target))
    reached, elapsed = (
        p.figure("value", part, format_figure(part.value, "percent")) for part in (s.reached, s.elapsed)
    )
    return f"{label} had reached {reached} of {target}, with {elapsed} of the {p.legend.grain} gone"


def rank(p: Phrases, r: Rank) -> str:
    p.allow("among", "out of", "in terms of")
    text = f"{p.name()} {p.verb('RANK', 'singular')} " if p.opens else ""
    text += f"{p.says(r.tied).allow('joint')} " if r.tied else ""
    # Alone, "last" is too easily the last of something else.
    if r.last and p.opens:
        text += p.says(r.last).slot("rank", "last")
    else:
        text += p.figure("rank", r.rank, spell_ordinal(r.rank.value))
    if r.says_peers:
        text += f" {p.allow('of')} {p.count(r.peers)} {p.many(SUBJECT)}"
    text += f" {p.allow('by', 'in')} {_ranked_by(p, r)}"
    if r.median:
        p.says(r.median.form)
        text += f", {p.slot('median', f'against a median of {format_figure(r.median.value, r.median.unit)}')}"
    if r.moved and r.moved_holds:
        places = f"{spell_count(abs(r.moved.value))} place{'s' * (abs(r.moved.value) > 1)}"
        base = p.legend.bases[0]
        p.says(r.moved.form, r.moved_holds, form("compared", base))
        earlier = words.earlier(base, p.legend, p.evidence)[0]
        moved = f"{'up' if r.moved.sign > 0 else 'down'} {places} from {earlier}"
        text += f", {p.slot('moved', moved)}"
    return text


def _ranked_by(p: Phrases, r: Rank) -> str:
    meaning = p.legend.measures[r.measure]
    if not r.base:
        return p.label(meaning.label, meaning.synonyms)
    growth, base = p.allow("growth"), f" {p.compared(r.base)}" if r.says_base else ""
    if r.again:
        return growth + base
    if words.number_of(meaning.label) == "plural":
        return f"{growth} in {p.whole_label(meaning.label, meaning.synonyms)}{base}"
    return f"{p.label(meaning.label, meaning.synonyms)} {growth}{base}"
