"""Claims about a side's members: whose they are, their feats, and how they stand among themselves."""

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import Play, means, senses
from nlg.check.ranks import place
from nlg.check.results import Memory
from nlg.check.tokens import Token
from nlg.logic.contest import feat, highest, with_feat
from nlg.logic.executor import ALL
from nlg.logic.forms import ONE, ZERO, only_top
from schemas.fact import EACH, Form, constant, form, value


class Distinction:
    def __init__(
        self, game: Game, judge: Judge, play: Play, memory: Memory, earlier: list[str | None]
    ) -> None:
        self.game, self.judge, self.play, self.memory, self.earlier = game, judge, play, memory, earlier
        self.known = [who for who in memory.holders if who]
        self.stats: list[tuple[Token, str]] = []

    def count(self) -> None:
        """As in "six players scored in double figures"."""
        play, game = self.play, self.game
        word = play.words.get("feat")
        for item in play.items if not word and "side" in play.words else ():
            if item.kind == "FIGURE" and play.words["side"] in (play.near(item, 1), play.near(item, 2)):
                item.kind = "COUNT"
                self.judge.figure(item, constant(len(game.sides)), "count", exact=True)
        named = (o.value for o in (*play.subjects, *play.objects) if o.kind == "SIDE" and o.value)
        side = next(named, self.memory.side)
        if not word or not side:
            return
        for item in play.items:
            noun = play.near(item, 1) if play.near(item, 1).kind != "SIDE" else play.near(item, 2)
            # The lexer takes 人 for a unit.
            people = item.kind == "FIGURE" and item.value.unit in game.member_words
            if people or (item.kind == "FIGURE" and (means(noun, "member") or "ROLE" in noun.senses)):
                stat = play.near(word, -1 if word.han else 2)
                if stat.kind == "STAT" and game.main not in stat.value:
                    self.judge.refuse(stat, "no_evidence")
                rows = game.members(side, game.main, None if people else noun.senses.get("ROLE"))
                count = form("count", self._with_feat(rows, word))
                self.judge.figure(item, count, "count", said=item.value._replace(unit=""), exact=True)
                item.kind, word.kind = "COUNT", "COUNTED"
                if not any(subject.kind == "MEMBER" for subject in play.subjects):
                    self.memory.holders, self.known = [side], [side]
                play.used |= {word, word if people else noun}

    def read(self, stats: list[tuple[Token, str]]) -> None:
        """`stats` are the clause's figures, each with its measure."""
        play, self.stats = self.play, stats
        if not self.known or len(self.known) < len(self.memory.holders) or self.known[0] in self.game.sides:
            self._strangers()
            return
        for who in self.known:
            belongs = self._belongs(who)
            self._attributes(who)
            if belongs and "elsewhere" not in play.words and not play.first("NOT"):
                self._standing(who)
        self.memory.named += [who for who in self.known if who not in self.memory.named]

    def absences(self) -> None:
        """A figure shows that a member played. Without one, the evidence cannot say."""
        play, game = self.play, self.game
        for word in (item for item in play.items if means(item, "absent")):
            after = play.near(word, 1)
            if word.kind == "NOT" and after.kind not in ("MEMBER", "STRANGER"):
                continue
            who = after.value if word.kind == "NOT" else next(iter(self.known), None)
            play.objects = [item for item in play.objects if item is not after]
            if who and self.judge.value(scored := game.value(game.main, who)):
                self.judge.statement(word, form("eq", scored, ZERO))
            else:
                self.judge.refuse(word, "no_evidence")
            word.kind = "ABSENT"

    def _feat(self, word: Token, who: str) -> Form:
        game, reaches = self.game, senses(word)["feat"].reaches
        stat = self.play.near(word, 2)
        named = game.fitting(stat.value, who) if stat.kind == "STAT" and who != EACH else None
        return feat(game.contest, reaches, who, game.when, named if reaches[0] == 1 else None)

    def _with_feat(self, rows: Form, word: Token) -> Form:
        return with_feat(rows, self._feat(word, EACH))

    def _strangers(self) -> None:
        play = self.play
        if play.words.keys() & {"top", "high", "best", "feat"} and not any(
            who in self.game.sides for who in self.known
        ):
            for item in (
                item for item in play.subjects if item.kind in ("STRANGER", "MEMBER") and not item.value
            ):
                self.judge.refuse(item, "unknown_name" if item.kind == "STRANGER" else "ambiguous")

    def _belongs(self, who: str) -> bool:
        """To the side named or, if the verb says that it follows a teammate, to that one's."""
        play, game, judge = self.play, self.game, self.judge
        sides: list[tuple[Token, str | None]] = []
        for item in (item for item in play.objects if item.kind == "SIDE" and item.value):
            before = play.near(item, -1)
            opposed = before.kind == "VS" or means(before, "win", "lose")
            opposed = opposed or (before.kind == "TO" and "lose" in play.words)
            sides.append((item, game.opponent(item.value) if opposed else item.value))
        for item, side in sides:
            judge.statement(item, form("member_of", who, side or ""))
        teammate = next((other for other in self.earlier if other and other not in game.sides), None)
        named = next((item for item in play.subjects if item.value == who), None)
        verb = play.words.get("add") or play.words.get("next")
        # "Scored 20 and added 5 assists" adds to its own figures.
        if not sides and teammate and named and verb and all(f.start > verb.start for f, _ in self.stats):
            sides.append((named, side := game.side_of(teammate)))
            if side != game.side_of(who):
                judge.statement(named, form("member_of", who, side or ""))
        return all(side == game.side_of(who) for _, side in sides)

    def _attributes(self, who: str) -> None:
        play, game = self.play, self.game
        for item in play.items:
            denial = play.denial(item) if means(item, "feat") or item.kind == "ROLE" else None
            play.used.update(filter(None, [denial]))
            if means(item, "feat") and item.kind != "COUNTED":
                nearly = denial or (item.kind == "FIGURE" and item.value.hedge)
                claim = form("not", self._feat(item, who)) if nearly else self._feat(item, who)
                # "His second double-double" needs this one, and others that the evidence lacks.
                if (nth := play.near(item, -1)).kind == "ORDINAL":
                    item.start = nth.start
                if nth.kind == "ORDINAL" and self.judge.value(claim):
                    play.beyond.append(item)
                else:
                    self.judge.statement(item, claim)
            elif item.kind == "ROLE":
                claim = game.role(item.value, who)
                self.judge.statement(item, form("not", claim) if denial else claim)

    def _standing(self, who: str) -> None:
        play, game, judge, words = self.play, self.game, self.judge, self.play.words
        side, role = game.side_of(who) or "", next((i.value for i in play.items if i.kind == "ROLE"), None)
        role = role if role and judge.value(game.role(role, who)) else None
        for word in (item for item in play.items if means(item, "top", "high", "best")):
            name = self._ranked(word, who)
            rows = form("members", ALL, name) if means(word, "best") else game.members(side, name, role)
            # One may share a team-high, but does not lead alone.
            alone = means(word, "top") and not self.known[1:] and not play.first("TIED")
            tied = alone and not judge.value(
                only_top(rows, value(name, game.when, EACH), game.value(name, who))
            )
            claim = highest(rows, name, who, game.when, len(self.known))
            if game.overview and means(word, "best"):
                each = (highest(game.members(one, name), name, who, game.when) for one in game.both(side))
                claim = form("and", *each)
            judge.statement(word, claim, flaw="false_statement" if tied else None)
            play.used.update(filter(None, [play.first("TIED")]))
        rows, column, own = (
            game.members(side, game.main),
            value(game.main, game.when, EACH),
            game.value(game.main, who),
        )
        if (ordinal := play.first("ORDINAL")) and (
            "side" in words or play.near(ordinal, 1).kind in ("IN", "AMONG")
        ):
            judge.figure(ordinal, place(rows, column, own), "count", exact=True)
        if follows := words.get("next"):
            self._next(follows, who, game.members(side, game.main, role))
        if (
            (only := play.first("ONLY"))
            and (reached := words.get("feat"))
            and play.near(only, 1).kind != "FIGURE"
            and judge.value(self._feat(reached, who))
        ):
            self._only(only, self._with_feat(game.members(side, game.main, role), reached))

    def _next(self, word: Token, who: str, rows: Form) -> None:
        """No better than the teammate before, and behind nobody who is yet to be named."""
        game, judge = self.game, self.judge
        teammates = judge.value(game.members(game.side_of(who) or "", game.main)) or ()
        before = next((other for other in self.earlier if other != who and other in teammates), None)
        if word.key.startswith("follow"):
            self.play.used.add(word)
        elif before:
            own = game.value(game.main, who)
            better = form("filter_greater", rows, value(game.main, game.when, EACH), own)
            named = set(judge.value(better) or ()) & {*self.memory.named, *self.known}
            in_turn = form("less_eq", form("count", better), constant(len(named)))
            judge.statement(word, form("and", form("less_eq", own, game.value(game.main, before)), in_turn))

    def _ranked(self, word: Token, who: str) -> str:
        """What a member leads in: the measure named, or that of the next figure."""
        play = self.play
        named = (
            i
            for i in play.items
            if i.kind == "STAT" and i.start > word.start and play.near(i, -1).key == "in"
        )
        if (stat := next(named, None)) and (name := self.game.fitting(stat.value, who)):
            return name
        following = next((name for figure, name in self.stats if figure.start > word.start), None)
        counted = following and not self.game.measures[following].out_of
        return following if following and counted else self.game.main

    def _only(self, word: Token, rows: Form) -> None:
        """ "The only other" is true if all the rest have been named before."""
        others = self.play.near(word, 1).key == "other"
        said = {*self.known, *(self.memory.named if others else ())} & set(self.judge.value(rows) or ())
        word.end = self.play.near(word, 1).end if others else word.end
        self.judge.statement(
            word, form("eq", form("count", rows), constant(len(said)) if others or said else ONE)
        )
