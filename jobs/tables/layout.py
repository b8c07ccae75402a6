"""Works out how a table lies: which columns name its rows, and what each row and column gives."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product

from jobs.tables.amounts import Amount, Amounts, Unit, decimal_mark, is_dash
from jobs.tables.grid import Grid
from jobs.tables.headings import Heading, read_heading
from jobs.tables.notes import Notes
from jobs.tables.periods import across_new_year, merged
from nlg.check.lexer import Lexer
from nlg.languages.reading import When
from schemas.errors import DataError

_SAMPLE = 200
_CODE = re.compile(r"(?i)(?:^|[\W_]|(?-i:(?<=[a-z])(?=[A-Z])))(?:id|code|fips|key|no\.?)$|代码|编号|序号|^#$")
_UNIT_COLUMN = re.compile(r"(?i)units?|单位|计量单位")
_CURRENCY_COLUMN = re.compile(r"(?i)(?:reporting |local )?currency(?: code)?|ccy|币种|货币")
_TIME_OF_DAY = re.compile(r"(?<=\d{4})(-\d\d-\d\d)?[T ]\d\d?:\d\d(?::[\d.]+)? ?(?:[AP]M|Z|UTC|[-+][\d:]+)?$")
_DATED = re.compile(r"(?i)year|date|period|month|quarter|time|fy|day|年|月|季|日期|时间")
_BY_MERIT = re.compile(r"(?i)\bunfavou?rable|\bbetter\W+worse")
_SLASHED = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})")


@dataclass(eq=False)
class Line:
    """A row or a column of figures."""

    heading: Heading
    place: int
    when: When | None = None
    aliases: list[str] = field(default_factory=list)
    group: str = ""
    """For a row, the wider thing that another column or a section puts it in."""
    traits: list[str] = field(default_factory=list)
    """For a row, what further columns say of it."""
    currency: str = ""
    forecast: bool = False
    measure: Heading | None = None
    """For a row of a long table, the heading of what it measures."""
    target: "Line | None" = None
    """The line whose change or share it gives, or of which it is another name."""
    states: str = ""
    base: When | None = None

    @property
    def label(self) -> str:
        return self.heading.short if self.states else self.heading.label


class Layout:
    def __init__(self, grid: Grid, lexer: Lexer) -> None:
        self.grid = grid
        self.amounts = Amounts(lexer, decimal_mark(grid))
        self._lexer, notes = lexer, Notes(grid.notes, lexer)
        self._read = cache(lambda text, dated=True: read_heading(notes.resolved(text), lexer, dated))
        places = range(len(grid.header))
        self._times = [i for i in places if self._is_time(i)]
        self._units = [i for i in places if _UNIT_COLUMN.fullmatch(grid.header[i])]
        figures = [i for i in places if i not in self._times and self._is_figures(i)]
        taken = {*self._times, *self._units, *figures}
        self._names = [i for i in places if i not in taken and any(self._cells(i))]
        # In a table of exchange rates, the currencies are the subjects.
        self._currencies = [i for i in self._names[1:] if _CURRENCY_COLUMN.fullmatch(grid.header[i])]
        self._names = [i for i in self._names if i not in self._currencies]
        self.grid = grid = _spelt_alike(grid, self._names)
        if not figures:
            raise DataError(f"{grid.name} has no column of numbers.")
        order = _order_of_dates(grid.header)
        self.columns = [self._line(self._read(self._iso(grid.header[i], order)), i) for i in figures]
        if any(map(_BY_MERIT.search, grid.header)):
            # There a fall in costs is written as a gain, so changes are worked out from the levels instead.
            self.columns = [
                c for c in self.columns if c.heading.states not in ("change", "growth")
            ] or self.columns
        if any(column.when and column.when.year for column in self.columns):
            # A date such as a branch's opening is then not that of the figures.
            self._times = [i for i in self._times if not re.search(r"\d{4}", "".join(self._sample(i)))]
        corner = (grid.header[i] for i in sorted((*self._names, *self._times)))
        self.title = self._read(" ; ".join(filter(None, (grid.title, *corner))))
        self.rows = self._rows()
        notes.lend_units(self.title, [line.heading for line in (*self.rows, *self.columns)])
        if self.title.forecast and len({line.when for line in (*self.rows, *self.columns)} - {None}) < 2:
            for column in self.columns:
                column.forecast = True
        for lines in (self.rows, self.columns):
            later = across_new_year(list(dict.fromkeys(line.when for line in lines if line.when)))
            for line in lines:
                line.when = line.when and later.get(line.when, line.when)
        read = cache(self.amounts.read)
        self.cells: list[tuple[Line, Line, Amount | None]] = []
        """Those with a number, or with a dash."""
        self.gaps: list[tuple[Line, Line]] = []
        """Those without a number."""
        for row, column in product(self.rows, self.columns):
            cell = grid.rows[row.place][column.place]
            self.cells += [(row, column, read(cell))] if read(cell) or is_dash(cell) else []
            self.gaps += [] if read(cell) else [(row, column)]

    @property
    def is_grouped(self) -> bool:
        """Whether a column puts the rows in groups."""
        return bool(self._roles[2])

    def _cells(self, place: int) -> list[str]:
        return [row[place] for row in self.grid.rows]

    def _sample(self, place: int) -> list[str]:
        rows = self.grid.rows
        return [row[place] for row in rows[:: len(rows) // _SAMPLE + 1] if row[place]]

    def _is_figures(self, place: int) -> bool:
        cells = self._sample(place)
        coded = _CODE.search(self.grid.header[place]) or any(re.fullmatch(r"0\d+", cell) for cell in cells)
        return not coded and self.amounts.mostly_numbers(cells)

    def _is_time(self, place: int) -> bool:
        header, cells = self.grid.header[place], self._sample(place)
        if all(re.fullmatch(r"\d\d?", cell) for cell in cells):
            return bool(cells) and bool(re.fullmatch(r"(?i)month|quarter|月份?|季度", header))
        if re.fullmatch(r"(?i)date|day|日期", header) and all(re.fullmatch(r"[345]\d{4}", c) for c in cells):
            raise DataError(
                f"{self.grid.name}: {cells[0]} under {header!r} looks like a spreadsheet's number for a day. "
                "Write dates as 2026-03-31."
            )
        if (all(map(str.isdigit, cells)) and place and not _DATED.search(header)) or (
            self._read(header).times and place
        ):
            return False
        if self._says_which_are_forecasts(place):
            return True
        headings = [self._read(self._iso(cell)) for cell in cells[:20]]
        return 2 * sum(bool(heading.times) and not heading.keys for heading in headings) > len(headings)

    def _says_which_are_forecasts(self, place: int) -> bool:
        values = set(self._cells(place))
        if len(values) > 3 or any(any(map(str.isdigit, value)) for value in values):
            return False
        headings = list(map(self._read, values))
        return any(h.forecast for h in headings) and not any(h.keys for h in headings)

    def _iso(self, text: str, order: set[str] | None = None) -> str:
        """Day and month are told apart by the order that the dates beside it show, or not at all."""
        text = _TIME_OF_DAY.sub(r"\1", text)
        if not (found := _SLASHED.search(text)):
            return text
        if order is not None and len(order) != 1 and found[1] != found[2]:
            raise DataError(
                f"{self.grid.name}: {found[0]} could be day first or month first. Write dates as 2026-03-31."
            )
        day_first = "day first" in (order or _order_of_dates([text]))
        day, month = (found[1], found[2]) if day_first else (found[2], found[1])
        return text.replace(found[0], f"{found[3]}-{month:0>2}-{day:0>2}")

    def _line(self, heading: Heading, place: int) -> Line:
        line = Line(heading, place, forecast=heading.forecast)
        years = {when.year for when in heading.times} - {0}
        if len(years) > 1 and not heading.states and heading.times[-1].day and not heading.times[0].day:
            # Fiscal 2019, ended January 3, 2020.
            line.when = heading.times[0]
        elif len(years) > 1 or (len(heading.times) > 1 and heading.states):
            line.when, line.base = max(heading.times), min(heading.times)
        else:
            line.when, line.base = merged(heading.times), heading.against
        return line

    @cached_property
    def _roles(self) -> tuple[list[int], list[int], list[int], int | None]:
        """Of the columns of names: those that name a row, other names for it, its groups, and its measure."""
        rows = self.grid.rows

        def distinct(*places: int) -> int:
            return len({tuple(row[i] for i in places) for row in rows})

        def wordy(place: int) -> int:
            return sum(sum(map(str.isalpha, cell)) for cell in self._sample(place))

        naming: list[int] = []
        aliases, groups = [], []
        for place in sorted(self._names, key=lambda i: (-distinct(i), -wordy(i))):
            if not naming or distinct(*naming, place, *self._times) > distinct(*naming, *self._times):
                naming.append(place)
            elif distinct(place) == distinct(naming[0], place) == distinct(naming[0]):
                aliases.append(place)
            elif distinct(naming[0], place) == distinct(naming[0]) or (
                distinct(place, *self._times) == distinct(*self._times) and distinct(place) == 1
            ):
                groups.append(place)
        # A code that tells two rows of one name apart is not their name.
        if (
            naming
            and aliases == []
            and len(naming) == 1
            and _CODE.search(self.grid.header[naming[0]])
            and groups
        ):
            naming, aliases, groups = groups[:1], naming, groups[1:]
        crossed = (
            len(naming) > 1
            and 2 * distinct(*naming) > distinct(naming[0]) * distinct(naming[-1])
            and distinct(*naming) >= 1.5 * distinct(naming[0])
        )
        measure = naming.pop() if crossed else None
        # A column such as Team or Country is likelier a whole than one such as Position.
        groups.sort(key=lambda i: (distinct(i) == 1, not self._names_a_class(self.grid.header[i])))
        return sorted(naming), aliases, groups, measure

    def _names_a_class(self, header: str) -> bool:
        return any("CLASS" in token.senses for token in self._lexer.tokens(header.replace("_", " ")))

    def _rows(self) -> list[Line]:
        naming, aliases, groups, measure = self._roles
        dated = not self._times and not any(column.when for column in self.columns)
        orders = {i: _order_of_dates(self._cells(i)) for i in self._times}
        when_of = cache(lambda i, cell: self._time_of(i, cell, orders[i]))
        lines, section = [], self._read("")
        for place, row in enumerate(self.grid.rows):
            text = " ".join(filter(None, (row[i] for i in naming)))
            if not self._has_figures(row) and not self._is_member(text, row):
                section = self._read(text.rstrip(":："), False) if sum(map(bool, row)) == 1 else section
                continue
            parts = [when_of(i, row[i]) for i in self._times if row[i]]
            text = text or " ".join(part.text for part in parts if part.keys and not part.times)
            heading = self._read(text, dated and self._mostly_dated)
            if self._units and (unit := self._unit_in(row[self._units[0]])) != Unit():
                heading = replace(heading, unit=unit)
            elif heading.unit == Unit() != section.unit and not section.keys:
                heading = replace(heading, unit=section.unit, borrows_unit=True)
            line = self._line(heading, place)
            line.when = merged([when for part in parts for when in part.times]) or line.when
            line.aliases = [row[i] for i in aliases if row[i]]
            line.group, *line.traits = [row[i] for i in groups] or [section.text]
            line.measure = None if measure is None else self._read(row[measure], False)
            line.forecast |= any(part and part.forecast for part in (*parts, line.measure, section))
            for said in (row[i] for i in self._currencies):
                line.currency = self._unit_in(said).name or said.upper()
            lines.append(line)
        return lines

    def _unit_in(self, cell: str) -> Unit:
        return self._read(f"({cell})").unit

    def _has_figures(self, row: list[str]) -> bool:
        return any(row[column.place] for column in self.columns)

    def _is_member(self, text: str, row: list[str]) -> bool:
        """Whether a row with no figures lacks them, rather than heading a section."""
        if not text or text.endswith((":", "：")) or self._read(text).unit != Unit():
            return False
        return sum(map(bool, row)) > 1 or self._lists_members

    @cached_property
    def _lists_members(self) -> bool:
        """Tables with sections begin with one, or list measures, which the vocabulary knows."""
        labels = [self._read(cell) for cell in self._sample(self._roles[0][0])[:20]]
        measures = sum(bool(label.classes) and not label.total for label in labels)
        return self._has_figures(self.grid.rows[0]) and 4 * measures < len(labels)

    @cached_property
    def _mostly_dated(self) -> bool:
        cells = self._sample(self._roles[0][0])[:20] if self._roles[0] else []
        return 2 * sum(bool((h := self._read(cell)).times or h.ago) for cell in cells) >= len(cells)

    def _time_of(self, place: int, cell: str, order: set[str]) -> Heading:
        if cell.isdigit() and len(cell) < 3:
            monthly = bool(re.match("(?i)m|月", self.grid.header[place]))
            return Heading(
                cell, times=[When(month=int(cell), months=1) if monthly else When(months=3, nth=int(cell))]
            )
        return self._read(self._iso(cell, order))


def _spelt_alike(grid: Grid, places: list[int]) -> Grid:
    """France, FRANCE and "France." in one column are one name."""
    first: dict[tuple[int, str], str] = {}
    rows = [list(row) for row in grid.rows]
    for row, place in product(rows, places):
        plain = " ".join(unicodedata.normalize("NFKC", row[place]).casefold().split()).rstrip(".")
        row[place] = first.setdefault((place, plain), row[place])
    return grid._replace(rows=rows)


def _order_of_dates(cells: list[str]) -> set[str]:
    dates = [found for cell in cells if (found := _SLASHED.search(cell))]
    orders = {"day first": 1, "month first": 2}
    return {order for order, part in orders.items() if any(int(date[part]) > 12 for date in dates)}
