"""Whether a wording is grammatical. The checker reads any text; a model's must also be well made."""

import re
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from itertools import islice, product
from pathlib import Path
from typing import Any

import lark

from nlg.languages.en import syntax_contest, words
from nlg.languages.en.words import Number
from nlg.languages.interface import SLOT
from schemas.calendar import Base
from schemas.fact import SUBJECT
from schemas.legend import Legend
from schemas.report import Draft

_MAX_READINGS = 64
_FUNCTION_WORDS = {
    **{word.upper(): [word] for word in ("the", "to", "from", "by", "at", "in", "on", "of", "for", "with")},
    **{word.upper(): [word] for word in ("and", "but", "then", "while", "its", "which", "before", "after")},
    "A": ["a", "an"],
    "COMMA": [","],
    "OVER": ["over", "against"],
    "AMONG": ["among", "out of"],
    "IN_TERMS_OF": ["in terms of"],
    "COMPARED": words.COMPARED,
    "GROWTH": ["growth"],
    "JOINT": ["joint"],
    "AS": ["as"],
    "STATE": ["newly", "still", "back"],
    **{
        kind: [text for texts in table.values() for text in texts]
        for kind, table in (("BASIS", words.BASES), ("RELATION", words.RELATIONS), ("STEADY", words.STEADY))
    },
}
_VERB_KINDS = {"RECORD": "REPORT", "IMPROVE": "MOVE", "WORSEN": "MOVE"}
_TERM_KINDS = {"up": "MOVE", "down": "MOVE", "trail": "LEAD", "home": "VENUE", "away": "VENUE"}
_SLOT_KINDS = {
    **{"value": "LEVEL", "change": "CHANGE", "before": "FORMER", "limit": "THRESHOLD", "count": "COUNT"},
    **dict.fromkeys(("record", "pace", "streak", "turn", "only", "median", "moved"), "MARK"),
    **{"name": "NAME", "period": "PERIOD", "date": "DAY", "rank": "ORDINAL"},
    **syntax_contest.SLOT_KINDS,
}
_NUMBERS: dict[str, Number] = {"NAME": "singular", "MEMBER": "singular", "SIDE": "plural"}
_SUBJECTS = ("actor", "measure", "side", "member")

Kinds = dict[str, Number | None]
"""What a word can be, each with the number that it has as that."""


class _KindLexer(lark.lexer.Lexer):
    def __init__(self, configuration: Any) -> None:
        pass

    def lex(self, kinds: Any) -> Iterator[lark.Token]:  # type: ignore[override]
        return (lark.Token(kind, str(i)) for i, kind in enumerate(kinds))


@cache
def parser() -> lark.Lark:
    grammar = "".join(path.read_text("utf-8") for path in sorted(Path(__file__).parent.glob("*.lark")))
    return lark.Lark(grammar, lexer=_KindLexer, maybe_placeholders=False)


def well_formed(wording: str, draft: Draft, legend: Legend) -> bool:
    tokens = reader(draft, legend)(wording.removesuffix("."))
    tree = _parse(tuple(tuple(kinds) for kinds in tokens)) if tokens else None
    # "Up 4%, a record high" would speak of the rise.
    if tree is None or re.search(r"\{change\}(?!.*\{value\}).*\{record\}", wording):
        return False
    for clause in (node for node in tree.children if isinstance(node, lark.Tree)):
        roles = [
            (role.data, leaf)
            for role in clause.children
            if isinstance(role, lark.Tree)
            for leaf in role.children
            if isinstance(leaf, lark.Token)
        ]
        numbers = [(role, tokens[int(leaf)][leaf.type]) for role, leaf in roles]
        subject = next((number for role, number in numbers if role in _SUBJECTS), "plural")
        if any(
            number not in (None, subject)
            for role, number in numbers
            if role in ("verb", "move", "swing", "outcome", "lead", "top")
        ):
            return False
    return True


