"""Reads the unit and scale that a table states for its figures."""

import re
from decimal import Decimal
from typing import NamedTuple

from jobs.profile.cells import FRACTION
from jobs.profile.words import heading, in_english, parted, pattern, says
from nlg.check.precision import is_currency
from schemas.errors import UsageError

BRACKETS = re.compile(r"\s*[(（\[]([^()（）\[\]]*)[)）\]]")
_PERCENT = Decimal("0.01")
# After a figure, these would be read as millions or trillions.
_SPELT_OUT = {"mm": "millimetres", "t": "tonnes", "m2": "square metres", "m3": "cubic metres"}
_SPELT_OUT |= {"kwh": "kWh", "mwh": "MWh"}
_SPELT_OUT |= {
    "m²": _SPELT_OUT["m2"],
    "m³": _SPELT_OUT["m3"],
    "km2": "square kilometres",
    "km²": "square kilometres",
}
_SIGNS = {"R$": "BRL", "zł": "PLN", "Kč": "CZK", "₽": "RUB", "₺": "TRY"}


class Stated(NamedTuple):
    unit: str = ""
    """A currency code, percent, ratio or count. Empty if none is stated."""
    scale: Decimal = Decimal(1)
    counter: str = ""


def is_unit(text: str) -> bool:
    unit = heading(f"({in_english(text)})").unit
    return bool(unit.name or unit.worth) or any(
        says(name, text) for name in ("plain", "physical", "thousands")
    )


def states_unit(line: str) -> bool:
    """A title or a note that is short, or has its unit in brackets."""
    unit = heading(in_english(line)).unit
    in_brackets = any(is_unit(found[1]) for found in BRACKETS.finditer(line))
    return in_brackets or (bool(unit.name or unit.worth) and len(line.split()) <= 12)


def stated_in(texts: list[str], language: str) -> Stated:
    """From the first of the texts that names a unit. A later one may add the scale of the same unit."""
    name, worth, counter = "", None, ""
    for text in texts:
        if not name and (special := _special(text)):
            return special._replace(scale=worth or special.scale)
        text = re.sub(r"(?i)\b(?:chained|constant) (?:\(?\d{4}\)? )?", "", text)
        text = re.sub(r"(?i)[_ ]pct$", " %", _SIGNS.get(text.strip("()"), text))
        unit = heading(pattern("thousands").sub("thousand", in_english(text))).unit
        same = not name or not unit.name or name == unit.name or (is_currency(unit.name) and name in "$¥")
        if not (same or (unit.name in "$¥" and is_currency(name))):
            continue
        if unit.name and name in "$¥":
            name, counter = unit.name, counter or _counter(text, unit.name, language)
        worth = worth or unit.worth
        name = name or ("count" if any(says("plain", m[1]) for m in BRACKETS.finditer(text)) else "")
    name = {"$": "USD", "¥": "CNY" if language == "zh" else ""}.get(name, name)
    if name == "percent":
        return Stated(name, _PERCENT)
    return Stated(name if not name or is_currency(name) else "count", worth or Decimal(1), counter)


def answered(text: str, language: str) -> Stated:
    stated = Stated(text) if re.fullmatch("[A-Z]{3}", text) else stated_in([f"({text})"], language)
    if stated.unit or stated.scale > 1:
        return stated._replace(unit=stated.unit or "count")
    raise UsageError(
        f"Cannot read the unit {text!r}. Write a currency such as EUR or 'USD thousands', count, "
        "a quantity such as kWh, percent (for 5.2), fraction (for 0.052) or number."
    )


def _special(text: str) -> Stated | None:
    """The lexer knows no fractions, and would take the mm of rainfall for millions."""
    for inside in (*(m[1].strip() for m in BRACKETS.finditer(text)), *text.split("_")[1:][-1:]):
        if inside == FRACTION:
            return Stated("percent")
        if says("physical", inside) and inside not in ("MM", "T"):
            return Stated("count", counter=_SPELT_OUT.get(inside, inside))
    return None


def _counter(text: str, unit: str, language: str) -> str:
    """What follows a figure: the unit of a physical quantity, or what a price is for."""
    inside = next((m[1] for m in BRACKETS.finditer(text) if is_unit(m[1])), "")
    if is_currency(unit) or unit in ("percent", "points"):
        per = pattern("per").search(inside) if unit != "percent" else None
        return (per[0] if language == "zh" else per[0].replace("/", "per ")) if per else ""
    return unit if language == "zh" else parted(pattern("scale_words").sub("", inside))
