"""What a run did, added up over its chunks: for the user, and for the store."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import PurePath

from jobs.run import Outcome, Run
from schemas.base import Model
from schemas.errors import printable
from schemas.run import MeasureRecord, RunRecord, SourceRecord
from schemas.source import Filter, Match, Source

_SENTENCES = ("written", "survived", "repaired", "replaced", "copied", "restored")
_CHANGES_SHOWN = 20


class Summary(Model):
    run: str
    definition: str
    periods: list[str]
    published: int
    rejected: int
    unchanged: int
    skipped: int
    for_peers: int
    """Of those published: how many have the same figures of their own, among peers that changed."""
    outdated: int
    """Reports that were current, and whose subject is now skipped or gone."""
    would: dict[str, int] | None
    """In a dry run: how many reports would be new, changed, unchanged or outdated."""
    changes: dict[str, str]
    """In a dry run: the first of those that would not stay as they are, by id."""
    passages: dict[str, int]
    """Of the reports published: worded by the model in this run, reused from the phrasebook, or draft."""
    tokens: dict[str, int]
    seconds: dict[str, float]
    samples: dict[str, int]
    """What became of the model's samples."""
    sentences: dict[str, int]
    """Of the reports published: what became of the sentences that the model composed."""
    faults: dict[str, int]
    """Why those were repaired or replaced."""
    retired: int
    overviews: list[str]
    notices: list[str]
    folder: str


def summarise(run: Run) -> Summary:
    """Of the stages that have finished."""
    return _summary(run, _outcomes(run))


def record_of(run: Run, state: str, error: BaseException | None = None) -> RunRecord:
    manifest, outcomes = run.manifest, _outcomes(run)
    summary = _summary(run, outcomes)
    # A check that stops the run has no outcome, so its results come with the error.
    quality = [result for some in outcomes.values() for outcome in some for result in outcome.quality]
    return RunRecord(
        **summary.model_dump(include=set(RunRecord.model_fields)),
        id=run.id,
        backfill=manifest.backfill or bool(manifest.as_of),
        as_of=manifest.as_of,
        span=manifest.span,
        started=manifest.started,
        finished=None if state == "running" else datetime.now(UTC),
        state=state,
        error=error and printable(str(error) or type(error).__name__),
        rows=_total(outcome.counts for outcome in outcomes["extract"]),
        quality=[*quality, *getattr(error, "quality", ())],
        measures={
            name: MeasureRecord(
                aggregate=measure.aggregate, scale=measure.scale, filter=_filter_text(measure.where)
            )
            for name, measure in run.definition.measures.items()
            if measure.column and measure.aggregate
        },
        sources={
            name: _source_record(source, manifest.coverage.loaded.get(name))
            for name, source in run.definition.sources.items()
        },
    )


def _outcomes(run: Run) -> dict[str, list[Outcome]]:
    found: dict[str, list[Outcome]] = {stage: [] for stage in run.stages}
    for part in run.parts():
        for stage in filter(part.has_finished, run.stages):
            found[stage].append(part.outcome(stage))
    return found


def _summary(run: Run, outcomes: dict[str, list[Outcome]]) -> Summary:
    publishing, previews = outcomes.get("publish", []), outcomes.get("preview", [])
    stored, words, skipped, would = (
        _total(outcome.counts for outcome in outcomes.get(stage, ()))
        for stage in ("publish", "word", "plan", "preview")
    )
    sentences = _total(outcome.sentences for outcome in publishing)
    notices = [notice for some in outcomes.values() for outcome in some for notice in outcome.notices]
    notices += [f"Skipped {count:,}: {reason}." for reason, count in skipped.most_common()]
    if skipped:
        notices.append(f"They are listed in {_whereabouts(run, 'skipped.csv')}")
    if stored["for_peers"]:
        notices.append(f"{stored['for_peers']:,} have a new version only because their peers changed.")
    if stored["superseded"]:
        notices.append(
            f"{stored['superseded']:,} reports differ from stored ones, which rest on later rows and "
            "stay. To read them as they were, run with another TIEOUT_STORE."
        )
    changes = [change for outcome in previews for change in outcome.changes.items()][:_CHANGES_SHOWN]
    if len(changes) < would.total() - would["unchanged"]:
        notices.append(f"All the changes are listed in {_whereabouts(run, 'changes.csv')}")
    return Summary(
        run=run.id,
        definition=run.definition.name,
        periods=run.manifest.periods,
        skipped=skipped.total(),
        **{
            name: stored[name]
            for name in ("published", "rejected", "unchanged", "for_peers", "outdated", "retired")
        },
        would={name: would[name] for name in ("new", "changed", "unchanged", "outdated")}
        if previews
        else None,
        changes=dict(changes),
        passages={name: stored[name] for name in ("model", "reused", "draft")},
        tokens={name: words.pop(name, 0) for name in ("prompt", "completion")},
        samples=words,
        sentences={name: sentences[name] for name in _SENTENCES},
        faults=dict(_total(outcome.faults for outcome in publishing).most_common()),
        seconds={stage: round(sum(o.seconds for o in some), 2) for stage, some in outcomes.items() if some},
        overviews=next((outcome.overviews for outcome in reversed(publishing) if outcome.overviews), []),
        notices=list(dict.fromkeys(notices)),
        folder=str(run.folder),
    )


def _total(counts: Iterable[dict[str, int]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for some in counts:
        total.update(some)
    return total


def _whereabouts(run: Run, name: str) -> str:
    return f"the files named {name} under {run.folder}" if len(run.parts()) > 1 else str(run.folder / name)


def _source_record(source: Source, loaded: str | None) -> SourceRecord:
    location = source.table or ", ".join(PurePath(file).name for file in source.files) or "the definition"
    return SourceRecord(location=location, filter=_filter_text(source.where), loaded=loaded)


def _filter_text(where: Filter) -> str:
    return "; ".join(f"{name} {_described(match)}" for name, match in where.items())


def _described(match: Match) -> str:
    parts = {
        "is": match.one_of and " or ".join(match.one_of),
        "is not": " or ".join(match.none_of),
        "is at least": "" if match.min is None else f"{match.min:f}",
        "is at most": "" if match.max is None else f"{match.max:f}",
    }
    return " and ".join(f"{verb} {values}" for verb, values in parts.items() if values)
