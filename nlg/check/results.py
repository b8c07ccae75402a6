"""Claims about a contest's sides: who won or led, by what score, where, and with what record."""

from typing import Protocol

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import OUTCOMES, Play, senses
from nlg.check.tokens import Token, latest
from nlg.logic.arithmetic import size_of_margin
from nlg.logic.contest import overtime_played
from schemas.claim import Reason
from schemas.fact import Form, form

_RELATIONS = {"win": "greater", "lead": "greater", "lose": "less", "trail": "less", "draw": "eq"}


class Memory(Protocol):
    side: str | None
    holders: list[str | None]
    named: list[str]
    stat: Token | None
    stage: str | None


class Result:
    def __init__(self, game: Game, judge: Judge, play: Play, memory: Memory) -> None:
        self.game, self.judge, self.play, self.memory = game, judge, play, memory

    def records(self) -> None:
        """A side's name may be followed by its record, in brackets."""
        play, names = self.play, self.game.contest.record
        for item in play.items:
            if (
                item.kind == "PAIR"
                and play.near(item, -1).kind == "OPEN"
                and (side := play.near(item, -2)).kind in ("SIDE", "STRANGER")
            ):
                item.kind = "RECORD"
                for i, part in enumerate(item.listed):
                    if side.value and len(names) == len(item.listed):
                        self.judge.figure(part, self.game.value(names[i], side.value), "count", exact=True)
                    else:
                        self.judge.refuse(part, "no_evidence")

    def read(self, side: str | None) -> None:
        """`side` is the clause's subject, if that is a side."""
        play, game = self.play, self.game
        sense = next(
            (sense for sense in OUTCOMES if sense in play.words and self._is_outcome(sense, side)), None
        )
        own = side or (game.side_of(who) if (who := next(iter(self.memory.holders), None)) else None)
        self._venues(own)
        if sense and not own:
            for item in (
                item for item in (*play.subjects, *play.objects) if item.kind != "SIDE" or not item.value
            ):
                self.judge.refuse(item, "unknown_name" if item.kind == "STRANGER" else "ambiguous")
        if not own or not (other := game.opponent(own)):
            return
        stages = [item for item in play.items if item.kind == "STAGE"]
        for extra in (item for item in stages if item.value[0] == game.contest.overtime):
            self.judge.statement(extra, overtime_played(extra.value[0], own, other, game.when))
        stages = [item for item in stages if item.value[0] != game.contest.overtime]
        stage = next(
            (item for item in stages if sense and item.start > play.words[sense].start),
            latest(stages) if stages else None,
        )
        if sense == "rally":
            self._rally(play.words[sense], own, other)
        elif sense or (side and (stage or self._pair())):
            self._outcome(sense, stage, own, other)

    def _is_outcome(self, sense: str, side: str | None) -> bool:
        """Of a member, only "in the win" and the like tell a result."""
        word = self.play.words[sense]
        if word.kind == "STAT" and self.play.near(word, -1).kind in ("FIGURE", "COUNT"):
            return False
        if side or (not any(self.memory.holders) and "top" not in senses(word)):
            takes = word.key in ("took", "take", "top", "down", "fall", "fell", "tie", "level")
            return not takes or self.play.near(word, 1).kind in ("SIDE", "STAGE", "TO", "PAIR", "STRANGER")
        return sense in ("win", "lose") and (
            self.play.near(word, -1).key == "in" or word.key.startswith("in ")
        )

    def _pair(self) -> Token | None:
        pairs = (
            item
            for item in self.play.items
            if item.kind == "PAIR" and not item.value and len(item.listed) == 2
        )
        return next(
            (pair for pair in pairs if not self._attempts(pair) and not self._of_something_else(pair)), None
        )

    def _of_something_else(self, pair: Token) -> bool:
        """As in "a 24-2 run"."""
        after = self.play.near(pair, 1)
        return (
            self.play.near(pair, -1).kind == "ARTICLE"
            and after.kind in ("WORD", "STREAK")
            and not senses(after)
        )

    def _attempts(self, pair: Token) -> bool:
        stat = self.play.near(pair, 1)
        return stat.kind == "STAT" and any(self.game.measures[name].out_of for name in stat.value)

    def _venues(self, own: str | None) -> None:
        play = self.play
        for item in play.items:
            for venue in {"home", "away"} & set(senses(item)):
                after = play.near(item, 1)
                # In "beat the host Heat" it is said of the Heat, and in "hosted the Heat" of the subject.
                side = after.value if after.kind == "SIDE" and play.near(item, -1).kind != "SIDE" else own
                if side and "elsewhere" not in play.words:
                    self.judge.statement(item, form("venue", side, venue))

    def _rally(self, word: Token, own: str, other: str) -> None:
        """A side came back only if it was behind at a break. Between breaks, the evidence cannot say."""
        game, contest = self.game, self.game.contest
        deficits = (
            form("less", game.value(n, own), game.value(n, other))
            for n in (*contest.segments[:1], *contest.checkpoints)
        )
        if behind := next(filter(self.judge.value, deficits), None):
            self.judge.statement(word, behind)
        else:
            self.judge.refuse(word, "no_evidence")

    def _measure(self, sense: str | None, stage: Token | None, own: str) -> str | None:
        contest, play = self.game.contest, self.play
        if stage:
            name: str = stage.value[0]
            running = name in (*contest.checkpoints, *contest.segments[:1])
            return name if running or sense not in ("lead", "trail") else None
        stats = (item for item in play.items if item.kind == "STAT" and play.near(item, -1).kind != "FIGURE")
        if self._pair() and (
            stat := next(stats, None) or (None if play.objects or self.memory.stage else self.memory.stat)
        ):
            return self.game.fitting(stat.value, own)
        if self.memory.stage and sense and play.words[sense].key.startswith("out"):
            return self.memory.stage
        return None if sense in ("lead", "trail") else contest.score

    def _outcome(self, sense: str | None, stage: Token | None, own: str, other: str) -> None:
        play, game, judge = self.play, self.game, self.judge
        name, pair, margin = self._measure(sense, stage, own), self._pair(), self._margin()
        for item in play.objects if sense else ():
            if item.kind != "SIDE" and play.near(item, -1) is play.words[sense or ""]:
                judge.refuse(item, "unknown_name")
            elif (
                item.value == own
                and play.near(item, -1).key not in ("for", "in")
                and own in self.memory.holders
            ):
                # A side does not play itself. The name at fault is the one that leaves the rest true.
                swapped = (
                    name
                    and play.subjects
                    and not judge.value(
                        form(_RELATIONS[sense or ""], game.value(name, own), game.value(name, other))
                    )
                )
                judge.statement(play.subjects[0] if swapped else item, form("opponent", own, own))
                own, other = (other, own) if swapped else (own, other)
                break
        if name is None:
            return
        if play.opening.key in ("then", "befor", "before") and not self._is_later(name):
            judge.leave(play.opening)
        ours, theirs = game.value(name, own), game.value(name, other)
        relation, holds = _RELATIONS.get(sense or ""), True
        if relation:
            word = play.words[sense or ""]
            judge.statement(
                word, form(relation, ours, theirs), "wrong_direction", self._size(word, sense, ours, theirs)
            )
            holds = bool(judge.value(form(relation, ours, theirs)))
        if pair:
            pair.kind = "SCORE"
            first, second = pair.listed
            # A side that is behind may give its own score first or last.
            behind = judge.value(form("less", ours, theirs)) and (relation != "greater" or not holds)
            if (
                behind
                and first.value.value > second.value.value
                and (relation != "greater" or second.value.value == judge.value(ours))
            ):
                first, second = second, first
            judge.figure(first, ours, "count", exact=True)
            judge.figure(second, theirs, "count", exact=True)
        if margin:
            margin.kind = "SCORE"
            ahead = relation == "greater" or (relation is None and judge.value(form("greater", ours, theirs)))
            judge.figure(margin, form("diff", ours, theirs) if ahead else form("diff", theirs, ours), "count")

    def _margin(self) -> Token | None:
        """As in "by 4" and "a 30-point win"."""
        play = self.play
        for item in play.items:
            if item.kind == "FIGURE" and item.value.unit in ("", "digits"):
                before, noun = play.near(item, -1), play.near(item, 2)
                sized = (
                    play.near(item, 1).kind == "STAT"
                    and ({*OUTCOMES, "plain"} & set(senses(noun)))
                    and noun.key != "effort"
                )
                if (
                    sized
                    or before.kind == "BY"
                    or before.key.endswith(" by")
                    or (before.han and {"lead", "trail"} & set(senses(before)))
                ):
                    return item
        return None

    def _size(self, word: Token, sense: str | None, ours: Form, theirs: Form) -> Reason | None:
        size, contest = senses(word)[sense].size, self.game.contest
        margin = self.judge.value(form("diff", ours, theirs)) if size else None
        known = (contest.close if size == "small" else contest.wide) is not None
        return (
            "wrong_size" if margin is not None and known and size_of_margin(margin, contest) != size else None
        )

    def _is_later(self, stage: str) -> bool:
        legend, segments = self.game.given.executor.legend, self.game.contest.segments

        def ends(name: str) -> int:
            return max(
                (segments.index(part) for part in legend.inputs(name) if part in segments),
                default=len(segments),
            )

        return self.memory.stage is None or ends(self.memory.stage) < ends(stage)
