"""The result of a contest, and how it came about."""

from dataclasses import replace
from decimal import Decimal
from functools import cached_property
from typing import Literal

from nlg.languages.phrases import Collector
from nlg.logic.arithmetic import size_of_margin
from nlg.logic.contest import Mention, Run, Score, Tally, last_segment, overtime_played
from nlg.logic.statements import Sentence
from nlg.plan.figures import Figures, Skip
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.evidence import Entity
from schemas.fact import value
from schemas.vocabulary import Size

# Below this, scores are told goal by goal rather than as margins and periods won.
_FEW = 10
_FIGURES = {"short": 0, "standard": 2, "long": 4}


def _continues(first: Score | Tally, second: Tally) -> bool:
    """Whether two figures belong in one sentence: one side's, or both sides' of one measure."""
    if first.side != second.side:
        return first.measure == second.measure
    return "both" not in (first.mention, second.mention) and not (
        isinstance(first, Score) and first.in_defeat
    )


class Course:
    def __init__(self, figures: Figures, contest: Contest, sides: list[Entity]) -> None:
        self.figures, self.contest = figures, contest
        self.words = Collector(figures.legend, figures.evidence, headline=False)
        if len(sides) != 2:
            raise Skip(f"a contest needs two sides, and it has {len(sides)}")
        sides.sort(key=lambda side: (not side.home, side.name))
        final = self._score("final", contest.score, *sides)
        if final is None:
            raise Skip("a side has no score")
        # A draw is told of the side that came back, if one did.
        if final.own < final.theirs or (final.own == final.theirs and self._deficit(self.turned(final))):
            final = self.turned(final)
        if contest.overtime and figures.evaluate(overtime_played(contest.overtime, *(s.id for s in sides))):
            final = replace(final, overtime=contest.overtime)
        self.final = final
        self.size = size_of_margin(final.own - final.theirs, contest)
        self.low = final.own < _FEW

    @staticmethod
    def turned(score: Score) -> Score:
        return replace(
            score, side=score.other, other=score.side, own=score.theirs, theirs=score.own, size=None
        )

    @property
    def size_again(self) -> Size | None:
        """The text repeats that a win was a rout in some reports, but never that it was narrow."""
        return self.size if self.size == "large" and self.words.variant("size", 2) else None

    def is_even(self, choice: str) -> bool:
        """Whether to tell a draw of both sides at once."""
        return self.final.own == self.final.theirs and not self.comeback and not self.words.variant(choice, 2)

    @cached_property
    def comeback(self) -> list[Score]:
        """The largest deficit, then the best segment after it."""
        if not (deficit := self._deficit(self.final)):
            return []
        turn = None if self.low else self._best_segment(self.final, self._end(deficit))
        return [
            self._told(deficit),
            *([replace(turn, mention="none", after=deficit.measure)] if turn else []),
        ]

    def sentences(self, lead: Sentence) -> list[Sentence]:
        """Those that follow the lead."""
        result = next(said for said in lead if isinstance(said, Score) and said.stage == "final")
        rival = any(isinstance(said, Run) and said.mention == "name" for said in lead)
        current = None if rival or result.mention == "both" else result.side
        sentences: list[Sentence] = []
        turn, figures = [] if self.comeback else self._turning_point(), self._figures()
        if len(turn) == 1 and figures and self._goes_with(turn[0], figures[0]):
            turn.append(replace(figures.pop(0)[0], mention="none"))
        for first, *rest in filter(None, [turn, *figures]):
            # After a draw, "they" could be either side, unless the other is named.
            clear = result.own != result.theirs or isinstance(first, Score)
            by_pronoun = clear and first.side == current and first.mention == "name"
            sentences.append([replace(first, mention="pronoun") if by_pronoun else first, *rest])
            # "They" never opens two sentences running, nor follows one with two subjects.
            named = {said.side.id: said.side for said in (first, *rest) if said.mention == "name"}
            current = None if by_pronoun or len(named) != 1 else named.popitem()[1]
        return sentences

    def _goes_with(self, checkpoint: Score | Tally, figures: list[Score | Tally]) -> bool:
        """Whether a figure continues a lead, as in "led at half-time and outshot" or "but had a red card"."""
        said, *others = figures
        leads = isinstance(checkpoint, Score) and checkpoint.own > checkpoint.theirs
        joins = isinstance(said, Score) or self.figures.legend.measures[said.measure].good == "down"
        return leads and joins and not others and said.side == checkpoint.side and said.mention == "name"

    def _score(
        self,
        stage: Literal["final", "checkpoint", "segment", "figure"],
        name: str,
        side: Entity,
        other: Entity,
    ) -> Score | None:
        own, theirs = (self.figures.number(value(name, NOW, entity.id)) for entity in (side, other))
        return None if own is None or theirs is None else Score(stage, name, side, other, own, theirs)

    def _checkpoints(self, final: Score) -> list[Score]:
        scores = (self._score("checkpoint", n, final.side, final.other) for n in self.contest.checkpoints)
        return [score for score in scores if score]

    def _deficit(self, final: Score) -> Score | None:
        behind = (s for s in reversed(self._checkpoints(final)) if s.theirs - s.own >= self.contest.comeback)
        return max(behind, key=lambda s: s.theirs - s.own, default=None)

    def _end(self, score: Score) -> int:
        return last_segment(self.figures.legend, self.contest, score.measure)

    def _best_segment(self, final: Score, after: int = -1) -> Score | None:
        names = self.contest.segments[after + 1 :]
        scores = (self._score("segment", name, final.side, final.other) for name in reversed(names))
        return max(
            (s for s in scores if s and s.own > s.theirs), key=lambda s: s.own - s.theirs, default=None
        )

    def _told(self, checkpoint: Score) -> Score:
        if checkpoint.own == checkpoint.theirs:
            blank = not checkpoint.own and self.words.terms("blank")
            return replace(checkpoint, mention="both", manner="blank" if blank else "score")
        by_margin = checkpoint.own < checkpoint.theirs or self.words.variant("lead", 2)
        return replace(checkpoint, manner="margin") if by_margin and not self.low else checkpoint

    def _turning_point(self) -> list[Score | Tally]:
        """The winner's best segment with the checkpoint beside it, or the late charge that it survived."""
        final, points = self.final, self._checkpoints(self.final)
        if not points or not final.own:
            return []
        last, best = points[-1], self._best_segment(final)
        rest = self.contest.segments[self._end(last) + 1 :]
        if (
            (last.own, last.theirs) == (final.own, final.theirs)
            and len(rest) == 1
            and self.words.terms("blank")
        ):
            # The score at the break would only repeat the result.
            goalless = self._score("segment", rest[0], final.side, final.other)
            return [self._told(goalless or last)]
        if final.own == final.theirs:
            return [self._told(last)]
        charge = self._best_segment(self.turned(final), self._end(last))
        if charge and self.size == "small" and charge.own - charge.theirs >= self.contest.comeback:
            return self._then(self._told(last), charge)
        if best and not self.low and best.own - best.theirs <= (self.contest.close or 0):
            return self._then(self._told(last), best) if best.measure in rest else [self._told(last)]
        before = [point for point in points if best and self._end(point) < self._end(best)]
        if best and before:
            return self._then(self._told(before[-1]), best)
        if not best or self.low or points[0].own <= points[0].theirs:
            return [self._told(points[0])]
        return [best, replace(self._told(points[0]), mention="none")]

    def _then(self, point: Score, segment: Score) -> list[Score | Tally]:
        mention: Mention = "none" if point.mention != "both" and point.side == segment.side else "name"
        if not self.low:
            return [point, replace(segment, mention=mention, after=point.measure)]
        # One goal is plain from the two scores.
        goals = Tally(segment.measure, self.contest.score, segment.side, segment.own, mention)
        return [point, goals] if segment.own > 1 else [point]

    def _tallies(self, score: Score, least: Decimal) -> list[Tally]:
        """`score` is of the side with more."""
        tally = Tally(score.measure, score.measure, score.side, score.own)
        if score.own == score.theirs:
            tally = replace(tally, mention="both", shared_with=score.other)
        elif score.theirs >= least == 1:
            return [tally, replace(tally, side=score.other, own=score.theirs)]
        return [tally] if score.own >= least else []

    def _figures(self) -> list[list[Score | Tally]]:
        final, found = self.final, list[Score | Tally]()
        for name, notable in self.contest.figures.items():
            if score := self._score("figure", name, final.side, final.other):
                ahead = score if score.own > score.theirs else self.turned(score)
                if notable.lead and ahead.own - ahead.theirs >= notable.lead:
                    lost = ahead.side != final.side and final.own > final.theirs
                    found.append(replace(ahead, in_defeat=final.measure if lost else None))
                elif notable.least:
                    found += self._tallies(ahead, notable.least)
        found = found[: _FIGURES[self.figures.legend.length]]
        sentences: list[list[Score | Tally]] = []
        for said in sorted(found, key=lambda said: (said.side != final.side, isinstance(said, Tally))):
            last = sentences[-1] if sentences else []
            same = (
                bool(last) and last[-1].side == said.side and "both" not in (said.mention, last[-1].mention)
            )
            if same and isinstance(said, Score):
                # One lead for a side is enough, unless the report is long.
                long = self.figures.legend.length == "long"
                sentences += [[replace(said, mention="pronoun", in_defeat=None)]] if long else []
            elif len(last) == 1 and isinstance(said, Tally) and _continues(last[0], said):
                last.append(replace(said, mention="none") if same else said)
            else:
                sentences.append([said])
        return sentences
