"""Composes reports from the demo's warehouse, and counts the model's sentences by what became of them.

TIEOUT_VLLM_URL=http://127.0.0.1:8000 python -m benchmarks.compose [RUN_FOLDER...] [--reports N] [--show]
"""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow.dataset as ds

from benchmarks.local_models import planned_runs
from jobs.run import Run
from jobs.settings import load_settings
from jobs.stages.word import writer_for
from nlg.check.checker import Checker
from nlg.logic.executor import Executor
from nlg.logic.peers import Peers
from nlg.write.compose.edit import Edited, edit
from nlg.write.compose.outline import Outline
from schemas.base import digest
from schemas.evidence import Evidence
from schemas.report import Composition, Plan, lay_out


class Planned(NamedTuple):
    plan: Plan
    checker: Checker
    executor: Executor

    def edit(self, model: str, reply: str) -> Edited:
        return edit(self.plan, Composition(model=model, reply=reply), self.checker, self.executor)


def chosen(run: Run, count: int) -> Iterator[Planned]:
    """English reports, picked by a hash of their ids."""
    legend = run.legends["en"]
    peers = Peers(legend, run.populations.read)
    rows = ds.dataset(run.path("plans")).to_table(filter=ds.field("language") == "en").to_pylist()
    for row in sorted(rows, key=lambda row: digest(row["id"]))[:count]:
        executor = Executor(legend, Evidence.model_validate_json(row["evidence"]), peers)
        yield Planned(Plan.model_validate_json(row["plan"]), Checker(legend, peers), executor)


def show(edited: Edited) -> None:
    for sentence in edited.sentences:
        print(f"  {sentence.fate:<9}{sentence.fault or 'copied' * sentence.copied:<16}{sentence.written}")
    print(f"\n{lay_out(edited.assembled.passages)[0]}\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, help="earlier runs, in place of the demo's")
    parser.add_argument("--reports", type=int, default=7, help="for each run")
    parser.add_argument("--show", action="store_true", help="print each sentence's fate, and the final text")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        settings = load_settings(home=Path(home), compose=True).model_copy(update={"store": None})
        writer = writer_for(settings)
        model = writer.model() or ""
        runs = [Run(folder, settings) for folder in arguments.folders] or planned_runs(settings)
        reports = [report for run in runs for report in chosen(run, arguments.reports)]
        started = time.perf_counter()
        samples = writer.sample([Outline(r.plan, r.checker.legend).request() for r in reports])
        seconds = time.perf_counter() - started
        results = [report.edit(model, "".join(some)) for report, some in zip(reports, samples, strict=True)]
    for edited in results if arguments.show else ():
        show(edited)
    passed = sum(edited.assembled.verdict.publishable for edited in results)
    print(f"{model}: {len(reports)} reports in {seconds:.0f} s, {writer.tokens}")
    print(f"{samples.count([])} replies were cut off, and {passed} reports pass the gate")
    print("Sentences:", dict(sum((edited.counts() for edited in results), Counter[str]())))
    for fate in ("repaired", "replaced"):
        faults = Counter(s.fault for edited in results for s in edited.sentences if s.fate == fate)
        print(f"Why {fate}:", dict(faults.most_common()))


if __name__ == "__main__":
    main()
