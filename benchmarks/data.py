"""Where the public benchmark sets are."""

import os
import sys
from pathlib import Path


def data_folder(name: str) -> Path:
    folder = Path(os.environ.get("TIEOUT_DATA", "")) / "benchmarks" / name
    if not folder.is_dir():
        sys.exit(f"{folder} does not exist. Set TIEOUT_DATA; docs/accuracy.md says where to get the data.")
    return folder
