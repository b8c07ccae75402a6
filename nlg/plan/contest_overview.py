"""Plans the overview of a day's games: the biggest win, the highest score, the best performer, the rest."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import replace

from nlg.logic.contest import Performance, Score, Unrivalled
from nlg.logic.contest_operations import MARGIN
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.contest_course import Course
from nlg.plan.figures import Figures, Skip
from schemas.calendar import NOW
from schemas.contest import Contest
from schemas.evidence import Entity
from schemas.fact import value

_OTHER_RESULTS = {"short": 0, "standard": 12, "long": 40}
_GAMES_FOR_A_BEST = 3


def plan_matchday(figures: Figures, contest: Contest) -> list[Paragraph]:
    games: dict[str | None, list[Entity]] = defaultdict(list)
    names = Counter(entity.name for entity in figures.evidence.entities)
    for side in figures.members(contest.sides):
        games[side.parent].append(side)
    courses = []
    for sides in (sides for sides in games.values() if all(names[side.name] == 1 for side in sides)):
        with suppress(Skip):
            courses.append(Course(figures, contest, sides))
    if not courses:
        return []
    first, *rest = sorted(
        courses, key=lambda c: (c.final.theirs - c.final.own, -c.final.own, c.final.side.name)
    )

    def best(who: Entity, kind: str, measure: str) -> Sentence:
        said = Unrivalled(who, kind, measure)
        return (
            [said] if len(courses) >= _GAMES_FOR_A_BEST and all(map(figures.evaluate, said.forms())) else []
        )

    biggest = best(first.final.side, "margin", MARGIN) if first.size != "small" else []
    opening = replace(first.final, says_venue=first.final.side.home is not None, says_period=True)
    news: Paragraph = [[opening, *biggest]]
    others: list[Score] = []
    for course in rest:
        result = replace(course.final, size=course.size)
        if highest := best(result.side, "score", contest.score):
            news.append([result, *highest])
        else:
            others.append(result)
    if (star := _best_performance(figures, contest)) and names[star.member.name] == 1:
        news.append([star, *best(star.member, "performance", next(iter(star.figures)))])
    others = others[: _OTHER_RESULTS[figures.legend.length]]
    results: Paragraph = [[*others[i : i + 2]] for i in range(0, len(others), 2)]
    headline = [replace(first.final, size=first.size), *biggest[: first.words.variant("biggest", 2)]]
    return [[headline], news, *([results] if results else [])]


def _best_performance(figures: Figures, contest: Contest) -> Performance | None:
    if not (main := contest.performance):
        return None
    members = figures.members(figures.legend.measures[main].of)
    scored = [(n, member) for member in members if (n := figures.number(value(main, NOW, member.id)))]
    if not scored:
        return None
    total, member = min(scored, key=lambda pair: (-pair[0], pair[1].name))
    return Performance(member, figures.entities[member.parent or ""], {main: total}, leads_off=True)
