"""Plans the report on all the subjects: how they did, who did best and worst, and which risks are new."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from nlg.logic.flags import flagged as count_flagged
from nlg.logic.statements import Breadth, FlagNews, Leader, Paragraph, Sentence
from nlg.plan.arranging import headline, joined, with_bases, with_pronouns
from nlg.plan.drivers import Members, concentration
from nlg.plan.figures import Figures
from nlg.plan.flags import flagged, in_order
from nlg.plan.movements import TOO_LARGE_FOR_PERCENT, against_target, movement
from schemas.evidence import PEER
from schemas.fact import form
from schemas.flag import FlagState

# For each length: how many measures are covered, and how many subjects are named for each new flag.
_LENGTHS = {"short": (1, 1), "standard": (2, 3), "long": (5, 10)}


def plan_overview(figures: Figures) -> list[Paragraph]:
    legend, evidence = figures.legend, figures.evidence
    measures, named = _LENGTHS[legend.length]
    listed = [name for section in legend.sections for name in section]
    members = [found for name in listed if (found := Members(figures, name, PEER)).ordered("value")][
        :measures
    ]
    if not members:
        return []
    totals = [total for name in listed[: 2 * measures] if (total := movement(figures, name))]
    opening: Paragraph = [[moved] for moved in totals]
    if totals:
        top = headline(legend, evidence, opening[0], None)
        opening[0] = [replace(totals[0], who=evidence.subject, leads=True, says_period=True)]
        opening[1:1] = [[target]] if (target := against_target(figures, totals[0].measure)) else []
        opening = joined(legend, opening)
        opening += [[held]] if (held := concentration(figures, totals[0].measure, PEER)) else []
    paragraphs = [list(_how_they_did(found)) for found in members]
    if not totals:
        first = paragraphs[0][0][0] if paragraphs[0] else None
        if not isinstance(first, Breadth | Leader):
            return []
        top = [first]
        paragraphs[0][0][0] = replace(first, says_period=True)
    risks = [
        list(_risk(figures, name, named)) for name in dict.fromkeys(f.name for f in in_order(evidence.flags))
    ]
    # Flags that need only a sentence share a paragraph.
    risks = [*(risk for risk in risks if risk[1:]), [risk[0] for risk in risks if not risk[1:]]]
    return with_bases(
        legend,
        with_pronouns([p for p in ([top], opening, paragraphs[0], *risks, *paragraphs[1:]) if p]),
        True,
    )


def _how_they_did(members: Members) -> Iterator[Sentence]:
    """How many moved the commoner way, then the best and the worst."""
    good = members.figures.legend.measures[members.name].good
    op = "diff" if members.unit in ("percent", "ratio") else "growth"
    ordered, by_amount = members.ordered(op), members.ordered("diff")
    rated = {member.id for member, _ in ordered}
    unrated = (
        form("absent", m.id, members.name, members.base or "") for m, _ in by_amount if m.id not in rated
    )
    # The largest percentages would be those of the smallest bases. One that is new has no change to speak of.
    if (
        not ordered
        or ordered[-1][1].value > TOO_LARGE_FOR_PERCENT
        or not all(map(members.figures.evaluate, unrated))
    ):
        op, ordered = "diff", by_amount
    if not ordered or not members.base or not members.figures.legend.comparable(members.name, members.base):
        op, ordered = "value", members.ordered("value")
    else:
        ways = (members.breadth(direction) for direction in (1, -1))
        if (
            breadth := max(filter(None, ways), key=lambda found: found.count.value, default=None)
        ) and breadth.count.value:
            yield [breadth]
    ends = (
        members.leader(op, ordered, highest)
        for highest in ((False, True) if good == "down" else (True, False))
    )
    if leaders := [leader for leader in ends if leader]:
        # The largest fall is the news, not the smallest.
        yield [*sorted(leaders, key=lambda leader: bool(leader.base) and not leader.largest)]


def _risk(figures: Figures, name: str, named: int) -> Iterator[Sentence]:
    counts = (
        (state, figures.figure(count_flagged(name, state), "count"))
        for state in ("new", "continuing", "cleared")
    )
    news = FlagNews(name, tuple((state, count) for state, count in counts if count and count.value))
    rule = figures.legend.flags[name]
    threshold = rule.thresholds[0]

    def beyond(flag: FlagState) -> tuple[bool, Fraction]:
        watched = figures.number(figures.watched(threshold, who=flag.who)) or Fraction()
        return flag.state != "new", watched * (-1 if threshold.comparison.startswith("greater") else 1)

    raised = sorted(
        (flag for flag in figures.evidence.flags if flag.name == name and flag.raised), key=beyond
    )
    new = [flag for flag in raised if flag.state == "new"]
    chosen = (new or raised[:1])[:named]
    # Of one subject that is still past one limit, a word will do.
    alone = [state for state, _ in news.states] == ["continuing"] and len(raised) == len(
        rule.thresholds
    ) == rule.periods == 1
    if not alone:
        yield [news]
    for first in chosen[:1]:
        yield from (
            s
            for found in flagged(figures, [first], figures.entities[first.who], says_state=alone).values()
            for s in found
        )
    # The limit is given once, and of the others only the figure that crossed it.
    figures_of_others = (
        movement(figures, threshold.measure, figures.entities[flag.who], flagged=True) for flag in chosen[1:]
    )
    brief: Sentence = [
        replace(moved, change=None, limits=(Fraction(threshold.limit),))
        if threshold.aspect == "value"
        else replace(moved, says_level=False)
        for moved in figures_of_others
        if moved
        and len(rule.thresholds) == 1
        and (threshold.aspect == "value" or (moved.change and moved.change.amount))
    ]
    yield from (brief[i : i + 2] for i in range(0, len(brief), 2))