@lru_cache(maxsize=10_000)
def _parse(kinds: tuple[tuple[str, ...], ...]) -> lark.Tree[lark.Token] | None:
    known = {symbol.name for rule in parser().rules for symbol in rule.expansion}
    for reading in islice(
        product(*([kind for kind in options if kind in known] for options in kinds)), _MAX_READINGS
    ):
        try:
            return parser().parse(reading)
        except lark.UnexpectedInput:
            continue
    return None


def reader(draft: Draft, legend: Legend) -> Callable[[str], list[Kinds]]:
    """Gives the kinds of a text's words, or none if it holds a word that was not offered."""
    lexicon: dict[str, Kinds] = {}
    for text, kind, number in _entries(legend):
        lexicon.setdefault(text.lower(), {}).setdefault(kind, number)
    for text in ("for", words.preposition(legend.noun), *re.findall(r"\b(at|in) \{name\}", draft.template)):
        lexicon[text]["WHERE"] = None
    offered = {word for phrase in (*draft.words, ",", "an") for word in phrase.lower().split()}
    phrases = "|".join(map(re.escape, sorted(lexicon, key=len, reverse=True)))
    pattern = re.compile(rf"{SLOT.pattern}('s)?|({phrases})(?![\w-])|\S+")

    def read(wording: str) -> list[Kinds]:
        tokens: list[Kinds] = []
        for found in pattern.finditer(wording.lower().replace(",", " , ")):
            slot, owns, phrase = found.groups()
            if slot and (kind := _SLOT_KINDS.get(slot.rpartition("_")[2], "")):
                tokens.append({"OWNER": None} if owns else {kind: _NUMBERS.get(kind)})
            elif slot:
                tokens.append(lexicon.get(draft.slots[slot].lower(), {}))
            elif phrase and offered >= set(phrase.split()):
                tokens.append(lexicon[phrase])
            else:
                return []
        return tokens

    return read


Entry = tuple[str, str, Number | None]


def _entries(legend: Legend) -> Iterator[Entry]:
    for kind, texts in _FUNCTION_WORDS.items():
        yield from ((text, kind, None) for text in texts)
    yield from (("it", "IT", "singular"), ("they", "IT", "plural"), ("they", "THEY", "plural"))
    yield from ((text, "BE", "singular") for text in ("is", "was"))
    yield from ((text, "BE", "plural") for text in ("are", "were"))
    for kind in words.VERBS:
        for forms in words.verb_forms(kind):
            yield from _verb(_VERB_KINDS.get(kind, kind), forms)
    for term in (term for term in legend.terms if term.written_in(legend.language)):
        kind = _TERM_KINDS.get(term.sense, term.sense.upper())
        yield from _verb(kind, term.verb) if term.verb else ()
        yield from (
            (text, f"{kind}_{part}", None)
            for text, part in ((term.noun, "NOUN"), (term.phrase, "PHRASE"))
            if text
        )
    bases: tuple[Base, ...] = ("year_ago", "prior")
    for base, (kind, spell) in product(
        bases, (("AGO", words.ago), ("PREVIOUS", words.previous), ("ON_ON", words.period_on_period))
    ):
        yield from ((text, kind, None) for text in spell(base, legend))
    yield from ((m.counter, "COUNTER", None) for m in legend.measures.values() if m.counter)
    yield legend.noun, "NOUN", "singular"
    yield legend.plural, "NOUNS", None
    yield from ((flag.label, "LIMIT", None) for flag in legend.flags.values())
    yield from _measures(legend)
    yield from ((text, kind, None) for text, kind in syntax_contest.entries(legend))


def _verb(kind: str, forms: tuple[str, ...]) -> Iterator[Entry]:
    plain, third, past, ing = forms
    yield from ((past, kind, None), (third, kind, "singular"), (plain, kind, "plural"))
    yield from ((plain, f"{kind}_PLAIN", None), (ing, f"{kind}_ING", None))


def _measures(legend: Legend) -> Iterator[Entry]:
    for meaning in legend.measures.values():
        for label in filter(None, (meaning.label, meaning.negative, *meaning.synonyms)):
            if meaning.of == SUBJECT:
                yield (
                    words.bare(label),
                    "THING" if label.startswith("the ") else "MEASURE",
                    words.number_of(label),
                )
