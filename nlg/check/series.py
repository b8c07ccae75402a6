"""Judges the figures and words of change in one clause about one quantity."""

from fractions import Fraction
from typing import Any, Protocol

from nlg.check.clause import Clause, Role
from nlg.check.frame import Aspect, Context, Frame
from nlg.check.implied import RATIOS
from nlg.check.lexicon import Move
from nlg.check.precision import is_currency
from nlg.check.timing import is_mean_change, is_rate
from nlg.check.tokens import Figure, Token
from nlg.logic.arithmetic import growth
from nlg.logic.forms import ONE, ZERO
from nlg.logic.times import RUN, UNKNOWN
from schemas.claim import Reason
from schemas.fact import EACH, Form, constant, form

# Looser than the sizes at which a writer may choose such verbs: only a plain misfit is a fault.
_NEVER_LARGE = Fraction(5, 100)
_NEVER_SMALL = Fraction(10, 100)
_HALF_A_POINT = Fraction(5, 1000)
_RELATIVE = ("percent", "points", "digits")

Figures = list[tuple[Role, Token]]


class Verdicts(Protocol):
    def value(self, form: Form) -> Any: ...
    def refuse(self, token: Token, reason: Reason) -> None: ...
    def statement(
        self, token: Token, form: Form, if_false: Reason = ..., flaw: Reason | None = None
    ) -> None: ...
    def figure(
        self,
        token: Token,
        form: Form,
        unit: str,
        sign: int = 1,
        said: Figure | None = None,
        exact: bool = False,
    ) -> None: ...


def shown_op(figure: Figure) -> str:
    """Which kind of change a figure gives."""
    return "growth" if figure.unit in ("percent", "digits") else "diff"


def unit_of_gap(unit: str) -> str:
    return "points" if unit == "percent" else unit


