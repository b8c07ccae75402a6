"""What is known of a table so far, and what its owner has said of it."""

from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from jobs.tables.dates import First
from schemas.calendar import Grain
from schemas.errors import UsageError

Fields = dict[str, Any]
_LISTED = 6


class Question(UsageError):
    """Something that the table does not say. The message names the option that settles it."""


@dataclass
class Answers:
    units: list[str] = field(default_factory=list)
    """Each is a unit for all the figures that state none, or COLUMN=UNIT."""
    sums: list[str] = field(default_factory=list)
    balances: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    measure: str | None = None
    subject: str | None = None
    date: str | None = None
    period: str | None = None
    first: First | None = None
    grain: Grain | None = None


@dataclass
class Study:
    name: str
    rows: pd.DataFrame
    """Text, shaped as `source` shapes it so far."""
    source: Fields
    answers: Answers
    title: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    calendar: Fields = field(default_factory=dict)
    language: str = "en"
    header: str = ""
    """What all the period columns say besides their period."""
    spent: set[str] = field(default_factory=set)
    """Columns that have a role, and so name no subject."""
    respelt: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, the names that differ from a commoner spelling only in case and spaces."""
    found: list[str] = field(default_factory=list)
    """What was assumed or discovered, in sentences."""

    @property
    def period(self) -> str:
        return str(self.calendar["column"])

    @property
    def free(self) -> list[str]:
        return [name for name in self.rows if name not in self.spent]

    def fresh(self, name: str) -> str:
        """A name for a new column."""
        while name.casefold() in {taken.casefold() for taken in self.rows}:
            name += "_"
        return name

    def values(self, column: str) -> list[str]:
        return [value for value in self.rows[column].unique() if value]

    def constant(self, name: str, value: str) -> str:
        name = self.fresh(name)
        self.source.setdefault("split", [{"values": {}}])[0]["values"][name] = value
        self.rows[name] = value
        return name

    def leave_out(self, column: str, values: list[str], why: str) -> None:
        if values:
            match = self.source.setdefault("where", {}).setdefault(column, {})
            match["none_of"] = [*match.get("none_of", []), *values]
            self.rows = self.rows[~self.rows[column].isin(values)].copy()
            self.found.append(f"Rows whose {column} is {listed(values, 'or')} are left out: {why}.")

    def keep_only(self, column: str, values: list[str], why: str) -> None:
        self.source.setdefault("where", {}).setdefault(column, {})["one_of"] = values
        self.rows = self.rows[self.rows[column].isin(values)].copy()
        self.found.append(f"Only rows whose {column} is {listed(values, 'or')} are read: {why}.")

    def determines(self, columns: list[str], other: str) -> bool:
        return len(self.rows[[*columns, other]].drop_duplicates()) == len(
            self.rows[columns].drop_duplicates()
        )


def listed(names: list[str], joint: str = "and") -> str:
    if len(names) > _LISTED:
        names = [*names[: _LISTED - 1], f"{len(names) - _LISTED + 1:,} more"]
    return f" {joint} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
