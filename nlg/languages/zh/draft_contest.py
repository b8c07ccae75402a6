"""Drafts clauses about a contest, as a Chinese sports report would put them."""

from fractions import Fraction

from nlg.languages.contest_words import (
    bracketed,
    figure,
    is_setback,
    measure_terms,
    member_name,
    names,
    noun,
    result_terms,
    sense_of,
    terms,
    varied,
)
from nlg.languages.zh.numbers import format_figure
from nlg.languages.zh.phrases import Phrases
from nlg.logic.contest import (
    ContestStatement,
    Depth,
    Mention,
    Partnership,
    Performance,
    Place,
    Record,
    Run,
    Score,
    Tally,
    Unrivalled,
)
from schemas.evidence import Entity
from schemas.vocabulary import Term

# Only a segment won by this much is a 攻势.
_SURGE = Fraction(7, 5)


def clause(p: Phrases, s: ContestStatement) -> str:
    period = f"{p.period()}，" if isinstance(s, Score | Performance) and s.says_period else ""
    match s:
        case Score():
            stages = {"final": _result, "checkpoint": _standing, "segment": _segment, "figure": _contrast}
            return period + stages[s.stage](p, s)
        case Tally():
            return _tally(p, s)
        case Performance():
            return period + _performance(p, s)
        case Partnership():
            return _partnership(p, s)
        case Depth():
            members = _count(p, s.count) + p.allow(noun(terms(p, "member")))
            return f"{_side(p, s.side)}{p.allow('有')}{members}{_word(p, [s.term])}"
        case Run():
            return ("" if s.of_result else _subject(p, s.side, s.mention)) + _run(p, s)
        case Unrivalled():
            return _word(p, terms(p, "unrivalled", s.kind)[:1])
        case Record():
            return _record(p, s)
    return _place(p, s)


def link(p: Phrases, first: ContestStatement, second: ContestStatement) -> str:
    match first, second:
        case _, Tally(mention="none") if is_setback(p, second) != is_setback(p, first):
            return f"，{p.allow('但')}"
        case Score(stage="checkpoint"), Score(stage="final", comeback=True):
            return f"，{p.allow('但最终')}"
        case _, Score(stage="final", mention="none"):
            return f"，{p.allow('最终')}"
        case Score(stage="checkpoint") as before, Score() | Tally() as after if before.own != before.theirs:
            turns = (before.own > before.theirs) == (after.mention != "none")
            return f"，{p.allow('但')}" if turns else "，"
        case Score(stage="final"), Score(stage="final"):
            return "；"
        case Partnership(), _:
            return f"，{p.allow('其中')}"
        case Performance(high=str(), feat=None) as before, Performance() if len(before.figures) > 1:
            return "；"
        case Record() | Place(), Record() | Place(mention="name"):
            return "；"
    return "，"


def _word(p: Phrases, choices: list[Term]) -> str:
    return p.allow(*(term.phrase for term in choices if term.phrase))


def _side(p: Phrases, side: Entity, slot: str = "team") -> str:
    return p.slot(slot, names(p, side)[0])


def _subject(p: Phrases, side: Entity, mention: Mention, slot: str = "team") -> str:
    if mention == "both":
        return _word(p, terms(p, "both"))
    return "" if mention == "none" else _side(p, side, slot)


def _count(p: Phrases, number: Fraction | int) -> str:
    return p.slot("figure", format_figure(Fraction(number), "count"))


def _unit(p: Phrases, measure: str, terse: bool = False) -> str:
    """What follows the figure in 27分 and 11个篮板, or in a player's terse 11篮板."""
    label, counter = p.legend.measures[measure].label, p.legend.measures[measure].counter
    if counter and label.endswith(counter) and len(label) <= 2:
        return p.label(counter)
    return (p.label(counter) if counter and not terse else "") + p.label(label)


def _figure(p: Phrases, who: Entity, measure: str, number: Fraction) -> str:
    return figure(p, who, measure, number, format_figure(number, p.legend.measures[measure].unit))


def _score(p: Phrases, s: Score) -> str:
    return p.slot("score", "比".join(format_figure(number, "count") for number in (s.own, s.theirs)))


def _stage(p: Phrases, measure: str) -> str:
    return p.label(p.legend.measures[measure].label)


def _result(p: Phrases, s: Score) -> str:
    sense = sense_of(s)
    verb = _word(p, result_terms(p, terms(p, sense, size=s.size)))
    if s.comeback:
        verb = _word(p, terms(p, "rally")) if sense == "win" else _word(p, terms(p, "recover")) + verb
    venue = _word(p, terms(p, "home" if s.side.home else "away")) if s.says_venue else ""
    overtime = _stage(p, s.overtime) if s.overtime else ""
    subject = _subject(
        p, s.side, "name" if s.mention == "both" else s.mention, "winner" if sense == "win" else "team"
    )
    if overtime and not p.headline:
        overtime = p.allow("通过") + overtime
    # A headline leaves out 以, unless the score would run into a name in letters or digits.
    by = "" if p.headline and (overtime or not names(p, s.side)[0][-1].isascii()) else p.allow("以")
    other = _side(p, s.other, "loser" if sense == "win" else "team")
    own, theirs = (bracketed(p, s, side, "（{}）") for side in (s.side, s.other))
    return f"{subject}{own}{venue}{overtime}{by}{_score(p, s)}{verb}{other}{theirs}"


