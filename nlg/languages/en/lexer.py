"""Splits English text into sentences of tokens, taking the longest reading at each place."""

import re
from collections.abc import Iterator

from nlg.languages.en import lexicon
from nlg.languages.en.numbers import NumberScanner
from nlg.languages.en.periods import PERIOD, format_period
from nlg.languages.interface import Sense, Token
from schemas.evidence import Evidence
from schemas.legend import Legend

_NEXT = re.compile(r"\S")
_UNKNOWN = re.compile(r"\w+(?:[-'.,]\w+)*|\S")
_STOP = re.compile(r"\.(?!\S)")
_NUMBER_WORD = re.compile(
    r"zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(twen|thir|for|fif)ty"
    r"|(six|seven|eigh|nine)ty|hundreds?|thousands?|(m|b|tr)illions?|dozens?|half|twice|(doub|trip)led?",
    re.IGNORECASE,
)


class EnglishLexer:
    def __init__(self, legend: Legend) -> None:
        self._legend = legend
        self._numbers = NumberScanner(meaning.unit for meaning in legend.measures.values())
        self._phrases = lexicon.collect(
            (text.lower(), kind, sense) for text, kind, sense in lexicon.phrases(legend)
        )
        longest_first = sorted(self._phrases, key=len, reverse=True)
        self._phrase = re.compile("|".join(map(_whole, longest_first)), re.IGNORECASE)
        self._named: tuple[Evidence, lexicon.Lexicon] | None = None

    def sentences(self, text: str, start: int, end: int, evidence: Evidence) -> Iterator[list[Token]]:
        if not self._named or self._named[0] is not evidence:
            self._named = evidence, lexicon.names(self._legend, evidence)
        names = self._named[1]
        sentence: list[Token] = []
        while found := _NEXT.search(text, start, end):
            if _STOP.match(text, found.start()):
                start, stop = found.end(), True
            else:
                token = self._token(text, found.start(), names, evidence)
                sentence.append(token)
                # A name such as "Apple Inc." shares its full stop with the sentence.
                start = token.end
                stop = text[start - 1] == "." and text[start : start + 2].lstrip(" ").isupper()
            if stop and sentence:
                yield sentence
                sentence = []
        if sentence:
            yield sentence

    def _token(self, text: str, at: int, names: lexicon.Lexicon, evidence: Evidence) -> Token:
        readings: list[tuple[int, dict[str, Sense], bool]] = [
            (at + len(name), senses, False)
            for name, senses in names.items()
            if text.startswith(name, at) and not text[at + len(name) : at + len(name) + 1].isalnum()
        ]
        if phrase := self._phrase.match(text, at):
            readings.append((phrase.end(), self._phrases.get(phrase[0].lower(), {}), False))
        if period := PERIOD.match(text, at):
            named = (
                when for when, p in evidence.periods.items() if format_period(p).lower() == period[0].lower()
            )
            readings.append(
                (period.end(), {"DAY" if period["day"] else "PERIOD": Sense(next(named, ""))}, True)
            )
        if number := self._numbers.scan(text, at):
            readings.append((number[0], {number[1]: Sense(figures=number[2])}, True))
        if not readings:
            word = _UNKNOWN.match(text, at)
            assert word
            numeric = any(c.isnumeric() for c in word[0]) or bool(_NUMBER_WORD.fullmatch(word[0]))
            return Token(at, word.end(), {}, numeric)
        end = max(reading[0] for reading in readings)
        longest = [reading for reading in readings if reading[0] == end]
        senses = {kind: sense for reading in longest for kind, sense in reading[1].items()}
        return Token(at, end, senses, all(reading[2] for reading in longest))


def _whole(phrase: str) -> str:
    return re.escape(phrase) + (r"(?![\w-])" if phrase[-1].isalnum() else "")
