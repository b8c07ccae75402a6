"""Gives each word in a clause its role."""

from nlg.check.clause import Clause, Role
from nlg.check.implied import RATIOS, gapped, settle
from nlg.check.labels import says_total
from nlg.check.lexicon import Move
from nlg.check.segments import JOIN, SUPERLATIVES, segments
from nlg.check.tokens import ADVERBS, NOTHING, Token, at, kind_set

_CUES = kind_set(
    "SWING MOST FASTEST BEST TIED RANK STREAK EVERY MAJORITY NONE RESPECTIVELY SUM GAP GROWTH STEP "
    "CHANGE COMPOUND SLIGHT BASIS NOT FUTURE PRONOUN FORMER CLASS THROUGHOUT LATER RELATIVE VAGUE DITTO "
    "EFFECT CONTRIBUTION UNALLOCATED PRESENCE ELAPSED RANGE"
)
_ATTACHES = ("FIGURE", "IN", "OF", "FROM", "AT", "BY", "PRONOUN", "ARTICLE")
_COPULAS = ("is", "was", "are", "were", "为", "达")
_CHANGES = ("MOVE", "GROWTH", "CHANGE", "STEP")


def clauses(items: list[Token], words: list[Token]) -> list[Clause]:
    """`words` are the sentence's tokens, from which the items were made."""
    found: list[Clause] = []
    for opening, aside, segment in segments(items):
        previous = next((clause for clause in reversed(found) if aside or not clause.aside), None)
        moved = any(clause.move for clause in found)
        clause = Clause(opening, opening.start or at(segment, 0).start * bool(found), aside)
        found.append(_Scan(clause, segment, previous, moved).run())
    for word in words:
        if found and not word.named and not ADVERBS.isdisjoint(word.senses):
            host = next((clause for clause in reversed(found) if clause.start <= word.start), found[0])
            for name in ADVERBS.intersection(word.senses):
                host.cues.setdefault(name, word)
    return found


