"""Operations on a subject among its peers, whose figures are in a population."""

from collections.abc import Callable
from fractions import Fraction
from statistics import median
from typing import Any

from nlg.logic.peers import Standing
from nlg.logic.rows import Rows
from schemas.calendar import NOW
from schemas.fact import Form, form, value


class AmongPeers(Rows):
    def op_rank(self, ranked: Form) -> Any:
        return (standing := self._standing(ranked)) and standing.rank

    def op_rank_up(self, ranked: Form) -> Any:
        return (standing := self._standing(ranked)) and standing.rank_up

    def op_peers(self, ranked: Form) -> Any:
        return (standing := self._standing(ranked)) and standing.peers

    def op_tied(self, ranked: Form) -> Any:
        return (standing := self._standing(ranked)) and standing.tied

    def op_peer_median(self, ranked: Form) -> Any:
        return self.across_peers(ranked, median)

    def op_peers_with(self, condition: Form) -> Any:
        return self.across_peers(form("count_if", condition), sum)

    def across_peers(self, ranked: Form, summarise: Callable[[list[Fraction]], Any]) -> Any:
        """Over the peers that have a value, if any has."""
        population = self.evidence.population
        return self.peers.summary(population, ranked, summarise) if self.peers and population else None

    def _standing(self, ranked: Form) -> Standing | None:
        own, population = self.number(ranked), self.evidence.population
        if ranked.op == "value" and ranked.args[2] != NOW:
            who, what, when = map(str, ranked.args)
            earlier = self.evidence.earlier_population if [when] == self.legend.bases[:1] else None
            ranked, population = value(what, NOW, who), earlier
        if own is None or population is None or self.peers is None:
            return None
        return self.peers.standing(population, self.evidence.key, ranked, own)
