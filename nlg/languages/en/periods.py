"""Names periods, and scans their names back."""

import re
from datetime import date

from schemas.calendar import Period

# Not the calendar module's names, which follow the machine's locale.
_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
_QUARTERS = ("first", "second", "third", "fourth")
_YEAR = r"(?:fiscal )?[12]\d{3}"
PERIOD = re.compile(
    rf"(?:the (?:{'|'.join(_QUARTERS)}) quarter of {_YEAR}|week \d\d? of {_YEAR}"
    rf"|(?:{'|'.join(_MONTHS)})(?P<day> \d\d?,)? {_YEAR}|{_YEAR})(?![\w%]|[.,-]\d)",
    re.IGNORECASE | re.ASCII,
)


def format_day(day: date) -> str:
    return f"{_MONTHS[day.month - 1]} {day.day}, {day.year}"


def format_period(period: Period) -> str:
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
