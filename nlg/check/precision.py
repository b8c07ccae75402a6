"""Whether a figure, at the precision shown and with its hedge, is honest about a value."""

from fractions import Fraction

from nlg.check.tokens import Figure
from nlg.logic.arithmetic import shown_step, significant_step

BOUNDS = {
    "over": "greater",
    "above": "greater",
    "under": "less",
    "below": "less",
    "at_least": "greater_eq",
    "at_most": "less_eq",
}
_FAMILIES = {"$": {"USD", "CAD", "AUD", "NZD", "HKD", "SGD"}, "¥": {"CNY", "JPY"}}
RELATIVE = ("percent", "points", "times", "multiples")


def is_currency(unit: str) -> bool:
    return unit.isupper() or unit in _FAMILIES


def in_unit(figure: Figure, unit: str) -> Figure | None:
    """The figure as a value in that unit, or None if it is in another."""
    shown = figure.unit
    if shown == unit:
        return figure
    if shown in ("", "digits") and unit in ("percent", "points"):
        upto = figure.upto and figure.upto / 100
        scaled = figure._replace(value=figure.value / 100, step=figure.step / 100, upto=upto)
        return scaled if figure.scale == 1 else None
    if shown in ("", "digits"):
        return figure
    if unit in ("ratio", "times"):
        return figure if shown in ("percent", "times", "multiples") else None
    if shown in RELATIVE or unit in RELATIVE:
        return None
    if unit in ("", "count"):
        return figure if not unit or not is_currency(shown) else None
    return figure if unit in _FAMILIES.get(shown, ()) or shown in _FAMILIES.get(unit, ()) else None


def fits(figure: Figure, truth: Fraction) -> bool:
    said, step, hedge = figure.value, figure.step, figure.hedge
    off = truth - said
    if figure.upto is not None:
        return -step <= off * 2 and (truth - figure.upto) * 2 <= step
    if not off:
        return hedge not in ("over", "above", "under", "below", "just_over", "odd")
    if not hedge:
        # Zero is zero, unless decimals say how nearly.
        return abs(off) * 2 <= (shown_step(said, step) if said or (step < 1 and figure.scale == 1) else 0)
    if hedge in BOUNDS:
        return (off > 0) == BOUNDS[hedge].startswith("greater")
    if hedge == "fraction":
        return abs(off) * 20 <= said
    if hedge == "multiple":
        return -said / 40 <= off <= said / 8 if said > 1 else -said / 8 <= off <= said / 20
    if hedge == "odd":
        return 0 < off < (significant_step(said, step) if step else said / 2)
    reach = _reach(said, step)
    if hedge == "about":
        return abs(off) <= max(reach, step / 2)
    reach = max(reach, min(step, abs(said) / 10))
    return 0 <= (off if hedge == "just_over" else -off) * (1 if said >= 0 else -1) <= reach


def _reach(said: Fraction, step: Fraction) -> Fraction:
    """How far "about" goes: half a step of the last digit that is not zero, and at most a tenth."""
    if not step:
        return abs(said) / 10
    significant = significant_step(said, step)
    digits = abs(said / significant)
    if digits < 100 and digits % 10 == 5 and digits > 5:
        significant *= 5
    return min(significant / 2, abs(said) / 10)


def fits_within(figure: Figure, low: Fraction, high: Fraction) -> bool:
    """Whether it fits any value strictly between two bounds. An inequality gains nothing from them."""
    if low == high or figure.hedge in BOUNDS:
        return False
    inset = (high - low) / 10**6
    nearest = min(max(figure.value, low + inset), high - inset)
    return figure.hedge in ("", "about") and fits(figure, nearest)
