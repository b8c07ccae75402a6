"""Names periods, and scans their names back."""

import re
from datetime import date
from functools import cache

from nlg.languages.reading import When, two_years, whole_months
from schemas.calendar import Period

# Not the calendar module's names, which follow the machine's locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_QUARTERS = ("first", "second", "third", "fourth")
_SHORT = [name[:3].lower() for name in _MONTHS]
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_COUNTS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven")
_COUNT = rf"{'|'.join(_COUNTS)}|\d{{1,3}}"
_LENGTHS = {"three": 3, "six": 6, "nine": 9, "twelve": 12, "3": 3, "6": 6, "9": 9, "12": 12}
_NAMES = f"{'|'.join(_MONTHS).lower()}|sept|{'|'.join(_SHORT)}"
_YEAR = r"(?:1[89]|2[01])\d\d"
_FISCAL = r"(?:(?:fiscal|financial|calendar|full)(?:[ -]years?)?|fy|f|years?) ?"
_OF_YEAR = (
    rf"(?:(?:,? |-|:| of | in )(?:the )?(?:(?:{_FISCAL})?(?P<year>{_YEAR})|(?:fy ?|')(?P<short>\d\d)))?"
)
_ENDED = (
    rf"(?:(?:(?:fiscal |financial )?(?P<unit>year|quarter|month|week)s?"
    rf"|(?P<length>{'|'.join(_LENGTHS)})[ -]months?"
    r"(?: periods?)?|(?P<weeks>5[23])[ -]weeks?(?: periods?)?|periods?) (?:ended|ending|to)(?: on)? )?"
)
_END = r"(?![\w%]|[.,]\d)"
_PATTERNS = [
    rf"(?P<year>{_YEAR})[-/](?P<number>\d\d?)[-/](?P<day>\d\d?)",
    rf"{_ENDED}(?P<day>\d\d?)(?:st|nd|rd|th)?[ -](?:of )?(?P<month>{_NAMES})\b\.?{_OF_YEAR}",
    rf"{_ENDED}(?P<month>{_NAMES})\b(?:\.?(?= ?\d))?(?: (?P<day>\d\d?)(?:st|nd|rd|th)?{_END}(?! ?(?:%|per)))?"
    rf"(?: ?,(?= ?{_YEAR}))?(?:(?<=,)(?P<tight>{_YEAR}))?{_OF_YEAR}",
    rf"(?:(?:{_FISCAL})?(?P<year>{_YEAR})[-: ]?)?(?P<letter>[qh])(?P<index>[1-4])",
    rf"(?:(?:{_FISCAL})?(?P<year>{_YEAR})(?:'s)? )?(?P<place>first|second|third|fourth|final|1st|2nd|3rd|4th)"
    r"(?: fiscal)?(?: ?- ?| )(?P<letter>q|h)(?:uarter|alf)",
    rf"(?P<index>[1-4])(?P<letter>[qh]) ?(?:(?P<year>{_YEAR})|(?P<short>\d\d))?",
    rf"first (?P<first>{'|'.join(_COUNTS)}|[2-9]|1[01]) months{_OF_YEAR}",
    rf"week (?P<week>\d\d?){_OF_YEAR}",
    rf"(?P<year>{_YEAR})-?w(?P<week>\d\d)",
    rf"(?:{_FISCAL})?(?P<year>{_YEAR}) ?[-/] ?(?P<next>{_YEAR}|\d\d)(?: season)?",
    rf"(?P<fiscal>{_FISCAL})?(?P<year>{_YEAR})",
    r"(?P<fiscal>fy ?|f|fiscal (?:year )?)'?(?P<short>\d\d)",
    rf"(?P<weekday>{'|'.join(_WEEKDAYS)})",
]
_AT_END = r"(?:(?:the )?(?P<end>(?:year[- ])?end(?: of |[- ])(?:the )?))?"
_YEAR_AFTER = re.compile(rf"{_OF_YEAR}{_END}")
_FIRST_DAYS = re.compile(rf"first (?:day|(?P<days>{_COUNT}) days) of (?:the )?")
_THROUGH = re.compile(rf" through (?P<month>{_NAMES}) (?P<day>\d\d?){_END}(?!,? {_YEAR})")
PERIOD_STARTS = frozenset(
    (*_NAMES.split("|"), *_WEEKDAYS, *_QUARTERS, *_LENGTHS, "final", "q", "h", "f", "fy", "end", "full")
) | {"fiscal", "financial", "calendar", "year", "years", "quarter", "quarters", "month", "week", "period"}


