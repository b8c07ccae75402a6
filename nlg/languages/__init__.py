"""A language is one folder, which supplies a `Reading` for the checker and a `Language` for the writers."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from nlg.languages.reading import Reading

if TYPE_CHECKING:
    from nlg.languages.interface import Language

READ = ("en", "zh")


@cache
def language_of(code: str) -> "Language":
    language: Language = import_module(f"{__name__}.{code}.writing").LANGUAGE
    return language


@cache
def reading_of(code: str) -> Reading:
    reading: Reading = import_module(f"{__name__}.{code}.reading").READING
    return reading
