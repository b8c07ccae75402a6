"""Claims of rank: among rows, among a report's peers, or over time."""

from nlg.check.clause import Clause
from nlg.check.frame import Aspect, Context, Frame, Ranked
from nlg.check.judge import Judge
from nlg.check.labels import WHO
from nlg.check.tokens import Token
from nlg.logic.forms import ONE, ZERO, by_period, only_top
from nlg.logic.times import UNKNOWN
from schemas.fact import EACH, Form, constant, form

_ENOUGH_FOR_A_RECORD = 3


def ahead(rows: Form, column: Form, own: Form, highest: bool = True) -> Form:
    return form("count", form("filter_greater" if highest else "filter_less", rows, column, own))


def place(rows: Form, column: Form, own: Form, highest: bool = True) -> Form:
    return form("add", ahead(rows, column, own, highest), ONE)


class Ranking:
    def __init__(
        self, clause: Clause, frame: Frame, context: Context, judge: Judge, turn: int | None = None
    ) -> None:
        """`turn` is how many come before the subject in a list that the text says is in order."""
        self.turn = turn
        self.clause, self.cues, self.frame, self.context, self.judge = (
            clause,
            clause.cues,
            frame,
            context,
            judge,
        )
        self.own, self.aspect = frame.own, frame.aspect

    def run(self, ordinal: Token | None, sharing: int, span: tuple[str, str] | None) -> None:
        """`sharing` is how many subjects the text puts in the top places together."""
        judge, own, frame, word = self.judge, self.own, self.frame, self.clause.superlative
        token = ordinal or word or self.clause.opening
        earlier = None if word or ordinal else self.context.ranked
        highest, axis = (earlier.highest, earlier.axis) if earlier else (self._highest(word), own.axis)
        ranked = frame.read(own, frame.when, self.aspect, frame.base)
        if ranked is not None and word:
            self._require_the_move(word, ranked)
        if ranked is None or highest is None:
            judge.refuse(token, "no_evidence" if highest is not None else "ambiguous")
        elif word and self._over_time(word, span):
            rows = self._periods(word, span)
            self._among(rows, self._by_period(rows), ranked, highest, token, sharing)
        elif axis is not None and (
            column := frame.read(own.along(axis), frame.when, self.aspect, frame.base)
        ):
            places = earlier.places if earlier else 0
            self.context.ranked = earlier or Ranked(highest, axis, self.aspect, 0)
            self._among(
                own.among(axis, column),
                column,
                ranked,
                highest,
                token,
                sharing + places + bool(earlier and not places),
            )
        else:
            self.context.ranked = Ranked(highest, WHO, self.aspect, 0)
            self._among_peers(token, ranked, highest)

    def _require_the_move(self, word: Token, change: Form) -> None:
        """What rose most is last among the falls, but did not have "the smallest fall"."""
        aspect = self.aspect
        if not aspect or not aspect.direction or "GROWTH" in self.cues or "NOT" in self.cues:
            return
        rises = aspect.direction * (self.own.sign if aspect.op == "diff" else 1) > 0
        if self.judge.value(moved := form("greater" if rises else "less", change, ZERO)) is False:
            self.judge.statement(word, moved, "wrong_direction")

    def moved(self, token: Token) -> None:
        """ "Up four places", or "up from 7th"."""
        own, frame, move = self.own, self.frame, self.clause.move
        now, before = (
            form("rank", own.at(when))
            if (axis := own.axis) is None
            else place(own.rows(axis), own.along(axis).at(when), own.at(when))
            for when in (frame.when, frame.base)
        )
        if self.aspect:
            self.judge.refuse(token, "no_evidence")
        elif token.kind == "ORDINAL":
            self.judge.figure(token, before, "count", exact=True)
        else:
            self.judge.figure(
                token, form("diff", before, now), "count", move.value.direction if move else 1, exact=True
            )
        if move:
            self.judge.statement(
                move, form("less" if move.value.direction > 0 else "greater", now, before), "wrong_direction"
            )

    def _among(
        self, rows: Form, column: Form, ranked: Form, highest: bool, token: Token, places: int
    ) -> None:
        judge, cues = self.judge, self.cues
        before = ahead(rows, column, ranked, highest)
        level = form("greater", form("count", form("filter_eq", rows, column, ranked)), ONE)
        if size := cues.get("SIZE"):
            judge.figure(size, form("count", rows), "count", exact=True)
        if some := cues.get("SOME"):
            within = some.value.value if self.turn is None else min(some.value.value, self.turn + 1)
            judge.statement(some, form("less", before, constant(within)))
        elif token.kind == "ORDINAL":
            judge.figure(token, place(rows, column, ranked, highest), "count", exact=True)
            self._tie(token, level, alone=places == 1 and token.value.value == 1)
        elif places > 1 or "TIED" in cues:
            places = places if self.turn is None or self.clause.opening is token else self.turn + 1
            judge.statement(token, form("less", before, constant(1 if "TIED" in cues else places)))
            self._tie(token, level, alone=False)
        else:
            claim = only_top(rows, column, ranked, highest)
            judge.statement(token, form("not", claim) if "NOT" in cues else claim)

    def _among_peers(self, token: Token, ranked: Form, highest: bool) -> None:
        judge, rank, some = self.judge, form("rank" if highest else "rank_up", ranked), self.cues.get("SOME")
        if size := self.cues.get("SIZE"):
            judge.figure(size, form("peers", ranked), "count", exact=True)
        if token.kind == "ORDINAL":
            judge.figure(token, rank, "count", exact=True)
        else:
            judge.statement(some or token, form("less_eq", rank, constant(some.value.value) if some else ONE))
        self._tie(token, form("tied", ranked), alone=not some)

    def _tie(self, token: Token, level: Form, alone: bool) -> None:
        if tied := self.cues.get("TIED"):
            self.judge.statement(tied, level)
        elif alone and self.judge.value(level):
            self.judge.statement(token, level, flaw="false_statement")

    def _highest(self, word: Token | None) -> bool | None:
        own, aspect, direction = self.own, self.aspect, word.value if word else 1
        if word and word.kind == "BEST":
            direction *= own.topic.good
        elif not aspect or aspect.op == "diff":
            direction *= own.sign
        return direction * ((aspect.direction or 1) if aspect else 1) > 0 if direction else None

    def _over_time(self, word: Token, span: tuple[str, str] | None) -> bool:
        clause, own = self.clause, self.own
        if (
            word.kind == "RECORD"
            or clause.says("SINCE", "SPAN")
            or (span and not self.aspect and "CLASS" not in self.cues)
        ):
            return True
        if clause.says("CLASS", "SIZE"):
            return False
        if own.axis is None:
            return own.given.executor.evidence.population is None or "PRONOUN" in self.cues
        if (pronoun := self.cues.get("PRONOUN")) and 0 < word.start - pronoun.end < 3:
            return True
        # "Sales were highest in 2018" compares years; "Texas had the highest sales in 2018", states.
        named = [mention.start for mention in clause.own if mention.named]
        around = named and min(named) < word.start < max(named)
        late = clause.when and clause.when.start > word.start
        times = own.given.times
        return bool(late and not around and times.first(self.frame.when) != times.last(self.frame.when))

    def _periods(self, word: Token, span: tuple[str, str] | None) -> Form:
        when, given = self.frame.when, self.own.given
        whole = given.executor.evidence.whole_history
        first, last = span or (given.times.first(when) if whole else UNKNOWN, given.times.last(when))
        # A record is one when it is set, while a peak has later periods below it.
        if word.kind == "RECORD" and "PEAK" not in word.senses:
            last = when
        since = self.cues.get("SINCE")
        if since and since.han and (span_word := self.cues.get("SPAN")) and span_word.start > word.start:
            # 2018年以来最高的年份 picks one of all those years.
            since, last = None, given.times.last(when)
        no_change = (
            self.aspect and self.judge.value(self.frame.read(self.own, first, self.aspect) or ONE) is None
        )
        if since or no_change:
            first = given.times.next(first)
        rows = form("periods", first, last)
        enough = span or len(self.judge.value(rows) or ()) >= _ENOUGH_FOR_A_RECORD or word.kind != "RECORD"
        return rows if enough else form("periods", UNKNOWN, last)

    def _by_period(self, rows: Form) -> Form:
        if not self.aspect:
            return self.own.at(EACH)
        frame = self.frame
        base = self.own.given.times.like(frame.when, frame.base)
        keys = self.judge.value(rows) or ()
        return by_period((key, frame.read(self.own, key, self.aspect, base(key)) or ONE) for key in keys)