class _Scan:
    """Reads one clause from left to right. A word such as "to" or "by" sets the role of the next figure.

    A method named `on_KIND` takes the items of that kind.
    """

    def __init__(self, clause: Clause, items: list[Token], previous: Clause | None, moved: bool) -> None:
        self.clause, self.items, self.previous, self.moved = clause, items, previous, moved
        self.role: Role | None = None
        self.zone = clause.own
        """Where the next mention goes."""
        self.front: list[Token] = []
        self.i = 0

    def run(self) -> Clause:
        clause = self.clause
        verbs = ("MOVE", "BE", "VERB", *SUPERLATIVES)
        if clause.opening.kind == "AFTERWARDS" and not any(item.kind in verbs for item in self.items):
            self._compare(clause.opening)
        for self.i, item in enumerate(self.items):  # noqa: B020
            if item.kind in _CUES:
                self._cue(item)
            elif handle := _HANDLERS.get(item.kind):
                handle(self, item)
        if not clause.named:
            clause.own[:0], self.front = self.front, []
        clause.beside[:0] = self.front
        clause.superlative = next(filter(None, map(clause.cues.get, SUPERLATIVES)), None)
        if clause.superlative and "VAGUE" in clause.cues:
            clause.left.append(clause.cues.pop(clause.superlative.kind))
            clause.superlative = None
        settle(clause, self.previous)
        return clause

    def _cue(self, item: Token, name: str | None = None) -> None:
        self.clause.cues.setdefault(name or item.kind, item)

    def _compare(self, item: Token) -> None:
        self.clause.against = self.clause.against or item
        self.role, self.zone = "other", self.clause.other

    def _resume(self) -> None:
        """After "from 2018" or 比上年, a figure still gives the change."""
        clause = self.clause
        self.role, self.zone = "amount" if clause.move and not clause.figures else None, clause.own

    def _at(self, offset: int) -> Token:
        return at(self.items, self.i + offset)

    @property
    def _next(self) -> Token:
        return self._at(2) if self._at(1).kind == "ARTICLE" else self._at(1)

    def _coming(self, kind: str, within: int = 99) -> Token | None:
        return next(
            (item for item in self.items[self.i + 1 : self.i + 1 + within] if item.kind == kind), None
        )

    # Things

    def on_JOIN(self, item: Token) -> None:
        if self.clause.named or not self.front:
            self.front += self.clause.own
        self.clause.own.clear()
        self.role, self.zone = None, self.clause.own

    def on_MENTION(self, item: Token) -> None:
        clause = self.clause
        if self.zone is clause.other and clause.base and self._at(1).kind == "MOVE" and not self._at(-1).han:
            self.zone = clause.own
        if self.zone is clause.other and self._is_what_is_counted():
            self.zone = clause.own
            self.zone.append(item)
            return
        if self.zone is clause.own:
            for member in item.listed or [item]:
                for kind, word in member.senses.items():
                    self._cue(word, "TOTAL" if kind == "SUM" and not word.han else kind)
        trailing = self.zone is clause.own and clause.figures and self._at(-1).kind not in _ATTACHES
        if trailing and clause.named:
            (clause.beside if item.named else clause.left).append(item)
        else:
            self.zone.append(item)
        if any(self.zone is zone for zone in (clause.beside, clause.per, clause.without)):
            self.zone = clause.own

    def _is_what_is_counted(self) -> bool:
        """As in "from 15 seats to 18"."""
        figure = self._at(-1)
        pattern = [self._at(offset).kind for offset in (-2, -1, 1, 2, 3)]
        return (
            pattern[:4] == ["FROM", "FIGURE", "TO", "FIGURE"]
            and pattern[4] != "MENTION"
            and not figure.value.unit
        )

    def on_AMONG(self, item: Token) -> None:
        if self._next.kind == "MENTION" and item.key != "in term of":
            self.zone = self.clause.beside

    def on_EXCEPT(self, item: Token) -> None:
        self._cue(item)
        self.zone = self.clause.without

    def on_EVERYWHERE(self, item: Token) -> None:
        self._cue(Token(item.start, item.end, "EVERY"))
        self._cue(item, "CLASS")

    def on_SPAN(self, item: Token) -> None:
        """ "$5 a month" and "for the year" say how long the period is."""
        before = self._at(-1)
        rate = before.kind in ("ARTICLE", "PER") and any(
            said.kind == "FIGURE" for said in self.items[: self.i]
        )
        whole = before.key in ("for", "this") and not self._coming("TIME", 2) and not item.han
        if (rate or whole) and not any(other.kind in ("STREAK", *SUPERLATIVES) for other in self.items):
            self._cue(Token(before.start, item.end, "PERIODIC", senses={"PERIODIC": item.value}))
        else:
            self._cue(item)

    def on_PER(self, item: Token) -> None:
        if self._at(1).kind == "SPAN":
            if item.han:
                self._cue(item, "MEAN")
            return
        self._cue(item, "PER")
        if not item.han:
            self.zone = self.clause.per

    def on_ARTICLE(self, item: Token) -> None:
        # "2.6 goals a game"
        if self._at(-1).kind == "MENTION" and self._at(-2).kind == "FIGURE" and self._at(1).named:
            self.on_PER(item)

    def on_SHARE(self, item: Token) -> None:
        self._cue(item)
        after = self._next
        takes_whole = item.han or (item.key.endswith(" of") and self.i > 0) or item.key.startswith("as ")
        whole = after.kind in ("MENTION", "SUM") or (after.kind == "TIME" and item.han and self.clause.when)
        if (after.kind == "OF" and self.clause.named) or (whole and takes_whole):
            self.zone = self.clause.whole
        self.role = "level"

    def on_LIMIT(self, item: Token) -> None:
        self._cue(item, "LIMIT" if self.zone is self.clause.other else "ITS_LIMIT")

    def on_MEAN(self, item: Token) -> None:
        self._cue(item, "OTHERS" if self.zone is self.clause.other else None)

    def on_MEDIAN(self, item: Token) -> None:
        self._cue(item, f"OTHER_{item.kind}" if self.zone is self.clause.other else None)

    on_BASELINE = on_MEDIAN

    # Figures

    def on_FIGURE(self, item: Token) -> None:
        clause, figure, before, after = self.clause, item.value, self._at(-1), self._at(1)
        if not figure.unit and figure.step == 1 and figure.scale == 1 and self._counts(item):
            return
        role = "amount" if self.role != "other" and self._sizes_what_follows() else self.role
        if role is None and before.kind == "VERB" and after.kind not in ("MENTION", "OF", "IN"):
            return
        bracketed = clause.aside or before is JOIN or clause.opening.kind == "OR"
        if (
            role is None
            and bracketed
            and figure.signed
            and (figure.value > 0 or self.moved or "POINT" in item.senses)
        ):
            role = "amount"
        if role is None and (role := gapped(clause, self.previous, item)) == "other":
            self._compare(clause.opening)
        whole = self._at(2)
        change = (
            self._at(3)
            if whole.kind == "SUM" or (whole.kind == "MENTION" and says_total(whole.value[-1:]))
            else whole
        )
        if figure.unit == "percent" and after.kind == "OF" and change.kind in _CHANGES:
            # "45% of the increase"
            change.value = change.value.direction if change.kind == "MOVE" else change.value
            whole.kind = "PLAIN"
            change.kind, role = "CONTRIBUTION", "level"
        clause.figures.append((role or "level", item))
        self.role = "other" if self.zone is clause.other else None
        if (
            figure.unit == "percent"
            and role != "amount"
            and (after.kind == "OF" or "MAJORITY" in item.senses)
        ):
            self._cue(item, "SHARE")
            self.zone = clause.whole
        elif (
            figure.unit in RATIOS
            and figure.hedge != "multiple"
            and (self._at(2) if after.kind == "PRONOUN" else after).kind in ("MENTION", "TIME", "AGO")
            and role != "amount"
        ):
            self._compare(item)
        elif self.zone is clause.whole:
            self.zone = clause.own

    def _sizes_what_follows(self) -> bool:
        """As in "a 5% rise", "5% higher" and "ten points more than"."""
        skip = 1 + (self._at(1).kind == "MENTION" and self._at(2).kind == "MOVE" and self._at(2).value.past)
        move, after = self._at(skip), self._at(skip + 1)
        if move.kind != "MOVE":
            return False
        if move.value.verb:
            return after is NOTHING
        own_figure = after.kind == "FIGURE" or (
            after.kind in ("BY", "FROM") and self._at(skip + 2).kind == "FIGURE"
        )
        return not own_figure or self._at(-1).kind == "ARTICLE" or (self.role is None and not self.clause.own)

    def _counts(self, item: Token) -> bool:
        """Takes a whole number that counts rows though no noun follows it."""
        before, after = self._at(-1), self._at(1)
        of_some = (
            self._coming("COUNT", 3)
            or self._coming("LENGTH", 3)
            or (
                # In "26 medals, seven of them gold", they are not rows.
                self._at(2).key == "them"
                and not (self._at(3).named and self.previous and self.previous.figures)
            )
        )
        if before.kind == "PLACE" or after.kind in ("MOST", "FASTEST"):
            self._cue(item, "SOME")
        elif (after.kind in ("OF", "AMONG") or "VAGUE" in item.senses) and of_some:
            self._cue(item, "COUNT")
        elif before.kind in ("OF", "AMONG") and self._at(-2).kind == "ORDINAL":
            self._cue(item, "SIZE")
        elif before.kind == "STREAK":
            self._cue(item, "RUN")
        else:
            return False
        return True

    def on_COUNT(self, item: Token) -> None:
        clause, before = self.clause, self._at(-1)
        ranks = any(other.kind in ("ORDINAL", *SUPERLATIVES) for other in self.items)
        known = before.kind in ("OF", "AMONG", "EVERY", "PRONOUN") or before.listed or "COUNT" in clause.cues
        known = known or (before.key == "across" and bool(clause.figures))
        self._cue(item, "CLASS")
        if before.kind == "PLACE" or (before if item.han or before.han else self._at(1)).kind in (
            "MOST",
            "FASTEST",
        ):
            self._cue(item, "SOME")
        elif (
            known
            or ranks
            or self._coming("JOIN")
            or self._coming("SUM")
            or (self._at(1).han and self._at(-1).kind != "BE" and self._coming("EVERY", 5))
        ):
            self._cue(item, "SIZE")
        else:
            self._cue(item, "COUNT")
            if self.zone is clause.other:
                self._resume()

    def on_LENGTH(self, item: Token) -> None:
        clause = self.clause
        if any(self._at(offset).kind == "STREAK" for offset in (-1, 1, 2)):
            self._cue(item, "RUN")
        elif (
            self._at(-1).kind in ("BE", "IN")
            and self._at(-1).key in ("有", "in")
            and self._at(1).kind == "SPAN"
            and "LENGTH" in clause.cues
        ):
            self._cue(item, "COUNT")
        elif self._at(-1).key == "in" and item.start - self._at(-1).end == 1 and self._coming("SINCE", 3):
            # "In four years since 2005" counts them.
            self._cue(item, "COUNT")
        else:
            self._cue(item)
        if self.zone is clause.other:
            self._resume()

    def on_ORDINAL(self, item: Token) -> None:
        first = item.value.value == 1 and not item.han and self._at(-1).kind not in ("RANK", "BE", "TIED")
        if self.zone is self.clause.other and self._at(1).kind != "STREAK":
            self._cue(item, "OTHERS_PLACE")
        elif "FIRST" in item.senses or (
            first and self._at(1).kind not in ("RANK", "OF", "AMONG", "IN", "BY")
        ):
            self._cue(item, "FIRST")
        else:
            self._cue(item)

    # Verbs

    def on_STEADY(self, item: Token) -> None:
        self._cue(item)
        if item.key.endswith((" with", " to")):
            self._compare(item)

    def on_VERB(self, item: Token) -> None:
        self.clause.left.append(item)
        self.clause.has_verb = self.clause.has_verb or not item.key.endswith("li")

    def on_MOVE(self, item: Token) -> None:
        clause, move, before = self.clause, item.value, self._at(-1)
        if move.past and self._is_part_of_what_follows(item):
            self._compare(item)
        elif move.past and self._coming("LIMIT", 3):
            self._cue(item, "SIDE")
            self._compare(item)
        elif self.zone is clause.other and before.kind == "ARTICLE":
            # "Compared with a rise of 3%" gives an earlier change.
            self._cue(item, "CHANGE")
        elif clause.move and not self._is_about_the_move(item):
            if before.kind != "MOVE" or before.value.direction != move.direction:
                clause.left.append(item)
        else:
            if clause.move:
                self._cue(clause.move, "CHANGE")
            clause.move, clause.has_verb = item, clause.has_verb or move.verb
            self.role, self.zone = "amount", clause.own
            if before.key == "been" and move.verb:
                # "Has been rising since 2020" says so of each period.
                self._cue(item, "STEADILY")
            if move.past:
                self._compare(item)

    def _is_about_the_move(self, item: Token) -> bool:
        """As in "the decline slowed", and "grew faster than"."""
        first = self.clause.move
        assert first
        compares = item.value.pace or item.value.past or bool(self._coming("VS", 5))
        return compares if first.value.verb else item.value.verb and not self.clause.figures

    def _is_part_of_what_follows(self, item: Token) -> bool:
        """As in 是乙的两倍 and 不足上年的一半, where a figure is a multiple of what comes before 的."""
        figure = (
            self._coming("FIGURE", 3) if item.han and self._next.kind in ("MENTION", "TIME", "AGO") else None
        )
        if not figure or figure.value.unit not in (*RATIOS, "percent") or "SHARE" in self.clause.cues:
            return False
        before = self.items[self.items.index(figure) - 1]
        if figure.value.unit == "percent" and (
            figure.start - before.end != 1 or (item.kind == "MOVE" and figure.value.hedge != "fraction")
        ):
            return False
        if hedge := item.senses.get("HEDGE"):
            figure.value = figure.value._replace(hedge=hedge)
        self._cue(item, "MULTIPLE")
        return True

    def on_HEDGE(self, item: Token) -> None:
        denied = {"at_least": -1, "at_most": 1}.get(item.senses.get("HEDGE", ""))
        if self._is_part_of_what_follows(item):
            self._compare(item)
        elif (
            denied and item.key.startswith("不") and (self._next.named or self._next.kind in ("TIME", "AGO"))
        ):
            # 不低于乙 denies that it is lower.
            self._cue(item, "NOT")
            self.on_MOVE(Token(item.start, item.end, "MOVE", item.key, Move(denied, past=True)))

    def on_ANY(self, item: Token) -> None:
        """ "Higher than any other" is the highest."""
        clause = self.clause
        if self.zone is clause.other and clause.move:
            self._cue(Token(clause.move.start, clause.move.end, "MOST", value=clause.move.value.direction))
            clause.move, clause.against, self.zone = None, None, clause.left
            self._cue(item, "CLASS")

    def on_BE(self, item: Token) -> None:
        clause, after = self.clause, self._next
        part = self._coming("FIGURE", 4) if "SUPPLIES" in item.senses and after.kind != "FIGURE" else None
        if part and part.value.unit == "percent":
            # 贡献了收入的六成 gives a share.
            self._cue(item, "SHARE")
            self.role, self.zone = "level", clause.whole
        elif self._is_part_of_what_follows(item):
            self._compare(item)
        elif self.zone is not clause.other or not (
            item.han or clause.base or self._at(-1).kind in ("PRONOUN", "BE")
        ):
            sized = clause.move and not clause.figures and (not clause.move.value.verb or item.han)
            self.role, self.zone = "amount" if sized and not clause.against else "level", clause.own
        if (
            after.kind == "TIME"
            and "FIGURE" in after.senses
            and item.key in _COPULAS
            and not clause.says(*SUPERLATIVES)
        ) and self._at(2).kind not in ("MENTION", "MOVE"):
            after.become("FIGURE")
        clause.has_verb = True

    def on_ONLY(self, item: Token) -> None:
        if self._next.kind not in ("FIGURE", "COUNT", "LENGTH"):
            self._cue(item)

    def on_RECORD(self, item: Token) -> None:
        # "Their record was 18 wins" claims none.
        if self._next.kind != "BE" or "PEAK" in item.senses:
            self._cue(item)

    def on_PLACE(self, item: Token) -> None:
        # 前 and 后 are places only before a number.
        if len(item.key) > 1 or self._next.kind in ("FIGURE", "COUNT"):
            self._cue(item)

    # Prepositions

    def on_TO(self, item: Token) -> None:
        clause = self.clause
        if self._next.kind == "TIME" and self._at(-1).kind == "TIME":
            if self._at(-1) is clause.when:
                clause.base, clause.when = clause.when, None
            clause.until = self._next
            self._resume()
        elif clause.when and not clause.figures and self._is_part_of_what_follows(item):
            self._compare(item)
        elif self._next.kind == "TIME" and self._at(-1).kind == "SPAN" and "EVERY" in clause.cues:
            self._cue(item, "UNTIL")
        elif self._next.kind == "MENTION" and "SHARE" in clause.cues:
            self.zone = clause.whole
        elif (move := self._at(-1)) is clause.move and move.value.direction < 0 and self._names_a_loss():
            # "Slipped to a loss"
            clause.move = None
            self._cue(move, "SWING")
            self.role = "level"
        else:
            dated = self._next.kind == "TIME" and self._at(2).kind != "FIGURE"
            self.role, self.zone = self.role if dated else "level", clause.own

    def _names_a_loss(self) -> bool:
        after = self._next
        return after.kind == "MENTION" and any(mode < 0 for word in after.value for _, mode in word.classes)

    def on_IN(self, item: Token) -> None:
        """ "Up 5% on 2018", and "twice as long as at Ely"."""
        clause = self.clause
        period = self._coming("TIME", 2) if item.key == "on" and self._at(-1).kind == "FIGURE" else None
        if period and clause.move and not (period.value.day or period.value.weekday):
            self._compare(item)
        elif item.key.startswith("as ") and self._next.kind == "MENTION" and "AS" in clause.cues:
            item.kind = "AS"
            self.on_AS(item)

    def on_UNREAD(self, item: Token) -> None:
        self.clause.left.append(item)

    def on_AT(self, item: Token) -> None:
        if self._coming("LIMIT", 3) and "ITS_LIMIT" not in self.clause.cues:
            self._cue(item, "SIDE")
            self._compare(item)
        elif self._next.kind == "FIGURE" and self.zone is not self.clause.other:
            self.role = "level"
        elif self._next.kind == "FIGURE" and any(role == "amount" for role, _ in self.clause.figures):
            # "20% below plan at $5" gives its own level.
            self.role, self.zone = "level", self.clause.own

    def on_BY(self, item: Token) -> None:
        if self._next.kind == "FIGURE":
            self.role, self.zone = "amount", self.clause.own
        elif self._next.kind == "TIME":
            self.zone = self.clause.own
            self._cue(item)

    def on_FROM(self, item: Token) -> None:
        after, clause = self._next, self.clause
        ready = (
            not self.i
            or self._at(-1).kind in ("MOVE", "SWING")
            or any(r == "level" for r, _ in clause.figures)
        )
        named = after.kind == "MENTION" and ready and self._coming("FIGURE", 4)
        if after.kind in ("FIGURE", "TIME", "AGO") or (
            named and (clause.move or clause.says("SWING", "RANGE") or not self.i)
        ):
            self._compare(item)

    def on_VS(self, item: Token) -> None:
        if "MOVE" in item.senses and self._coming("LIMIT", 3):
            item.become("MOVE")
            self.on_MOVE(item)
        elif self._next.kind not in ("THROUGHOUT", "LENGTH"):
            self._compare(item)

    def on_AS(self, item: Token) -> None:
        # The second "as" of "twice as many goals as".
        if self.clause.figures and "AS" in self.clause.cues:
            self._compare(item)
        self._cue(item)

    # Periods

    def on_SINCE(self, item: Token) -> None:
        self._cue(item)
        clause = self.clause
        if not item.han:
            self._compare(item)
        elif self._at(-1) is clause.when:
            clause.base, clause.when = clause.when, None

    def on_BETWEEN(self, item: Token) -> None:
        if (after := self._next).kind == "TIME" and len(after.listed) == 2:
            self.clause.base, self.clause.until = after.listed
            after.listed = ()

    def on_ON(self, item: Token) -> None:
        self.clause.on = item

    def on_AGO(self, item: Token) -> None:
        self.clause.base = self.clause.base or item
        self._after_base()

    def _after_base(self) -> None:
        clause = self.clause
        goes_on = self._at(1).kind in ("OF", "FIGURE", "MENTION", "BE", "GROWTH", "SHARE")
        given = any(role == "other" for role, _ in clause.figures)
        if self.zone is clause.other and not given and not goes_on:
            self._resume()

    def on_TIME(self, item: Token) -> None:
        clause, when = self.clause, item.value
        if item is clause.base or item is clause.until:
            return
        if when.until > when.year + 1 and not clause.base:
            clause.base = Token(item.start, item.end, "TIME", value=when._replace(until=0))
            clause.until, item.value = item, when._replace(year=when.until, until=0)
        elif not clause.base and (
            self.zone is clause.other
            or (clause.figures and clause.figures[-1][0] == "other" and not clause.move)
        ):
            clause.base = item
            self._after_base()
        elif not clause.when:
            clause.when = item
        elif (
            self.zone is clause.whole
            and when.months == clause.when.value.months
            and when != clause.when.value
        ):
            # "A fifth of its 2019 level"
            clause.base, clause.cues["MULTIPLE"] = item, clause.cues.pop("SHARE", item)
        elif self.zone is clause.whole and when.months > clause.when.value.months > 0 and when.nth:
            self._cue(item, "AGAIN")
        elif (
            when.year in (0, clause.when.value.year) and 12 in (when.months, clause.when.value.months)
        ) or when == clause.when.value:
            # 2024年...8月 and "December ... in 2024" name one period in two places.
            finer = min(when, clause.when.value, key=lambda named: named.months == 12)
            clause.when.value = finer._replace(year=when.year or clause.when.value.year)
            self._cue(item, "AGAIN")
        elif not clause.base and self._at(-1).key == "on":
            clause.base = item


_HANDLERS = {name[3:]: method for name, method in vars(_Scan).items() if name.startswith("on_")}
