"""Writes stored reports out, for the command line and the portal alike."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import NamedTuple

from jobs.store.database import Database
from jobs.store.reading import Version


class Format(NamedTuple):
    module: str
    media_type: str
    binary: bool = False


FORMATS = {
    "docx": Format("word", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", True),
    "pdf": Format("pdf", "application/pdf", True),
    "html": Format("html", "text/html; charset=utf-8"),
    "md": Format("markdown", "text/markdown; charset=utf-8"),
    "csv": Format("facts", "text/csv; charset=utf-8"),
    "jsonl": Format("lines", "application/jsonl; charset=utf-8"),
}


def export(database: Database, versions: Iterable[Version], form: str) -> Iterator[bytes]:
    """A file, in pieces. What cannot be exported raises UsageError here, before the first piece."""
    # Imported here, so that each format loads only the libraries that it uses.
    pieces: Iterator[bytes] = import_module(f"{__name__}.{FORMATS[form].module}").write(database, versions)
    return pieces
