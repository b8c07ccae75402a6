"""A process's claim on its run. One that outlives its process marks a run that was interrupted.

The operating system frees a claim's lock even after kill -9. Airflow keeps track of its own runs.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock, Timeout

from jobs.pipeline import fail
from jobs.run import Run
from jobs.settings import Settings
from jobs.store.database import Database
from jobs.store.runs import one_run
from schemas.base import digest

RESUMED_WITHIN = timedelta(days=7)


@contextmanager
def claimed(
    request: str, start: Callable[[], Run], settings: Settings, restart: bool = False
) -> Iterator[Run]:
    """An interrupted backfill of the same request, or else a new run."""
    name = digest(request)[:16]
    with ExitStack() as held:
        run = None
        for claim in release_abandoned(settings):
            if run is None and claim.name.startswith(name) and (lock := _acquired(claim)):
                held.callback(lock.release)
                if restart:
                    _drop(claim)
                elif run := _run_of(claim, settings):
                    own = claim
        if run is None:
            run = start()
            own = _folder(settings) / f"{name}-{run.id}.claim"
            held.enter_context(FileLock(own.with_suffix(".lock")))
            own.write_text(str(run.folder), "utf-8")
        try:
            yield run
        except BaseException:
            if not _is_resumable(run):
                _drop(own)
            raise
        _drop(own)


def release_abandoned(settings: Settings) -> list[Path]:
    """Records killed runs as failed. Returns the claims of those that can be resumed, the newest first."""
    database, resumable = Database.open(settings), []
    for claim in sorted(_folder(settings).glob("*.claim"), reverse=True):
        if not (lock := _acquired(claim)):
            continue
        try:
            run = _run_of(claim, settings)
            if run and (record := one_run(database, run.id)) and record.state == "running":
                fail(run, InterruptedError("Its process was killed."))
            if run and _is_resumable(run):
                resumable.append(claim)
            else:
                _drop(claim)
        finally:
            lock.release()
    return resumable


def _folder(settings: Settings) -> Path:
    """One for each store, since half a backfill in one is no start in another."""
    return settings.folder("claims", digest(str(Database.open(settings).address))[:16])


def _acquired(claim: Path) -> FileLock | None:
    lock = FileLock(claim.with_suffix(".lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return lock


def _run_of(claim: Path, settings: Settings) -> Run | None:
    """None if its files are gone, or if the store has never heard of it."""
    try:
        run = Run.open(claim.read_text("utf-8"), settings)
        known = run.manifest.dry_run or one_run(Database.open(settings), run.id)
    except FileNotFoundError:
        return None
    return run if known else None


def _is_resumable(run: Run) -> bool:
    """Any other run had better read the source again. Its model work is in the store."""
    manifest = run.manifest
    is_recent = datetime.now(UTC) - manifest.started < RESUMED_WITHIN
    return manifest.backfill and not manifest.dry_run and is_recent and run.has_finished("quality")


def _drop(claim: Path) -> None:
    claim.unlink(missing_ok=True)
    claim.with_suffix(".lock").unlink(missing_ok=True)
