"""Decides which shapes a run's samples are spent on, and when more would be wasted."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from heapq import nlargest

from nlg.write.adopt import MAX_TRIES, Adoption, Shape

WORDINGS_PER_SHAPE = 3
WORTH_GOING_ON = 0.04
WORTH_STARTING = 0.06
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

    # Shapes with the same draft differ only in the words on offer, so one request serves them all.
    alike: dict[str, list[Shape]] = defaultdict(list)
    for shape in shapes:
        alike[shape.draft.template].append(shape)
    while (left := budget - adoption.outcomes["sampled"]) > 0 and promises(map(worth_of, shapes), least):
        by_worth = [sorted(filter(worth_of, twins), key=worth_of, reverse=True) for twins in alike.values()]
        chosen = nlargest(
            adoption.shapes_per_round, filter(None, by_worth), key=lambda twins: sum(map(worth_of, twins))
        )
        answered, results = adoption.round([twins[0] for twins in chosen], left), []
        # The budget may end the round before the last of those chosen.
        for (asked, wordings), twins in zip(answered, chosen, strict=False):
            for shape in twins:
                fitting = wordings if shape is asked else adoption.shared(shape, wordings)
                new = fitting[: WORDINGS_PER_SHAPE - len(shape.adopted)]
                shape.adopted += new
                shape.seen |= asked.seen
                results.append((shape, new))
        yield results
