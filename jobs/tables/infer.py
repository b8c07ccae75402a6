"""Evidence, and a legend for it, from nothing but tables' own headers and row labels."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from functools import cache, cached_property
from itertools import product
from pathlib import Path

from jobs.tables.amounts import Amount, Unit
from jobs.tables.book import GAP, Book, id_of
from jobs.tables.grid import Grid
from jobs.tables.groups import add_groups, add_margins
from jobs.tables.headings import Heading, read_heading
from jobs.tables.layout import Layout, Line
from jobs.tables.line_score import read_line_score
from jobs.tables.periods import merged
from jobs.tables.relations import relate
from jobs.tables.totals import Row, arrange, is_statistic
from jobs.tables.units import RELATIVE, Units
from nlg.check.precision import is_currency
from nlg.languages.reading import When
from nlg.logic.times import Times
from schemas.calendar import NOW
from schemas.evidence import Cell, Entity, Evidence, Stated
from schemas.fact import SUBJECT
from schemas.legend import Legend, Meaning
from schemas.vocabulary import Vocabulary

_NIL = Amount(Decimal(0), Unit())
_STATISTIC = "statistic"
"""The level of a row such as an average, which is never ranked or summed."""
_SCORES = {"point", "goal", "score", "final", "run"}


def infer(grids: Sequence[Grid], vocabulary: Vocabulary) -> tuple[Legend, Evidence]:
    book, tables = Book(vocabulary), []
    for layout in (Layout(grid, book.lexer) for grid in grids):
        if not read_line_score(layout, book):
            tables.append(_Table(layout, book))
            tables[-1].read()
    # Last, since another table may have a row for a group.
    for table in tables:
        table.add_wholes()
    return book.finish()


class _Table:
    def __init__(self, layout: Layout, book: Book) -> None:
        self.layout, self.book = layout, book
        self.units = Units(layout, book.kinds)
        self.series: dict[tuple[str, str], Unit] = {}
        self.dated = merged(layout.title.times)
        if not self.dated and not any(line.when for line in (*layout.rows, *layout.columns)):
            self.dated = merged(read_heading(Path(layout.grid.name).stem.replace("_", "-"), book.lexer).times)
        self._what = cache(self._measure)
        self._when = cache(self._period)

    def read(self) -> None:
        layout, book = self.layout, self.book
        relate(layout, self.units)
        book.titles.append(layout.title.label)
        book.wholes += [
            line.heading.whole for line in (*layout.rows, *layout.columns) if line.states == "share"
        ]
        self.ids = self._name_rows()
        self._levels()
        self._gaps()
        self._arrange()
        times = Times(book.periods.found)
        for row, column, amount in layout.cells:
            if amount and bool(row.states) != bool(column.states):
                book.add(self._statement(row, column, amount, times))

    def add_wholes(self) -> None:
        layout, kinds = self.layout, self.book.kinds
        rows = [row for row in layout.rows if not row.states]
        kinds_of_row = {row.measure for row in rows}
        adding = [
            (measure, column)
            for measure, column in product(kinds_of_row, layout.columns)
            if not column.states and kinds.adds_up(*filter(None, (measure, column.heading)))
        ]
        if layout.is_grouped:
            measures = {self._what(measure, column, False) for measure, column in adding}
            add_groups(self.book, {self.ids[row]: row.group for row in rows}, measures)
        # The second kind must be members, such as products, and not measures or totals.
        elif adding and all(
            kind and kind.keys and not kind.classes and not kind.total for kind in kinds_of_row
        ):
            split: dict[str, set[str]] = defaultdict(set)
            for measure, column in adding:
                split[column.label].add(self._what(measure, column, False))
            add_margins(self.book, dict.fromkeys(self.ids[row] for row in rows), split)

    def _name_rows(self) -> dict[Line, str]:
        """Two rows with one label, for one period, are two subjects."""
        ids: dict[Line, str] = {}
        seen: Counter[tuple[str, object]] = Counter()
        rows = [row for row in self.layout.rows if not row.target]
        for row in rows:
            measure = row.measure and row.measure.text
            identity = row.label, (row.when, row.heading.ago, measure, row.states, row.forecast)
            seen[identity] += 1
            ids[row] = id_of(row.label or SUBJECT, seen[identity])
        repeated = {label for (label, _), count in seen.items() if count > 1}
        for row in (row for row in rows if ids[row] not in self.book.entities):
            name, level = row.label, _STATISTIC if is_statistic(row.heading) and len(rows) > 2 else SUBJECT
            if row.group and row.group not in self.book.entities:
                name = (
                    f"{row.group}: {name}"
                    if name in repeated or not row.heading.keys
                    else f"{name} ({row.group})"
                )
            name += "".join(f" ({trait})" for trait in row.traits if trait)
            self.book.entities[ids[row]] = Entity(id=ids[row], level=level, name=name, aliases=row.aliases)
        return ids | {row: ids[row.target] for row in self.layout.rows if row.target}

    @cached_property
    def _nth(self) -> dict[Line, int]:
        """Two columns with one label, for one period, are two measures."""
        seen: Counter[object] = Counter()
        places = {}
        for column in (column for column in self.layout.columns if not column.states):
            seen[identity := (column.label, column.when, column.heading.ago, column.forecast)] += 1
            places[column] = seen[identity]
        return places

    @cached_property
    def _has_parts(self) -> bool:
        return any(not column.heading.total and not column.states for column in self.layout.columns)

    def _measure(self, of_row: Heading | None, column: Line, forecast: bool) -> str:
        own = column
        while column.target:
            column = column.target
        label = " ".join(filter(None, (of_row.label if of_row else "", column.label, "forecast" * forecast)))
        what = id_of(label or "value", self._nth.get(column, 1))
        total = column.heading.total and self._has_parts
        meaning = self.book.measures.setdefault(what, Meaning(unit="", label=label, total=total, synonyms=[]))
        if (
            not own.states
            and own.label != column.label
            and not forecast
            and own.label not in meaning.synonyms
        ):
            meaning.synonyms.append(own.label)
        if "points" in column.heading.classes or column.heading.keys & _SCORES or label.lower() == "total":
            self.book.scores.append(what)
        return what

    @cached_property
    def _actual(self) -> set[tuple[When | None, When | None]]:
        """The rows' and columns' periods for which some figure has happened."""
        rows, columns = (
            {
                line.when
                for line in lines
                if not (line.forecast or line.states or "target" in line.heading.classes)
            }
            for lines in (self.layout.rows, self.layout.columns)
        )
        return set(product(rows, columns))

    def _period(self, row: When | None, column: When | None, ago: str, stated: bool) -> str:
        parts, periods = [when for when in (row, column) if when], self.book.periods
        if self.dated and not (self.dated.year and any(when.year for when in parts)):
            parts.append(self.dated)
        key = periods.like(merged(parts)) if stated else periods.add(merged(parts))
        return periods.earlier(key, ago) if ago else key

    def _place(self, row: Line, column: Line) -> tuple[str, str, str]:
        ago = next(
            (line.heading.ago for line in (row, column) if line.heading.ago_only and not line.states), ""
        )
        when = self._when(row.when, column.when, ago, bool(row.states or column.states))
        forecast, actual = row.forecast or column.forecast, (row.when, column.when) in self._actual
        if not row.states and not column.states:
            self.book.periods.note(when, actual)
        # A forecast continues its series, unless its period cannot tell it from what happened.
        apart = forecast and (actual or when == NOW)
        return self.ids[row], self._what(row.measure, column, apart), when

    def _levels(self) -> None:
        found: list[tuple[tuple[str, str, str], Line, Amount | None, Unit]] = []
        steps: dict[tuple[str, str], Decimal] = {}
        for row, column, amount in self.layout.cells:
            if not row.states and not column.states:
                number, own = amount or _NIL
                address, unit = self._place(row, column), self.units.of_level(row, column, own, number)
                found.append((address, column, amount, unit))
                if amount:
                    self.series.setdefault(address[:2], unit)
                # A spreadsheet drops the zero of 21.0, so a series' finest step serves for all of it.
                if amount and (step := _step(amount, unit)):
                    steps[address[:2]] = min(steps.get(address[:2], step), step)
        for address, column, amount, unit in found:
            # In accounts, a dash is nil.
            if amount or (is_currency(unit.name) and address[:2] in self.series):
                self.book.add(
                    self._cell(address, column, amount or _NIL, unit, amount and steps.get(address[:2]))
                )

    def _gaps(self) -> None:
        usual = {what: unit for (_, what), unit in self.series.items()}
        for row, column in self.layout.gaps:
            who, what = self.ids[row], self._what(row.measure, column, False)
            if (
                not row.states
                and not column.states
                and not row.forecast
                and not column.forecast
                and what in usual
            ):
                unit = self.units.of_level(row, column, Unit(), Decimal(0))
                unit = unit if unit.name else usual[what]
                self.book.add(self._cell((who, what, GAP), column, _NIL, unit, None))

    def _cell(
        self,
        address: tuple[str, str, str],
        column: Line,
        amount: Amount,
        unit: Unit,
        step: Decimal | None,
        states: Stated | None = None,
    ) -> Cell:
        who, what, when = address
        number, origin = amount.number * (unit.worth or 1), f"{self.layout.grid.name}, {column.heading.text}"
        return Cell(
            who=who,
            what=what,
            when=when,
            value=number,
            unit=unit.name,
            origin=origin,
            step=step,
            states=states,
        )

    def _statement(self, row: Line, column: Line, amount: Amount, times: Times) -> Cell:
        line, periods = column if column.states else row, self.book.periods
        who, what, when = self._place(row, column)
        level = self.series.get((who, what)) or self.units.of_level(row, column, amount.unit, Decimal(0))
        unit, base = self.units.of_statement(line, amount.unit, level), ""
        if line.base:
            base = periods.like(
                line.base._replace(year=line.base.year or (line.when or line.base).year), when
            )
        elif line.states != "share":
            base = periods.earlier(when, line.heading.ago or self.layout.title.ago or "column", times)
        op = "share" if line.states == "share" else "growth" if unit.name == "percent" else "diff"
        if (
            op == "growth"
            and level.name == "percent"
            and self._is_points(amount, line, (who, what, when), base)
        ):
            op, unit = "diff", unit._replace(name="points")
        own = (
            (who, id_of(line.heading.text))
            if line is column
            else (id_of(f"{who}: {line.heading.text}"), what)
        )
        while (*own, when) in self.book.cells:
            own = own[0], f"{own[1]} of {what}"
        states = Stated.model_validate({"op": op, "who": who, "what": what, "base": base})
        return self._cell((*own, when), column, amount, unit, _step(amount, unit), states)

    def _is_points(self, amount: Amount, line: Line, address: tuple[str, str, str], base: str) -> bool:
        """Whether a change in a percentage, given bare or with a percent sign, is really in points."""
        now, before = self.book.cells.get(address), self.book.cells.get((*address[:2], base))
        if not now or not before or not before.value:
            return address[:2] in self.series and not self.units.is_relative(line)
        said, moved = amount.number / 100, now.value - before.value
        return abs(said - moved) <= abs(said - moved / abs(before.value))

    def _arrange(self) -> None:
        entities, rows = self.book.entities, dict[str, Row]()
        for line, id in self.ids.items():
            if not line.target and id not in rows and entities[id].level == SUBJECT:
                rows[id] = Row(id, line.heading, line.group, {})
        for (who, what, when), cell in self.book.cells.items():
            if who in rows and when != GAP and not cell.states and cell.unit not in RELATIVE:
                rows[who].cells[what, when] = cell
        arrange(list(rows.values()), self.layout.title, entities.keys())
        for row in (row for row in rows.values() if row.total or row.parent):
            self.book.change(row.id, total=row.total, parent=row.parent)


def _step(amount: Amount, unit: Unit) -> Decimal | None:
    """A whole number with no scale is a count, and exact."""
    exponent = int(amount.number.as_tuple().exponent)
    return Decimal(1).scaleb(exponent) * (unit.worth or 1) if unit.worth or exponent < 0 else None
