"""Claims about a side's or a member's own figures, and about how members stand among themselves."""

from functools import reduce

from nlg.check.game import Game
from nlg.check.judge import Judge
from nlg.check.plays import Play, senses
from nlg.check.quantities import ONE
from nlg.check.ranks import ahead, place
from nlg.check.results import Memory
from nlg.check.tokens import Token, at
from nlg.logic.executor import ALL
from nlg.logic.forms import only_top
from schemas.fact import EACH, Form, constant, form, value

_ENDS_A_PHRASE = ("FIGURE", "PAIR", "COMMA", "AND", "CLOSE", "OPEN", "STAGE", "BREAK", "MEMBER", "SIDE")


class Performance:
    def __init__(
        self, game: Game, judge: Judge, play: Play, memory: Memory, earlier: list[str | None]
    ) -> None:
        self.game, self.judge, self.play, self.memory, self.earlier = game, judge, play, memory, earlier
        self.holders = memory.holders
        if "allow" in play.words and self.holders and self.holders[0] in game.sides:
            self.holders = [game.opponent(self.holders[0])]
        self.known = [who for who in self.holders if who]
        self.stats: list[tuple[Token, str]] = []
        """Each figure, with the measure that it gives."""

    def read(self) -> None:
        play, game = self.play, self.game
        self._count()
        figures = []
        for i, item in enumerate(play.items):
            if item.kind == "PAIR" or (item.kind == "FIGURE" and "feat" not in senses(item)):
                figures.append((item, self._stat(item, i)))
            elif item.kind == "STAT":
                self.memory.stat = item
        if self._figures(figures):
            return
        if not self.known or len(self.known) < len(self.holders) or self.known[0] in game.sides:
            self._strangers()
            return
        for who in self.known:
            belongs = self._belongs(who)
            self._attributes(who)
            if belongs and "elsewhere" not in play.words and not play.first("NOT"):
                self._standing(who)
        self.memory.named += [who for who in self.known if who not in self.memory.named]

    # Figures

    def _figures(self, figures: list[tuple[Token, list[str] | None]]) -> bool:
        """Says whether they turned out to be another's."""
        play, judge, first = self.play, self.judge, len(self.judge.claims)
        # One member can combine only over several games.
        combined = (word := play.first("SUM")) and word.key.startswith("combin")
        over_games = combined and len(self.holders) == 1 and self.holders[0] not in self.game.sides
        play.beyond += [item for item, _ in figures if over_games or play.elsewhere(item)]
        here = [(item, stat) for item, stat in figures if item not in play.beyond]
        if not self.known or len(self.known) < len(self.holders):
            stranger = any(subject.kind == "STRANGER" for subject in play.subjects)
            for item, _ in here:
                judge.refuse(item, "unknown_name" if stranger else "ambiguous")
            return False
        together = play.first("SUM") and not play.first("EVERY") and len(self.known) > 1
        for whos in [self.known] if together else [[who] for who in self.known]:
            for item, stat in here:
                self._figure(item, stat, whos, judge)
        wrong = [claim for claim in judge.claims[first:] if claim.verdict == "contradicted"]
        if (
            len(wrong) > (1 if self.known[0] in self.game.sides else 2)
            and len(self.known) == 1
            and (other := self._whose(here))
        ):
            name = next((subject for subject in play.subjects if subject.start < wrong[0].start), None)
            judge.blame(
                first,
                name or here[0][0],
                self.game.entities[other].name,
                self._sum(self.stats[0][1], self.known),
            )
            return True
        return False

    def _whose(self, figures: list[tuple[Token, list[str] | None]]) -> str | None:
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
        if not stat or not (name := self.game.fitting(stat, whos[0], percent)):
            judge.refuse(item, "no_evidence" if stat else "unreadable")
            return
        self.stats.append((item, name))
        attempts, made = self.game.measures[name].out_of, self._sum(name, whos)
        if len(parts) == 1 and percent and attempts:
            judge.figure(item, form("div", made, self._sum(attempts, whos)), "percent")
        elif len(parts) == 1:
            judge.figure(item, made, self.game.given.executor.unit(whos[0], name) or "count")
        elif len(parts) == 2 and attempts:
            judge.figure(parts[0], made, "count")
            judge.figure(parts[1], self._sum(attempts, whos), "count")

    def _sum(self, name: str, whos: list[str]) -> Form:
        return reduce(lambda a, b: form("add", a, b), (self.game.value(name, who) for who in whos))

    def _stat(self, item: Token, i: int) -> list[str] | None:
        """The measures that the words around a figure name."""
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
        for later in items[i + 1 : i + (3 if counted else 7)]:
            if later.kind == "STAT":
                stage = at(items, items.index(later) + 1)
                stage = at(items, items.index(later) + 2) if stage.kind == "IN" else stage
                return list(stage.value if stage.kind == "STAGE" else later.value)
            if later.kind in _ENDS_A_PHRASE or (counted and later.kind in ("WORD", "SPAN", "CLASS", "COUNT")):
                break
        if not counted:
            attempts = [name for name, meaning in game.measures.items() if meaning.out_of]
            said = memory.stat.value if memory.stat and set(memory.stat.value) & set(attempts) else None
            return said or (attempts[:1] if item.value is True or "tally" in self.play.words else None)
        if after.kind in ("WORD", "SPAN", "CLASS", "STREAK") or not {"tally", "add"} & self.play.words.keys():
            return None
        return list(memory.stat.value) if memory.stat and after.kind == "OF" else [game.main]

    def _count(self) -> None:
        """As in "six players scored in double figures"."""
        play, game = self.play, self.game
        feat = play.words.get("feat")
        for item in play.items if not feat and "side" in play.words else ():
            if item.kind == "FIGURE" and play.words["side"] in (play.near(item, 1), play.near(item, 2)):
                item.kind = "COUNT"
                self.judge.figure(item, constant(len(game.sides)), "count", exact=True)
        for item in play.items if feat and self.memory.side else ():
            noun = play.near(item, 1) if play.near(item, 1).kind != "SIDE" else play.near(item, 2)
            if item.kind == "FIGURE" and ("member" in senses(noun) or noun.kind == "ROLE"):
                assert feat
                side = next(
                    (o.value for o in (*play.subjects, *play.objects) if o.kind == "SIDE" and o.value),
                    self.memory.side,
                )
                rows = game.members(side or "", game.main, noun.value if noun.kind == "ROLE" else None)
                item.kind = "COUNT"
                self.judge.figure(item, form("count", self._with_feat(rows, feat)), "count", exact=True)
                feat.kind = "COUNTED"

    def _feat(self, word: Token, who: str) -> Form:
        game, (count, level) = self.game, senses(word)["feat"].reaches
        names = [game.main, *game.contest.notable] if count > 1 else [game.main]
        if count == 1 and (stat := self.play.near(word, 2)).kind == "STAT" and who != EACH:
            names = [game.fitting(stat.value, who) or game.main]
        reached = [form("greater_eq", value(name, game.when, who), constant(level)) for name in names]
        if count == 1:
            return reached[0]
        return form(
            "greater_eq",
            reduce(lambda a, b: form("add", a, b), (form("count_if", r) for r in reached)),
            constant(count),
        )

    def _with_feat(self, rows: Form, word: Token) -> Form:
        test = self._feat(word, EACH)
        return form("filter_greater_eq", rows, *test.args)

    # Members

    def _strangers(self) -> None:
        play = self.play
        if play.words.keys() & {"top", "best", "feat"} and not any(
            who in self.game.sides for who in self.known
        ):
            for item in (
                item for item in play.subjects if item.kind in ("STRANGER", "MEMBER") and not item.value
            ):
                self.judge.refuse(item, "unknown_name" if item.kind == "STRANGER" else "ambiguous")

    def _belongs(self, who: str) -> bool:
        """To the side named or, if the verb says that it follows a teammate, to that one's."""
        play, game = self.play, self.game
        sides: list[tuple[Token, str | None]] = []
        for item in (item for item in play.objects if item.kind == "SIDE" and item.value):
            opposed = play.near(item, -1).kind == "VS" or {"win", "lose"} & set(senses(play.near(item, -1)))
            sides.append((item, game.opponent(item.value) if opposed else item.value))
        teammate = next((other for other in self.earlier if other and other not in game.sides), None)
        named = next((item for item in play.subjects if item.value == who), None)
        if (
            not sides
            and teammate
            and named
            and play.words.keys() & {"add", "next"}
            and not self._follows_figures(named)
        ):
            sides.append((named, game.side_of(teammate)))
        for item, side in sides:
            self.judge.statement(item, form("member_of", who, side or ""))
        return all(side == game.side_of(who) for _, side in sides)

    def _follows_figures(self, named: Token) -> bool:
        """ "Scored 20 and added 5 assists" adds to its own figures."""
        verb = self.play.words.get("add") or self.play.words["next"]
        return any(named.start < figure.start < verb.start for figure, _ in self.stats)

    def _attributes(self, who: str) -> None:
        play, game = self.play, self.game
        for item in play.items:
            if "feat" in senses(item) and item.kind != "COUNTED":
                nearly = play.near(item, -1).senses.get("HEDGE") or (
                    item.kind == "FIGURE" and item.value.hedge
                )
                claim = self._feat(item, who)
                claim = form("not", claim) if nearly or play.near(item, -1).kind == "NOT" else claim
                # "His second double-double" needs this one, and others that the evidence lacks.
                if (nth := play.near(item, -1)).kind == "ORDINAL":
                    item.start = nth.start
                if nth.kind == "ORDINAL" and self.judge.value(claim):
                    play.beyond.append(item)
                else:
                    self.judge.statement(item, claim)
            elif item.kind == "ROLE":
                self.judge.statement(item, game.role(item.value, who))

    def _standing(self, who: str) -> None:
        play, game, judge, words = self.play, self.game, self.judge, self.play.words
        side, role = game.side_of(who) or "", next((i.value for i in play.items if i.kind == "ROLE"), None)
        role = role if role and judge.value(game.role(role, who)) else None
        for sense in ("top", "best"):
            for word in (item for item in play.items if sense in senses(item) or item is words.get(sense)):
                name = self._ranked(word, who)
                rows = game.members(side, name, role) if sense == "top" else form("members", ALL, name)
                column, own = value(name, game.when, EACH), game.value(name, who)
                # One may share a team-high, but does not lead alone.
                alone = (
                    len(self.known) == 1
                    and "high" not in word.key
                    and "best" not in word.key
                    and not play.first("TIED")
                )
                shared = form("less", ahead(rows, column, own), constant(len(self.known)))
                judge.statement(word, only_top(rows, column, own) if alone else shared)
        rows, column, own = (
            game.members(side, game.main),
            value(game.main, game.when, EACH),
            game.value(game.main, who),
        )
        if (ordinal := play.first("ORDINAL")) and (
            "side" in words or play.near(ordinal, 1).kind in ("IN", "AMONG")
        ):
            judge.figure(ordinal, place(rows, column, own), "count", exact=True)
        before = next(
            (other for other in self.earlier if other and other != who and game.side_of(other) == side), None
        )
        if (
            (follows := words.get("next"))
            and before
            and before not in game.sides
            and not follows.key.startswith("follow")
        ):
            judge.statement(follows, form("less_eq", own, game.value(game.main, before)))
        if (
            (only := play.first("ONLY"))
            and (feat := words.get("feat"))
            and play.near(only, 1).kind != "FIGURE"
            and judge.value(self._feat(feat, who))
        ):
            self._only(only, self._with_feat(game.members(side, game.main, role), feat))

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
