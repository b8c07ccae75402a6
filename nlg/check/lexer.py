"""Splits text into sentences of tokens, taking the longest reading at each place."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from nlg.check import figures
from nlg.check.lexicon import ATOM, HAN, Trie, fold, insert, phrases, stem
from nlg.check.tokens import NONE_OF, Figure, Token
from nlg.languages import READ, reading_of
from nlg.languages.reading import Reading
from schemas.legend import Legend

_PARAGRAPH = re.compile(r"(?:[^\S\n]*\S[^\n]*\n?)+")
_BULLET = re.compile(r"(?m)^[^\S\n]*(?:\d{1,2}[.)、]|[-*•+]|#+)[^\S\n]")
_SPACING = re.compile(r"\s{2,}|[^\S \n]|[\u200b-\u200f\u00ad\ufeff]+")
_DIGITS = re.compile(r"(?:\d{1,3}(?:,\d{3}){1,12}|\d{1,40}|(?=\.))(?:\.\d{1,40})?")
_SCORE = r"(\d{1,9}(?:\.\d{1,9})?)"
_PAIR = re.compile(rf"{_SCORE}(?: ?- ?(for|of) ?- ?| ?- ?|[:比]){_SCORE}(?: ?- ?{_SCORE})?(?![.,]?\d)")
_RUN_ON = re.compile(r"[a-z\d]*")
_CHINESE_YEAR = re.compile(r"\d{4}年")
_ABBREVIATIONS = {"vs", "approx", "yr", "no", "st", "mr", "mrs", "dr"}
_SUFFIXES = {"inc", "corp", "co", "ltd", "jr", "sr"}
_BEFORE_A_SUBJECT = {"STOP", "COMMA", "AT", "IN", "CLASS"}
_ENDS_A_LINE = {"FIGURE", "TIME", "PAIR", "CLOSE", "WORD"}
# Work within a sentence is not all linear, so one that never ends is cut.
_LONGEST_SENTENCE = 300


class Names(NamedTuple):
    """What the lexer must know of the evidence's labels."""

    exact: Mapping[str, Sequence[str]] = {}
    """Names that are matched letter for letter, the longest first, by their first atom."""
    openings: Collection[tuple[str, ...]] = ()
    """The first two characters of Chinese labels, so that 比重庆 is not read as 比重."""

    @classmethod
    def of(cls, names: Iterable[str], openings: Collection[tuple[str, ...]]) -> "Names":
        exact: dict[str, list[str]] = {}
        for name in sorted(names, key=len, reverse=True):
            if first := ATOM.match(fold(name)):
                exact.setdefault(first[0], []).append(name)
        return cls(exact, openings)


_NO_NAMES = Names()


