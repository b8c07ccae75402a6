"""What a stored report tells, read from its proofs, and how its tables and charts print it."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from nlg.languages import reading_of
from nlg.languages.interface import capitalise
from nlg.plan.figures import Figures
from schemas.evidence import Entity, Peer
from schemas.fact import Form, parse_form
from schemas.legend import Legend
from schemas.report import Report
from tieout.page import page_words, period_name, plain


def parts(form: Form | str) -> Iterator[Form]:
    """A form, and every form inside it."""
    if isinstance(form, Form):
        yield form
        for arg in form.args:
            yield from parts(arg)


class Told:
    def __init__(self, report: Report, legend: Legend) -> None:
        self.report, self.legend = report, legend
        self.figures = Figures(legend, report.evidence)
        self.words = page_words(report.language)
        self.base = next(iter(legend.bases), "")

    @cached_property
    def forms(self) -> list[Form]:
        """In the order of the text."""
        proofs = dict.fromkeys(claim.proof.form for claim in self.report.verdict.claims if claim.proof)
        return list(dict.fromkeys(part for proof in proofs for part in parts(parse_form(proof))))

    @cached_property
    def values(self) -> list[tuple[str, ...]]:
        """The who, what and when of each value that it speaks of."""
        return [tuple(map(str, form.args)) for form in self.forms if form.op == "value"]

    @cached_property
    def measures(self) -> list[str]:
        return list(dict.fromkeys(what for _, what, _ in self.values if what in self.legend.measures))

    @property
    def sides(self) -> list[Entity]:
        """Of a report on one game, the home side first."""
        contest = None if self.report.is_overview else self.legend.contest
        found = self.figures.members(contest.sides) if contest else []
        return sorted(found, key=lambda side: (not side.home, side.name))

    def name(self, who: Entity | Peer) -> str:
        contest = self.legend.contest
        return plain(contest.called(who.name, self.report.language)[0] if contest else who.name).removeprefix(
            "the "
        )

    def label(self, measure: str) -> str:
        return capitalise(plain(self.legend.measures[measure].label).removeprefix("the "))

    def basis(self, measure: str) -> list[str]:
        meaning = self.legend.measures[measure]
        found = self.words.bases.get(meaning.basis), self.words.prices.get(meaning.prices or "")
        return list(filter(None, found))

    def period(self, when: str) -> str:
        return period_name(self.report.evidence.periods[when], self.report.language)

    def figure(self, number: Fraction, unit: str, measure: str | None = None) -> str:
        """As the prose prints it, but for the length of "percentage points". A measure adds its limits."""
        rules = self.legend.flags.values()
        limits = [
            Fraction(test.limit)
            for rule in rules
            for test in rule.thresholds
            if (test.measure, test.aspect, test.peers) == (measure, "value", False)
        ]
        printed = reading_of(self.report.language).format_figure
        if unit == "points":
            return self.words.figures["points"].format(number=printed(number, "percent", ()).rstrip("%"))
        return printed(number, unit, limits).replace("-", "−")

    def signed(self, number: Fraction, unit: str) -> str:
        return ("+" if number > 0 else "−" if number else "") + self.figure(abs(number), unit)
