"""Turns what an analyst typed into a checked report, in which each sentence keeps its writer's name."""

import unicodedata

from jobs.store.checkers import checker_for
from jobs.store.database import Database
from schemas.report import Passage, Report, lay_out

LONGEST_TEXT = 20_000


def reword(database: Database, base: Report, headline: str, body: str, author: str) -> Report:
    checker = checker_for(database, base)
    known = {text: old for old in base.passages for text in checker.sentences(old.text, base.evidence)}
    lines = [line for line in map(_tidy, [headline, *body.splitlines()]) if line]
    passages = [
        (known.get(text) or Passage(paragraph=0, text="", author=author)).model_copy(
            update={"paragraph": paragraph, "text": text}
        )
        for paragraph, line in enumerate(lines)
        for text in checker.sentences(line, base.evidence)
    ]
    verdict = checker.check(lay_out(passages)[0], base.evidence)
    return base.model_copy(update={"passages": passages, "author": author, "verdict": verdict})


def _tidy(line: str) -> str:
    """Drops what cannot be seen, since a mark that reverses digits would show a figure never checked."""
    seen = (c for c in line if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split())
