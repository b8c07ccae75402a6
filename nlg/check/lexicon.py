"""Every word and phrase that the checker knows before it meets a table."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import yaml

from nlg.check.tokens import ADVERBS, kind_set
from nlg.languages import READ, reading_of
from schemas.fact import SUBJECT
from schemas.legend import Legend
from schemas.vocabulary import Size, Term

_HAN = "\u3400-\u9fff"
_LETTER = rf"[^\W\d_{_HAN}²³¹¼-¾\u2070-\u218f\u2460-\u24ff]"
ATOM = re.compile(
    r"(?:[a-z]\.){2,}|[a-z]{1,3}&[a-z]{1,2}\b"  # U.S., R&D
    r"|[a-z]{1,7}(?=n't)|n't|'(?:s|ll|ve|re)\b"
    rf"|{_LETTER}+(?:'(?!(?:s|ll|ve|re)\b){_LETTER}+)*"
    r"|\d+(?:[.,]\d+)*|(?<![\w.])\.\d+"
    r"|-(?= ?[\d.$€£¥(]|(?<![a-z]-)[a-z]{1,3} ?[$¥\d])"  # A hyphen counts only where it may be a minus.
    r"|\n|[^\s*_#\"'`“”«»《》「」-]"
)
HAN = re.compile(f"[{_HAN}]")
_PUNCTUATION = {
    "COMMA": ",，—",
    "BREAK": ";|",
    "COLON": ":",
    "OPEN": "([",
    "CLOSE": ")]",
    "STOP": "。!?",
    "DOT": ".",
    "DASH": "-",
    "PLUS": "+",
    "SLASH": "/",
    "NEWLINE": "\n",
}
# Kinds that count only beside a number, or only in a contest.
_DEPENDENT = ADVERBS | kind_set(
    "HEDGE AFTER SCALE LETTER UNIT SIGN MINUS POINT RECENT PLAY AWAY PIECE PEAK TOWARDS "
    "STATE PLACES CAPTION NUMBERED NARROWS COUNTER RATIO TALK GETS CLOSES CREDIT REVERSES BUDGETED "
    "IN_ORDER CUMULATIVE PART SUPPLIES ALTERS"
)
_PLAIN_ALONE = {"HEDGE", "AFTER", "PIECE", "AWAY"}
_FIRST = ("SKIP", "LIMIT", "VS", "NUMBER", "MULTIPLE", "DIGITS", "ZERO", "MOVE")
_MOVES = {"up": 1, "down": -1}

Trie = dict[str, Any]
"""By the next word. The empty key holds what the phrase so far means."""


class Move(NamedTuple):
    direction: int
    size: Size | None = None
    gap: bool = False
    verb: bool = False
    """This form cannot be a noun."""
    past: bool = False
    """It takes what is compared as its object, as "above" does."""
    pace: bool = False
    better: bool = False


_COMPARATIVES = {
    "MORE": Move(0),
    "PAST": Move(0, past=True),
    "PACE": Move(0, pace=True),
    "OUTRUN": Move(0, past=True, pace=True),
    "BETTER": Move(0, better=True),
}


class Entry(NamedTuple):
    kind: str
    senses: dict[str, Any]


@lru_cache(maxsize=4096)
def _fold(character: str) -> str:
    if character in "，…" or unicodedata.category(character) == "No":
        return character
    if unicodedata.category(character) == "Pd" or character == "\N{MINUS SIGN}":
        return character if character == "—" else "-"
    if character in "\N{RIGHT SINGLE QUOTATION MARK}\N{LEFT SINGLE QUOTATION MARK}":
        return "'"
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    plain = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return plain.lower() if len(plain.lower()) == 1 else character


def fold(text: str) -> str:
    """Lower case, without accents or full-width forms, and no longer or shorter."""
    if text.isascii():
        return text.lower()
    return "".join(map(_fold, re.sub("(?<=[０-９])，(?=[０-９]{3})", ",", text)))


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).replace(".", "") if len(word) > 1 else word
    return word if len(word) < 4 else reading_of(READ[0]).stem(word)


def _spellings(phrase: str, language: str) -> Iterator[str]:
    if found := re.match(r"(.*?)(\w+)\+(.*)", phrase):
        return (f"{found[1]}{word}{found[3]}" for word in reading_of(language).inflect(found[2]))
    return iter([phrase])


@cache
def cues() -> list[tuple[str, str, Any]]:
    cues: list[tuple[str, str, Any]] = [
        (mark, kind, None) for kind, marks in _PUNCTUATION.items() for mark in marks
    ]
    for language in READ:
        for name, phrases in yaml.load(reading_of(language).cues.read_bytes(), yaml.CBaseLoader).items():
            kind, _, said = name.partition(" ")
            meant: Any = _MOVES.get(said, said)
            if kind in _COMPARATIVES:
                kind, meant = "MOVE", _COMPARATIVES[kind]._replace(direction=meant)
            cues += [(text, kind, meant) for one in phrases.split(", ") for text in _spellings(one, language)]
    return cues


def _term(term: Term) -> Iterator[tuple[str, str, Any]]:
    also = (text for phrase in term.also for text in _spellings(phrase, term.language))
    for text in filter(None, (*(term.verb or ()), term.noun, term.phrase, *also)):
        if term.sense in _MOVES:
            past_form = term.verb and text == term.verb[2]
            verb = bool(past_form or HAN.match(text)) or text.split()[0].endswith(("ed", "ing"))
            yield text, "MOVE", Move(_MOVES[term.sense], term.size, term.gap, verb)
        else:
            yield text, "SWING" if term.sense == "swing" else "PLAY", term


def phrases(legend: Legend) -> Trie:
    own: list[tuple[str, str, Any]] = [(flag.label, "LIMIT", flag.label) for flag in legend.flags.values()]
    nouns = {SUBJECT: legend.noun_of(SUBJECT), **legend.nouns}
    own += [(word, "CLASS", level) for level, noun in nouns.items() for word in (noun.one, noun.many) if word]
    counters = [meaning.counter for meaning in legend.measures.values() if meaning.counter]
    own += [(counter, "PLAIN", None) for counter in counters]
    called = [text for text, kind, _ in cues() if kind == "FLAG"]
    own += [(f"{rule.title} {word}", "FLAG", name) for name, rule in legend.flags.items() for word in called]
    roles = legend.contest.roles if legend.contest else {}
    own += [(word, "ROLE", name) for name, role in roles.items() for word in role.words]
    terms = (entry for term in legend.terms for entry in _term(term) if legend.contest or entry[1] != "PLAY")
    meanings: dict[tuple[str, ...], dict[str, Any]] = {}
    for text, kind, meant in (*own, *terms, *(cue for cue in cues() if cue[1] != "FLAG")):
        words = tuple(word for word in ATOM.findall(fold(text)) if word != ".") or (text,)
        senses = meanings.setdefault(words, {})
        if kind == "PLAY":
            senses.setdefault(kind, {}).setdefault(meant.sense, meant)
        # Where a measure is counted in mm, that is not a million.
        elif not (kind in ("SCALE", "LETTER") and text in counters):
            senses.setdefault(kind, meant)
    trie: Trie = {}
    for words, senses in meanings.items():
        kinds = (*filter(senses.__contains__, _FIRST), *(kind for kind in senses if kind not in _DEPENDENT))
        insert(trie, words)[""] = Entry(
            next(iter(kinds), "PLAIN" if senses.keys() & _PLAIN_ALONE else "WORD"), senses
        )
    trie.pop("", None)
    return trie


def insert(trie: Trie, keys: tuple[str, ...]) -> Trie:
    for key in keys:
        trie = trie.setdefault(key, {})
    return trie
