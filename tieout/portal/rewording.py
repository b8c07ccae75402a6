"""Turns what an analyst typed into a checked report, in which each sentence keeps its writer's name."""

import unicodedata

from jobs.store.checkers import checker_for
from jobs.store.database import Database
from nlg.fix.fixing import fix
from schemas.edit import Edit
from schemas.report import Passage, Report, lay_out

LONGEST_TEXT = 20_000
_MOST_MENDED = 50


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


def mended(database: Database, base: Report, edit: Report) -> tuple[Report, list[tuple[str, Edit]]]:
    """With each span edit, after the words that it replaced. A text with many faults is left as it is."""
    if sum(claim.verdict != "supported" for claim in edit.verdict.claims) > _MOST_MENDED:
        return edit, []
    fixed = fix(edit.text, checker_for(database, base), base.evidence)
    headline, _, body = fixed.text.partition("\n\n")
    edits = [(edit.text[one.start : one.end], one) for one in fixed.edits]
    return reword(database, base, headline, body, edit.author or ""), edits


def _tidy(line: str) -> str:
    """Drops what cannot be seen, since a mark that reverses digits would show a figure never checked."""
    seen = (c for c in line if c.isspace() or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return " ".join("".join(seen).split())
