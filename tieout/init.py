"""Writes a first definition for a file or a warehouse table."""

import os
import re
import textwrap
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import yaml
from pydantic import ValidationError

from jobs.profile.definition import define
from jobs.profile.formats import shown_signs
from jobs.profile.outline import find_outline
from jobs.profile.study import Answers, Fields, Study, listed
from jobs.settings import load_settings
from jobs.sources.warehouse import open_warehouse
from jobs.tables.files import open_file
from jobs.tables.records import is_delimited
from jobs.tables.saved import as_saved
from jobs.tables.table import Table, text_schema
from schemas.errors import DataError, DefinitionError, UsageError, printable
from schemas.load import load_definition
from schemas.source import Source

_MOST_CELLS = 20_000_000
_WIDTH = 110
_DATABASES = {".db": "sqlite", ".sqlite": "sqlite", ".sqlite3": "sqlite", ".duckdb": "duckdb"}


def first_definition(
    place: str, output: Path | None, settings: Fields, answers: Answers
) -> tuple[str, list[str]]:
    """The YAML of a definition to be saved as `output`, and what was assumed. `settings` are a source's."""
    folder = output.parent if output else Path()
    settings = {name: value for name, value in settings.items() if value is not None}
    if "://" not in place and (kind := _DATABASES.get(Path(place).suffix.lower())):
        place = f"{kind}:///{place}"
    is_url = "://" in place
    if is_url != ("table" in settings):
        raise UsageError(
            "Which table? Give --table NAME."
            if is_url
            else "--table is for a warehouse's URL. For a workbook, give --sheet."
        )
    try:
        source = Source(**{"url" if is_url else "file": place}, **settings, key=[])
    except ValidationError as error:
        raise UsageError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    expanded = load_settings().expand(place)
    if source.table:
        rows = _rows(source.table, open_warehouse(expanded, source.table, Path.cwd()))
        url = re.sub(r"^((?:sqlite|duckdb):///)(.+)", lambda found: found[1] + _from(folder, found[2]), place)
        study = Study(source.table.rpartition(".")[2], rows, {"url": url, **settings}, answers)
    else:
        study = _of_file(Path(expanded), source, answers)
        study.source["file"] = _from(folder, place)
    definition = define(study, output.stem if output else "")
    text = _as_yaml(definition, study.found)
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "definition.yaml")).write_text(text, "utf-8")
        try:
            load_definition(path)
        except DefinitionError as error:
            problem = str(error).replace(str(path), "line")
            raise DataError(f"No definition could be worked out for {study.name}: {problem}") from None
    return text, study.found


def _of_file(path: Path, given: Source, answers: Answers) -> Study:
    source, title, notes = as_saved(path, given)
    rows = _rows(path.name, table := open_file(path, source))
    if not source.sections and (outline := find_outline(rows)):
        source = source.model_copy(update=outline)
        rows = _rows(path.name, open_file(path, source))
    fields = source.model_dump(exclude_defaults=True, exclude={"key"})
    if source.delimiter == "," and path.suffix.lower() != ".tsv":
        del fields["delimiter"]
    formats = shown_signs(path, source.sheet, table.header)
    study = Study(path.stem, rows, fields, answers, title, notes, is_delimited(path), formats)
    study.found += _how_it_was_read(study, source, given, table.header)
    return study


def _how_it_was_read(study: Study, source: Source, given: Source, header: list[str]) -> Iterator[str]:
    if source.sheet != given.sheet:
        yield f"Only the sheet {source.sheet} has a table of figures."
    if source.encoding != given.encoding:
        texts = chain(study.rows, study.title, study.rows.head(1000).to_numpy().flat)
        sample = next((f", which gives {text[:40]!r}" for text in texts if not text.isascii()), "")
        yield f"The file is read as {source.encoding}{sample}. If that is wrong, give --encoding."
    for lines, what in ((study.title, "a title"), (study.notes, "notes")):
        if lines:
            more = f" and {len(lines) - 1} more" * (len(lines) > 1)
            yield f"Read as {what}: the line {lines[0][:50]!r}{more}."
    if source.fill_down:
        yield f"An empty cell under {listed(source.fill_down)} repeats the one above."
    if source.sections:
        yield f"The rows {listed(study.values(source.sections.column))} head those below them."
    if repeated := [name for name in dict.fromkeys(header) if name not in study.rows]:
        yield f"Columns that share a name are not read: {listed(repeated)}. To use them, rename them."


def _from(folder: Path, file: str) -> str:
    return file if Path(file).is_absolute() or file.startswith("${") else os.path.relpath(file, folder)


def _rows(name: str, table: Table) -> pd.DataFrame:
    header = [column for column in table.header if table.header.count(column) == 1]
    batches, cells = [], 0
    for batch in table.read(header):
        batches.append(batch)
        if (cells := cells + batch.num_rows * batch.num_columns) > _MOST_CELLS:
            raise DataError(
                f"{name} has more than {_MOST_CELLS:,} cells. Run init on a view or a file with a few of its "
                "periods, then point the definition at the whole."
            )
    if not cells:
        raise DataError(f"{name} has no rows.")
    whole = pa.Table.from_batches(batches, text_schema(header))
    return pd.DataFrame({c: pc.utf8_trim_whitespace(whole[c]).fill_null("").to_pandas() for c in header})


class _Dumper(yaml.SafeDumper):
    """Writes lists of plain values, and short mappings, on one line."""

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            plain = isinstance(data, list) and not any(isinstance(item, dict | list) for item in data)
            node.flow_style = plain or len(str(data)) < _WIDTH + 10
        return node

    def serialize(self, node: yaml.Node) -> None:
        assert isinstance(node, yaml.MappingNode)
        node.flow_style = False
        for name, value in node.value:
            value.flow_style = name.value not in ("sources", "measures") and getattr(
                value, "flow_style", None
            )
        super().serialize(node)

    def ignore_aliases(self, data: Any) -> bool:
        return True


# Quoted, so that a code keeps its leading zeros.
_Dumper.add_representer(
    str,
    lambda d, text: d.represent_scalar("tag:yaml.org,2002:str", text, "'" if text[:1].isdigit() else None),
)
_Dumper.add_representer(
    Decimal,
    lambda d, n: (
        d.represent_data(int(n))
        if n == int(n)
        else d.represent_scalar("tag:yaml.org,2002:float", f"{n.normalize():f}")
    ),
)


def _as_yaml(definition: Fields, found: list[str]) -> str:
    comments = (
        line
        for sentence in found
        for line in textwrap.wrap(
            printable(sentence), _WIDTH, initial_indent="# - ", subsequent_indent="#   "
        )
    )
    text = "\n".join(["# Written by tieout init, which found or assumed the following.", *comments, ""])
    for name, value in definition.items():
        nested = isinstance(value, dict | list)
        text += "\n" * nested + yaml.dump(
            {name: value},
            Dumper=_Dumper,
            allow_unicode=True,
            sort_keys=False,
            width=_WIDTH,
        )
    return text
