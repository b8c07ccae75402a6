"""What a heading's words say."""

import re
import unicodedata
from collections.abc import Container
from functools import cache, lru_cache
from itertools import count
from keyword import iskeyword
from pathlib import Path

import yaml

from jobs.tables.dates import every_pack, table_lexer
from jobs.tables.grid import single_spaced
from jobs.tables.headings import Heading, read_heading
from schemas.vocabulary import Synonyms

_JOINS = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z\d])|(?<=[a-z]{2})\.(?=[a-z]{2})")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_patterns()[name].replace("| ", "|"), re.IGNORECASE)


@cache
def _patterns() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def parted(text: str) -> str:
    return " ".join(_JOINS.sub(" ", text).split())


def says(name: str, text: str) -> bool:
    return bool(pattern(name).search(in_english(parted(text))))


@cache
def _foreign() -> tuple[re.Pattern[str], dict[str, str]]:
    groups = yaml.safe_load(Path(__file__).with_name("english.yaml").read_bytes())
    english = {word: meaning for meaning, words in groups.items() for word in words}
    words = "|".join(map(re.escape, sorted(english, key=len, reverse=True)))
    return re.compile(rf"\b(?:{words})\b", re.IGNORECASE), english


@lru_cache(maxsize=10_000)
def in_english(text: str) -> str:
    finder, english = _foreign()
    return finder.sub(lambda word: english.get(word[0].lower(), word[0]), text.replace("’", "'"))


@cache
def heading(text: str) -> Heading:
    return read_heading(text, table_lexer())


def known_as(text: str) -> list[Synonyms]:
    """The vocabulary's kinds of quantity that the text names."""
    classes = heading(in_english(parted(text))).classes
    groups = (group for group in every_pack().synonyms if group.means in classes)
    return [
        group for group in groups if group.kind != "qualifier" and (group.kind or group.flow or group.good)
    ]


def in_prose(text: str) -> str:
    """As written in mid-sentence: in small letters but for abbreviations, and in English if that is known."""
    text = single_spaced(parted(re.sub(r"[{}]", " ", text))).strip(" -:,*")
    if in_english(text) != text:
        # Half a translation would read worse than none.
        if not text.isascii() and re.search(r"\w", _foreign()[0].sub("", text.replace("’", "'"))):
            return text
        text = in_english(text)
    words = text.split()
    shouted = text.isupper() and any(len(word) > 4 for word in words)
    words = [word.lower() if shouted or word[1:] == word[1:].lower() else word for word in words]
    return " ".join(word.upper() if says("abbreviation", word) else word for word in words)


def identifier(text: str, taken: Container[str], otherwise: str) -> str:
    """A name for a measure or a breakdown that is not in `taken`."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    stem = "_".join(re.findall(r"[a-z][a-z0-9]*", parted(text).lower())[-4:])
    stem = stem if stem and text.isascii() and not iskeyword(stem) else otherwise
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}") not in taken)
