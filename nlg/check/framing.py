"""Builds a clause's frame: the quantity that it is about, and what that is compared with."""

from dataclasses import dataclass, replace
from fractions import Fraction

from nlg.check.binding import Binder, Topic
from nlg.check.clause import Clause
from nlg.check.frame import Aspect, Context, Frame
from nlg.check.judge import Judge
from nlg.check.labels import WHAT, is_soft
from nlg.check.phrases import words_of
from nlg.check.precision import RELATIVE
from nlg.check.quantities import Limit, Quantity, Statements
from nlg.check.subjects import Subjects, part_of_a_period
from nlg.check.timing import Timing, is_mean_change, is_rate
from nlg.check.tokens import Token
from nlg.logic.times import RUN, UNKNOWN
from schemas.claim import Reason
from schemas.fact import Form, form

_ROUNDING = Fraction(2, 100)


class _Fault(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason = reason


def _sound(topic: Topic) -> Topic:
    if topic.fault:
        raise _Fault(topic.fault)
    return topic


def together(clause: Clause) -> bool:
    """As in "more than North and South combined"."""
    word = clause.cues.get("SUM")
    return bool(word and any(mention.listed and mention.start < word.start for mention in clause.other))


def speaks_of_rest(clause: Clause) -> bool:
    return "REST" in clause.cues and "CLASS" in clause.cues and not (clause.superlative or clause.against)


@dataclass(slots=True)
class Framing:
    clause: Clause
    context: Context
    timing: Timing
    subjects: Subjects
    binder: Binder
    given: Statements
    judge: Judge
    goes_on: bool

    def quantities(self, topics: list[Topic], paired: bool) -> list[Quantity]:
        """One for each subject, or one for them all together."""
        clause, context = self.clause, self.context
        if (
            context.group
            and self.goes_on
            and not clause.named
            and not clause.says("SUM", "MEAN", "EVERY")
            and not paired
        ):
            return [replace(context.group)]
        context.group = None
        found = [self.given.quantity(topic) for topic in topics]
        if derived := self.subjects.derived:
            worked_out = list(filter(None, (derived.of(first, self.binder) for first in found)))
            context.group = worked_out[0] if len(worked_out) == 1 else None
            return worked_out if len(worked_out) == len(found) else []
        summed = clause.says("SUM", "MEAN", "TOTAL") or ("SHARE" in clause.cues and not clause.superlative)
        if len(topics) > 1 and summed and not paired and "EVERY" not in clause.cues:
            context.group = replace(found[0], added=tuple(topics[1:]), mean="MEAN" in clause.cues)
            return [context.group]
        return found

    def frame(self, own: Quantity, when: str, member: int) -> Frame | Reason:
        try:
            when = self._of_length(own, when)
            aspect = self._aspect(own)
            units = [said.value.unit for _, said in self.clause.figures]
            own.relative = (
                aspect.op == "growth" if aspect else bool(self.clause.move) and set(units) <= {"percent"}
            )
            if RUN in when:
                own.mean = "MEAN" in self.clause.cues
                own.adds_up = own.mean or self._adds_up(own, self.clause.says("SUM", "TOTAL"))
                if not own.adds_up and self.clause.when and "CLOSES" in self.clause.when.senses:
                    when = when.partition(RUN)[2]
            if own.added and not own.mean and own.unit == "percent" and not self._are_shares(own, when):
                raise _Fault("no_evidence")
            self._divide(own, when, aspect)
            self._narrow(own)
            own = self._folded(own, when)
            other, base = self._other(own, when, member)
        except _Fault as fault:
            return fault.reason
        comparable = self.given.executor.legend.comparable(own.topic.what, base)
        return Frame(own, other, when, base if comparable else UNKNOWN, self.timing.on, aspect)

    def _of_length(self, own: Quantity, when: str) -> str:
        """The period that "annual" or "for the year to date" makes of the one that the text is at."""
        clause, times = self.clause, self.given.times
        basis = clause.cues.get("BASIS") or (None if clause.named else clause.cues.get("SAID_BASIS"))
        if basis and basis.value == "year_to_date" and own.basis == "period" and own.topic.flow:
            return times.year_to(when)
        if part_of_a_period(clause):
            longer = clause.cues.get("AGAIN")
            own.whole_period = times.find(longer.value, when) if longer else times.of_length(when, "year")
            return when
        if (mean := clause.cues.get("MEAN")) and (unit := mean.senses.get("PERIODIC")):
            # 月均 is a mean of months.
            first, run, _ = when.partition(RUN)
            return when if run and times.of_length(first, unit) == first else UNKNOWN
        word = clause.cues.get("PERIODIC")
        if (
            not word
            or is_rate(clause)
            or own.unit == "percent"
            or own.basis != "period"
            or own.topic.flow is False
        ):
            return when
        if clause.says("MEAN", "SPAN", "STREAK", "EVERY") or clause.superlative or RUN in when:
            return when
        return times.of_length(when, word.senses["PERIODIC"])

    def _adds_up(self, own: Quantity, said: bool) -> bool:
        return own.unit != "percent" and (said if own.topic.flow is None else own.topic.flow)

    def _are_shares(self, own: Quantity, when: str) -> bool:
        """Percentages add up only if they are parts of one whole."""
        if (axis := own.axis) is None or "SHARE" in self.clause.cues:
            return axis is not None
        whole = self.judge.value(form("sum", own.rows(axis), replace(own, added=()).along(axis).at(when)))
        return whole is not None and abs(whole - 1) <= _ROUNDING

    def _narrow(self, own: Quantity) -> None:
        clause, cues = self.clause, self.clause.cues
        own.median, own.baseline, own.unallocated = (
            cue in cues for cue in ("MEDIAN", "BASELINE", "UNALLOCATED")
        )
        if "EXCEPT" in cues:
            members = range(max((len(mention.listed) for mention in clause.without), default=0) or 1)
            if not self.subjects.any_row or not any(mention.named for mention in clause.without):
                raise _Fault("no_evidence")
            own.without = tuple(_sound(self.subjects.related(clause.without, own.topic, i)) for i in members)
        elif self.subjects.any_row and speaks_of_rest(clause):
            entities = self.given.executor.entities
            own.without = tuple(
                dict.fromkeys(
                    topic
                    for topic in self.context.named
                    if entities[topic.who].level == entities[own.topic.who].level
                    and not entities[topic.who].total
                )
            )
            if not own.without:
                raise _Fault("ambiguous")
        elif (rest := cues.get("REST")) and any(
            0 <= m.start - rest.end <= 1 and self.binder.matcher.is_quantity(m.value[0]) for m in clause.own
        ):
            # "Other revenue" is not revenue.
            raise _Fault("no_evidence")

    def _aspect(self, own: Quantity) -> Aspect | None:
        clause, cues, context = self.clause, self.clause.cues, self.context
        if word := cues.get("CONTRIBUTION"):
            return Aspect("contribution", word.value or 0)
        if word := cues.get("EFFECT"):
            return Aspect(word.value)
        if "SHARE" in cues or self._is_margin(own):
            return Aspect("share")
        word = cues.get("GROWTH") or cues.get("STEP") or cues.get("CHANGE")
        if word and not (word.kind == "CHANGE" and clause.move and clause.move.start < word.start):
            unsigned = context.direction if word.kind == "CHANGE" else 1
            direction = word.value.direction if word.kind == "MOVE" else word.value or unsigned
            if word.han and word.value and own.unit in ("percent", "ratio"):
                # The 降幅 of a rate is in points.
                return Aspect("diff", direction)
            return Aspect(
                {"GROWTH": "growth", "STEP": "diff"}.get(
                    word.kind, "growth" if clause.move and clause.move.value.pace else "change"
                ),
                direction,
            )
        if clause.move and clause.move.value.pace:
            return Aspect("growth", context.direction or 1)
        if not self.goes_on or not context.aspect or context.aspect.op in ("contribution", "rate", "mix"):
            return None
        units = [(role, token.value.unit) for role, token in clause.figures]
        if context.ranked and context.aspect.op != "share":
            return (
                None
                if clause.move
                or (
                    clause.named
                    and (
                        clause.superlative
                        or ("ORDINAL" in cues and not clause.figures and self._names_a_measure)
                    )
                )
                or any(role == "amount" for role, _ in units)
                else context.aspect
            )
        # 占比35%，提高1个百分点 goes on about the share, and 占比35%，增长12% does not.
        fits = all(unit == "points" or (unit == "percent" and role != "amount") for role, unit in units)
        said = units or clause.move or clause.superlative or "ORDINAL" in cues
        return context.aspect if fits and said and not (clause.own and clause.has_verb) else None

    @property
    def _names_a_measure(self) -> bool:
        return self.binder.declared and WHAT in self.binder.axes(words_of(self.clause.own))

    def _is_margin(self, own: Quantity) -> bool:
        relative = any(
            t.value.unit == "points" or (t.value.unit == "percent" and role != "amount")
            for role, t in self.clause.figures
        )
        said = any(("margin", 1) in w.classes or w.value == "margin" for w in words_of(self.clause.own))
        return self.subjects.over_revenue or (relative and said and own.unit not in ("percent", "ratio", ""))

    def _divide(self, own: Quantity, when: str, aspect: Aspect | None) -> None:
        clause, context, topic = self.clause, self.context, own.topic
        if own.unit == "percent" or not aspect:
            pass
        elif any(mention.named for mention in clause.whole):
            whole = _sound(self.subjects.related(clause.whole, topic, percent=False))
            own.whole = context.whole = whole if whole[:2] != topic[:2] else None
            own.whole_period = None if own.whole else own.whole_period
        elif not all(map(is_soft, words_of(clause.whole))):
            raise _Fault("no_evidence")
        elif self._is_margin(own):
            own.whole = context.whole = _sound(self.binder.meaning(topic, "revenue"))
        elif self.goes_on and "SHARE" not in clause.cues:
            own.whole = context.whole
        if "PER" in clause.cues and not (
            "MEAN" in clause.cues and all(w.kind == "CLASS" for w in words_of(clause.per))
        ):
            own.per = _sound(
                self.subjects.related(clause.per, topic)
                if clause.per
                else self.binder.meaning(topic, "played")
            )
            if own.per[:2] == topic[:2]:
                raise _Fault("no_evidence")
        if word := clause.cues.get("ITS_LIMIT"):
            context.limit = self._flag(topic, word)
        elif clause.own:
            context.limit = None
        own.limit = context.limit

    def _flag(self, topic: Topic, word: Token) -> Limit:
        clause = self.clause
        found = {
            Limit(name, i): threshold
            for name, rule in self.given.executor.legend.flags.items()
            for i, threshold in enumerate(rule.thresholds)
            if threshold.measure == topic.what and word.value in ("", rule.label)
        }
        changes, side = clause.says("CHANGE", "GROWTH", "STEP"), clause.cues.get("SIDE")
        carried = self.context.aspect if self.goes_on and not clause.own else None
        changes = changes or bool(carried and carried.op in ("growth", "diff", "change"))
        found = {limit: rule for limit, rule in found.items() if (rule.aspect != "value") == changes}
        if len(found) > 1 and side and side.kind == "MOVE":
            # Of an upper and a lower limit, it is the one that would be crossed that way.
            fall = clause.cues.get("CHANGE") or clause.cues.get("GROWTH")
            falls = fall and (fall.value.direction if fall.kind == "MOVE" else fall.value) == -1
            way = "greater" if (side.value.direction > 0) != bool(falls) else "less"
            found = {limit: rule for limit, rule in found.items() if rule.comparison.startswith(way)}
        if len(found) != 1 or topic.sign < 0:
            raise _Fault("ambiguous" if found else "no_evidence")
        return next(iter(found))

    def _other(self, own: Quantity, when: str, member: int) -> tuple[Quantity, str]:
        clause, base = self.clause, self.timing.base(own, when, member)
        if word := clause.cues.get("LIMIT"):
            return replace(own, limit=self._flag(own.topic, word)), when
        if clause.says("OTHER_MEDIAN", "OTHER_BASELINE"):
            return replace(
                own, median="OTHER_MEDIAN" in clause.cues, baseline="OTHER_BASELINE" in clause.cues
            ), when
        if any(word.classes or not is_soft(word) for word in words_of(clause.other)):
            topic = _sound(self.subjects.related(clause.other, own.topic, member, own.unit == "percent"))
            if topic[:2] != own.topic[:2]:
                self.context.pair = [own.topic, topic]
                base = base if clause.base and not clause.says("GROWTH", "CHANGE") else when
            base = when if own.limit else base
            other = replace(self.given.quantity(topic), whole=own.whole, per=own.per)
            if derived := self.subjects.derived:
                if not (worked_out := derived.of(other, self.binder)):
                    raise _Fault("no_evidence")
                other = worked_out
            if together(clause):
                others = range(1, max(len(mention.listed) for mention in clause.other))
                other.added = tuple(_sound(self.subjects.related(clause.other, own.topic, i)) for i in others)
            return other, base
        if clause.move and "BUDGETED" in clause.move.senses:
            return self.given.quantity(_sound(self.binder.meaning(own.topic, "target"))), when
        if "OTHERS" in clause.cues and (axis := own.axis) is not None:
            return replace(own.along(axis), fold=("avg", own.rows(axis))), when
        said = clause.base or clause.on or any(role == "other" for role, _ in clause.figures)
        than = clause.against and (clause.against.key == "than" or clause.against.kind == "MOVE")
        if (
            clause.against
            and (hope := clause.cues.get("FUTURE"))
            and 0 <= hope.start - clause.against.end <= 1
        ):
            raise _Fault("no_evidence")
        if (
            (clause.other or (than and clause.says("CLASS", "FUTURE")))
            and not said
            and not clause.says("OTHERS_PLACE", "SPAN", "LENGTH")
        ):
            # What it is compared with is not in the evidence.
            raise _Fault("no_evidence")
        return own, base

    def _folded(self, own: Quantity, when: str) -> Quantity:
        """A sum or mean over some rows, or over a range of periods."""
        clause = self.clause
        if (
            not own.plain
            or not (clause.figures or (clause.move and clause.says("SUM", "TOTAL", "OVERALL")))
            or clause.says("COUNT", "NONE", "MAJORITY", "RANGE")
            or ("EVERY" in clause.cues and not clause.says("SUM", "MEAN"))
        ):
            return own
        op, span = "avg" if "MEAN" in clause.cues else "sum", self.timing.span(when)
        summed = clause.says("SUM", "MEAN")
        if (word := clause.cues.get("SUM")) and "CUMULATIVE" in word.senses and not (span or clause.when):
            span = self.given.times.first(when), when
        if self.subjects.any_row and (axis := own.axis) is not None:
            if op == "sum" and own.unit == "percent" and not self._are_shares(own, when):
                raise _Fault("no_evidence")
            own = replace(own.along(axis), fold=(op, self._rows(own, axis, when)))
        elif is_mean_change(clause) or (op == "sum" and clause.move and clause.base and clause.until):
            pass
        elif (
            summed
            and (
                span or (op == "avg" and not clause.when and not clause.move and not clause.cues["MEAN"].han)
            )
        ) or (span and self._gives_one_level()):
            first, last = span or (self.given.times.first(when), when)
            if op == "sum" and first != last and not self._adds_up(own, True):
                raise _Fault("no_evidence")
            own = (
                replace(
                    own,
                    fold=(op, form("unbroken" if op == "sum" else "periods", first, last)),
                    over_time=True,
                )
                if first != last
                else own
            )
        self.context.group = own if own.fold else None
        return own

    def _gives_one_level(self) -> bool:
        """As "we spent $6 billion from 2017 to 2019" does."""
        clause = self.clause
        levels = all(role == "level" and said.value.unit not in RELATIVE for role, said in clause.figures)
        return levels and not (
            clause.move
            or clause.superlative
            or clause.says("STREAK", "STEADY", "GROWTH", "SINCE", "STEADILY")
        )

    def _rows(self, own: Quantity, axis: int, when: str) -> Form:
        clause, rows = self.clause, own.rows(axis)
        size = clause.cues.pop("SIZE", None)
        if (word := clause.superlative) and "SOME" in clause.cues:
            size, clause.superlative = clause.cues.pop("SOME"), None
            points = self.binder.meaning(own.topic, "points")
            order = self.given.quantity(points) if word.kind == "PLACE" and not points.fault else own
            column, (edge, relation) = (
                order.along(axis).at(when),
                ("max", "greater_eq") if word.value > 0 else ("min", "less_eq"),
            )
            rows = form(
                f"filter_{relation}",
                rows,
                column,
                form(f"nth_{edge}", rows, column, str(int(size.value.value))),
            )
        if size:
            self.judge.figure(size, form("count", rows), "count", exact=True)
        return rows
