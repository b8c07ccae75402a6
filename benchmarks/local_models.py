"""Compares models for the local writer, by usable wordings per second and download size.

python -m benchmarks.local_models [MODEL...]
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from huggingface_hub import snapshot_download

from jobs.demo.warehouse import demo_warehouse_url, generate_warehouse
from jobs.pipeline import run_stage
from jobs.run import Run, Selection
from jobs.settings import Settings
from nlg.write.local import LocalWriter
from schemas.load import DEMO_DEFINITIONS, load_definition

MODELS = [f"HuggingFaceTB/SmolLM2-{size}-Instruct" for size in ("135M", "360M")]
SAMPLES_PER_DEFINITION = 128


def planned_runs(settings: Settings) -> list[Run]:
    generate_warehouse(demo_warehouse_url(settings))
    paths = sorted(DEMO_DEFINITIONS.glob("*.yaml"))
    runs = [Run.start(load_definition(path), Selection(), settings) for path in paths]
    for run in runs:
        for stage in ("extract", "quality", "measure", "plan"):
            run_stage(run, stage)
    return runs


def compare(model: str, runs: list[Run]) -> str:
    folder = Path(snapshot_download(model, allow_patterns=["*.json", "*.safetensors"]))
    gigabytes = sum(path.stat().st_size for path in folder.glob("*.safetensors")) / 1e9
    LocalWriter(model).logprobs(["Loading is not timed."])
    counts: Counter[str] = Counter()
    started = time.perf_counter()
    for run in runs:
        run.settings = run.settings.model_copy(update={"model": model})
        run_stage(run, "word")
        counts.update(run.outcome("word").counts)
        counts["shapes"] += len({wording.shape for wording in run.phrasebook().wordings})
    seconds = time.perf_counter() - started
    cells = [
        f"{gigabytes:.2f} GB",
        f"{counts['usable']} of {counts['sampled']}",
        counts["shapes"],
        f"{seconds:.0f} s",
    ]
    return f"| {model} | {' | '.join(map(str, cells))} | {counts['usable'] / seconds:.2f} |"


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), store=None, writer="local", word_budget=SAMPLES_PER_DEFINITION)
        runs = planned_runs(settings)
        print(
            "| Model | Download | Usable samples | Shapes worded | Time | Usable per second |\n"
            + "|---" * 6
            + "|"
        )
        for model in sys.argv[1:] or MODELS:
            print(compare(model, runs), flush=True)


if __name__ == "__main__":
    main()
