"""Reads sentences about a contest: follows who each clause is about, and has it judged."""

from nlg.check.contrasts import Contrast
from nlg.check.distinctions import Distinction
from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.performances import Performance
from nlg.check.plays import PEOPLE, Play, is_nearly, is_person, means, plays, repeats, senses, settle
from nlg.check.results import Result
from nlg.check.standings import Standing, gathered
from nlg.check.tokens import NUMERIC, Token, kind_set
from nlg.logic.contest_operations import MARGIN
from schemas.claim import Claim
from schemas.fact import SUBJECT, constant, form

# Words that assert nothing by themselves. Any other that no claim uses is listed as unread.
_IDLE_KINDS = kind_set(
    "COMMA AND WITH AS OPEN CLOSE BREAK COLON IN AT OF TO BY FROM ARTICLE BE PRONOUN AFTERWARDS AMONG PLAIN "
    "SIDE MEMBER FORMER BOTH STAT CLASS SEASON RECORD_OF SCORE"
)
_IDLE_SENSES = ("tally", "add", "plain", "game", "side", "member", "rival")


def _is_idle(play: Play, item: Token) -> bool:
    if item.kind == "SOMEONE":
        return False
    if senses(item) and item.kind not in ("STAT", "BOTH"):
        return means(item, *_IDLE_SENSES) or (item.han and means(item, "table"))
    after = play.near(item, 1)
    return (
        (item.kind in _IDLE_KINDS and not is_nearly(item) and not repeats(item))
        or (item.kind == "VS" and after.kind == "SIDE" and item.key != "than")
        or (item.kind == "ONLY" and after.kind in ("FIGURE", "PAIR"))
    )


def _is_about_figures(play: Play, item: Token) -> bool:
    """As in "the most rebounds" and "he trailed Boston with 32", which are no mere commentary."""
    near = {play.near(item, offset).kind for offset in (-3, -2, -1, 1)}
    return (item.kind == "MOST" and "STAT" in near) or (
        means(item, "trail") and play.near(item, 1).kind == "SIDE" and bool(play.first("FIGURE"))
    )


