"""Respells a date or a period, as people write it, in the way that the calendar reads."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Literal

from jobs.tables.headings import read_heading
from jobs.tables.periods import merged, period_of
from nlg.check.lexer import Lexer, lexer_for
from schemas.legend import Legend
from schemas.load import PACKS, load_vocabulary
from schemas.vocabulary import Vocabulary

First = Literal["day", "month"]
ISO = re.compile(
    r"[12]\d{3}(?:[-: ]?Q[1-4]|-W\d\d|-(?:0\d|1[0-2])"
    r"(?:-\d\d(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:Z|UTC|[-+]\d\d(?::?\d\d)?)?)?)?)?"
)
_CLOCK = re.compile(r",? \d\d?:\d\d(?::[\d.]+)? ?(?:[AP]M)?$| \[YR\d{4}\]$")
_SLASHED = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4}|\d\d)")
_YEAR_FIRST = re.compile(r"((?:19|20)\d\d)(?:[-./ ]|M|(?=\d\d(?:\d\d)?$))(\d\d?)(?:[-./ ]?(\d\d?))?")
_SHORT_YEARS = ("%d-%b-%y", "%d %b %y", "%b-%y", "%d-%b-%Y", "%b-%Y", "%m/%Y", "%m.%Y", "%m-%Y")


@cache
def every_pack() -> Vocabulary:
    return load_vocabulary(PACKS.values())


@cache
def table_lexer() -> Lexer:
    return lexer_for(Legend.blank(every_pack()))


def respelt(text: str, first: First | None = None) -> str | None:
    """None if it names no period, or if it takes `first` to tell the day from the month."""
    if ISO.fullmatch(text):
        return text
    text = _CLOCK.sub("", text)
    try:
        if found := _SLASHED.fullmatch(text):
            order = "%d %m" if first == "day" else "%m %d"
            day = datetime.strptime(" ".join(found.groups()), f"{order} %{'Y' if found[3][2:] else 'y'}")
            return day.date().isoformat() if first else None
        if found := _YEAR_FIRST.fullmatch(text):
            return date(*(int(part or 1) for part in found.groups())).isoformat()[: 10 if found[3] else 7]
    except ValueError:
        return None
    for pattern in _SHORT_YEARS:
        with suppress(ValueError):
            return datetime.strptime(text, pattern).date().isoformat()[: 10 if "%d" in pattern else 7]
    heading = read_heading(text, table_lexer())
    when = merged(heading.times) if len({when.year for when in heading.times} - {0}) == 1 else None
    period = period_of(when) if when and not heading.keys and not heading.forecast else None
    return period.label if period and ISO.fullmatch(period.label) else None


def orders(cells: Iterable[str]) -> list[First | None]:
    """Those under which every date such as 01/02/2026 can be read, or `[None]` if there is no such date."""
    slashed = [cell for cell in cells if _SLASHED.fullmatch(_CLOCK.sub("", cell))]
    both: list[First | None] = ["day", "month"]
    return [first for first in both if all(respelt(cell, first) for cell in slashed)] if slashed else [None]
