"""Puts single faults into the store's published reports: python -m benchmarks.faults [COUNT]

Each wrong value, name or label is taken from elsewhere in the report's evidence or among its peers.
"""

import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple, get_args

from jobs.settings import load_settings
from jobs.store.checkers import checker_for
from jobs.store.database import Database
from jobs.store.reading import Search, published
from nlg.check.checker import Checker
from nlg.languages import reading_of
from nlg.languages.en import words
from nlg.languages.en.numbers import format_figure, spell_ordinal
from nlg.languages.en.periods import format_period
from nlg.logic.executor import Executor
from schemas.calendar import Base
from schemas.fact import SUBJECT, parse_form
from schemas.legend import Legend
from schemas.report import Report

_REPORTS_PER_DEFINITION = 400
_CELLS = 200
_MOST_PEERS = 1000
_OPPOSITES = {
    "up": "down",
    "down": "up",
    "win": "lose",
    "lead": "trail",
    "trail": "lead",
    "home": "away",
    "away": "home",
}
_UNITS = {
    "%": " percentage points",
    " percentage points": "%",
    "$": "€",
    "€": "$",
    "个百分点": "%",
    "元": "英镑",
}
_SCALES = {"million": "billion", "billion": "million", "trillion": "billion", "亿": "万", "万": "亿"}


class Fault(NamedTuple):
    start: int
    end: int
    new: str
    swap: tuple[str, str] | None = None
    """The ids that it exchanges, if the text could be true of either."""


class Source(NamedTuple):
    report: Report
    legend: Legend
    others: list[str]
    """Other subjects' names."""
    checker: Checker

    def altered(self, fault: Fault) -> str:
        return self.report.text[: fault.start] + fault.new + self.report.text[fault.end :]

    def spans(self, words: str) -> Iterator[tuple[int, int]]:
        return (
            found.span()
            for found in re.finditer(
                rf"(?<![\w-]){re.escape(words)}(?![\w-])", self.report.text, re.IGNORECASE | re.ASCII
            )
        )

    def figures(self) -> Iterator[tuple[int, int, str]]:
        text = self.report.text
        for claim in self.report.verdict.claims:
            if re.search(r"\d", said := text[claim.start : claim.end]) and not str(claim.proof).startswith(
                ("form='period", "form='member")
            ):
                yield claim.start, claim.end, said


def digit(source: Source) -> Iterator[Fault]:
    cells = source.report.evidence.cells
    figures = [said for _, _, said in source.figures()]
    printed = reading_of(source.legend.language).format_figure
    figures += [printed(abs(Fraction(cell.value)), cell.unit, ()) for cell in cells[:_CELLS]]

    def form_of(said: str) -> str:
        return re.sub(r"[\d.,]+| .illion", "", said)

    for start, end, said in source.figures():
        yield from (
            Fault(start, end, new) for new in figures if form_of(new) == form_of(said) and _differ(new, said)
        )


def _differ(a: str, b: str) -> bool:
    """Not the same figure at another precision."""
    x, y = (float(re.sub(r"[^\d.]", "", text)) for text in (a, b))
    places = min(len(re.sub(r"\D", "", text.partition(".")[2])) for text in (a, b))
    return abs(x - y) >= 0.999 * 10**-places or re.findall(".illion", a) != re.findall(".illion", b)


def subject(source: Source) -> Iterator[Fault]:
    entities = source.report.evidence.entities
    for entity in (entity for entity in entities if entity.name in source.report.text):
        others = [
            (e.name, (entity.id, e.id))
            for e in entities[:_CELLS]
            if e.level == entity.level and e.name != entity.name
        ]
        for span in (s for s in source.spans(entity.name) if source.report.text[slice(*s)] == entity.name):
            yield from (Fault(*span, name, swap) for name, swap in others)
            yield from (
                Fault(*span, name) for name in source.others if entity.id == SUBJECT and name != entity.name
            )


def measure(source: Source) -> Iterator[Fault]:
    measures = source.legend.measures
    read = {cell.what for cell in source.report.evidence.cells}
    known = {
        name: words.bare(m.label) for name, m in measures.items() if read >= set(source.legend.inputs(name))
    }
    named = [span for entity in source.report.evidence.entities for span in source.spans(entity.name)]
    for name, label in known.items():
        longer = [
            span
            for other in known.values()
            if label in other and other != label
            for span in source.spans(other)
        ]
        for start, end in source.spans(label):
            if (
                not any(a <= start < b for a, b in (*named, *longer))
                and "percentage" not in source.report.text[start - 11 : start]
            ):
                alike = (
                    other for other in known if other != name and measures[other].of == measures[name].of
                )
                yield from (Fault(start, end, known[other], (name, other)) for other in alike)


def period(source: Source) -> Iterator[Fault]:
    periods, grain = source.report.evidence.periods, source.legend.grain
    for span in source.spans(format_period(periods["now"])):
        yield from (
            Fault(*span, format_period(other), ("now", key)) for key, other in periods.items() if key != "now"
        )
    for base, other in permutations(get_args(Base)):
        for spell in (words.ago, words.previous, words.period_on_period) if grain != "year" else ():
            for said in spell(base, source.legend):
                yield from (
                    Fault(*span, new, (base, other))
                    for span in source.spans(said)
                    for new in spell(other, source.legend)[:1]
                )


