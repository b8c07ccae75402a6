"""Markdown, with the tables but no charts."""

import re
from collections.abc import Iterable, Iterator

from jobs.store.database import Database
from jobs.store.reading import Version
from tieout.export.sheet import Sheet, Table, joined, sheet_of

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|^[-+=](?!\S*\d)|(?<=\w)[:.](?=//|\w+\.\w)|(?<=www)\.")
_LIST_NUMBER = re.compile(r"^(\d+)([.)] )")


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    for version in versions:
        blocks = _blocks(sheet_of(database, version, with_charts=False))
        yield "".join(f"{block}\n\n" for block in blocks if block).encode()


def _escaped(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _table(table: Table) -> str:
    rule = ["---", *["--:" if table.figures else "---"] * (len(table.headings) - 1)]
    rows = ([_escaped(text) for text, _ in row] for row in table.rows)
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (map(_escaped, table.headings), rule, *rows))


def _blocks(sheet: Sheet) -> Iterator[str]:
    yield f"## {_escaped(joined(sheet.headline))}"
    yield sheet.warning and f"> **{_escaped(sheet.warning)}**"
    yield f"*{_escaped(' · '.join(filter(None, [sheet.kicker, sheet.byline])))}*"
    yield from (_escaped(joined(paragraph)) for paragraph in sheet.paragraphs)
    yield from map(_table, sheet.tables)
    yield sheet.footnote and f"*{_escaped(sheet.footnote)}*"
    yield f"`{sheet.id}` · {sheet.stamp}"
