"""Trains the editor on WikiSplit: python -m benchmarks.wikisplit FOLDER [--fuse]

An editor that is already in FOLDER is used as it is. Its doubts are chosen on pairs that it did not see.
"""

import random
import time
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from benchmarks.data import lines_of
from nlg.learn.editor import Doubts, Editor
from nlg.learn.overlap import sari

ENCODER = "distilbert/distilroberta-base"
_HELD_OUT = 400
_TRIED: dict[str, list[Any]] = {
    "must_insert": [True],
    "insert": [0.3, 0.4],
    "delete": [0.2, 0.3, 0.4],
    "infill": [0.25, 0.35, 1],
}
Pairs = list[tuple[list[str], list[str]]]


def pairs_of(splits: list[str], fuse: bool) -> Pairs:
    lines = (
        line.replace("<::::>", "").split("\t") for s in splits for line in lines_of("wikisplit", f"{s}.tsv")
    )
    return [(two.split(), one.split()) if fuse else (one.split(), two.split()) for one, two in lines]


def score(pairs: Pairs, outputs: list[list[str]]) -> float:
    sources, references = zip(*pairs, strict=True)
    return sari(*([" ".join(words) for words in texts] for texts in (sources, outputs, references)))


def best_doubts(editor: Editor, pairs: Pairs) -> Doubts:
    """One at a time."""
    scores: dict[Doubts, float] = {}
    best = Doubts()
    for name, values in _TRIED.items():
        for doubts in {best, *(Doubts(**best._asdict() | {name: value}) for value in values)} - scores.keys():
            scores[doubts] = score(pairs, editor.edit([source for source, _ in pairs], doubts))
        best = max(scores, key=scores.__getitem__)
    print(f"Held out: {scores[Doubts()]:.1f} by default, {scores[best]:.1f} with {best}", flush=True)
    return best


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--fuse", action="store_true", help="join the two sentences, rather than split the one"
    )
    parser.add_argument("--passes", type=int, default=2)
    parser.add_argument("--encoder", default=ENCODER)
    parser.add_argument("--no-test", action="store_true", help="stop after the held-out pairs")
    given = parser.parse_args()
    pairs = pairs_of(["tune", "validation"], given.fuse)
    random.Random(0).shuffle(pairs)
    if not given.folder.exists():
        started = time.perf_counter()
        Editor.train(pairs[_HELD_OUT:], given.encoder, given.passes).save(given.folder)
        print(f"Trained in {time.perf_counter() - started:.0f} s", flush=True)
    editor = Editor.load(given.folder)
    doubts = best_doubts(editor, pairs[:_HELD_OUT])
    if given.no_test:
        return
    test = pairs_of(["test"], given.fuse)
    sources, started = [source for source, _ in test], time.perf_counter()
    outputs = editor.edit(sources, doubts)
    rate = len(test) / (time.perf_counter() - started)
    exact = sum(output == target for output, (_, target) in zip(outputs, test, strict=True)) / len(test)
    print(
        f"SARI {score(test, outputs):.1f}, copying {score(test, sources):.1f};",
        f"exact {exact:.1%}; {rate:.0f} a second",
    )


if __name__ == "__main__":
    main()
