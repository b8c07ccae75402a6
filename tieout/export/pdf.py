"""A tagged PDF, set by Typst. Reports reach it as JSON, never as its markup."""

import json
from collections.abc import Iterable, Iterator
from importlib.resources import files

import typst

from jobs.store.database import Database
from jobs.store.reading import Version
from tieout.export.fonts import fonts, require_fonts
from tieout.export.sheet import COLOURS, Sheet, sheets_of, title_of
from tieout.page import page_words


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    sheets = sheets_of(database, versions)
    document = {"title": title_of(sheets), "colours": COLOURS, "sheets": list(map(_as_data, sheets))}
    data = json.dumps(document, ensure_ascii=False)
    require_fonts(data)
    template = (files("tieout") / "templates" / "export.typ").read_bytes()
    return iter([typst.compile(template, font_paths=fonts(), sys_inputs={"data": data})])


def _as_data(sheet: Sheet) -> dict[str, object]:
    return sheet._asdict() | {
        "fonts": page_words(sheet.language).fonts.model_dump(),
        "tables": [table._asdict() for table in sheet.tables],
        "charts": [(c.title, c.subtitle, c.description, c.svg(dark=False)) for c in sheet.charts],
    }
