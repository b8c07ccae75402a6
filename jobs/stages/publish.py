"""publish: streams the checked reports into the store."""

from collections import Counter
from datetime import date

from jobs.orphans import orphans
from jobs.parquet import dataset
from jobs.run import Outcome, Run
from jobs.store import phrasebook
from jobs.store.database import Database, utc
from jobs.store.differences import count_for_peers_alone
from jobs.store.periods import GONE, heads, outdate, record_states
from jobs.store.publishing import Publisher
from schemas.report import DRAFT, Passage, Report
from schemas.run import PeriodState

_REPORTS_PER_TRANSACTION = 250


def publish(run: Run) -> Outcome:
    database = Database.open(run.settings)
    publisher = Publisher(
        database,
        run.legends,
        run.populations.text,
        run.id,
        run.snapshot_at,
        run.manifest.force,
        run.manifest.backfill,
    )
    checked = dataset(run.path("reports"))
    fresh = set(run.phrasebook().fresh)
    at = utc(run.snapshot_at)
    newer = {
        h.id: h.fingerprint for h in heads(database, run.definition.name, run.periods) if h.snapshot_at > at
    }
    counts: Counter[str] = Counter()
    sentences: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    mismatched: set[str] = set()
    overviews: list[tuple[date, str]] = []
    done, total = 0, checked.count_rows()
    for batch in checked.to_batches(
        batch_size=_REPORTS_PER_TRANSACTION, batch_readahead=1, fragment_readahead=1
    ):
        reports = [Report.model_validate_json(body) for body in batch["report"].to_pylist()]
        edited = batch.select(["sentences", "faults"]).to_pylist()
        fates = publisher.publish(reports)
        published = [report for report, fate in zip(reports, fates, strict=True) if fate == "published"]
        counts["for_peers"] += count_for_peers_alone(database, published)
        for report, fate, edits in zip(reports, fates, edited, strict=True):
            counts[fate] += 1
            counts["superseded"] += newer.get(report.id, report.fingerprint) != report.fingerprint
            if report.is_overview and fate != "rejected":
                overviews.append((report.evidence.period.end, report.id))
            if fate == "published":
                counts.update(_origin(passage, fresh) for passage in report.passages)
                sentences.update(dict(edits["sentences"] or ()))
                faults.update(dict(edits["faults"] or ()))
        mismatched.update(batch["mismatched"].flatten().to_pylist())
        done += len(reports)
        run.progress(done, total)
    phrasebook.retire(database, mismatched)
    counts["outdated"] = _settle(run, database)
    latest = max((end for end, _ in overviews), default=None)
    return Outcome(
        counts={**counts, "retired": len(mismatched)},
        sentences=sentences,
        faults=dict(faults.most_common()),
        overviews=sorted(name for end, name in overviews if end == latest),
    )


def _settle(run: Run, database: Database) -> int:
    """Marks the reports without a successor, and the periods as covered. Counts the newly outdated."""
    coverage, found = run.manifest.coverage, orphans(run, database)
    outdate(database, {name: orphan.reason for name, orphan in found.items()}, run.snapshot_at)
    bases = {label: coverage.bases[label] for label in run.periods}
    bases |= dict.fromkeys(() if run.chunk else coverage.gone, GONE)
    for in_part in (False, True):
        # A period that was covered only in part keeps its old basis, so that the rest is still rechecked.
        some = (label for label in bases if bool(coverage.keys or label in coverage.in_part) == in_part)
        if states := {label: PeriodState(basis=bases[label]) for label in some}:
            record_states(database, run.definition.name, states, run.snapshot_at, only_new=in_part)
    return sum(orphan.was_current for orphan in found.values())


def _origin(passage: Passage, fresh: set[str]) -> str:
    if passage.worded_by == DRAFT:
        return "draft"
    return "reused" if passage.wording and passage.wording not in fresh else "model"
