"""Checks a text against tables."""

import json
import re
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable, Sequence
from contextlib import nullcontext, redirect_stdout
from functools import cache
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from jobs.tables.declared import declared_evidence
from jobs.tables.grid import Grid, frame_grid, read_grid
from jobs.tables.infer import infer
from nlg.check.checker import MAX_CHARACTERS, Checker
from nlg.check.lexicon import HAN
from schemas.claim import Span, Verdict
from schemas.definition import LoadedDefinition
from schemas.errors import DataError, UsageError
from schemas.evidence import Evidence
from schemas.load import PACKS, load_definition, load_vocabulary
from schemas.source import Source
from schemas.vocabulary import Synonyms, Vocabulary

if TYPE_CHECKING:
    from pandas import DataFrame

Table: TypeAlias = "str | PathLike[str] | DataFrame"
Tables: TypeAlias = "Table | Sequence[Table]"


@cache
def _every_pack() -> Vocabulary:
    return load_vocabulary(PACKS.values())


def language_in(text: str) -> str:
    """Chinese if it has more Chinese characters than other words."""
    return "zh" if len(HAN.findall(text)) > len(re.findall("[A-Za-z]+", text)) else "en"


def prepare(
    tables: Tables, definition: "str | PathLike[str] | None" = None, language: str | None = None
) -> tuple[Checker, Evidence]:
    """A definition in several languages gives its labels in the one named."""
    given = list(tables) if isinstance(tables, list | tuple) else [tables]
    if not given:
        raise UsageError("Give at least one table.")
    if definition is None:
        legend, evidence = infer([_grid(table, i) for i, table in enumerate(given)], _every_pack())
        return Checker(legend), evidence
    loaded = load_definition(Path(definition))
    legends = sorted(loaded.legends, key=lambda legend: legend.language != language)
    loaded = loaded.model_copy(update={"legends": legends})
    sources = loaded.definition.sources.values()
    grids = [_grid(table, i, sources) for i, table in enumerate(given)]
    if declared := declared_evidence(loaded, grids):
        return Checker(loaded.legend), declared
    legend, evidence = infer(grids, _with_synonyms(loaded))
    return Checker(legend), evidence


def read_text(path: Path) -> str:
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else path.open("rb") as file:
            # No character takes more than four bytes, so a huge file is refused unread.
            start = file.read(4 * MAX_CHARACTERS + 8)
            return getincrementaldecoder("utf-8-sig")().decode(start, final=not file.read(1))
    except OSError as error:
        raise UsageError(f"{path}: {error.strerror}.") from None
    except UnicodeError:
        raise DataError(f"{path} is not UTF-8 text. Save it as that.") from None


def as_json(text: str, verdict: Verdict) -> dict[str, object]:
    def spelt(span: Span) -> dict[str, object]:
        return {"text": text[span.start : span.end], **span.model_dump(mode="json")}

    claims, unread = (list(map(spelt, spans)) for spans in (verdict.claims, verdict.unread))
    return {"ok": verdict.ok, "claims": claims, "unread": unread, "missing_flags": verdict.missing_flags}


def print_fixed(name: str, text: str, checker: Checker, evidence: Evidence, in_json: bool) -> bool:
    """Says whether the corrected text passes. Only that text goes to standard output."""
    from nlg.fix.fixing import fix
    from tieout.diagnostics import show_edits, show_verdict

    fixed = fix(text, checker, evidence)
    if in_json:
        edits = [{"text": text[edit.start : edit.end], **edit.model_dump()} for edit in fixed.edits]
        found = {"text": fixed.text, "edits": edits, **as_json(fixed.text, fixed.verdict)}
        print(json.dumps(found, ensure_ascii=False))
        return fixed.verdict.ok
    sys.stdout.buffer.write(fixed.text.encode())
    with redirect_stdout(sys.stderr):
        show_edits(name, text, fixed.edits)
        show_verdict(name, fixed.text, fixed.verdict, evidence, every=False)
    return fixed.verdict.ok


def _with_synonyms(loaded: LoadedDefinition) -> Vocabulary:
    """For a table that is laid out otherwise than the definition's sources."""
    legend, measures = loaded.legend, loaded.definition.measures
    own = [
        Synonyms(
            means=f"measure {name}",
            words=[
                *filter(None, (name.replace("_", " "), measures[name].column, meaning.label)),
                *meaning.synonyms,
            ],
            negative=[meaning.negative] if meaning.negative else [],
            good=meaning.good,
        )
        for name, meaning in legend.measures.items()
    ]
    return Vocabulary(
        [*legend.terms, *_every_pack().terms], [*own, *legend.synonyms, *_every_pack().synonyms]
    )


def _grid(table: object, place: int, sources: Iterable[Source] = ()) -> Grid:
    if isinstance(table, str | PathLike):
        path = Path(table)
        return read_grid(path, next((s for s in sources if s.names_file(path.name)), None))
    from pandas import DataFrame

    if not isinstance(table, DataFrame):
        raise UsageError(f"A table is a path or a pandas DataFrame, not {type(table).__name__}.")
    return frame_grid(table, f"table {place + 1}")
