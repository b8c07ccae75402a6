"""Prints figures, and scans them back."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal
from fractions import Fraction
from functools import cache

from babel.numbers import get_currency_symbol

from nlg.languages.interface import Figure
from nlg.logic.arithmetic import relation

_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6}
_MAX_EXTRA_DIGITS = 24
_DIGITS = r"(?:\d{1,3}(?:,\d{3}){1,12}|\d{1,40})"
# A figure must not run on into something that the scanner would leave unread.
_END = r"(?!\w|[.,]\d)"


@cache
def _symbol(currency: str) -> str:
    symbol: str = get_currency_symbol(currency, "en_US")
    return f"{symbol} " if symbol[-1].isalpha() else symbol


def _rounded(number: Fraction, unit: str, extra: int) -> tuple[str, Fraction]:
    """The text at the usual precision plus `extra` digits, and the value that it shows."""
    size, suffix, scale, places = abs(number), "", Fraction(1), 2
    if unit in ("percent", "points"):
        suffix, scale, places = "%" if unit == "percent" else " percentage points", Fraction(1, 100), 1
    elif unit != "ratio":
        places = 0 if size >= 1000 or size.denominator == 1 else 2
        for word, amount in _SCALES.items():
            # 999,970 is 1.0 million, and 999,970,000 is 1.0 billion.
            if size * 20_000 >= amount * 19_999:
                suffix, scale, places = f" {word}", Fraction(amount), 1
                break
    places += extra
    step = scale / 10**places
    units = int(size / step + Fraction(1, 2))
    digits = f"{Decimal(f'{units}e-{places}'):,f}"
    sign = "-" if number < 0 and units else ""
    return f"{sign}{_symbol(unit) if unit.isupper() else ''}{digits}{suffix}", (
        -units if sign else units
    ) * step


def _fewest_digits(enough: Callable[[int], bool]) -> int:
    return next((extra for extra in range(_MAX_EXTRA_DIGITS) if enough(extra)), _MAX_EXTRA_DIGITS)


def format_figure(number: Fraction, unit: str, apart_from: Iterable[Fraction] = ()) -> str:
    """Adds digits until the figure shows on the right side of zero and of each number in `apart_from`."""
    others = [Fraction(), *apart_from]

    def enough(extra: int) -> bool:
        shown = _rounded(number, unit, extra)[1]
        return all(relation(shown, other) == relation(number, other) for other in others)

    return _rounded(number, unit, _fewest_digits(enough))[0]


def format_exact(number: Fraction, unit: str) -> str:
    extra = _fewest_digits(lambda extra: _rounded(number, unit, extra)[1] == number)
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


class NumberScanner:
    def __init__(self, units: Iterable[str]) -> None:
        self._currencies = {_symbol(unit): unit for unit in units if unit.isupper()}
        signs = "|".join(map(re.escape, sorted({*self._currencies, *"$€£¥"}, key=len, reverse=True)))
        self._pattern = re.compile(
            rf"(?P<own>\d{{1,9}}(?:\.\d{{1,9}})?)-(?P<theirs>\d{{1,9}}(?:\.\d{{1,9}})?){_END}"
            rf"|(?P<ordinal>{_DIGITS})(?:st|nd|rd|th){_END}"
            rf"|(?P<minus>-)?(?P<sign>{signs})?(?P<digits>{_DIGITS}(?:\.\d{{1,40}})?)"
            rf"(?: (?P<scale>{'|'.join(_SCALES)}))?(?P<percent>%| percentage points?)?{_END}",
            re.ASCII,
        )

    def scan(self, text: str, at: int) -> tuple[int, str, tuple[Figure, ...]] | None:
        """The end, kind and figures of the number that starts at `at`."""
        match = self._pattern.match(text, at)
        if not match or (match["sign"] and match["percent"]):
            return None
        if match["own"]:
            return match.end(), "SCORE", (_figure(match["own"]), _figure(match["theirs"]))
        if match["ordinal"]:
            return match.end(), "ORDINAL", (_figure(match["ordinal"]),)
        scale = Fraction(_SCALES.get(match["scale"], 1))
        unit = self._currencies.get(match["sign"], match["sign"] or "")
        if match["percent"]:
            scale, unit = scale / 100, "percent" if match["percent"] == "%" else "points"
        value, step, _ = _figure(match["digits"])
        return (
            match.end(),
            "FIGURE",
            (Figure(value * (-scale if match["minus"] else scale), step * scale, unit),),
        )


def _figure(digits: str) -> Figure:
    whole, _, decimals = digits.replace(",", "").partition(".")
    step = Fraction(1, 10 ** len(decimals))
    return Figure(int(whole + decimals) * step, step)
