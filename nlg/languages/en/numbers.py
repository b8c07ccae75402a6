"""Prints figures, and reads numbers that are spelt out."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from text_to_num import text2num

from nlg.languages.reading import Spelt
from nlg.languages.rounding import fewest_digits, round_half_up, told_apart

_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_UNITS = "one|two|three|four|five|six|seven|eight|nine"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_PLACES = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_ORDINALS = {word: i + 1 for i, word in enumerate(_PLACES.split())}
_ORDINALS |= {f"{word[:-1]}ieth": 10 * i + 20 for i, word in enumerate(_TENS.split("|"))}
_PARTS = {word: n for word, n in _ORDINALS.items() if n > 2} | {"quarter": 4, "half": 2}
_SMALL = rf"(?:(?:{_TENS})(?:(?: ?- ?| )(?:{_UNITS})\b)?|{_TEENS}|{_UNITS}|zero)"
_NOT_A_PART = r"(?! ?-? ?(?:earlier|ago|before|later|straight|consecutive|successive|in a row|running|place))"
_SPELT = re.compile(
    rf"(?:(?:(?P<tens>{_TENS})[- ])?(?P<ordinal>{'|'.join(_ORDINALS)})"
    rf"|(?P<count>an?|{_SMALL})(?:(?: ?- ?| )(?P<part>{'|'.join(_PARTS)})s?\b{_NOT_A_PART}"
    rf"|(?<!a)(?<!an) (?:in|out of)(?: every)? (?P<of>{_SMALL}))"
    rf"|(?P<half>half(?: a(?= |$))?)"
    rf"|(?P<whole>{_SMALL}(?: hundred(?:(?: and)? {_SMALL})?)?)(?P<and_half> and a half)?)\b"
)
NUMBER_STARTS = frozenset({*f"{_UNITS}|{_TENS}|{_TEENS}|zero|half|a|an".split("|"), *_ORDINALS})


@cache
def _symbol(currency: str) -> str:
    from babel.numbers import get_currency_symbol

    symbol: str = get_currency_symbol(currency, "en_US")
    return f"{symbol} " if symbol[-1].isalpha() else symbol


def _rounded(number: Fraction, unit: str, extra: int) -> tuple[str, Fraction]:
    """The text at the usual precision plus `extra` digits, and the value that it shows."""
    size, suffix, scale, places = abs(number), "", Fraction(1), 2
    if unit in ("percent", "points"):
        suffix, scale, places = "%" if unit == "percent" else " percentage points", Fraction(1, 100), 1
    elif unit not in ("ratio", "times"):
        places = 0 if size >= 1000 or size.denominator == 1 else 2
        for word, amount in _SCALES.items():
            # 999,970 is 1.0 million, and 999,970,000 is 1.0 billion.
            if size * 20_000 >= amount * 19_999:
                suffix, scale, places = f" {word}", Fraction(amount), 1 + (word == "trillion")
                break
    places += extra
    step = scale / 10**places
    units, digits = round_half_up(size / scale, places, ",")
    sign = "-" if number < 0 and units else ""
    currency = _symbol(unit) if unit.isupper() else unit if unit in ("$", "¥") else ""
    return f"{sign}{currency}{digits}{suffix}", (-units if sign else units) * step


def format_figure(number: Fraction, unit: str, apart_from: Iterable[Fraction] = ()) -> str:
    return told_apart(_rounded, number, unit, apart_from)


def format_exact(number: Fraction, unit: str) -> str:
    extra = fewest_digits(lambda extra: _rounded(number, unit, extra)[1] == number)
    return _rounded(number, unit, extra)[0].replace(".0%", "%")


def format_move(now: Fraction, before: Fraction, unit: str, limits: Iterable[Fraction]) -> tuple[str, str]:
    """Two levels, printed so that they differ as the values do."""
    middle = [(now + before) / 2]
    same = _rounded(now, unit, 0)[1] == _rounded(before, unit, 0)[1]
    apart = middle if same else []
    return format_figure(now, unit, [*apart, *limits]), format_figure(before, unit, apart)


def format_ordinal(rank: int) -> str:
    suffix = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{suffix}"


def spell_count(count: Fraction) -> str:
    return _UNITS.split("|")[int(count) - 1] if 0 < count < 10 else f"{int(count):,}"


def spell_ordinal(rank: Fraction) -> str:
    return _PLACES.split()[int(rank) - 1] if 0 < rank < 10 else format_ordinal(int(rank))


def scan_number(text: str, at: int) -> tuple[int, Spelt] | None:
    """A number in words, or a fraction, that starts at `at` in lower-case text."""
    found = _SPELT.match(text, at)
    if not found:
        return None
    if found["ordinal"]:
        tens = _cardinal(found["tens"]) if found["tens"] else 0
        return found.end(), Spelt("ORDINAL", Fraction(tens + _ORDINALS[found["ordinal"]]))
    if found["half"]:
        return found.end(), Spelt("FRACTION", Fraction(1, 2))
    parts = _PARTS.get(found["part"] or "") or (found["of"] and _cardinal(found["of"]))
    count = 1 if found["count"] in ("a", "an") else _cardinal(found["count"] or found["whole"])
    if count is None or (found["count"] and not parts):
        return found.end(), Spelt("UNREADABLE", Fraction())
    if parts:
        return found.end(), Spelt("FRACTION", Fraction(count, parts))
    if found["and_half"]:
        return found.end(), Spelt("FIGURE", count + Fraction(1, 2), Fraction(1, 10))
    return found.end(), Spelt("FIGURE", Fraction(count))


@lru_cache(maxsize=4096)
def _cardinal(words: str) -> Any:
    try:
        return text2num(words.replace("-", " "), "en")
    except ValueError:
        return None
