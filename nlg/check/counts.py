"""Claims about how many rows or periods something holds for: a number, all, most, only one, or a run."""

from dataclasses import replace
from typing import Any

from nlg.check.clause import Clause
from nlg.check.frame import Context, Frame
from nlg.check.judge import Judge
from nlg.check.labels import WHO
from nlg.check.lexicon import Move
from nlg.check.precision import BOUNDS, in_unit
from nlg.check.series import Figures, Reading
from nlg.check.tokens import Figure, Token
from nlg.logic.forms import ZERO, by_period, passing, run_of
from schemas.claim import Reason
from schemas.fact import EACH, Form, constant, form

_LONGEST_RUN = 400
_REVERSED = {"greater": "less", "less": "greater", "greater_eq": "less_eq", "less_eq": "greater_eq"}


class _Conditions:
    """Stands in for the judge, and keeps what a clause says of a row as conditions on it."""

    def __init__(self, judge: Judge, of_rows: bool) -> None:
        self._judge, self._of_rows = judge, of_rows
        self.held: list[Form] = []
        self.tokens: list[Token] = []

    def value(self, found: Form) -> Any:
        return None if _has_each(found) else self._judge.value(found)

    def refuse(self, token: Token, reason: Reason) -> None:
        self._judge.refuse(token, reason)

    def statement(
        self, token: Token, found: Form, if_false: Reason = "false_statement", flaw: Reason | None = None
    ) -> None:
        self.held.append(found)

    def figure(
        self,
        token: Token,
        found: Form,
        unit: str,
        sign: int = 1,
        said: Figure | None = None,
        exact: bool = False,
    ) -> None:
        shown = in_unit(said or token.value, unit)
        if self._of_rows and not _has_each(found):
            self._judge.figure(token, found, unit, sign, said, exact)
        elif shown is None:
            self._judge.refuse(token, "wrong_unit")
        else:
            low, high = shown.value - shown.step / 2, (shown.upto or shown.value) + shown.step / 2
            limits = (
                {BOUNDS[shown.hedge]: shown.value}
                if shown.hedge in BOUNDS
                else {"greater_eq": low, "less_eq": high}
            )
            for relation, limit in limits.items():
                self.held.append(
                    form(relation if sign > 0 else _REVERSED[relation], found, constant(limit * sign))
                )
            self.tokens.append(token)


def _has_each(found: Form | str) -> bool:
    if isinstance(found, str):
        return found == EACH
    return found.op not in ("sum", "avg") and any(map(_has_each, found.args))


def _filtered(rows: Form, condition: Form) -> Form:
    if condition.op in (*_REVERSED, "eq") and not _has_each(condition.args[1]):
        return form(f"filter_{condition.op}", rows, *condition.args)
    return passing(rows, condition)


def _all(conditions: list[Form]) -> Form | None:
    return form("and", *conditions) if conditions[1:] else next(iter(conditions), None)


