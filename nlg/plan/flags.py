"""Finds what must be said of risk flags."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from nlg.logic.arithmetic import relation
from nlg.logic.flags import limit
from nlg.logic.forms import run_of
from nlg.logic.statements import Amount, Breach, FlagNews, Movement, Paragraph
from nlg.plan.figures import Figures
from nlg.plan.movements import movement, unit_of, with_amount
from schemas.calendar import NOW
from schemas.evidence import Entity
from schemas.fact import Form, form
from schemas.flag import SEVERITIES, FlagState, Rule

_STATES = ("new", "continuing", "cleared")


def in_order(flags: list[FlagState]) -> list[FlagState]:
    """Those with news, the raised before the cleared and the gravest first."""
    told = (flag for flag in flags if flag.state in _STATES)
    return sorted(told, key=lambda f: (not f.raised, SEVERITIES.index(f.severity), _STATES.index(f.state)))


def flagged(
    figures: Figures, flags: list[FlagState], who: Entity | None = None, says_state: bool = True
) -> dict[str, Paragraph]:
    """By measure: its movement with the first limit that it crossed, then whatever else the flags need."""
    found: dict[str, Paragraph] = {}
    for flag in in_order(flags):
        breaches = list(_breaches(figures, flag))
        state: Form | None = form("flag_is", flag.name, flag.state, flag.who)
        # The state is told only if the evidence's own history bears it out.
        state = state if state and says_state and figures.evaluate(state) else None
        rule = figures.legend.flags[flag.name]
        single = len(rule.thresholds) == rule.periods == 1
        of_level = single and rule.thresholds[0].aspect == "value"
        # That a level is newly past its limit needs a period in which it was not. A change is always news.
        news = flag.state != "new" or (of_level and figures.raised_before(flag.name) is False)
        if not flag.raised and not (of_level and state):
            breaches = []
        if single and breaches and news:
            breaches[0] = replace(breaches[0], state=state)
        elif rule.periods > 1 and len(rule.thresholds) == 1 and breaches and not who:
            breaches[0] = replace(breaches[0], run=_run(figures, breaches[0]))
        for breach in breaches:
            _add(figures, found.setdefault(breach.threshold.measure, []), breach, who)
        measure = (breaches[-1].threshold if breaches else rule.thresholds[0]).measure
        if (
            state
            and not (breaches and (single or breaches[0].run))
            and (flag.raised or (measure not in found and _has_turned(figures, rule)))
        ):
            moved = None if measure in found else movement(figures, measure)
            found.setdefault(measure, [[moved]] if moved else []).append(
                [FlagNews(flag.name, ((flag.state, None),))]
            )
    return found


def _run(figures: Figures, breach: Breach) -> Amount | None:
    def stood(when: str) -> Form:
        return form(breach.holds.op, figures.watched(breach.threshold, when), limit(breach.flag, 0, when))

    tests = run_of(stood, NOW, figures.times, figures.evaluate)
    known = len(tests) > 2 and figures.evaluate(tests[-1]) is False
    return figures.figure(form("streak", *tests), "count") if known else None


def _has_turned(figures: Figures, rule: Rule) -> bool:
    """That a flag on a fall has cleared would mislead beside a smaller fall."""
    threshold, *others = rule.thresholds
    watched = figures.number(figures.watched(threshold)) or 0
    return not others and (
        threshold.aspect == "value" or (watched > 0) == threshold.comparison.startswith("less")
    )


def _breaches(figures: Figures, flag: FlagState) -> Iterator[Breach]:
    for i, threshold in enumerate(figures.legend.flags[flag.name].thresholds):
        unit = unit_of(threshold.aspect, figures.legend.measures[threshold.measure].unit)
        watched = figures.figure(figures.watched(threshold, who=flag.who), unit)
        bound = figures.figure(limit(flag.name, i), unit)
        if (
            watched
            and bound
            and (not flag.raised or figures.evaluate(figures.crossed(flag.name, i, who=flag.who)))
        ):
            yield Breach(
                flag.name,
                threshold,
                watched,
                bound,
                form(relation(watched.value, bound.value), watched.form, bound.form),
            )


def _add(figures: Figures, paragraph: Paragraph, breach: Breach, who: Entity | None) -> None:
    threshold = breach.threshold
    first = paragraph[0][0] if paragraph else movement(figures, threshold.measure, who, flagged=True)
    assert isinstance(first, Movement)
    change = first.change
    if (
        change
        and figures.legend.measures[first.measure].negative
        and min(first.level.value, change.before.value) < 0
    ):
        # A limit is compared with the signed value, so no wording of a loss fits.
        change = None
    limits: tuple[Fraction, ...] = (breach.limit.value,) if threshold.aspect == "value" else (Fraction(),)
    if threshold.aspect != "value" and not paragraph and change and change.direction:
        change = with_amount(
            figures, first.level, change, "growth" if threshold.aspect == "growth" else "diff"
        )
    sizes = () if threshold.aspect == "value" else (abs(breach.limit.value),)
    first = replace(
        first,
        change=change,
        ends_with="level",
        limits=(*first.limits, *limits),
        change_limits=(*first.change_limits, *sizes),
    )
    said = threshold.aspect == "value" or bool(
        change and change.amount and change.amount.form == breach.watched.form
    )
    if paragraph:
        paragraph[0][0] = first
    else:
        paragraph.append([first])
    if said and len(paragraph) == len(paragraph[0]) == 1:
        paragraph[0].append(breach)
    else:
        paragraph.append([replace(breach, says_value=not said)])