class Lexer:
    def __init__(self, legend: Legend) -> None:
        self._phrases = phrases(legend)
        self._readings = [reading_of(code) for code in READ]
        self._starts = frozenset().union(*(r.number_starts | r.period_starts for r in self._readings))
        self.qualifiers = {group.means for group in legend.synonyms if group.kind == "qualifier"}
        self._synonyms: Trie = {}
        for group in legend.synonyms:
            for mode, words in (
                (1, group.words),
                (-1, group.negative),
                (0, group.hints),
                (NONE_OF, group.none),
            ):
                for keys in (tuple(token.key for token in self._scan(phrase, _NO_NAMES)) for phrase in words):
                    insert(self._synonyms, keys).setdefault("", []).append((group.means, mode))
        self._synonyms.pop("", None)

    def tokens(self, text: str, names: Names = _NO_NAMES) -> list[Token]:
        """One paragraph or label."""
        plain = _SPACING.sub(_one_space, text)
        tokens = figures.assemble(self._scan(plain, names))
        self._classify(tokens)
        if len(plain) != len(text):
            _restore_places(tokens, text)
        return tokens

    def paragraphs(self, text: str, names: Names) -> Iterator[list[list[Token]]]:
        for paragraph in _PARAGRAPH.finditer(text):
            marked = _BULLET.sub(lambda bullet: "。".ljust(len(bullet[0])), paragraph[0])
            sentences: list[list[Token]] = [[]]
            offset = paragraph.start()
            for token in self.tokens(marked, names):
                for part in (token, *token.listed) if offset else ():
                    part.start += offset
                    part.end += offset
                if token.kind == "STOP" or len(sentences[-1]) == _LONGEST_SENTENCE:
                    sentences.append([])
                if token.kind != "STOP":
                    sentences[-1].append(token)
            yield [sentence for sentence in sentences if sentence]

    def _scan(self, original: str, names: Names) -> list[Token]:
        lined = fold(original)
        text = lined.replace("\n", " ")
        readings = self._readings if not text.isascii() and HAN.search(text) else self._readings[:1]
        atoms = [(atom[0], *atom.span()) for atom in ATOM.finditer(lined)]
        tokens: list[Token] = []
        trie, starts, (exact, openings), done = self._phrases, self._starts, names, 0
        for i, (word, start, end) in enumerate(atoms):
            if start < done:
                continue
            token = None
            if node := trie.get(word):
                token = _longest_phrase(node, atoms, i)
                if (
                    token
                    and openings
                    and token.end == start + 2
                    and tuple(text[start + 1 : start + 3]) in openings
                ):
                    token = _longest_phrase(node, atoms[i : i + 1], 0) if "" in node else token
            digit = word[-1].isdigit() and word.isascii()
            if digit or word in starts:
                token = _longest_number(token, text, original, atoms[i], readings)
            if word in exact and (name := _name(exact[word], original, start, tokens)):
                token = name if token is None or name.end >= token.end else token
            if token is None:
                token = _other(word, start, end)
            if _runs_on(token, text):
                end = _RUN_ON.match(text, token.end).end()  # type: ignore[union-attr]
                token = Token(start, end, "UNREADABLE", text[start:end])
            done = token.end
            if original[start].isupper():
                token.capital = True
                if token.kind == "WORD" and text[end - 1 : end + 2] == "s' ":
                    token.value = "owner"
                if token.kind == "WORD" and end - start > 1 and original[start:end].isupper():
                    token.value = "initials"
            if token.kind == "SKIP":
                if word == "'s" and tokens:
                    tokens[-1].value = "owner" if tokens[-1].kind in ("WORD", "NAME") else tokens[-1].value
            elif token.kind in ("DOT", "NEWLINE"):
                if tokens and _ends_sentence(token, tokens[-1], original):
                    tokens.append(Token(start, end, "STOP"))
            else:
                tokens.append(token)
                # A name such as "Apple Inc." shares its full stop with the sentence.
                if (
                    token.kind == "NAME"
                    and text[done - 1] == "."
                    and original[done : done + 2].strip().isupper()
                ):
                    tokens.append(Token(done, done, "STOP"))
        return tokens

    def _classify(self, tokens: list[Token]) -> None:
        synonyms, covered = self._synonyms, 0
        for i, token in enumerate(tokens):
            node, last = synonyms.get(token.key), i
            found = []
            while node:
                last += 1
                if "" in node:
                    found.append((last, node[""]))
                node = node.get(tokens[last].key or "\0") if last < len(tokens) else None
            for last, classes in found:
                # One character of a longer word does not keep its own meaning.
                if not (token.han and last == i + 1 and max(covered, found[-1][0] - 1) > i):
                    for member in tokens[i:last]:
                        # "Impact" is no longer positive in "negative impact".
                        turned = {name for name, mode in member.classes if mode < 0} if covered > i else ()
                        member.classes += tuple(found for found in classes if found[0] not in turned)
            covered = max(covered, found[-1][0]) if found else covered


_LEXERS: dict[str, Lexer] = {}


def lexer_for(legend: Legend) -> Lexer:
    """Legends with the same words share one, since it takes longer to build than a text does to check."""
    words = legend.model_dump_json(
        include={"terms", "synonyms", "flags", "noun", "plural", "nouns", "contest"}
    )
    words += str([meaning.counter for meaning in legend.measures.values() if meaning.counter])
    if words not in _LEXERS:
        if len(_LEXERS) > 32:
            _LEXERS.clear()
        _LEXERS[words] = Lexer(legend)
    return _LEXERS[words]


def _one_space(spacing: re.Match[str]) -> str:
    return "\n" if "\n" in spacing[0] else " " if spacing[0].isspace() else ""


def _restore_places(tokens: list[Token], text: str) -> None:
    widths = [1] * (len(text) + 1)
    for spacing in _SPACING.finditer(text):
        kept = len(_one_space(spacing))
        widths[spacing.start() + kept : spacing.end()] = [0] * (len(spacing[0]) - kept)
    places = [place for place, width in enumerate(widths) if width]
    for token in [part for whole in tokens for part in (whole, *whole.listed)]:
        token.start, token.end = places[token.start], places[max(token.end - 1, 0)] + 1


def _longest_phrase(node: Trie | None, atoms: list[tuple[str, int, int]], first: int) -> Token | None:
    last, entry, reached, start_node = first, None, first, node
    while node:
        if "" in node:
            entry, reached = node[""], last
        last += 1
        while last < len(atoms) and atoms[last][0] == "\n":
            last += 1
        node = node.get(atoms[last][0]) if last < len(atoms) else None
    if entry is None:
        return None
    word, start, end = atoms[first]
    if reached == first:
        return Token(start, end, entry.kind, stem(word), entry.senses.get(entry.kind), entry.senses)
    if "SIGN" in entry.senses and len(word) == 1 and atoms[first + 1][1] > end:
        # "A $5 million loss" is not in Australian dollars.
        return _longest_phrase(start_node, atoms[first : first + 1], 0)
    key = " ".join(stem(atom[0]) for atom in atoms[first : reached + 1] if atom[0] != "\n")
    return Token(start, atoms[reached][2], entry.kind, key, entry.senses.get(entry.kind), entry.senses)


