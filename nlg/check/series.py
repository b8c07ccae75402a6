"""What clauses about a subject's measures assert."""

from nlg.check.judge import Context, Judge
from nlg.check.parser import Clause, Part
from nlg.logic.arithmetic import size_of_change
from schemas.calendar import NOW
from schemas.claim import Reason
from schemas.fact import Form, form, value


def movement(clause: Clause, context: Context, judge: Judge) -> None:
    mention, actor = clause.need("measure"), clause.take("actor")
    clause.take("subject")
    judge.agree(clause, (actor or mention).sense.number, "move", "swing")
    name = mention.sense.ref
    unit = judge.legend.measures[name].unit
    now, before = _levels(name, context, judge)
    sign = -1 if mention.sense.negative else 1

    level, basis = clause.take("level"), clause.take("basis")
    if level and not basis and judge.legend.measures[name].basis != "period":
        judge.refuse(level, "ambiguous")
    elif level:
        judge.figure(level, now, unit, sign)
    if basis:
        judge.statement(basis, form("basis", name, basis.sense.ref))
    if steady := clause.take("steady"):
        judge.statement(steady, form(steady.sense.ref, now, before))
    if move := clause.take("move"):
        _change(move, clause.take("amount"), mention, context, judge)

    former, swing = clause.take("former"), clause.take("swing")
    if turn := swing or former:
        judge.statement(turn, form("swing", now, before))
    if earlier := clause.take("before"):
        if former and (former.sense.ref != name or former.sense.negative == mention.sense.negative):
            judge.refuse(earlier, "ambiguous")
        else:
            judge.figure(earlier, before, unit, -sign if former else sign)
    if relation := clause.take("relation"):
        _limit(relation, clause, mention, now, judge)


def ranking(clause: Clause, context: Context, judge: Judge) -> None:
    judge.agree(clause, clause.need("actor").sense.number)
    rank, peers, joint = clause.need("rank"), clause.need("peers"), clause.take("joint")
    mention = clause.take("measure")
    if not mention or mention.sense.negative:
        judge.refuse(rank, "ambiguous")
        judge.refuse(peers, "ambiguous")
        return
    now, before = _levels(mention.sense.ref, context, judge)
    ranked = form("growth", now, before) if clause.take("growth") else now
    judge.figure(rank, form("rank", ranked), "count", exact=True)
    judge.figure(peers, form("peers", ranked), "count", exact=True)
    if joint:
        judge.statement(joint, form("tied", ranked))
    elif judge.executor.evaluate(form("tied", ranked)):
        judge.statement(rank, form("tied", ranked), fits="false_statement")


def _levels(name: str, context: Context, judge: Judge) -> tuple[Form, Form]:
    # The evidence holds the periods before this one, not the periods before those.
    known = context.when == NOW and judge.legend.comparable(name, context.base)
    return value(name, context.when), value(name, context.base if known else "unknown")


def _change(move: Part, amount: Part | None, mention: Part, context: Context, judge: Judge) -> None:
    term, meaning = move.sense.term, judge.legend.measures[mention.sense.ref]
    assert term
    now, before = _levels(mention.sense.ref, context, judge)
    sign = -1 if mention.sense.negative else 1
    direction = sign if term.sense == "up" else -sign

    fault: Reason | None = None
    a, b = judge.executor.number(now), judge.executor.number(before)
    if a is not None and b is not None:
        a, b = a * sign, b * sign
        is_gap = (meaning.gap or sign < 0) and min(a, b) >= 0
        if (term.gap or sign < 0) and not is_gap:
            fault = "false_statement"
        elif term.size and term.size != size_of_change(a, b):
            fault = "wrong_size"
    judge.statement(move, form("greater" if direction > 0 else "less", now, before), "wrong_direction", fault)

    if amount and amount.sense.figures[0].unit == "percent":
        judge.figure(amount, form("growth", now, before), "percent", direction)
    elif amount:
        judge.figure(
            amount,
            form("diff", now, before),
            "points" if meaning.unit == "percent" else meaning.unit,
            direction,
        )


def _limit(relation: Part, clause: Clause, mention: Part, now: Form, judge: Judge) -> None:
    label, threshold = clause.need("limit"), clause.need("threshold")
    name = mention.sense.ref
    rules = judge.legend.flags.items()
    flag = next((key for key, rule in rules if (rule.measure, rule.label) == (name, label.sense.ref)), None)
    if flag is None or mention.sense.negative:
        judge.refuse(threshold, "ambiguous" if flag else "no_evidence")
        return
    judge.figure(threshold, form("limit", flag), judge.legend.measures[name].unit, exact=True)
    judge.statement(relation, form(relation.sense.ref, now, form("limit", flag)), "wrong_direction")
