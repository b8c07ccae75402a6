"""Splits a sentence about a contest into clauses, and sorts out the parts of each."""

from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any

from nlg.check.figures import from_digits
from nlg.check.tokens import NOTHING, Token, at, kind_set

PEOPLE = ("SIDE", "MEMBER", "STRANGER")
OUTCOMES = ("win", "lose", "draw", "lead", "trail", "rally", "outdo")
_BREAKS = ("BREAK", "CAUSE", "COLON")
_OPENS = ("", "COMMA", "AND", "AS", "WITH", "OPEN", "AFTERWARDS", "DITTO", *_BREAKS)
_STAND_INS = kind_set("FORMER BOTH SOMEONE")
_SINGULAR = ("he", "his", "him", "she", "her", "他")
_NO_SUBJECTS = ("him", "them", "this", "it", "their", "his")
_PASSIVE = ("was", "were", "is", "are", "been", "be", "got")
_CHINESE_COMMA = "，"


def senses(token: Token) -> Any:
    """The vocabulary's terms for a word, by sense."""
    return token.senses.get("PLAY", ())


def means(token: Token, *wanted: str) -> bool:
    return any(sense in senses(token) for sense in wanted)


def is_person(token: Token) -> bool:
    return token.key in _SINGULAR


def is_nearly(token: Token) -> bool:
    return token.kind != "FIGURE" and token.senses.get("HEDGE") == "nearly"


def repeats(token: Token) -> bool:
    """As "again" and "still" do, of games that the clause says nothing of."""
    return token.kind == "PLAIN" and "STILL" in token.senses


@dataclass(slots=True)
class Play:
    """One clause about a contest."""

    opening: Token = NOTHING
    items: list[Token] = field(default_factory=list)
    subjects: list[Token] = field(default_factory=list)
    objects: list[Token] = field(default_factory=list)
    words: dict[str, Token] = field(default_factory=dict)
    """The first word of each sense."""
    beyond: list[Token] = field(default_factory=list)
    """What it says of other games."""
    used: set[Token] = field(default_factory=set)
    """Words that shaped a claim without being its span. Any other that means something goes unread."""

    def elsewhere(self, figure: Token) -> bool:
        """Whether a figure is of other games, or is denied."""
        before = self.before(figure)
        denied = any(item.kind == "NOT" for item in before[:3]) or self.is_supposed(figure)
        denied = denied or any("RECENT" in item.senses for item in before[:1])
        if "elsewhere" not in self.words:
            return denied
        # A figure of this game may come before "in his second game", or after "a season-high".
        own = (
            self.first("ORDINAL") and not self.first("SUM") and not self.first("MEAN") and self.first("STAT")
        )
        return denied or not own or means(self.near(figure, 2), "elsewhere")

    def is_supposed(self, word: Token) -> bool:
        """As in "could have won" and "needed 21"."""
        return any(item.kind == "FUTURE" for item in self.before(word))

    def is_passive(self, word: Token) -> bool:
        if word.han:
            return any(item.key == "被" for item in self.before(word))
        verb = next(
            (item for item in self.before(word) if item.kind != "NOT" and not is_nearly(item)), NOTHING
        )
        return verb.key in _PASSIVE and means(word, "win", "outdo") and self.near(word, 1).kind not in PEOPLE

    def denial(self, word: Token) -> Token | None:
        """The "not" or "nearly" that turns a word round."""
        before = [item for item in self.before(word)[:4] if item.kind != "ARTICLE"][:2]
        return next((item for item in before if item.kind == "NOT" or is_nearly(item)), None)

    def first(self, kind: str) -> Token | None:
        return next((item for item in self.items if item.kind == kind), None)

    def near(self, token: Token, offset: int) -> Token:
        return at(self.items, self.items.index(token) + offset)

    def before(self, token: Token) -> list[Token]:
        """The nearest first."""
        return self.items[: self.items.index(token)][::-1]

    @property
    def asserts(self) -> bool:
        return (
            bool(self.subjects)
            or any(item.kind in ("FIGURE", "PAIR", "BE", "SEASON") for item in self.items)
            or any(sense in self.words for sense in (*OUTCOMES, "recover", "tally", "add"))
        )