def _longest_number(
    best: Token | None, text: str, original: str, atom: tuple[str, int, int], readings: list[Reading]
) -> Token | None:
    word, start, end = atom
    reached, digit = best.end if best else start, word[-1].isdigit()
    if digit and end > reached:
        if _DIGITS.fullmatch(word):
            best = Token(start, end, "FIGURE", word, figures.from_digits(word))
        else:
            best = Token(start, end, "UNREADABLE", word)
        reached = end
    for reading in readings:
        if (digit or word in reading.number_starts) and (spelt := reading.scan_number(text, start)):
            stop, (kind, number, step, unit, hedge) = spelt
            if stop > reached:
                figure = Figure(number, step, unit, hedge)
                if kind == "FRACTION":
                    kind, figure = "FIGURE", Figure(number, Fraction(), "percent", "fraction")
                best, reached = Token(start, stop, kind, text[start:stop].replace("-", " "), figure), stop
    for reading in readings:
        if (digit or word in reading.period_starts) and (period := reading.scan_period(text, start)):
            stop, when = period
            # "May" and "March" are also verbs.
            verb = stop == end and when.month and word.isascii() and not original[start].isupper()
            if stop >= reached and not verb and (digit or stop > reached or not best):
                senses = {"FIGURE": best.value} if best and best.end == stop else {}
                key = " ".join(text[start:stop].replace("-", " ").split())
                best, reached = Token(start, stop, "TIME", key, when, senses), stop
    if digit and (pair := _PAIR.match(text, start)) and pair.end() > reached:
        parts = tuple(figures.from_digits(part) for part in (pair[1], pair[3], pair[4]) if part)
        places = [pair.span(group) for group in (1, 3, 4) if pair[group]]
        members = [Token(*place, "FIGURE", "", part) for place, part in zip(places, parts, strict=True)]
        best = Token(start, pair.end(), "PAIR", pair[0].replace(" ", ""), bool(pair[2]))
        best.listed = members
    return best


def _name(names: Sequence[str], original: str, start: int, before: list[Token]) -> Token | None:
    for name in names:
        end = start + len(name)
        # A subject that goes by its number is one only where a subject can stand.
        if name.isdigit() and (
            original[end : end + 1] == "%" or (before and before[-1].kind not in _BEFORE_A_SUBJECT)
        ):
            continue
        runs_on = (
            name[-1].isascii() and original[end : end + 1].isascii() and original[end : end + 1].isalnum()
        )
        if original[start:end].replace("\n", " ") == name and (
            not runs_on or _CHINESE_YEAR.match(original, end)
        ):
            return Token(start, end, "NAME", name)
    return None


def _other(word: str, start: int, end: int) -> Token:
    if word.isalpha() or len(word) > 1:
        return Token(start, end, "WORD", stem(word), "verb" if word.endswith(("ed", "ing", "ly")) else None)
    if not word.isnumeric():
        return Token(start, end, "SKIP")
    if "FRACTION" in unicodedata.name(word, ""):
        part = Fraction(unicodedata.numeric(word)).limit_denominator(16)
        return Token(start, end, "FIGURE", word, Figure(part, Fraction(), "percent", "fraction"))
    return Token(start, end, "UNREADABLE", word)


def _runs_on(token: Token, text: str) -> bool:
    """Letters and digits in one word, as in 76ers or Q5, that make no figure."""
    after = text[token.end : token.end + 1]
    if not after.isalnum() or not after.isascii() or not text[token.end - 1].isascii():
        return False
    if _CHINESE_YEAR.match(text, token.end):
        return False
    if after.isdigit():
        return text[token.end - 1].isalpha() and "SIGN" not in token.senses and token.kind != "NAME"
    return text[token.end - 1].isdigit() and not figures.SUFFIX.match(text, token.end)


def _ends_sentence(mark: Token, before: Token, original: str) -> bool:
    following = original[mark.end : mark.end + 2]
    if mark.kind == "NEWLINE":
        ends_line = before.kind in _ENDS_A_LINE or "SCALE" in before.senses or "UNIT" in before.senses
        return ends_line and not before.capital and following[:1].isupper()
    if before.key in _SUFFIXES:
        return not following.strip() or following.strip().isupper()
    initial = before.capital and before.end - before.start == 1 and before.end == mark.start
    return not following[:1].isalnum() and not initial and before.key not in _ABBREVIATIONS
