"""An index of labels, by their words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise, takewhile

from nlg.check.lexer import Lexer
from nlg.check.lexicon import Trie, insert
from nlg.check.tokens import Token, kind_set
from schemas.legend import Legend

WHO, WHAT = 0, 1
GRAMMAR = kind_set("OF IN AND OR TO FROM BY AT AS ARTICLE COMMA COLON SLASH OPEN CLOSE WITH BREAK VS AMONG")
SOFT = kind_set("PLAIN CLASS BE PRONOUN EVERY SUM SPAN BASIS")
_LEADS = ("IN", "AT", "FROM", "AFTERWARDS")
TOTAL = "total"


def is_soft(token: Token) -> bool:
    """A word that may be left out of a label, or added to it, and change nothing."""
    if token.classes:
        return all(name == TOTAL or not mode for name, mode in token.classes) and (
            token.kind != "WORD" or any(name == TOTAL for name, _ in token.classes)
        )
    return token.kind in SOFT


def says_total(words: Iterable[Token]) -> bool:
    return any(name == TOTAL for word in words for name, _ in word.classes)


@dataclass(eq=False, slots=True)
class Label:
    axis: int
    id: str
    words: list[Token]
    required: int
    """A bit for each word that tells it from others."""
    proper: bool = False
    """A name, whose words count only with their capitals."""
    negative: bool = False
    joined: bool = False
    """It joins two things, as "sales and marketing" does."""
    bracketed: bool = False
    pairs: frozenset[tuple[str, str]] = frozenset()
    classes: dict[str, set[int]] = field(default_factory=dict)
    sides: tuple[Token, Token] | None = None
    """The word beside its brackets and the first within them, as in "income (expense)"."""


class Index:
    def __init__(self) -> None:
        self.labels: list[Label] = []
        self.postings: dict[str, list[tuple[Label, int]]] = {}
        """By key, the labels that hold it, each with the bits of the words that it answers for."""
        self.whole: Trie = {}
        self.spelt: Trie = {}
        """The measures by their exact words, with or without a first preposition."""
        self.pairs: set[tuple[str, str]] = set()
        self.openings: set[tuple[str, ...]] = set()
        """The pairs that begin a Chinese label, where a character such as 上 is no preposition."""

    def add(
        self, axis: int, id: str, tokens: list[Token], proper: bool = False, negative: bool = False
    ) -> Label:
        words: list[Token] = []
        required = depth = 0
        # "Stores" is a measure like any other if it is all that a label says.
        head = list(takewhile(lambda token: token.kind != "OPEN", tokens))
        kinds_alone = ("CLASS", "PLAIN") if len(head) == len(tokens) else ("CLASS",)
        alone = all(token.kind in kinds_alone and not token.classes for token in head)
        for i, token in enumerate(tokens):
            # What follows "net of" may be left out, as if it were in brackets.
            net_of = i > 1 and (tokens[i - 1].key, token.key) == ("net", "of")
            depth += (token.kind == "OPEN" or net_of) - (token.kind == "CLOSE")
            if alone and token in head:
                token.kind = "WORD"
            if token.kind not in GRAMMAR or token.classes or len(tokens) == 1:
                required |= (not depth and (proper or not is_soft(token))) << len(words)
                words.append(token)
        keys = tuple(token.key for token in tokens)
        pairs = frozenset(pairwise(keys))
        kinds = {token.kind for token in tokens}
        label = Label(axis, id, words, required, proper, negative, "AND" in kinds, "OPEN" in kinds, pairs)
        label.sides = _sides(tokens) if label.bracketed else None
        bits: dict[str, int] = {}
        for i, word in enumerate(words):
            bits[word.key] = bits.get(word.key, 0) | 1 << i
            for name, mode in word.classes if not proper or word.capital else ():
                if mode:
                    bits[f"={name}"] = bits.get(f"={name}", 0) | 1 << i
                    label.classes.setdefault(name, set()).add(mode)
        for key, mask in (*bits.items(), *_initials(words, required)):
            self.postings.setdefault(key, []).append((label, mask))
        if not proper:
            self.pairs |= pairs
            self.openings |= {keys[:2]} if tokens and tokens[0].han else set()
            if any(token.kind not in GRAMMAR for token in tokens):
                insert(self.whole, keys)[""] = alone and head == tokens
            if alone and 0 < len(head) < len(tokens):
                insert(self.whole, keys[: len(head)])[""] = True
        if axis == WHAT:
            for start in (0, 1) if keys[1:] and tokens[0].kind in _LEADS else (0,):
                insert(self.spelt, keys[start:]).setdefault("", []).append(id)
        self.labels.append(label)
        return label


def _sides(tokens: list[Token]) -> tuple[Token, Token] | None:
    opening = next(i for i, token in enumerate(tokens) if token.kind == "OPEN")
    closing = next((i for i, token in enumerate(tokens) if token.kind == "CLOSE"), len(tokens))
    around = (*reversed(tokens[:opening]), *tokens[closing:])
    beside = next((token for token in around if token.kind not in GRAMMAR and not is_soft(token)), None)
    return (beside, tokens[opening + 1]) if beside and opening + 1 < closing else None


def _initials(words: Sequence[Token], required: int) -> Iterator[tuple[str, int]]:
    """A label may go by its initials, and a word of it by more letters than the label gives."""
    told = [i for i in range(len(words)) if required >> i & 1 and not words[i].han][:6]
    for first, last in combinations(range(len(told)), 2):
        if not first or last == len(told) - 1:
            run = told[first : last + 1]
            yield "#" + "".join(words[i].key[:1] for i in run), sum(1 << i for i in run)
    for i, word in enumerate(words):
        if word.capital and word.kind == "WORD":
            if len(words) > 1 and 3 <= len(short := word.key.partition("'")[0]) <= 4:
                yield f"{short}+", 1 << i
            yield from ((f"{word.key[:end]}~", 1 << i) for end in (None, -1, -2) if len(word.key[:end]) > 3)


def measure_labels(legend: Legend, lexer: Lexer) -> Index:
    index = Index()
    for name, meaning in legend.measures.items():
        for text in dict.fromkeys((meaning.label, *meaning.synonyms)):
            index.add(WHAT, name, lexer.tokens(text))
        if meaning.negative:
            index.add(WHAT, name, lexer.tokens(meaning.negative), negative=True)
    return index