def ranked_aspect(
    clause: Clause, later: list[Clause], frame: Frame, context: Context, judge: Judge
) -> Aspect | None:
    """ "The largest rise", and "six rose, the largest of which", rank the change rather than the level."""
    word, aspect, own, move = clause.superlative, frame.aspect, frame.own, clause.move
    if not word:
        return context.ranked.aspect if context.ranked and "ORDINAL" not in clause.cues else aspect
    names_measure = any(m.named and 0 <= m.start - word.end <= 1 for m in clause.own) or word.han
    direction = (
        move.value.direction if move else 0 if names_measure or "CLASS" in clause.cues else context.direction
    )
    # "Rose to its highest" ranks the level.
    reached = (
        move and move.value.verb and move.start < word.start and (clause.figures or "PRONOUN" in clause.cues)
    )
    if aspect is None and word.kind == "FASTEST":
        aspect = Aspect("growth", direction or 1)
    elif (
        aspect is None
        and direction
        and word.kind in ("MOST", "BEST")
        and not reached
        and not clause.says("SINCE")
    ) or (aspect is None and move and not move.value.verb):
        aspect = Aspect("change", direction)
    if aspect and aspect.op == "change":
        shown = [token.value for part in (clause, *later[:1]) for _, token in part.figures]
        by_size = (
            judge.value(own.change("diff", frame.when, frame.base)) is not None
            and "RELATIVE" not in clause.cues
        )
        relative = shown[0].unit == "percent" and own.unit != "percent" if shown else not by_size
        # Over a report's history, the size of a change is its rate.
        relative = relative or (
            not shown
            and "SINCE" in clause.cues
            and own.given.executor.legend.declared
            and own.unit not in ("percent", "ratio")
        )
        aspect = aspect._replace(op="growth" if relative else "diff")
    return aspect


def judge_range(figures: list[Token], frame: Frame, rows: Form, column: Form, judge: Judge) -> None:
    """ "Ranged from 4 to 9" gives the least and the most."""
    least, most = (form(op, rows, column) for op in ("min", "max")[:: frame.own.sign])
    ends = sorted(figures, key=lambda token: token.value.value)
    low, high = ends[0].value, ends[-1].value
    said = low._replace(upto=None), high._replace(value=high.upto or high.value, upto=None)
    for token, figure, end in zip((ends[0], ends[-1]), said, (least, most), strict=True):
        judge.figure(token, end, frame.own.unit, frame.own.sign, figure)