class Counting:
    def __init__(self, clause: Clause, frame: Frame, context: Context, judge: Judge) -> None:
        self.clause, self.frame, self.context, self.judge = clause, frame, context, judge
        self.own, self.times = frame.own, frame.own.given.times

    def run(self, token: Token, figures: Figures, span: tuple[str, str] | None) -> None:
        clause, judge, when = self.clause, self.judge, self.frame.when
        names_one = token.kind in ("ONLY", "ORDINAL")
        if names_one:
            Reading(clause, self.frame, self.context, judge).run(figures)
            # "The only state to shrink, by 3%": the size is not what makes it the only one.
            figures = [
                (role, said) for role, said in figures if said.value.hedge in BOUNDS or not clause.move
            ]
        if token.kind in ("ORDINAL", "STEADILY") or (
            "SPAN" in clause.cues
            and (
                not (noun := clause.cues.get("CLASS"))
                or (
                    noun.kind != "COUNT"
                    and abs(noun.start - token.end) > abs(clause.cues["SPAN"].start - token.end)
                )
            )
        ):
            first, last = span or (
                self.times.first(when),
                when if token.kind == "ORDINAL" else self.times.last(when),
            )
            size, kept, said = self._periods(first, last, figures)
        elif self.own.axis is None and self.own.given.executor.evidence.population:
            size, kept, said = self._peers(figures)
        else:
            size, kept, said = self._rows(figures)
        count = kept or size
        if given := clause.cues.get("SIZE"):
            judge.figure(given, size, "count", exact=True)
        if kept is None and not (token.kind == "COUNT" and clause.has_verb and not clause.left):
            judge.refuse(token, "ambiguous")
            return
        if token.kind in ("COUNT", "FIGURE", "LENGTH"):
            judge.figure(token, count, "count", exact=True)
        elif (
            count.op == "peers_with"
            and "SIZE" not in clause.cues
            and self.own.given.executor.evidence.peers_left_out
        ):
            judge.refuse(token, "no_evidence")
        elif token.kind == "MAJORITY":
            judge.statement(token, form("greater", form("mul", count, constant(2)), size))
        else:
            judge.statement(
                token,
                form(
                    "eq",
                    count,
                    size if token.kind in ("EVERY", "REST", "STEADILY") else constant(int(names_one)),
                ),
            )
        for limit in () if names_one else said:
            judge.like_last(limit)

    def _conditions(self, frame: Frame, figures: Figures, of_rows: bool) -> _Conditions:
        conditions = _Conditions(self.judge, of_rows)
        reading = Reading(self.clause, frame, self.context, conditions)
        reading.run(figures)
        self.context.direction = reading.direction
        if not conditions.held and frame.own.sign < 0:
            conditions.held.append(form("less", frame.own.at(frame.when), ZERO))
        return conditions

    def _peers(self, figures: Figures) -> tuple[Form, Form | None, list[Token]]:
        conditions = self._conditions(self.frame, figures, of_rows=False)
        held = _all(conditions.held)
        size = form("peers", form("count_if", held) if held else self.own.at(self.frame.when))
        return size, held and form("peers_with", held), conditions.tokens

    def _rows(self, figures: Figures) -> tuple[Form, Form | None, list[Token]]:
        frame, own = self.frame, self.own
        axis = WHO if own.axis is None else own.axis
        each = own.along(axis)
        same = frame.other.topic.id(axis) == own.topic.id(axis) and not frame.other.fold
        fixed = (
            self.clause.other
            and frame.base == frame.when
            and frame.other.topic.id(1 - axis) == own.topic.id(1 - axis)
        )
        other = each if frame.other is own else frame.other.along(axis) if same and not fixed else frame.other
        conditions = self._conditions(replace(frame, own=each, other=other), figures, of_rows=True)
        kept = rows = own.among(axis, held) if (held := _all(conditions.held)) else own.rows(axis)
        for condition in conditions.held:
            kept = _filtered(kept, condition)
        return form("count", rows), held and form("count", kept), conditions.tokens

    def _periods(self, first: str, last: str, figures: Figures) -> tuple[Form, Form | None, list[Token]]:
        """Each period is tested on its own, since what it is compared with differs from one to the next."""
        changes = (self.clause.move and self.frame.over_time) or self.frame.aspect
        no_change = changes and self.judge.value(self.own.at(self._at(first).base)) is None
        rows = form(
            "periods", self.times.next(first) if no_change or (changes and self.clause.base) else first, last
        )
        cases: list[tuple[str, Form]] = []
        said: list[Token] = []
        for key in (self.judge.value(rows) or ())[-_LONGEST_RUN:]:
            conditions = self._conditions(self._at(key), figures, of_rows=False)
            cases += [(key, held)] if (held := _all(conditions.held)) else []
            said = conditions.tokens
        return form("count", rows), form("count", passing(rows, by_period(cases))) if cases else None, said

    def _at(self, key: str) -> Frame:
        frame = self.frame
        return replace(
            frame, when=key, base=self.times.like(frame.when, frame.base)(key) if frame.over_time else key
        )

    def streak(self, figures: Figures) -> None:
        """So many periods running, back from the clause's."""
        clause, judge, when = self.clause, self.judge, self.frame.when
        length = clause.cues.get("RUN") or clause.cues.get("ORDINAL")
        limits = [(role, said) for role, said in figures if said.value.hedge in BOUNDS]
        Reading(clause, self.frame, self.context, judge).run(figures)
        if not (clause.move or limits or "SIDE" in clause.cues) and self.context.direction:
            self.clause = replace(clause, move=Token(0, 0, "MOVE", value=Move(self.context.direction)))

        def test(key: str) -> Form | None:
            return _all(self._conditions(self._at(key), limits, of_rows=False).held)

        tests = run_of(test, when, self.times, judge.value)
        results = [judge.value(test) for test in tests]
        if not tests or not length:
            judge.refuse(length or clause.cues["STREAK"], "ambiguous")
        elif False not in results and sum(map(bool, results)) < length.value.value:
            # The run may go back further than the evidence does.
            judge.refuse(length, "no_evidence")
        else:
            least = length.value if length.kind == "ORDINAL" else length.value._replace(hedge="at_least")
            judge.figure(length, form("streak", *tests), "count", said=least, exact=True)
