"""Works out what a clause is about: from its own words, from those before it, or from those after."""

from nlg.check.binding import Asked, Binder, Topic, word_for
from nlg.check.clause import Clause
from nlg.check.derived import Derived, derived_in
from nlg.check.frame import Context
from nlg.check.labels import WHAT, WHO, is_soft, says_total
from nlg.check.matching import NEVER_UNSAID
from nlg.check.phrases import words_of
from nlg.check.precision import RELATIVE
from nlg.check.tokens import Token
from schemas.fact import SUBJECT

_GOES_ON = ("COMMA", "OR", "OPEN", "CLOSE", "COLON", "AND", "WITH", "FOLLOWED", "AFTERWARDS", "")
# The most characters between two phrases that a preposition alone joins.
_JOINED = 10


def goes_on(clause: Clause, first: bool) -> bool:
    return not first and clause.opening.kind in _GOES_ON


def part_of_a_period(clause: Clause) -> bool:
    """Whether it gives a period's share of a longer one, as "30% of annual revenue" does."""
    share, word = clause.cues.get("SHARE"), clause.cues.get("PERIODIC") or clause.cues.get("AGAIN")
    if not (share and word and clause.when and word.start > share.start) or clause.when.value.months == 12:
        return False
    return word.senses.get("PERIODIC") == "year" or (
        word.kind == "TIME" and word.value.months > clause.when.value.months
    )


def _one_character(mention: Token) -> bool:
    """Alone, a Chinese character is more likely a verb than a subject."""
    return len(mention.value) == 1 and mention.value[0].han and mention.end - mention.start == 1


