"""Chooses what a report of some length says, and drops what repeats."""

from collections import Counter
from dataclasses import replace
from itertools import groupby
from math import inf
from typing import Literal

from nlg.logic.statements import Movement, Rank
from nlg.plan.figures import Figures
from nlg.plan.records import MOVEMENT, Choice, every_extra, key_of
from nlg.plan.stories import Extra, Story

# For each length: the least score worth saying, and the most candidates after the lead and the flags.
_LENGTHS = {"short": (1.0, 1), "standard": (0.45, 7), "long": (0.15, 30)}
_MOST_MARKS = {"short": 1, "standard": 2, "long": 4}
_WORTH_A_HEADLINE = 1.0
_WORTH_A_MARK = 0.45


def lead_of(figures: Figures, stories: dict[str, Story]) -> Story:
    first = next(iter(figures.legend.sections), [])
    able = [
        story
        for name, story in stories.items()
        if (name in first and story.movement.level.value) or story.flagged
    ]
    return max(
        able or stories.values(),
        key=lambda story: (story.flagged or bool(story.movement.change), story.score),
    )


def second_of(lead: Story, told: dict[str, Story]) -> Movement | None:
    """Other news that the headline has room for."""
    others = (
        s for s in told.values() if s is not lead and s.score >= _WORTH_A_HEADLINE and s.movement.change
    )
    found = max(others, key=lambda story: story.score, default=None)
    return found.movement if found else None


def chosen(
    figures: Figures, stories: dict[str, Story], lead: Story, extras: list[Extra]
) -> tuple[dict[str, Story], list[Extra]]:
    """The best, less what is implied by those already chosen."""
    legend = figures.legend
    least, room = _LENGTHS[legend.length]
    first = next(iter(stories.values()))
    told = {
        name: story for name, story in stories.items() if story.flagged or story is lead or story is first
    }
    kept: list[Extra] = []
    candidates: list[Story | Extra] = [*(s for name, s in stories.items() if name not in told), *extras]
    waiting: list[Extra] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.score):
        if not room or candidate.score < least:
            break
        if isinstance(candidate, Extra):
            waiting.append(candidate)
        elif not _implied(figures, candidate.movement, told):
            told[candidate.movement.measure], room = candidate, room - 1
        for extra in [extra for extra in waiting if extra.measure in (None, *told)][:room]:
            waiting.remove(extra)
            if not _repeats(extra, told):
                kept.append(extra)
                room -= 1
    return told, [extra for extra in extras if any(extra is other for other in kept)]


def selected(
    figures: Figures, stories: dict[str, Story], choice: Choice
) -> tuple[Story, dict[str, Story], list[Extra], list[list[str]]]:
    """A selector's lead, stories, extras and sections. A flag is told whatever it says."""
    places = {name: choice.get((MOVEMENT, name), inf) for name in stories}
    order = sorted(stories, key=places.__getitem__)
    told = {name: stories[name] for name in order if places[name] < inf or stories[name].flagged}
    told = told or {(usual := lead_of(figures, stories)).movement.measure: usual}
    for story in told.values():
        story.weight, story.marks = 1, [(1, mark) for _, mark in story.marks if key_of(mark) in choice]
    keyed = {key_of(extra.sentences[0][0], extra.place): extra for extra in every_extra(figures, told)}
    # Sentences on members lean on each other, and so keep their order.
    keys = sorted(
        (key for key in keyed if key in choice), key=lambda key: choice[key] * (keyed[key].place != "members")
    )
    extras = [keyed[key] for key in keys]
    section_of = {name: i for i, section in enumerate(figures.legend.sections) for name in section}
    sections = [list(names) for _, names in groupby(told, section_of.get)]
    return next(iter(told.values())), told, [e for e in extras if not _repeats(e, told)], sections


def _implied(figures: Figures, moved: Movement, told: dict[str, Story]) -> bool:
    """A sum or difference of measures already given, or a measure that only restates another."""
    name = moved.measure
    rule = figures.legend.formula_of(name)
    if rule and rule.op in ("add", "diff") and set(figures.legend.inputs(name)) <= told.keys():
        return True
    return any(moved.level[1:] == story.movement.level[1:] and moved.level.value for story in told.values())


def _repeats(extra: Extra, told: dict[str, Story]) -> bool:
    """The only one to fall is last by growth."""
    rank = extra.sentences[0][0]
    story = told.get(rank.measure) if isinstance(rank, Rank) and rank.base else None
    return bool(story and any(mark.kind == "only" for _, mark in story.marks))


def add_marks(figures: Figures, told: dict[str, Story]) -> None:
    """At most one for a measure, one of a kind, and one among measures that rest on the same figures."""
    legend, room = figures.legend, _MOST_MARKS[figures.legend.length]
    kinds: Counter[str] = Counter()
    used: set[str] = set()
    offered = (
        (w * story.weight, story, mark)
        for story in told.values()
        for w, mark in story.marks
        if w * story.weight >= _WORTH_A_MARK
    )
    for _, story, mark in sorted(offered, key=lambda found: (found[2].kind != "only", -found[0])):
        inputs = set(legend.inputs(story.movement.measure))
        breached = story.movement.limits
        if (
            kinds.total() < room
            and not kinds[mark.kind]
            and not inputs & used
            and (not breached or mark.kind in ("extreme", "only"))
        ):
            if breached:
                story.sentences.insert(1, [mark])
            else:
                ending: Literal["level", "change"] = "level" if mark.kind == "extreme" else "change"
                story.sentences[0] = [replace(story.movement, ends_with=ending), mark]
            kinds[mark.kind] += 1
            used |= inputs
