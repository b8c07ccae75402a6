"""What every route to a warehouse offers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from datetime import date

import pyarrow as pa

from schemas.base import Model


class Dates(Model):
    """The rows from one day up to, but not including, another."""

    column: str
    start: date | None = None
    before: date | None = None


class Warehouse(ABC):
    """One table. Its values arrive as text, with nothing rounded."""

    header: list[str]
    dated: set[str]
    """The columns of dates and timestamps."""

    @abstractmethod
    def read(self, columns: list[str], dates: Dates | None = None) -> Iterator[pa.RecordBatch]:
        """Rows with no date come too, so that the checks see them."""

    @abstractmethod
    def has_rows(self, dates: Dates) -> bool: ...

    @abstractmethod
    def count(self) -> int: ...