def _standing(p: Phrases, s: Score) -> str:
    subject, stage = _subject(p, s.side, s.mention), _stage(p, s.measure)
    opening = f"{stage}，{subject}" if p.opens and not s.says_period else subject + stage
    if s.manner == "blank":
        return opening + _word(p, terms(p, "blank"))
    verb = _word(p, terms(p, sense_of(s)))
    if s.manner == "margin" and p.legend.contest:
        return f"{opening}{verb}{_count(p, abs(s.own - s.theirs))}{_unit(p, p.legend.contest.score)}"
    return f"{opening}{p.allow('以')}{_score(p, s)}{verb}"


def _segment(p: Phrases, s: Score) -> str:
    if s.manner == "blank":
        return _standing(p, s)
    opening, outdo = _subject(p, s.side, s.mention) + _stage(p, s.measure), terms(p, "outdo")
    if s.own < s.theirs * _SURGE:
        return f"{opening}{p.allow('以')}{_score(p, s)}{_word(p, outdo)}"
    return f"{opening}{p.allow('打出')}{_score(p, s)}{p.allow('的')}{p.allow(noun(outdo))}"


def _contrast(p: Phrases, s: Score) -> str:
    subject = _subject(p, s.side, s.mention)
    if s.in_defeat:
        subject += f"{p.allow('虽然')}{p.allow(noun(terms(p, 'lose')))}，{p.allow('但')}"
    return f"{subject}{_stage(p, s.measure)}{p.allow('以')}{_score(p, s)}{_word(p, terms(p, 'outdo'))}"


def _tally(p: Phrases, s: Tally) -> str:
    own, in_a_segment = measure_terms(p, "tally", s.counted), s.counted != s.measure
    verb = _word(p, own or terms(p, "tally")) if own or in_a_segment else p.allow("有")
    span = (
        _stage(p, s.measure)
        if in_a_segment
        else p.allow("各")
        if s.shared_with
        else p.allow("此役")
        if p.opens
        else ""
    )
    count = _figure(p, s.side, s.measure, s.own) + _unit(p, s.counted)
    return f"{_subject(p, s.side, s.mention)}{span}{verb}{count}"


def _performance(p: Phrases, s: Performance) -> str:
    side = f"{_side(p, s.side)}{p.allow('方面')}，" if s.says_side else ""
    choices = terms(p, "tally", size="large" if s.standout else None)
    verb = _word(p, varied(p, choices, "tally", s.follows + 2 * (s.says_side and not s.leads_off)))
    text = f"{side}{p.slot('player', member_name(p, s))}{p.allow('也') if s.level else ''}{verb}"
    if s.high and not s.feat:
        (main, number), *others = s.figures.items()
        text += f"{_word(p, terms(p, 'high' if s.high == 'side' else 'best'))}{p.allow('的')}"
        text += _figure(p, s.member, main, number) + _unit(p, main)
        rest = [_figure(p, s.member, name, number) + _unit(p, name) for name, number in others]
        listed = f"{'、'.join(rest[:-1])}{p.allow('和')}{rest[-1]}" if rest[1:] else "".join(rest)
        return f"{text}，{p.allow('另有')}{listed}" if rest else text
    text += "".join(
        _figure(p, s.member, name, n) + _unit(p, name, terse=True) for name, n in s.figures.items()
    )
    return text + (f"{p.allow('的') if s.figures else ''}{p.allow(noun([s.feat[0]]))}" if s.feat else "")


def _partnership(p: Phrases, s: Partnership) -> str:
    pair = p.allow("和").join(p.slot("player", names(p, member)[0]) for member in s.members)
    total = f"{p.allow('合计')}{_word(p, terms(p, 'tally'))}{_count(p, s.total)}{_unit(p, s.measure)}"
    return f"{_side(p, s.side)}{p.allow('方面')}，{pair}{total}"


def _run(p: Phrases, s: Run) -> str:
    own, count = terms(p, "run", s.kind), _count(p, s.length)
    in_a_row = s.kind in ("win", "lose")
    name = count + ("" if in_a_row else p.allow("场")) + p.allow(noun(own))
    if s.ended and s.of_result and s.mention == "name":
        return f"{_word(p, terms(p, 'ended', 'rival'))}{_word(p, terms(p, 'rival'))}{p.allow('的')}{name}"
    if s.ended and s.kind in ("win", "unbeaten"):
        return name + _word(p, terms(p, "ended", "suffered"))
    if s.ended:
        return _word(p, terms(p, "ended")) + ("" if p.headline else p.allow("了")) + name
    if in_a_row:
        return p.allow("取得" if s.kind == "win" else "遭遇") + name
    return (_word(p, terms(p, "table")) if s.whole_season else "") + _word(p, terms(p, "run")) + name


def _record(p: Phrases, s: Record) -> str:
    signs = {"win": "胜", "draw": "平", "lose": "负"}
    record = "".join(_count(p, count) + p.allow(signs[kind]) for kind, count in s.results.items())
    verb = _word(p, terms(p, "gain", "record")) + p.allow("至") if s.outcome == "win" else p.allow("为")
    return f"{_side(p, s.side)}{p.allow(noun(terms(p, 'table')))}{verb}{record}"


def _place(p: Phrases, s: Place) -> str:
    text = _subject(p, s.side, s.mention)
    if s.played:
        text += f"{p.allow('均为' if s.shared_with else '目前')}{_count(p, s.played)}{p.allow('场')}"
    if s.points is not None:
        text += f"{_word(p, terms(p, 'points'))}{_count(p, s.points)}{p.allow('分')}" + "，" * bool(s.place)
    if not s.place:
        return text
    verb = (
        _word(p, terms(p, s.move)) + (p.allow("至") if s.move != "stay" else "")
        if s.move
        else p.allow("排在")
    )
    return text + verb + (_word(p, terms(p, s.end)) if s.end else p.slot("rank", f"第{s.place}位"))
