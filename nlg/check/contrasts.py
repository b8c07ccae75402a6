"""Claims that set one side's or member's figure against another's."""

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import Play, means, senses
from nlg.check.results import Memory
from nlg.check.tokens import Token
from schemas.fact import Form, form


class Contrast:
    def __init__(
        self, game: Game, judge: Judge, play: Play, memory: Memory, earlier: list[str | None]
    ) -> None:
        self.game, self.judge, self.play, self.memory, self.earlier = game, judge, play, memory, earlier

    def read(self) -> bool:
        """False if the clause compares nothing."""
        play, game, holders = self.play, self.game, self.memory.holders
        word = next((item for item in play.items if self._compares(item)), None)
        if not word:
            return False
        who = holders[0] if len(holders) == 1 else None
        other = self._other(word, who)
        names = self._names(word, who) if who and other else []
        sizes = [item for item in play.items if item.kind in ("FIGURE", "PAIR") and self._sizes(item, word)]
        for item in sizes:
            item.kind = "SCORE"
        play.used.update(item for item in play.items if item.kind == "VS")
        if not (who and other and names) or play.first("STAGE") or "elsewhere" in play.words:
            for item in sizes or [word]:
                self.judge.refuse(item, "no_evidence" if who and other else "ambiguous")
            return True
        for name in names:
            better = word.kind == "MOVE" and word.value.better
            ours, theirs = (game.rate(name, one) if better else game.value(name, one) for one in (who, other))
            direction = word.value.direction if word.kind == "MOVE" else int(means(word, "outdo"))
            direction *= -1 if better and game.measures[name].good == "down" else 1
            direction *= -1 if play.is_passive(word) else 1
            self._judge(word, direction, ours, theirs, sizes)
        return True

    def _judge(self, word: Token, direction: int, ours: Form, theirs: Form, sizes: list[Token]) -> None:
        claim = form({1: "greater", -1: "less", 0: "eq"}[direction], ours, theirs)
        if denial := self.play.denial(word):
            self.play.used.add(denial)
        self.judge.statement(word, form("not", claim) if denial else claim, "wrong_direction")
        gap = form("diff", ours, theirs) if direction > 0 else form("diff", theirs, ours)
        for size in sizes:
            for part, figure in zip(
                size.listed or [size], (ours, theirs) if size.listed else [gap], strict=False
            ):
                self.judge.figure(part, figure, "count", exact=True)

    def _compares(self, item: Token) -> bool:
        play = self.play
        if means(item, "likewise") or item.kind == "DITTO":
            return True
        if means(item, "outdo"):
            return not set(self.memory.holders) <= {*self.game.sides, None}
        if item.kind != "MOVE" or senses(item) or item.value.verb or item.value.pace:
            return False
        than = item.value.past or any(other.kind == "VS" for other in play.items)
        of_a_figure = play.first("STAT") or means(play.near(item, -1), "tally")
        return bool(of_a_figure and (than or item.value.better or play.near(item, 1).kind == "STAT"))

    def _sizes(self, figure: Token, word: Token) -> bool:
        """As in "8 more points", "8 points more", "by 8" and "21-13"."""
        near = self.play.near
        after = (near(figure, 1), near(figure, 2) if near(figure, 1).kind == "STAT" else None)
        if figure.kind == "PAIR":
            return figure.start > word.start
        return word in after or near(figure, -1).kind == "BY" or (word.han and figure.start > word.start)

    def _other(self, word: Token, who: str | None) -> str | None:
        """Whom it is set against: one named, one spoken of before, or the other side."""
        play, game = self.play, self.game
        named = [item for item in play.objects if item.start > word.start or play.near(item, -1).kind == "VS"]
        if named:
            other: str | None = named[0].value
        elif who in game.sides and not play.first("VS") and not (word.kind == "MOVE" and word.value.past):
            other = game.opponent(who)
        elif word.kind == "DITTO" or means(word, "likewise") or any(i.key == "him" for i in play.items):
            other = self.earlier[0] if len(self.earlier) == 1 else None
        else:
            other = game.opponent(who) if "rival" in play.words else None
        return other if other != who else None

    def _names(self, word: Token, who: str) -> list[str]:
        play, game = self.play, self.game
        if means(word, "outdo") and (about := senses(word)["outdo"].about):
            return game.about(about, who)
        if stat := play.first("STAT"):
            return list(filter(None, [game.fitting(stat.value, who)]))
        if word.kind == "DITTO" or means(word, "likewise"):
            return self.memory.measures
        if word.kind == "MOVE" and word.value.better:
            return game.shots[:1]
        return [game.contest.score if who in game.sides else game.main]
