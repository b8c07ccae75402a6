"""A report's key figures, as a small table for pages and exports alike."""

from typing import Literal, NamedTuple

from nlg.logic.statements import Amount
from nlg.plan.movements import change, movement, unit_of
from schemas.calendar import NOW, Base
from schemas.contest import Contest
from schemas.fact import SUBJECT, Form, form, value
from schemas.legend import Legend
from schemas.report import Report
from tieout.told import Told

_MOST_ROWS = 8


class Figure(NamedTuple):
    text: str
    form: Form | None = None
    tone: Literal["good", "bad", ""] = ""


class KeyFigures(NamedTuple):
    caption: str
    headings: list[str]
    """The first is over the rows' labels."""
    rows: list[tuple[str, list[Figure]]]


_MISSING = Figure("–")


def key_figures(report: Report, legend: Legend) -> KeyFigures:
    told = Told(report, legend)
    return _of_game(told, legend.contest) if legend.contest and told.sides else _of_series(told)


def segments(told: Told, contest: Contest) -> list[str]:
    """The periods of play that both sides have a score for, and overtime if there was any."""

    def scores(name: str) -> list[object]:
        return [told.figures.number(value(name, NOW, side.id)) for side in told.sides]

    extra = [contest.overtime] if contest.overtime and any(scores(contest.overtime)) else []
    return [name for name in (*contest.segments, *extra) if None not in scores(name)]


def _of_game(told: Told, contest: Contest) -> KeyFigures:
    labels = {name: told.label(name) for name in (*segments(told, contest), contest.score, *contest.figures)}
    labels[contest.score] = told.words.figures["final"]
    rows = [
        (label, [_level(told, name, NOW, side.id) for side in told.sides]) for name, label in labels.items()
    ]
    return KeyFigures(
        told.words.figures["caption"],
        [told.words.columns["measure"], *map(told.name, told.sides)],
        [(label, cells) for label, cells in rows if any(cell.form for cell in cells)],
    )


def _of_series(told: Told) -> KeyFigures:
    words = told.words
    levels = {name: found.level for name in told.legend.reported if (found := movement(told.figures, name))}
    kept = sorted(levels, key=lambda name: name not in told.measures)[:_MOST_ROWS]
    bases = (b for b in told.legend.bases if any(_compared(told, n, levels[n], b) for n in kept))
    base = next(bases, None)
    rows = [
        (
            _label(told, name),
            [
                _level(told, name, NOW),
                *((_compared(told, name, level, base) or [_MISSING] * 2) if base else []),
            ],
        )
        for name, level in levels.items()
        if name in kept
    ]
    earlier = [told.period(base), words.figures["change"]] if base else []
    return KeyFigures(words.figures["caption"], [words.columns["measure"], told.period(NOW), *earlier], rows)


def _label(told: Told, name: str) -> str:
    label, basis = told.label(name), told.words.separator.join(told.basis(name))
    return told.words.figures["with_basis"].format(label=label, basis=basis) if basis else label


def _level(told: Told, name: str, when: str, who: str = SUBJECT) -> Figure:
    found = told.figures.figure(value(name, when, who), told.legend.measures[name].unit)
    return Figure(told.figure(found.value, found.unit, name), found.form) if found else _MISSING


def _compared(told: Told, name: str, level: Amount, base: Base) -> list[Figure]:
    """The earlier level and the change, which the planner's own rules choose how to put."""
    found = change(told.figures, name, level, base, value(name, base))
    if not found:
        return []
    before = _level(told, name, base)
    if found.manner in ("steady", "eq"):
        return [before, Figure(told.words.figures[found.manner], found.holds)]
    amount = found.amount or Amount(
        form("diff", level.form, found.before.form),
        level.value - found.before.value,
        unit_of("diff", level.unit),
    )
    good = told.legend.measures[name].good
    text = told.signed(amount.value, amount.unit)
    if not good:
        return [before, Figure(text, amount.form)]
    return [before, Figure(text, amount.form, "good" if (good == "up") == (amount.value > 0) else "bad")]
