"""A language's prompt file: what the model is told, and how the language is set down."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cache

import yaml

from nlg.languages import language_of
from nlg.languages.interface import SLOT
from schemas.base import Model

NEAR_COPY = 0.85
"""The likeness from which a wording counts as its draft."""


class Script(Model):
    """How words are joined. By default, as in English."""

    space: str = " "
    comma: str = ","
    stop: str = "."
    possessive: str = "'s"
    """What may follow a name directly."""
    articles: list[str] = ["the", "a"]

    def words(self, text: str, known: Iterable[str] = ()) -> list[str]:
        """Without spaces to go by, a word is a slot, one of those known, or a character."""
        text = text.lower().replace(self.comma, "").removesuffix(self.stop)
        if self.space:
            return text.split()
        choices = [SLOT.pattern, *map(re.escape, sorted(known, key=len, reverse=True)), r"\S"]
        return [found[0] for found in re.finditer("|".join(choices), text)]

    def likeness(self, a: str, b: str, known: Iterable[str] = ()) -> float:
        """The share of words that two wordings have in common, in order."""
        return SequenceMatcher(None, self.words(a, known), self.words(b, known), autojunk=False).ratio()


class Prompt(Model):
    instruction: str
    examples: list[tuple[str, str]]
    script: Script = Script()
    lead_in: str = "Report:\n"
    """Goes before a passage whose fluency is scored."""


@cache
def prompt_of(language: str) -> Prompt:
    return Prompt.model_validate(yaml.safe_load(language_of(language).prompt.read_bytes()))
