"""Forms over a table of text cells, as Logic2Text has them: `all_rows`, columns by name, values as typed."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from dateutil import parser as dates

from nlg.logic.arithmetic import RELATIONS, shown_step
from nlg.logic.operations import Arg, Operations

_NUMBER = re.compile(r"(^\W*?[-−] ?)?(\d+(?:(?:, ?| , | )\d{3}(?!\d))*(?:\.\d+)?|\.\d+)")
_CLOCK = re.compile(r"(\d+(?: ?: ?\d\d){1,2})(\.\d+)?")
_MONTH = r"\b(?:jan|feb|ma[ry]|apr|ju[nl]|aug|sept?|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t?ember|o?ber)?\b"
_DATE = re.compile(
    rf"\d{{4}} ?- ?\d\d ?- ?\d\d"
    rf"|(?:\b\d\d?(?:st|nd|rd|th)? )?{_MONTH}(?: \d\d?(?:st|nd|rd|th)?\b)?(?: ?,? \d{{4}})?"
)
_TOTAL = re.compile(r"(?:grand |career |overall )?totals?\W*", re.IGNORECASE)
_SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}
# Two leap years that share no field, to tell what a date gives from what it leaves out.
_DEFAULTS = datetime(1904, 1, 1), datetime(1908, 3, 3)


class Text(NamedTuple):
    words: str
    number: Fraction | None
    step: Fraction
    day: tuple[int | None, int | None, int | None] | None


@lru_cache(maxsize=100_000)
def read_text(cell: str) -> Text:
    cell = cell.lower().strip()
    words = (
        " ".join(re.findall(r"\d+(?:\.\d+)?|[^\W\d]+|[+#]", re.sub(r"(?<=\d),(?=\d{3})", "", cell))) or cell
    )
    if found := _DATE.search(cell):
        with suppress(ValueError, OverflowError):
            a, b = (dates.parse(found[0].replace(" - ", "-"), default=d).timetuple()[:3] for d in _DEFAULTS)
            year, month, day = (x if x == y else None for x, y in zip(a, b, strict=True))
            return Text(words, Fraction(date(*a).toordinal()), Fraction(1), (year, month, day))
    # A cell that shows its working, as in "68 + 70 = 138", is worth the result.
    result = cell.rpartition("=")[2]
    clock, found = _CLOCK.search(result), _NUMBER.search(result)
    if not found:
        return Text(words, None, Fraction(), None)
    if clock and clock.start() <= found.start(2):
        seconds = sum(int(part) * 60**i for i, part in enumerate(reversed(clock[1].split(":"))))
        decimals = clock[2] or ".0"
        return Text(words, seconds + Fraction(decimals), Fraction(1, 10 ** len(clock[2] or ".") // 10), None)
    digits = re.sub("[, ]", "", found[2])
    scale = _SCALES.get(next(iter(result[found.end() :].split()), ""), 1)
    step = Fraction(scale, 10 ** len(digits.partition(".")[2]))
    return Text(words, Fraction(digits) * (-scale if found[1] else scale), step, None)


class TextTable(Operations):
    def __init__(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._columns = {read_text(name).words: i for i, name in reversed(list(enumerate(header)))}
        self._rows = list(rows)
        # A total is never ranked or summed with its parts.
        if rows and any(_TOTAL.fullmatch(cell.strip()) for cell in rows[-1][:2]):
            self._rows.pop()

    def word(self, text: str) -> Any:
        return self._rows if text == "all_rows" else read_text(text)

    def field(self, row: Any, column: Arg) -> Text | None:
        place = self._columns.get(read_text(str(column)).words)
        return None if place is None else read_text(row[place])

    def amount(self, found: Any) -> Any:
        return found.number if isinstance(found, Text) else found

    def op_hop(self, rows: Arg, column: Arg) -> Any:
        """Of rows that are level, any may be the one meant."""
        fields = tuple(field for _, field in self.column(rows, column) or ())
        level = not isinstance(rows, str) and "arg" in rows.op
        return list(fields) if level and len(fields) > 1 else next(iter(fields), None)

    def holds(self, relation: str, a: Any, b: Any) -> bool | None:
        if isinstance(a, list):
            return any(self.holds(relation, one, b) for one in a)
        if a is None or b is None:
            return None
        if relation == "not_eq":
            return not self.holds("eq", a, b)
        if relation in ("eq", "round_eq"):
            return _same(a, b, relation == "round_eq")
        x, y = self.amount(a), self.amount(b)
        if isinstance(a, Text) and isinstance(b, Text) and (a.day or b.day):
            x, y = _shared_parts(a, b)
        return x is not None and y is not None and RELATIONS[relation](x, y)


def _shared_parts(a: Text, b: Text) -> tuple[Any, Any]:
    """Two dates, cut down to the parts that both give. A bare number is a year."""
    first, second = (text.day or (text.number, None, None) for text in (a, b))
    pairs = [(x, y) for x, y in zip(first, second, strict=True) if x is not None and y is not None]
    return ([x for x, _ in pairs], [y for _, y in pairs]) if pairs else (None, None)


def _same(found: Any, said: Any, rounded: bool) -> bool:
    if isinstance(found, Text) and isinstance(said, Text):
        if found.day and said.day:
            x, y = _shared_parts(found, said)
            return x is not None and bool(x == y)
        bare = not re.search(r"[^\W\d]", found.words + said.words) and " " not in said.words
        if not bare and not rounded:
            return f" {said.words} " in f" {found.words} " or _same_words(found, said)
    x, y = (one.number if isinstance(one, Text) else one for one in (found, said))
    if not isinstance(x, Fraction) or not isinstance(y, Fraction):
        return bool(found == said)
    if not isinstance(said, Text) or (isinstance(found, Text) and not rounded):
        return x == y
    return abs(x - y) * 2 <= (shown_step(y, said.step) if rounded else said.step)


def _same_words(found: Text, said: Text) -> bool:
    """The same but for spacing, or the same number with and without its unit."""
    if found.words.replace(" ", "") == said.words.replace(" ", ""):
        return True
    alone = any(re.fullmatch(r"[\d.]+", text.words) for text in (found, said))
    return alone and found.number is not None and found.number == said.number
