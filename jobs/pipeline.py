"""Starts a run, takes it through its stages, and keeps its record. The CLI and the DAGs both come here."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from importlib import import_module

from jobs.collecting import collect_seldom
from jobs.reach import look_back_from, needed_span
from jobs.run import ONCE, Outcome, Run, Selection, SpanTooNarrow
from jobs.settings import Settings
from jobs.store.database import Database
from jobs.store.periods import period_states, record_states
from jobs.store.runs import record_run
from jobs.summary import Summary, record_of, summarise
from nlg.learn.parts import parts_of
from schemas.definition import LoadedDefinition
from schemas.errors import ServiceError, UsageError
from schemas.run import PeriodState


def start_run(
    loaded: LoadedDefinition,
    selection: Selection,
    settings: Settings,
    *,
    force: bool = False,
    as_of: date | None = None,
    backfill: bool = False,
    dry_run: bool = False,
) -> Run:
    """A run for the latest period also covers late and restated rows, unless it is a backfill."""
    definition = loaded.definition
    if as_of and not any(source.loaded for source in definition.sources.values()):
        raise UsageError(
            "--as-of needs to know when rows arrived. Name that column in the source's `loaded`."
        )
    if as_of and selection.is_latest and not selection.through:
        selection = selection.model_copy(update={"through": as_of - timedelta(1)})
    # A style that cannot be read should stop the run before Spark starts.
    parts_of(loaded)
    since = _since(loaded, selection, settings, backfill) if selection.is_latest else None
    span = needed_span(definition, loaded.legend, selection, since)
    backfill = backfill or selection.is_range(definition.calendar)
    run = Run.start(loaded, selection, settings, force, as_of)
    run.pin(backfill=backfill, dry_run=dry_run, since=since, span=span)
    _record(run, "running")
    return run


def _since(loaded: LoadedDefinition, selection: Selection, settings: Settings, backfill: bool) -> date | None:
    """The look-back counts from where the last nightly run got to, so missed nights are made up."""
    definition, through = loaded.definition, selection.through or date.max
    calendar = definition.calendar
    if backfill:
        return (
            selection.through and calendar.containing(calendar.containing(through).start - timedelta(1)).start
        )
    starts = []
    for label, state in period_states(Database.open(settings), definition.name).items():
        with suppress(ValueError):
            starts += [calendar.parse(label).start] if state.rows else []
    reached = max((start for start in starts if start <= through), default=None)
    return reached and look_back_from(definition, reached)


def pending(run: Run) -> Iterator[tuple[Run, str]]:
    """Each stage that has not finished, with its chunk. The caller runs one before it asks for the next."""
    yield from ((run, stage) for stage in ONCE if not run.has_finished(stage))
    for part in run.parts():
        yield from ((part, stage) for stage in run.stages[len(ONCE) :] if not part.has_finished(stage))


def run_stage(run: Run, stage: str) -> None:
    """Runs it afresh. What later stages had made of its files no longer counts as finished."""
    with _recording_failure(run):
        run.forget(stage)
        try:
            _execute(run, stage)
        except SpanTooNarrow:
            run.pin(span=None, since=None)
            for again in ONCE:
                _execute(run, again)
        # A record adds up every chunk, so a long run writes one only as each chunk ends.
        if stage in (*ONCE, "publish") or len(run.parts()) == 1:
            _record(run, "running")


def run_stages(run: Run, stages: Sequence[str], chunk: int | None = None) -> None:
    """For one chunk, or for all. What a chunk has finished is kept, but extract and quality run afresh."""
    for stage in (stage for stage in stages if stage in ONCE):
        run_stage(run, stage)
    for part in run.parts() if chunk is None else [run.part(chunk)]:
        for stage in (stage for stage in run.stages if stage in stages and stage not in ONCE):
            if not part.has_finished(stage):
                run_stage(part, stage)


def has_arrived(run: Run) -> bool:
    """Whether the period that is due has all its rows. For polling: Spark starts only if the rows changed.

    Either way the run has finished extract and quality, and can go on.
    """
    checked = (run.manifest.inputs, run.outcome("quality")) if run.has_finished("quality") else None
    run_stage(run, "extract")
    if checked and checked[0] == run.manifest.inputs:
        run.save("quality", checked[1])
    else:
        run_stage(run, "quality")
    return run.manifest.coverage.awaited is None


def finish(run: Run) -> Summary:
    """Once every chunk has been published."""
    with _recording_failure(run):
        if unfinished := next(pending(run), None):
            raise UsageError(f"The run cannot finish, since a chunk's {unfinished[1]} stage has not.")
        if not run.manifest.dry_run:
            # Only now, so that what a failed run did not cover still counts as new tomorrow.
            seen = run.manifest.coverage.seen
            baseline = {
                label: PeriodState(rows=state.rows, loads=state.loads) for label, state in seen.items()
            }
            record_states(Database.open(run.settings), run.definition.name, baseline, run.snapshot_at)
        _record(run, "complete")
    return summarise(run)


def fail(run: Run, error: BaseException) -> None:
    """The store or the disk may be what failed, and the first error is the one to show."""
    with suppress(ServiceError, OSError):
        _record(run, "failed", error)


def _execute(run: Run, stage: str) -> None:
    collect_seldom()
    started = time.perf_counter()
    # Imported here, so that each stage loads only the libraries that it uses.
    outcome: Outcome = getattr(import_module(f"jobs.stages.{stage}"), stage)(run)
    run.save(stage, outcome.model_copy(update={"seconds": round(time.perf_counter() - started, 2)}))


@contextmanager
def _recording_failure(run: Run) -> Iterator[None]:
    try:
        yield
    except BaseException as error:
        fail(run, error)
        raise


def _record(run: Run, state: str, error: BaseException | None = None) -> None:
    if not run.manifest.dry_run:
        record_run(Database.open(run.settings), record_of(run, state, error))
