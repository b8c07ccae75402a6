"""Stops a run on what a file leaves in doubt, and its source does not settle."""

from collections.abc import Collection, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from jobs.tables.amounts import doubtful_number, shown_marks
from jobs.tables.grid import folded
from jobs.tables.records import is_delimited
from schemas.errors import DataError
from schemas.source import Source

_SAMPLE = 2000


class Doubts:
    def __init__(
        self, name: str, source: Source, numbers: Collection[str], names: Mapping[str, Collection[str]]
    ) -> None:
        """`names` are the columns whose values are matched or reported, each with those that are declared."""
        self._name, self._source, self._numbers = name, source, numbers
        self._mark_known = bool(source.decimal) or not any(is_delimited(Path(f)) for f in source.files)
        self._spellings = {c: {folded(value): value for value in values} for c, values in names.items()}
        self._compared: dict[str, set[str]] = {column: set() for column in names}
        self._recoded = {value for codes in source.recode.values() for value in codes}

    def look(self, batch: pa.RecordBatch) -> None:
        def values(column: str) -> pa.Array:
            return pc.unique(batch[column]).drop_null()

        present = batch.schema.names
        if not self._mark_known:
            self._find_mark([values(c)[:_SAMPLE].to_pylist() for c in present if c in self._numbers])
        for column in (c for c in present if c in self._spellings and c not in self._numbers):
            for value in values(column).to_pylist():
                if value not in self._compared[column]:
                    self._compare(column, value)
                    self._compared[column].add(value)

    def _find_mark(self, columns: list[list[str]]) -> None:
        point, comma = shown_marks(cell for column in columns for cell in column)
        self._mark_known = bool(point)
        if comma and not point:
            raise DataError(f"Source {self._name} has numbers such as {comma!r}. Set its decimal: ','.")
        if not point and (number := doubtful_number(columns, self._source.delimiter)):
            raise DataError(
                f"Source {self._name}: {number!r} could be a decimal or a thousand. "
                "Set its decimal mark, as decimal: '.' or decimal: ','."
            )

    def _compare(self, column: str, value: str) -> None:
        # Filters read true and false in either case.
        if value in self._recoded or value.lower() in ("true", "false"):
            return
        if (usual := self._spellings[column].setdefault(folded(value), value)) != value:
            raise DataError(
                f"Source {self._name}: {value!r} under {column!r} differs from {usual!r} only in letter case "
                f"or spaces. Set recode: {{{column}: {{{value!r}: {usual!r}}}}}, or, if they are two things, "
                "recode one to itself."
            )
