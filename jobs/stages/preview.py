"""preview: in a dry run, lists what publishing would change. It takes the place of the stages after plan."""

import csv
from collections import Counter
from collections.abc import Iterator

import pyarrow.dataset as ds

from jobs.orphans import orphans
from jobs.parquet import dataset
from jobs.run import Outcome, Run
from jobs.store.database import Database, utc
from jobs.store.periods import heads

_SHOWN = 20


def preview(run: Run) -> Outcome:
    counts: Counter[str] = Counter()
    examples: dict[str, str] = {}
    with (run.work / "changes.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "change"])
        for name, change in sorted(_changes(run, Database.open(run.settings))):
            counts[change] += 1
            if change != "unchanged":
                writer.writerow([name, change])
                if len(examples) < _SHOWN:
                    examples[name] = change
    return Outcome(counts=counts, changes=examples)


def _changes(run: Run, database: Database) -> Iterator[tuple[str, str]]:
    stored, at = (
        {head.id: head for head in heads(database, run.definition.name, run.periods)},
        utc(run.snapshot_at),
    )
    plans = dataset(run.path("plans")).to_table(["id", "fingerprint"], filter=ds.field("skipped").is_null())
    for plan in plans.to_pylist():
        if not (head := stored.get(plan["id"])):
            yield plan["id"], "new"
        elif head.snapshot_at <= at and (run.manifest.force or head.fingerprint != plan["fingerprint"]):
            yield plan["id"], "changed"
        else:
            yield plan["id"], "unchanged"
    yield from ((name, "outdated") for name, orphan in orphans(run, database).items() if orphan.was_current)
