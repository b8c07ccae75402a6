"""The stages in order, and the summary of a run."""

import time
from importlib import import_module

from jobs.run import Outcome, Run
from schemas.base import Model

STAGES = ("extract", "quality", "measure", "plan", "word", "validate", "publish")
_SENTENCES = ("written", "survived", "repaired", "replaced", "copied", "restored")


class Summary(Model):
    definition: str
    periods: list[str]
    published: int
    rejected: int
    unchanged: int
    skipped: int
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


def run_stage(run: Run, stage: str) -> None:
    started = time.perf_counter()
    # Imported here, so that each stage loads only the libraries that it uses.
    outcome: Outcome = getattr(import_module(f"jobs.stages.{stage}"), stage)(run)
    run.save(stage, outcome.model_copy(update={"seconds": round(time.perf_counter() - started, 2)}))


def summarise(run: Run) -> Summary:
    outcomes = {stage: run.outcome(stage) for stage in STAGES}
    stored, words = outcomes["publish"].counts, dict(outcomes["word"].counts)
    return Summary(
        definition=run.definition.name,
        periods=run.manifest.periods,
        skipped=outcomes["plan"].counts["skipped"],
        **{name: stored.get(name, 0) for name in ("published", "rejected", "unchanged", "retired")},
        passages={name: stored.get(name, 0) for name in ("model", "reused", "draft")},
        tokens={name: words.pop(name) for name in ("prompt", "completion")},
        samples=words,
        sentences={name: outcomes["publish"].sentences.get(name, 0) for name in _SENTENCES},
        faults=outcomes["publish"].faults,
        seconds={stage: outcome.seconds for stage, outcome in outcomes.items()},
        overviews=outcomes["publish"].overviews,
        notices=[notice for outcome in outcomes.values() for notice in outcome.notices],
        folder=str(run.folder),
    )
