"""Runs `tieout learn` on RotoWire's reports, as a user would: python -m benchmarks.learning FOLDER [COUNT]"""

import csv
import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.accuracy_task import DEFINITION
from benchmarks.data import examples_of, prose
from benchmarks.rotowire import rows_of


def main(folder: Path, count: int) -> None:
    examples = examples_of("rotowire", "valid")
    (folder / "past").mkdir(parents=True)
    for name in (DEFINITION.name, "basketball.yaml"):
        shutil.copy(DEFINITION.with_name(name), folder)
    for name, games in zip(("teams", "players"), zip(*map(rows_of, examples), strict=True), strict=True):
        with (folder / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, list(games[0][0]))
            table.writeheader()
            table.writerows(row for rows in games for row in rows)
    # A file's name says nothing of its game, so it has to be found among all of them.
    for number, example in enumerate(examples[:count]):
        (folder / "past" / f"{count - number}.txt").write_text(prose(example["summary"]), "utf-8")
    started = time.perf_counter()
    command = ["learn", str(folder / DEFINITION.name), str(folder / "past")]
    subprocess.run([sys.executable, "-m", "tieout", *command], check=True)
    print(f"{time.perf_counter() - started:.0f} s in all")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 200)
