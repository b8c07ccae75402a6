"""Drafts clauses about a contest."""

from fractions import Fraction

from nlg.languages.contest_words import (
    bracketed,
    figure,
    is_setback,
    measure_terms,
    member_name,
    names,
    noun,
    phrase,
    result_terms,
    sense_of,
    terms,
    varied,
)
from nlg.languages.en import words
from nlg.languages.en.numbers import format_exact, format_figure, format_ordinal
from nlg.languages.en.phrases import Phrases
from nlg.languages.en.syntax_contest import ORDINALS, segment_names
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

_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PLAIN, _ING = 0, 3


def clause(p: Phrases, s: ContestStatement) -> str:
    # The grammar covers results, leads, segments and performances.
    if not isinstance(s, Score | Performance):
        p.fix()
    match s:
        case Score():
            stages = {"final": _result, "checkpoint": _standing, "segment": _segment, "figure": _contrast}
            return stages[s.stage](p, s)
        case Tally():
            return _tally(p, s)
        case Performance():
            return _performance(p, s)
        case Partnership():
            return _partnership(p, s)
        case Depth():
            return _depth(p, s)
        case Run():
            return _run(p, s)
        case Unrivalled():
            return _unrivalled(p, s)
        case Record():
            return _record(p, s)
    return _place(p, s)


def link(p: Phrases, first: ContestStatement, second: ContestStatement) -> str:
    pause = " " if p.headline else ", "
    match second:
        case Score(stage="final", mention="none", comeback=True):
            return f", {p.allow('but')} "
        # A segment that only forced overtime did not win the game.
        case Score(stage="final", mention="none", overtime=str()):
            return f" {p.fix().allow('and')} "
        case Place(mention="none") if not p.headline:
            return f" {p.allow('and')} "
        case Score(stage="final", mention="none") | Place(mention="none"):
            return f" {p.allow('to')} "
        case Score(stage="final") if isinstance(first, Performance):
            return f", {p.allow('as')} "
        case Performance() if p.headline:
            return f" {p.allow('as')} "
        case Run(of_result=True) | Unrivalled():
            return pause
        case Tally(mention="none") if is_setback(p, second) != is_setback(p, first):
            return f" {p.allow('but')} "
        case Score() | Tally() if isinstance(first, Score) and first.stage == "checkpoint":
            if second.mention != "none":
                return f", {p.allow('but')} "
            return (
                f" {p.allow('and', 'then')} " if first.own > first.theirs else f", {p.allow('then', 'but')} "
            )
        case Score(mention="none") | Tally(mention="none") | Run():
            return f" {p.allow('and')} "
        case Performance():
            return f", {p.allow('and', 'while')} "
    return f", {p.allow('while', 'and')} "


# Words


def _side(p: Phrases, slot: str, side: Entity, later: bool = False) -> str:
    called = names(p, side)
    name = called[-1] if later else called[0]
    # "The Houston Rockets" are later "the Rockets", or "Houston".
    article = side.level in p.legend.with_article and not p.headline and called[0].endswith(name)
    return p.slot(slot, f"the {name}" if article else name)


def _subject(p: Phrases, side: Entity, mention: Mention, slot: str = "team") -> str:
    if mention == "name":
        return f"{_side(p, slot, side)} "
    if mention == "none":
        return ""
    return f"{p.allow('they' if mention == 'pronoun' else phrase(terms(p, 'both')))} "


def _verb(p: Phrases, choices: list[Term], form: int | None = None) -> str:
    """A side's, in the tense of the passage unless a form is given."""
    if form is None:
        return p.term_verb(choices, "plural")
    return p.allow(*(term.verb[form] for term in choices if term.verb))


def _with_verbs(choices: list[Term]) -> list[Term]:
    return [term for term in choices if term.verb]


def _spelt(number: Fraction | int) -> str:
    small = number in range(1, len(_CARDINALS) + 1)
    return _CARDINALS[int(number) - 1] if small else format_exact(Fraction(number), "count")


