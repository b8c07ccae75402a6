"""Reads what one row covers from the spacing of the dates."""

from datetime import date, timedelta
from itertools import pairwise
from math import gcd

from schemas.calendar import Grain

# A month's first or last business day is at most this far from its edge.
_EDGE_DAYS = 4


def row_grain(dates: set[date], reports: Grain) -> Grain:
    days = sorted(dates)
    gaps = [(later - earlier).days for earlier, later in pairwise(days)]
    if len(days) >= 3 and min(gaps) >= 25:
        return "year" if min(gaps) >= 350 else "quarter" if min(gaps) >= 84 else "month"
    edge = 1 if reports in ("day", "week") else _EDGE_DAYS
    if all(day.day <= edge for day in days) or all((day + timedelta(edge)).day <= edge for day in days):
        months = sorted({day.year * 12 + day.month for day in days})
        if step := gcd(*(later - earlier for earlier, later in pairwise(months))):
            return "year" if step % 12 == 0 else "quarter" if step % 3 == 0 else "month"
    return "week" if reports != "day" and len(days) >= 3 and gcd(*gaps) == 7 else "day"
