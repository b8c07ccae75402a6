"""Works out which period a clause is about, and which it compares with."""

from nlg.check.clause import Clause
from nlg.check.frame import Context
from nlg.check.judge import Judge
from nlg.check.quantities import Quantity
from nlg.check.tokens import Token
from nlg.logic.times import RUN, UNKNOWN, Times
from schemas.fact import form


def is_rate(clause: Clause) -> bool:
    """Whether a word such as "annual" describes a change, and not the measure."""
    if not (word := clause.cues.get("PERIODIC")):
        return False
    before_measure = any(
        mention.named and mention.start - 1 <= word.end < mention.end for mention in clause.own
    )
    return bool(clause.move or clause.says("GROWTH", "CHANGE")) and not before_measure


def is_mean_change(clause: Clause) -> bool:
    """As in "added an average of 40 a year from 2013 to 2019"."""
    yearly = (word := clause.cues.get("PERIODIC")) and word.senses["PERIODIC"] == "year"
    mean = clause.cues.get("MEAN")
    dated = clause.base and clause.base.kind == "TIME"
    return bool(mean and dated and clause.move and (yearly or mean.han))


def _comes_after(clause: Clause) -> bool:
    """As in "before falling back"."""
    opening = clause.opening
    return opening.kind == "BREAK" and "AWAY" in opening.senses and bool(clause.move) and not clause.named


