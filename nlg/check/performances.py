"""Claims about a side's or a member's own figures."""

from functools import reduce

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import Play, means
from nlg.check.results import Memory
from nlg.check.tokens import Token, at
from nlg.logic.forms import ZERO
from schemas.fact import Form, form

_ENDS_A_PHRASE = ("FIGURE", "PAIR", "COMMA", "AND", "CLOSE", "OPEN", "STAGE", "BREAK", "MEMBER", "SIDE")
Given = tuple[Token, list[str] | None]
"""A figure, with the measures that its words may name."""


class Performance:
    def __init__(self, game: Game, judge: Judge, play: Play, memory: Memory) -> None:
        self.game, self.judge, self.play, self.memory = game, judge, play, memory
        self.holders = self._holders()
        self.known = [who for who in self.holders if who]
        self.stats: list[tuple[Token, str]] = []
        """Each figure, with the measure that it gives."""

    def read(self) -> bool:
        """False if the figures turned out to be another's."""
        play, figures = self.play, list[Given]()
        for i, item in enumerate(play.items):
            if item.kind == "PAIR" or (item.kind == "FIGURE" and not means(item, "feat")):
                figures.append((item, self._stat(item, i)))
            elif item.kind == "STAT":
                self.memory.stat = item
            elif means(item, "blank", "shutout"):
                self._nothing(item)
        own = self._figures(figures)
        self.memory.measures = [name for _, name in self.stats]
        return own

    def _holders(self) -> list[str | None]:
        """What a side allowed is the other's figure. What a member allowed is in no table."""
        play, holders = self.play, self.memory.holders
        word, rival = play.words.get("allow"), play.words.get("rival")
        if word and (play.near(word, -1).kind == "BE" and play.near(word, 1).kind == "TO"):
            play.used.add(word)
            return holders
        theirs = rival and (means(play.near(rival, 1), "tally") or play.near(rival, 1).kind == "BE")
        if not (word or theirs) or not any(item.kind in ("FIGURE", "PAIR") for item in play.items):
            return holders
        play.used.update(filter(None, [word]))
        return [self.game.opponent(who) for who in holders]

    def _nothing(self, word: Token) -> None:
        """As in "was scoreless", "it was goalless at half-time" and "kept a clean sheet"."""
        play, game = self.play, self.game
        whos = self.known if play.subjects else game.both(self.memory.side)
        whos = [game.opponent(who) or "" for who in self.known] if means(word, "shutout") else whos
        stage = play.first("STAGE")
        if not whos or not all(whos) or (stage and whos[0] not in game.sides):
            self.judge.refuse(word, "no_evidence")
            return
        name = stage.value[0] if stage else game.contest.score if whos[0] in game.sides else game.main
        claim, denial = form("eq", self._sum(name, sorted(whos)), ZERO), play.denial(word)
        play.used.update(filter(None, (stage, denial)))
        self.judge.statement(word, form("not", claim) if denial else claim)

    def _figures(self, figures: list[Given]) -> bool:
        play, judge, first = self.play, self.judge, len(self.judge.claims)
        total, each = play.first("SUM"), play.first("EVERY")
        # One member can combine only over several games.
        combined = total and total.key.startswith("combin")
        over_games = combined and len(self.holders) == 1 and self.holders[0] not in self.game.sides
        play.beyond += [item for item, _ in figures if over_games or play.elsewhere(item)]
        here = [(item, stat) for item, stat in figures if item not in play.beyond]
        if not self.known or len(self.known) < len(self.holders):
            stranger = any(subject.kind == "STRANGER" for subject in play.subjects)
            for item, _ in here:
                judge.refuse(item, "unknown_name" if stranger else "ambiguous")
            return True
        play.used.update(filter(None, (total, each if self.known[1:] else None)) if here else ())
        if (in_turn := play.first("RESPECTIVELY")) and len(here) == len(self.known):
            play.used.add(in_turn)
            for (item, _), who in zip(here, self.known, strict=True):
                self._figure(item, here[-1][1], [who], judge)
            return True
        for whos in [self.known] if total and not each else [[who] for who in self.known]:
            for item, stat in here:
                self._figure(item, stat, self._owner(item) or whos, judge)
        return len(self.known) > 1 or not self._blames_the_name(here, first)

    def _blames_the_name(self, figures: list[Given], first: int) -> bool:
        """Several wrong figures are one wrong name, if they are another's or the one named has none."""
        game, claims = self.game, self.judge.claims[first:]
        wrong = [claim for claim in claims if claim.verdict == "contradicted"]
        if len(wrong) <= (1 if self.known[0] in game.sides else 2):
            return False
        other = self._whose(figures)
        if not other and any(claim.expected != "0" for claim in claims):
            return False
        name = next((item for item in self.play.subjects if item.start < wrong[0].start), figures[0][0])
        right = game.entities[other].name if other else ""
        self.judge.blame(first, name, right, self._sum(self.stats[0][1], self.known))
        return True

    def _owner(self, figure: Token) -> list[str]:
        """As in "30 of the Kings' 107" and "22 shots to Burnley's six"."""
        name, link = self.play.near(figure, -1), self.play.near(figure, -2)
        return [name.value] if name.kind == "SIDE" and name.value and link.kind in ("OF", "TO") else []

    def _whose(self, figures: list[Given]) -> str | None:
        """The one other for whom every figure is right. This explains a fault, and never excuses it."""
        game, level = self.game, self.game.entities[self.known[0]].level

        def fits(who: str) -> bool:
            trial = self.judge.trial()
            for item, stat in figures:
                self._figure(item, stat, [who], trial)
                if trial.claims and trial.claims[-1].verdict != "supported":
                    return False
            enough = len(trial.claims) > (1 if who in game.sides else 2)
            return enough and all(claim.verdict == "supported" for claim in trial.claims)

        found = [who for who, entity in game.entities.items() if entity.level == level and fits(who)]
        return found[0] if len(found) == 1 else None

    def _figure(self, item: Token, stat: list[str] | None, whos: list[str], judge: Judge) -> None:
        parts, percent = item.listed or [item], item.kind == "FIGURE" and item.value.unit == "percent"
        name = stat and self.game.fitting(stat, whos[0], percent)
        if not name or not (name := self._within(item, name, whos[0])):
            judge.refuse(item, "unreadable" if stat is None else "no_evidence")
            return
        self.stats.append((item, name))
        attempts, said = self.game.measures[name].out_of, self._sum(name, whos)
        tried, verb = attempts and self._sum(attempts, whos), self._verb(item)
        if not tried and (verb == "miss" or self.play.near(item, -1).key == "on"):
            judge.refuse(item, "no_evidence")
            return
        if verb and tried:
            said = form("diff", tried, said) if verb == "miss" else tried
        if len(parts) == 1 and percent and tried:
            judge.figure(item, form("div", said, tried), "percent")
        elif len(parts) == 1:
            judge.figure(item, said, self.game.given.executor.unit(whos[0], name) or "count")
        elif len(parts) == 2 and tried:
            judge.figure(parts[0], said, "count")
            judge.figure(parts[1], tried, "count")

    def _verb(self, figure: Token) -> str | None:
        """Whether the figure is of misses or of attempts, by the nearest verb before it."""
        play = self.play
        if figure.kind == "FIGURE" and not figure.value.unit and play.near(figure, -1).key == "on":
            return "attempt"
        for item in play.before(figure):
            if sense := next((sense for sense in ("miss", "attempt") if means(item, sense)), None):
                play.used.add(item)
                return sense
            if means(item, "tally", "add") or item.kind == "BE":
                break
        return None

    def _within(self, figure: Token, name: str, who: str) -> str | None:
        """The measure, narrowed to a stage if one is named. Only a side's score has stages."""
        play, game = self.play, self.game
        after = play.items[play.items.index(figure) + 1 :]
        after = [item for item in after[:3] if item.kind not in ("STAT", "IN", "BY")][:1]
        stage = next((item for item in (*after, *play.before(figure)) if item.kind == "STAGE"), None)
        if who in game.sides and play.first("ROLE"):
            return None
        if not stage:
            return name
        play.used.add(stage)
        of_the_score = who in game.sides and name in (game.contest.score, game.main)
        return stage.value[0] if of_the_score else None

    def _sum(self, name: str, whos: list[str]) -> Form:
        return reduce(lambda a, b: form("add", a, b), (self.game.value(name, who) for who in whos))

    def _stat(self, item: Token, i: int) -> list[str] | None:
        """The measures that the words around a figure name. Empty if they name a part of one."""
        items, game, memory = self.play.items, self.game, self.memory
        after = at(items, i + 1)
        if (
            after.kind == "OF"
            and at(items, i + 2).kind == "FIGURE"
            and item.kind == "FIGURE"
            and not item.value.unit
        ):
            item.kind, item.listed = (
                "PAIR",
                [Token(item.start, item.end, "FIGURE", value=item.value), items[i + 2]],
            )
            items[i + 2].kind = "SCORE"
        counted = item.kind == "FIGURE" and item.value.unit != "percent"
        for j, later in enumerate(items[i + 1 : i + (3 if counted else 7)], i + 1):
            if later.kind == "STAT":
                return self._narrowed(j)
            if later.kind in _ENDS_A_PHRASE or (counted and later.kind in ("WORD", "SPAN", "CLASS", "COUNT")):
                break
        tallies = bool({"tally", "add", "allow"} & self.play.words.keys())
        if not counted:
            said = memory.stat.value if memory.stat and set(memory.stat.value) & set(game.shots) else None
            return said or (game.shots[:1] if item.value is True or tallies else None)
        led = {"top", "high", "best", "next"} & self.play.words.keys() and at(items, i - 1).kind != "IN"
        if after.kind in ("WORD", "SPAN", "CLASS", "STREAK", "PER") or not (tallies or led):
            return None
        if memory.stat and after.kind == "OF":
            return list(memory.stat.value)
        return self._narrowed(i)

    def _narrowed(self, place: int) -> list[str]:
        """Points "in the paint" and "per quarter" are not all the points."""
        items, shots = self.play.items, set(self.game.shots)
        stat, link, noun = (at(items, place + offset) for offset in range(3))
        names = list(stat.value) if stat.kind == "STAT" else self.game.scores
        if link.kind == "STAT" and link.value != stat.value:
            return list(link.value) if shots & set(names) and shots & set(link.value) else []
        unknown = noun.kind == "WORD" and not noun.senses and noun.value != "verb" and not noun.han
        narrows = link.kind in ("IN", "FROM", "AT", "EVERY", "ARTICLE") and (unknown or noun.kind == "SPAN")
        return [] if link.kind == "PER" or narrows else names
