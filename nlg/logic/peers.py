"""Ranks within populations."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from nlg.logic.cells import Cells
from schemas.evidence import Population
from schemas.fact import SUBJECT, Form
from schemas.legend import Legend


class Standing(NamedTuple):
    rank: Fraction | None
    peers: Fraction
    tied: bool
    rank_up: Fraction | None
    """Counted from the lowest."""


class Peers:
    """Reads populations by hash, and sorts each once for all the reports that share it."""

    def __init__(self, legend: Legend, read: Callable[[str], Population]) -> None:
        self._legend = legend
        self._read = lru_cache(maxsize=16)(read)
        self._sorted = lru_cache(maxsize=64)(self._sort)
        self.summary = lru_cache(maxsize=64)(self._summary)

    def figures(self, population: str, ranked: Form) -> dict[str, Fraction]:
        """By key, for the peers that have one."""
        return self._sorted(population, ranked)[0]

    def standing(self, population: str, key: str, ranked: Form, own: Fraction) -> Standing | None:
        by_key, values = self._sorted(population, ranked)
        if by_key.get(key) != own:
            return None
        below, after = bisect_left(values, own), bisect_right(values, own)
        rank, rank_up = (
            Fraction(ahead + 1) if ahead or self._read(population).complete else None
            for ahead in (len(values) - after, below)
        )
        return Standing(rank, Fraction(len(values)), after - below > 1, rank_up)

    def _summary(self, population: str, ranked: Form, summarise: Callable[[list[Fraction]], Any]) -> Any:
        return summarise(values) if (values := self._sorted(population, ranked)[1]) else None

    def _sort(self, population: str, ranked: Form) -> tuple[dict[str, Fraction], list[Fraction]]:
        by_key = {}
        for peer in self._read(population).members:
            cells = {
                (SUBJECT, what, when): value
                for when, values in peer.cells.items()
                for what, value in values.items()
                if value is not None
            }
            if (result := Cells(self._legend, cells).number(ranked)) is not None:
                by_key[peer.key] = result
        return by_key, sorted(by_key.values())
