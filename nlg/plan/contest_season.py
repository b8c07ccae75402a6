"""What a result means for each side's season: its runs, its record and its place."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal

from nlg.logic.contest import Move, Place, Record, Run, Score, record_order
from nlg.logic.contest_operations import BEFORE, PLAYED
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.figures import Figures
from schemas.calendar import NOW
from schemas.contest import Contest, Outcome, Season
from schemas.evidence import Entity
from schemas.fact import form

# A run with draws in it must be twice as long to count, and is told only if it is the longer by two.
_WEIGHTS = {"win": 1, "lose": 1, "unbeaten": 2, "winless": 2}
_WITHOUT_DRAWS = {"unbeaten": "win", "winless": "lose"}
_NEWS, _BIG_NEWS = Fraction(5, 3), Fraction(3)
# By then, going top of the table means something.
_GAMES_FOR_NEWS = 5


class Form:
    def __init__(self, figures: Figures, contest: Contest, final: Score) -> None:
        self.figures, self.final = figures, final
        self.season = contest.season or Season()
        self.sides = [final.side, final.other] if contest.season else []

    def news(self) -> Run | None:
        """A run that is long enough to lead with: one that the result extends or ends, or the rival's."""
        runs = []
        for side in self.sides:
            for run in self._runs(side):
                rivals = side == self.final.other
                if run.ended and (not rivals or run.kind in ("win", "unbeaten")):
                    # A side that only drew did not set out to end its own winning run.
                    if rivals or run.kind in ("lose", "winless"):
                        runs.append(replace(run, mention="name" if rivals else "none", of_result=True))
                elif not run.ended and run.kind in ("win", "lose"):
                    runs.append(replace(run, of_result=True))
        return max((run for run in runs if self._weight(run) >= _NEWS), key=self._weight, default=None)

    def is_bigger_than_a_star(self, run: Run) -> bool:
        return run.ended and self._weight(run) >= _BIG_NEWS

    def went_top(self) -> Place | None:
        place = self._place(self.final.side) if self.sides and self.final.own > self.final.theirs else None
        if (
            place
            and (place.end, place.move) == ("first", "gain")
            and self._played(place.side) >= _GAMES_FOR_NEWS
        ):
            return replace(place, points=None, mention="none")
        return None

    def paragraph(self, told: Run | None) -> Paragraph:
        """`told` is the run that the lead gave."""
        sentences: Paragraph = []
        for side in (side for side in self.sides if self._played(side) > 1):
            runs = [] if told and told.side == side else self._runs(side)
            place = self._place(side)
            # "Two points from six matches" has said how long the run is.
            runs = [run for run in runs if not (run.whole_season and place and place.played)]
            sentence: Sentence = [] if self.season.points else [self._record(side)]
            if place:
                sentence.append(
                    replace(place, mention="none" if sentence else "name", says_table=not sentences)
                )
            run = max(runs, key=self._weight) if runs and self.figures.legend.length != "short" else None
            if run and sentence[1:]:
                sentences += [sentence, [replace(run, mention="pronoun")]]
            elif run:
                sentences.append([*sentence, replace(run, mention="none" if sentence else "name")])
            elif sentence:
                sentences.append(sentence)
        match sentences:
            case [[Place(place=None) as one], [Place() as other]] if (one.points, one.played) == (
                other.points,
                other.played,
            ):
                return [[replace(one, mention="both", shared_with=other.side)]]
            case [[first], [second]]:
                return [[first, second]]
        return sentences

    def _count(self, op: str, *arguments: str) -> int:
        return int(self.figures.number(form(op, *arguments)) or 0)

    def _played(self, side: Entity) -> int:
        return self._count("games", side.id, PLAYED)

    def _weight(self, run: Run) -> Fraction:
        return Fraction(run.length, self.season.run * _WEIGHTS[run.kind])

    def _runs(self, side: Entity) -> list[Run]:
        runs = []
        for op in ("run", "ended_run"):
            lengths = {kind: self._count(op, side.id, kind) for kind in _WEIGHTS}
            for kind, length in lengths.items():
                run = Run(side, kind, length, op == "ended_run", whole_season=length == self._played(side))
                plain = lengths.get(_WITHOUT_DRAWS.get(kind, ""))
                # A record of 5-0 has said it.
                if plain is None and run.whole_season and not self.season.points:
                    continue
                if self._weight(run) >= 1 and (plain is None or length > plain + 1):
                    runs.append(run)
        return runs

    def _record(self, side: Entity) -> Record:
        final, order = self.final, record_order(draws=bool(self._count("games", side.id, "draw")))
        outcome: Outcome = "draw" if final.own == final.theirs else "win" if side == final.side else "lose"
        return Record(side, {kind: self._count("games", side.id, kind) for kind in order}, outcome)

    def _place(self, side: Entity) -> Place | None:
        points = self.figures.number(form("table_points", side.id)) or None
        now, before = (self._count("table_place", side.id, when) for when in (NOW, BEFORE))
        if not now:
            return None if points is None else Place(side, points=points, played=self._played(side))
        ends: dict[int, Literal["first", "last"]] = {self._count("table_size", NOW): "last", 1: "first"}
        move: Move = "gain" if now < before else "slip" if now > before else "stay"
        # A winner that others passed the same day did not slip by its own doing, nor did a loser climb.
        won, drew = side == self.final.side, self.final.own == self.final.theirs
        fits = drew or move != ("slip" if won else "gain")
        # That it did not move is said once, or where it matters.
        fits = fits and (move != "stay" or won or now in ends)
        return Place(side, now, ends.get(now), move if before and fits else None, points)
