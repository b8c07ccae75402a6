"""Where the public benchmark sets are."""

import gzip
import json
import os
import re
import sys
from pathlib import Path
from typing import Any


def data_folder(name: str) -> Path:
    folder = Path(os.environ.get("TIEOUT_DATA", "")) / "benchmarks" / name
    if not folder.is_dir():
        sys.exit(f"{folder} does not exist. Set TIEOUT_DATA; docs/accuracy.md says where to get the data.")
    return folder


def lines_of(name: str, file: str) -> list[str]:
    with gzip.open(data_folder(name) / f"{file}.gz", "rt", encoding="utf-8") as lines:
        return [line.rstrip("\n") for line in lines]


def examples_of(name: str, split: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in lines_of(name, f"{split}.jsonl")]


def prose(tokens: str) -> str:
    """With its names, punctuation and scores as people type them."""
    return re.sub(r" (?=[,.);%]|'s\b|n't)|(?<=\() ", "", tokens.replace("_", " ")).replace(" - ", "-")
