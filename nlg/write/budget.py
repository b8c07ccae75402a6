"""Decides which shapes a run's samples are spent on, and when more would be wasted."""

from collections.abc import Iterable, Iterator
from heapq import nlargest

from nlg.write.adopt import MAX_TRIES, Adoption, Shape

WORDINGS_PER_SHAPE = 3
WORTH_GOING_ON = 0.03
WORTH_STARTING = 0.05
"""Higher, so that a night whose shapes differ a little from the last one's does not call the model."""
_LOOK_AHEAD = 64


def worth(passages: int, adopted: int, tried: int) -> float:
    """How many passages one more request may be expected to reword. Zero if the shape wants none."""
    if adopted >= min(WORDINGS_PER_SHAPE, passages) or tried >= MAX_TRIES:
        return 0
    # A first wording matters most, and each failure makes the next try less promising.
    return float(passages * 0.25**adopted / (2 + max(0, tried - adopted)))


def promises(worths: Iterable[float], passages: float) -> bool:
    """Whether the best of the next requests should reword more than so many passages."""
    return sum(nlargest(_LOOK_AHEAD, worths)) > passages


def spend(
    shapes: list[Shape], adoption: Adoption, budget: int, least: float = 0
) -> Iterator[list[tuple[Shape, list[str]]]]:
    """Yields each round's shapes with their new wordings, so that the caller can store them at once."""

    def worth_of(shape: Shape) -> float:
        return worth(shape.passages, len(shape.adopted), shape.tried)

    while (left := budget - adoption.outcomes["sampled"]) > 0 and promises(map(worth_of, shapes), least):
        chosen = nlargest(adoption.shapes_per_round, filter(worth_of, shapes), key=worth_of)
        results = []
        for shape, wordings in adoption.round(chosen, left):
            new = wordings[: WORDINGS_PER_SHAPE - len(shape.adopted)]
            shape.adopted += new
            results.append((shape, new))
        yield results
