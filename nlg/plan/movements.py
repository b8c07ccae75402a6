"""Finds a measure's level and changes, and how it stands to its target."""

from dataclasses import replace
from fractions import Fraction

from nlg.languages import reading_of
from nlg.logic.arithmetic import relation, size_of_change
from nlg.logic.statements import Amount, Change, Manner, Movement, Pace, Variance
from nlg.logic.times import RUN
from nlg.plan.figures import Figures
from schemas.calendar import NOW, Base
from schemas.evidence import Entity
from schemas.fact import EACH, SUBJECT, Form, form, value
from schemas.legend import Meaning
from schemas.vocabulary import Size

_PRINTS_AS_ZERO = Fraction(5, 10_000)
_SMALL_IN_A_PERIOD = Fraction(5, 1000)
TOO_LARGE_FOR_PERCENT = 2


def movement(
    figures: Figures, name: str, who: Entity | None = None, flagged: bool = False
) -> Movement | None:
    """With its main change, or else the next that there is."""
    meaning, id = figures.legend.measures[name], who.id if who else SUBJECT
    level = figures.figure(value(name, NOW, id), meaning.unit)
    if level is None or not (flagged or _worth_saying(meaning, level.value)):
        return None
    changes = (change(figures, name, level, base, value(name, base, id)) for base in figures.legend.bases)
    return Movement(name, level, next(filter(None, changes), None), who)


def change(figures: Figures, name: str, level: Amount, base: Base, earlier: Form) -> Change | None:
    meaning, before = figures.legend.measures[name], figures.figure(earlier, level.unit)
    if (
        before is None
        or not _worth_saying(meaning, before.value)
        or not figures.legend.comparable(name, base)
    ):
        return None
    manner = _manner(figures, meaning, level, before)
    if manner is None:
        return None
    way = relation(level.value, before.value)
    holds = form(manner if manner in ("steady", "swing") else way, level.form, earlier)
    found = Change(base, manner, before, {"greater": 1, "less": -1, "eq": 0}[way], holds)
    return with_amount(figures, level, found, manner) if manner in ("growth", "diff") else found


def with_amount(figures: Figures, level: Amount, found: Change, manner: Manner) -> Change:
    parts = level.form, found.before.form
    return replace(
        found,
        manner=manner,
        holds=form(relation(level.value, found.before.value), *parts),
        amount=figures.figure(form(manner, *parts), unit_of(manner, level.unit)),
        size=_size(level, found) if manner == "growth" else None,
    )


def _size(level: Amount, found: Change) -> Size | None:
    size = size_of_change(level.value, found.before.value)
    # What is little in a year is not in a month.
    brief = size == "small" and found.base == "prior"
    return None if brief and abs(level.value / found.before.value - 1) >= _SMALL_IN_A_PERIOD else size


def unit_of(op: str, unit: str) -> str:
    """Of a measure's value, growth or difference."""
    return "percent" if op == "growth" else "points" if (op, unit) == ("diff", "percent") else unit


def _manner(figures: Figures, meaning: Meaning, level: Amount, earlier: Amount) -> Manner | None:
    now, before = level.value, earlier.value
    if now == before:
        return "eq"
    if meaning.negative and min(now, before) < 0:
        return None if now * before == 0 else "swing" if now * before < 0 else "diff"
    slight = abs(now - before) < _PRINTS_AS_ZERO * (1 if meaning.unit == "percent" else abs(before))
    if slight and figures.evaluate(form("steady", level.form, earlier.form)):
        return "steady"
    if meaning.unit == "percent":
        return "diff"
    growth = figures.number(form("growth", level.form, earlier.form))
    plain = meaning.unit != "ratio" and growth is not None and growth <= TOO_LARGE_FOR_PERCENT and now
    return "growth" if plain else "from_to"


def _worth_saying(meaning: Meaning, number: Fraction) -> bool:
    return not meaning.say_between or meaning.say_between[0] <= number <= meaning.say_between[1]


def other_comparison(figures: Figures, main: Movement) -> Movement | None:
    for base in figures.legend.bases:
        if main.change and base != main.change.base:
            found = change(figures, main.measure, main.level, base, value(main.measure, base))
            if found and found.amount and main.level.value > 0:
                return Movement(main.measure, main.level, found, says_level=False)
    return None


def year_to_date(figures: Figures, name: str) -> Movement | None:
    """Left out in a year's first period, where it says nothing new."""
    meaning, times = figures.legend.measures[name], figures.times
    if not meaning.adds_up or figures.evidence.period.through or RUN not in (run := times.year_to(NOW)):
        return None
    now, before = (
        form("sum", form("unbroken", *span.split(RUN)), value(name, EACH)) if RUN in span else None
        for span in (run, times.earlier(run, "year"))
    )
    level = now and figures.figure(now, meaning.unit)
    found = level and before and change(figures, name, level, "year_ago", before)
    return Movement(name, level, found, when=run) if level and found and found.manner == "growth" else None


def against_target(figures: Figures, name: str, who: Entity | None = None) -> Variance | Pace | None:
    meaning, id = figures.legend.measures[name], who.id if who else SUBJECT
    if not (target := meaning.target):
        return None
    own, goal = value(name, NOW, id), value(target, NOW, id)
    elapsed = figures.figure(form("elapsed", NOW), "percent")
    if elapsed and meaning.adds_up:
        reached = figures.figure(form("div", own, goal), "percent")
        return Pace(name, target, reached, elapsed) if reached and reached.value > 0 and not who else None
    found = variance(figures, name, own, goal, relative=not who)
    if not found:
        return None
    spell = reading_of(figures.legend.language).format_figure
    alike = len({spell(figures.number(side) or Fraction(), meaning.unit, ()) for side in (own, goal)}) == 1
    return replace(found, target=target, who=who, reference=None if who or alike else found.reference)


def variance(figures: Figures, name: str, own: Form, goal: Form, relative: bool = True) -> Variance | None:
    unit = figures.legend.measures[name].unit
    now, reference, growth = (
        figures.number(own),
        figures.figure(goal, unit),
        figures.number(form("growth", own, goal)),
    )
    if now is None or reference is None or min(now, reference.value) < 0:
        return None
    relative = relative and unit != "percent" and growth is not None and growth <= TOO_LARGE_FOR_PERCENT
    op = "growth" if relative else "diff"
    gap = figures.figure(form(op, own, goal), unit_of(op, unit))
    return gap and Variance(name, None, gap, form(relation(now, reference.value), own, goal), reference)
