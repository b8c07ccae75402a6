"""Claims about a contest's sides: who won or led, by what score, and where."""

from typing import Protocol

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import OUTCOMES, Play, means, senses
from nlg.check.tokens import Token, latest
from nlg.logic.arithmetic import size_of_margin
from nlg.logic.contest import compared, overtime_played
from schemas.claim import Reason
from schemas.fact import Form, form

_RELATIONS = {
    **dict.fromkeys(("win", "lead", "rally", "outdo"), "greater"),
    **{"lose": "less", "trail": "less", "draw": "eq"},
}
# These verbs tell a result only before a side, a stage or a score.
_DOUBTFUL = ("took", "take", "top", "down", "fall", "fell", "drew", "draw", "tie", "level", "past")


class Memory(Protocol):
    side: str | None
    holders: list[str | None]
    named: list[str]
    measures: list[str]
    stat: Token | None
    stage: str | None


class Result:
    def __init__(self, game: Game, judge: Judge, play: Play, memory: Memory) -> None:
        self.game, self.judge, self.play, self.memory = game, judge, play, memory

    def read(self, side: str | None) -> None:
        """`side` is the clause's subject, if that is a side."""
        play, game = self.play, self.game
        sense = next(
            (sense for sense in OUTCOMES if sense in play.words and self._is_outcome(sense, side)), None
        )
        own = side or (game.side_of(who) if (who := next(iter(self.memory.holders), None)) else None)
        if sense and (owner := self._owner(play.words[sense])):
            own = owner.value
        if len(self.memory.holders) > 1 and side and sense != "draw":
            return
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
            self._assert(extra, overtime_played(extra.value[0], own, other, game.when))
        stages = [item for item in stages if item.value[0] != game.contest.overtime]
        stage = next(
            (item for item in stages if sense and item.start > play.words[sense].start),
            latest(stages) if stages else None,
        )
        for word in (item for item in play.items if side and means(item, "rally", "recover")):
            self._assert(word, form("behind", own, other))
        if sense and self._all_along(sense, stage, own, other):
            return
        if sense or (side and self._pair()):
            self._outcome(sense, stage, own, other)

    def _assert(
        self, word: Token, claim: Form, if_false: Reason = "false_statement", flaw: Reason | None = None
    ) -> None:
        """A "not" that is further off may or may not reach the word, which then goes unread."""
        if self.play.is_supposed(word):
            self.judge.refuse(word, "no_evidence")
        elif denial := self.play.denial(word):
            self.play.used.add(denial)
            self.judge.statement(word, form("not", claim), if_false)
        elif not any(item.kind == "NOT" for item in self.play.before(word)):
            self.judge.statement(word, claim, if_false, flaw)

    def _owner(self, word: Token) -> Token | None:
        """A side whose result it is, as in "the Kings' 107-99 win" and "led the Kings to victory"."""
        between = ("ARTICLE", "PAIR", "TO")
        before = (i for i in self.play.before(word) if i.kind not in between and not means(i, "home", "away"))
        side = next(before, None)
        owns = side and side.kind == "SIDE" and side in self.play.objects and means(word, "win", "lose")
        return side if owns and not word.han else None

    def _relation(self, sense: str | None) -> str | None:
        word = self.play.words.get(sense or "")
        if word and self.play.is_passive(word):
            self.play.used.update(item for item in self.play.items if item.key == "被")
            return "less"
        return _RELATIONS.get(sense or "")

    def _is_outcome(self, sense: str, side: str | None) -> bool:
        """Of a member, only "in the win" and the like tell a result."""
        play, word = self.play, self.play.words[sense]
        if word.kind == "STAT" and play.near(word, -1).kind in ("FIGURE", "COUNT"):
            return False
        if side or (not any(self.memory.holders) and not means(word, "top")):
            after, noun = play.near(word, 1), play.near(word, -1).kind in ("ARTICLE", "PAIR")
            follows = after.kind in ("SIDE", "STAGE", "TO", "PAIR", "STRANGER", "WITH", "AT", "EVERY", "")
            return word.key not in _DOUBTFUL or noun or follows or means(after, "home", "away")
        lead_in = [item.key for item in play.before(word)[:2] if item.kind != "ARTICLE"][:1]
        told = self._owner(word) or play.near(word, 1).kind == "SIDE" or lead_in == ["in"]
        return sense in ("win", "lose") and bool(told or word.key.startswith("in ") or word.han)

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
        unknown = after.kind in ("WORD", "STREAK") and not senses(after)
        return self.play.near(pair, -1).kind == "ARTICLE" and (unknown or means(after, "run", "table"))

    def _attempts(self, pair: Token) -> bool:
        stat = self.play.near(pair, 1)
        return stat.kind == "STAT" and any(self.game.measures[name].out_of for name in stat.value)

    def _venues(self, own: str | None) -> None:
        play = self.play
        for item in play.items:
            after = play.near(item, 1)
            for venue in {"home", "away"} & set(senses(item)):
                # In "beat the host Heat" it is said of the Heat, and in "hosted the Heat" of the subject.
                side = after.value if after.kind == "SIDE" and play.near(item, -1).kind != "SIDE" else own
                if side:
                    self._assert(item, form("venue", side, venue))
            if item.kind == "PLACE_OF" and item.value in self.game.both(own):
                self.judge.statement(item, form("venue", item.value, "home"))

    def _all_along(self, sense: str, stage: Token | None, own: str, other: str) -> bool:
        """As in "won every quarter", "led throughout" and "never trailed". False if it is none of these."""
        play, game, word = self.play, self.game, self.play.words[sense]
        every, denial = play.first("EVERY"), play.denial(word)
        running = sense in ("lead", "trail")

        def each(names: list[str]) -> list[Form]:
            return [compared(self._relation(sense) or "", name, own, other, game.when) for name in names]

        if every and (unit := play.near(every, 1)).kind == "SPAN" and game.is_segment(unit):
            play.used |= {every, unit}
            self._assert(word, form("and", *each(game.moments if running else game.contest.segments)))
            return True
        span = play.words.get("throughout")
        if not running or not (span or (denial and not stage)):
            return False
        # A break at which it was not so refutes it, but between breaks the evidence cannot say.
        tests = [form("not", test) if denial else test for test in each([] if stage else game.moments)]
        play.used |= {word, denial or word, stage or word}
        if false := next((test for test in tests if self.judge.value(test) is False), None):
            self.judge.statement(span or word, false)
        else:
            self.judge.refuse(span or word, "no_evidence")
        return True

    def _measure(self, sense: str | None, stage: Token | None, own: str) -> str | None:
        game, contest, play = self.game, self.game.contest, self.play
        word, pair = play.words.get(sense or ""), self._pair()
        stats = [item for item in play.items if item.kind == "STAT" and play.near(item, -1).kind != "FIGURE"]
        stats = [
            item for item in stats if pair or item.han or word in play.before(item)[:1] or sense == "outdo"
        ]
        if word and sense == "outdo" and (about := senses(word)["outdo"].about):
            return None if stage else next(iter(game.about(about, own)), None)
        if stats and (name := game.fitting(stats[0].value, own)) not in (contest.score, game.main):
            return None if stage else name
        if stage:
            name = stage.value[0]
            return name if name in contest.breaks or sense not in ("lead", "trail") else None
        if self.memory.stage and sense == "outdo":
            return self.memory.stage
        if pair and self.memory.stat and not (stats or play.objects or self.memory.stage):
            return game.fitting(self.memory.stat.value, own)
        return None if sense in ("lead", "trail") else contest.score

    def _outcome(self, sense: str | None, stage: Token | None, own: str, other: str) -> None:
        play, game, judge = self.play, self.game, self.judge
        name, pair = self._measure(sense, stage, own), self._pair()
        relation, word = self._relation(sense), play.words.get(sense or "")
        if word and relation:
            own, other = self._opponents(word, relation, name, own, other)
        if name is None:
            return
        play.used.update(item for item in play.items if item.kind == "STAGE" and name in item.value)
        if play.opening.key in ("then", "befor", "before") and not self._is_later(name):
            judge.leave(play.opening)
        ours, theirs = game.value(name, own), game.value(name, other)
        if word and relation:
            claim = compared(relation, name, own, other, game.when, game.value)
            self._assert(word, claim, "wrong_direction", self._size(word, sense, ours, theirs))
        if play.first("NOT"):
            return
        if pair:
            pair.kind = "SCORE"
            first, second = pair.listed
            # A side that is behind may give its own score first or last.
            if (
                judge.value(form("less", ours, theirs))
                and first.value.value >= second.value.value
                and (
                    relation != "greater"
                    or second.value.value == judge.value(ours)
                    or first.value.value == judge.value(theirs)
                )
            ):
                first, second = second, first
            judge.figure(first, ours, "count", exact=True)
            judge.figure(second, theirs, "count", exact=True)
        if relation and (margin := self._margin()):
            margin.kind = "SCORE"
            ahead = relation == "greater"
            unit = play.near(margin, 1)
            if unit.kind == "STAT" and not {name, game.contest.score, game.main} & set(unit.value):
                judge.refuse(unit, "wrong_unit")
            judge.figure(margin, form("diff", ours, theirs) if ahead else form("diff", theirs, ours), "count")

    def _opponents(
        self, word: Token, relation: str, name: str | None, own: str, other: str
    ) -> tuple[str, str]:
        """Checks whom the side is said to have played."""
        play, judge = self.play, self.judge
        for item in (*play.subjects[1:], *play.objects):
            before = play.near(item, -1)
            if item is self._owner(word):
                continue
            if item.kind != "SIDE" and (
                before is word
                or (item.kind == "STRANGER" and before.kind in ("TO", "VS", "WITH", "AND", "BY"))
            ):
                judge.refuse(item, "unknown_name")
            elif item.kind == "SIDE" and item.value and item.value not in (own, other):
                judge.statement(item, form("member_of", item.value, self.game.sides[own] or ""))
            elif item.value == own and before.key not in ("for", "in") and own in self.memory.holders:
                # A side does not play itself. The name at fault is the one that leaves the rest true.
                claim = name and compared(relation, name, own, other, self.game.when, self.game.value)
                swapped = claim and play.subjects and not judge.value(claim)
                judge.statement(play.subjects[0] if swapped else item, form("opponent", own, own))
                return (other, own) if swapped else (own, other)
        return own, other

    def _margin(self) -> Token | None:
        """As in "by 4" and "a 30-point win"."""
        play = self.play
        for item in play.items:
            if item.kind == "FIGURE" and item.value.unit in ("", "digits"):
                before, noun = play.near(item, -1), play.near(item, 2)
                sized = play.near(item, 1).kind == "STAT" and means(noun, *OUTCOMES, "plain", "game")
                if (
                    (sized and noun.key != "effort")
                    or before.kind == "BY"
                    or before.key.endswith(" by")
                    or (before.han and means(before, "lead", "trail"))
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
        game = self.game
        return self.memory.stage is None or game.ends(self.memory.stage) < game.ends(stage)
