"""Respells a date or a period, as people write it, in the way that the calendar reads."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import Literal

from jobs.tables.headings import read_heading
from jobs.tables.periods import merged, period_of
from nlg.check.lexer import Lexer, lexer_for
from schemas.legend import Legend
from schemas.load import PACKS, load_vocabulary
from schemas.vocabulary import Vocabulary

First = Literal["day", "month"]
FLAG = r" ?(?:[*†¹²³]+|\([a-dprPR\d]\)|\[\w\]|[prPR]\b)"
ISO = re.compile(
    r"[12]\d{3}(?:[-: ]?Q[1-4]|-W\d\d|-(?:0\d|1[0-2])"
    r"(?:-\d\d(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)?)?)?)?"
)
# A weekday, a time of day, or a footnote's flag.
_ASIDES = re.compile(
    r"^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*\.?,? |(?:,? |T)\d\d?:\d\d(?::[\d.]+)? ?(?:[AaPp][Mm])?$"
    rf"| \[YR\d{{4}}\]$|(?<=[\d年月])(?:{FLAG})$|(?<=\d)(?:st|nd|rd|th)\b"
)
_LANGUAGES = ("de", "fr", "es", "it", "nl", "pt", "sv", "da")
_SLASHED = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)(?:[-./ ]|M|(?=\d\d(?:\d\d)?$))(\d\d?)(?:[-./ ]?(\d\d?))?")
_PATTERNS = ("%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y", "%b %y", "%Y %b", "%m %Y", "%Y %m")
_NTH_QUARTER = re.compile(r"\b([1-4]) (?:\w{1,3} )?(?:quarter|quartal|kwartaal|trimestre)")
_QUARTER = re.compile(
    r"(?:(?:fy )?(?P<first>\d{4}|(?<=fy )\d\d) )?(?:q|qtr|t|quarter) (?P<nth>[1-4])"
    r"(?(first)| (?:fy )?(?P<year>\d{4}|\d\d))"
)


@cache
def every_pack() -> Vocabulary:
    return load_vocabulary(PACKS.values())


@cache
def table_lexer() -> Lexer:
    return lexer_for(Legend.blank(every_pack()))


@cache
def _english_months() -> dict[str, str]:
    from babel.dates import get_month_names

    return {
        name.casefold().rstrip("."): date(2000, month, 1).strftime("%b")
        for language in (*_LANGUAGES, "en")
        for width in ("wide", "abbreviated")
        for month, name in get_month_names(width, "format", language).items()
    } | {"mrz": "Mar", "mär": "Mar"}


def respelt(text: str, first: First | None = None) -> str | None:
    """None if it names no period, or if it takes `first` to tell the day from the month."""
    if ISO.fullmatch(text):
        return text
    return _respelt(_ASIDES.sub("", " ".join(text.split())), first)


@lru_cache(maxsize=100_000)
def _respelt(text: str, first: First | None) -> str | None:
    try:
        if found := _SLASHED.fullmatch(text):
            order = "%d %m" if first == "day" else "%m %d"
            day = datetime.strptime(" ".join(found.groups()), f"{order} %{'Y' if found[3][2:] else 'y'}")
            return day.date().isoformat() if first else None
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part or 1) for part in found.groups())).isoformat()[: 10 if found[3] else 7]
    except ValueError:
        return None
    words = re.findall(r"[^\W\d]+|\d+", re.sub(r" 0(?=\d\d$)", " ", text.casefold()))
    plain = " ".join(_english_months().get(word, word) for word in words if word != "de")
    if found := _QUARTER.fullmatch(_NTH_QUARTER.sub(r"q \1", plain)):
        return f"{(found['year'] or found['first']).rjust(3, '0').rjust(4, '2')}-Q{found['nth']}"
    if found := re.fullmatch(r"(\d{4}) w (\d\d?)", plain):
        return f"{found[1]}-W{found[2]:0>2}"
    for pattern in _PATTERNS:
        with suppress(ValueError):
            return datetime.strptime(plain, pattern).date().isoformat()[: 10 if "%d" in pattern else 7]
    heading = read_heading(text, table_lexer())
    when = merged(heading.times) if len({when.year for when in heading.times} - {0}) == 1 else None
    period = period_of(when) if when and not heading.keys and not heading.forecast else None
    return period.label if period and ISO.fullmatch(period.label) else None


def orders(cells: Iterable[str]) -> list[First | None]:
    """Those under which every date such as 01/02/2026 can be read, or `[None]` if there is no such date."""
    slashed = {day for cell in cells if _SLASHED.fullmatch(day := _ASIDES.sub("", cell))}
    both: list[First | None] = ["day", "month"]
    return [first for first in both if all(respelt(cell, first) for cell in slashed)] if slashed else [None]
