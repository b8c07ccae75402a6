"""A game's score in each period of play."""

from collections.abc import Iterator
from fractions import Fraction

from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.fact import value
from tieout.charts.chart import Chart
from tieout.charts.plots.columns import Columns
from tieout.key_figures import segments
from tieout.told import Told


def scores(told: Told, contest: Contest) -> Iterator[Chart]:
    if len(told.sides) != 2 or len(played := segments(told, contest)) < 2:
        return

    def pair(name: str) -> list[tuple[float, str]]:
        found = (told.figures.number(value(name, NOW, side.id)) or Fraction() for side in told.sides)
        return [(float(score), told.figure(score, told.legend.measures[name].unit)) for score in found]

    sides = [told.name(side) for side in told.sides]
    final = "–".join(text for _, text in pair(contest.score))
    plot = Columns(sides, [(told.label(name), pair(name)) for name in played])
    yield Chart(
        "score", told.words.charts["score"], f"{sides[0]} {final} {sides[1]}", told.words, lambda: plot
    )
