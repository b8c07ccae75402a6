"""What a heading's words say."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from itertools import count
from keyword import iskeyword
from pathlib import Path

import yaml

from jobs.tables.dates import every_pack, table_lexer
from jobs.tables.headings import Heading, read_heading
from schemas.vocabulary import Synonyms

_JOINS = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z\d])")


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_patterns()[name].replace("| ", "|"), re.IGNORECASE)


@cache
def _patterns() -> dict[str, str]:
    return dict(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes()))


def parted(text: str) -> str:
    return " ".join(_JOINS.sub(" ", text).split())


def says(name: str, text: str) -> bool:
    return bool(pattern(name).search(parted(text)))


@cache
def heading(text: str) -> Heading:
    return read_heading(text, table_lexer())


def known_as(text: str) -> list[Synonyms]:
    """The vocabulary's kinds of quantity that the text names."""
    classes = heading(parted(text)).classes
    return [g for g in every_pack().synonyms if g.means in classes and g.kind not in (None, "qualifier")]


def in_prose(text: str) -> str:
    """As written in mid-sentence: small letters, but for abbreviations."""
    words = parted(re.sub(r"[{}]", " ", text)).strip(" -:,*").split()
    shouted = text.isupper() and any(len(word) > 4 for word in words)
    return " ".join(word.lower() if shouted or word[1:] == word[1:].lower() else word for word in words)


def plural(noun: str) -> str:
    if not noun.isascii() or noun.endswith("ies"):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", noun) + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def identifier(text: str, taken: Container[str], otherwise: str) -> str:
    """A name for a measure or a breakdown that is not in `taken`."""
    text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    stem = "_".join(re.findall(r"[a-z][a-z0-9]*", parted(text).lower())[-4:])
    stem = stem if stem and text.isascii() and not iskeyword(stem) else otherwise
    return next(name for n in count(1) if (name := stem if n == 1 else f"{stem}_{n}") not in taken)
