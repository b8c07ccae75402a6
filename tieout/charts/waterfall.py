"""The parts of a change, which add up to it."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial

from nlg.plan.drivers import Members
from nlg.plan.movements import unit_of
from schemas.calendar import NOW
from schemas.evidence import PARENT, PEER
from schemas.fact import SUBJECT, form, value
from tieout.charts.chart import Chart
from tieout.charts.plots import A_CROWD, BLUE, INK, RUST
from tieout.charts.plots.bars import MOST_BARS, Bar, Bars
from tieout.told import Told

Parts = list[tuple[str, Fraction]]
_MOST_UNALLOCATED = 0.05


def waterfalls(told: Told) -> Iterator[Chart]:
    """Where the text names the members behind a change, or its rate and mix effects."""
    figures, words, overview = told.figures, told.words.charts, told.report.is_overview
    moved = {what for who, what, when in told.values if who not in (SUBJECT, PARENT) and when == told.base}
    effects = {str(found.args[1]): found.args for found in told.forms if found.op == "rate_effect"}
    for name in dict.fromkeys([*told.measures, *effects]):
        meaning = told.legend.measures[name]
        now, before = (figures.number(value(name, when)) for when in (NOW, told.base))
        if now is None or before is None:
            continue
        level = PEER if overview else next(iter(meaning.by), None)
        parts: Callable[[], Parts]
        if name in effects and effects[name][2:] == (NOW, told.base):
            title = words["effects"].format(measure=told.label(name))
            found = (
                (words[op], figures.number(form(op, *effects[name]))) for op in ("rate_effect", "mix_effect")
            )
            parts = [(label, effect or Fraction()) for label, effect in found].copy
        elif name in moved and level and _adds_up(told, name, level):
            title = words["waterfall"].format(measure=told.label(name), noun=told.legend.noun_of(level).one)
            parts = partial(_by_member, told, name, level)
        else:
            continue
        subtitle = words["moved"].format(
            before=told.figure(before, meaning.unit, name),
            now=told.figure(now, meaning.unit, name),
            base=told.period(told.base),
            period=told.period(NOW),
        )
        plot = partial(_steps, told, parts, now - before, unit_of("diff", meaning.unit))
        yield Chart(f"waterfall-{name}", title, subtitle, told.words, plot)


def _adds_up(told: Told, name: str, level: str) -> bool:
    meaning, figures = told.legend.measures[name], told.figures
    if meaning.unit in ("percent", "ratio"):
        return False
    if level != PEER:
        return bool(Members(figures, name, level).ordered("diff"))
    # In a crowd, all that would show is the bar for the others.
    if len(subjects := figures.members(PEER)) > A_CROWD:
        return False
    # Subjects are not declared to be parts of their parent: its price is no sum of theirs.
    whole = figures.values.get((SUBJECT, name, NOW))
    summed = sum(figures.values.get((member.id, name, NOW), 0) for member in subjects)
    return bool(whole and abs(summed / whole - 1) <= _MOST_UNALLOCATED)


def _by_member(told: Told, name: str, level: str) -> Parts:
    """The largest movers, then the others together."""
    moves = [(member, amount.value) for member, amount in Members(told.figures, name, level).ordered("diff")]
    moves = sorted((move for move in moves if move[1]), key=lambda move: -abs(move[1]))
    # Two rows are kept for what is unallocated and for the net change.
    named = len(moves) if len(moves) <= MOST_BARS - 2 else MOST_BARS - 3
    way = -1 if sum(amount for _, amount in moves) >= 0 else 1
    parts = sorted(((told.name(member), n) for member, n in moves[:named]), key=lambda part: way * part[1])
    if rest := moves[named:]:
        parts.append(
            (told.words.charts["others"].format(count=len(rest)), sum(n for _, n in rest) or Fraction())
        )
    return parts


def _steps(told: Told, parts: Callable[[], Parts], net: Fraction, unit: str) -> Bars:
    words, found = told.words.charts, parts()
    if over := net - sum(amount for _, amount in found):
        found.append((words["unallocated"], over))
    bars, reached = [], Fraction()
    for name, amount in found:
        start, reached = reached, reached + amount
        colour = BLUE if amount > 0 else RUST
        bars.append(Bar(name, float(start), float(reached), told.signed(amount, unit), colour, joined=True))
    return Bars([*bars, Bar(words["net"], 0, float(net), told.signed(net, unit), INK, strong=True)])