def _count(p: Phrases, number: Fraction | int, slot: str = "figure") -> str:
    return p.slot(slot, _spelt(number))


def _nth(p: Phrases, number: int) -> str:
    return p.slot("rank", ORDINALS[number - 1] if number <= len(ORDINALS) else format_ordinal(number))


def _label(p: Phrases, measure: str, number: Fraction) -> str:
    label = p.legend.measures[measure].label
    return p.label(words.singular(label) if number == 1 else label)


def _score(p: Phrases, s: Score) -> str:
    pair = sorted((s.own, s.theirs), reverse=True)
    return p.slot("score", "-".join(format_exact(n, "count").replace(",", "") for n in pair))


def _stage(p: Phrases, measure: str) -> str:
    meaning = p.legend.measures[measure]
    # A checkpoint's synonyms may name the span before it, as "the first half" does.
    alike = (s for s in meaning.synonyms if s.startswith("the ") == meaning.label.startswith("the "))
    return p.whole_label(meaning.label, alike)


# The game


def _result(p: Phrases, s: Score) -> str:
    sense = sense_of(s)
    choices = _with_verbs(terms(p, sense, size=s.size))
    choices = result_terms(p, choices) if sense == "win" else choices[:1]
    if s.comeback or s.mention == "both":
        p.fix()
    venue = f" {p.allow(phrase(terms(p, 'home' if s.side.home else 'away')))}" if s.says_venue else ""
    overtime = f" {_stage(p, s.overtime)}" if s.overtime else ""
    period = f" {p.period()}" if s.says_period else ""
    if s.mention == "both":
        sides = f"{_side(p, 'team', s.side)} {p.allow('and')} {_side(p, 'team', s.other)}"
        return f"{sides} {_verb(p, choices)} {_score(p, s)}{overtime}{period}"
    subject = _subject(p, s.side, s.mention, "winner" if sense == "win" else "team")
    subject += bracketed(p, s, s.side, "({}) ")
    other = _side(p, "loser" if sense == "win" else "team", s.other) + bracketed(p, s, s.other, " ({})")
    score = _score(p, s)
    if s.comeback and sense == "win" and p.headline and p.variant("comeback", 3):
        verb = _verb(p, terms(p, "rally"))
    elif s.comeback:
        recover = terms(p, "recover")
        recovered = _verb(p, recover[-1:] if p.headline else recover[:1])
        verb = f"{recovered} {p.allow('to')} {_verb(p, choices, _PLAIN)}"
    else:
        verb = _verb(p, choices, _PLAIN if s.mention == "none" and not s.overtime else None)
    if sense != "win":
        link = f" {p.allow('with' if sense == 'draw' else 'to')} {other}"
        return f"{subject}{verb} {score}{venue + link if s.side.home else link + venue}{overtime}{period}"
    nouns = [term.noun for term in terms(p, "win") if term.noun]
    if nouns and not s.comeback and not s.size and s.mention == "name":
        earned, won = p.verb("EARN", "plural"), p.allow(*nouns[p.variant("noun", len(nouns)) :], *nouns)
        p.offer(["a", "over", "against"])
        if p.opens and p.variant(f"noun {s.side.id}", 4) == p.headline and (p.stands_alone or not p.headline):
            article = "" if p.headline else "a "
            return f"{subject}{earned} {article}{score} {won} over {other}{venue}{overtime}{period}"
    return f"{subject}{verb} {other} {score}{venue}{overtime}{period}"


