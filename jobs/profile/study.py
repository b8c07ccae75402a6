"""What is known of a table so far, and what its owner has said of it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from jobs.row_grain import row_grain
from jobs.tables.dates import First
from schemas.calendar import Calendar, Grain
from schemas.errors import UsageError
from schemas.source import Unpivot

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
    where: list[str] = field(default_factory=list)
    """Each is COLUMN=VALUE."""
    measure: str | None = None
    subject: str | None = None
    date: str | None = None
    period: str | None = None
    first: First | None = None
    grain: Grain | None = None


@dataclass
class Level:
    key: list[str]
    name: str | None = None


@dataclass
class Study:
    name: str
    rows: pd.DataFrame
    """Text, shaped as `source` shapes it so far."""
    source: Fields
    answers: Answers
    title: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    typed: bool = False
    """Its numbers were saved as text, in the manner of some country."""
    formats: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, the signs with which a workbook shows some of its numbers."""
    selectors: list[str] = field(default_factory=list)
    """The columns that say which figure a row holds."""
    calendar: Fields = field(default_factory=dict)
    language: str = "en"
    header: str = ""
    """What all the period columns say besides their period."""
    spent: set[str] = field(default_factory=set)
    """Columns that have a role, and so name no subject."""
    respelt: dict[str, dict[str, str]] = field(default_factory=dict)
    """By column, the names that were spelt otherwise."""
    found: list[str] = field(default_factory=list)
    """What was assumed or discovered, in sentences."""

    def __post_init__(self) -> None:
        self.header_names, self.lines = list(self.rows), len(self.rows)

    @property
    def title_name(self) -> str:
        words = self.name.replace("_", " ").replace("-", " ").split()
        return " ".join(word.capitalize() if word.islower() else word for word in words) or "Table"

    @property
    def section(self) -> str:
        """The column that holds the headings of rows, if any."""
        return str(self.source.get("sections", {}).get("column", ""))

    @property
    def when(self) -> list[str]:
        """The columns that tell one member's rows apart."""
        return [*self.selectors, self.period, *self.calendar.get("label", [])]

    @cached_property
    def period_values(self) -> list[str]:
        return self.values(self.period)

    @cached_property
    def row_grain(self) -> Grain:
        if "label" in self.calendar:
            return "quarter"
        periods = list(map(Calendar(grain="year", **self.calendar).parse, self.period_values))
        return (
            row_grain({p.start for p in periods}, "week") if periods[0].grain == "day" else periods[0].grain
        )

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

    def unpivot(self, unpivot: Unpivot) -> None:
        copies = unpivot.copies(list(self.rows))
        rest = self.rows.drop(columns=list(copies))
        parts = (
            rest.assign(**copy.values, **{unpivot.value: self.rows[name]}) for name, copy in copies.items()
        )
        long = pd.concat(parts).rename_axis("line")
        self.rows = long.set_index(pd.RangeIndex(len(long)), append=True)
        self.source["unpivot"] = unpivot.model_dump(exclude={"empty"})
        self.formats[unpivot.value] = {k: v for name in copies for k, v in self.formats.get(name, {}).items()}

    def respell(self, column: str, codes: dict[str, str]) -> None:
        if codes:
            self.respelt.setdefault(column, {}).update(codes)
            self.rows[column] = self.rows[column].map(codes).fillna(self.rows[column])

    def leave_out(self, column: str, values: list[str], why: str) -> None:
        if values:
            match = self.source.setdefault("where", {}).setdefault(column, {})
            match["none_of"] = [*match.get("none_of", []), *values]
            self.rows = self.rows[~self.rows[column].isin(values)].copy()
            self.found.append(
                f"Rows whose {column} is {listed([v or 'empty' for v in values], 'or')} are left out: {why}."
            )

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