class Subjects:
    def __init__(
        self, clause: Clause, later: list[Clause], context: Context, binder: Binder, first: bool
    ) -> None:
        self._clause, self._later, self._context, self._binder, self._first = (
            clause,
            later,
            context,
            binder,
            first,
        )
        self.any_row = False
        """The clause names no row, and so speaks of all."""
        self.over_revenue = False
        """It names a margin that the table leaves to be worked out."""
        self.derived: Derived | None = None

    def topics(self, about_all: bool) -> list[Topic]:
        clause, context = self._clause, self._context
        carried = context.pair if "GAP" in clause.cues and context.pair else context.topics or [Topic()]
        if former := clause.cues.get("FORMER"):
            carried = [carried[int(former.value)]]
        own = list(filter(self._narrows, clause.own)) if clause.named else self._unknown_subject()
        continues = goes_on(clause, self._first)
        sticky = clause.says("PRONOUN", "FORMER") or (continues and clause.opening.kind != "AND")
        if clause.opening.kind == "CAUSE" and not clause.named:
            return (
                [Topic(fault="no_evidence")] if own or not clause.figures or not context.topics else carried
            )
        if clause.named and any(map(self._is_an_absent_part, (*clause.own, *clause.beside))):
            return [Topic(fault="unknown_name")]
        if not own and clause.when and "SHARE" in clause.cues and not (sticky or about_all):
            # "The third quarter brought 30% of revenue" names its series only as the whole.
            own = clause.whole if part_of_a_period(clause) else own
        if clause.says("UNALLOCATED", "EFFECT") and self._binder.declared:
            carried, sticky = [carried[-1]._replace(who=SUBJECT)], True
        if not own and not clause.beside and not about_all:
            # "At 8.1%, Minnesota's rate was..." looks ahead.
            if (
                self._first
                and not clause.has_verb
                and (ahead := next((c for c in self._later if c.named), None))
            ):
                return Subjects(ahead, [], context, self._binder, True).topics(False)
            if context.topics and (continues or sticky or len(carried) == 1):
                return carried
        listed = max((len(mention.listed) for mention in (*own, *clause.beside)), default=0)
        count = listed or (len(carried) if sticky and self._spreads(len(carried)) else 1)
        each = (carried[i if len(carried) == count else -1] for i in range(count))
        return [self._topic(own, i, topic, sticky, about_all) for i, topic in enumerate(each)]

    def related(
        self, mentions: list[Token], topic: Topic, member: int = 0, percent: bool | None = None
    ) -> Topic:
        """What a topic is compared with, or is a share of."""
        words = words_of(mentions, member)
        total = says_total(words)
        return self._binder.bind(Asked(words, (), topic, not total, percent, total))

    def _is_an_absent_part(self, mention: Token) -> bool:
        """As "in Europe" and 华东地区 are, if the table has no such thing."""
        if mention.named or self._binder.declared:
            return False
        noun, word = self._clause.cues.get("CLASS"), mention.value[0]
        if word.han:
            return bool(noun and "PART" in noun.senses and noun.start == mention.end and mention.value[1:])
        fronted = mention.start - self._clause.start == len("in ") and mention in self._clause.beside
        return fronted and word.capital and word.value != "initials"

    def _spreads(self, count: int) -> bool:
        """Whether the clause goes on about each of several subjects."""
        clause = self._clause
        lists = [len(figure.listed) for _, figure in clause.figures]
        return count in lists or clause.says("EVERY", "SUM", "GAP", "TIED") or clause.opening.kind == "WITH"

    def _unknown_subject(self) -> list[Token]:
        """Unknown words that stand where the subject would, or that say what a figure is of."""
        clause = self._clause
        said = [*(figure for _, figure in clause.figures), *filter(None, (clause.move, clause.superlative))]
        first = 0 if "PRONOUN" in clause.cues else min((token.start for token in said), default=0)
        ends = [token.end for token in said if token.kind != "MOVE" or not token.value.verb]
        near = (
            m for m in clause.own if m.start < first or any(0 <= m.start - end <= _JOINED for end in ends)
        )
        return [
            mention
            for mention in near
            if not all(map(is_soft, mention.value)) and not _one_character(mention)
        ]

    def _narrows(self, mention: Token) -> bool:
        """Whether words stand close enough to the subject to change what it is."""
        if mention.named or any(
            word.capital or any(mode for _, mode in word.classes) for word in mention.value
        ):
            return True
        named = [token for token in self._clause.own if token.named]
        ends = [token.end for token in (*named, *(figure for _, figure in self._clause.figures))]
        return any(0 <= mention.start - end <= 6 for end in ends) or any(
            0 <= t.start - mention.end <= 4 for t in named
        )

    def _percent(self) -> bool | None:
        """Whether the figures show that the series is a percentage."""
        clause = self._clause
        for role, token in clause.figures:
            unit, changes = token.value.unit, role == "amount" or clause.says("GROWTH", "CHANGE")
            if unit == "points" or (unit == "percent" and not changes):
                return True
            if unit not in ("percent", "digits", "times") and (
                unit or token.value.scale > 1 or token.value.value > 100
            ):
                return False
        return False if any(token.value.unit == "percent" for _, token in clause.figures) else None

    def _topic(self, own: list[Token], member: int, carried: Topic, sticky: bool, about_all: bool) -> Topic:
        clause, bind = self._clause, self._binder.bind
        words = words_of(own, member)
        if carried.fault and not (carried.who or carried.what) and not any(word.named for word in words):
            return carried
        asked = Asked(
            words, words_of(clause.beside, member), carried._replace(fault=None), sticky, self._percent()
        )
        if (words or about_all) and (what := self._measure_named_later(words, carried)):
            carried = carried._replace(what=what)
            asked = asked._replace(carried=carried._replace(fault=None))
        listed = next((mention.listed for mention in own if mention.listed), ())
        if member < len(listed) - 1:
            # In "Americas and Asia revenue", the last member's words may finish the first.
            last = bind(asked._replace(words=words_of(own, len(listed) - 1)))
            asked = asked if last.fault else asked._replace(carried=last, sticky=False)
        noun = clause.cues.get("CLASS")
        level = noun.senses.get("CLASS") if noun and about_all and self._binder.declared else None
        if about_all and not (sticky and carried.who):
            asked = asked._replace(carried=Topic(what=carried.what))
        topic = self._rate_of(asked) or bind(asked)
        if self._is_of_a_change(topic):
            asked = asked._replace(carried=asked.carried._replace(what=self._binder.changing))
            topic = bind(asked)
        if not about_all and (found := self._derived(topic, asked)):
            return found
        if (
            about_all
            and not topic.fault
            and (part := self._binder.member(topic, level) if level else self._binder.first_part(topic))
        ):
            self.any_row = True
            return part
        for retry in (
            (
                self._attached,
                self._margin,
                self._by_unit,
                self._against_a_target,
                self._ahead,
                self._standing,
                self._any_row,
            )
            if topic.fault
            else ()
        ):
            if (found := retry(topic, asked, about_all)) and not found.fault:
                return found
        return topic

    def _measure_named_later(self, words: tuple[Token, ...], carried: Topic) -> str:
        """As in "East had 35% of total sales", and "East overtook West in sales"."""
        clause, binder = self._clause, self._binder
        if clause.whole:
            later = words_of(clause.whole) if binder.declared or not carried.what else ()
        else:
            later = () if binder.declared else words_of(clause.other[1:])
        planned = any(name in NEVER_UNSAID for word in later for name, _ in word.classes)
        if not later or planned or WHAT in binder.axes(words) or WHAT not in binder.axes(later):
            return ""
        return binder.bind(Asked(later, percent=False if clause.whole else None)).what

    def _rate_of(self, asked: Asked) -> Topic | None:
        """In "5% of Ohio's workers were jobless", the whole says whose rate it is."""
        clause, binder = self._clause, self._binder
        if not (clause.whole and asked.words and asked.words[-1].start > clause.whole[0].start):
            return None
        found = None
        for mention in (mention for mention in clause.whole if mention.named):
            wider = asked._replace(words=(*mention.value, *asked.words))
            if binder.unit(topic := binder.bind(wider)) == "percent":
                asked, found = wider, topic
        return found

    def _derived(self, topic: Topic, asked: Asked) -> Topic | None:
        """The first part of a measure that is worked out, unless the table gives that measure."""
        binder, derived = self._binder, derived_in(asked.words)
        if not derived or binder.declared or binder.has(derived.name) or binder.unit(topic) == "percent":
            return None
        if topic.fault and (found := self._margin(topic, asked, False)) and not found.fault:
            return found
        if not all(map(binder.has, filter(None, derived[1:]))):
            return None
        rest = [word for word in asked.words if not derived.names(word)]
        if derived.less and derived.first:
            # 进出口相抵 names both parts.
            rest = [word for word in rest if not {derived.first, derived.less} & dict(word.classes).keys()]
        words = (*rest, word_for(derived.first)) if derived.first else tuple(rest)
        if (found := binder.bind(asked._replace(words=words, percent=False))).fault:
            return None
        self.derived = derived
        negative = any((derived.name, -1) in word.classes for word in asked.words)
        return found._replace(sign=-1) if negative else found

    def _is_of_a_change(self, topic: Topic) -> bool:
        """ "East grew fastest" is of the only measure that the table follows over time."""
        clause = self._clause
        moves = (clause.move and not clause.other) or "GROWTH" in clause.cues
        return bool(topic.fault == "ambiguous" and not topic.what and moves and self._binder.changing)

    def _attached(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """In "costs included $5 of rent", the words after the figure say what it is."""
        figures = self._clause.figures
        after = tuple(word for word in asked.words if figures and word.start > figures[0][1].start)
        if (
            topic.fault == "unknown_name"
            or not any(word.named for word in after)
            or len(after) == len(asked.words)
        ):
            return None
        before = asked.words[: -len(after)]
        fits = self._binder.bind(asked._replace(words=before))
        if fits.fault and not (fits.fault == "ambiguous" and all(word.named for word in before)):
            return None
        return self._binder.bind(asked._replace(words=after, carried=fits._replace(fault=None), sticky=False))

    def _margin(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """An operating margin is operating profit over revenue."""
        margin = next((word for word in asked.words if ("margin", 1) in word.classes), None)
        if not margin or not asked.percent:
            return None
        profit = word_for("profit")
        profit.start, profit.end = margin.start, margin.end
        found = self._binder.bind(
            asked._replace(words=tuple(profit if w is margin else w for w in asked.words))
        )
        self.over_revenue = not found.fault
        return found

    def _by_unit(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """ "Shipped 5 tonnes" is of the only measure in tonnes."""
        unit = next(
            (said.value.unit for _, said in self._clause.figures if said.value.unit not in ("", *RELATIVE)),
            None,
        )
        found = self._binder.by_unit(topic.who, unit) if topic.who and not topic.what and unit else []
        return (
            self._binder.bind(asked._replace(carried=Topic(topic.who, found[0]))) if len(found) == 1 else None
        )

    def _against_a_target(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """ "10% over budget" is said of the only other measure in the budget's unit."""
        binder, words = self._binder, words_of(self._clause.other)
        move = self._clause.move
        if move and "BUDGETED" in move.senses:
            words = (word_for("target"),)
        if not topic.who or topic.what or not any(("target", 1) in word.classes for word in words):
            return None
        target = binder.bind(Asked(words, carried=Topic(topic.who), sticky=True))
        found = [w for w in binder.by_unit(topic.who, binder.unit(target) or "?") if w != target.what]
        return binder.bind(asked._replace(carried=Topic(topic.who, found[0]))) if len(found) == 1 else None

    def _ahead(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """ "The highest rate, 5.7%, was in Nevada" names its subject last."""
        ahead = next((later for later in self._later if later.named or later.whole), None)
        if topic.fault != "ambiguous" or not ahead or about_all or not (topic.who or topic.what):
            return None
        words = words_of(ahead.own if ahead.named else ahead.whole)
        found = self._binder.bind(asked._replace(words=(*asked.words, *words)))
        if found.fault and not (theirs := self._binder.bind(Asked(words))).fault:
            found = self._binder.bind(asked._replace(carried=theirs))
        return found if topic.who in ("", found.who) and topic.what in ("", found.what) else None

    def _standing(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """A place in a league, or a lead in one, is by points."""
        clause = self._clause
        placed = clause.says("PLACE", "ORDINAL", "TIED") or (clause.move and clause.move.value.past)
        return (
            self._binder.meaning(topic, "points") if bool(topic.who) != bool(topic.what) and placed else None
        )

    def _any_row(self, topic: Topic, asked: Asked, about_all: bool) -> Topic | None:
        """A claim about all the rows needs only their measure."""
        clause = self._clause
        # "Total sales" of a table with no total are those of all its rows.
        whole = clause.says("SUM", "TOTAL", "OVERALL", "MEAN", "SIZE", "RANGE") or says_total(asked.words)
        whole = whole and bool(topic.what and not topic.who and not self._binder.declared)
        if topic.fault != "ambiguous" or not (about_all or whole):
            return None
        axis = WHAT if topic.who and not topic.what else WHO
        for id in self._binder.stand_ins(axis):
            carried = Topic(id, asked.carried.what) if axis == WHO else Topic(topic.who, id)
            if not (found := self._binder.bind(asked._replace(carried=carried, sticky=True))).fault:
                # Revenue and costs have no total.
                self.any_row = about_all or found.axis == WHO
                return found._replace(axis=axis) if self.any_row else None
        return None
