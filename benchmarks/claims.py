"""True sentences accepted and false ones rejected: python -m benchmarks.claims [DIR...] [--show]

A folder holds cases.jsonl and tables/. A third of the tables, chosen by a hash of their names, are
held out: --show never lists their sentences.
"""

import json
from argparse import ArgumentParser
from collections import Counter
from hashlib import sha256
from pathlib import Path

import tieout
from benchmarks.data import data_folder


def held_out(table: str) -> bool:
    return sha256(table.encode()).digest()[0] % 3 == 0


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path, metavar="DIR")
    parser.add_argument("--show", action="store_true", help="list the sentences that were misjudged")
    given = parser.parse_args()
    right, cases = Counter[tuple[str, bool]](), Counter[tuple[str, bool]]()
    for folder in given.folders or [data_folder("claims")]:
        for case in map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()):
            verdict = tieout.check(case["text"], folder / "tables" / case["table"])
            part = "held out" if held_out(case["table"]) else "studied"
            for group in ("all", part, case["lang"]):
                cases[group, case["supported"]] += 1
                right[group, case["supported"]] += verdict.ok == case["supported"]
            if given.show and verdict.ok != case["supported"] and part == "studied":
                print(f"{case['supported']}: {case['text']}\n  {verdict.faults(case['text'])[:2]}")
    for group in dict.fromkeys(group for group, _ in cases):
        false, true = (f"{right[group, truth]} of {cases[group, truth]}" for truth in (False, True))
        print(f"{group:9} false rejected: {false:12} true accepted: {true}")


if __name__ == "__main__":
    main()
