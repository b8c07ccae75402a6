"""Reads sentences about series: binds each clause to its subjects and periods, then has it judged."""

from copy import copy
from dataclasses import replace

from nlg.check.binding import Binder, Topic
from nlg.check.clause import Clause
from nlg.check.clauses import clauses
from nlg.check.counts import Counting
from nlg.check.flags import read_flag_states, state_word
from nlg.check.frame import Context, Frame
from nlg.check.framing import Framing, speaks_of_rest, together
from nlg.check.judge import Judge
from nlg.check.labels import WHAT, WHO
from nlg.check.matching import NEVER_UNSAID
from nlg.check.phrases import phrases, words_of
from nlg.check.precision import BOUNDS
from nlg.check.quantities import Quantity, Statements
from nlg.check.ranks import Ranking, judge_range, place, ranked_aspect
from nlg.check.series import Figures, Reading, unit_of_gap
from nlg.check.subjects import Subjects, goes_on
from nlg.check.timing import Timing
from nlg.check.tokens import NUMERIC, Token, kind_set
from nlg.logic.forms import ZERO
from schemas.claim import Reason
from schemas.fact import EACH, SUBJECT, Form, constant, form

_ASSERTS = kind_set("COUNT SIZE SOME RUN ORDINAL FIRST OTHERS_PLACE STEADY SWING SIDE TIED GROWTH PRESENCE")


class Narrative:
    def __init__(self, binder: Binder, given: Statements, judge: Judge) -> None:
        self.binder, self.given, self.judge = binder, given, judge
        self._context = Context(given.times.latest)

    def new_paragraph(self) -> None:
        topics = self._context.topics
        if self.given.executor.legend.declared and SUBJECT in self.given.executor.entities:
            # Each paragraph of a report starts from its subject.
            topics = [topic for topic in topics if topic.who == SUBJECT]
        self._context = Context(self.given.times.latest, topics)

    def read(self, tokens: list[Token]) -> None:
        if any(token.kind == "FLAG" for token in tokens):
            read_flag_states(tokens, self.judge)
            return
        found = clauses(phrases(tokens, self.binder), tokens)
        self._context = context = self._context.next_sentence()
        basis = next((clause.cues["BASIS"] for clause in found if "BASIS" in clause.cues), None)
        for i, clause in enumerate(found):
            if basis:
                clause.cues["SAID_BASIS"] = basis
            # What is said in brackets does not outlast them.
            if not (clause.aside and i and found[i - 1].aside):
                context = copy(self._context) if clause.aside else self._context
            _Clause(self, clause, found[i + 1 :], context, first=not i).read()


