"""How much a fact is worth saying."""

from nlg.logic.statements import Movement
from schemas.legend import Legend

# The change that counts for half as much as any can: a tenth, or a percentage point.
_MIDDLING_GROWTH = 0.1
_MIDDLING_POINTS = 0.01
_FOR_BEING_LISTED = 0.4
_FIRST_MEASURE = 1.8
_LATER_SECTIONS = 0.8


def weight_of_measure(legend: Legend, name: str) -> float:
    first = next(iter(legend.sections), [])
    by_place = _FIRST_MEASURE if first[:1] == [name] else 1 if name in first else _LATER_SECTIONS
    return float(legend.measures[name].importance) * by_place


def score_of_change(moved: Movement) -> float:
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
