"""Tunes the writer on Logic2Text: python -m benchmarks.few_shot FOLDER [--examples N] [--split valid]

An adapter that is already in FOLDER is used as it is. The sentences go to FOLDER/SPLIT.tsv.
"""

import random
import time
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import torch

from benchmarks.data import examples_of, lines_of
from benchmarks.form_drafts import FormDraft
from benchmarks.form_guards import Habits, Test, keeps_the_logic
from nlg.learn.adapter import COPY_WEIGHT, tune
from nlg.learn.overlap import bleu, bleu_of_each
from nlg.write.local import DEFAULT_MODEL
from nlg.write.local_model import LocalModel
from nlg.write.tuned import tuned_request
from nlg.write.writer import Tokens

_SAMPLES, _AT_ONCE, _TEMPERATURE = 16, 4, 0.6


def train(folder: Path, count: int | None, passes: int, copy_weight: float) -> None:
    examples = examples_of("logic2text", "train")
    chosen = random.Random(0).sample(examples, count or len(examples))
    pairs = [FormDraft(example).pair(example["sent"]) for example in chosen]
    started = time.perf_counter()

    def progress(done: int, total: int) -> None:
        if not done % 50 or done == total:
            print(f"{done} of {total} steps, {time.perf_counter() - started:.0f} s", flush=True)

    tune(pairs, DEFAULT_MODEL, folder, passes, progress, copy_weight)


def consensus(draft: FormDraft, samples: list[str], tests: Sequence[Test]) -> str:
    """Of the samples that pass, the one most like all the others. Failing that, the draft."""
    every = [draft.fill(wording) for wording in (*samples, draft.template)]
    kept = dict.fromkeys(
        draft.fill(wording) for wording in samples if all(test(draft, wording) for test in tests)
    )
    return max(kept or every[-1:], key=lambda text: sum(bleu_of_each([text] * len(every), every)))


def sampled(folder: Path, drafts: list[FormDraft], samples: int) -> list[list[str]]:
    torch.manual_seed(0)
    model, requests = (
        LocalModel(DEFAULT_MODEL, folder),
        [tuned_request(d.template, samples, _TEMPERATURE) for d in drafts],
    )
    return [
        some
        for i in range(0, len(drafts), _AT_ONCE)
        for some in model.sample(requests[i : i + _AT_ONCE], Tokens())
    ]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--examples", type=int, help="by default all")
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--copy-weight", type=float, default=COPY_WEIGHT)
    parser.add_argument("--split", default="test")
    parser.add_argument("--samples", type=int, default=_SAMPLES)
    given = parser.parse_args()
    if not given.folder.exists():
        train(given.folder, given.examples, given.passes, given.copy_weight)
    examples = examples_of("logic2text", given.split)
    drafts, references = list(map(FormDraft, examples)), [example["sent"] for example in examples]
    plain = [draft.fill(draft.template) for draft in drafts]
    tests: list[Test] = [
        keeps_the_logic,
        *([Habits(examples_of("logic2text", "train"))] if not given.examples else []),
    ]
    every = zip(drafts, sampled(given.folder, drafts, given.samples), strict=True)
    texts = [consensus(draft, samples, tests) for draft, samples in every]
    rows = zip((example["logic_str"] for example in examples), plain, texts, strict=True)
    (given.folder / f"{given.split}.tsv").write_text("".join("\t".join(row) + "\n" for row in rows), "utf-8")
    kept = sum(text == draft for text, draft in zip(texts, plain, strict=True))
    print(
        f"BLEU-4 {bleu(texts, references):.1f}; the drafts alone {bleu(plain, references):.1f};",
        f"{kept} kept their drafts",
    )
    if given.split == "test":
        released = lines_of("logic2text", "plog_contlog_outputs/plog-bart-large.txt")
        print(f"The best released output: {bleu(released, references):.1f}")


if __name__ == "__main__":
    main()
