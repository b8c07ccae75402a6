"""Reads a folder of past reports."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile

from schemas.errors import DataError, TieoutError, UsageError
from tieout.checking import read_text

MOST_REPORTS, LONGEST_REPORT = 5000, 50_000
_KINDS = (".txt", ".md", ".docx")
_MARKUP = re.compile(r"(?m)^[ \t]*(?:\|.*|[-=*_]{3,}[ \t]*$|#+ +|[-*•] +)|\*\*|__")
# A line that was wrapped: it ends no sentence and, if it is the first, the next starts none.
_WRAPPED = re.compile(r"(?<=[^.!?。！？\n])\n(?=[^\n])")
_HAN_GAP = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")


def past_reports(path: Path) -> tuple[dict[str, str], dict[str, str]]:
    """By name: each report's text, a paragraph to a line; and why the other files are left out."""
    if not path.exists():
        raise UsageError(f"{path} does not exist.")
    files = [path] if path.is_file() else sorted(filter(Path.is_file, path.rglob("[!.~]*")))
    if len(files) > MOST_REPORTS:
        raise DataError(
            f"{path} holds {len(files):,} files. The limit is {MOST_REPORTS:,}, and 200 are enough."
        )
    texts, left_out, names = {}, {}, dict[str, str]()
    for file in files:
        name = file.name if file == path else str(file.relative_to(path))
        try:
            text = "\n".join(filter(None, (" ".join(line.split()) for line in _lines(file))))
        except TieoutError as error:
            left_out[name] = str(error).removeprefix(str(file)).strip(": ")
            continue
        if not text or len(text) > LONGEST_REPORT:
            left_out[name] = f"has over {LONGEST_REPORT:,} characters." if text else "is empty."
        elif names.setdefault(text, name) != name:
            # A copy could end up both learned from and held out.
            left_out[name] = f"is a copy of {names[text]}."
        else:
            texts[name] = text
    return texts, left_out


def _lines(file: Path) -> Iterator[str]:
    if file.suffix.lower() not in _KINDS:
        raise DataError(f"is not {', '.join(_KINDS[:-1])} or {_KINDS[-1]}.")
    if file.suffix.lower() == ".docx":
        import docx
        from docx.opc.exceptions import OpcError

        try:
            yield from (paragraph.text for paragraph in docx.Document(str(file)).paragraphs)
        except (OpcError, BadZipFile, KeyError, ValueError, SyntaxError):
            raise DataError("is not a Word document that can be opened.") from None
        return
    text = "\n".join(
        map(str.strip, _MARKUP.sub("", "\n".join(read_text(file).splitlines())).splitlines())
    ).strip()
    first, _, rest = text.partition("\n")
    if rest[:1].isupper() or not rest[:1].isascii():
        yield first
        text = rest
    yield from _HAN_GAP.sub("", _WRAPPED.sub(" ", text)).splitlines()