def plays(items: list[Token]) -> list[Play]:
    found = [Play()]
    for i, item in enumerate(items):
        play, before = found[-1], _before(items, i)
        refers = (
            item.kind in PEOPLE
            or item.kind in _STAND_INS
            or (item.kind == "PRONOUN" and item.key not in _NO_SUBJECTS)
        )
        listed = before.kind == "AND" and play.subjects[-1:] == [at(items, i - 2)]
        listed = listed and (item.kind != "SIDE" or play.items[-2] is play.items[0])
        opens = refers and _opens_a_clause(play, before, at(items, i - 2))
        if play.asserts and (
            item.kind in _BREAKS
            or item.key == _CHINESE_COMMA
            or (item.kind == "DITTO" and at(items, i + 1).kind in PEOPLE)
            or (opens and not listed)
            or _second_verb(play, item, before)
        ):
            lead = _noun_phrase(play.items) if senses(item) else []
            del play.items[len(play.items) - len(lead) :]
            found.append(play := Play(item if item.kind in _BREAKS else before, lead))
        # In "Houston's Harden" and 火箭方面, the side only says whose the member is.
        owns = item.kind == "SIDE" and (
            at(items, i + 1).kind == "MEMBER"
            or (at(items, i + 1).kind == "AMONG" and at(items, i + 3).kind == "MEMBER")
        )
        if (
            item.kind == "SOMEONE"
            or (opens and not owns)
            or (refers and not play.subjects and not play.words and item.kind not in ("SIDE", "STRANGER"))
        ):
            play.subjects.append(item)
        elif item.kind in PEOPLE:
            play.objects.append(item)
        play.items.append(item)
        for sense in senses(item) if item.kind not in PEOPLE else ():
            play.words.setdefault(sense, item)
    return found


def settle(items: list[Token]) -> None:
    """Tells by their neighbours what some words are."""
    for i, item in enumerate(items):
        after = at(items, i + 1)
        if item.kind == "ARTICLE" and after.kind == "STAT" and at(items, i + 2).kind not in ("STAT", "WORD"):
            item.kind, item.value = "FIGURE", from_digits("1")
        elif means(item, "lead") and item.kind == "WITH":
            # "Led by 15" is a lead, and "led by Gay" is not.
            sense = "lead" if after.kind in ("FIGURE", "PAIR") or means(after, "elsewhere") else "top"
            item.senses = {"PLAY": {sense: senses(item)[sense]}}
        elif means(item, "win") and means(item, "lose"):
            # To defeat is to win, but a defeat is a loss.
            before = at(items, i - 1)
            noun = before.kind in ("ARTICLE", "PAIR", "STREAK", "FIGURE", "ORDINAL", "STAT") or means(
                before, "home", "away"
            )
            sense = "lose" if noun and after.kind != "OF" else "win"
            item.senses = {"PLAY": {sense: senses(item)[sense]}}
        elif means(item, "both") and _before(items, i).kind in _OPENS:
            item.kind = "BOTH"
        elif _is_someone(items, i):
            item.kind = "SOMEONE"


def _noun_phrase(items: list[Token]) -> list[Token]:
    """ "An eight-point" and "a 9-2" go with their noun into the next clause."""
    kinds = [item.kind for item in items[-3:]]
    return (
        items[-2:]
        if kinds == ["ARTICLE", "FIGURE", "STAT"]
        else items[-1:] * (kinds[-2:] == ["ARTICLE", "PAIR"])
    )


def _is_someone(items: list[Token], i: int) -> bool:
    """A subject with no name, as in "the rookie added" and "another starter had"."""
    noun, verb = items[i], at(items, i + 1)
    unknown = noun.kind == "WORD" and not senses(noun) and noun.value != "verb"
    if not (unknown or noun.kind == "ROLE" or means(noun, "member", "another")):
        return False
    before = at(items, i - 1)
    if noun.han:
        # A Chinese name is several words long, and any of them may look like grammar.
        rest = takewhile(lambda word: word.han and word.kind not in (*PEOPLE, *_OPENS), items[i : i + 8])
        return before.kind in _OPENS and any(means(word, "tally", "add") for word in rest)
    return (means(verb, "tally", "add") or verb.key == "had") and (
        before.kind in _OPENS
        or before.kind in ("ARTICLE", "PRONOUN", "WORD", *PEOPLE)
        or means(before, "another")
    )


def _before(items: list[Token], i: int) -> Token:
    """What comes before a name, less words such as "the visiting"."""
    before = at(items, i - 1)
    skipped = before.kind in ("EVERY", "ARTICLE") or means(before, "home", "away", "another")
    return at(items, i - 2) if skipped or (before.han and means(before, "plain", "table")) else before


def _opens_a_clause(play: Play, before: Token, earlier: Token) -> bool:
    if before.kind == "WITH":
        return not (means(before, "top") or before.key == "includ" or "draw" in play.words)
    return before.kind in _OPENS and not (before.kind == "AND" and earlier in play.objects)


def _second_verb(play: Play, item: Token, before: Token) -> bool:
    """Each result or lead has a clause of its own, as in "trailed at halftime and won the third"."""
    joined = before.kind in ("COMMA", "AND") and any(other.kind == "FIGURE" for other in play.items)
    if item.kind == "STAT" or item.han:
        return False
    if not means(item, *OUTCOMES, "allow"):
        return joined and "allow" in play.words and (means(item, "tally", "add") or item.kind == "BE")
    said = any(sense in OUTCOMES and not means(word, "top") for sense, word in play.words.items())
    return said or joined or ("lead" in play.words and any(other.kind == "STAGE" for other in play.items))