def _standing(p: Phrases, s: Score) -> str:
    period = f" {p.period()}" if s.says_period else ""
    if s.own == s.theirs:
        p.fix()
    if s.manner == "blank":
        return (
            f"{p.allow('it')} {p.be('singular')} {p.allow(phrase(terms(p, 'blank')))} {_stage(p, s.measure)}"
        )
    choices, subject, be = terms(p, sense_of(s)), _subject(p, s.side, s.mention), p.be("plural")
    if s.own == s.theirs:
        return (
            f"{subject}{be} {p.allow(phrase(choices))} {p.allow('at')} {_score(p, s)} {_stage(p, s.measure)}"
        )
    p.offer(term.phrase for term in choices)
    if s.manner == "margin":
        gap = f"{p.allow('by')} {_count(p, abs(s.own - s.theirs), 'margin')}"
    else:
        p.offer(["a", *(term.noun for term in choices)] if s.own > s.theirs else ())
        p.verb("HOLD", "plural")
        gap = _score(p, s)
    return f"{subject}{_verb(p, choices)} {gap} {_stage(p, s.measure)}{period}"


def _segment(p: Phrases, s: Score) -> str:
    if s.manner == "blank":
        return f"{_stage(p.fix(), s.measure)} {p.be('singular')} {p.allow(phrase(terms(p, 'blank')))}"
    p.offer(["before", *(forms[_ING] for forms in words.verb_forms("TAKE"))])
    stage = _stage(p, s.measure)
    short, _, unit = stage.rpartition(" ")
    # "After three quarters" has said what "the fourth" is.
    if s.after and short in segment_names(p.legend, s.measure) and unit in p.legend.measures[s.after].label:
        stage = p.allow(short)
    return f"{_subject(p, s.side, s.mention)}{p.verb('TAKE', 'plural')} {stage} {_score(p, s)}"


def _contrast(p: Phrases, s: Score) -> str:
    text = _subject(p.fix(), s.side, s.mention)
    if own := measure_terms(p, "outdo", s.measure):
        text += f"{_verb(p, own)} {_side(p, 'team', s.other, later=True)} {_score(p, s)}"
    else:
        text += f"{p.verb('HAVE', 'plural')} {p.allow('a')} {_score(p, s)} {p.allow(noun(terms(p, 'outdo')))}"
        text += f" {p.allow('in')} {_label(p, s.measure, s.own)}"
    return f"{text} {p.allow(phrase(terms(p, 'lose')))}" if s.in_defeat else text


def _tally(p: Phrases, s: Tally) -> str:
    if p.legend.measures[s.measure].unit == "percent":
        share = figure(p, s.side, s.measure, s.own, format_exact(s.own, "percent"))
        label = p.legend.measures[s.measure].label
        had = (
            f"made {share} of their {p.label(label)}"
            if label.endswith("s")
            else f"had {share} {p.label(label)}"
        )
        return _subject(p, s.side, s.mention) + had
    own = measure_terms(p, "tally", s.counted) or (terms(p, "tally")[:1] if s.counted != s.measure else [])
    verb = _verb(p, own) if own else p.verb("HAVE", "plural")
    count = figure(
        p, s.side, s.measure, s.own, "a" if s.own == 1 and s.counted == s.measure else _spelt(s.own)
    )
    verb = f"{p.allow('each')} {verb}" if s.shared_with else verb
    text = f"{_subject(p, s.side, s.mention)}{verb} {count} {_label(p, s.counted, s.own)}"
    return text if s.counted == s.measure else f"{text} {p.allow('in')} {_stage(p, s.measure)}"


# Members


def _figures(p: Phrases, s: Performance, bare: bool, whose: str = "") -> str:
    said, shots = [], []
    for name, number in s.figures.items():
        meaning = p.legend.measures[name]
        if tried := s.attempts.get(name):
            made = figure(p.fix(), s.member, name, number, format_exact(number, "count"))
            out_of = figure(p, s.member, meaning.out_of or "", tried, format_exact(tried, "count"))
            shots.append(f"{made} of {out_of} {_label(p, name, tried)}")
            continue
        text = _spelt(number) if meaning.unit == "count" else format_figure(number, meaning.unit)
        slot = figure(p, s.member, name, number, text)
        said.append(slot if bare else f"{slot} {_label(p, name, number)}")
    p.offer(["and"] if said[1:] else ())
    if not said:
        return words.listed(shots) + whose
    if said[1:] and [*s.figures][1] in s.attempts:
        return words.listed([f"{said[0]} ({', '.join(shots)})", *said[1:]]) + whose
    return words.listed(said) + (f"{whose}, making {words.listed(shots)}" if shots else whose)


