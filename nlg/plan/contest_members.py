"""Which members of a contest's sides to mention, and what to say of each."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from nlg.check.lexer import lexer_for
from nlg.languages.phrases import Collector
from nlg.logic.contest import Depth, Partnership, Performance, Score, feat, highest, with_feat
from nlg.logic.rows import ALL
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.figures import Figures
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.evidence import Entity
from schemas.fact import EACH, form, value

# By length: how many of the winner's and of the loser's members are named.
_NAMED = {"short": (1, 1), "standard": (2, 1), "long": (3, 2)}
# By length: the share of a side's members that must reach a level for it to be told.
_DEPTH = {"short": Fraction(2), "standard": Fraction(7, 10), "long": Fraction(1, 2)}
_PARTNERS_SHARE = Fraction(11, 20)
# Of a standout performance.
_OPENER = Fraction(3, 5)
_RARE_FEAT = 3


class Members:
    def __init__(self, figures: Figures, contest: Contest, final: Score) -> None:
        self.figures, self.contest, self.final = figures, contest, final
        self.main = contest.performance or ""
        self.words = Collector(figures.legend, figures.evidence, headline=False)
        self.feats = sorted(
            ((term.reaches, term) for term in self.words.terms("feat") if term.reaches),
            key=lambda pair: pair[0],
            reverse=True,
        )
        self.ranked = {side.id: self._ranked(side) for side in (final.side, final.other)}

    def star(self) -> Performance | None:
        """A performance for the winner that is news in itself."""
        if self.final.own == self.final.theirs:
            return None
        stars = (said for said in self.ranked[self.final.side.id] if said.standout)
        return next((replace(said, says_side=False, leads_off=True, level=False) for said in stars), None)

    def opener(self) -> Performance | None:
        """With no other news, some reports open with the winner's best performance."""
        ranked, final = self.ranked[self.final.side.id], self.final
        if not ranked or final.own == final.theirs or self.words.variant("opener", 3):
            return None
        if ranked[0].figures[self.main] < Fraction(self.contest.standout or 0) * _OPENER:
            return None
        return replace(ranked[0], says_side=False, leads_off=True)

    def in_brief(self, star: Performance) -> Performance:
        """For the headline: the feat or the main figure."""
        figures = {} if star.feat else {self.main: star.figures[self.main]}
        return replace(star, figures=figures, says_period=False, short=self._has_short_name(star.member))

    def paragraph(self, told: Performance | None) -> Paragraph:
        """`told` is the one that the lead gave."""
        sentences: Paragraph = []
        sides = (self.final.side, self.final.other)
        for side, count in zip(sides, _NAMED[self.figures.legend.length], strict=True):
            ranked = self.ranked[side.id]
            chosen = [said for i, said in enumerate(ranked) if i < count or said.standout]
            rest = [said for said in chosen if not told or said.member != told.member]
            if len(rest) == len(chosen) and count > 1 and (pair := self._partnership(ranked, side)):
                sentences.append(pair)
                rest = [replace(said, follows=True, says_side=False) for said in rest[2:]]
            elif rest:
                first = replace(self._with_high(rest[0]), leads_off=not sentences)
                first = replace(first, follows=rest[0] is not ranked[0])
                rest = [first, *(self._following(said) for said in rest[1:])]
            sentences += [[*rest[i : i + 2]] for i in range(0, len(rest), 2)]
            if side == self.final.side and (depth := self._depth(side)):
                sentences.append([depth])
        return sentences

    def _ranked(self, side: Entity) -> list[Performance]:
        figures, main = self.figures, self.main
        members = figures.members(figures.legend.measures[main].of, side.id) if main else []
        scored = [(n, member) for member in members if (n := figures.number(value(main, NOW, member.id)))]
        scored.sort(key=lambda pair: (-pair[0], pair[1].name))
        ranked = [self._performance(member, side, total) for total, member in scored]
        tied = [False, *(a[0] == b[0] for a, b in pairwise(scored))]
        # With other figures beside it, "also" would seem to cover them too.
        return [replace(s, level=same and len(s.figures) == 1) for s, same in zip(ranked, tied, strict=False)]

    def _performance(self, member: Entity, side: Entity, total: Fraction) -> Performance:
        contest, numbers = self.contest, {self.main: total}
        tests = (
            (reaches, term, feat(contest, reaches, member.id)) for reaches, term in self.feats if term.noun
        )
        reaches, term, test = next((t for t in tests if self.figures.evaluate(t[2])), ((0, 0), None, None))
        for name, least in contest.notable.items():
            number = self.figures.number(value(name, NOW, member.id))
            if number is not None and (number >= least or (term and number >= reaches[1])):
                numbers[name] = number
        rare = reaches[0] >= _RARE_FEAT
        # A common feat is plain from the figures, so it is named only now and then.
        named = rare or (len(numbers) == reaches[0] and not self.words.variant(f"feat {member.id}", 3))
        big = contest.standout is not None and total >= contest.standout
        told = (term, test) if term and test and named and (rare or not big) else None
        return Performance(member, side, numbers, feat=told, standout=rare or big)

    def _with_high(self, said: Performance) -> Performance:
        def tops(parent: str) -> bool:
            return bool(
                self.figures.evaluate(highest(form("members", parent, self.main), self.main, said.member.id))
            )

        if (said.feat and said.standout) or not tops(said.side.id):
            return said
        level = [
            other
            for other in self.ranked[said.side.id]
            if other.figures[self.main] == said.figures[self.main]
        ]
        if level[1:]:
            return said
        everyone = [other.figures[self.main] for ranked in self.ranked.values() for other in ranked]
        alone = everyone.count(said.figures[self.main]) == 1
        of_game = (
            alone and tops(ALL) and (said.side != self.final.side or not self.words.variant("game-high", 3))
        )
        return replace(said, high="game" if of_game else "side", feat=None)

    def _following(self, said: Performance) -> Performance:
        return replace(said, follows=True, says_side=False)

    def _partnership(self, ranked: list[Performance], side: Entity) -> Sentence:
        """Two who share most of a side's score, and have no other figure to tell."""
        if len(ranked) < 3 or any(len(said.figures) > 1 for said in ranked[:2]):
            return []
        first, second = (said.figures[self.main] for said in ranked[:2])
        whole = sum(said.figures[self.main] for said in ranked)
        if first + second < whole * _PARTNERS_SHARE or 3 * second < 2 * first or first == second:
            return []
        top = replace(
            self._with_high(ranked[0]), says_side=False, short=self._has_short_name(ranked[0].member)
        )
        return [Partnership((ranked[0].member, ranked[1].member), side, self.main, first + second), top]

    def _depth(self, side: Entity) -> Depth | None:
        rows = form("members", side.id, self.main)
        for reaches, term in self.feats if self.main else ():
            if reaches[0] == 1 and term.phrase:
                counted = form("count", with_feat(rows, feat(self.contest, reaches, EACH)))
                count, everyone = (self.figures.number(one) for one in (counted, form("count", rows)))
                if (
                    count
                    and everyone
                    and count > _NAMED["long"][0]
                    and count >= everyone * _DEPTH[self.figures.legend.length]
                ):
                    return Depth(side, term, counted, int(count))
        return None

    def _has_short_name(self, member: Entity) -> bool:
        """A surname will do if nobody else has it in a name, and it is no word such as May or Strong."""
        legend = self.figures.legend
        if given := self.contest.names.get(member.name, {}).get(legend.language):
            return len(given) > 1
        parts = member.name.split()
        others = (e.name for e in self.figures.evidence.entities if e.id != member.id)
        taken = " ".join(alias for name in others for alias in (name, *self.contest.aliases(name)))
        if len(parts) != 2 or not (parts[1].isalpha() and parts[1][0].isupper()):
            return False
        lexer = lexer_for(legend)
        tokens = lexer.tokens(parts[1])
        keys = {token.key for token in lexer.tokens(taken)}
        return all(t.kind == "WORD" and not t.senses and not t.classes and t.key not in keys for t in tokens)
