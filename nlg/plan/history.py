"""Finds what a subject's past makes of its latest figures."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import takewhile

from nlg.logic.arithmetic import relation
from nlg.logic.flags import centre_and_spread
from nlg.logic.forms import ONE, baseline, by_period, only_top, passing, run_of, seasonal_ratios
from nlg.logic.statements import Change, Compound, Mark, Movement, Variance
from nlg.logic.times import UNKNOWN
from nlg.plan.figures import Figures
from nlg.plan.movements import variance
from schemas.calendar import NOW
from schemas.fact import EACH, Form, form, value

# How many periods make a high, a low or a turn worth a mention.
_WORTH_A_MENTION = {"day": 20, "week": 13, "month": 12, "quarter": 8, "year": 5}
_SHORTEST_STREAK = 3
_FEWEST_CHANGES = 4
_UNUSUAL_SPREADS = 4
_UNUSUAL_GAP = Fraction(5, 100)
_YEARS_COMPOUNDED = (5, 3)


class History:
    """Of one of the subject's measures."""

    def __init__(self, figures: Figures, movement: Movement) -> None:
        self._figures, self._movement, self._name = figures, movement, movement.measure
        self._times = times = figures.times
        self._worth = _WORTH_A_MENTION[figures.legend.grain]
        self._keys: list[str] = []
        """Now and the periods before it, newest first, as far as the first without a figure."""
        key = NOW if figures.evidence.history else UNKNOWN
        while key != UNKNOWN and self._level(key) is not None:
            self._keys.append(key)
            key = times.earlier(key, "period")
        self._whole = key == UNKNOWN and figures.evidence.whole_history
        self._base = times.like(NOW, movement.change.base if movement.change else UNKNOWN)

    def marks(self) -> Iterator[tuple[float, Mark]]:
        """Each with a weight between 0 and 1."""
        meaning, change = self._figures.legend.measures[self._name], self._movement.change
        # Year-to-date figures rise through each year, and a loss has its own words.
        if not change or not self._keys or meaning.basis == "year_to_date" or self._movement.level.value <= 0:
            return
        if change.manner in ("growth", "diff", "from_to") and change.before.value > 0:
            found = (self._extreme(change), self._pace(change), self._streak(change), self._turn(change))
            yield from filter(None, found)

    def surprise(self) -> float:
        """How far its change is from the usual ones, between 0 and 1."""
        changes = self._changes()
        if len(changes) <= _FEWEST_CHANGES:
            return 0
        centre, spread = centre_and_spread(changes[1:])
        return min(float(abs(changes[0] - centre) / spread) / _UNUSUAL_SPREADS, 1) if spread else 0

    def unusual(self) -> Variance | None:
        figures, legend = self._figures, self._figures.legend
        if legend.grain == "year" or legend.trading_days or not legend.measures[self._name].adds_up:
            return None
        ratios = [figures.evaluate(r) for r in seasonal_ratios(self._at, NOW, self._times, figures.evaluate)]
        found = variance(
            figures, self._name, self._at(NOW), baseline(self._at, NOW, self._times, figures.evaluate)
        )
        if not found or found.gap.unit != "percent":
            return None
        centre, spread = centre_and_spread(ratios)
        return (
            found
            if spread and abs(found.gap.value) > max(_UNUSUAL_SPREADS * spread / centre, _UNUSUAL_GAP)
            else None
        )

    def compound(self) -> Compound | None:
        figures, meaning = self._figures, self._figures.legend.measures[self._name]
        if meaning.unit in ("percent", "ratio") or figures.legend.grain in ("day", "week"):
            return None
        for years in _YEARS_COMPOUNDED:
            start = self._times.earlier(NOW, "year", years)
            rate = figures.figure(form("compound", self._at(NOW), self._at(start), NOW, start), "percent")
            if rate and abs(rate.value) >= Fraction(1, 1000):
                holds = form(relation(rate.value, Fraction()), self._at(NOW), self._at(start))
                return Compound(self._name, start, rate, holds)
        return None

    def _at(self, key: str) -> Form:
        return value(self._name, key)

    def _level(self, key: str) -> Fraction | None:
        return self._figures.number(self._at(key))

    def _change(self, key: str) -> Form:
        op = "diff" if self._movement.level.unit in ("percent", "ratio") else "growth"
        return form(op, self._at(key), self._at(self._base(key)))

    def _changes(self) -> list[Fraction]:
        changes = (self._figures.number(self._change(key)) for key in self._keys)
        return [
            change for change in takewhile(lambda change: change is not None, changes) if change is not None
        ]

    def _moves(self, key: str, direction: int) -> Form:
        return form("greater" if direction > 0 else "less", self._at(key), self._at(self._base(key)))

    def _beaten(self, values: list[Fraction], direction: int) -> int:
        """How many periods, this one included, go back to the last that matched it."""
        return next((i for i, v in enumerate(values) if i and (v - values[0]) * direction >= 0), len(values))

    def _weight(self, periods: int) -> float:
        return periods / (periods + self._worth)

    def _extreme(self, change: Change) -> tuple[float, Mark] | None:
        levels, way = [self._level(key) or Fraction() for key in self._keys], change.direction
        reach = self._beaten(levels, way)
        unbeaten = reach == len(levels)
        # In a series that keeps climbing, one more high is no news.
        if reach < self._worth or (unbeaten and way > 0 and self._beaten(levels[1:], way) == reach - 1):
            return None
        record = unbeaten and self._whole
        reach -= unbeaten and not record
        rows = form("periods", self._keys[reach - 1], NOW)
        top = only_top(rows, value(self._name, EACH), self._at(NOW), way > 0)
        since = None if record else self._keys[reach]
        mark = Mark(self._name, "extreme", way, (top,), since, highest=way > 0, at_least=unbeaten)
        return self._weight(reach) + record / 5, mark

    def _pace(self, change: Change) -> tuple[float, Mark] | None:
        changes, way = self._changes(), change.direction
        for highest in (True, False) if way > 0 else (False,):
            reach = self._beaten(changes, 1 if highest else -1)
            # The smallest rise since a fall is better told as a streak.
            if self._worth <= reach < len(changes) and changes[reach] * way > 0:
                keys = self._keys[:reach][::-1]
                column = by_period((key, self._change(key)) for key in keys)
                top = only_top(form("periods", keys[0], NOW), column, self._change(NOW), highest)
                return self._weight(reach) * (0.9 if highest == (way > 0) else 0.6), Mark(
                    self._name,
                    "pace",
                    way,
                    (top,),
                    self._keys[reach],
                    highest=highest,
                    relative=self._change(NOW).op == "growth",
                )
        return None

    def _streak(self, change: Change) -> tuple[float, Mark] | None:
        figures, way = self._figures, change.direction
        tests = run_of(lambda key: self._moves(key, way), NOW, self._times, figures.evaluate)
        length = figures.figure(form("streak", *tests), "count")
        if not length or length.value < _SHORTEST_STREAK or figures.evaluate(tests[-1]) is not False:
            return None
        # A run of rises is what most series do.
        weight = self._weight(int(length.value) * 2) * (0.6 if way > 0 else 1)
        return weight, Mark(self._name, "streak", way, (change.holds,), count=length)

    def _turn(self, change: Change) -> tuple[float, Mark] | None:
        changes, way = self._changes(), change.direction
        reach = next((i for i, found in enumerate(changes) if i and found * way > 0), 0)
        if reach <= _SHORTEST_STREAK:
            return None
        keys = self._keys[:reach][::-1]
        moved = passing(
            form("periods", keys[0], NOW), by_period((key, self._moves(key, way)) for key in keys)
        )
        holds = change.holds, form("eq", form("count", moved), ONE)
        return self._weight(reach * 2) + 0.1, Mark(self._name, "turn", way, holds, self._keys[reach])
