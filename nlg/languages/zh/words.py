"""Chinese words that depend on a report's calendar, or on what is measured."""

import re

from schemas.calendar import Base
from schemas.legend import Legend

_PRIOR = {"day": "前一日", "week": "上周", "month": "上月", "quarter": "上季度", "year": "上年"}
_SUFFIX = re.compile(r"(?<=..)(?:省|市|(?:壮族|回族|维吾尔)?自治区|(?:股份)?有限公司)$")
# By what is measured, the words for up and for down.
MOVES = {
    "growth": (["增长"], ["下降"]),
    "price": (["上涨"], ["下跌"]),
    "rate": (["上升", "提高"], ["下降", "回落"]),
    "amount": (["增加"], ["减少"]),
    "gap": (["扩大"], ["收窄"]),
}
SPANS = {"day": "天", "week": "周", "month": "个月", "quarter": "个季度", "year": "年"}
BASES = {"annual_rate": "折年率", "year_to_date": "年初至今"}
PRICES = {"current": "按现价计算", "constant": "按不变价计算"}


def earlier(base: Base, legend: Legend) -> str:
    if base == "year_ago" and legend.grain != "year":
        return "上年同期"
    return "前一交易日" if legend.trading_days else _PRIOR[legend.grain]


def compared(base: Base, legend: Legend, to_date: bool) -> list[str]:
    named = earlier(base, legend)
    named += "同期" * (to_date and not named.endswith("同期"))
    short = [] if legend.grain in ("year", "day") else ["同比" if base == "year_ago" else "环比"]
    return [*short, f"比{named}", f"较{named}"]


def short_name(name: str) -> str:
    return _SUFFIX.sub("", name, count=1)
