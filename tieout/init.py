"""Writes a first definition for a file or a warehouse table."""

import os
import textwrap
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import yaml
from pydantic import ValidationError

from jobs.profile.definition import define
from jobs.profile.study import Answers, Fields, Study
from jobs.settings import load_settings
from jobs.sources.warehouse import open_warehouse
from jobs.tables.files import open_file
from jobs.tables.records import is_delimited
from jobs.tables.saved import as_saved
from jobs.tables.table import Table, text_schema
from schemas.errors import DataError, UsageError, printable
from schemas.load import load_definition
from schemas.source import Source

_MOST_CELLS = 20_000_000
_WIDTH = 110


def first_definition(
    place: str, output: Path | None, settings: Fields, answers: Answers
) -> tuple[str, list[str]]:
    """The YAML of a definition to be saved as `output`, and what was assumed. `settings` are a source's."""
    folder = output.parent if output else Path()
    settings = {name: value for name, value in settings.items() if value is not None}
    is_url = "://" in place
    if is_url != ("table" in settings):
        raise UsageError("Give a file, or a warehouse's URL with --table NAME.")
    try:
        source = Source(**{"url" if is_url else "file": place}, **settings, key=[])
    except ValidationError as error:
        raise UsageError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
    expanded = load_settings().expand(place)
    title: list[str] = []
    notes: list[str] = []
    if source.table:
        name, table = source.table, open_warehouse(expanded, source.table, Path.cwd())
        prefix, _, file = place.partition("sqlite:///")
        location = {"url": f"sqlite:///{_from(folder, file)}" if file and not prefix else place}
    else:
        source, title, notes = as_saved(Path(expanded), source)
        name, table = Path(expanded).stem, open_file(Path(expanded), source)
        location = {"file": _from(folder, place)}
    fields = source.model_dump(exclude_defaults=True, exclude={"key"}) | location
    if fields.get("delimiter") == "," and not place.lower().endswith(".tsv"):
        del fields["delimiter"]
    study = Study(name, _rows(name, table), fields, answers, title, notes)
    definition = define(
        study, output.stem if output else "", typed=not is_url and is_delimited(Path(expanded))
    )
    if skipped := [*title, *notes]:
        study.found.append(f"{len(skipped)} lines above or below the table are its titles and notes.")
    text = _as_yaml(definition, study.found)
    with TemporaryDirectory() as scratch:
        (path := Path(scratch, "definition.yaml")).write_text(text, "utf-8")
        load_definition(path)
    return text, study.found


def _from(folder: Path, file: str) -> str:
    return file if Path(file).is_absolute() or file.startswith("${") else os.path.relpath(file, folder)


def _rows(name: str, table: Table) -> pd.DataFrame:
    if repeated := [column for column in table.header if table.header.count(column) > 1]:
        raise DataError(f"{name} has two columns named {repeated[0]!r}. Rename one.")
    batches, cells = [], 0
    for batch in table.read(table.header):
        batches.append(batch)
        if (cells := cells + batch.num_rows * batch.num_columns) > _MOST_CELLS:
            raise DataError(
                f"{name} has more than {_MOST_CELLS:,} cells. Run init on a view or a file with a few of its "
                "periods, then point the definition at the whole."
            )
    if not cells:
        raise DataError(f"{name} has no rows.")
    whole = pa.Table.from_batches(batches, text_schema(table.header))
    return pd.DataFrame(
        {c: pc.utf8_trim_whitespace(whole[c]).fill_null("").to_pandas() for c in table.header}
    )


class _Dumper(yaml.SafeDumper):
    """Writes lists of plain values, and short mappings, on one line."""

    def represent_data(self, data: Any) -> yaml.Node:
        node = super().represent_data(data)
        if isinstance(node, yaml.CollectionNode):
            plain = isinstance(data, list) and not any(isinstance(item, dict | list) for item in data)
            node.flow_style = plain or len(str(data)) < _WIDTH - 10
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
_Dumper.add_representer(Decimal, lambda d, n: d.represent_data(int(n) if n == int(n) else float(n)))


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
