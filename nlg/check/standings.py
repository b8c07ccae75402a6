"""Claims about a side's season: its runs, its record, and its points and place in the table."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import Play, means, senses
from nlg.check.tokens import Token, at
from nlg.logic.contest import at_end_of_table, moved, record_order
from nlg.logic.contest_operations import PLAYED
from schemas.calendar import NOW
from schemas.fact import Form, constant, form

_RESULTS = ("win", "lose", "draw")
_MOVES = ("gain", "slip", "stay")
_PARTS = {
    "number": "FIGURE ORDINAL",
    "result": "win lose draw",
    "games": "game CLASS",
    "venue": "home away",
    "the": "ARTICLE PRONOUN",
    "ends": "ended",
    "moves": "gain slip stay",
    "is": "BE RANK",
    "place": "ORDINAL first last",
    "with": "WITH IN",
    "to": "IN TO",
}
# A phrase is a row of parts, kinds and senses, and a ? makes one optional. The first that fits is taken.
_OF_RUNS = [
    ("run", "ends SIDE? rival? venue? the? run? number games? named_run"),
    ("run", "number games? named_run ends"),
    ("run", "result the? number games? run games? result? table?"),
    ("run", "number games? run result table?"),
    ("run", "number result run table?"),
    ("run", "table? run? number games? named_run table?"),
    ("run", "named_run to the? RECENT? number games? run? table?"),
    ("recent", "result FIGURE OF the? RECENT FIGURE games?"),
    ("recent", "FIGURE venue? result IN the? RECENT? FIGURE games table?"),
]
_OF_RECORDS = [("record", "table? moves TO PAIR table?"), ("record", "PAIR table")]
_OF_TABLES = [
    ("results", "table? moves? TO? is? FIGURE result FIGURE result FIGURE result"),
    ("results", "table? moves? TO? is? FIGURE result FIGURE result"),
    ("place", "moves TO? table? place table? table?"),
    ("place", "is table? place table? table?"),
]
_OF_POINTS = [
    ("points", "FIGURE points FROM FIGURE games"),
    ("points", "FIGURE? earns FIGURE STAT?"),
    ("points", "with FIGURE points"),
]
# After a phrase, these make it say something narrower, as in "fifth straight win at home".
_NARROWING_KINDS = ("VS", "AMONG", "STAT", "STAGE", "MOVE", "SPAN", "MOST", "BEST", "OF", "SINCE")


class Phrase(NamedTuple):
    kind: str
    tokens: list[Token]

    def having(self, *wanted: str) -> list[Token]:
        return [token for token in self.tokens if token.kind in wanted or means(token, *wanted)]

    def sense(self, *wanted: str) -> str | None:
        return next((sense for token in self.tokens for sense in wanted if means(token, sense)), None)


def _fits(token: Token, part: str) -> bool:
    if part in ("run", "named_run"):
        return means(token, "run") and bool(senses(token)["run"].about) == (part == "named_run")
    if part == "RECENT":
        return part in token.senses
    if part == "earns":
        return token.han and means(token, "points")
    return any(token.kind == name or means(token, name) for name in _PARTS.get(part, part).split())


def _length(items: list[Token], first: int, pattern: str) -> int:
    last = first
    for part in pattern.split():
        if _fits(at(items, last), part.removesuffix("?")):
            last += 1
        elif not part.endswith("?"):
            return 0
    return last - first


def _is_narrowed(items: list[Token], last: int) -> bool:
    after = at(items, last)
    among = after.kind == "IN" and at(items, last + 1).kind in ("STAT", "WORD", "CLASS", "SIDE")
    unknown = after.kind == "WORD" and not senses(after)
    return among or unknown or after.kind in _NARROWING_KINDS or means(after, "home", "away", *_RESULTS)


def gathered(items: list[Token], game: Game) -> Iterator[Token]:
    """Each phrase about the season becomes one item, since its words would mean other things alone."""
    season = game.contest.season
    patterns = (
        _OF_RUNS if any(means(item, "run", "game") or "RECENT" in item.senses for item in items) else []
    )
    if season or game.contest.record:
        patterns = patterns + _OF_RECORDS
    if season:
        patterns = patterns + _OF_TABLES + (_OF_POINTS if season.points else [])
    i = 0
    while i < len(items):
        fitting = ((kind, size) for kind, pattern in patterns if (size := _length(items, i, pattern)))
        kind, size = next(fitting, ("", 0))
        # Points after "with" are the table's only beside a place, unless the game has none of its own.
        scored = kind == "points" and items[i].kind in ("WITH", "IN") and items[i + 2].kind == "STAT"
        scored = scored and at(items, i - 1).kind != "SEASON"
        if size and not scored and not _is_narrowed(items, i + size):
            phrase = Phrase(kind, items[i : i + size])
            items[i : i + size] = [Token(items[i].start, phrase.tokens[-1].end, "SEASON", kind, phrase)]
        yield items[i]
        i += 1


class Standing:
    def __init__(self, game: Game, judge: Judge, play: Play) -> None:
        self.game, self.judge, self.play = game, judge, play

    def read(self, holders: list[str | None]) -> None:
        self._in_brackets()
        readers = {
            "run": self._run,
            "recent": self._recent,
            "record": self._record,
            "results": self._results,
            "points": self._points,
            "place": self._place,
        }
        for item in self.play.items:
            if item.kind != "SEASON":
                continue
            phrase: Phrase = item.value
            sides = [who if who in self.game.sides else None for who in holders]
            sides = [self.game.opponent(side) for side in sides] if phrase.having("rival") else sides
            if phrase.sense("ended") and (venue := phrase.sense("home", "away")):
                both = self.game.both(next(iter(sides), None))
                sides = [side for side in both if self.judge.value(form("venue", side, venue))]
            narrowed = self.play.denial(item) or means(self.play.near(item, -1), "home", "away")
            for side in [token.value for token in phrase.having("SIDE")] or sides or [None]:
                if side and not narrowed and "elsewhere" not in self.play.words:
                    readers[phrase.kind](phrase, side)
                else:
                    self.judge.refuse(_numbers(phrase) or item, "no_evidence" if side else "ambiguous")
            self.play.used.update(filter(None, [self.play.first("EVERY")] if sides[1:] else ()))

    def _in_brackets(self) -> None:
        """A side's name may be followed by its record."""
        play = self.play
        for item in play.items:
            side = play.near(item, -2) if item.kind == "PAIR" and play.near(item, -1).kind == "OPEN" else None
            if side and side.kind in ("SIDE", "STRANGER"):
                item.kind = "RECORD_OF"
                self._parts(item, side.value)

    def _parts(self, pair: Token, side: str | None) -> None:
        game, names = self.game, self.game.contest.record
        if side and len(names) == len(pair.listed):
            forms = [game.value(name, side) for name in names]
        elif side and game.contest.season:
            forms = [form("games", side, kind) for kind in record_order(len(pair.listed) > 2)]
        else:
            for part in pair.listed:
                self.judge.refuse(part, "no_evidence")
            return
        for part, count in zip(pair.listed, forms, strict=True):
            self._count(part, count)

    def _count(self, number: Token, count: Form) -> None:
        self.judge.figure(number, count, "count", exact=True)

    def _run(self, phrase: Phrase, side: str) -> None:
        named = (senses(token)["run"].about for token in phrase.having("run"))
        kind = next(filter(None, named), None) or phrase.sense(*_RESULTS) or ""
        number = phrase.having("FIGURE", "ORDINAL")[0]
        if phrase.sense("ended") or self._is_possible(number, side, kind):
            self._count(number, form("ended_run" if phrase.sense("ended") else "run", side, kind))

    def _recent(self, phrase: Phrase, side: str) -> None:
        some, last = phrase.having("FIGURE")
        count = form("recent", side, phrase.sense(*_RESULTS) or "", str(int(last.value.value)))
        if not self._is_possible(some, side, phrase.sense(*_RESULTS)) & self._is_possible(last, side, PLAYED):
            return
        latest = any("RECENT" in token.senses for token in phrase.tokens) and not phrase.having(
            "home", "away"
        )
        if not latest or self.judge.value(count) is None or last.value.hedge:
            self.judge.refuse(_numbers(phrase) or some, "no_evidence")
        else:
            self._count(some, count)
            self.judge.like_last(last)

    def _is_possible(self, number: Token, side: str, kind: str | None) -> bool:
        """Without the games themselves, a record still limits how many there were, and how many were won."""
        game = self.game
        names = {"win": game.contest.record[:1], PLAYED: game.contest.record}.get(kind or "")
        if not names or game.contest.season or number.value.hedge:
            return True
        most = reduce(lambda a, b: form("add", a, b), (game.value(name, side) for name in names))
        if self.judge.value(claim := form("greater_eq", most, constant(number.value.value))) is not False:
            return True
        self.judge.statement(number, claim, "wrong_value")
        return False

    def _record(self, phrase: Phrase, side: str) -> None:
        self._direction(phrase, side)
        self._parts(phrase.having("PAIR")[0], side)

    def _results(self, phrase: Phrase, side: str) -> None:
        self._direction(phrase, side)
        for number, word in zip(phrase.having("FIGURE"), phrase.having(*_RESULTS), strict=False):
            self._count(number, form("games", side, next(kind for kind in _RESULTS if means(word, kind))))

    def _direction(self, phrase: Phrase, side: str) -> None:
        """A record improves with a win, and falls with a loss."""
        game = self.game
        for word in phrase.having(*_MOVES):
            scores = (game.value(game.contest.score, who or side) for who in (side, game.opponent(side)))
            if means(word, "stay"):
                self.judge.leave(word)
            elif not self.judge.value(claim := form("greater" if means(word, "gain") else "less", *scores)):
                self.judge.statement(word, claim, "wrong_direction")

    def _points(self, phrase: Phrase, side: str) -> None:
        numbers = phrase.having("FIGURE")
        # Chinese gives the games first, as in 10场积23分.
        points, *played = numbers[::-1] if phrase.having("points")[0].han else numbers
        self._count(points, form("table_points", side))
        for number in played:
            self._count(number, form("games", side, PLAYED))

    def _place(self, phrase: Phrase, side: str) -> None:
        place = phrase.having("ORDINAL", "first", "last")[0]
        if place.kind == "ORDINAL":
            self._count(place, form("table_place", side, NOW))
        else:
            self.judge.statement(place, at_end_of_table(side, top=means(place, "first")))
        if move := phrase.sense(*_MOVES):
            self.judge.statement(phrase.having(move)[0], moved(side, move), "wrong_direction")


def _numbers(phrase: Phrase) -> Token | None:
    numbers = phrase.having("FIGURE", "ORDINAL", "PAIR")
    return Token(numbers[0].start, numbers[-1].end, "FIGURE") if numbers else None
