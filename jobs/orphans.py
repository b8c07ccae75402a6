"""Published reports that a chunk covers, but for which it has no successor."""

from typing import NamedTuple

from jobs.parquet import dataset
from jobs.run import Run
from jobs.store.database import Database, utc
from jobs.store.periods import heads


class Orphan(NamedTuple):
    reason: str
    was_current: bool


def orphans(run: Run, database: Database) -> dict[str, Orphan]:
    """By id. The first chunk also answers for the periods that have lost their rows."""
    coverage, at = run.manifest.coverage, utc(run.snapshot_at)
    gone = set() if run.chunk else set(coverage.gone)
    plans = dataset(run.path("plans")).to_table(["id", "skipped"])
    skipped = dict(zip(plans["id"].to_pylist(), plans["skipped"].to_pylist(), strict=True))
    found = {}
    for head in heads(database, run.definition.name, [*run.periods, *gone]):
        if head.snapshot_at > at or (coverage.keys and head.key not in coverage.keys):
            continue
        if head.id in skipped:
            reason = skipped[head.id] and f"a later run skipped it: {skipped[head.id]}"
        elif head.period in gone:
            reason = "the source no longer has the whole of its period"
        elif head.language not in run.legends:
            reason = "the definition no longer has its language"
        else:
            reason = None if head.period in coverage.in_part else "its rows are no longer in the source"
        if reason:
            found[head.id] = Orphan(reason, head.status == "current")
    return found
