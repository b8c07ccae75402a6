"""A language's composing file: what the model is told, and the words that its sentences are held to."""

import re
from functools import cache

import yaml

from nlg.languages import language_of
from schemas.base import Model


class Style(Model):
    instruction: str
    examples: list[tuple[str, str]]
    letters: str
    """The characters of free words, as the inside of a GBNF class."""
    times: str
    """After a quotient, makes it a multiple and not a percentage."""
    judgement: re.Pattern[str]
    """Inferences and judgements that assert no figure, so that the checker passes over them."""
    opinion: re.Pattern[str]
    """Words that are plain in a person's sentence, but that a model uses to imply more than it knows."""
    clumsy: re.Pattern[str]
    """Slips of grammar that the checker would read past."""
    main_clause: re.Pattern[str]
    """Matches a stretch between commas that can stand as a sentence."""
    contrasts: dict[str, str]
    """Links that set two clauses against each other, and the plain link for each."""
    aside: re.Pattern[str]
    """Looks ahead at a phrase that a sentence can do without, which is its first group.

    The second is its preposition, if it has one.
    """

    def opinions(self, text: str) -> list[str]:
        return [*self.judgement.findall(text), *self.opinion.findall(text)]


@cache
def style_of(language: str) -> Style:
    path = language_of(language).prompt.with_name("compose.yaml")
    return Style.model_validate(yaml.safe_load(path.read_bytes()))
