"""Where a text's sentences are, and where they name an entity, a period or a contest's measure."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from nlg.check.game import Game
from nlg.check.glossary import Glossary
from nlg.check.labels import WHO
from nlg.check.lexer import Lexer, Names
from nlg.check.tokens import Token
from nlg.logic.times import Times

_STOP = re.compile(r"[.!?]['\"”’)]* (?![a-z])|[。！？]+(?![。！？”’）」]) ?")
_OWNS = re.compile(r" ?['’]s?$")


class Mention(NamedTuple):
    start: int
    end: int
    kind: Literal["name", "period", "weekday", "measure"]
    key: str


def sentences_of(line: str, lexer: Lexer, names: Names) -> Iterator[str]:
    """Cut only where the checker also ends a sentence."""
    inside = {
        at
        for paragraph in lexer.paragraphs(line, names)
        for tokens in paragraph
        for at in range(tokens[0].start + 1, tokens[-1].end)
    }
    cuts = {stop.end() for stop in _STOP.finditer(line)} - inside
    return (line[start:end].strip() for start, end in pairwise(sorted({0, *cuts, len(line)})))


def mentions_in(
    text: str, tokens: list[Token], glossary: Glossary, game: Game | None, times: Times
) -> Iterator[Mention]:
    def name(token: Token, who: str) -> Mention:
        return Mention(
            token.start, token.start + len(_OWNS.sub("", text[token.start : token.end])), "name", who
        )

    for token in game.items(tokens) if game else tokens:
        if token.kind == "TIME":
            key = times.latest if token.value.weekday else times.find(token.value, times.latest)
            yield Mention(token.start, token.end, "weekday" if token.value.weekday else "period", key)
        elif token.kind == "STAT":
            yield Mention(token.start, token.end, "measure", token.value[0])
        elif token.kind in ("SIDE", "MEMBER") and game and token.value:
            yield name(token, token.value)
        elif token.kind == "NAME":
            whos = {label.id for label, _, _ in glossary.hits(token) if label.axis == WHO}
            yield from (name(token, who) for who in whos if len(whos) == 1)
