"""The word stage under --compose: the model writes each new or changed report whole."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import asdict

import pyarrow as pa

from jobs.parquet import dataset, parquet_writer
from jobs.run import Outcome, Run, RunPhrasebook
from jobs.store import compositions
from jobs.store.database import Database
from nlg.write.compose.outline import Outline
from nlg.write.writer import Writer
from schemas.report import Plan

_COMPOSITIONS = pa.schema([(name, pa.string()) for name in ("id", "model", "reply")])


def compose(run: Run, writer: Writer) -> Outcome:
    run.save("phrasebook", RunPhrasebook())
    samples = _write_replies(run, writer)
    cut_off = f"The model's reply was cut off for {samples['truncated']:,} reports, which keep their drafts."
    return Outcome(
        counts={**asdict(writer.tokens), **samples}, notices=[cut_off] if samples["truncated"] else []
    )


def _write_replies(run: Run, writer: Writer) -> Counter[str]:
    """Keeps the replies as they came. The validate stage judges them."""
    changed = dataset(run.path("changed"))
    counts: Counter[str] = Counter()
    done, total = 0, changed.count_rows()
    with parquet_writer(run.path("compositions.parquet"), _COMPOSITIONS) as file:
        if not total or not (model := writer.model()):
            return counts
        database = Database.open(run.settings)
        for batch in changed.to_batches(batch_size=writer.reports, batch_readahead=1, fragment_readahead=1):
            rows = batch.to_pylist()
            fingerprints = {row["id"]: row["fingerprint"] for row in rows}
            # A forced run composes afresh, but still resumes its own work.
            only = run.id if run.manifest.force else None
            known = compositions.replies(database, model, fingerprints, only)
            asked = [row for row in rows if row["id"] not in known]
            outlines = (
                Outline(Plan.model_validate_json(r["plan"]), run.legends[r["language"]]) for r in asked
            )
            with database.turn_at_the_model() if asked else nullcontext():
                samples = writer.sample([outline.request() for outline in outlines]) if asked else []
            # A reply that was cut off counts as an empty one, so that its report keeps the drafts.
            new = {
                row["id"]: _storable(some[0]) if some else ""
                for row, some in zip(asked, samples, strict=True)
            }
            compositions.record(database, model, fingerprints, run.id, new)
            found = [{"id": name, "model": model, "reply": reply} for name, reply in (known | new).items()]
            file.write_table(pa.Table.from_pylist(found, _COMPOSITIONS))
            counts.update(sampled=len(asked), truncated=samples.count([]), resumed=len(known))
            done += len(rows)
            run.progress(done, total)
    return counts


def _storable(reply: str) -> str:
    """PostgreSQL's text holds no NUL, and no UTF-8 holds half a surrogate pair."""
    return reply.replace("\0", "\x1a").encode(errors="replace").decode()
