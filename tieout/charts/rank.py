"""A subject's place among its peers, or in an overview the two ends of the ranking."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from itertools import chain

from jobs.store.checkers import stored_peers
from jobs.store.database import Database
from jobs.store.reading import stored_population
from nlg.plan.movements import unit_of
from schemas.calendar import NOW
from schemas.evidence import PEER
from schemas.fact import EACH, SUBJECT, Form
from tieout.charts.chart import Chart
from tieout.charts.plots import A_CROWD, BLUE, GREY, RUST
from tieout.charts.plots.bars import MOST_BARS, Bar, Bars
from tieout.told import Told

Ranked = list[tuple[str, str, Fraction]]
"""Each one's key, name and figure."""


def ranks(told: Told, database: Database) -> Iterator[Chart]:
    overview, words = told.report.is_overview, told.words.charts
    if overview:
        columns = (form.args[1] for form in told.forms if form.op in ("filter_greater_eq", "filter_less_eq"))
    else:
        columns = (form.args[0] for form in told.forms if form.op in ("rank", "rank_up"))
    for column in dict.fromkeys(columns):
        match column:
            case Form("value", (who, name, when)):
                base = NOW
            case Form("growth" | "diff", (Form("value", (who, name, when)), Form("value", (_, _, base)))):
                pass
            case _:
                continue
        if (who, when) != (EACH if overview else SUBJECT, NOW) or base not in told.report.evidence.periods:
            continue
        name, base = str(name), str(base)
        title = words[f"rank_{column.op}"].format(measure=told.label(name), plural=told.legend.plural)
        subtitle = words[column.op].format(base=told.period(base), period=told.period(NOW))
        plot = (
            partial(_ends, told, column, name) if overview else partial(_around, told, column, name, database)
        )
        subtitle = " · ".join([subtitle, *told.basis(name)])
        yield Chart(f"rank-{name}-{column.op}-{base}", title, subtitle, told.words, plot, of_a_crowd=True)


def _ends(told: Told, column: Form, name: str) -> Bars:
    found = ((m.id, told.name(m), told.figures.field(m.id, column)) for m in told.figures.members(PEER))
    ranked = _in_order([row for row in found if row[2] is not None])
    wanted = chain.from_iterable((i, len(ranked) - 1 - i) for i in range(MOST_BARS))
    return _bars(told, ranked, list(wanted), column.op, name)


def _around(told: Told, column: Form, name: str, database: Database) -> Bars:
    evidence = told.report.evidence
    assert evidence.population
    figures = stored_peers(database, told.report.legend).figures(evidence.population, column)
    peers = stored_population(database, evidence.population).members
    ranked = _in_order(
        [(peer.key, told.name(peer), figures[peer.key]) for peer in peers if peer.key in figures]
    )
    own = [key for key, _, _ in ranked].index(evidence.key)
    # The ends of a crowd are outliers, beside which every other bar would vanish.
    ends = [0, len(ranked) - 1] if len(ranked) <= A_CROWD else []
    near = chain.from_iterable((own - i, own + i) for i in range(MOST_BARS))
    return _bars(told, ranked, [*ends, *near], column.op, name, own)


def _in_order(found: Ranked) -> Ranked:
    return sorted(found, key=lambda row: (-row[2], row[1]))


def _bars(told: Told, ranked: Ranked, wanted: list[int], op: str, name: str, own: int | None = None) -> Bars:
    """The first few of the rows wanted. Rows that are level share a place."""
    shown = sorted(list(dict.fromkeys(i for i in wanted if 0 <= i < len(ranked)))[:MOST_BARS])
    unit, numbers = unit_of(op, told.legend.measures[name].unit), [number for _, _, number in ranked]

    def bar(i: int) -> Bar:
        number = numbers[i]
        text = told.figure(number, unit, name) if op == "value" else told.signed(number, unit)
        return Bar(
            ranked[i][1],
            0,
            float(number),
            text,
            GREY if own not in (None, i) else BLUE if number >= 0 else RUST,
            strong=i == own,
            place=str(numbers.index(number) + 1),
            after_gap=i > 0 and i - 1 not in shown,
        )

    return Bars([bar(i) for i in shown])
