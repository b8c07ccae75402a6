"""Scans the names of periods."""

import re
from datetime import date

from nlg.languages.reading import When, two_years
from nlg.languages.zh.numbers import numeral
from schemas.calendar import Period

_YEAR = r"(?:1[89]|2[01])\d\d|[一二][九〇零][〇零一二三四五六七八九]{2}"
_SMALL = r"\d\d?|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九]"
_WEEKDAYS = "一二三四五六日"
_PERIOD = re.compile(
    rf"(?P<first>\d{{4}})年?[-—/~](?P<next>\d{{4}}|\d\d)(?:年度?|财年|赛季)"
    rf"|(?:周|星期)(?P<weekday>[{_WEEKDAYS}])"
    rf"|(?:(?P<year>{_YEAR}) ?(?:财年|年度?|赛季) ?(?:全年)?)?(?:"
    rf"(?:1|一)月?[-—~至到](?P<to_date>{_SMALL})月份?|前(?P<quarters>[两二三])个?季度|前(?P<months>{_SMALL})个月"
    rf"|(?P<month>{_SMALL}) ?月份? ?(?:(?P<day>{_SMALL}) ?[日号])?"
    rf"|第?(?P<quarter>[1-4一二三四])季度|(?P<half>[上下])半年|第(?P<week>{_SMALL})周"
    r")?(?P<end>年?[末底])?"
)
PERIOD_STARTS = frozenset("一二三四五六七八九十第上下前周星")


def scan_period(text: str, at: int) -> tuple[int, When] | None:
    found = _PERIOD.match(text, at)
    if not found or found.end() == at or found.start("end") == at:
        return None

    def part(name: str) -> int:
        return int(numeral(found[name] or "0") or 0)

    year, end = part("year"), found.end()
    if found["first"]:
        return (end, when) if (when := two_years(part("first"), found["next"])) else None
    if found["weekday"]:
        return end, When(weekday=_WEEKDAYS.index(found["weekday"]) + 1)
    if months := part("to_date") or part("months") or 3 * part("quarters"):
        return end, When(year, months=months, nth=int(months < 12))
    if found["month"]:
        return end, When(year, part("month"), part("day"), months=0 if found["day"] else 1)
    if found["quarter"]:
        return end, When(year, months=3, nth=part("quarter"), at_end=bool(found["end"]))
    if found["half"]:
        return end, When(year, months=6, nth=1 if found["half"] == "上" else 2, at_end=bool(found["end"]))
    if found["week"]:
        return end, When(year, nth=part("week"))
    return end, When(year, months=12, at_end=bool(found["end"]))


def format_day(day: date) -> str:
    return f"{day.year}年{day.month}月{day.day}日"


def format_period(period: Period) -> str:
    year, _, part = period.label.partition("-")
    name = f"{year}财年" if period.fiscal and period.grain != "month" else f"{year}年"
    if period.grain == "day":
        return format_day(period.end)
    if period.grain == "quarter":
        return f"{name}{'第' * period.fiscal}{'一二三四'[int(part[1:]) - 1]}季度"
    return {"year": name, "month": f"{name}{part.lstrip('0')}月", "week": f"{name}第{part.lstrip('W0')}周"}[
        period.grain
    ]
