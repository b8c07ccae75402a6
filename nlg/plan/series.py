"""Scores what can be said of a subject's measures, and arranges the best of it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal

from nlg.logic.statements import Breadth, Effects, Mark, Movement, Paragraph, Rank, Sentence
from nlg.plan import drivers, standing
from nlg.plan.arranging import headline, joined, with_bases, with_pronouns
from nlg.plan.figures import Figures
from nlg.plan.flags import flagged, in_order
from nlg.plan.history import History
from nlg.plan.movements import against_target, movement, other_comparison, year_to_date
from nlg.plan.scores import score_of_change, weight_of_measure
from schemas.fact import SUBJECT, against, value

# For each length: the least score worth saying, and the most candidates after the lead and the flags.
_LENGTHS = {"short": (1.0, 1), "standard": (0.45, 7), "long": (0.15, 30)}
_MOST_MARKS = {"short": 1, "standard": 2, "long": 4}
_FLAG_WEIGHTS = {"critical": 3.0, "warning": 0.8, "info": 0.2}
_WORTH_A_HEADLINE = 1.0
_WORTH_A_MARK = 0.45
_A_DEPARTURE = 0.02
_MANY_MEMBERS = 6


@dataclass
class Story:
    """One measure's news."""

    movement: Movement
    history: History
    weight: float
    score: float
    sentences: Paragraph
    """The first starts with its movement."""
    flagged: bool = False
    marks: list[tuple[float, Mark]] = field(default_factory=list)


@dataclass
class Extra:
    """More on a measure, to be said only if the measure is."""

    score: float
    measure: str | None
    place: str
    """`after` its measure, or the paragraph that it goes in."""
    sentences: Paragraph


def plan_series(figures: Figures, with_lead: bool) -> list[Paragraph]:
    """The headline and lead if asked for, then flags, drivers, the other sections and the peers."""
    alerts = flagged(figures, [flag for flag in figures.evidence.flags if flag.who == SUBJECT])
    stories = _stories(figures, alerts)
    if not stories:
        return []
    lead = _lead(figures, stories)
    extras = [extra for story in stories.values() for extra in _extras(figures, story, story is lead)]
    extras += _ranks(figures)
    told, extras = _chosen(figures, stories, lead, extras)
    _add_marks(figures, told)

    def said(names: list[str]) -> list[Paragraph]:
        """One paragraph, then one for each measure's members."""
        found = [(told.pop(name), name) for name in names if name in told]
        after = ([*story.sentences, *_placed(extras, "after", name)] for story, name in found)
        paragraph = joined(figures.legend, [sentence for sentences in after for sentence in sentences])
        return [paragraph, *(_placed(extras, "members", name) for _, name in found)]

    name, sections = lead.movement.measure, figures.legend.sections
    top = []
    if with_lead:
        top = [[headline(figures.legend, figures.evidence, lead.sentences[0], _second(lead, told))]]
        opening = lead.sentences[0][0]
        assert isinstance(opening, Movement)
        lead.sentences[0][0] = replace(opening, who=figures.evidence.subject, leads=True, says_period=True)
    beside = [other for other in next(iter(sections), []) if other not in alerts and other != name]
    # A lead with much to it has the first paragraph to itself.
    crowded = len(lead.sentences) + len(_placed(extras, "after", name)) > 2 or _placed(
        extras, "members", name
    )
    paragraphs = [
        *(said([name]) + said(beside) if crowded else said([name, *beside])),
        *said(list(alerts)),
        [sentence for name in alerts if name not in stories for sentence in alerts[name]],
        *(paragraph for section in sections[1:] for paragraph in said(section)),
        _ranks_together([*_placed(extras, "peers"), *_placed(extras, "parent")]),
    ]
    return with_bases(figures.legend, with_pronouns([*top, *filter(None, paragraphs)]), with_lead)


def _placed(extras: list[Extra], place: str, measure: str | None = None) -> Paragraph:
    return [
        s
        for extra in extras
        if extra.place == place and measure in (None, extra.measure)
        for s in extra.sentences
    ]


def _ranks_together(paragraph: Paragraph) -> Paragraph:
    ranks = [rank for (rank, *_) in paragraph if isinstance(rank, Rank)]
    later = [replace(rank, says_peers=rank.peers.value != ranks[0].peers.value) for rank in ranks[1:]]
    together: Sentence = [*ranks[:1], *later]
    return [*filter(None, [together]), *(s for s in paragraph if not isinstance(s[0], Rank))]


def _stories(figures: Figures, alerts: dict[str, Paragraph]) -> dict[str, Story]:
    legend, stories = figures.legend, {}
    for name in dict.fromkeys([*(name for section in legend.sections for name in section), *alerts]):
        found = alerts[name][0][0] if name in alerts else movement(figures, name)
        if isinstance(found, Movement):
            history, weight = History(figures, found), weight_of_measure(legend, name)
            marks = list(history.marks())
            if isinstance(only := standing.among_few(figures, found), Mark):
                marks.append((1.0, only))
            score = (
                score_of_change(found) + history.surprise() / 2 + max((w for w, _ in marks), default=0) / 2
            )
            stories[name] = Story(
                found, history, weight, weight * score, alerts.get(name, [[found]]), name in alerts, marks
            )
    for flag in in_order(figures.evidence.flags):
        for name in (
            {threshold.measure for threshold in legend.flags[flag.name].thresholds}
            & alerts.keys()
            & stories.keys()
        ):
            stories[name].score += _FLAG_WEIGHTS[flag.severity] * (1 if flag.state == "new" else 0.15)
    return stories