class Reading:
    def __init__(self, clause: Clause, frame: Frame, context: Context, judge: Verdicts) -> None:
        self.clause, self.frame, self.context, self.judge = clause, frame, context, judge
        self.own = own = frame.own
        self.direction = context.direction
        """Of the size of the thing: a loss that widens goes up."""
        if move := clause.move:
            self.direction = move.value.direction * (own.topic.good * own.sign if move.value.better else 1)

    def run(self, figures: Figures) -> None:
        clause, cues = self.clause, self.clause.cues
        for role, token in figures:
            if (gone := cues.get("ELAPSED")) and token is min(
                figures, key=lambda f: abs(f[1].end - gone.start)
            )[1]:
                self.judge.figure(token, form("elapsed", self.frame.when), "percent")
            elif role == "other" and self.frame.other.limit:
                self._limit(token)
            elif self._is_ratio(role, token):
                self._ratio(role, token)
            elif self._is_amount(role, token):
                self._amount(token)
            else:
                self._level(token, role == "other")
        # 增长-5% is a fall, and "fell below 5%" need not be on the period before.
        negative = self.direction > 0 and any(
            role == "amount" and said.value.value < 0 for role, said in figures
        )
        passed = not clause.base and any(said.value.hedge in ("above", "below") for _, said in figures)
        if clause.move and self.direction and not negative and not (passed and clause.move.value.verb):
            self._move(clause.move)
        elif clause.move and not self.direction:
            self.judge.refuse(clause.move, "ambiguous")
        if steady := cues.get("STEADY"):
            self._compare(steady, steady.value)
        if swing := cues.get("SWING") or self._turned(figures):
            self._compare(swing, "swing")
        if side := cues.get("SIDE"):
            self._side(side)
        if basis := cues.get("BASIS"):
            summed = RUN in self.frame.when and basis.value == "year_to_date"
            self.judge.statement(
                basis,
                form("period", self.frame.when)
                if summed
                else form("basis", self.own.topic.what, basis.value),
            )
        if presence := cues.get("PRESENCE"):
            when = self.frame.base if presence.value == "new" else self.frame.when
            self.judge.statement(presence, form("absent", *self.own.topic[:2], when))

    def _limit_sign(self) -> int:
        """-1 if the text gives the size of a fall and of its limit."""
        aspect = self.frame.aspect
        return -1 if aspect and aspect.direction < 0 else 1

    def _limit(self, token: Token) -> None:
        other = self.frame.other
        threshold = other.threshold
        assert threshold
        unit = {"value": other.unit, "growth": "percent", "diff": unit_of_gap(other.unit)}[threshold.aspect]
        sign = 1 if token.value.value < 0 else self._limit_sign()
        self.judge.figure(token, other.at(self.frame.when), unit, sign, exact=not threshold.peers)

    def _side(self, token: Token) -> None:
        frame, threshold = self.frame, self.frame.other.threshold
        relation = "eq" if token.kind == "AT" else _relation(token.value.direction * self._limit_sign())
        if not threshold:
            self._compare(token, relation, "wrong_direction")
            return
        watched = self.own.given.executor.watched(threshold, frame.when, self.own.topic.who)
        claim = form(
            relation,
            watched if self.own.each is None else self.own.at(frame.when),
            frame.other.at(frame.when),
        )
        self.judge.statement(token, self._negated(claim), "wrong_direction")

    def _is_ratio(self, role: Role, token: Token) -> bool:
        clause, figure = self.clause, token.value
        if figure.unit == "percent":
            return "MULTIPLE" in clause.cues or bool(
                clause.against and clause.against.kind == "AS" and role != "other"
            )
        compares = clause.against or clause.base or clause.on or role == "amount" or figure.step != 1
        return (
            figure.unit in RATIOS
            and bool(compares or figure.hedge)
            and not (role != "amount" and self.own.unit in ("ratio", "times") and figure.hedge != "multiple")
        )

    def _is_amount(self, role: Role, token: Token) -> bool:
        if role != "other":
            return role == "amount" and token.value.hedge not in ("above", "below")
        # In 高于全国0.5个百分点, the figure after what is compared is the difference.
        move = self.clause.move
        if not move or not move.value.past:
            return False
        return token.value.unit == "points" or (
            move.han and self.own.unit != "percent" and not self.frame.aspect
        )

    def _turned(self, figures: Figures) -> Token | None:
        """A loss set against a profit says that the sign changed."""
        frame = self.frame
        turned = frame.over_time and frame.other.sign != self.own.sign
        return next((token for role, token in figures if role == "other"), None) if turned else None

    def _aspect(self, figure: Figure | None = None) -> Aspect | None:
        aspect = self.frame.aspect
        if aspect and aspect.op == "change":
            return aspect._replace(op=shown_op(figure) if figure else "diff")
        if not aspect or not figure or figure.unit in _RELATIVE or aspect.op in ("rate", "mix"):
            return aspect
        counted = is_currency(figure.unit) or figure.scale > 1 or figure.unit or figure.value > 1000
        return None if aspect.op == "share" and counted else aspect._replace(op="diff") if counted else aspect

    def _level(self, token: Token, other: bool) -> None:
        frame, clause, judge = self.frame, self.clause, self.judge
        quantity, when = (frame.other, frame.base) if other else (self.own, frame.when)
        unit, sign = quantity.unit, quantity.sign
        figure = _said(token, unit == "percent" or bool(frame.aspect))
        if figure.unit == "times" and unit not in ("ratio", "times"):
            figure = figure._replace(unit="")
        aspect = self._aspect(figure)
        if (
            aspect is None
            and figure.unit == "points"
            and not any(role == "amount" for role, _ in clause.figures)
        ):
            aspect = Aspect("diff", self.direction)
        elif aspect is None and figure.unit == "percent" and unit not in ("percent", "ratio"):
            # A bare 0.25 may be 25%.
            bare = (
                not unit
                and not quantity.stated("share", when)
                and abs(judge.value(quantity.at(when)) or 9) <= 1
            )
            aspect, unit = (None, "ratio") if bare else (self.context.percent or Aspect("share"), unit)
        compares = clause.move or any(role == "other" for role, _ in clause.figures) or not frame.over_time
        compares = compares and not (clause.superlative and frame.over_time)
        found = frame.read(quantity, when, aspect, None if compares else frame.base)
        if found is None:
            found = quantity.at(when)
        elif aspect and aspect.op == "contribution":
            unit, sign = "percent", 1
        elif aspect:
            unit = unit_of_gap(unit) if aspect.op in ("diff", "rate", "mix") else "percent"
            sign = self._sign(aspect.direction * (1 if aspect.op == "growth" else sign), figure, found)
            self.context.percent = aspect if unit == "percent" else self.context.percent
        elif (
            not other
            and not quantity.limit
            and quantity.basis != "period"
            and "SAID_BASIS" not in clause.cues
        ):
            judge.refuse(token, "ambiguous")
            return
        judge.figure(token, found, unit, 1 if figure.value < 0 else sign, figure, exact=bool(quantity.limit))

    def _sign(self, direction: int, figure: Figure, found: Form) -> int:
        """A change that is given with no direction is judged by its size."""
        if figure.value < 0 or direction:
            return 1 if figure.value < 0 else direction
        return 1 if figure.signed or (self.judge.value(found) or 0) >= 0 else -1

    def _pair(self, aspect: Aspect | None) -> tuple[Form, Form] | None:
        frame = self.frame
        now, before = frame.read(self.own, frame.when, aspect), frame.read(frame.other, frame.base, aspect)
        return (now, before) if now and before else None

    def _amount(self, token: Token) -> None:
        frame, own, context = self.frame, self.own, self.context
        figure = _said(token, own.unit == "percent" or bool(frame.aspect))
        if not frame.aspect and figure.unit == "points" and own.unit != "percent":
            frame.aspect = context.percent
        aspect, op, direction, unit = self._aspect(), shown_op(figure), self.direction, own.unit
        if aspect and (pair := self._pair(aspect)):
            found, direction = form(op, *pair), direction * (aspect.direction or 1)
            unit = unit if aspect.op == "diff" else "percent"
        else:
            found = (
                self._change(op, figure)
                if frame.over_time
                else form(op, own.at(frame.when), frame.other.at(frame.base))
            )
            direction *= own.sign if op == "diff" else 1
            if op == "growth" and frame.over_time:
                context.percent = Aspect("growth")
        unit = "percent" if op == "growth" else unit_of_gap(unit)
        self.judge.figure(token, found, unit, self._sign(direction, figure, found), figure)

    def _change(self, op: str, figure: Figure) -> Form:
        frame, own = self.frame, self.own
        clause = self.clause
        mean, years = is_mean_change(clause), own.given.times.years_between(frame.base, frame.when)
        yearly = (clause.on or mean or is_rate(clause)) and clause.base and clause.base.kind == "TIME"
        if "COMPOUND" in clause.cues or (yearly and op == "growth" and years > 1):
            return form("compound", own.at(frame.when), own.at(frame.base), frame.when, frame.base)
        found = own.change(op, frame.when, frame.base)
        if mean and op == "diff":
            return form("div", found, constant(years))
        if found.op == "value" and 0 < figure.step < own.step(found):
            # A figure finer than the table's own is worked out from the levels.
            computed = form(op, own.at(frame.when), own.at(frame.base))
            return found if self.judge.value(computed) is None else computed
        return found

    def _ratio(self, role: Role, token: Token) -> None:
        frame, figure, own = self.frame, token.value, self.own
        if (pair := self._pair(self._aspect())) is None:
            self.judge.refuse(token, "no_evidence")
            return
        if is_currency(own.unit) and is_currency(frame.other.unit) and own.unit != frame.other.unit:
            self.judge.refuse(token, "wrong_unit")
            return
        times = form("div", *(form("diff", ZERO, part) if own.sign < 0 else part for part in pair))
        if (
            frame.over_time
            and self.judge.value(times) is None
            and (stated := own.stated("growth", frame.when, frame.base))
        ):
            times = form("add", stated, ONE)
        # 增长两倍 is a rise of 200%, while "rose threefold" says what it came to.
        if figure.unit == "multiples" and role == "amount":
            times = form("diff", times, ONE)
        if not figure.hedge and figure.unit != "percent":
            figure = figure._replace(step=min(figure.step, figure.value / 5))
        self.judge.figure(token, times, "times", said=figure)

    def _move(self, token: Token) -> None:
        frame, own, aspect = self.frame, self.own, self._aspect()
        pair = self._pair(aspect)
        if frame.over_time and not aspect and own.sign > 0:
            # A stated change is finer than the levels, but a percentage of a loss has no direction.
            crossed = (self.judge.value(own.at(frame.base)) or 0) < 0
            stated = (
                own.stated(op, frame.when, frame.base) for op in ("diff", "growth")[: 1 if crossed else 2]
            )
            pair = next(((found, ZERO) for found in stated if found and self.judge.value(found) != 0), pair)
        if pair is None:
            self.judge.refuse(token, "no_evidence")
            return
        claim = form(_relation(self.direction * ((aspect.direction or 1) if aspect else own.sign)), *pair)
        self.judge.statement(
            token, self._negated(claim), "wrong_direction", None if aspect else self._flaw(token.value)
        )
        if "REVERSES" in token.senses and not aspect and "NOT" not in self.clause.cues:
            self._reversal(token)

    def _reversal(self, token: Token) -> None:
        """To overtake, it was not ahead before. To rebound, it had been higher."""
        frame, own, times = self.frame, self.own, self.own.given.times
        if not frame.over_time:
            before = times.earlier(frame.when, "column")
            ahead = form(_relation(self.direction * own.sign), own.at(before), frame.other.at(before))
            self.judge.statement(token, form("not", ahead))
        elif own.plain and own.sign > 0 and times.earlier(frame.base, "column") != UNKNOWN:
            earlier = form("periods", times.first(frame.base), frame.base)
            higher = form("filter_greater", earlier, own.at(EACH), own.at(frame.base))
            if own.each is None and self.judge.value(higher) is not None:
                self.judge.statement(token, form("greater", form("count", higher), ZERO))

    def _flaw(self, move: Move) -> Reason | None:
        """A verb must fit the size of the change, and only a gap widens."""
        own, frame = self.own, self.frame
        size = self.clause.cues["SLIGHT"].value if "SLIGHT" in self.clause.cues else move.size
        if not (size or move.gap or own.sign < 0):
            return None
        now, before = self.judge.value(own.at(frame.when)), self.judge.value(frame.other.at(frame.base))
        if now is None or before is None:
            return None
        now, before = now * own.sign, before * own.sign
        if (move.gap and not own.is_gap) or (
            (move.gap or own.sign < 0) and min(now, before) < 0 and not move.better
        ):
            return "false_statement"
        if (change := growth(now, before)) is None or not size:
            return None
        slight = own.unit == "percent" and abs(now - before) <= _HALF_A_POINT
        misfit = abs(change) < _NEVER_LARGE if size == "large" else abs(change) > _NEVER_SMALL and not slight
        return "wrong_size" if misfit else None

    def _compare(self, token: Token, op: str, if_false: Reason = "false_statement") -> None:
        frame, pair = self.frame, self._pair(self._aspect())
        if pair and frame.over_time and op != "swing" and self.judge.value(pair[1]) is None:
            stated = self.own.stated("growth", frame.when, frame.base)
            pair = (form("add", stated, ONE), ONE) if stated else pair
        if pair is None:
            self.judge.refuse(token, "no_evidence")
            return
        # "Swung to a loss" says which way.
        wrong_way = (
            op == "swing"
            and (self.judge.value(pair[0]) or 0) * (token.senses.get("TOWARDS") or self.own.sign) < 0
        )
        self.judge.statement(
            token, self._negated(form(op, *pair)), if_false, "wrong_direction" if wrong_way else None
        )

    def _negated(self, claim: Form) -> Form:
        return form("not", claim) if "NOT" in self.clause.cues else claim


def _relation(direction: int) -> str:
    return "greater" if direction > 0 else "less"


def _said(token: Token, of_percentage: bool) -> Figure:
    """A bare "point" is a percentage point only of a percentage."""
    figure: Figure = token.value
    if of_percentage and "POINT" in token.senses:
        return figure._replace(value=figure.value / 100, step=figure.step / 100, unit="points")
    return figure