class Timing:
    def __init__(
        self, clause: Clause, later: list[Clause], context: Context, times: Times, first: bool
    ) -> None:
        self._clause, self._later, self._context, self._times, self._first = (
            clause,
            later,
            context,
            times,
            first,
        )
        self._since: str | None = None
        self._within: tuple[str, str] | None = None
        self.whens = self._whens()
        self._base, self._on = self._comparison()
        self.on = self._on.value if self._on else None

    def _find(self, token: Token, near: str) -> str:
        if token.kind == "TIME":
            return self._times.find(token.value, near)
        return self._times.earlier(near, *token.value)

    def _whens(self) -> list[str]:
        clause, context = self._clause, self._context
        ranks = clause.superlative and context.whens
        named = clause.when or (None if ranks else clause.until) or self._named_later()
        base = clause.base
        # In "rose from $4 in 2019", with nothing later, 2019 is when it rose.
        alone = (
            base and base.kind == "TIME" and clause.move and not named and not clause.says("SINCE", "LATER")
        )
        if base and alone and self._find(base, context.when) == self._times.latest:
            named, clause.when, clause.base = base, base, None
        whens = context.whens or [context.when]
        if named and context.whens and (clause.superlative or "ONLY" in clause.cues):
            first, run, last = self._find(named, context.when).partition(RUN)
            if run and RUN not in context.when:
                # "June's sales were 33, the highest of the first half."
                self._within = first, last
                return whens
        if not named and context.whens and _comes_after(clause):
            whens = context.whens = [self._times.next(context.when)]
        elif not named and not context.whens and (then := self._period_of_what_follows()):
            whens = [self._times.earlier(self._find(then, context.when), "column")]
        elif named:
            whens = [self._find(member, context.when) for member in named.listed or [named]]
            if (
                whens == [UNKNOWN]
                and clause.move
                and not base
                and named.value.month
                and named.value.months > 1
            ):
                # Of monthly levels, "in the 12 months to April" compares April with the one before.
                clause.base = Token(named.start, named.end, "AGO", value=("month", named.value.months))
                named.value = named.value._replace(months=1, day=0)
                whens = [self._find(named, context.when)]
            if "START" in clause.cues and not base and 0 <= named.start - clause.cues["START"].end <= 5:
                whens = [self._times.earlier(whens[0], "column")]
        elif "NOW" in clause.cues:
            whens = [self._times.latest]
        elif later := clause.cues.get("LATER"):
            self._since = None if base else context.when
            whens = [self._find(later, self._find(base, context.when) if base else context.when)]
        elif clause.opening.kind == "AFTERWARDS" and base and clause.move and not clause.against:
            whens, clause.base = [self._find(base, context.when)], None
        # "It peaked in 2014. By 2019 it had halved."
        if (
            "BY" in clause.cues
            and not base
            and context.topics
            and self._times.is_before(context.when, whens[0])
        ):
            self._since = context.when
        if whens[0] != context.when and context.base and context.base.kind == "TIME":
            context.base = None
        if named or "LATER" in clause.cues:
            context.whens = whens
        if clause.opening.kind != "AFTERWARDS" or self._first:
            context.when = whens[0]
        return whens

    def _named_later(self) -> Token | None:
        """A period named late in a sentence also governs the clauses before it."""
        own = self._clause
        roles = {role for role, _ in own.figures}
        for clause in () if self._context.whens else self._later:
            if (
                (named := clause.when or clause.until)
                and not clause.aside
                and clause.opening.kind != "AFTERWARDS"
            ):
                again = roles & {role for role, _ in clause.figures} or (clause.move and own.move)
                return None if (again and not clause.own) or _comes_after(clause) else named
        return None

    def _period_of_what_follows(self) -> Token | None:
        return next((clause.when for clause in self._later[:1] if _comes_after(clause)), None)

    @property
    def _looks_back(self) -> bool:
        """In "the first fall since 2020", 2020 is not what it fell from."""
        clause = self._clause
        return "SINCE" in clause.cues and bool(clause.superlative or "FIRST" in clause.cues)

    def _comparison(self) -> tuple[Token | None, Token | None]:
        clause, context = self._clause, self._context
        if self._looks_back:
            context.on = clause.on or context.on
        elif clause.base or clause.on:
            aspect = clause.says("GROWTH", "SHARE") or context.percent
            context.base, context.on = clause.base, clause.on or (context.on if aspect else None)
        elif self._first or not (context.base or context.on):
            for later in (
                later for later in self._later if not later.aside and later.opening.kind != "AFTERWARDS"
            ):
                if (later.move and clause.move and not later.own) or (later.when and clause.when):
                    break
                if (later.base or later.on) and "SINCE" not in later.cues:
                    return later.base, later.on
        return context.base, context.on

    def base(self, own: Quantity, when: str, member: int = 0) -> str:
        clause, times = self._clause, self._times
        if self._since and not clause.on:
            return self._since
        if len(self.whens) > 1 and "STEADY" in clause.cues and not clause.base:
            return self.whens[member - 1]
        if length := None if clause.base or clause.superlative else clause.cues.get("LENGTH"):
            return times.earlier(when, length.senses["SPAN"], int(length.value.value))
        if "THROUGHOUT" in clause.cues and not clause.base:
            return times.first(when)
        if clause.on and clause.move and "GROWTH" in clause.cues and not (clause.base or clause.superlative):
            # "Year-on-year growth slowed" compares with the period before.
            return times.earlier(when, "column")
        if token := self._base or self._on:
            return self._find(token.listed[member] if member < len(token.listed) else token, when)
        if (periodic := clause.cues.get("PERIODIC")) and is_rate(clause):
            return times.earlier(when, periodic.senses["PERIODIC"])
        return own.usual_base(when)

    def span(self, when: str) -> tuple[str, str] | None:
        """The first and last of the periods that the clause ranges over, if it names a range."""
        clause, times = self._clause, self._times
        if self._within:
            return self._within
        if "UNTIL" in clause.cues and not clause.base:
            return times.first(when), when
        last = self._find(clause.until, when) if clause.until else when
        if clause.base and clause.base.kind == "TIME" and (clause.until or "SINCE" in clause.cues):
            return self._find(clause.base, when), last
        if len(self.whens) > 1 and clause.says("SUM", "MEAN") and "RESPECTIVELY" not in clause.cues:
            return min(self.whens), max(self.whens)
        if length := clause.cues.get("LENGTH"):
            last = (
                when
                if not clause.superlative or not length.senses.get("SPAN") or "RECORD" in clause.cues
                else times.last(when)
            )
            return times.earlier(last, length.senses["SPAN"], int(length.value.value) - 1), last
        return (times.first(when), times.last(when)) if "THROUGHOUT" in clause.cues else None

    def judge(self, judge: Judge) -> None:
        """Dates are claims too: the evidence must have them."""
        clause, when = self._clause, self.whens[0]
        for token, op in (
            (clause.when, "period"),
            (clause.until, "period"),
            (clause.base, "compared"),
            (clause.on, "compared"),
        ):
            for member in token.listed or [token] if token else ():
                judge.statement(member, form(op, self._find(member, when)))
        for token in filter(None, map(clause.cues.get, ("AGAIN", "LATER"))):
            judge.statement(token, form("period", when))
        if length := clause.cues.get("LENGTH"):
            span = self.span(when) or (UNKNOWN, UNKNOWN)
            if span[0] == UNKNOWN and clause.move and not (clause.base or clause.superlative):
                # A change over 12 months needs only their two ends.
                start = self._times.earlier(when, length.senses["SPAN"], int(length.value.value))
                judge.statement(length, form("compared", start))
            else:
                judge.statement(length, form("period", span[0]))
