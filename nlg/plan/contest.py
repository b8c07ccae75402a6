"""Plans a report on a contest between two sides: what the news is, and what follows it."""

from dataclasses import replace

from nlg.logic.contest import Performance, Place, Run, Score
from nlg.logic.statements import Paragraph, Sentence
from nlg.plan.contest_chosen import chosen_paragraphs, chosen_result
from nlg.plan.contest_course import Course
from nlg.plan.contest_members import Members
from nlg.plan.contest_overview import plan_matchday
from nlg.plan.contest_season import Form
from nlg.plan.figures import Figures
from nlg.plan.records import Choice
from schemas.contest import Contest
from schemas.evidence import OVERVIEW


def subject_name(figures: Figures, contest: Contest) -> str:
    sides = sorted(figures.members(contest.sides), key=lambda side: (not side.home, side.name))
    language = figures.legend.language
    return " vs ".join(contest.called(side.name, language)[0] for side in sides)


def plan_contest(figures: Figures, contest: Contest, choice: Choice | None) -> list[Paragraph]:
    if figures.evidence.key == OVERVIEW:
        return plan_matchday(figures, contest)
    course = Course(figures, contest, figures.members(contest.sides))
    final, length = course.final, figures.legend.length
    members, form = Members(figures, contest, final), Form(figures, contest, final)
    if choice is not None:
        result, others = chosen_result(figures, contest, final, choice)
        first, *rest = chosen_paragraphs(figures, contest, others, form.paragraph(None)) or [[]]
        return [[_headline(course, None, None, None)], [[result], *first], *rest]
    star, run, top = members.star(), form.news(), form.went_top()
    if star and run and not form.is_bigger_than_a_star(run):
        run = None
    lead = _lead(course, star or (None if run else members.opener()), run)
    led_by = next((said for said in lead if isinstance(said, Performance)), None)
    told = next((said for said in lead if isinstance(said, Run)), None)
    performers, table = members.paragraph(led_by), form.paragraph(told)
    story = [lead]
    if length == "short":
        # The headline says nothing that the text leaves out.
        star, run, top = star and led_by, told, None
        performers, table = performers[:1], [] if performers else table
    else:
        story += course.sentences(lead)
    paragraphs = [[_headline(course, star and members.in_brief(star), run, top)], story, performers, table]
    return [paragraph for paragraph in paragraphs if paragraph]


def _headline(course: Course, star: Performance | None, run: Run | None, top: Place | None) -> Sentence:
    final = course.final
    result = replace(final, size=course.size, comeback=bool(course.comeback))
    if course.comeback and (final.overtime or final.own == final.theirs):
        return [result]
    if run and run.kind == "lose" and not run.ended:
        return [result] if course.comeback else [course.turned(final), run]
    if extra := top or run or star:
        return [result, extra]
    return [replace(result, mention="both") if course.is_even("headline") else result]


def _lead(course: Course, star: Performance | None, run: Run | None) -> Sentence:
    final = course.final
    result: Score = replace(final, says_venue=final.side.home is not None)
    if course.comeback:
        deficit, *turn = course.comeback
        # The headline gave the comeback, so the verb here is free to give the margin.
        result = replace(result, mention="none", size=course.size, comeback=not turn)
        return [replace(deficit, says_period=True), *turn, result]
    if star and not run:
        return [replace(star, says_period=True), replace(result, size=course.size_again)]
    result = replace(result, says_period=True, size=course.size_again)
    if run:
        return [course.turned(result) if run.kind == "lose" and not run.ended else result, run]
    return [replace(result, mention="both", says_venue=False) if course.is_even("lead") else result]
