"""Gathers and scores all that could be said of a subject's measures."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from nlg.logic.statements import Amount, Breadth, Effects, Mark, Movement, Paragraph
from nlg.plan import drivers, standing
from nlg.plan.figures import Figures
from nlg.plan.flags import in_order
from nlg.plan.history import History
from nlg.plan.movements import against_target, movement, other_comparison, year_to_date
from schemas.fact import against
from schemas.legend import Legend

_FLAG_WEIGHTS = {"critical": 3.0, "warning": 0.8, "info": 0.2}
_STATE_WEIGHTS = {"new": 1.0, "continuing": 0.4, "cleared": 0.15}
_A_DEPARTURE = Fraction(2, 100)
_MANY_MEMBERS = 6

# The change that counts for half as much as any can: a tenth, or a percentage point.
_MIDDLING_GROWTH = 0.1
_MIDDLING_POINTS = 0.01
_FOR_BEING_LISTED = 0.4
_FIRST_MEASURE = 1.8
_LATER_SECTIONS = 0.8


@dataclass
class Story:
    """One measure's news."""

    movement: Movement
    history: History
    weight: float
    score: float
    sentences: Paragraph
    """The first starts with its movement."""
    flagged: bool = False
    marks: list[tuple[float, Mark]] = field(default_factory=list)


@dataclass
class Extra:
    """More on a measure, to be said only if the measure is."""

    score: float
    measure: str | None
    place: str
    """`after` its measure, or the paragraph that it goes in."""
    sentences: Paragraph


def stories_of(figures: Figures, alerts: dict[str, Paragraph]) -> dict[str, Story]:
    legend, stories = figures.legend, {}
    for name in dict.fromkeys([*(name for section in legend.sections for name in section), *alerts]):
        found = alerts[name][0][0] if name in alerts else movement(figures, name)
        if isinstance(found, Movement):
            history, weight = History(figures, found), _weight(legend, name)
            marks = list(history.marks())
            if isinstance(only := standing.among_few(figures, found), Mark):
                marks.append((1.0, only))
            score = _size(found) + history.surprise() / 2 + max((w for w, _ in marks), default=0) / 2
            # One that has a target is always worth a sentence.
            score += _FOR_BEING_LISTED * bool(legend.measures[name].target)
            stories[name] = Story(
                found, history, weight, weight * score, alerts.get(name, [[found]]), name in alerts, marks
            )
    for flag in in_order(figures.evidence.flags):
        for name in (
            {threshold.measure for threshold in legend.flags[flag.name].thresholds}
            & alerts.keys()
            & stories.keys()
        ):
            stories[name].score += _FLAG_WEIGHTS[flag.severity] * _STATE_WEIGHTS[flag.state]
    return stories


def _weight(legend: Legend, name: str) -> float:
    first = next(iter(legend.sections), [])
    by_place = _FIRST_MEASURE if first[:1] == [name] else 1 if name in first else _LATER_SECTIONS
    return float(legend.measures[name].importance) * by_place


def _size(moved: Movement) -> float:
    """Between 0.4 and 1.6, by the size of the change."""
    change = moved.change
    if change is None:
        return _FOR_BEING_LISTED + 0.2
    now, before = float(moved.level.value), float(change.before.value)
    if change.manner == "swing":
        return _FOR_BEING_LISTED + 1.2
    if moved.level.unit == "percent":
        size, middling = abs(now - before), max(_MIDDLING_POINTS, _MIDDLING_GROWTH * abs(before))
    else:
        size, middling = abs(now - before), _MIDDLING_GROWTH * abs(before)
    return _FOR_BEING_LISTED + (size / (size + middling) if size else 0)


def extras_of(figures: Figures, story: Story, leads: bool) -> Iterator[Extra]:
    moved, name, history = story.movement, story.movement.measure, story.history
    meaning, focus = (
        figures.legend.measures[name],
        1 if leads else 0.5 * min(story.weight, 1.5) * _size(moved),
    )
    if leads:
        yield from _other_comparison(figures, moved)
    if target := against_target(figures, name):
        yield Extra(1.5 * story.weight, name, "after", [[target]])
    if unusual := history.unusual():
        yield Extra(story.weight, name, "after", [[unusual]])
    # The longer view is worth most when the latest figure breaks with it.
    latest = figures.number(against("growth", name, "year_ago")) if leads else None
    if leads and (to_date := year_to_date(figures, name)) and to_date.change and to_date.change.amount:
        yield Extra(0.55 if _departs(latest, to_date.change.amount) else 0.3, name, "after", [[to_date]])
    if leads and (compound := history.compound()):
        notable = _departs(latest, compound.rate) and figures.legend.grain == "year"
        yield Extra(0.55 if notable else 0.3, name, "after", [[compound]])
    if meaning.by:
        yield from _members(figures, story, focus)
    if isinstance(few := standing.among_few(figures, moved), Breadth):
        yield Extra(focus * 0.9, name, "peers", [[few]])
    if leads and (whole := standing.parent(figures, moved)):
        yield Extra(0.8, name, "parent", [[whole]])


def _departs(latest: Fraction | None, usual: Amount) -> bool:
    return latest is not None and abs(latest - usual.value) > max(abs(usual.value) / 2, _A_DEPARTURE)


def _other_comparison(figures: Figures, moved: Movement) -> Iterator[Extra]:
    if moved.change and (other := other_comparison(figures, moved)) and other.change:
        contrary = other.change.direction != moved.change.direction
        yield Extra(
            0.8 if contrary else 0.3 if other.change.size == "small" else 0.5,
            moved.measure,
            "after",
            [[other]],
        )


def _members(figures: Figures, story: Story, focus: float) -> Iterator[Extra]:
    moved, name = story.movement, story.movement.measure
    change, level = moved.change, figures.legend.measures[name].by[0]
    breadth = (
        drivers.Members(figures, name, level).breadth(change.direction)
        if change and change.direction
        else None
    )
    if (
        breadth
        and change
        and breadth.base == change.base
        and breadth.size.value >= _MANY_MEMBERS
        and breadth.count.value > 1
    ):
        yield Extra(focus * 0.5, name, "members", [[breadth]])
    if parts := drivers.drivers(figures, moved):
        yield Extra(focus * 1.2, name, "after" if isinstance(parts[0][0], Effects) else "members", parts)
    if gaps := drivers.furthest_from_target(figures, name):
        yield Extra(focus, name, "members", [[*gaps]])
    if dominant := drivers.concentration(figures, name, level):
        yield Extra(focus * (0.25 + 0.3 * float(dominant.share.value)), name, "members", [[dominant]])


def ranks_of(figures: Figures) -> Iterator[Extra]:
    for ranking in figures.legend.ranks:
        if found := standing.rank(figures, ranking):
            yield Extra(standing.weight_of_rank(found), None, "peers", [[found]])