def _performance(p: Phrases, s: Performance) -> str:
    player, several = p.slot("player", member_name(p, s)), len(s.figures) > 1
    side = _side(p, "team", s.side, later=True) if s.says_side else ""
    if s.level:
        verb = f"{p.fix().allow('also')} {p.term_verb(terms(p, 'tally'), 'singular')}"
    elif s.follows and not s.high:
        verb = p.term_verb(varied(p, terms(p, "add"), f"add {s.member.id}"), "singular")
    else:
        tally = terms(p, "tally")
        scored, had = p.term_verb(tally, "singular"), p.verb("HAVE", "singular")
        other = p.term_verb(varied(p, tally, "tally", not s.leads_off), "singular")
        verb = had if several and other == scored else scored if p.headline else other
        verb = p.term_verb(terms(p, "tally", "feat"), "singular") if s.feat else verb
    # Only the main measure is scored, or can go without its label.
    of_main = not s.figures or bool(p.legend.contest and p.legend.contest.performance in s.figures)
    verb = verb if of_main else p.verb("HAVE", "singular")
    ending = (f" {p.allow('for')} {side}" if side else "") + (f" {p.period()}" if s.says_period else "")
    if s.feat:
        feat = f"{'' if p.headline else p.allow('a') + ' '}{p.allow(noun([s.feat[0]]))}"
        figures = f" {p.allow('with', 'of')} {_figures(p, s, False)}" if s.figures else ""
        return f"{player} {verb} {feat}{figures}{ending}"
    if s.high == "side" and side and (several or s.leads_off):
        top = varied(p, terms(p, "top"), "top", not s.leads_off)
        p.offer(["to", *(t.verb[_PLAIN] for t in top if t.verb)])
        _verb(p, terms(p, "tally"), _ING)
        return f"{player} {p.term_verb(top, 'singular')} {side} {p.allow('with')} {_figures(p, s, False)}"
    high = (
        f"{p.allow('a')} {p.allow(phrase(terms(p, 'high' if s.high == 'side' else 'best')))} "
        if s.high
        else ""
    )
    bare = of_main and not several and (p.headline or not (s.leads_off or (s.follows and side)))
    return f"{player} {verb} {high}{_figures(p, s, bare and next(iter(s.figures.values())) > 9, ending)}"


def _partnership(p: Phrases, s: Partnership) -> str:
    pair = f" {p.allow('and')} ".join(p.slot("player", names(p, member)[0]) for member in s.members)
    total = f"{p.slot('figure', format_exact(s.total, 'count'))} {_label(p, s.measure, s.total)}"
    return (
        f"{p.allow('for')} {_side(p, 'team', s.side, later=True)}, {pair} {p.allow('combined for')} {total}"
    )


def _depth(p: Phrases, s: Depth) -> str:
    members = f"{_count(p, s.count)} {p.allow(noun(terms(p, 'member')))}"
    reached = f"{p.allow('in')} {p.allow(phrase([s.term]))}"
    return f"{_side(p, 'team', s.side)} {p.verb('HAVE', 'plural')} {members} {reached}"


def _unrivalled(p: Phrases, s: Unrivalled) -> str:
    link = {"margin": "for ", "score": "with "}.get(s.kind, "") + ("" if p.headline else "the ")
    return link + phrase(terms(p, "unrivalled", s.kind))


# The season


def _rival(p: Phrases, side: Entity) -> str:
    """Whose run it was, without the name that the clause has just given."""
    nouns = [t.noun for t in terms(p, "home" if side.home else "away") if t.noun]
    if names(p, side)[1:] or side.home is None or not nouns:
        return f"{_side(p, 'team', side, later=True)}'s"
    return ("" if p.headline else "the ") + words.possessive(nouns[0])


