"""Failures that a user can act on. The CLI prints them without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class TieoutError(Exception):
    exit_status = 2


class UsageError(TieoutError):
    """A bad option or setting."""


class DefinitionError(TieoutError):
    """A definition or vocabulary pack that cannot be used."""


class DataError(TieoutError):
    """Source data that stops the run."""


class ServiceError(TieoutError):
    """A warehouse, the store, Spark or the model failed."""

    exit_status = 3


def suggest(wrong: str, known: Iterable[str]) -> str:
    """The fix for a misspelt name."""
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(wrong.casefold(), names, n=1):
        return f"Did you mean {names[close[0]]!r}?"
    if not names:
        return "There are none to choose from."
    shown = ", ".join(repr(name) for name in list(names.values())[:20])
    return f"Choose from {shown}{', ...' if len(names) > 20 else '.'}"


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)


def printable(message: str) -> str:
    """Sample rows may hold control characters, which a terminal would obey."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in message)
