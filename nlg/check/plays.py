"""Splits a sentence about a contest into clauses, and sorts out the parts of each."""

from dataclasses import dataclass, field
from typing import Any

from nlg.check.figures import from_digits
from nlg.check.tokens import NOTHING, Token, at

PEOPLE = ("SIDE", "MEMBER", "STRANGER")
OUTCOMES = ("win", "lose", "draw", "lead", "trail", "rally")
_BREAKS = ("BREAK", "CAUSE", "COLON")
_OPENS = ("", "COMMA", "AND", "AS", "WITH", "OPEN", "AFTERWARDS", *_BREAKS)
_SINGULAR = ("he", "his", "him", "she", "her", "他")
_OBJECT_PRONOUNS = ("him", "them")


def senses(token: Token) -> Any:
    """The vocabulary's terms for a word, by sense."""
    return token.senses.get("PLAY", ())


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

    def elsewhere(self, figure: Token) -> bool:
        """Whether a figure is of other games, or is denied."""
        denied = any(item.kind == "NOT" for item in self.items[: self.items.index(figure)][-3:])
        if "elsewhere" not in self.words:
            return denied
        # A figure of this game may come before "in his second game", or after "a season-high".
        own = (
            self.first("ORDINAL") and not self.first("SUM") and not self.first("MEAN") and self.first("STAT")
        )
        return denied or not own

    def first(self, kind: str) -> Token | None:
        return next((item for item in self.items if item.kind == kind), None)

    def near(self, token: Token, offset: int) -> Token:
        return at(self.items, self.items.index(token) + offset)

    @property
    def asserts(self) -> bool:
        return (
            bool(self.subjects)
            or any(item.kind in ("FIGURE", "PAIR", "BE") for item in self.items)
            or any(sense in self.words for sense in (*OUTCOMES, "tally", "add"))
        )


def is_person(token: Token) -> bool:
    return token.key in _SINGULAR


def plays(items: list[Token]) -> list[Play]:
    found = [Play()]
    for i, item in enumerate(items):
        play, before = found[-1], _before(items, i)
        if (
            item.kind == "ARTICLE"
            and at(items, i + 1).kind == "STAT"
            and at(items, i + 2).kind not in ("STAT", "WORD")
        ):
            item.kind, item.value = "FIGURE", from_digits("1")
        refers = (
            item.kind in PEOPLE
            or item.kind == "FORMER"
            or (
                item.kind == "PRONOUN"
                and item.key not in _OBJECT_PRONOUNS
                and item.key not in ("this", "it", "their", "his")
            )
        )
        listed = (
            refers
            and before.kind == "AND"
            and play.subjects[-1:] == [at(items, i - 2)]
            and item.kind != "SIDE"
        )
        subject = refers and (
            before.kind in _OPENS and not (before.kind == "AND" and at(items, i - 2) in play.objects)
        )
        subject = subject and not (before.kind == "WITH" and before.key in ("led by", "includ"))
        if (
            item.kind in _BREAKS
            or (subject and not listed and play.asserts)
            or _second_outcome(play, item, before)
        ) and play.asserts:
            # "An eight-point win" goes whole into the next clause.
            sized = (
                before.kind == "STAT"
                and senses(item)
                and at(items, i - 2).kind == "FIGURE"
                and at(items, i - 3).kind == "ARTICLE"
            )
            lead = [play.items.pop(-2), play.items.pop()] if sized and len(play.items) > 2 else []
            found.append(play := Play(item if item.kind in _BREAKS else before, lead))
        if subject or (
            refers and not play.subjects and not play.words and item.kind not in ("SIDE", "STRANGER")
        ):
            play.subjects.append(item)
        elif item.kind in PEOPLE:
            play.objects.append(item)
        play.items.append(item)
        for sense in senses(item) if item.kind not in PEOPLE else ():
            play.words.setdefault(sense, item)
        if item.key == "led by":
            play.words.setdefault("top", item)
    return found


def _before(items: list[Token], i: int) -> Token:
    """What comes before a name, less words such as "the visiting"."""
    before = at(items, i - 1)
    return (
        at(items, i - 2)
        if before.kind in ("EVERY", "ARTICLE") or {"home", "away"} & set(senses(before))
        else before
    )


def _second_outcome(play: Play, item: Token, before: Token) -> bool:
    """Each result or lead has a clause of its own, as in "trailed at halftime and won the third"."""
    verbs = {*OUTCOMES, "allow"} & set(senses(item))
    if not verbs or item.kind == "STAT":
        return False
    said = [
        word for sense, word in play.words.items() if sense in OUTCOMES and "top" not in senses(word)
    ] or ([word for word in [play.words.get("lead")] if word and play.first("STAGE")])
    return bool(said) or (before.kind in ("COMMA", "AND") and any(i.kind == "FIGURE" for i in play.items))
