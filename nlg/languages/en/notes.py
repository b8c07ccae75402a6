"""The notes under a report: its scope, its basis and its source."""

from collections.abc import Iterator

from nlg.languages.en import words
from nlg.languages.en.periods import format_day, format_period
from nlg.languages.interface import capitalise
from nlg.logic.statements import Breadth, Effects, Mark, Movement, Rank, Statement, Variance
from schemas.evidence import OVERVIEW, Evidence
from schemas.fact import SUBJECT
from schemas.legend import Legend


def notes(legend: Legend, evidence: Evidence, said: list[Statement]) -> Iterator[str]:
    period, overview = evidence.period, evidence.key == OVERVIEW
    if period.fiscal and not overview:
        yield f"The fiscal {period.grain} ended on {format_day(period.end)}."
    for key in ("now", *legend.bases):
        if (found := evidence.periods.get(key)) and found.extra_week:
            yield f"{capitalise(format_period(found))} had {found.weeks} weeks."
    for meaning in (legend.measures[s.measure] for s in said if isinstance(s, Movement | Breadth)):
        if meaning.prices and not meaning.note:
            verb = "is" if words.number_of(meaning.label) == "singular" else "are"
            yield f"{capitalise(meaning.label)} {verb} at {meaning.prices} prices."
    if any(isinstance(s, Rank) for s in said):
        yield f"Ranks run from the highest down, among the {legend.plural} with a figure for the period."
    if overview:
        yield f"Comparisons are among the {legend.plural} that have the figures."
    if (count := evidence.peers_left_out) and (overview or any(isinstance(s, Rank) for s in said)):
        noun = legend.noun if count == 1 else legend.plural
        yield f"They leave out {count:,} {noun} whose data cannot be used."
    if any(isinstance(s, Mark) and s.kind == "extreme" and not s.since for s in said):
        yield f"The records begin in {format_period(min(evidence.periods.values(), key=lambda p: p.end))}."
    if any(isinstance(s, Variance) and not s.target for s in said):
        yield "The seasonal baseline is the figure a season earlier, grown at the median recent rate."
    if any(isinstance(s, Effects) for s in said):
        yield "The rate effect comes from the parts' own ratios, and the mix effect from their weights."
    for flag in (flag for flag in evidence.flags if flag.who == SUBJECT):
        rule = legend.flags[flag.name]
        if flag.state == "not_evaluated":
            yield f"The {rule.title} flag was not evaluated, for lack of a figure."
        elif flag.raised and rule.periods > 1:
            yield f"The {rule.title} flag needs its limit crossed for {rule.periods} {legend.grain}s running."
    if legend.note:
        yield legend.note
    if legend.credit:
        yield f"Source: {legend.credit.rstrip('.')}."
