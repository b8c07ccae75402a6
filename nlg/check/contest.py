"""What clauses about a contest assert."""

from nlg.check.judge import Context, Judge
from nlg.check.parser import Clause, Part
from nlg.logic.arithmetic import size_of_margin
from nlg.logic.statements import overtime_played
from schemas.claim import Reason
from schemas.fact import form, value

_RELATIONS = {"win": "greater", "lead": "greater", "lose": "less", "trail": "less", "draw": "eq"}


def result(clause: Clause, context: Context, judge: Judge) -> None:
    contest = judge.legend.contest
    if not contest or not (sides := _sides(clause, context, judge, "outcome")):
        return
    _compare(clause.need("outcome"), clause, contest.score, sides, context, judge)
    if (venue := clause.take("venue")) and venue.sense.term:
        judge.statement(venue, form("venue", sides[0], venue.sense.term.sense))
    if overtime := clause.take("overtime"):
        judge.statement(overtime, overtime_played(overtime.sense.ref, *sides))


def standing(clause: Clause, context: Context, judge: Judge) -> None:
    if (sides := _sides(clause, context, judge, "lead")) and (checkpoint := clause.take("checkpoint")):
        _compare(clause.need("lead"), clause, checkpoint.sense.ref, sides, context, judge)


def segment(clause: Clause, context: Context, judge: Judge) -> None:
    if sides := _sides(clause, context, judge):
        stage = clause.need("stage")
        _compare(stage, clause, stage.sense.ref, sides, context, judge)


def performance(clause: Clause, context: Context, judge: Judge) -> None:
    member = clause.need("member")
    judge.agree(clause, member.sense.number, "top")
    who = member.sense.ref
    if not who:
        judge.refuse(member, "ambiguous")
        return
    top = clause.take("top")
    while figure := clause.take("figure"):
        name = clause.need("stat").sense.ref
        judge.figure(figure, value(name, context.when, who), judge.legend.measures[name].unit)
        if top:
            judge.statement(top, form("top", who, name, context.when))
            top = None
    if side := clause.take("side"):
        judge.statement(side, form("member_of", who, side.sense.ref))


def _sides(clause: Clause, context: Context, judge: Judge, *verbs: str) -> tuple[str, str] | None:
    """The clause's subject, named or carried over, and its opponent."""
    contest = judge.legend.contest
    judge.agree(clause, "plural", *verbs)
    if side := clause.take("side"):
        context.side = side.sense.ref
    rest = [e.id for e in judge.executor.members(contest.sides if contest else "") if e.id != context.side]
    other = clause.take("other")
    if not context.side or len(rest) != 1 or (other and other.sense.ref != rest[0]):
        return None
    return context.side, rest[0]


def _compare(
    word: Part, clause: Clause, name: str, sides: tuple[str, str], context: Context, judge: Judge
) -> None:
    term, contest = word.sense.term, judge.legend.contest
    relation = _RELATIONS[term.sense] if term else "greater"
    own, theirs = (value(name, context.when, side) for side in sides)
    fault: Reason | None = None
    if term and term.size and contest:
        margin = judge.executor.number(form("diff", own, theirs))
        fault = "wrong_size" if margin is not None and size_of_margin(margin, contest) != term.size else None
    judge.statement(word, form(relation, own, theirs), "wrong_direction", fault)

    if _is_later(name, context.stage, judge):
        clause.take("then")
    context.stage = name

    if score := clause.take("score"):
        # A side that is behind may give its own score first or last.
        pair = sorted(score.sense.figures) if relation == "less" else score.sense.figures
        judge.figure(score, own, "count", shown=pair[0], exact=True)
        judge.figure(score, theirs, "count", shown=pair[1], exact=True)
    if gap := clause.take("margin"):
        judge.figure(
            gap, form("diff", theirs, own) if relation == "less" else form("diff", own, theirs), "count"
        )


def _is_later(stage: str, previous: str | None, judge: Judge) -> bool:
    legend = judge.legend
    segments = legend.contest.segments if legend.contest else []

    def ends(name: str) -> int:
        parts = [segments.index(part) for part in (name, *legend.inputs(name)) if part in segments]
        return max(parts, default=len(segments))

    return previous is not None and ends(previous) < ends(stage)
