"""Works out how a table lies: which columns name its rows, and what each row and column gives."""

import re
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from jobs.tables.amounts import Amount, Amounts, Unit, decimal_mark, is_dash
from jobs.tables.grid import Grid
from jobs.tables.headings import Heading, read_heading
from jobs.tables.periods import merged
from nlg.check.lexer import Lexer
from nlg.languages.reading import When
from schemas.errors import DataError

_SAMPLE = 200
_CODE = re.compile(r"(?i)(?:^|[\W_]|(?-i:(?<=[a-z])(?=[A-Z])))(?:id|code|fips|key|no\.?)$|代码|编号|序号|^#$")
_UNIT_COLUMN = re.compile(r"(?i)units?|单位|计量单位")
_DATED = re.compile(r"(?i)year|date|period|month|quarter|time|fy|day|年|月|季|日期|时间")
_SLASHED = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})")


@dataclass(eq=False)
class Line:
    """A row or a column of figures."""

    heading: Heading
    place: int
    when: When | None = None
    aliases: list[str] = field(default_factory=list)
    group: str = ""
    """For a row, the wider thing that another column puts it in."""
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
        self._read = cache(lambda text, dated=True: read_heading(text, lexer, dated))
        places = range(len(grid.header))
        self._times = [i for i in places if self._is_time(i)]
        self._units = [i for i in places if _UNIT_COLUMN.fullmatch(grid.header[i])]
        figures = [i for i in places if i not in self._times and self._is_figures(i)]
        self._names = [
            i for i in places if i not in (*self._times, *self._units, *figures) and any(self._cells(i))
        ]
        if not figures:
            raise DataError(f"{grid.name} has no column of numbers.")
        self.columns = [self._line(self._read(self._iso(grid.header[i], grid.header)), i) for i in figures]
        corner = (grid.header[i] for i in sorted((*self._names, *self._times)))
        self.title = self._read(" ; ".join(filter(None, (grid.title, *corner))))
        self.rows = self._rows()
        read = cache(self.amounts.read)
        self.cells: list[tuple[Line, Line, Amount | None]] = [
            (row, column, read(cell))
            for row in self.rows
            for column in self.columns
            if (cell := grid.rows[row.place][column.place]) and (read(cell) or is_dash(cell))
        ]
        """Those with a number, or with a dash."""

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
        if (all(map(str.isdigit, cells)) and place and not _DATED.search(header)) or (
            self._read(header).times and place
        ):
            return False
        headings = [self._read(self._iso(cell, [])) for cell in cells[:20]]
        return 2 * sum(bool(heading.times) and not heading.keys for heading in headings) > len(headings)

    def _iso(self, text: str, others: list[str]) -> str:
        """Day and month are told apart by the dates beside it, or not at all."""
        if not (found := _SLASHED.search(text)):
            return text
        dates = [other for cell in others if (other := _SLASHED.search(cell))]
        day_first, month_first = (any(int(date[part]) > 12 for date in dates) for part in (1, 2))
        if others and day_first == month_first and found[1] != found[2]:
            raise DataError(
                f"{self.grid.name}: {found[0]} could be day first or month first. Write dates as 2026-03-31."
            )
        day, month = (found[1], found[2]) if day_first or int(found[1]) > 12 else (found[2], found[1])
        return text.replace(found[0], f"{found[3]}-{month:0>2}-{day:0>2}")

    def _line(self, heading: Heading, place: int) -> Line:
        years = {when.year for when in heading.times} - {0}
        if len(years) > 1 and not heading.states and heading.times[-1].day and not heading.times[0].day:
            # Fiscal 2019, ended January 3, 2020.
            return Line(heading, place, heading.times[0])
        if len(years) > 1 or (len(heading.times) > 1 and heading.states):
            ordered = sorted(heading.times)
            return Line(heading, place, ordered[-1], base=ordered[0])
        return Line(heading, place, merged(heading.times), base=heading.against)

    @cached_property
    def _roles(self) -> tuple[list[int], list[int], int | None, int | None]:
        """Of the columns of names: those that name a row, other names for it, its group, and its measure."""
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
        return sorted(naming), aliases, groups[0] if groups else None, measure

    def _rows(self) -> list[Line]:
        naming, aliases, group, measure = self._roles
        dated = not self._times and not any(column.when for column in self.columns)
        dates = {i: list(dict.fromkeys(self._cells(i))) for i in self._times}
        when_of = cache(lambda i, cell: self._time_of(i, cell, dates[i]))
        lines, section = [], ""
        for place, row in enumerate(self.grid.rows):
            text = " ".join(filter(None, (row[i] for i in naming)))
            if not any(row[column.place] for column in self.columns):
                section = text.rstrip(":：") if sum(map(bool, row)) == 1 else section
                continue
            parts = [when_of(i, row[i]) for i in self._times if row[i]]
            text = text or " ".join(part.text for part in parts if not part.times)
            heading = self._read(text, dated and self._mostly_dated)
            if self._units and (unit := self._read(f"({row[self._units[0]]})").unit) != Unit():
                heading = replace(heading, unit=unit)
            line = self._line(heading, place)
            line.when = merged([when for part in parts for when in part.times]) or line.when
            line.aliases = [row[i] for i in aliases if row[i]]
            line.group = section if group is None else row[group]
            line.measure = None if measure is None else self._read(row[measure], False)
            lines.append(line)
        return lines

    @cached_property
    def _mostly_dated(self) -> bool:
        cells = self._sample(self._roles[0][0])[:20] if self._roles[0] else []
        return 2 * sum(bool((h := self._read(cell)).times or h.ago) for cell in cells) >= len(cells)

    def _time_of(self, place: int, cell: str, others: list[str]) -> Heading:
        if cell.isdigit() and len(cell) < 3:
            monthly = bool(re.match("(?i)m|月", self.grid.header[place]))
            return Heading(
                cell, times=[When(month=int(cell), months=1) if monthly else When(months=3, nth=int(cell))]
            )
        return self._read(self._iso(cell, others))
