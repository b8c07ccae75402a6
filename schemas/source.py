"""Where a definition's rows come from, and how they are shaped and joined."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fnmatch import fnmatchcase
from pathlib import PurePath
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, model_validator

from schemas.base import Model

Scalar = Annotated[
    str,
    BeforeValidator(lambda given: str(given).lower() if isinstance(given, bool) else given),
    WithJsonSchema({"type": ["string", "number", "boolean"]}),
]


_VARIABLE = r"\$\{\w+\}"
_PASSWORD = re.compile(
    rf"://[^/:]*:(?!{_VARIABLE}@).*@"
    rf"|^jdbc:\w+:\w+:[^/@]+/(?!{_VARIABLE}@).*@"
    rf"|(password|passwd|pwd|secret|token|(api|access|secret|private)_?key)\s*(=|%3D)(?!{_VARIABLE}([&;]|$))",
    re.IGNORECASE | re.DOTALL,
)


class Match(Model):
    """The values that a column may have."""

    one_of: list[Scalar] | None = None
    none_of: list[Scalar] = []
    min: Decimal | None = None
    max: Decimal | None = None


def _as_match(given: object) -> object:
    if isinstance(given, dict | Match):
        return given
    return {"one_of": given if isinstance(given, list) else [given]}


def _as_mapping(given: object) -> object:
    given = [given] if isinstance(given, str) else given
    return {str(name): name for name in given} if isinstance(given, list) else given


def _as_list(given: object) -> object:
    return [given] if isinstance(given, str) else given


Filter = dict[
    str, Annotated[Match, BeforeValidator(_as_match, json_schema_input_type=Scalar | list[Scalar] | Match)]
]
Columns = Annotated[list[str], BeforeValidator(_as_list, json_schema_input_type=str | list[str])]
ColumnPairs = Annotated[
    dict[str, str], BeforeValidator(_as_mapping, json_schema_input_type=str | list[str] | dict[str, str])
]


def _compiles(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"Not a regular expression: {error}.") from None
    return pattern


Pattern = Annotated[str, AfterValidator(_compiles)]
OnFailure = Literal["stop", "set_aside"]


class Copy(Model):
    """One of the rows that a row becomes. It keeps the row's columns, and adds these."""

    columns: dict[str, str] = {}
    """New columns, each with the column that it takes its value from."""
    values: dict[str, Scalar] = {}
    """New columns, each with a constant."""

    @property
    def made(self) -> list[str]:
        return [*self.columns, *self.values]


class Unpivot(Model):
    columns: Pattern
    """A regular expression for the period columns. Its first unnamed group, if it has one, is the period.
    Each named group becomes a column."""
    period: str = "period"
    value: str = "value"
    empty: Literal["missing", "no_row"] = "missing"
    """What an empty cell means: a figure that is not known, or that there was nothing to count."""

    @property
    def made(self) -> list[str]:
        return [self.period, self.value, *re.compile(self.columns).groupindex]

    def copies(self, header: list[str]) -> dict[str, Copy]:
        """The row that each matching column becomes."""
        pattern = re.compile(self.columns)
        period = min(set(range(1, pattern.groups + 1)) - set(pattern.groupindex.values()), default=0)
        return {
            name: Copy(
                columns={self.value: name}, values={self.period: match[period] or "", **match.groupdict("")}
            )
            for name in header
            if (match := pattern.fullmatch(name))
        }


class Sections(Model):
    """Rows that head the rows below them. Each becomes a value of a new column, and is no row itself."""

    column: str
    headings: list[Scalar] = []
    """The first cells of those that also hold subtotals. A row with only a first cell always heads one."""


class Choice(Model):
    """A column that takes one of two others, row by row."""

    when: Filter
    then: str
    otherwise: str


class Dates(Model):
    """A column of dates or periods, in any spelling."""

    columns: Columns = []
    """The columns that spell it together, such as a year and a month. By default the column itself."""
    first: Literal["day", "month"] | None = None
    """Needed for dates such as 01/02/2026."""


class Check(Model):
    on_failure: OnFailure = "stop"
    """Whether to stop the run, or to skip only the affected subjects in the affected periods."""


class Identity(Check):
    """Arithmetic that holds in each row: column = factor * (plus - minus) * times / over."""

    column: str
    plus: Columns = Field(min_length=1)
    minus: Columns = []
    times: Columns = []
    over: Columns = []
    factor: Decimal = Decimal(1)
    within: Decimal = Field(default=Decimal(0), ge=0)
    """How far rounding may take the two sides apart."""
    mostly: float = Field(default=1, gt=0, le=1)
    """The share of the rows that must keep it. With set_aside, a smaller share stops the run."""

    @property
    def columns(self) -> list[str]:
        return [self.column, *self.plus, *self.minus, *self.times, *self.over]

    def __str__(self) -> str:
        steps = [" + ".join(self.plus), *(f"- {name}" for name in self.minus)]
        steps += [*(f"* {name}" for name in self.times), *(f"/ {name}" for name in self.over)]
        return f"{self.column} = {' '.join(steps)}" + (f" * {self.factor}" if self.factor != 1 else "")


