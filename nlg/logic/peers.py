"""Ranks within populations."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from nlg.logic.cells import Address, Cells
from schemas.evidence import Population
from schemas.fact import SUBJECT, Form
from schemas.legend import Legend


class Standing(NamedTuple):
    rank: Fraction | None
    peers: Fraction
    tied: bool
    rank_up: Fraction | None
    """Counted from the lowest."""


class _Ranked(NamedTuple):
    by_key: dict[str, Fraction]
    values: list[Fraction]
    """From the lowest up."""
    places: dict[str, range]
    """Where each peer's value, and those level with it, lie in `values`."""


class Peers:
    """Reads populations by hash, and sorts each once for all the reports that share it."""

    def __init__(self, legend: Legend, read: Callable[[str], Population]) -> None:
        self._legend, self._read = legend, read
        self._members = lru_cache(maxsize=16)(self._load)
        self._sorted = lru_cache(maxsize=64)(self._sort)
        self.summary = lru_cache(maxsize=256)(self._summary)

    def figures(self, population: str, ranked: Form) -> dict[str, Fraction]:
        """By key, for the peers that have one."""
        return self._sorted(population, ranked).by_key

    def standing(self, population: str, key: str, ranked: Form, own: Fraction) -> Standing | None:
        by_key, values, places = self._sorted(population, ranked)
        if by_key.get(key) != own:
            return None
        place, is_complete = places[key], self._members(population)[1]
        rank, rank_up = (
            Fraction(ahead + 1) if ahead or is_complete else None
            for ahead in (len(values) - place.stop, place.start)
        )
        return Standing(rank, Fraction(len(values)), len(place) > 1, rank_up)

    def _summary(self, population: str, ranked: Form, summarise: Callable[[list[Fraction]], Any]) -> Any:
        return summarise(values) if (values := self._sorted(population, ranked).values) else None

    def _load(self, name: str) -> tuple[dict[str, dict[Address, Decimal]], bool]:
        """Each member's cells, and whether those are all the members."""
        population = self._read(name)
        members = {
            peer.key: {
                (SUBJECT, what, when): value
                for when, values in peer.cells.items()
                for what, value in values.items()
                if value is not None
            }
            for peer in population.members
        }
        return members, population.complete

    def _sort(self, population: str, ranked: Form) -> _Ranked:
        cells, found = Cells(self._legend, {}), _Ranked({}, [], {})
        for key, cells.values in self._members(population)[0].items():
            cells.forget()
            if (result := cells.number(ranked)) is not None:
                found.by_key[key] = result
        for value, level in groupby(
            sorted(found.by_key, key=found.by_key.__getitem__), found.by_key.__getitem__
        ):
            keys, start = list(level), len(found.values)
            found.values.extend([value] * len(keys))
            found.places.update(dict.fromkeys(keys, range(start, start + len(keys))))
        return found
