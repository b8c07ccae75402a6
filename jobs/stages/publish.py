"""publish: streams the checked reports into the store."""

from collections import Counter
from datetime import date

import pyarrow.dataset as ds

from jobs.run import Outcome, Run
from jobs.store import phrasebook
from jobs.store.database import Database
from jobs.store.publishing import Publisher
from schemas.report import DRAFT, Passage, Report

_REPORTS_PER_TRANSACTION = 250


def publish(run: Run) -> Outcome:
    database = Database.open(run.settings)
    manifest = run.manifest
    assert manifest.snapshot_at
    publisher = Publisher(
        database, run.legends, run.populations.text, run.folder.name, manifest.snapshot_at, manifest.force
    )
    dataset = ds.dataset(run.path("reports"))
    fresh = set(run.phrasebook().fresh)
    counts: Counter[str] = Counter()
    sentences: Counter[str] = Counter()
    faults: Counter[str] = Counter()
    mismatched: set[str] = set()
    overviews: list[tuple[date, str]] = []
    done, total = 0, dataset.count_rows()
    for batch in dataset.to_batches(
        batch_size=_REPORTS_PER_TRANSACTION, batch_readahead=1, fragment_readahead=1
    ):
        reports = [Report.model_validate_json(body) for body in batch["report"].to_pylist()]
        edited = batch.select(["sentences", "faults"]).to_pylist()
        for report, fate, edits in zip(reports, publisher.publish(reports), edited, strict=True):
            counts[fate] += 1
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
    latest = max((end for end, _ in overviews), default=None)
    return Outcome(
        counts={**counts, "retired": len(mismatched)},
        sentences=sentences,
        faults=dict(faults.most_common()),
        overviews=sorted(name for end, name in overviews if end == latest),
    )


def _origin(passage: Passage, fresh: set[str]) -> str:
    if passage.worded_by == DRAFT:
        return "draft"
    return "reused" if passage.wording and passage.wording not in fresh else "model"