class AddsUp(Check):
    """Rows that are the parts of a total."""

    columns: ColumnPairs = Field(min_length=1)
    """The columns that must add up, as a list or as `name here: name in the total's source`."""
    per: ColumnPairs = {}
    """The columns that parts share with their total, such as the date."""
    source: str | None = None
    """Where the totals are. By default among the parts."""
    total: Filter = {}
    """Matches the rows that hold totals."""
    where: Filter = {}
    """Limits the check to some of this source's rows."""
    within: Decimal = Field(default=Decimal(0), ge=0)
    """How far rounding may take the sum from the total."""

    @model_validator(mode="after")
    def _has_totals(self) -> Self:
        if not (self.source or self.total):
            raise ValueError("Say where the totals are: give total, source or both.")
        return self


class Freshness(Check):
    days: float = Field(gt=0, le=36500)
    """How old the newest row may be: by its load time if the source has one, else by its date."""


class Volume(Check):
    """The table's rows against recent runs or, with set_aside, each subject's against its recent periods."""

    min: float = Field(default=0.9, ge=0, le=1)
    """As a share of the usual number."""
    max: float = Field(default=1.5, ge=1)


class Duplicates(Model):
    keep: Literal["highest", "lowest"] = "highest"
    by: Columns = []
    """Number, date or true/false columns that rank the copies. Copies that tie must agree."""
    settle: Literal["before_where", "after_where"] | None = None
    """Whether the winner is chosen before or after the source's filter. Needed if that could matter."""


class Join(Model):
    source: str
    on: ColumnPairs = Field(min_length=1)
    """This source's columns, each with the other source's column that it must equal."""
    columns: ColumnPairs = {}
    """The columns to bring in, as a list or as `new name: name there`."""
    unmatched: Literal["stop", "keep", "drop", "set_aside"] = "stop"
    matches: Literal["one", "many"] = "one"


class Expectation(Check):
    """Any Great Expectations expectation."""

    type: str
    kwargs: dict[str, Any] = {}

    @property
    def columns(self) -> list[str]:
        single = [self.kwargs[key] for key in ("column", "column_A", "column_B") if key in self.kwargs]
        return [str(name) for name in (*single, *self.kwargs.get("column_list", []))]

    @property
    def compares_numbers(self) -> bool:
        if re.search("length|count|proportion", self.type):
            return False
        bounds = (str(self.kwargs.get(key)) for key in ("min_value", "max_value"))
        return "sum_to_equal" in self.type or any(re.fullmatch(r"-?[\d.]+", bound) for bound in bounds)


class Partitions(Model):
    column: str
    """A column of numbers, dates or timestamps."""
    count: int = Field(ge=1, le=1024)


