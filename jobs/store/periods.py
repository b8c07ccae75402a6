"""What runs last saw of each period, and the reports that a period no longer has."""

from collections.abc import Collection, Iterator, Mapping
from datetime import datetime

import sqlalchemy as sa

from jobs.store.database import Database, utc
from jobs.store.publishing import mark
from jobs.store.tables import periods, reports
from schemas.run import PeriodState

GONE = "gone"
"""The basis of a period that has lost its rows."""
_AT_ONCE = 5000


def period_states(database: Database, definition: str) -> dict[str, PeriodState]:
    with database.reading() as connection:
        return _states(connection, definition)


def has_later_snapshot(database: Database, definition: str, at: datetime) -> bool:
    later = sa.exists().where(periods.c.definition == definition, periods.c.snapshot_at > utc(at))
    with database.reading() as connection:
        return bool(connection.scalar(sa.select(later)))


def record_states(
    database: Database,
    definition: str,
    states: Mapping[str, PeriodState],
    at: datetime,
    only_new: bool = False,
) -> None:
    """Sets the fields that are given. A stale state only costs a recheck, so the last write wins."""
    with database.writing() as connection:
        before, rows = _states(connection, definition), []
        for label, state in states.items():
            old = before.get(label, PeriodState())
            new = old.model_copy(update=state.model_dump(exclude_unset=True))
            if new != old and not (only_new and old.basis):
                rows.append(
                    {
                        "definition": definition,
                        "period": label,
                        "snapshot_at": utc(at),
                        "body": new.model_dump_json(),
                    }
                )
        database.upsert(connection, periods, rows, update=["snapshot_at", "body"])


def heads(database: Database, definition: str, labels: Collection[str]) -> Iterator[sa.Row[tuple[str, ...]]]:
    """Where each published report of these periods stands."""
    names = ("id", "key", "period", "language", "fingerprint", "snapshot_at", "status")
    query = sa.select(*(reports.c[name] for name in names))
    query = query.where(reports.c.definition == definition, reports.c.period.in_(labels))
    with database.reading() as connection:
        yield from connection.execution_options(yield_per=_AT_ONCE).execute(query)


def outdate(database: Database, reasons: Mapping[str, str], at: datetime) -> None:
    """`reasons` is by id."""
    by_reason: dict[str, list[str]] = {}
    for name, reason in reasons.items():
        by_reason.setdefault(reason, []).append(name)
    with database.writing() as connection:
        for reason, ids in by_reason.items():
            for start in range(0, len(ids), _AT_ONCE):
                mark(connection, ids[start : start + _AT_ONCE], utc(at), "outdated", reason)


def _states(connection: sa.Connection, definition: str) -> dict[str, PeriodState]:
    rows = connection.execute(sa.select(periods).where(periods.c.definition == definition))
    return {row.period: PeriodState.model_validate_json(row.body) for row in rows}
