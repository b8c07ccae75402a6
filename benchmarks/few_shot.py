"""Tunes the writer on Logic2Text: python -m benchmarks.few_shot FOLDER [--examples N] [--split valid]

An adapter that is already in FOLDER is used as it is. The sentences go to FOLDER/SPLIT.tsv.
"""

import random
import re
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

import torch

from benchmarks.data import examples_of, lines_of
from benchmarks.form_drafts import FormDraft
from nlg.languages.interface import SLOT
from nlg.learn.adapter import COPY_WEIGHT, tune
from nlg.learn.overlap import bleu, bleu_of_each
from nlg.write.local import DEFAULT_MODEL
from nlg.write.local_model import LocalModel
from nlg.write.tuned import tuned_request
from nlg.write.writer import Tokens

_SAMPLES, _AT_ONCE, _TEMPERATURE = 8, 8, 0.6
# What in a draft calls for which words.
_LOGIC = {
    r"\bonly one\b": "only|sole",
    r"^most ": "most|mostly|majority|usually",
    r"^all ": "all|every|each|always|none|no|never",
    r"\bthe average\b": "average|averaged|averages|mean",
    r"\bthe total\b": "total|totaled|sum|combined|altogether",
    r"\bhighest\b": r"(?!lowest|smallest|earliest|fewest|shortest)\w+est|most|last|top|best|maximum",
    r"\blowest\b": r"(?!largest|latest|biggest|greatest|longest)\w+est|least|first|worst|minimum|rank",
    r"\ba higher\b": "more|higher|greater|larger|bigger|longer|taller|later|after|better|worse|heavier|newer",
    r"\ba lower\b": "less|fewer|lower|smaller|shorter|earlier|before|prior|better|higher|faster|older|worse",
    r" over \{": r"over|more|above|greater|higher|after|larger|later|longer|bigger|taller|exceed\w*",
    r" under \{": "under|less|below|fewer|lower|before|prior|smaller|earlier|shorter|top",
    r" at least \{": "at least|or more|or higher|or later|or greater|or above|or over|or after",
    r" at most \{": "at most|or less|or fewer|or lower|or earlier|or below|or under|or before|or better|top",
    r" other than ": "not|n't|other than|non|no|outside|except|without|besides",
}


def train(folder: Path, count: int | None, passes: int, copy_weight: float) -> None:
    examples = examples_of("logic2text", "train")
    chosen = random.Random(0).sample(examples, count or len(examples))
    pairs = [FormDraft(example).pair(example["sent"]) for example in chosen]
    started = time.perf_counter()

    def progress(done: int, total: int) -> None:
        if not done % 50 or done == total:
            print(f"{done} of {total} steps, {time.perf_counter() - started:.0f} s", flush=True)

    tune(pairs, DEFAULT_MODEL, folder, passes, progress, copy_weight)


def keeps_the_logic(draft: FormDraft, wording: str) -> bool:
    """The checker cannot read these tables, so a wording is held to its draft's slots and logical words."""
    used, offered = (Counter(SLOT.findall(text)) for text in (wording, draft.template))
    categories = (word[:4] for text in draft.categories for word in text.split() if len(word) > 2)
    return (
        used <= offered
        and draft.required <= used.keys()
        and all(word in wording for word in categories)
        and all(
            re.search(rf"\b(?:{ways})\b", wording)
            for cue, ways in _LOGIC.items()
            if re.search(cue, draft.claim)
        )
    )


def consensus(draft: FormDraft, samples: list[str]) -> str:
    """Of the samples that keep the logic, the one most like all the others. Failing that, the draft."""
    every = [draft.fill(wording) for wording in (*samples, draft.template)]
    kept = dict.fromkeys(draft.fill(wording) for wording in samples if keeps_the_logic(draft, wording))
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
    texts = list(map(consensus, drafts, sampled(given.folder, drafts, given.samples)))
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
