"""Plans what to say of a contest between two sides."""

from dataclasses import replace
from typing import Literal

from nlg.logic.arithmetic import size_of_margin
from nlg.logic.contest import Performance, Score, leads, overtime_played
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.figures import Figures, Skip
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.evidence import Entity
from schemas.fact import value


def plan_contest(figures: Figures, contest: Contest) -> list[Paragraph]:
    sides = figures.members(contest.sides)
    if len(sides) != 2:
        raise Skip(f"a contest needs two sides, and it has {len(sides)}")
    sides.sort(key=lambda side: (-(figures.number(value(contest.score, NOW, side.id)) or 0), not side.home))
    winner, loser = sides
    final = _score(figures, "final", contest.score, winner, loser)
    if final is None:
        raise Skip("a side has no score")
    if contest.overtime and figures.evaluate(overtime_played(contest.overtime, winner.id, loser.id)):
        final = replace(final, overtime=contest.overtime)
    headline = replace(final, size=size_of_margin(final.own - final.theirs, contest))
    story: Paragraph = [[replace(final, says_venue=winner.home is not None, says_period=True)]]
    if final.own > final.theirs and (course := _course(figures, contest, winner, loser)):
        story.append(course)
    performers = [_performers(figures, contest, winner, 2), _performers(figures, contest, loser, 1)]
    paragraphs: list[Paragraph] = [[[headline]], story, [sentence for sentence in performers if sentence]]
    return [paragraph for paragraph in paragraphs if paragraph]


def subject_name(figures: Figures, contest: Contest) -> str:
    sides = sorted(figures.members(contest.sides), key=lambda side: (not side.home, side.name))
    return " vs ".join(side.name for side in sides)


def _score(
    figures: Figures,
    stage: Literal["final", "checkpoint", "segment"],
    measure: str,
    side: Entity,
    other: Entity,
) -> Score | None:
    own, theirs = (figures.number(value(measure, NOW, entity.id)) for entity in (side, other))
    return None if own is None or theirs is None else Score(stage, measure, side, other, own, theirs)


def _course(figures: Figures, contest: Contest, winner: Entity, loser: Entity) -> Sentence:
    """The winner's last deficit or else its first lead, then its best segment after that."""
    points = [s for name in contest.checkpoints if (s := _score(figures, "checkpoint", name, winner, loser))]
    turning = [s for s in reversed(points) if s.own < s.theirs] + [s for s in points if s.own > s.theirs]
    if not turning:
        return []
    played = figures.legend.inputs(turning[0].measure)
    later = (
        _score(figures, "segment", name, winner, loser) for name in contest.segments if name not in played
    )
    won = sorted((s for s in later if s and s.own > s.theirs), key=lambda s: s.theirs - s.own)
    return [turning[0], *won[:1]]


def _performers(figures: Figures, contest: Contest, side: Entity, count: int) -> Sentence:
    main = contest.performance
    if main is None:
        return []
    members = figures.members(figures.legend.measures[main].of, side.id)
    scored = [(n, member) for member in members if (n := figures.number(value(main, NOW, member.id)))]
    scored.sort(key=lambda pair: (-pair[0], pair[1].name))
    sentence: Sentence = []
    for total, member in scored[:count]:
        numbers = {main: total}
        for name, least in contest.notable.items():
            number = figures.number(value(name, NOW, member.id))
            if not sentence and number is not None and number >= least:
                numbers[name] = number
        on_top = bool(figures.evaluate(leads(member, main)))
        sentence.append(Performance(member, side, not sentence, numbers, on_top))
    return sentence
