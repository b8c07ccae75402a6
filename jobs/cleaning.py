"""Finds the files of old runs. Published reports need none of them."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from jobs.claims import RESUMED_WITHIN, release_abandoned
from jobs.run import Run, started_at
from jobs.settings import Settings
from jobs.store.database import Database
from jobs.store.runs import one_run


def old_runs(settings: Settings, age: timedelta) -> Iterator[Run]:
    """Those that started so long ago, but for any that may still be running."""
    release_abandoned(settings)
    database, now = Database.open(settings), datetime.now(UTC)
    for folder in sorted(settings.runs_folder().glob("*/*")):
        if not (started := started_at(folder.name)) or now - started < age:
            continue
        record = one_run(database, folder.name)
        if not (record and record.state == "running" and now - started < RESUMED_WITHIN):
            yield Run(folder, settings)
