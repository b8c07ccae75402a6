"""A measure over the periods up to the report's own."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import log10

from nlg.languages.interface import capitalise
from schemas.calendar import NOW, Period
from schemas.fact import SUBJECT, value
from tieout.charts.chart import Chart
from tieout.charts.plots.line import Line, Point
from tieout.page import plain
from tieout.told import Told

_FEWEST_POINTS = 4
_DIGITS = re.compile(r"\d[\d,]*(?:\.\d+)?")
Series = list[tuple[str, Fraction]]


def trends(told: Told) -> Iterator[Chart]:
    """Of the lead, then of the measures that raised a flag, then of the others."""
    legend, words = told.legend, told.words
    flagged = {test.measure for flag in told.report.raised_flags for test in legend.flags[flag].thresholds}
    targets = {meaning.target for meaning in legend.measures.values()}
    names = [name for name in told.measures if (SUBJECT, name, NOW) in told.values and name not in targets]
    drawn = 0
    for name in names[:1] + sorted(names[1:], key=lambda name: name not in flagged):
        if drawn == 2:
            return
        if len(series := _series(told, name)) < _FEWEST_POINTS or series[-1][0] != NOW:
            continue
        drawn += 1
        scale, unit = _scale(told, name, max(abs(number) for _, number in series))
        span = words.charts["span"].format(first=told.period(series[0][0]), last=told.period(NOW))
        subtitle = " · ".join(filter(None, [unit, *told.basis(name), span]))
        yield Chart(
            f"trend-{name}", told.label(name), subtitle, words, partial(_line, told, name, series, scale)
        )


def _series(told: Told, name: str) -> Series:
    """The periods that can be compared with the report's, in order."""
    periods, meaning = told.report.evidence.periods, told.legend.measures[name]
    now = periods[NOW]
    is_summed = any(told.legend.measures[part].adds_up for part in told.legend.inputs(name))

    def alike(period: Period) -> bool:
        if meaning.basis == "year_to_date":
            return period.label[4:] == now.label[4:]
        return not is_summed or _is_whole(period) == _is_whole(now)

    keys = {period.end: key for key, period in periods.items() if period.end <= now.end and alike(period)}
    found = ((keys[end], told.figures.number(value(name, keys[end]))) for end in sorted(keys))
    low, high = meaning.say_between or (None, None)
    return [
        (key, n) for key, n in found if n is not None and (low is None or high is None or low <= n <= high)
    ]


def _is_whole(period: Period) -> bool:
    return period.through in (None, period.end)


def _scale(told: Told, name: str, largest: Fraction) -> tuple[Fraction, str]:
    """What the prose would count this figure in, such as "$ million" or 亿元."""
    meaning = told.legend.measures[name]
    printed = told.figure(largest or Fraction(1), meaning.unit)
    shown = float(_DIGITS.findall(printed)[0].replace(",", ""))
    unit = " ".join(_DIGITS.sub("", printed).split())
    counter = plain(meaning.counter or "") if meaning.unit != "percent" else ""
    return Fraction(10) ** round(
        log10((largest or 1) / shown)
    ), f"{unit}{' ' * counter.isascii()}{counter}".strip()


def _line(told: Told, name: str, series: Series, scale: Fraction) -> Line:
    legend, periods = told.legend, told.report.evidence.periods
    meaning = legend.measures[name]
    points: dict[str, Point] = {}
    run, previous = 0, None
    for key, number in series:
        period = periods[key]
        skipped = previous and (period.start - previous.end).days - 1 > (period.end - period.start).days / 2
        run += bool(skipped) and not legend.trading_days and meaning.basis != "year_to_date"
        text = told.figure(number, meaning.unit, name)
        points[key], previous = (
            Point(period.end.toordinal(), told.period(key), float(number / scale), text, run),
            period,
        )
    # A limit far from the line would flatten it.
    low, high = min(number for _, number in series), max(number for _, number in series)
    limits = {
        limit: f"{capitalise(plain(rule.label))} {told.figure(limit, meaning.unit)}"
        for rule in legend.flags.values()
        for test in rule.thresholds
        if (test.measure, test.aspect, test.peers) == (name, "value", False)
        and 2 * low - high <= (limit := Fraction(test.limit)) <= 2 * high - low
    }
    return Line(
        list(points.values()), points.get(told.base), [(float(n / scale), t) for n, t in limits.items()]
    )
