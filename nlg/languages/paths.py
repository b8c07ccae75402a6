"""A finite set of wordings, as a graph whose paths spell them."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

State = TypeVar("State", bound=Hashable)
Step = TypeVar("Step", bound=Hashable)


class Node(NamedTuple, Generic[Step]):
    may_end: bool
    steps: frozenset[tuple[Step, int]]
    """Each word, slot or comma that may come next, and the node that it leads to."""


Paths = list[Node[str]]
"""It starts at the last node. Empty if there is no wording."""


def explore(
    start: State, steps: Callable[[State], Iterable[tuple[Step, State]]], may_end: Callable[[State], bool]
) -> list[Node[Step]]:
    """Leaves out dead ends and loops, and merges states with the same future."""
    nodes: dict[Node[Step], int] = {}
    reached: dict[State, int | None] = {}

    def visit(state: State) -> int | None:
        if state not in reached:
            reached[state] = None
            alive = ((text, to) for text, after in steps(state) if (to := visit(after)) is not None)
            node = Node(may_end(state), frozenset(alive))
            if node.may_end or node.steps:
                reached[state] = nodes.setdefault(node, len(nodes))
        return reached[state]

    visit(start)
    return list(nodes)
