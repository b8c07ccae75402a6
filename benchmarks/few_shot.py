"""Tunes the writer on Logic2Text: python -m benchmarks.few_shot FOLDER [--examples N] [--split valid]

An adapter that is already in FOLDER is used as it is. The sentences go to FOLDER/SPLIT.tsv.
"""

import random
import time
from pathlib import Path

from benchmarks.data import examples_of
from benchmarks.form_drafts import FormDraft
from nlg.learn.adapter import tune
from nlg.write.local import DEFAULT_MODEL

_SAMPLES, _AT_ONCE, _TEMPERATURE = 8, 8, 0.6


def train(folder: Path, count: int | None, passes: int, copy_weight: float) -> None:
    examples = examples_of("logic2text", "train")
    chosen = random.Random(0).sample(examples, count or len(examples))
    pairs = [FormDraft(example).pair(example["sent"]) for example in chosen]
    started = time.perf_counter()

    def progress(done: int, total: int) -> None:
        if not done % 50 or done == total:
            print(f"{done} of {total} steps, {time.perf_counter() - started:.0f} s", flush=True)

    tune(pairs, DEFAULT_MODEL, folder, passes, progress, copy_weight)