class _Clause:
    def __init__(
        self, narrative: Narrative, clause: Clause, later: list[Clause], context: Context, first: bool
    ) -> None:
        self.binder, self.given, self.judge = narrative.binder, narrative.given, narrative.judge
        self.clause, self.cues, self.later, self.context = clause, clause.cues, later, context
        self.goes_on = goes_on(clause, first)
        self.timing = Timing(clause, later, context, self.given.times, first)
        self.subjects = Subjects(clause, later, context, self.binder, first)
        self.counting = self._counting() if clause.cues else None

    def read(self) -> None:
        clause, context = self.clause, self.context
        self._leave_unknown()
        self.timing.judge(self.judge)
        if clause.opening.kind == "CAUSE":
            self.judge.leave(clause.opening)
            context.direction, context.aspect = 0, None
        counts_rows = self.counting is not None and self.counting.kind not in ("ONLY", "ORDINAL", "STEADILY")
        topics = self.subjects.topics(
            about_all=counts_rows
            or speaks_of_rest(clause)
            or "EXCEPT" in self.cues
            or ("MEAN" in self.cues and any(word.kind == "CLASS" for word in words_of(clause.per)))
            or (
                clause.says("SOME", "MEAN", "MEDIAN", "SUM")
                and clause.says("CLASS", "SOME")
                and not any(m.listed for m in clause.own)
            )
        )
        asserted = self._asserted()
        unsaid = ("FUTURE" in self.cues and not (clause.when or clause.until)) or (
            "NOT" in self.cues and clause.figures
        )
        unsaid = unsaid or self._takes_a_forecast_for_fact()
        fault: Reason | None = "no_evidence" if unsaid else next((t.fault for t in topics if t.fault), None)
        if not asserted:
            self._bare(topics)
        elif fault := fault or self._judge_all(topics):
            self._refuse(asserted, fault)
        if asserted or (clause.named and clause.opening.kind != "CAUSE"):
            # A report goes on about its subject after a word on all its members.
            whole = self.subjects.any_row and self.binder.declared
            context.topics = (
                [topic._replace(who=SUBJECT, within=False) for topic in topics] if whole else topics
            )
            context.named += (topic for topic in topics if not topic.fault and not self.subjects.any_row)

    def _takes_a_forecast_for_fact(self) -> bool:
        if "FUTURE" in self.cues or not any(map(self.given.times.is_forecast, self.timing.whens)):
            return False
        return not any(name in NEVER_UNSAID for word in words_of(self.clause.own) for name, _ in word.classes)

    def _counting(self) -> Token | None:
        clause, cues = self.clause, self.cues
        listed = any(mention.listed for mention in clause.own)
        every = clause.says("CLASS", "SPAN") and not (
            listed or clause.superlative or clause.says("SUM", "MEAN", "ORDINAL")
        )
        if (word := cues.get("EVERY")) and word.named and clause.figures and every and "CLASS" in cues:
            # "Across all regions it was 61%" is of the row called "All regions".
            label = cues["CLASS"].start - word.end == 1 and not self.binder.declared
            every = not label or any(said.value.hedge in BOUNDS for _, said in clause.figures)
        names = ("COUNT", "ONLY", "FIRST", "MAJORITY", "NONE", *(["EVERY"] if every else []))
        found = next(filter(None, map(cues.get, names)), None)
        bounded = clause.figures and all(said.value.hedge in BOUNDS for _, said in clause.figures)
        rest = cues.get("EXCEPT") or (cues.get("REST") if speaks_of_rest(clause) else None)
        if not found and rest and clause.move and not clause.figures and "SUM" not in cues:
            return Token(rest.start, rest.end, "REST")
        ranged = (word := cues.get("STEADILY")) and (clause.until or "SINCE" in cues)
        if not found and word and ranged and (bounded or (clause.move and not clause.figures)):
            return Token(word.start, word.end, "STEADILY")
        return found

    def _asserted(self) -> list[Token]:
        clause = self.clause
        tokens = [member for _, figure in clause.figures for member in figure.listed or [figure]]
        tokens += filter(
            None,
            (clause.move, clause.superlative, *(cue for name, cue in self.cues.items() if name in _ASSERTS)),
        )
        return [*tokens, clause.opening] if clause.opening.kind == "FOLLOWED" else tokens

    def _leave_unknown(self) -> None:
        clause = self.clause
        for token in clause.left:
            self.judge.leave(token)
        for mention in (
            *clause.own,
            *clause.beside,
            *clause.other,
            *clause.whole,
            *clause.per,
            *clause.without,
        ):
            for member in mention.listed or [mention]:
                for word in member.value:
                    if not word.named and word.kind != "PLAIN":
                        self.judge.leave(word)

    def _bare(self, topics: list[Topic]) -> None:
        """With no figure and no word of change, a clause may still say that there was a loss."""
        clause, topic = self.clause, topics[0]
        said = next((w for w in words_of(clause.own) if any(mode < 0 for _, mode in w.classes)), None)
        if (
            said
            and clause.has_verb
            and topic.sign < 0
            and not topic.fault
            and not clause.says("NOT", "FUTURE")
        ):
            self.judge.statement(
                said, form("less", self.given.quantity(topic).at(self.timing.whens[0]), ZERO)
            )
            return
        for mention in (*clause.own, *clause.other):
            if mention.named:
                self.judge.leave(mention)

    def _refuse(self, asserted: list[Token], fault: Reason) -> None:
        """Without a figure, words about something that the evidence does not name are commentary."""
        clause = self.clause
        words = words_of(clause.own)
        measurable = fault != "no_evidence" or (
            words and all(map(self.binder.matcher.is_quantity, words[-1:]))
        )
        claims = measurable and clause.opening.kind != "CAUSE" and (clause.has_verb or clause.named)
        for token in asserted:
            if token.kind in NUMERIC or claims or clause.figures:
                self.judge.refuse(token, fault)
            else:
                self.judge.leave(token)

    def _judge_all(self, topics: list[Topic]) -> Reason | None:
        clause, cues, context, whens = self.clause, self.cues, self.context, self.timing.whens
        framing = Framing(
            clause, context, self.timing, self.subjects, self.binder, self.given, self.judge, self.goes_on
        )
        lists = {
            len(token.listed)
            for token in (*(said for _, said in clause.figures), cues.get("ORDINAL"))
            if token and token.listed
        }
        quantities = framing.quantities(topics, paired=bool(lists))
        if not quantities:
            return "no_evidence"
        if not lists and len(whens) > 1 and clause.says("SUM", "MEAN"):
            whens = [max(whens)]
        sizes = {len(quantities), len(whens), len(clause.base.listed) or 1 if clause.base else 1} - {1}
        sizes |= {len(mention.listed) for mention in clause.other if mention.listed and not together(clause)}
        count = max(sizes, default=1)
        if len(sizes) > 1 or lists - {count}:
            return "ambiguous"
        if (
            len(quantities) > 1
            and clause.says("GAP", "TIED")
            and not (clause.superlative or "ORDINAL" in cues)
        ) and self._between(quantities, whens[0]):
            return None
        for i in range(count):
            frame = framing.frame(quantities[i % len(quantities)], whens[i % len(whens)], i)
            if isinstance(frame, str):
                return frame
            # One row stands in for the rest only where a claim ranges over them.
            if (
                self.subjects.any_row
                and frame.own.plain
                and not (self.counting or clause.superlative or "RANGE" in cues)
            ):
                return "ambiguous"
            figures = [(role, token.listed[i] if token.listed else token) for role, token in clause.figures]
            self._judge_one(frame, figures, i, 1 if lists else len(quantities))
            self._continuity(frame, i, len(quantities))
        if context.ranked and (clause.superlative or self._follows or "ORDINAL" in cues):
            ordinal = cues.get("ORDINAL")
            last = int((ordinal.listed or [ordinal])[-1].value.value) if ordinal else 0
            context.ranked = context.ranked._replace(places=last or context.ranked.places + len(quantities))
        return None

    def _continuity(self, frame: Frame, member: int, sharing: int) -> None:
        """ "Again" and "still" say the same of the period before."""
        clause, judge = self.clause, self.judge
        if frame.other.limit and (said := state_word(self.cues)):
            judge.statement(said[0], form("flag_is", frame.other.limit.flag, said[1], frame.own.topic.who))
        elif (
            (word := self.cues.get("STILL"))
            and (clause.move or clause.superlative)
            and not self.counting
            and "STREAK" not in self.cues
        ):
            times, context = self.given.times, self.context
            before = times.earlier(frame.when, "column")
            base = times.like(frame.when, frame.base)(before) if frame.over_time else before
            self.judge, self.context = judge.trial(), copy(context)
            self._judge_one(replace(frame, when=before, base=base), [], member, sharing)
            judge.on_the_strength_of(word, self.judge.claims)
            self.judge, self.context = judge, context
        else:
            for name in ("NEWLY", "BACK"):
                if name in self.cues and not member:
                    judge.leave(self.cues[name])

    def _between(self, quantities: list[Quantity], when: str) -> bool:
        """Says whether the figures, as the gap between two subjects, have been judged too."""
        moved = self.clause.move and not self.clause.move.value.verb
        first, *others = (
            q.change("diff", when, self.timing.base(q, when)) if moved else q.at(when) for q in quantities
        )
        if tied := self.cues.pop("TIED", None):
            if self.clause.says("GROWTH", "SHARE") and self.clause.figures:
                return False
            self.judge.statement(tied, form("and", *(form("eq", first, other) for other in others)))
            return False
        larger = self.judge.value(form("greater", first, others[0]))
        gap = form("diff", first, others[0]) if larger else form("diff", others[0], first)
        for _, token in self.clause.figures if len(others) == 1 else ():
            self.judge.figure(token, gap, unit_of_gap(quantities[0].unit))
        return True

    @property
    def _follows(self) -> bool:
        """Whether the clause names the next in a ranking."""
        clause = self.clause
        listed = self.goes_on and clause.opening.kind in ("AND", "COMMA") and _only_names(clause)
        return self.context.ranked is not None and (clause.opening.kind == "FOLLOWED" or listed)

    def _judge_one(self, frame: Frame, figures: Figures, member: int, sharing: int) -> None:
        clause, cues, context, judge = self.clause, self.cues, self.context, self.judge
        places = next((said for _, said in figures if "PLACES" in said.senses), None)
        if moved := places or (cues.get("OTHERS_PLACE") if frame.over_time and context.ranked else None):
            frame.aspect = context.aspect if self.goes_on else None
            Ranking(clause, frame, context, judge).moved(moved)
            if "ORDINAL" not in cues:
                return
            clause.move, figures = None, []
        elif ordinal := cues.get("OTHERS_PLACE"):
            other = self.given.quantity(self._standing(frame.other.topic))
            judge.figure(
                ordinal,
                place(other.rows(WHO), other.along(WHO).at(frame.when), other.at(frame.when)),
                "count",
            )
        if "RANGE" in cues and figures:
            self._range(frame, figures)
        elif "STREAK" in cues:
            Counting(clause, frame, context, judge).streak(figures)
        elif self.counting:
            Counting(clause, frame, context, judge).run(self.counting, figures, self.timing.span(frame.when))
        elif clause.superlative or "ORDINAL" in cues or self._follows:
            self._rank(frame, figures, member, sharing)
        else:
            if (tied := cues.pop("TIED", None)) and (clause.against or clause.on or not figures):
                cues["STEADY"] = Token(tied.start, tied.end, "STEADY", value="eq")
            reading = Reading(clause, frame, context, judge)
            reading.run(figures)
            context.direction = reading.direction if clause.move or not clause.has_verb else 0
            context.aspect = frame.aspect
            context.ranked = None if clause.own and clause.opening.kind != "WITH" else context.ranked
            if size := None if member else cues.get("SIZE"):
                named = len(frame.own.added) + 1 if frame.own.added else sharing
                rows = self._size(frame)
                judge.figure(size, constant(named) if named > 1 else rows, "count", exact=True)

    def _range(self, frame: Frame, figures: Figures) -> None:
        clause, own, times = self.clause, frame.own, self.given.times
        over_rows = self.subjects.any_row or not frame.over_time
        axis = own.axis if over_rows else None
        column = frame.read(own.along(axis), frame.when, frame.aspect) if axis is not None else own.at(EACH)
        if column is None or frame.aspect or (over_rows and axis is None):
            self._refuse([token for _, token in figures], "no_evidence")
            return
        span = self.timing.span(frame.when) or (times.first(frame.when), times.last(frame.when))
        rows = form("periods", *span) if axis is None else own.rows(axis)
        judge_range([token for _, token in figures], frame, rows, column, self.judge)
        if not frame.over_time or (clause.base and clause.when):
            # Each end is said to be some row's or some period's.
            Reading(clause, frame, self.context, self.judge).run(figures)

    def _size(self, frame: Frame) -> Form:
        own = frame.own
        found = frame.read(own, frame.when, frame.aspect) if own.median else None
        if found and found.op in ("median", "peer_median") and isinstance(rows := found.args[0], Form):
            return form("count" if found.op == "median" else "peers", rows)
        if own.is_total and own.axis != WHO:
            return form("count", form("members", *own.topic[:2]))
        return form("count", own.rows(own.axis or WHO))

    def _standing(self, topic: Topic) -> Topic:
        points = self.binder.meaning(topic, "points")
        return topic if points.fault or points.id(topic.axis) != topic.id(topic.axis) else points

    def _rank(self, frame: Frame, figures: Figures, member: int, sharing: int) -> None:
        clause, context = self.clause, self.context
        ordinal, word = self.cues.get("ORDINAL"), clause.superlative
        ordinal = ordinal.listed[member] if ordinal and ordinal.listed else ordinal
        frame.aspect = context.aspect = aspect = ranked_aspect(clause, self.later, frame, context, self.judge)
        ranked, token = frame, word or ordinal
        # What follows "the most" is the measure, whichever way round the table lies.
        measure = next((m for m in clause.own if word and m.named and 0 <= m.start - word.end <= 1), None)
        if measure and len(clause.own) > 1 and self.binder.axes(measure.value) == {WHO}:
            frame.own.topic = frame.own.topic._replace(axis=WHAT)
        # "Finished third with 72 goals" is third in the league, not third by goals.
        if (
            token
            and not aspect
            and (not word or word.kind == "PLACE")
            and "RANK" not in self.cues
            and not token.han
        ):
            by_measure = any(mention.named and mention.start > token.start for mention in clause.own)
            ranked = (
                frame
                if by_measure
                else replace(frame, own=self.given.quantity(self._standing(frame.own.topic)))
            )
        if word and not ordinal:
            # "The largest were in Ohio (5), Utah (4) and Iowa (3)" puts three in the top three.
            for later in (later for later in self.later if not later.aside):
                if later.opening.kind not in ("AND", "COMMA") or not _only_names(later):
                    break
                sharing += 1
        in_order = any("IN_ORDER" in cue.senses for cue in self.cues.values())
        ranking = Ranking(clause, ranked, context, self.judge, member if in_order else None)
        ranking.run(ordinal, sharing, self.timing.span(frame.when))
        if aspect and aspect.op != "share":
            clause, figures = replace(clause, move=None), [("level", said) for _, said in figures]
            context.direction = aspect.direction
        Reading(clause, frame, context, self.judge).run(figures)


def _only_names(clause: Clause) -> bool:
    return (
        clause.named
        and not clause.has_verb
        and not clause.move
        and not clause.superlative
        and all(figure.start > clause.own[0].start for _, figure in clause.figures)
    )
