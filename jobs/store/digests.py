"""Which versions each address of a digest is still owed."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from itertools import groupby
from typing import Any, NamedTuple

import sqlalchemy as sa

from jobs.store.database import Database, utc
from jobs.store.tables import digests, reports, runs, subscriptions, versions
from schemas.evidence import OVERVIEW
from schemas.flag import FlagState
from schemas.run import RunRecord

_LONGEST_DELIVERY = timedelta(minutes=15)


class Owed(NamedTuple):
    """A current report that has versions which an address has not been told of."""

    id: str
    versions: list[int]
    is_overview: bool
    new_flags: list[FlagState]


@contextmanager
def turn_to_send(database: Database, address: str, started: datetime) -> Iterator[datetime | None]:
    """Gives since when the address is owed news, or None while another run is sending to it."""
    now, this = utc(datetime.now(UTC)), subscriptions.c.address == address
    is_free = subscriptions.c.busy_until.is_(None) | (subscriptions.c.busy_until < now)
    with database.writing() as connection:
        database.upsert(connection, subscriptions, [{"address": address, "since": utc(started)}])
        if since := connection.scalar(sa.select(subscriptions.c.since).where(this, is_free)):
            connection.execute(
                sa.update(subscriptions).where(this).values(busy_until=now + _LONGEST_DELIVERY)
            )
    try:
        yield since
    finally:
        if since:
            with database.writing() as connection:
                connection.execute(sa.update(subscriptions).where(this).values(busy_until=None))


def owed(database: Database, address: str, definition: str, language: str, since: datetime) -> list[Owed]:
    """What runs other than backfills have published: the latest period first, led by its overview."""
    earlier = versions.alias()
    # An edit keeps the run of the version that it began from.
    is_edit = sa.exists().where(
        earlier.c.id == versions.c.id, earlier.c.run == versions.c.run, earlier.c.version < versions.c.version
    )
    is_told = sa.exists().where(
        digests.c.address == address, digests.c.id == versions.c.id, digests.c.version == versions.c.version
    )
    query = (
        sa.select(reports.c.id, reports.c.key, reports.c.flag_states, versions.c.version)
        .join_from(reports, versions)
        .where(reports.c.definition == definition, reports.c.language == language)
        .where(reports.c.status == "current", versions.c.published_at >= since, ~is_told, ~is_edit)
        .order_by(reports.c.period_end.desc(), reports.c.key != OVERVIEW, reports.c.subject, reports.c.id)
    )
    with database.reading() as connection:
        bodies = connection.scalars(sa.select(runs.c.body).where(runs.c.definition == definition))
        backfills = [record.id for record in map(RunRecord.model_validate_json, bodies) if record.backfill]
        rows = connection.execute(query.where(versions.c.run.not_in(backfills)))
        return [_owed(list(same)) for _, same in groupby(rows, key=lambda row: row.id)]


def _owed(rows: list[sa.Row[str, str, Any, int]]) -> Owed:
    head = rows[0]
    new_flags = [FlagState(**flag) for flag in head.flag_states if flag["state"] == "new"]
    numbers = sorted(row.version for row in rows)
    return Owed(head.id, numbers, head.key == OVERVIEW, new_flags)


def mark_told(database: Database, address: str, told: list[Owed]) -> None:
    rows = [{"address": address, "id": item.id, "version": n} for item in told for n in item.versions]
    with database.writing() as connection:
        database.upsert(connection, digests, rows)
