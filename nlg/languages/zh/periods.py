"""Names periods, and scans their names back."""

import re
from datetime import date

from nlg.languages.reading import When, two_years, whole_months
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
_PART = re.compile(
    rf"(?P<one>首日)|前(?P<days>\d{{1,3}}|{_SMALL})[天日]"
    rf"|[(（]截至(?P<month>{_SMALL})月(?P<day>{_SMALL})日[)）]"
)
_TO_DAY = re.compile(rf"[-—~至到](?:(?P<month>{_SMALL})月)?(?P<day>{_SMALL})[日号]")
PERIOD_STARTS = frozenset("一二三四五六七八九十第上下前周星")


def scan_period(text: str, at: int) -> tuple[int, When] | None:
    if not (whole := _scan_whole(text, at)):
        return None
    end, when = whole
    if when.day == 1 and (to := _TO_DAY.match(text, end)) and _number(to["month"]) in (0, when.month):
        return to.end(), When(when.year, when.month, months=1, days=_number(to["day"]))
    if when.day or when.weekday or not (part := _PART.match(text, end)):
        return whole
    if part["month"]:
        return part.end(), when._replace(through=(_number(part["month"]), _number(part["day"])))
    return part.end(), when._replace(days=_number(part["days"]) or 1)


def _number(said: str | None) -> int:
    return int(numeral(said or "0") or 0)


def _scan_whole(text: str, at: int) -> tuple[int, When] | None:
    found = _PERIOD.match(text, at)
    if not found or found.end() == at or found.start("end") == at:
        return None

    def part(name: str) -> int:
        return _number(found[name])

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
    name, stop = _whole(period), period.through
    if not stop or stop == period.end:
        return name
    if (months := whole_months(period)) > 1:
        return f"{name}1至{months}月"
    if period.grain in ("quarter", "year"):
        return f"{name}（截至{stop.month}月{stop.day}日）"
    days = (stop - period.start).days + 1
    if days == 1:
        return f"{name}首日"
    return f"{name}1日至{days}日" if period.grain == "month" and not period.fiscal else f"{name}前{days}天"


def _whole(period: Period) -> str:
    if period.is_season:
        return f"{period.label}年度"
    year, _, part = period.label.partition("-")
    year += "财年" if period.fiscal and period.grain != "month" else "年"
    match period.grain:
        case "day":
            return format_day(period.start)
        case "week":
            return f"{year}第{int(part[1:])}周"
        case "month":
            return f"{year}{int(part)}月"
        case "quarter":
            return f"{year}{'第' * period.fiscal}{'一二三四'[int(part[1:]) - 1]}季度"
    return year
