"""The one executor of logical forms, for the planner and the checker."""

from fractions import Fraction

from nlg.logic.arithmetic import Result
from nlg.logic.cells import Cells
from nlg.logic.peers import Peers
from schemas.evidence import Entity, Evidence
from schemas.fact import Form, value
from schemas.legend import Legend


class Executor(Cells):
    """Works from the evidence's base cells alone."""

    def __init__(self, legend: Legend, evidence: Evidence, peers: Peers) -> None:
        super().__init__(legend, {(cell.who, cell.what, cell.when): cell.value for cell in evidence.cells})
        self.evidence = evidence
        self.entities = {entity.id: entity for entity in evidence.entities}
        self._peers = peers

    def members(self, level: str, parent: str | None = None) -> list[Entity]:
        return [e for e in self.evidence.entities if e.level == level and parent in (None, e.parent)]

    def evaluate(self, form: Form) -> Result:
        match form:
            case Form("limit", (str(name),)):
                return next((Fraction(f.limit) for f in self.evidence.flags if f.name == name), None)
            case Form("rank" | "peers" | "tied" as part, (Form() as ranked,)):
                own, population = self.number(ranked), self.evidence.population
                if own is None or population is None:
                    return None
                standing = self._peers.standing(population, self.evidence.key, ranked, own)
                return standing._asdict()[part] if standing else None
            case Form("top", (str(who), str(what), str(when))):
                parts = self._values_within(self.entities[who].parent, what, when)
                own = parts.pop(who, None)
                return None if own is None else all(own > other for other in parts.values())
            case Form("member_of", (str(who), str(parent))):
                return self.entities[who].parent == parent
            case Form("venue", (str(who), str(venue))):
                home = self.entities[who].home
                return None if home is None else home == (venue == "home")
            case Form("basis", (str(what), str(basis))):
                return self.legend.measures[what].basis == basis
            case Form("period" | "compared", (str(when),)):
                return when in self.evidence.periods or None
        return super().evaluate(form)

    def _values_within(self, parent: str | None, what: str, when: str) -> dict[str, Fraction]:
        """Empty unless every member has a value: an excerpt supports no leader."""
        members = self.members(self.legend.measures[what].of, parent)
        known = {m.id: n for m in members if (n := self.number(value(what, when, m.id))) is not None}
        return known if len(known) == len(members) else {}
