"""Decides what a run covers: its periods, its subjects and its chunks. The last step of the quality stage."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date, timedelta

from pyspark.sql import DataFrame

from jobs.changes import Changes, needs_covering
from jobs.parquet import parquet_writer
from jobs.reach import look_back_from, reach
from jobs.run import Coverage, Run, SpanTooNarrow
from jobs.scope import Scope
from jobs.spark.dating import read_timeline
from jobs.spark.digests import digests
from jobs.spark.periods import period_tables
from jobs.spark.subjects import chosen_keys
from jobs.store.database import Database
from jobs.store.periods import GONE, has_later_snapshot, period_states
from jobs.timeline import Timeline, parse_asked
from schemas.calendar import Calendar, Period
from schemas.definition import Definition
from schemas.errors import DataError
from schemas.fact import SUBJECT
from schemas.run import PeriodState

Labelled = dict[str, list[Period]]


def cover(run: Run, tables: dict[str, DataFrame]) -> list[str]:
    """Pins the periods, writes each chunk's tables of them, and returns notices."""
    definition, manifest = run.definition, run.manifest
    calendar, selection = definition.calendar, manifest.selection
    timeline = read_timeline(definition, tables, run.yesterday)
    _refuse_uncombinable(definition, timeline)
    asked, incomplete = timeline.select(selection)
    if manifest.span and manifest.since and max(period.end for period in asked) < manifest.since:
        raise SpanTooNarrow
    by_date, loaded = digests(definition, tables)
    changes = Changes(timeline, by_date, reach(definition, run.legend))
    wanted, complete = _by_label(asked), _by_label(filter(timeline.is_complete, timeline.spans))
    notices = [f"Left out, because the data does not cover it all: {', '.join(incomplete)}."] * bool(
        incomplete
    )

    database = Database.open(run.settings)
    before = period_states(database, definition.name)
    is_behind = bool(manifest.as_of) and has_later_snapshot(database, definition.name, run.snapshot_at)
    seen: dict[str, PeriodState] = {}
    bounds: tuple[date, date] | None = None
    if selection.first and selection.last:
        bounds = parse_asked(calendar, selection.first).start, parse_asked(calendar, selection.last).end
    elif manifest.is_nightly and not is_behind:
        latest, through = calendar.parse(max(wanted)), selection.through or date.max
        since = manifest.since or look_back_from(definition, latest.start) or date.min
        # A fiscal label may be a year ahead of its dates.
        bounds = since, date.max if calendar.label else through
        ended = _by_label(p for periods in complete.values() for p in periods if p.end <= through)
        seen = {label: changes.state(ended[label]) for label in _within(calendar, ended, bounds)}
        has_baseline = any(state.rows for state in before.values())
        late = [
            label
            for label, state in seen.items()
            if label not in wanted and needs_covering(state, before.get(label), has_baseline)
        ]
        wanted |= {label: ended[label] for label in late}
        if late:
            notices.append(f"Also covered, for rows that arrived or changed: {_listed(late)}.")
    reported = (label for label, state in before.items() if state.basis not in (None, GONE))
    gone = [label for label in _within(calendar, reported, bounds) if label not in complete | wanted]

    subjects = tables[definition.source_of(SUBJECT)]
    keys = chosen_keys(definition, subjects, selection.subjects) if selection.subjects else []
    sizes = {label: (len(keys) or changes.subjects(label)) * len(run.legends) for label in sorted(wanted)}
    chunks = list(_chunks(sizes, run.settings.chunk_reports))
    for number, labels in enumerate(chunks):
        scope = Scope(timeline, {p for label in labels for p in wanted[label]}, definition, run.legend)
        for name, table in period_tables(scope).items():
            with parquet_writer(run.part(number).path("periods", f"{name}.parquet"), table.schema) as writer:
                writer.write_table(table)
    coverage = Coverage(
        chunks=chunks,
        keys=keys,
        bases={label: changes.state(periods).basis for label, periods in wanted.items()},
        in_part=[label for label, periods in wanted.items() if len(periods) < len(complete.get(label, ()))],
        gone=gone,
        seen={} if keys else seen,
        awaited=_awaited(timeline, asked, selection.through or run.yesterday)
        if selection.is_latest
        else None,
        loaded=loaded,
    )
    run.pin(periods=sorted(wanted), coverage=coverage)
    return notices


def _refuse_uncombinable(definition: Definition, timeline: Timeline) -> None:
    rows, reports = timeline.row_grain, definition.calendar.grain
    # ISO weeks straddle months, so only a balance can be taken from them.
    straddle = rows == "week" and not definition.calendar.weeks
    uncombinable = () if rows == "day" else ("given", "sum") if straddle else ("given",)
    for name, measure in definition.measures.items():
        if rows != reports and measure.aggregate in uncombinable:
            raise DataError(
                f"Measure {name} has a figure for each {rows}, and these do not combine into a {reports}. "
                "Change calendar.grain or, if the rows are finer than their dates suggest, "
                "set calendar.row_grain."
            )


def _by_label(periods: Iterable[Period]) -> Labelled:
    found: Labelled = defaultdict(list)
    for period in periods:
        found[period.label].append(period)
    return dict(found)


def _within(calendar: Calendar, labels: Iterable[str], bounds: tuple[date, date] | None) -> Iterator[str]:
    for label in sorted(labels) if bounds else ():
        # The store may hold labels from before the definition's calendar was changed.
        with suppress(ValueError):
            period = calendar.parse(label)
            if bounds and period.grain == calendar.grain and bounds[0] <= period.start <= bounds[1]:
                yield label


def _chunks(sizes: dict[str, int], most: int) -> Iterator[list[str]]:
    """Runs of labels with about `most` reports. A period is never split, since peers are ranked."""
    labels: list[str] = []
    reports = 0
    for label, size in sizes.items():
        if labels and reports + size > most:
            yield labels
            labels, reports = [], 0
        labels.append(label)
        reports += size
    yield labels


def _awaited(timeline: Timeline, latest: set[Period], through: date) -> str | None:
    """The period that was due by this day, if its rows have not all arrived."""
    calendar = timeline.calendar
    if calendar.label:
        return None
    due = calendar.containing(through)
    if due.end > through and calendar.to_date:
        due = due.model_copy(update={"through": through})
    elif due.end > through:
        due = calendar.containing(due.start - timedelta(1))
    return None if due in latest or timeline.is_complete(due) else due.label


def _listed(labels: list[str]) -> str:
    return ", ".join(labels) if len(labels) <= 6 else f"{len(labels):,} periods, {labels[0]} to {labels[-1]}"