def direction(source: Source) -> Iterator[Fault]:
    text = source.report.text
    forms = [
        (term.sense, [*(term.verb or [None] * 4), term.noun, term.phrase])
        for term in source.legend.terms
        if term.written_in(source.legend.language)
    ]
    for claim in source.report.verdict.claims:
        said = text[claim.start : claim.end].lower()
        if not claim.proof or not claim.proof.form.startswith(("greater", "less", "venue")):
            continue
        for sense, spellings in forms:
            for i in (
                i
                for i, spelt in enumerate(spellings)
                if spelt == said and (sense in ("up", "down")) != bool(source.legend.contest)
            ):
                opposite = (other[i] for named, other in forms if named == _OPPOSITES.get(sense))
                yield from (
                    Fault(claim.start, claim.end, f"{new} to" * (sense == "win") or new)
                    for new in opposite
                    if new
                )
        if said in ("above", "below"):
            yield Fault(claim.start, claim.end, "below" if said == "above" else "above")


def _replacing(table: dict[str, str]) -> Callable[[Source], Iterator[Fault]]:
    def faults(source: Source) -> Iterator[Fault]:
        for start, end, said in source.figures():
            yield from (
                Fault(start, end, said.replace(old, new)) for old, new in table.items() if old in said
            )

    return faults


def rank(source: Source) -> Iterator[Fault]:
    spell = spell_ordinal if source.legend.language == "en" else lambda n: f"第{n}位"
    for claim in source.report.verdict.claims:
        said = source.report.text[claim.start : claim.end]
        if claim.proof and claim.proof.form.startswith(("rank {", "streak {")):
            own = next((n for n in range(1, _MOST_PEERS) if spell(Fraction(n)) == said), 0)
            yield from (
                Fault(claim.start, claim.end, spell(Fraction(n)))
                for n in (1, own - 1, own + 1)
                if own and 0 < n != own
            )


KINDS = {
    **{kind.__name__: kind for kind in (digit, subject, measure, period, direction, rank)},
    "unit": _replacing(_UNITS),
    "scale": _replacing(_SCALES),
}


def still_true(source: Source, fault: Fault) -> bool:
    """By the original claims' forms, with the two ids exchanged: the reader has no part in this."""
    if not fault.swap:
        return False
    report, text = source.report, source.report.text
    executor, (old, new) = Executor(source.legend, report.evidence), fault.swap
    first = max(text.rfind(mark, 0, fault.start) for mark in (". ", "\n", ", and ", ", while ", ", but "))
    last = min(
        (
            at
            for mark in (". ", "\n", ", and ", ", while ", ", but ")
            if (at := text.find(mark, fault.end)) > 0
        ),
        default=len(text),
    )
    forms = [
        claim.proof.form for claim in report.verdict.claims if claim.proof and first < claim.start < last
    ]

    def shown(form: str) -> object:
        result = executor.evaluate(parse_form(form))
        return (
            (format_figure(result, "percent"), abs(result) < 100)
            if isinstance(result, Fraction) and abs(result) < 100
            else format_figure(result, "count")
            if isinstance(result, Fraction)
            else result
        )

    return all(shown(form) == shown(re.sub(rf"(?<= ){re.escape(old)}(?= )", new, form)) for form in forms)


def stored() -> list[tuple[Checker, list[Report]]]:
    """The published reports of each definition and language."""
    database, by_legend = Database.open(load_settings()), dict[str, list[Report]]()
    for _, report, *_ in published(database, Search()):
        by_legend.setdefault(report.legend, []).append(report)
    return [(checker_for(database, reports[0]), reports) for reports in by_legend.values()]


def sampled(
    sets: list[tuple[Checker, list[Report]]], count: int
) -> Iterator[tuple[str, list[tuple[Source, Fault]]]]:
    """As many faults of each kind."""
    chance, sources = random.Random(0), []
    for checker, reports in sets:
        for report in chance.sample(reports, min(len(reports), _REPORTS_PER_DEFINITION)):
            peers = [] if checker.legend.contest else chance.sample(reports, min(len(reports), 3))
            others = [other.subject for other in peers if not other.is_overview]
            sources.append(Source(report, checker.legend, others, checker))
    for name, kind in KINDS.items():
        faults: list[tuple[Source, Fault]] = []
        for source in chance.sample(sources, len(sources)):
            found = list(kind(source))
            faults += [(source, fault) for fault in chance.sample(found, min(len(found), 2))]
            if len(faults) >= count // len(KINDS):
                break
        yield name, faults[: count // len(KINDS)]


def main(count: int) -> None:
    sets = stored()
    passes = [checker.check(r.text, r.evidence).publishable for checker, reports in sets for r in reports]
    print(f"Untouched reports rejected: {passes.count(False)} of {len(passes):,}")
    for name, faults in sampled(sets, count):
        outcomes = Counter[str]()
        for source, fault in faults:
            text = source.altered(fault)
            verdict = source.checker.check(text, source.report.evidence)
            if not verdict.publishable:
                outcomes["rejected for unread words" if verdict.ok else "rejected"] += 1
            elif still_true(source, fault):
                outcomes["accepted, and true by chance"] += 1
            else:
                outcomes["MISSED"] += 1
                before, after = text[max(fault.start - 70, 0) : fault.start], text[fault.start :][:70]
                print(f"  missed {fault.new!r}: {before + after!r}")
        print(f"{name:10} {outcomes.total():6,}  {dict(outcomes)}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
