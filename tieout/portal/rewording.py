"""Turns what an analyst typed into a checked report, in which each sentence keeps its writer's name."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

from jobs.store.checkers import checker_for
from jobs.store.database import Database
from nlg.check.lexer import Lexer, Names, lexer_for
from schemas.report import Passage, Report, lay_out

LONGEST_TEXT = 20_000
_STOP = re.compile(r"[.!?]['\"”’)]* (?![a-z])|[。！？]+(?![。！？”’）」]) ?")


def reword(database: Database, base: Report, headline: str, body: str, author: str) -> Report:
    checker = checker_for(database, base)
    names = Names.of((name for e in base.evidence.entities for name in (e.name, *e.aliases)), ())
    lexer = lexer_for(checker.legend)
    known = {text: old for old in base.passages for text in _sentences(old.text, lexer, names)}
    lines = [line for line in map(_tidy, [headline, *body.splitlines()]) if line]
    passages = [
        (known.get(text) or Passage(paragraph=0, text="", author=author)).model_copy(
            update={"paragraph": paragraph, "text": text}
        )
        for paragraph, line in enumerate(lines)
        for text in _sentences(line, lexer, names)
    ]
    verdict = checker.check(lay_out(passages)[0], base.evidence)
    return base.model_copy(update={"passages": passages, "author": author, "verdict": verdict})


def _tidy(line: str) -> str:
    """Drops what cannot be seen, since a mark that reverses digits would show a figure never checked."""
    seen = (c for c in line if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split())


def _sentences(line: str, lexer: Lexer, names: Names) -> Iterator[str]:
    """Cut only where the checker also ends a sentence, so that commentary is marked whole."""
    inside = {
        at
        for paragraph in lexer.paragraphs(line, names)
        for tokens in paragraph
        for at in range(tokens[0].start + 1, tokens[-1].end)
    }
    cuts = {stop.end() for stop in _STOP.finditer(line)} - inside
    return (line[start:end].strip() for start, end in pairwise(sorted({0, *cuts, len(line)})))
