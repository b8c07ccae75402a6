"""Decides which shapes a run's samples are spent on."""

from collections.abc import Iterator

from nlg.write.adopt import Adoption, Shape

WORDINGS_PER_SHAPE = 3
MAX_SAMPLES_PER_SHAPE = 48


def wants_wordings(passages: int, adopted: int, tried: int) -> bool:
    return adopted < min(WORDINGS_PER_SHAPE, passages) and tried < MAX_SAMPLES_PER_SHAPE


def spend(shapes: list[Shape], adoption: Adoption, budget: int) -> Iterator[list[tuple[Shape, list[str]]]]:
    """Yields each round's shapes with their new wordings, so that the caller can store them at once."""

    def worth(shape: Shape) -> float:
        # A first wording matters most, and each failure makes the next try less promising.
        return shape.passages / (1 + shape.tried / 16) * 0.125 ** len(shape.adopted)

    while (left := budget - adoption.outcomes["sampled"]) > 0:
        wanting = [s for s in shapes if wants_wordings(s.passages, len(s.adopted), s.tried)]
        if not wanting:
            return
        results = []
        for shape, wordings in adoption.round(
            sorted(wanting, key=worth, reverse=True)[: adoption.shapes_per_round], left
        ):
            new = wordings[: WORDINGS_PER_SHAPE - len(shape.adopted)]
            shape.adopted += new
            results.append((shape, new))
        yield results