def _is_unused_measure(play: Play, item: Token, claims: list[Claim]) -> bool:
    """As "red cards" is in "scored two goals in the red cards". One just after a figure is its unit."""
    if item.kind != "STAT" or play.near(item, -1).kind in (*NUMERIC, "SCORE"):
        return False
    forms = " ".join(claim.proof.form for claim in claims if claim.proof)
    return "value {" in forms and not any(f" {name} " in forms for name in item.value)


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
        self.measures: list[str] = []
        """Those that the last clause gave figures of."""
        self.stat: Token | None = None
        self.stage: str | None = None

    def new_paragraph(self) -> None:
        self.holders = []

    def read(self, tokens: list[Token]) -> bool:
        """False if the sentence is not about the contest, but about a series."""
        game = self.game
        items = game.items(tokens)
        if game.contest.sides == SUBJECT:
            if not any(item.kind == "PAIR" or means(item, "win", "lose", "draw") for item in items):
                return False
        elif any(item.kind == "STAT" and game.measures[item.value[0]].of == SUBJECT for item in items):
            return False
        judged, to_come = len(self.judge.claims), False
        self.stat = self.stage = None
        settle(items)
        for play in plays(list(gathered([*items], game))):
            to_come = to_come or "fixture" in play.words or any(i.key in ("will", "'ll") for i in play.items)
            before = len(self.judge.claims)
            if to_come:
                self._fixture(play)
            else:
                self._play(play)
            self._leave(play, self.judge.claims[before:])
        self.judge.account_for([m for item in items for m in item.listed or [item]], judged)
        return True

    def _leave(self, play: Play, claims: list[Claim]) -> None:
        for item in play.items:
            # A name of which nothing is said, as in "and Casspi too", leans on the clause before.
            bare = not claims and item in play.subjects and item.kind in PEOPLE
            accounted = item in play.used or item.kind in NUMERIC or _is_idle(play, item)
            if (
                bare
                or _is_unused_measure(play, item, claims)
                or not (accounted or any(claim.start <= item.start < claim.end for claim in claims))
            ):
                if _is_about_figures(play, item):
                    self.judge.refuse(item, "unreadable")
                else:
                    self.judge.leave(item)

    def _fixture(self, play: Play) -> None:
        """The evidence holds one game, and so nothing of the next: not its day, nor where or whom."""
        start = None
        for item in play.items:
            opponent = item.kind == "STRANGER" or (
                item.kind == "SIDE" and item in play.objects and play.near(item, -1).key != "for"
            )
            if item.kind in NUMERIC or item.kind == "SEASON":
                for part in item.listed or [item]:
                    self.judge.refuse(part, "no_evidence")
            elif opponent:
                self.judge.refuse(
                    Token(item.start if start is None else start, item.end, item.kind), "no_evidence"
                )
            if opponent or item.kind in NUMERIC:
                start = None
            elif start is None and means(item, "home", "away"):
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
        self._bare_stages(play)
        for item in play.items:
            if item.kind == "TIME":
                self._date(item)
            elif means(item, "unseen"):
                judge.refuse(item, "no_evidence")
        side = self.holders[0] if self.holders and all(who in game.sides for who in self.holders) else None
        members = Distinction(game, judge, play, self, earlier)
        members.absences()
        Standing(game, judge, play).read(self.holders)
        compares = Contrast(game, judge, play, self, earlier).read()
        if "elsewhere" not in play.words and not compares:
            Result(game, judge, play, self).read(side)
        members.count()
        performance = Performance(game, judge, play, self)
        if performance.read():
            members.read(performance.stats)
        for word in (item for item in play.items if means(item, "unrivalled")):
            self._unrivalled(word)
        # In "defense was key for Atlanta, as they held", they are Atlanta.
        if not play.subjects:
            self.side = next(
                (o.value for o in play.objects if o.kind == "SIDE" and play.near(o, -1).key == "for"),
                self.side,
            )
        if play.beyond:
            self._other_games(play)
        self.stage = next(
            (item.value[0] for item in reversed(play.items) if item.kind == "STAGE"), self.stage
        )

    def _unrivalled(self, word: Token) -> None:
        game, kind = self.game, senses(word)["unrivalled"].about
        who = self.holders[0] if len(self.holders) == 1 else None
        measures = {"margin": MARGIN, "score": game.contest.score}
        if who and (kind in measures) == (who in game.sides):
            measure = measures.get(kind) or (self.measures or [game.main])[-1]
            self.judge.statement(word, form("best_of_day", who, measure))
        else:
            self.judge.refuse(word, "ambiguous")

    def _bare_stages(self, play: Play) -> None:
        """Once a stage has been named, "the fourth" is a segment."""
        segments = self.game.contest.segments
        for item in play.items if self.stage else ():
            before, after = play.near(item, -1), play.near(item, 1)
            bare = item.kind == "ORDINAL" and after.kind in ("PAIR", "BY", "COMMA", "TO", "")
            if (
                bare
                and (before.key == "in" or means(before, "win", "lose"))
                and 0 < item.value.value <= len(segments)
            ):
                item.kind, item.value = "STAGE", [segments[int(item.value.value) - 1]]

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
            if item.kind == "MEMBER"
            and not (beaten and play.near(item, -1) in play.words.values())
            and play.near(item, -1).kind not in ("NOT", "VS")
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
        if subjects[-1].kind == "SOMEONE":
            self.holders = self.members = [None]
        elif first.kind == "BOTH":
            self.holders = [*game.both(self.side)]
        elif first.kind == "FORMER":
            self.holders = self.members[int(first.value) :][:1]
        elif first.kind == "PRONOUN" and subjects[1:]:
            self.holders = self.members = [*self.members[-1:], *(item.value for item in subjects[1:])]
        elif first.kind == "PRONOUN":
            self.holders = self.members[-1:] if is_person(first) else [self.side]
        elif first.kind == "SIDE":
            self.side = first.value
            self.holders = [item.value for item in subjects if item.kind == "SIDE"]
        else:
            self.holders = self.members = [item.value for item in subjects if item.kind in PEOPLE]
            self.side = game.side_of(first.value) if first.value else self.side

    def _date(self, token: Token) -> None:
        when = self.game.when
        if token.value.weekday:
            self.judge.statement(token, form("eq", form("weekday", when), constant(token.value.weekday)))
        elif (found := self.game.given.times.find(token.value, when)) == when:
            self.judge.statement(token, form("period", found))
        else:
            self.judge.refuse(token, "no_evidence")
