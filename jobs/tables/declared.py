"""Evidence from tables that a definition describes. Cells are taken as they stand, and never added up."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from html import unescape

from jobs.tables.amounts import Amounts, decimal_mark
from jobs.tables.dates import respelt
from jobs.tables.grid import Grid
from nlg.check.lexer import lexer_for
from schemas.calendar import NOW, Calendar, Period
from schemas.definition import PARENT_ROWS, Definition, LoadedDefinition
from schemas.errors import DataError
from schemas.evidence import PARENT, Cell, Entity, Evidence
from schemas.fact import SUBJECT
from schemas.source import Copy, Filter, Source

Row = dict[str, str]


def grids_of(definition: Definition, name: str, grids: Sequence[Grid]) -> list[Grid]:
    """The tables that a source stands for: those with its file names, or else one with its columns."""
    source = definition.sources[name]
    if source.rows is not None:
        return [Grid(name, source.header or [], source.rows)]
    wanted = {*source.key, *source.where, *(c for join in source.join for c in join.on)}
    for level in (level for level in definition.levels if definition.source_of(level) == name):
        wanted |= {
            *definition.levels[level].key,
            *(m.column or "" for m in definition.read_measures(level).values()),
        }
    read = set(source.origins(wanted - source.joined_columns - {*source.derive, *source.dates}))
    read -= {*source.from_name, *(source.unpivot.made if source.unpivot else ())}
    fitting = [grid for grid in grids if read <= set(grid.header)]
    return [grid for grid in fitting if source.names_file(grid.name)] or fitting[:1]


def declared_evidence(loaded: LoadedDefinition, grids: Sequence[Grid]) -> Evidence | None:
    """None if no table has the columns that the definition names."""
    return _Reader(loaded, grids).read()


class _Reader:
    def __init__(self, loaded: LoadedDefinition, grids: Sequence[Grid]) -> None:
        self.definition, self.grids, self.lexer = loaded.definition, grids, lexer_for(loaded.legend)
        self.whole = loaded.legend.whole
        self.entities: dict[str, Entity] = {}
        self.contests: set[tuple[str | None, ...]] = set()
        self.periods: dict[str, Period] = {}
        self.cells: dict[tuple[str, str, str], Cell | None] = {}

    def read(self) -> Evidence | None:
        definition = self.definition
        if not grids_of(definition, definition.source_of(SUBJECT), self.grids):
            return None
        for level in definition.levels:
            name = definition.source_of(level)
            for grid in grids_of(definition, name, self.grids):
                amounts = Amounts(self.lexer, decimal_mark(grid))
                for row in self._rows(name, [grid]):
                    self._take(level, row, amounts, grid.name)
        if len(self.contests) > 1:
            raise DataError(
                "The tables hold more than one contest. Give the rows of one, or check against a report."
            )
        cells = [cell for cell in self.cells.values() if cell and cell.who in self.entities]
        entities = [
            e if e.parent in self.entities else e.model_copy(update={"parent": None})
            for e in self.entities.values()
        ]
        return Evidence.model_construct(
            key="", periods=self.periods, entities=entities, cells=cells, whole_history=True
        )

    def _rows(self, name: str, grids: Sequence[Grid]) -> Iterator[Row]:
        source, lookups = self.definition.sources[name], []
        for join in source.join:
            other = self._rows(join.source, grids_of(self.definition, join.source, self.grids))
            lookups.append((join, {tuple(row.get(c) for c in join.on.values()): row for row in other}))
        for row in (row for grid in grids for row in shaped_rows(grid, source)):
            for join, lookup in lookups:
                match = lookup.get(tuple(row.get(column) for column in join.on))
                row |= {new: match.get(theirs, "") for new, theirs in join.columns.items()} if match else {}
            yield row

    def _id(self, level: str, row: Row) -> str:
        definition = self.definition
        if level == SUBJECT and definition.contest:
            return SUBJECT
        own = _key(definition.identity(level), row)
        return (
            own
            if level == SUBJECT
            else f"{level}:{own}"
            if definition.contest
            else f"{level}:{self._id(SUBJECT, row)}/{own}"
        )

    def _parent_id(self, row: Row) -> str:
        parent = self.definition.subject.parent
        return ":".join([PARENT, _key(parent.key, row)] if parent and parent.key else [PARENT])

    def _add_parent(self, row: Row) -> str:
        subject, who = self.definition.subject, self._parent_id(row)
        assert subject.parent
        name = self.whole or row.get(subject.parent.name or "") or _key(subject.parent.key, row)
        self.entities.setdefault(who, Entity(id=who, level=SUBJECT, name=name, total=True))
        return who

    def _take(self, level: str, row: Row, amounts: Amounts, origin: str) -> None:
        definition, declared = self.definition, self.definition.levels[level]
        who, contest = self._id(level, row), definition.contest
        totals = {field: _matches(rows, row) for field, rows in definition.totals(level).items()}
        of_parent = totals.pop(PARENT_ROWS, False)
        # Total rows give the subject's figures, and are no member.
        if level == SUBJECT:
            skipped = bool(totals) and not (of_parent or all(totals.values()))
        else:
            skipped = of_parent or totals.get(f"breakdowns.{level}.total", False)
        if skipped or (period := _period(definition.calendar, row)) is None:
            return
        if of_parent:
            who = self._add_parent(row)
        when = NOW if contest else period.label
        self.periods.setdefault(when, period)
        if contest:
            self.contests.add((period.label, *map(row.get, definition.subject.key)))
        if who not in self.entities:
            above = None if level == SUBJECT else definition.breakdowns[level].parent or SUBJECT
            parent = self._id(above, row) if above else self._parent_id(row)
            home = (
                _matches(contest.home, row) if contest and contest.home and level == contest.sides else None
            )
            name = row.get(declared.name or "") or " ".join(row.get(column, "") for column in declared.key)
            self.entities[who] = Entity(id=who, level=level, name=name, parent=parent, home=home)
        marks = definition.sources[definition.source_of(level)].marks
        for what, measure in definition.read_measures(level).items():
            if not _matches(measure.where, row):
                continue
            cell = None
            if amount := amounts.read(row.get(measure.column or "", ""), marks):
                worth = amount.unit.worth or measure.scale
                exponent = int(amount.number.as_tuple().exponent)
                step = Decimal(1).scaleb(exponent) * worth if worth != 1 or exponent < 0 else None
                cell = Cell(
                    who=who,
                    what=what,
                    when=when,
                    value=amount.number * worth,
                    unit=measure.unit,
                    origin=f"{origin}, {measure.column}",
                    step=step,
                )
            elif measure.aggregate == "given":
                continue
            known = self.cells.get((who, what, when), cell)
            # Rows that would have to be added up, or chosen between, support nothing.
            agrees = known is cell or (
                known and cell and known.value == cell.value and measure.aggregate == "given"
            )
            self.cells[who, what, when] = cell if agrees else None


def _key(columns: list[str], row: Row) -> str:
    return "/".join(row.get(column, "") for column in columns).translate(dict.fromkeys(map(ord, "{};*"), "_"))


def shaped_rows(grid: Grid, source: Source) -> Iterator[Row]:
    """As a run shapes and filters them."""
    for row in _reshaped(grid, source):
        row |= {name: codes.get(row[name], row[name]) for name, codes in source.recode.items() if name in row}
        for name, spelt in source.dates.items():
            row[name] = respelt(" ".join(row.get(c, "") for c in spelt.columns or [name]), spelt.first) or ""
        for name, choice in source.derive.items():
            row[name] = row.get(choice.then if _matches(choice.when, row) else choice.otherwise, "")
        if _matches(source.where, row):
            yield row


def _reshaped(grid: Grid, source: Source) -> Iterator[Row]:
    named, unpivot, split = source.name_values(grid.name), source.unpivot, source.split or [Copy()]
    periods = unpivot.copies(grid.header) if unpivot else {}
    for cells in grid.rows:
        row = named | {
            name: "" if cell in source.missing and name not in source.key else cell
            for name, cell in zip(grid.header, cells, strict=True)
        }
        row |= {name: unescape(row[name]) for name in source.unescape if name in row}
        rows = [row]
        if unpivot:
            plain = {name: cell for name, cell in row.items() if name not in periods}
            kept = (copy for name, copy in periods.items() if row[name] or unpivot.empty == "missing")
            rows = [plain | _added(copy, row) for copy in kept]
        yield from (each | _added(copy, each) for each in rows for copy in split)


def _added(copy: Copy, row: Row) -> Row:
    return {new: row.get(name, "") for new, name in copy.columns.items()} | copy.values


def _matches(where: Filter, row: Mapping[str, str]) -> bool:
    for name, match in where.items():
        text = row.get(name, "")
        spellings = {text, text.lower(), text.removesuffix(".0")}
        if (match.one_of is not None and spellings.isdisjoint(match.one_of)) or not spellings.isdisjoint(
            match.none_of
        ):
            return False
        try:
            if (match.min is not None and Decimal(text) < match.min) or (
                match.max is not None and Decimal(text) > match.max
            ):
                return False
        except InvalidOperation:
            return False
    return True


def _period(calendar: Calendar, row: Row) -> Period | None:
    text = row.get(calendar.column, "")
    with suppress(ValueError):
        if calendar.format:
            text = datetime.strptime(text, calendar.format).date().isoformat()
        if calendar.label:
            return calendar.own_period(
                "-".join(row.get(c, "") for c in calendar.label), date.fromisoformat(text[:10])
            )
        period = calendar.parse(text[:10])
        return calendar.containing(period.end, calendar.row_grain) if calendar.row_grain else period
    return None