def _lead(figures: Figures, stories: dict[str, Story]) -> Story:
    first = next(iter(figures.legend.sections), [])
    able = [
        story
        for name, story in stories.items()
        if (name in first and story.movement.level.value) or story.flagged
    ]
    return max(able or stories.values(), key=lambda story: story.score)


def _second(lead: Story, told: dict[str, Story]) -> Movement | None:
    """Other news that the headline has room for."""
    others = (
        s for s in told.values() if s is not lead and s.score >= _WORTH_A_HEADLINE and s.movement.change
    )
    found = max(others, key=lambda story: story.score, default=None)
    return found.movement if found else None


def _extras(figures: Figures, story: Story, leads: bool) -> Iterator[Extra]:
    moved, name, history = story.movement, story.movement.measure, story.history
    meaning, focus = figures.legend.measures[name], 1 if leads else 0.5 * min(story.weight, 1.5)
    if leads:
        yield from _other_comparison(figures, moved)
    if target := against_target(figures, name):
        yield Extra(1.5 * story.weight, name, "after", [[target]])
    if unusual := history.unusual():
        yield Extra(story.weight, name, "after", [[unusual]])
    if leads and (to_date := year_to_date(figures, name)):
        yield Extra(0.5, name, "after", [[to_date]])
    if leads and (compound := history.compound()):
        # It is worth most when the latest year breaks with it.
        latest = figures.number(against("growth", name, "year_ago"))
        departs = latest is not None and abs(latest - compound.rate.value) > max(
            abs(compound.rate.value) / 2, _A_DEPARTURE
        )
        yield Extra(0.55 if departs and figures.legend.grain == "year" else 0.3, name, "after", [[compound]])
    if meaning.by:
        yield from _members(figures, story, focus)
    if isinstance(few := standing.among_few(figures, moved), Breadth):
        yield Extra(focus * 0.9, name, "peers", [[few]])
    if leads and (whole := standing.parent(figures, moved)):
        yield Extra(0.8, name, "parent", [[whole]])


def _other_comparison(figures: Figures, moved: Movement) -> Iterator[Extra]:
    if moved.change and (other := other_comparison(figures, moved)) and other.change:
        contrary = other.change.direction != moved.change.direction
        yield Extra(0.5 + 0.3 * contrary, moved.measure, "after", [[other]])


def _members(figures: Figures, story: Story, focus: float) -> Iterator[Extra]:
    moved, name = story.movement, story.movement.measure
    change, level = moved.change, figures.legend.measures[name].by[0]
    breadth = (
        drivers.Members(figures, name, level).breadth(change.direction)
        if change and change.direction
        else None
    )
    if (
        breadth
        and change
        and breadth.base == change.base
        and breadth.size.value >= _MANY_MEMBERS
        and breadth.count.value > 1
    ):
        yield Extra(focus * 0.5, name, "members", [[breadth]])
    if parts := drivers.drivers(figures, moved):
        yield Extra(focus * 1.2, name, "after" if isinstance(parts[0][0], Effects) else "members", parts)
    if gaps := drivers.furthest_from_target(figures, name):
        yield Extra(focus, name, "members", [[*gaps]])
    if dominant := drivers.concentration(figures, name, level):
        yield Extra(focus * 0.48, name, "members", [[dominant]])


def _ranks(figures: Figures) -> Iterator[Extra]:
    for ranking in figures.legend.ranks:
        if found := standing.rank(figures, ranking):
            yield Extra(standing.weight_of_rank(found), None, "peers", [[found]])


def _chosen(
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
        elif not _implied(figures, candidate.movement.measure, told):
            told[candidate.movement.measure], room = candidate, room - 1
        for extra in [extra for extra in waiting if extra.measure in (None, *told)][:room]:
            waiting.remove(extra)
            if not _repeats(extra, told):
                kept.append(extra)
                room -= 1
    return told, [extra for extra in extras if any(extra is other for other in kept)]


def _implied(figures: Figures, name: str, told: dict[str, Story]) -> bool:
    """A sum or difference of measures already given, or a measure that only restates another."""
    rule, level = figures.legend.formula_of(name), figures.number(value(name))
    if rule and rule.op in ("add", "diff") and set(figures.legend.inputs(name)) <= told.keys():
        return True
    return any(level == story.movement.level.value != 0 for story in told.values())


def _repeats(extra: Extra, told: dict[str, Story]) -> bool:
    """The only one to fall is last by growth."""
    rank = extra.sentences[0][0]
    story = told.get(rank.measure) if isinstance(rank, Rank) and rank.base else None
    return bool(story and not story.flagged and any(mark.kind == "only" for _, mark in story.marks))


def _add_marks(figures: Figures, told: dict[str, Story]) -> None:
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
            and (not breached or mark.kind == "extreme")
        ):
            if breached:
                story.sentences.insert(1, [mark])
            else:
                ending: Literal["level", "change"] = "level" if mark.kind == "extreme" else "change"
                story.sentences[0] = [replace(story.movement, ends_with=ending), mark]
            kinds[mark.kind] += 1
            used |= inputs
