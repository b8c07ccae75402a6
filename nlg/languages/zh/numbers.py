"""Prints figures, and reads numbers that are written in characters."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from nlg.languages.reading import Spelt
from nlg.languages.rounding import fewest_digits, round_half_up, told_apart

# Bulletins give even a province's output in 亿.
_SCALES = {"亿": 10**8, "万": 10**4}
_IN_FULL = 500_000
_CURRENCIES = {
    "CNY": "元",
    "¥": "元",
    "USD": "美元",
    "$": "美元",
    "EUR": "欧元",
    "GBP": "英镑",
    "JPY": "日元",
}
_DIGITS = "零〇一二两三四五六七八九"
_WHOLE = rf"[{_DIGITS}十](?:[{_DIGITS}十百千]|[万亿](?=[{_DIGITS}])){{0,24}}"
NUMERAL = rf"(?:{_WHOLE}(?:点[{_DIGITS}]{{1,12}})?)"
_ANY = rf"(?:{NUMERAL}|\d{{1,12}}(?:\.\d{{1,12}})?)"
# A numeral is a number only before a word that counts. Elsewhere, as in 四川 and 一般, it is part of a name.
_COUNTS = "万亿元美欧港个倍类项家支名位人场分球次年月季周天吨户件辆台省市大胜负平连多余种只笔条份轮战强甲"
_SPELT = re.compile(
    rf"第(?P<place>{_ANY})[位名]?|(?P<base>[百千{_DIGITS}十]{{1,4}})分之(?P<part>{_ANY})"
    rf"|翻了?(?P<doublings>{_ANY})?番(?P<more>多|还多)?|(?P<tenths>{_ANY})成(?P<rest>[{_DIGITS}半])?(?![本交员])"
    rf"|(?P<half>一半|半数)|(?P<whole>{NUMERAL})(?=[{_COUNTS}%]|(?<=[{_DIGITS}十百千]{{2}}))"
)
NUMBER_STARTS = frozenset(f"{_DIGITS}十百千第翻半")


@lru_cache(maxsize=4096)
def numeral(text: str) -> Fraction | None:
    if text[0].isascii():
        return Fraction(text)
    if text in ("百", "千"):
        text = f"一{text}"
    from cn2an import cn2an

    try:
        return Fraction(str(cn2an(text, "smart")))
    except (ValueError, LookupError):
        return None


def _step(text: str) -> Fraction:
    return Fraction(1, 10 ** len(re.split("[.点]|$", text, maxsplit=1)[1]))


def scan_number(text: str, at: int) -> tuple[int, Spelt] | None:
    found = _SPELT.match(text, at)
    if not found:
        return None
    said = found["place"] or found["part"] or found["doublings"] or found["tenths"] or found["whole"] or "1"
    number, base = numeral(said), numeral(found["base"] or "1")
    if number is None or not base or (found["doublings"] and number not in range(20)):
        spelt = Spelt("UNREADABLE", Fraction())
    elif found["place"]:
        spelt = Spelt("ORDINAL", number)
    elif found["half"]:
        spelt = Spelt("FRACTION", Fraction(1, 2))
    elif base >= 100:
        spelt = Spelt("FIGURE", number / base, _step(said) / base, "percent")
    elif found["base"]:
        spelt = Spelt("FRACTION", number / base)
    elif found["tenths"]:
        rest = Fraction(5) if found["rest"] == "半" else numeral(found["rest"] or "0") or Fraction()
        step = Fraction(1, 100) if rest else _step(said) / 10
        # 一成 is not 14%, but 一成多 runs up to two.
        step = step if text.startswith(("多", "有余"), found.end()) else min(step, number / 50)
        spelt = Spelt("FIGURE", number / 10 + rest / 100, step, "percent")
    elif found["whole"]:
        spelt = Spelt("FIGURE", number, _step(said))
    else:
        times = Fraction(2 ** int(number))
        spelt = Spelt("FIGURE", times, times, "times", "odd" if found["more"] else "multiple")
    return found.end(), spelt


def _rounded(number: Fraction, unit: str, extra: int) -> tuple[str, Fraction]:
    size, scale, places = abs(number), Fraction(1), 2
    suffix = {"percent": "%", "points": "个百分点", "times": "倍"}.get(unit, "")
    if unit in ("percent", "points"):
        scale, places = Fraction(1, 100), 1
    elif unit not in ("ratio", "times"):
        places = 0 if size >= 1000 or size.denominator == 1 else 2
        word = next((word for word, amount in _SCALES.items() if size * 200 >= amount * 199), "")
        # A sum such as income per head is given in full.
        if word and not (unit in _CURRENCIES and size < _IN_FULL):
            scale, places = Fraction(_SCALES[word]), 1 if size >= 100 * _SCALES[word] else 2
        suffix = word * (scale > 1) + _CURRENCIES.get(
            unit, f" {unit}" if unit.isupper() else "" if unit.isascii() else unit
        )
    units, digits = round_half_up(size / scale, places + extra)
    if scale > 1 and units * scale == size * 10 ** (places + extra):
        digits = digits.rstrip("0").rstrip(".")
    sign = -1 if number < 0 and units else 1
    return f"{'-' * (sign < 0)}{digits}{suffix}", sign * units * scale / 10 ** (places + extra)


def format_figure(number: Fraction, unit: str, apart_from: Iterable[Fraction] = ()) -> str:
    return told_apart(_rounded, number, unit, apart_from)


def format_exact(number: Fraction, unit: str) -> str:
    extra = fewest_digits(lambda extra: _rounded(number, unit, extra)[1] == number)
    return re.sub(r"\.0+(?!\d)", "", _rounded(number, unit, extra)[0])


def format_ordinal(rank: int) -> str:
    return f"第{rank}位"
