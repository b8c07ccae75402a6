"""Finds the figures in a report, and says whether each is an honest rounding of an expected one."""

import csv
import re
from fractions import Fraction
from typing import NamedTuple

import yaml

_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "万亿": 10**12, "亿": 10**8, "万": 10**4}
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_WORDS = {word: n for words in (_COUNTS, _PLACES) for n, word in enumerate(words, 1)}
_FIGURE = re.compile(
    r"(?P<minus>(?<!\d)-)?\$?(?P<whole>\d+(?:,\d{3})*)(?:\.(?P<decimals>\d+))?"
    rf" ?(?P<scale>{'|'.join(_SCALES)})?(?P<unit>%|percentage|个百分点)?|\b(?P<word>{'|'.join(_WORDS)})\b",
    re.IGNORECASE,
)
_DIRECTION = re.compile(
    r"\b(?:(?P<up>rose|ris(?:es?|ing)|up|increas\w+|gr[eo]w[ns]?|climb\w*|jump\w*|surg\w+|widen\w*|added|above"
    r"|improv\w+)|worsen\w*"
    r"|fell|fall\w*|down|declin\w+|drop\w*|decreas\w+|tumbl\w+|slump\w*|slip\w*|dip\w*|narrow\w*|shr[au]nk|below)\b"
    r"|(?P<zh>增长|增加|上升|提高|回升|增幅|上涨)|下降|减少|回落|降幅|下跌",
    re.IGNORECASE,
)


class Expected(NamedTuple):
    value: Fraction
    unit: str = ""
    """`%`, or empty for an amount or a count."""
    is_change: bool = False
    """The text may give its size, with its direction in words."""


class Shown(NamedTuple):
    found: re.Match
    value: Fraction
    step: Fraction
    unit: str
    direction: int

    def fits(self, expected):
        if self.unit != expected.unit:
            return False
        # A growth rate may also stand alone, with its sign.
        sign = self.direction if expected.is_change and self.direction and self.value >= 0 else 1
        return abs(expected.value - sign * self.value) <= self.step / 2


def read(path, encoding="utf-8", skip=0, **options):
    lines = path.read_text(encoding).splitlines(keepends=True)[skip:]
    return list(csv.DictReader(lines, skipinitialspace=True, **options))


def read_definition(path):
    """With every value as text, since NO is a team."""
    return yaml.load(path.read_text("utf-8"), yaml.BaseLoader)


def sentences(paragraph):
    return re.split(r"(?<=\.) |(?<=。)", paragraph)


def figures(sentence):
    for found in _FIGURE.finditer(sentence):
        if found["word"]:
            yield Shown(
                found, Fraction(_WORDS[found["word"].lower()]), Fraction(0), "", _direction(sentence, found)
            )
            continue
        decimals = found["decimals"] or ""
        step = Fraction(_SCALES.get(found["scale"], 1), 10 ** len(decimals) * (100 if found["unit"] else 1))
        value = int(found["whole"].replace(",", "") + decimals) * step * (-1 if found["minus"] else 1)
        yield Shown(found, value, step, "%" if found["unit"] else "", _direction(sentence, found))


def _direction(sentence, found):
    """That of the word right after a figure, as in "a 5% rise", or else of the last before it."""
    end = found.end() + len(re.match(r"(?: points?)? ?", sentence[found.end() :])[0])
    after = _DIRECTION.match(sentence, end) if sentence[end : end + 1].isascii() else None
    clause = max(sentence.rfind(mark, 0, found.start()) for mark in (";", "；"))
    word = after or next(reversed(list(_DIRECTION.finditer(sentence, clause + 1, found.start()))), None)
    return 0 if not word else 1 if word["up"] or word["zh"] else -1


def with_names_marked(text, names):
    """Puts a character of its own in each name's place, so that no name is read as a figure or a label."""
    marks = {name.lower(): chr(0xE000 + i) for i, name in enumerate(names)}
    longest_first = sorted(marks, key=len, reverse=True)
    spelt = "|".join(re.escape(name) + r"(?![a-z\d])" * name[-1].isascii() for name in longest_first)
    text = re.sub(rf"(?i)(?:(?<![a-z\d])|(?=[^ -~]))(?:{spelt})", lambda name: marks[name[0].lower()], text)
    return text, {marks[name.lower()]: name for name in names}
