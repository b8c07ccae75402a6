"""Evidence, and a legend for it, from nothing but tables' own headers and row labels."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import cache
from pathlib import Path

from jobs.tables.amounts import Amount, Unit
from jobs.tables.grid import Grid
from jobs.tables.headings import read_heading
from jobs.tables.layout import Layout, Line
from jobs.tables.periods import Periods, merged
from jobs.tables.relations import relate
from jobs.tables.totals import Row, arrange
from jobs.tables.units import RELATIVE, Units
from nlg.check.lexer import lexer_for
from nlg.check.precision import is_currency
from nlg.check.times import Times
from nlg.languages.reading import When
from schemas.contest import Contest
from schemas.errors import DataError
from schemas.evidence import Cell, Entity, Evidence, Stated
from schemas.fact import SUBJECT
from schemas.legend import Legend, Meaning
from schemas.vocabulary import Vocabulary

_NIL = Amount(Decimal(0), Unit())
_SCORES = {"point", "goal", "score", "final", "run"}


def infer(grids: Sequence[Grid], vocabulary: Vocabulary) -> tuple[Legend, Evidence]:
    book = _Book(vocabulary)
    for grid in grids:
        _Table(Layout(grid, book.lexer), book).read()
    return book.finish()


class _Book:
    """What all the tables hold. A name in two of them is one subject."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._legend = Legend.blank(vocabulary)
        self.lexer = lexer_for(self._legend)
        self.counted = {group.means for group in vocabulary.synonyms if group.kind == "count"}
        self.entities: dict[str, Entity] = {}
        self.measures: dict[str, Meaning] = {}
        self.periods = Periods()
        self.cells: dict[tuple[str, str, str], Cell] = {}
        self.titles: list[str] = []
        self.wholes: list[str] = []
        self.scores: list[str] = []

    def add(self, cell: Cell) -> None:
        known = self.cells.setdefault((cell.who, cell.what, cell.when), cell)
        if known.value != cell.value:
            raise DataError(
                f"The tables disagree on {cell.who}, {cell.what}, {cell.when}: "
                f"{known.value:,f} in {known.origin}, and {cell.value:,f} in {cell.origin}."
            )

    def finish(self) -> tuple[Legend, Evidence]:
        entities, periods = list(self.entities.values()), self.periods.found
        sides = [entity for entity in entities if not entity.parent and not entity.total]
        # Two rows with a score, at one time, are a game.
        contest = (
            Contest(sides=SUBJECT, score=self.scores[0])
            if self.scores and len(sides) == 2 >= len(periods) + 1
            else None
        )
        said = {"title": " ; ".join(self.titles), "note": " ; ".join(self.wholes)}
        return (
            self._legend.model_copy(update={**said, "measures": self.measures, "contest": contest}),
            Evidence.model_construct(
                key="",
                periods=periods,
                entities=entities,
                cells=list(self.cells.values()),
                whole_history=True,
            ),
        )


class _Table:
    def __init__(self, layout: Layout, book: _Book) -> None:
        self.layout, self.book = layout, book
        self.units = Units(layout, book.counted)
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
        self._arrange()
        times = Times(book.periods.found)
        for row, column, amount in layout.cells:
            if amount and bool(row.states) != bool(column.states):
                book.add(self._statement(row, column, amount, times))

    def _name_rows(self) -> dict[Line, str]:
        """Two rows with one label, for one period, are two subjects."""
        ids: dict[Line, str] = {}
        seen: Counter[tuple[str, object]] = Counter()
        rows = [row for row in self.layout.rows if not row.target]
        for row in rows:
            identity = row.label, (row.when, row.heading.ago, row.measure and row.measure.text, row.states)
            seen[identity] += 1
            ids[row] = _id(row.label or SUBJECT, seen[identity])
        repeated = {label for (label, _), count in seen.items() if count > 1}
        for row in (row for row in rows if ids[row] not in self.book.entities):
            name = row.label
            if row.group and row.group not in self.book.entities:
                name = (
                    f"{row.group}: {name}"
                    if name in repeated or not row.heading.keys
                    else f"{name} ({row.group})"
                )
            self.book.entities.setdefault(
                ids[row], Entity(id=ids[row], level=SUBJECT, name=name, aliases=row.aliases)
            )
        return ids | {row: ids[row.target] for row in self.layout.rows if row.target}

    def _measure(self, prefix: str, column: Line) -> str:
        columns, own = self.layout.columns, column
        while column.target:
            column = column.target
        label = " ".join(filter(None, (prefix, column.label)))
        twins = [
            c
            for c in columns
            if not c.states
            and (c.label, c.when, c.heading.ago) == (column.label, column.when, column.heading.ago)
        ]
        what = _id(label or "value", twins.index(column) + 1 if column in twins else 1)
        total = column.heading.total and any(
            not other.heading.total and not other.states for other in columns
        )
        meaning = self.book.measures.setdefault(what, Meaning(unit="", label=label, total=total, synonyms=[]))
        if not own.states and own.label != column.label and own.label not in meaning.synonyms:
            meaning.synonyms.append(own.label)
        if "points" in column.heading.classes or column.heading.keys & _SCORES or label.lower() == "total":
            self.book.scores.append(what)
        return what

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
        return self.ids[row], self._what(row.measure.label if row.measure else "", column), when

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
        own = (who, _id(line.heading.text)) if line is column else (_id(f"{who}: {line.heading.text}"), what)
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
            if not line.target and id not in rows:
                rows[id] = Row(id, line.heading, line.group, {})
        for (who, what, when), cell in self.book.cells.items():
            if who in rows and not cell.states and cell.unit not in RELATIVE:
                rows[who].cells[what, when] = cell
        arrange(list(rows.values()), self.layout.title, entities.keys())
        for row in (row for row in rows.values() if row.total or row.parent):
            entities[row.id] = entities[row.id].model_copy(update={"total": row.total, "parent": row.parent})


def _step(amount: Amount, unit: Unit) -> Decimal | None:
    """A whole number with no scale is a count, and exact."""
    exponent = int(amount.number.as_tuple().exponent)
    return Decimal(1).scaleb(exponent) * (unit.worth or 1) if unit.worth or exponent < 0 else None


def _id(label: str, nth: int = 1) -> str:
    """A label as a logical form can hold it."""
    plain = " ".join(label.translate(dict.fromkeys(map(ord, "{};*"), " ")).split()) or "unnamed"
    return plain if nth == 1 else f"{plain} #{nth}"
