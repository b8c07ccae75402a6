"""The stored wordings of each shape, and how many requests each shape has cost."""

from collections.abc import Collection
from dataclasses import dataclass, field

import sqlalchemy as sa

from jobs.store import tables
from jobs.store.database import Database
from schemas.report import Wording

_SHAPES_PER_QUERY = 5000


@dataclass
class Entry:
    tried: int = 0
    wordings: list[Wording] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)


def entries(database: Database, model: str, shapes: Collection[str]) -> dict[str, Entry]:
    found = {shape: Entry() for shape in shapes}
    names = list(found)

    def rows(table: sa.Table, start: int) -> sa.Select[tuple[object, ...]]:
        chosen = table.c.shape.in_(names[start : start + _SHAPES_PER_QUERY])
        return sa.select(table).where(table.c.model == model, chosen).order_by(*table.primary_key)

    with database.reading() as connection:
        for start in range(0, len(names), _SHAPES_PER_QUERY):
            for row in connection.execute(rows(tables.shapes, start)):
                found[row.shape].tried = row.tried
            for row in connection.execute(rows(tables.wordings, start)):
                if row.retired:
                    found[row.shape].retired.append(row.template)
                else:
                    found[row.shape].wordings.append(
                        Wording(shape=row.shape, template=row.template, model=model)
                    )
    return found


def templates(database: Database, shapes: Collection[str]) -> list[tuple[str, str]]:
    """Every model's wordings of some shapes, each after its shape."""
    with database.reading() as connection:
        models = connection.scalars(sa.select(tables.wordings.c.model).distinct().order_by("model")).all()
    found = (entry for model in models for entry in entries(database, model, shapes).values())
    return [(wording.shape, wording.template) for entry in found for wording in entry.wordings]


def record(database: Database, model: str, tried: dict[str, int], wordings: list[Wording]) -> None:
    attempts = [{"model": model, "shape": shape, "tried": count} for shape, count in tried.items()]
    with database.writing() as connection:
        database.upsert(connection, tables.shapes, attempts, update=["tried"])
        database.upsert(
            connection, tables.wordings, [{**w.model_dump(), "id": w.id, "retired": False} for w in wordings]
        )


def retire(database: Database, ids: Collection[str]) -> None:
    if ids:
        with database.writing() as connection:
            connection.execute(
                sa.update(tables.wordings).where(tables.wordings.c.id.in_(ids)).values(retired=True)
            )
