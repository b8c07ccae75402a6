"""extract: each source, to a Parquet snapshot of the columns that the definition uses."""

import hashlib
import html
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc
from upath import UPath

from jobs.parquet import parquet_writer
from jobs.run import Outcome, Run
from jobs.sources.columns import Uses, columns_to_read, named_values, number_columns
from jobs.sources.pushdown import Narrowed, needed_dates
from jobs.sources.warehouse import warehouse_of
from jobs.tables.doubts import Doubts
from jobs.tables.files import open_files
from jobs.tables.table import Table, from_rows, plain_numbers, show_rows, text_schema
from schemas.errors import DataError, suggest
from schemas.source import Source


def extract(run: Run) -> Outcome:
    snapshot_at = datetime.now(UTC)
    counts, inputs, narrowed = {}, {}, {}
    for done, (name, source) in enumerate(run.definition.sources.items()):
        run.progress(done, len(run.definition.sources))
        if warehouse := warehouse_of(run, source) if source.table else None:
            if dates := needed_dates(run, name, warehouse):
                narrowed[name] = dates
            table = Table(warehouse.header, partial(warehouse.read, dates=dates))
        else:
            table = _open(run, source)
        path = run.path("snapshot", f"{name}.parquet")
        counts[name] = _write(run, name, table, path)
        if warehouse and source.volume and name in narrowed:
            # The check needs a count that does not depend on the dates that were read.
            counts[name] = warehouse.count()
        with UPath(path).open("rb") as file:
            inputs[name] = hashlib.file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    Narrowed(sources=narrowed).save(run)
    run.pin(snapshot_at=snapshot_at, inputs=inputs)
    return Outcome(counts=counts)


def _open(run: Run, source: Source) -> Table:
    if source.file:
        return open_files(run.manifest.loaded.folder, list(map(run.settings.expand, source.files)), source)
    return from_rows(source.header or [], lambda: source.rows or [])


def _spelt_as(wanted: Iterable[str], table: Table) -> Table:
    """Renames a column that differs from the definition's only in letter case."""
    spelling = {name.casefold(): name for name in wanted if name not in table.header}
    header = [spelling.get(name.casefold(), name) for name in table.header]
    original = dict(zip(header, table.header, strict=True))
    return Table(
        header,
        lambda columns: (b.rename_columns(columns) for b in table.read([original[c] for c in columns])),
    )


def _numbers(run: Run, name: str, table: Table) -> set[str]:
    source = run.definition.sources[name]
    numbers, unpivot = set(source.origins(number_columns(run.definition, name))), source.unpivot
    return numbers | set(unpivot.copies(table.header) if unpivot and unpivot.value in numbers else ())


def _columns(name: str, source: Source, uses: Uses, table: Table) -> list[str]:
    header = table.header
    if not header:
        raise DataError(f"Source {name} is empty.")
    problems = [
        f"Source {name} has no column {column!r}, which {field} names. {suggest(column, header)}"
        for column, field in uses.items()
        if column not in header
    ]
    periods = list(source.unpivot.copies(header)) if source.unpivot else []
    if source.unpivot and not periods:
        problems.append(f"No column of source {name} matches unpivot.columns.")
    columns = list(dict.fromkeys([*uses, *periods]))
    problems += [
        f"Source {name} has two columns named {c!r}. Rename one." for c in columns if header.count(c) > 1
    ]
    if not problems:
        return columns
    if source.file and not set(uses) & set(header):
        mark = next((mark for mark in ";\t|" if mark in header[0]), None)
        fix = "If its header is further down, set skip_rows."
        problems = [problems[0], f"Its columns look separated by {mark!r}: set delimiter." if mark else fix]
    raise DataError("\n".join(problems if source.table else [*problems, _first_rows(table)]))


def _first_rows(table: Table) -> str:
    columns = list(dict.fromkeys(table.header))[:12]
    try:
        batch = next(table.read(columns), None)
    except DataError:
        batch = None
    return show_rows(columns, [list(row.values()) for row in batch.slice(0, 3).to_pylist()] if batch else [])


def _write(run: Run, name: str, table: Table, path: str) -> int:
    source, uses = run.definition.sources[name], columns_to_read(run.definition, name)
    table = _spelt_as(uses, table)
    columns, numbers = _columns(name, source, uses, table), _numbers(run, name, table)
    schema = text_schema(columns)
    doubts = Doubts(name, source, numbers, named_values(run.definition, name)) if source.file else None

    def tidy(name: str, column: pa.Array) -> pa.Array:
        if name in source.unescape:
            column = pa.array([text and html.unescape(text) for text in column.to_pylist()], pa.string())
        column = pc.utf8_trim_whitespace(column)
        # In a key, NA is a name.
        missing = pa.array(["", *(() if name in source.key else source.missing)])
        return pc.if_else(pc.is_in(column, missing), None, column)

    def plain(name: str, column: pa.Array) -> pa.Array:
        return plain_numbers(column, source.decimal, source.marks) if name in numbers else column

    rows = 0
    with parquet_writer(path, schema) as writer:
        for batch in table.read(columns):
            batch = pa.record_batch(list(map(tidy, columns, batch.columns)), schema=schema)
            if doubts:
                doubts.look(batch)
            writer.write_batch(pa.record_batch(list(map(plain, columns, batch.columns)), schema=schema))
            rows += batch.num_rows
    return rows
