"""English."""

from pathlib import Path

from nlg.languages.en.draft import draft
from nlg.languages.en.fill import fill
from nlg.languages.en.lexer import EnglishLexer
from nlg.languages.en.notes import notes
from nlg.languages.en.numbers import format_figure
from nlg.languages.interface import Language

LANGUAGE = Language(
    draft=draft,
    fill=fill,
    notes=notes,
    format_figure=format_figure,
    lexer=EnglishLexer,
    grammar=Path(__file__).with_name("grammar.lark"),
    prompt=Path(__file__).with_name("prompt.yaml"),
)