@cache
def _scanners() -> tuple[re.Pattern[str], list[re.Pattern[str]]]:
    """One pattern that says quickly which of the others matches."""
    plain = (re.sub(r"\(\?P<\w+>", "(?:", pattern) for pattern in _PATTERNS)
    which = re.compile(_AT_END + "(?:" + "|".join(f"({pattern}){_END}" for pattern in plain) + ")")
    return which, [re.compile(f"{_AT_END}(?:{pattern}){_END}") for pattern in _PATTERNS]


def scan_period(text: str, at: int) -> tuple[int, When] | None:
    """The period whose name starts at `at` in lower-case text."""
    if first := _FIRST_DAYS.match(text, at):
        whole, days = _scan_whole(text, first.end()), _count(first["days"] or "1")
        return (whole[0], whole[1]._replace(days=days)) if whole and days else None
    whole = _scan_whole(text, at)
    if whole and whole[1].months > 1 and (stop := _THROUGH.match(text, whole[0])):
        return stop.end(), whole[1]._replace(through=(_month(stop["month"]), int(stop["day"])))
    return whole


def _count(said: str) -> int:
    return int(said) if said.isdigit() else _COUNTS.index(said) + 2


def _month(name: str) -> int:
    return _SHORT.index(name[:3]) + 1


def _scan_whole(text: str, at: int) -> tuple[int, When] | None:
    which, patterns = _scanners()
    if not (quick := which.match(text, at)) or not quick.lastindex:
        return None
    found = patterns[quick.lastindex - 2].match(text, at)
    assert found
    part, end = {name: said for name, said in found.groupdict().items() if said}, found.end()
    if "letter" in part and "year" not in part and (after := _YEAR_AFTER.match(text, end)):
        part, end = part | {name: said for name, said in after.groupdict().items() if said}, after.end()
    year = int(part.get("year") or part.get("tight") or 0) or (
        2000 + int(part["short"]) if "short" in part else 0
    )
    if "next" in part:
        return (end, when) if (when := two_years(year, part["next"])) else None
    if "weekday" in part:
        return end, When(weekday=_WEEKDAYS.index(part["weekday"]) + 1)
    if "letter" in part:
        place = part.get("place", "")
        months = 3 if part["letter"] == "q" else 6
        index = _QUARTERS.index(place) + 1 if place in _QUARTERS else 12 // months if place == "final" else 0
        return end, When(year, months=months, nth=index or int(part.get("index") or place[0]))
    if "week" in part:
        return end, When(year, nth=int(part["week"]))
    if "first" in part:
        return end, When(year, months=_count(part["first"]), nth=1, at_end="end" in part)
    month = _month(part["month"]) if "month" in part else int(part.get("number", 0))
    day, length = int(part.get("day", 0)), _LENGTHS.get(part.get("length", ""), 0)
    if not month:
        return end, When(year, months=12, at_end="end" in part)
    length = length or {"year": 12, "quarter": 3, "month": 1}.get(
        part.get("unit", ""), 12 * ("weeks" in part)
    )
    return end, When(year, month, day, months=length or (0 if day else 1))


def format_day(day: date) -> str:
    return f"{_MONTHS[day.month - 1]} {day.day}, {day.year}"


def format_period(period: Period) -> str:
    name, stop = _whole(period), period.through
    if not stop or stop == period.end:
        return name
    if (months := whole_months(period)) > 1:
        return f"the first {_COUNTS[months - 2]} months of {name}"
    if period.grain in ("quarter", "year"):
        return f"{name} through {_MONTHS[stop.month - 1]} {stop.day}"
    days = (stop - period.start).days + 1
    if days == 1:
        return f"the first day of {name}"
    return f"the first {_COUNTS[days - 2] if days < 10 else days} days of {name}"


def _whole(period: Period) -> str:
    if period.is_season:
        return period.label
    year, _, part = period.label.partition("-")
    year = f"fiscal {year}" if period.fiscal and period.grain != "month" else year
    match period.grain:
        case "day":
            return format_day(period.start)
        case "week":
            return f"week {int(part[1:])} of {year}"
        case "month":
            return f"{_MONTHS[int(part) - 1]} {year}"
        case "quarter":
            return f"the {_QUARTERS[int(part[1:]) - 1]} quarter of {year}"
    return year
