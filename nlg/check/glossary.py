"""All the labels of some evidence, and where a text uses their words."""

import re
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any

from nlg.check.labels import GRAMMAR, SOFT, WHAT, WHO, Index, Label
from nlg.check.lexer import Lexer, Names
from nlg.check.lexicon import Trie, stem
from nlg.check.tokens import Token, at
from nlg.languages import READ, reading_of
from nlg.logic.executor import Executor
from schemas.evidence import OVERVIEW, PARENT
from schemas.fact import SUBJECT

# A name with a digit or a dot in it, such as 1. FC Köln, would not be read as words.
_NOT_WORDS = re.compile(r"[A-Z].*[\d.]|\d.*[A-Z]")
_MAY_OPEN = frozenset({"WORD", "UNREADABLE", "MOVE", *SOFT})
_NEVER_WORDS = ("BE", "PRONOUN", "EVERY", "TIME")


class Glossary:
    def __init__(self, executor: Executor, lexer: Lexer, measures: Index) -> None:
        legend = executor.legend
        entities, self.title, self._notes = Index(), Index(), Index()
        self._declared = legend.declared
        self._measures, self._exact = measures, dict[str, list[Label]]()
        overview = executor.evidence.key == OVERVIEW
        for entity in executor.evidence.entities:
            # A contest goes by its sides, and its own name is only a key.
            keyed = legend.declared and legend.contest and entity.level == SUBJECT
            # An overview's title, such as "Branches", is no name unless there are figures of the whole.
            untold = overview and entity.id == SUBJECT and all(who != SUBJECT for who, _ in executor.units)
            keyed = keyed or untold
            whole = legend.whole if entity.level == PARENT or (entity.id == SUBJECT and overview) else None
            names = [whole or entity.name, *entity.aliases]
            names += legend.contest.aliases(entity.name) if legend.contest else ()
            names += [name[:1].upper() + name[1:] for name in names if legend.declared and not whole]
            if legend.declared and entity.id == SUBJECT:
                names += (reading_of(code).short_name(names[0]) for code in READ)
            for name in [""] if keyed and not whole else dict.fromkeys(names):
                proper = legend.declared and not (whole and whole.islower())
                label = entities.add(WHO, entity.id, lexer.tokens(name), proper=proper)
                if proper or _NOT_WORDS.match(name):
                    self._exact.setdefault(" ".join(name.split()), []).append(label)
        if not legend.declared:
            self.title.add(WHAT, "", lexer.tokens(legend.title))
            self._notes.add(WHAT, "", lexer.tokens(legend.note or ""))
        self.title_words = [word for label in self.title.labels for word in label.words]
        self._noun = self.title_words[0].key if len(self.title_words) == 1 else None
        """What the rows are, as their column's header has it."""
        self._indexes, self._searched = (measures, entities), (measures, entities, self.title, self._notes)
        self._first = {(x.axis, x.id): x for index in self._indexes for x in reversed(index.labels)}
        self._keys = set().union(*(index.postings for index in self._searched))
        self.classes = {name for label in self._first.values() for name in label.classes}
        """The groups of synonyms that the labels use."""
        self._pairs = set().union(*(index.pairs for index in self._searched))
        self._wholes = [index.whole for index in self._indexes if index.whole]
        self.names = Names.of(self._exact, measures.openings | entities.openings)

    def first(self, axis: int, id: str) -> Label:
        return self._first[axis, id]

    def measure_at(self, tokens: list[Token], first: int) -> tuple[int, list[str]]:
        """The longest of the measures' labels that starts at a token, and where it ends."""
        last, names = _longest(self._measures.spelt, tokens, first)
        # The number three is no "threes".
        return (
            (first, [])
            if not names or (last == first + 1 and tokens[first].kind == "FIGURE")
            else (last, names)
        )

    def in_title(self, token: Token) -> bool:
        return any(how for _, _, how in self.hits(token, [self.title]))

    def explains(self, token: Token) -> bool:
        """Whether the table uses the word for itself as a whole."""
        return any(self.hits(token, [self.title, self._notes]))

    def hits(self, token: Token, within: Iterable[Index] | None = None) -> Iterator[tuple[Label, int, int]]:
        """The labels that a word may be of, each with the words that it answers for, and how.

        That is 2 as spelt, 1 by meaning, and 0 as a hint.
        """
        if token.kind == "NAME":
            yield from () if within else self._name_hits(token)
            return
        keys = [(token.key, 2), *((f"={name}", int(bool(mode))) for name, mode in token.classes)]
        keys += [(key, 1) for key in self._short_forms(token)]
        for index in within or self._indexes:
            for key, how in keys:
                for label, mask in index.postings.get(key, ()):
                    if not label.proper or token.capital or not token.key[:1].islower():
                        yield label, mask, how

    def _name_hits(self, name: Token) -> Iterator[tuple[Label, int, int]]:
        yield from ((label, (1 << len(label.words)) - 1, 2) for label in self._exact[name.key])
        # A company may be called Cash.
        measures = () if name.value == "owner" else self._measures.postings.get(stem(name.key.lower()), ())
        yield from ((label, mask, 2) for label, mask in measures if label.required == mask)

    def _short_forms(self, token: Token) -> list[str]:
        """The keys under which a label may hold a word's initials, its start, or its place (Chilean)."""
        key = token.key
        if not token.capital or token.kind != "WORD" or key in self._keys:
            return []
        if token.value == "initials":
            return [f"#{key.replace('&', '')}"]
        places = [f"{key.removesuffix(end)}~" for end in ("ian", "an", "es", "ish", "") if key.endswith(end)]
        return [f"{key[:3]}+", f"{key[:4]}+", *places] if len(key) > 5 else places

    def mark(self, tokens: list[Token]) -> None:
        """Says which tokens are words of a label, whatever else they could be."""
        known, pairs, run, count = self._keys, self._pairs, 0, len(tokens)
        for i, token in enumerate(tokens):
            key = token.key
            if token.kind == "NAME":
                token.named = True
            elif key in known:
                self._mark_whole(tokens, i)
                token.named = token.named or self._is_word(token, i)
            elif token.kind in GRAMMAR:
                self._mark_whole(tokens, i)
            elif token.capital and token.kind == "WORD":
                token.named = token.named or any(form in known for form in self._short_forms(token))
                self._mark_spelt_out(tokens, i)
            if token.classes and not token.named and any(f"={name}" in known for name, _ in token.classes):
                token.named = token.kind != "FIGURE" or token.classes[0] in at(tokens, i + 1).classes
                # In a report, "all six" is not "the whole group".
                token.named = token.named and not (self._declared and token.kind == "EVERY")
            if i + 1 == count or (key, tokens[i + 1].key) not in pairs:
                if i > run:
                    self._mark_run(tokens[run : i + 1])
                # "Average" is a label's own word if it stands before one.
                if run and tokens[run - 1].kind == "MEAN" and tokens[run - 1].key in known:
                    tokens[run - 1].named |= tokens[run].named
                run = i + 1

    def _is_word(self, token: Token, place: int) -> bool:
        kind = token.kind
        # A capital says little at the start of a sentence.
        may_be = (
            kind in _MAY_OPEN
            if token.capital and not place
            else token.capital or (kind in _MAY_OPEN and kind != "MOVE")
        )
        if token.han or not may_be or kind in _NEVER_WORDS:
            return False
        if token.key == self._noun and kind == "WORD" and not token.classes:
            token.kind = "CLASS"
        # A column headed "Year" does not make a label of "a year".
        return any(self.hits(token, self._indexes if kind == "SPAN" else self._searched))

    def _mark_spelt_out(self, tokens: list[Token], first: int) -> None:
        """United Parcel Service, where the label has UPS."""
        run = list(takewhile(lambda token: token.capital and token.key, tokens[first : first + 5]))
        if len(run) > 2 and not run[0].named and (key := stem("".join(t.key[0] for t in run))) in self._keys:
            for token in run:
                token.key, token.named = key, True

    def _mark_whole(self, tokens: list[Token], first: int) -> None:
        for labels in self._wholes:
            if tokens[first].key in labels:
                last, alone = _longest(labels, tokens, first)
                for token in tokens[first:last]:
                    token.named, token.kind = True, "WORD" if alone else token.kind

    def _mark_run(self, run: list[Token]) -> None:
        """Words that stand side by side as they do in some label."""
        while run and run[0].kind in GRAMMAR and tuple(t.key for t in run[:2]) not in self.names.openings:
            run = run[1:]
        while run and run[-1].kind in GRAMMAR and tuple(t.key for t in run) not in self.names.openings:
            run = run[:-1]
        if len(run) > 1 and any(token.kind == "WORD" or token.kind in SOFT for token in run):
            for token in run:
                token.named = True


def _longest(node: Trie, tokens: list[Token], first: int) -> tuple[int, Any]:
    """Where the longest phrase from a token ends, and what it holds."""
    last, found = first, (first, None)
    while last < len(tokens) and (node := node.get(tokens[last].key or "\0", {})):
        last += 1
        found = (last, node[""]) if "" in node else found
    return found
