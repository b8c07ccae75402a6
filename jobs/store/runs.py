"""The record of each run."""

import sqlalchemy as sa

from jobs.store.database import Database, utc
from jobs.store.tables import runs
from schemas.run import RunRecord


def record_run(database: Database, record: RunRecord) -> None:
    row = {"id": record.id, "definition": record.definition, "started": utc(record.started)}
    with database.writing() as connection:
        database.upsert(connection, runs, [{**row, "body": record.model_dump_json()}], update=["body"])


def recent_runs(database: Database, definitions: list[str], limit: int) -> list[RunRecord]:
    """The newest first."""
    query = sa.select(runs.c.body).where(runs.c.definition.in_(definitions)).order_by(runs.c.started.desc())
    with database.reading() as connection:
        return [RunRecord.model_validate_json(body) for body in connection.scalars(query.limit(limit))]


def one_run(database: Database, name: str) -> RunRecord | None:
    with database.reading() as connection:
        body = connection.scalar(sa.select(runs.c.body).where(runs.c.id == name))
    return RunRecord.model_validate_json(body) if body else None
