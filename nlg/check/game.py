"""What the words of a sentence about a contest stand for: its sides, their members, and its measures."""

from collections.abc import Sequence

from nlg.check.binding import Binder
from nlg.check.glossary import Glossary
from nlg.check.labels import WHAT, WHO
from nlg.check.plays import OUTCOMES, is_nearly, means, repeats
from nlg.check.quantities import Statements
from nlg.check.tokens import Token, at, latest
from nlg.logic.contest import is_about, last_segment
from schemas import formula
from schemas.contest import Contest
from schemas.evidence import OVERVIEW
from schemas.fact import EACH, SUBJECT, Form, form, value

_OF_A_NAME = ("WORD", "NAME", "UNREADABLE")
_BEFORE_A_MEASURE = ("FIGURE", "PAIR", "IN", "ARTICLE")


def _is_verb(token: Token) -> bool:
    return means(token, "tally") and not token.han


def _is_a_place(name: Token, before: Token, after: Token) -> bool:
    """As in "won in Boston", but not "in Boston's win" or "in the Celtics"."""
    return (
        before.key == "in"
        and name.start - before.end == 1
        and not name.key
        and not means(after, "win", "lose")
    )


def _matters(token: Token) -> bool:
    if "PLAY" in token.senses:
        return not means(token, "counter")
    return token.kind != "PLAIN" or "RECENT" in token.senses or is_nearly(token) or repeats(token)


