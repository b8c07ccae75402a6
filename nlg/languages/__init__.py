"""A language is one folder, which supplies a `Language`."""

from functools import cache
from importlib import import_module

from nlg.languages.interface import Language


@cache
def language_of(code: str) -> Language:
    language: Language = import_module(f"{__name__}.{code}").LANGUAGE
    return language