class Source(Model):
    file: str | Annotated[list[str], Field(min_length=1)] | None = None
    """A CSV, Excel, JSON or Parquet file, relative to the definition, or a glob or a list of files with
    the same columns. `${NAME}` reads the environment."""
    from_name: dict[str, Pattern] = {}
    """New columns, each with a regular expression whose first group takes its value from the file's name."""
    url: str | None = None
    """A SQLAlchemy or JDBC URL. `${NAME}` reads the environment."""
    connection: str | None = None
    """The name of an Airflow connection, in place of a URL."""
    catalog: str | None = None
    """The name of a Spark catalog, such as spark_catalog, in place of a URL."""
    table: str | None = None
    """The table or view there, as `name` or `schema.name`."""
    partitions: Partitions | None = None
    """Has Spark read the table through JDBC, in several parts at once."""
    driver: str | None = None
    """The JDBC driver's class. Those of PostgreSQL, MariaDB and MySQL are known."""
    pushdown: bool = True
    """Whether a run may read only the dates that it needs."""
    rows: list[list[Scalar]] | None = None
    """A small table written in place, under `header`."""
    header: list[str] | None = None
    """Column names, for `rows` or for a file that has no header line."""
    sheet: str | None = None
    """Needed if a workbook has several with data."""
    delimiter: str | None = Field(default=None, min_length=1, max_length=1)
    """By default a tab for .tsv files, else a comma."""
    encoding: str = "utf-8-sig"
    decimal: Literal[".", ","] | None = None
    """The decimal mark, needed only if numbers such as 1,234 leave it in doubt."""
    skip_rows: int = Field(default=0, ge=0)
    """Title lines above the header."""
    header_rows: int = Field(default=1, ge=1)
    """The rows of a merged header, whose cells are joined into one name for each column."""
    skip_footer: int = Field(default=0, ge=0)
    """Note lines below the table, not counting empty ones."""
    sections: Sections | None = None
    fill_down: Columns = []
    """Columns in which an empty cell repeats the one above, as in a pivot table."""
    missing: list[Scalar] = []
    """Marks that stand for no value, besides an empty cell."""
    marks: list[Annotated[str, Field(min_length=1)]] = []
    """Currency signs, percent signs and footnote flags to take off numbers."""
    unescape: Columns = []
    """Columns that hold HTML escapes."""
    recode: dict[str, dict[Scalar, Scalar]] = {}
    unpivot: Unpivot | None = None
    split: list[Copy] = []
    """The rows that each row becomes, such as one for each side of a match."""
    dates: dict[str, Dates] = {}
    derive: dict[str, Choice] = {}
    where: Filter = {}
    key: Columns
    """The columns that identify a row. Write `[]` if equal rows are separate events."""
    loaded: str | None = None
    """The column that says when each row arrived or last changed."""
    duplicates: Duplicates | None = None
    """Which row wins when a key repeats. Without this, a repeated key stops the run."""
    bad_rows: OnFailure = "stop"
    """What a repeated key does, or text in a column of numbers."""
    identities: list[Identity] = []
    expect: list[Expectation] = []
    join: list[Join] = []
    adds_up: list[AddsUp] = []
    freshness: Freshness | None = None
    volume: Volume | None = None

    @model_validator(mode="after")
    def _one_location(self) -> Self:
        warehouses = (self.url, self.connection, self.catalog)
        if sum(place is not None for place in (self.file, self.rows, *warehouses)) != 1:
            raise ValueError("Give exactly one of file, url, connection, catalog and rows.")
        if any(warehouses) != bool(self.table):
            raise ValueError("Give table together with a url, a connection or a catalog.")
        if self.connection and not re.fullmatch(r"[\w.-]+", self.connection):
            raise ValueError("Give the connection's name. A URL goes under url.")
        if (self.partitions or self.driver) and not (self.url or self.connection):
            raise ValueError("partitions and driver are for JDBC, so they need a url or a connection.")
        if self.from_name and not self.file:
            raise ValueError("from_name needs a file.")
        if any(sorted(copy.made) != sorted(set(self.split[0].made)) for copy in self.split):
            raise ValueError("Every entry of split must make the same new columns, each once.")
        if any("://" in file and _PASSWORD.search(file) for file in self.files) or _PASSWORD.search(
            self.url or ""
        ):
            raise ValueError("The url holds a password. Put it in the environment and write ${NAME}.")
        if self.rows is not None and any(len(row) != len(self.header or []) for row in self.rows):
            raise ValueError("Give a header, and one value for each of its columns in every row.")
        if self.duplicates and not self.key:
            raise ValueError("A duplicates rule needs a key.")
        if self.duplicates and not self.duplicates.settle and self.where.keys() - set(self.key):
            raise ValueError(
                "The filter could remove a key's winning row and so revive an older one. "
                "Set duplicates.settle to before_where, or to after_where if that is meant."
            )
        return self

    @property
    def needs(self) -> list[str]:
        """The other sources that must be read first."""
        return [*(join.source for join in self.join), *(c.source for c in self.adds_up if c.source)]

    @property
    def settles_first(self) -> bool:
        return bool(self.duplicates and self.duplicates.settle == "before_where")

    @property
    def files(self) -> list[str]:
        return [self.file] if isinstance(self.file, str) else self.file or []

    def names_file(self, name: str) -> bool:
        """Whether a file of this name, in whatever folder, could be one of its own."""
        own = (PurePath(file).name for file in self.files)
        return any(name == pattern or fnmatchcase(name, pattern) for pattern in own)

    def name_values(self, name: str) -> dict[str, str]:
        """The columns that a file's name gives, less those whose pattern it does not fit."""
        matches = {column: re.search(pattern, name) for column, pattern in self.from_name.items()}
        return {column: m[1 if m.lastindex else 0] or "" for column, m in matches.items() if m}

    def origins(self, columns: Iterable[str]) -> list[str]:
        """The columns that these take their values from, before the split."""
        copies = self.split or [Copy()]
        found = (
            copy.columns.get(name, name) for name in columns for copy in copies if name not in copy.values
        )
        return list(dict.fromkeys(found))

    @property
    def joined_columns(self) -> set[str]:
        return {name for join in self.join for name in join.columns}