class Game:
    def __init__(self, contest: Contest, glossary: Glossary, binder: Binder, given: Statements) -> None:
        self.contest, self._glossary, self._binder, self.given = contest, glossary, binder, given
        self.entities, self.measures = given.executor.entities, given.executor.legend.measures
        self.overview = given.executor.evidence.key == OVERVIEW
        # In an overview, a side's parent is its game.
        self.sides = {
            e.id: e.parent
            for e in given.executor.members(contest.sides)
            if (self.overview or e.parent in (None, SUBJECT)) and not e.total
        }
        self.stages = {*contest.checkpoints, *contest.segments, contest.overtime}
        self.stages |= {
            name for name in self.measures if set(given.executor.legend.inputs(name)) <= set(contest.segments)
        }
        self.main = contest.performance or contest.score
        self.scores = list(dict.fromkeys((contest.score, self.main)))
        """What a bare figure after "scored" may be."""
        self.shots = [name for name, meaning in self.measures.items() if meaning.out_of]
        self.moments = [*contest.breaks, contest.score]
        self.member_words = {t.noun for t in given.executor.legend.terms if t.sense == "member"}
        self.when = given.times.latest
        self._names: dict[tuple[object, ...], tuple[str, str | None]] = {}

    def side_of(self, who: str) -> str | None:
        return who if who in self.sides else self.entities[who].parent

    def opponent(self, side: str | None) -> str | None:
        others = (
            other for other, game in self.sides.items() if other != side and game == self.sides[side or ""]
        )
        return next(others, None) if side in self.sides else None

    def both(self, side: str | None) -> list[str]:
        """The two sides of the game spoken of."""
        if not self.overview:
            return sorted(self.sides)
        return sorted(who for who in (side, self.opponent(side)) if who)

    def value(self, what: str, who: str) -> Form:
        """A side's figure for one of its members' measures is their sum."""
        if who in self.sides and self.given.executor.unit(who, what) is None:
            return form("sum", form("members", who, what), value(what, self.when, EACH))
        return value(what, self.when, who)

    def rate(self, what: str, who: str) -> Form:
        """The share of attempts that were made, if the measure has attempts."""
        attempts, meaning = self.measures[what].out_of, self.measures[what]
        given = (name for name, other in self.measures.items() if other.label == meaning.label)
        if own := next((name for name in given if self.given.executor.unit(who, name) == "percent"), None):
            return self.value(own, who)
        made = self.value(what, who)
        return form("div", made, self.value(attempts, who)) if attempts else made

    def about(self, words: str, who: str) -> list[str]:
        """The measure that a term is about, for this side or member."""
        names = [name for name, meaning in self.measures.items() if is_about(words, name, meaning)]
        own = [name for name in names if self.given.executor.unit(who, name)]
        return own[:1] or list(filter(None, [self.fitting(names, who)]))

    def is_segment(self, noun: Token) -> bool:
        """Whether a noun, such as "quarter", is what the segments are called."""
        return any(noun.key in self.measures[name].label for name in self.contest.segments)

    def ends(self, stage: str) -> int:
        return last_segment(self.given.executor.legend, self.contest, stage)

    def members(self, side: str, what: str, role: str | None = None) -> Form:
        rows = form("members", side, what)
        if role is None:
            return rows
        rule = self.role(role, EACH)
        return form(f"filter_{rule.op}", rows, *rule.args)

    def role(self, name: str, who: str) -> Form:
        return formula.bind(formula.parse(self.contest.roles[name].when), who, self.when)

    def fitting(self, names: Sequence[str], who: str, percent: bool = False) -> str | None:
        """Of the measures that some words may name, the one for this side or member."""
        unit = self.given.executor.unit
        own = [
            name
            for name in names
            if unit(who, name) is not None and (unit(who, name) == "percent") == percent
        ]
        others = [name for name in names if self.measures[name].out_of or not percent]
        level = [name for name in others if self.measures[name].of == self.entities[who].level]
        return next(iter(own or level or (others if who in self.sides else [])), None)

    def items(self, tokens: list[Token]) -> list[Token]:
        """Names become SIDE, MEMBER or STRANGER, and measures STAGE or STAT, with ids as their values."""
        items, i = list[Token](), 0
        while i < len(tokens):
            token, (last, names) = tokens[i], self._glossary.measure_at(tokens, i)
            # "Shot" and "scored" are verbs, unless a figure or a preposition makes them measures.
            if last == i + 1 and _is_verb(token) and latest(items).kind not in _BEFORE_A_MEASURE:
                names = []
            if names and not (token.capital and token.named and i and self._is_name(token)):
                kind = "STAGE" if names[0] in self.stages else "STAT"
                token = Token(
                    token.start,
                    tokens[last - 1].end,
                    kind,
                    token.key,
                    names,
                    token.senses if last == i + 1 else {},
                )
            elif (last := self._end_of_name(tokens, i)) > i:
                kind, who = self._name(tokens[i:last])
                token = Token(
                    token.start, tokens[last - 1].end, kind, "'s" * (tokens[last - 1].value == "owner"), who
                )
            # The verb in "earned a win" is no measure of earnings or losses.
            elif token.classes and token.kind != "BE" and (names := self._by_meaning(token)):
                token = Token(token.start, token.end, "STAT", token.key, names, token.senses)
            token.named, i = False, max(last, i + 1)
            if token.kind == "SIDE" and _is_a_place(token, latest(items), at(tokens, i)):
                token.kind = "PLACE_OF"
            # "In this one" counts nothing.
            if not (token.key == "one" and latest(items).key in ("this", "that")) and _matters(token):
                items.append(token)
        return items

    def _by_meaning(self, token: Token) -> list[str]:
        hits = self._glossary.hits(token) if token.named and "PLAY" not in token.senses else ()
        return [
            label.id for label, mask, how in hits if label.axis == WHAT and how and not label.required & ~mask
        ]

    def _is_name(self, token: Token) -> bool:
        # With no capitals to go by, 战平 would answer for the initial D.
        if token.han and token.kind != "NAME" and "PLAY" in token.senses:
            return False
        return any(label.axis == WHO for label, _, _ in self._glossary.hits(token))

    def _end_of_name(self, tokens: list[Token], first: int) -> int:
        last = first
        while (token := at(tokens, last)).kind == "NAME" or (
            (token.capital or token.named) and token.kind != "TIME"
        ):
            if token.kind == "PLAIN" and last == first and not at(tokens, last + 1).capital:
                break
            known = self._is_name(token) and (token.kind in _OF_A_NAME or last > 0 or at(tokens, 1).capital)
            # At the start of a sentence, a capital is a name's only if another, or a verb, follows.
            after = at(tokens, last + 1)
            opens = (
                not last
                and not (after.capital and after.kind == "WORD")
                and not means(after, "tally", "add", *OUTCOMES)
                and at(tokens, 2).kind != "PAIR"
            )
            if not known and not (
                token.capital
                and not opens
                and (
                    (token.kind == "WORD" and (last or not token.senses))
                    or (last > first and token.kind != "FIGURE")
                )
            ):
                break
            # A number in the name of a ground, as in "at Golden 1 Center", is no figure.
            ground = at(tokens, first - 1).kind == "AT" and not known
            last += 1 + (ground and after.kind == "FIGURE" and at(tokens, last + 2).capital)
            if token.value == "owner" or token.kind == "NAME":
                break
        return last

    def _name(self, words: list[Token]) -> tuple[str, str | None]:
        key = tuple((word.key, word.kind) for word in words)
        if key not in self._names:
            self._names[key] = self._resolve(words)
        return self._names[key]

    def _resolve(self, words: list[Token]) -> tuple[str, str | None]:
        matcher = self._binder.matcher
        hits = [hit for hit in matcher.hits(words) if hit.label.axis == WHO]
        most = max(((hit.said | hit.weak).bit_count() for hit in hits), default=0)
        hits = [hit for hit in hits if (hit.said | hit.weak).bit_count() == most]
        hits = [hit for hit in hits if not matcher.objection(words, 0, [hit], [hit.label], implied=False)]
        # "Jordan" is the player of that surname, not the one of that first name.
        last = [hit for hit in hits if hit.slots >> (len(hit.label.words) - 1)]
        ids = {hit.label.id for hit in [hit for hit in hits if hit.complete] or last or hits}
        if not ids:
            return "STRANGER", None
        return "SIDE" if ids <= set(self.sides) else "MEMBER", ids.pop() if len(ids) == 1 else None
