"""Reads a folder of past reports."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from zipfile import BadZipFile

from markdown_it import MarkdownIt

from schemas.errors import DataError, TieoutError, UsageError
from tieout.checking import read_text

MOST_REPORTS, LONGEST_REPORT = 5000, 50_000
_KINDS = (".txt", ".md", ".docx")
_ENDS = tuple(".!?。！？")
_NOTE_MARK = re.compile(r" ?\[\^?\d{1,3}\]")
_HAN_GAP = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef]) (?=[\u3000-\u9fff\uff00-\uffef])")
_HEADLINE_SHARE = 0.7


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
            text = "\n".join(
                filter(None, (" ".join(_NOTE_MARK.sub("", line).split()) for line in _lines(file)))
            )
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
    source = re.sub(r"(?m)^[ \t]*•", "-", read_text(file))
    tokens = MarkdownIt().enable("table").disable("code").parse(source)
    width = max(map(len, source.splitlines()), default=0)
    for number, (opening, inline) in enumerate(pair for pair in pairwise(tokens) if pair[1].type == "inline"):
        if opening.type != "paragraph_open" and (number or opening.type != "heading_open"):
            continue
        parts = ("\n" if child.type.endswith("break") else child.content for child in inline.children or ())
        first, *rest = "".join(parts).split("\n")
        # A line that was wrapped is nearly full.
        if (
            not number
            and rest
            and not first.endswith(_ENDS)
            and len(first) < _HEADLINE_SHARE * width
            and not rest[0][:1].islower()
        ):
            yield first
            first = ""
        yield _HAN_GAP.sub("", " ".join([first, *rest]))
