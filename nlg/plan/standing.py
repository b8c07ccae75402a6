"""Finds how a subject stands among its peers, and beside its parent."""

from dataclasses import replace
from fractions import Fraction

from nlg.logic.forms import ONE
from nlg.logic.statements import Breadth, Mark, Movement, Rank
from nlg.plan.figures import Figures
from nlg.plan.movements import change, movement
from schemas.evidence import PARENT
from schemas.fact import SUBJECT, form, value
from schemas.legend import Ranking

_FEWEST_PEERS = 5
_A_CROWD = 100
_A_FEW = Fraction(1, 5)
_WORTH_A_MOVE = Fraction(1, 20)


def rank(figures: Figures, ranking: Ranking) -> Rank | None:
    legend, name = figures.legend, ranking.measure
    ranked, base = ranking.ranked(legend.bases), legend.bases[0] if ranking.by == "growth" else None
    place, peers = (figures.figure(form(op, ranked), "count") for op in ("rank", "peers"))
    if not place or not peers or peers.value < 2 or (base and not legend.comparable(name, base)):
        return None
    tied = form("tied", ranked)
    found = Rank(name, base, place, peers, tied if figures.evaluate(tied) else None)
    if not found.tied and figures.evaluate(last := form("less_eq", form("rank_up", ranked), ONE)):
        found = replace(found, last=last)
    if base:
        enough = peers.value >= _FEWEST_PEERS and PARENT not in figures.entities
        return replace(
            found, median=figures.figure(form("peer_median", ranked), "percent") if enough else None
        )
    before = form("rank", value(name, legend.bases[0] if legend.bases else "prior"))
    moved = figures.figure(form("diff", before, place.form), "count")
    earlier_peers = figures.number(form("peers", *before.args))
    # Among a different number of peers, a change of place may only be a change of company.
    if (
        not moved
        or earlier_peers != peers.value
        or abs(moved.value) < max(1, int(_WORTH_A_MOVE * place.value))
    ):
        return found
    return replace(
        found, moved=moved, moved_holds=form("less" if moved.value > 0 else "greater", place.form, before)
    )


def weight_of_rank(found: Rank) -> float:
    """The two ends matter more than the middle, and in a crowd only the top does."""
    if found.peers.value > _A_CROWD and found.rank.value * 4 > found.peers.value:
        return 0.3
    edge = min(found.rank.value - 1, found.peers.value - found.rank.value) / found.peers.value
    return 0.45 + 0.5 * max(0, 1 - 5 * float(edge)) + 0.15 * bool(found.moved)


def among_few(figures: Figures, moved: Movement) -> Mark | Breadth | None:
    """If few of its peers moved as it did."""
    found = moved.change
    if not found or not found.amount or moved.level.value <= 0 or [found.base] != figures.legend.bases[:1]:
        return None
    count = figures.figure(form("peers_with", found.holds), "count")
    size = figures.figure(form("peers", form("count_if", found.holds)), "count")
    if not count or not size or size.value < _FEWEST_PEERS or count.value > _A_FEW * size.value:
        return None
    if count.value == 1:
        return Mark(
            moved.measure, "only", found.direction, (found.holds, form("eq", count.form, ONE)), count=size
        )
    return Breadth(moved.measure, SUBJECT, found.base, found.direction, count, size)


def parent(figures: Figures, own: Movement) -> Movement | None:
    """The same change in what the subject is part of."""
    whole = figures.entities.get(PARENT)
    found = whole and own.change and movement(figures, own.measure, whole)
    if not found or not own.change or found.level.value <= 0:
        return None
    theirs = change(
        figures, own.measure, found.level, own.change.base, value(own.measure, own.change.base, PARENT)
    )
    if not theirs or not theirs.amount or theirs.amount == own.change.amount:
        return None
    return replace(found, change=theirs, says_level=found.level.unit == "percent")
