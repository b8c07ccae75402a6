"""Reads sentences about a contest: follows who each clause is about, and has it judged."""

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.performances import Performance
from nlg.check.plays import PEOPLE, Play, is_person, plays, senses
from nlg.check.results import Result
from nlg.check.tokens import NUMERIC, Token
from schemas.fact import SUBJECT, constant, form


def _counts_games(play: Play, figure: Token) -> bool:
    return "RECENT" in play.near(figure, -1).senses or (
        figure.kind == "FIGURE"
        and "elsewhere" in senses(play.near(figure, 1))
        and play.near(figure, -1).kind in ("IN", "VS", "PRONOUN", "OF")
    )


class Match:
    def __init__(self, game: Game, judge: Judge) -> None:
        self.game, self.judge = game, judge
        self.side: str | None = None
        """The side, and the members, that pronouns stand for."""
        self.members: list[str | None] = []
        self.holders: list[str | None] = []
        """Whose figures a clause with no subject gives."""
        self.named: list[str] = []
        """The members whose figures have been given so far."""
        self.stat: Token | None = None
        self.stage: str | None = None

    def new_paragraph(self) -> None:
        self.holders = []

    def read(self, tokens: list[Token]) -> bool:
        """False if the sentence is not about the contest, but about a series."""
        game = self.game
        items = game.items(tokens)
        if game.contest.sides == SUBJECT:
            if not any(item.kind == "PAIR" or {"win", "lose", "draw"} & set(senses(item)) for item in items):
                return False
        elif any(item.kind == "STAT" and game.measures[item.value[0]].of == SUBJECT for item in items):
            return False
        judged, to_come = len(self.judge.claims), False
        self.stat = self.stage = None
        for play in plays(items):
            to_come = (
                to_come or "fixture" in play.words or any(item.key in ("will", "'ll") for item in play.items)
            )
            if to_come:
                self._fixture(play)
            else:
                self._play(play)
        claimed = {claim.start for claim in self.judge.claims[judged:]}
        for item in items:
            unknown = item.kind == "STRANGER" or (item.kind in ("WORD", "CAUSE", "NOT") and not senses(item))
            if unknown and item.start not in claimed:
                self.judge.leave(item)
        self.judge.account_for([m for item in items for m in item.listed or [item]], judged)
        return True

    def _fixture(self, play: Play) -> None:
        """The evidence holds one game, and so nothing of the next: not its day, nor where or whom."""
        start = None
        for item in play.items:
            opponent = item.kind == "STRANGER" or (
                item.kind == "SIDE" and item in play.objects and play.near(item, -1).key != "for"
            )
            if item.kind in NUMERIC:
                for part in item.listed or [item]:
                    self.judge.refuse(part, "no_evidence")
            elif opponent:
                self.judge.refuse(
                    Token(item.start if start is None else start, item.end, item.kind), "no_evidence"
                )
            if opponent or item.kind in NUMERIC:
                start = None
            elif start is None and {"home", "away"} & set(senses(item)):
                start = item.start

    def _other_games(self, play: Play) -> None:
        """A figure, with the run of games that it is of, is one claim."""
        counts = [item for item in play.items if item.kind in NUMERIC and _counts_games(play, item)]
        stretches: list[Token] = []
        for item in sorted({*play.beyond, *counts}, key=lambda token: token.start):
            if item in counts and stretches:
                stretches[-1].end = item.end
            else:
                stretches.append(
                    Token(item.start, item.listed[-1].end if item.listed else item.end, item.kind)
                )
        for stretch in stretches:
            self.judge.refuse(stretch, "no_evidence")

    def _play(self, play: Play) -> None:
        game, judge = self.game, self.judge
        earlier = self.holders
        self._follow(play)
        for item in play.items:
            if item.kind == "TIME":
                self._date(item, play)
            elif "unseen" in senses(item):
                judge.refuse(item, "no_evidence")
        result = Result(game, judge, play, self)
        result.records()
        of_sides = all(who in game.sides for who in self.holders) and self.holders
        if "elsewhere" not in play.words and not play.first("NOT"):
            result.read(self.holders[0] if of_sides else None)
        Performance(game, judge, play, self, earlier).read()
        if play.beyond:
            self._other_games(play)
        self.stage = next(
            (item.value[0] for item in reversed(play.items) if item.kind == "STAGE"), self.stage
        )

    def _follow(self, play: Play) -> None:
        """Works out whose figures the clause gives."""
        game, subjects = self.game, play.subjects
        led_by = [
            item
            for item in play.objects
            if item.kind != "SIDE" and "top" in play.words and item.start > play.words["top"].start
        ]
        beaten = {"win", "lose"} & play.words.keys() and play.first("PAIR")
        named = [
            item
            for item in play.objects
            if item.kind == "MEMBER" and not (beaten and play.near(item, -1) in play.words.values())
        ]
        of_members = any(item.kind in ("MEMBER", "FORMER") or is_person(item) for item in subjects)
        if not of_members and (named or (led_by and play.near(led_by[0], -1).kind in ("BY", "WITH", "OF"))):
            play.objects = [
                *(item for item in subjects if item.kind == "SIDE"),
                *(o for o in play.objects if o not in (named or led_by)),
            ]
            subjects = play.subjects = named or led_by
        if not subjects:
            return
        first = subjects[0]
        if first.kind == "FORMER":
            self.holders = self.members[int(first.value) :][:1]
        elif first.kind == "PRONOUN" and subjects[1:]:
            self.holders = self.members = [*self.members[-1:], *(item.value for item in subjects[1:])]
        elif first.kind == "PRONOUN":
            self.holders = self.members[-1:] if is_person(first) else [self.side]
        elif first.kind == "SIDE":
            self.side = first.value
            self.holders = [first.value]
        else:
            self.holders = self.members = [item.value for item in subjects if item.kind in PEOPLE]
            self.side = game.side_of(first.value) if first.value else self.side

    def _date(self, token: Token, play: Play) -> None:
        times, when = self.game.given.times, self.game.when
        if token.value.weekday:
            self.judge.statement(token, form("eq", form("weekday", when), constant(token.value.weekday)))
        else:
            self.judge.statement(token, form("period", times.find(token.value, when)))
