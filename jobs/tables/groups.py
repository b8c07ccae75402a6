"""Adds the wholes that a table implies but has no row for: a column's groups, and all of them together."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from decimal import Decimal

from jobs.tables.book import GAP, Book, id_of
from jobs.tables.units import RELATIVE
from schemas.evidence import Cell, Entity
from schemas.fact import SUBJECT
from schemas.legend import Meaning

_TOTAL = "Total"


def add_groups(book: Book, groups: Mapping[str, str], adding: Collection[str]) -> None:
    """`groups` names each row's group, and `adding` the measures that add up."""
    members: dict[str, list[str]] = defaultdict(list)
    for who in (who for who in groups if _is_member(book.entities[who])):
        members[groups[who]].append(who)
    if members.keys() <= book.entities.keys():
        for name, own in members.items():
            for who in (who for who in own if who != name):
                book.change(who, parent=name)
    elif "" not in members and len(members) > 1 and (whole := _whole(book, groups)):
        # A group that shares its name with a row, as New York may, is another thing.
        ids = {name: id_of(name, 1 + (id_of(name) in book.entities)) for name in members}
        for name, id in ids.items():
            book.entities[id] = Entity(id=id, level=SUBJECT, name=name, total=True, parent=whole)
            for who in members[name]:
                book.change(who, parent=id)
        _add_sums(book, {ids[name]: own for name, own in members.items()}, adding)
        _add_sums(book, {whole: list(ids.values())}, adding)


def add_margins(book: Book, rows: Collection[str], measures: Mapping[str, Collection[str]]) -> None:
    """Totals both ways, for a row for each pair of two kinds of member, such as a region and a product.

    `measures` holds, by each column's label, the measures that the second kind splits it into.
    """
    cells = list(book.cells.values())
    for label, parts in measures.items():
        if (what := id_of(label)) not in book.measures:
            book.measures[what] = Meaning(unit="", label=label, total=True)
            found: dict[str, list[Cell]] = defaultdict(list)
            for cell in (cell for cell in cells if cell.what in parts and cell.who in rows):
                found[cell.who].append(cell)
            for who, own in found.items():
                _add_sum(book, who, what, own)
    if whole := _whole(book, rows):
        members = [who for who in rows if _is_member(book.entities[who])]
        for who in members:
            book.change(who, parent=book.entities[who].parent or whole)
        split = {what for label, parts in measures.items() for what in (id_of(label), *parts)}
        _add_sums(book, {whole: members}, split)


def _is_member(entity: Entity) -> bool:
    return entity.level == SUBJECT and not entity.total


def _whole(book: Book, rows: Iterable[str]) -> str | None:
    """The table's one total, which is made if it has none. None if it has subtotals of its own."""
    totals = [who for who in rows if book.entities[who].total]
    if totals or _TOTAL in book.entities:
        return totals[0] if len(totals) == 1 else None
    book.entities[_TOTAL] = Entity(id=_TOTAL, level=SUBJECT, name=_TOTAL, total=True)
    return _TOTAL


def _add_sums(book: Book, wholes: Mapping[str, list[str]], adding: Collection[str]) -> None:
    whole_of = {who: whole for whole, parts in wholes.items() for who in parts}
    found: dict[tuple[str, str], list[Cell]] = defaultdict(list)
    for cell in book.cells.values():
        if cell.who in whole_of and cell.what in adding and not cell.states:
            found[whole_of[cell.who], cell.what].append(cell)
    for (whole, what), cells in found.items():
        _add_sum(book, whole, what, cells)


def _add_sum(book: Book, who: str, what: str, cells: list[Cell]) -> None:
    """For each period in which no part's figure is missing."""
    by_period: dict[str, list[Cell]] = defaultdict(list)
    for cell in cells:
        by_period[cell.when].append(cell)
    series, units = {(cell.who, cell.what) for cell in cells}, {cell.unit for cell in cells}
    made = {"who": who, "what": what}
    book.add(cells[0].model_copy(update={**made, "when": GAP, "value": Decimal(0), "step": None}))
    for when, parts in by_period.items() if len(units) == 1 and units.isdisjoint(RELATIVE) else ():
        if when != GAP and len(parts) == len(series):
            value, step = sum(part.value for part in parts), sum(part.step or 0 for part in parts)
            total = {"value": value, "step": step or None, "origin": f"the sum of {len(parts)} cells"}
            book.cells.setdefault((who, what, when), parts[0].model_copy(update=made | total))