def _run(p: Phrases, s: Run) -> str:
    own, marks = terms(p, "run", s.kind), [term.phrase for term in terms(p, "run") if term.phrase]
    subject = "" if s.of_result else _subject(p, s.side, s.mention)
    if s.ended:
        ends, whose = terms(p, "ended"), "" if p.headline else f"{p.allow('a')} "
        if s.of_result and s.mention == "name":
            whose = f"{_rival(p, s.side)} "
        run = f"{whose}{_count(p, s.length)}-{p.allow(p.legend.noun)} {p.allow(noun(own))}"
        if s.of_result:
            return (
                f"{p.allow('to')} {_verb(p, ends, _PLAIN)} {run}"
                if p.headline
                else f"{_verb(p, ends, _ING)} {run}"
            )
        if s.kind in ("win", "unbeaten"):
            return f"{subject}{p.verb('SEE', 'plural')} {run} {_verb(p, ends, _PLAIN)}"
        return f"{subject}{_verb(p, ends)} {run}"
    season = f" {p.allow(phrase(terms(p, 'table')))}" if s.whole_season and not p.headline else ""
    if s.kind not in ("win", "lose"):
        span = f"{_count(p, s.length)} {p.allow(p.legend.plural)}"
        return f"{subject}{p.allow('have gone')} {span} {p.allow(phrase(own))}{season}"
    result = terms(p, "win" if s.kind == "win" else "lose")
    if s.of_result:
        whose = p.allow("for") if p.headline else f"{p.allow('for')} {p.allow('their')}"
        return f"{whose} {_nth(p, s.length)} {p.allow(marks[0])} {p.allow(noun(result))}"
    verb = p.verb("TAKE", "plural") if s.kind == "win" else _verb(p, terms(p, "lose", "run"))
    mark = p.allow(*marks[(p.variant("run", len(marks)) + (s.kind == "win")) % len(marks) :], *marks)
    return f"{subject}{p.allow('have')} {verb} {_count(p, s.length)} {mark}"


def _record(p: Phrases, s: Record) -> str:
    side, record = _side(p, "team", s.side), p.slot("results", "-".join(map(str, s.results.values())))
    if s.outcome == "draw":
        return f"{side} {p.allow('have')} {p.allow('a')} {record} {p.allow(noun(terms(p, 'table')))}"
    verb = _verb(p, terms(p, "gain" if s.outcome == "win" else "slip", "record"))
    return f"{side} {verb} {p.allow('to')} {record}"


def _place(p: Phrases, s: Place) -> str:
    subject = _subject(p, s.side, s.mention)
    points = ""
    if s.points is not None:
        unit = noun(terms(p, "points"))
        points = f"{_count(p, s.points)} {p.allow(words.singular(unit) if s.points == 1 else unit)}"
    if not s.place:
        played = f"{_count(p, s.played or 0)} {p.allow(p.legend.plural)}"
        have = p.allow("each have" if s.shared_with else "have")
        return f"{subject}{have} {points} {p.allow('from')} {played}"
    place = p.allow(phrase(terms(p, s.end))) if s.end else _nth(p, s.place)
    verb = p.allow("are")
    if s.move:
        choices = varied(p, terms(p, s.move, "first" if s.end == "first" else "place"), f"move {s.side.id}")
        verb = _verb(p, choices, _PLAIN if p.headline else None)
        if s.move != "stay" and s.end != "first":
            verb += f" {p.allow('to')}" + (f" {p.allow('the')}" if s.end else "")
    if not points and s.says_table and not p.headline:
        return f"{subject}{verb} {place} {p.allow('of the table' if s.end else 'in the table')}"
    return f"{subject}{verb} {place}" + (f" {p.allow('with', 'on')} {points}" if points else "")
