"""Parses a sentence's tokens into clauses."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any, NamedTuple

import lark

from nlg.languages.interface import Sense, Token

_MAX_TOKENS = 80
_MAX_READINGS = 64

Kinds = tuple[tuple[str, ...], ...]
Layout = list[tuple[str, list[tuple[str, int, str]]]]


class Part(NamedTuple):
    """A token in its role."""

    start: int
    end: int
    sense: Sense
    numeric: bool


class Clause:
    """Hands out each role once, so that what is left over shows as unread."""

    def __init__(self, kind: str, parts: list[tuple[str, Part]]) -> None:
        self.kind = kind
        self.parts = parts

    def peek(self, role: str) -> Part | None:
        return next((part for name, part in self.parts if name == role), None)

    def take(self, role: str) -> Part | None:
        if part := self.peek(role):
            self.parts.remove((role, part))
        return part

    def need(self, role: str) -> Part:
        part = self.take(role)
        assert part, f"The grammar lets a {self.kind} go without its {role}."
        return part


class _KindLexer(lark.lexer.Lexer):
    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, kinds: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(kind, str(i)) for i, kind in enumerate(kinds))


class Parser:
    def __init__(self, grammar: Path) -> None:
        self._lark = lark.Lark(grammar.read_text("utf-8"), lexer=_KindLexer, maybe_placeholders=False)
        self._kinds = {symbol.name for rule in self._lark.rules for symbol in rule.expansion}
        # Reports repeat a few sequences of kinds, so nearly every parse comes from the cache.
        self._layout = lru_cache(maxsize=50_000)(self._parse)

    def parse(self, tokens: list[Token]) -> list[Clause] | None:
        layout = (
            self._layout(tuple(tuple(token.senses) for token in tokens))
            if len(tokens) <= _MAX_TOKENS
            else None
        )
        if layout is None:
            return None

        def part(i: int, kind: str) -> Part:
            return Part(tokens[i].start, tokens[i].end, tokens[i].senses[kind], tokens[i].numeric)

        return [Clause(name, [(role, part(i, kind)) for role, i, kind in roles]) for name, roles in layout]

    def _parse(self, kinds: Kinds) -> Layout | None:
        choices = [[kind for kind in options if kind in self._kinds] for options in kinds]
        for reading in islice(product(*choices), _MAX_READINGS):
            try:
                return _clauses(self._lark.parse(reading))
            except lark.UnexpectedInput:
                continue
        return None


@cache
def parser_for(grammar: Path) -> Parser:
    return Parser(grammar)


def _clauses(tree: lark.Tree[lark.Token]) -> Layout:
    """Roles outside any clause, as in an opening phrase, belong to the clause that follows."""

    def role(node: lark.Tree[lark.Token]) -> tuple[str, int, str]:
        token = node.children[0]
        assert isinstance(token, lark.Token)
        return str(node.data), int(token), token.type

    layout: Layout = []
    waiting: list[tuple[str, int, str]] = []
    for node in tree.children:
        if not isinstance(node, lark.Tree):
            continue
        if roles := [role(child) for child in node.children if isinstance(child, lark.Tree)]:
            layout.append((str(node.data), [*waiting, *roles]))
            waiting = []
        else:
            waiting.append(role(node))
    return layout
