"""What a model composed for each report, kept so that a run that stops need not pay for it again."""

from collections.abc import Mapping

import sqlalchemy as sa

from jobs.store.database import Database
from jobs.store.tables import compositions


def replies(
    database: Database, model: str, fingerprints: Mapping[str, str], run: str | None = None
) -> dict[str, str]:
    """By id, for the reports whose facts are as they were. With `run`, only that run's."""
    query = sa.select(compositions).where(compositions.c.model == model, compositions.c.id.in_(fingerprints))
    with database.reading() as connection:
        return {
            row.id: row.reply
            for row in connection.execute(query)
            if row.fingerprint == fingerprints[row.id] and run in (None, row.run)
        }


def record(
    database: Database, model: str, fingerprints: Mapping[str, str], run: str, new: Mapping[str, str]
) -> None:
    rows = [
        {"id": name, "fingerprint": fingerprints[name], "model": model, "run": run, "reply": reply}
        for name, reply in new.items()
    ]
    with database.writing() as connection:
        database.upsert(connection, compositions, rows, update=["fingerprint", "model", "run", "reply"])
