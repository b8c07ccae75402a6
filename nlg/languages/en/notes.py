"""The notes under a report: its scope, its basis and its source."""

from collections.abc import Iterator

from nlg.languages.en.periods import format_day
from schemas.evidence import Evidence
from schemas.legend import Legend


def notes(legend: Legend, evidence: Evidence, ranked: bool) -> Iterator[str]:
    period = evidence.period
    if period.fiscal:
        yield f"The fiscal {period.grain} ended on {format_day(period.end)}."
    if ranked:
        yield f"Ranks run from the highest down, among the {legend.plural} with a figure for the period."
    if ranked and (count := evidence.peers_left_out):
        noun = legend.noun if count == 1 else legend.plural
        yield f"The ranks leave out {count:,} {noun} whose data cannot be used."
    for flag in evidence.flags:
        if flag.state == "not_evaluated":
            rule = legend.flags[flag.name]
            measure = legend.measures[rule.thresholds[0].measure].label
            yield f"The {rule.label} for {measure} was not evaluated, for lack of a figure."
    if legend.note:
        yield legend.note
    if legend.credit:
        yield f"Source: {legend.credit.rstrip('.')}."
