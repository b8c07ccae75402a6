"""The executor's operations on a contest and its season."""

from collections import Counter
from datetime import timedelta
from fractions import Fraction
from itertools import takewhile

from nlg.logic.rows import Rows
from schemas.calendar import NOW
from schemas.contest import Line, Outcome, Played
from schemas.evidence import OVERVIEW, Entity
from schemas.fact import form, value

RUNS: dict[str, tuple[Outcome, ...]] = {
    "win": ("win",),
    "lose": ("lose",),
    "draw": ("draw",),
    "unbeaten": ("win", "draw"),
    "winless": ("lose", "draw"),
}
PLAYED, BEFORE, MARGIN = "played", "before", "@margin"
# Until then, some sides may have no line in the table.
_GAMES_FOR_A_PLACE = 3


def _outcome(game: Played) -> Outcome | None:
    if game.scored is None or game.conceded is None:
        return None
    return "win" if game.scored > game.conceded else "lose" if game.scored < game.conceded else "draw"


def _run(outcomes: list[Outcome | None], kind: str) -> Fraction | None:
    length = len(list(takewhile(RUNS[kind].__contains__, reversed(outcomes))))
    return None if length < len(outcomes) and outcomes[-1 - length] is None else Fraction(length)


class ContestOperations(Rows):
    def op_behind(self, side: str, other: str) -> bool | None:
        """Whether a side was ever behind. Between breaks, the evidence cannot say."""
        for name in self.legend.contest.breaks if self.legend.contest else ():
            if self.holds("less", *(self.number(value(name, NOW, who)) for who in (side, other))):
                return True
        return None

    def op_best_of_day(self, who: str, measure: str) -> bool | None:
        """Whether a figure is above all the day's others. Only an overview of every game can say."""
        if self.evidence.key != OVERVIEW or self.evidence.peers_left_out:
            return None
        alike = self.members(self.entities[who].level)
        found = {entity.id: self._of_the_day(entity, measure, alike) for entity in alike}
        own, others = found.pop(who), [number for number in found.values() if number is not None]
        return None if own is None or len(others) < len(found) else all(own > other for other in others)

    def _of_the_day(self, entity: Entity, measure: str, alike: list[Entity]) -> Fraction | None:
        if measure != MARGIN or not self.legend.contest:
            return self.number(value(measure, NOW, entity.id))
        sides = [entity, *(other for other in alike if other.parent == entity.parent and other != entity)]
        scores = [value(self.legend.contest.score, NOW, side.id) for side in sides]
        return self.number(form("diff", *scores)) if len(scores) == 2 else None

    def op_games(self, side: str, kind: str) -> Fraction | None:
        outcomes = [_outcome(game) for game in self._games(side)]
        if not outcomes or None in outcomes:
            return None
        return Fraction(len(outcomes) if kind == PLAYED else outcomes.count(RUNS[kind][0]))

    def op_run(self, side: str, kind: str) -> Fraction | None:
        return _run(outcomes, kind) if (outcomes := self._in_order(side)) else None

    def op_ended_run(self, side: str, kind: str) -> Fraction | None:
        """The length of the run that this game broke."""
        outcomes = self._in_order(side)
        if not outcomes or outcomes[-1] is None:
            return None
        return Fraction() if outcomes[-1] in RUNS[kind] else _run(outcomes[:-1], kind)

    def op_recent(self, side: str, kind: str, count: str) -> Fraction | None:
        last = self._in_order(side)[-int(count) :]
        known = last and len(last) == int(count) and None not in last
        return Fraction(sum(outcome in RUNS[kind] for outcome in last)) if known else None

    def op_table_points(self, side: str) -> Fraction | None:
        if self.op_games(side, PLAYED) is None:
            return None
        results = Counter(str(_outcome(game)) for game in self._games(side))
        return self._points(self.entities[side].name, results, NOW)

    def op_table_place(self, side: str, when: str) -> Fraction | None:
        """Undefined for sides that the declared order leaves level."""
        season = self.evidence.season
        lines = (season.before if when == BEFORE else season.table) if season else []
        if len(self._games(side)) < _GAMES_FOR_A_PLACE or any(line.results.get("unknown") for line in lines):
            return None
        keys = {line.side: self._ranked_by(line, when) for line in lines}
        if not (own := keys.pop(side, None)) or own in keys.values():
            return None
        return Fraction(1 + sum(key > own for key in keys.values()))

    def op_table_size(self, when: str) -> Fraction | None:
        season = self.evidence.season
        return Fraction(len(season.before if when == BEFORE else season.table)) if season else None

    def _games(self, side: str) -> list[Played]:
        """None are given if the side played twice that day, since the other game may be the later."""
        games = self.evidence.season.games.get(side, []) if self.evidence.season else []
        return [] if games[1:] and games[-1].day == games[-2].day else games

    def _in_order(self, side: str) -> list[Outcome | None]:
        """Games on one day have no known order."""
        games = self._games(side)
        days = Counter(game.day for game in games)
        return [_outcome(game) if days[game.day] == 1 else None for game in games]

    def _points(self, name: str, results: Counter[str], when: str) -> Fraction | None:
        rules, season = self.legend.contest and self.legend.contest.season, self.evidence.season
        if not rules or not rules.points or not season:
            return None
        day = self.evidence.period.end - timedelta(days=when == BEFORE)
        given = (a.points for a in rules.adjustments if a.side == name and season.start <= a.day <= day)
        return Fraction(sum(worth * results[kind] for kind, worth in rules.points.items()) + sum(given))

    def _ranked_by(self, line: Line, when: str) -> tuple[Fraction, ...]:
        rules, season = self.legend.contest and self.legend.contest.season, self.evidence.season
        results = Counter({str(kind): count for kind, count in line.results.items()})
        keys = {
            "points": self._points(line.name, results, when) or Fraction(),
            "win_share": Fraction(2 * results["win"] + results["draw"], 2 * results.total()),
            "wins": Fraction(results["win"]),
            "difference": Fraction(line.scored - line.conceded),
            "scored": Fraction(line.scored),
        }
        return tuple(keys[key] for key in rules.order_of(season.competition)) if rules and season else ()
