"""How fast the checker is, in CPU time on one core: python -m benchmarks.check_speed

The reports are those in the store. Nothing is checked twice against the same prepared evidence.
"""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from benchmarks import accuracy_task
from benchmarks.data import data_folder
from jobs.settings import load_settings
from jobs.store.checkers import checker_for
from jobs.store.database import Database
from jobs.store.reading import Search, published
from nlg.check.checker import Checker
from schemas.evidence import OVERVIEW, Evidence
from schemas.report import Report
from tieout.checking import prepare

_REPORTS = 1000
Job = tuple[Checker, Evidence, str]


def rate(name: str, jobs: Iterable[Job]) -> None:
    seconds = sentences = claims = 0.0
    for checker, evidence, text in list(jobs):
        started = process_time()
        claims += len(checker.check(text, evidence).claims)
        seconds += process_time() - started
        sentences += len(re.findall(r"[.。](?:\s+|$)|。|\w\n", text))
    print(f"{name:22} {sentences / seconds:6,.0f} sentences/s, {claims / seconds:6,.0f} claims/s")


def reports() -> None:
    database = Database.open(load_settings())
    by_legend: dict[str, list[Report]] = {}
    for _, report, *_ in published(database, Search()):
        if report.evidence.key != OVERVIEW:
            by_legend.setdefault(report.legend, []).append(report)
    for first, *others in by_legend.values():
        checker = checker_for(database, first)
        checker.check(first.text, first.evidence)
        rate(
            f"{first.definition}, {first.language}",
            ((checker, report.evidence, report.text) for report in others[:_REPORTS]),
        )


def claims() -> None:
    folder, by_table = data_folder("claims"), dict[str, list[str]]()
    for case in map(json.loads, (folder / "cases.jsonl").read_text("utf-8").splitlines()):
        by_table.setdefault(case["table"], []).append(case["text"])
    for name in ("claims, at first", "claims, again"):
        rate(name, ((*prepare(folder / "tables" / t), "\n\n".join(texts)) for t, texts in by_table.items()))


def box_scores() -> None:
    folder = data_folder("accuracy_task")
    games = map(json.loads, (folder / "shared_task.jsonl").read_text("utf-8").splitlines())
    rate(
        "box scores",
        (
            (*prepare(accuracy_task.tables(game), accuracy_task.DEFINITION), game["cleaned_text"])
            for game in games
        ),
    )


def start() -> None:
    with tempfile.TemporaryDirectory() as folder:
        text, table = Path(folder, "text.txt"), Path(folder, "table.csv")
        text.write_text("Sales rose 25% to $5 million in 2026.")
        table.write_text("Item,2025,2026\nSales ($ million),4.0,5.0\n")
        times = []
        for _ in range(9):
            started = perf_counter()
            subprocess.run(
                [sys.executable, "-m", "tieout", "check", text, "--table", table],
                check=True,
                capture_output=True,
            )
            times.append(perf_counter() - started)
    print(f"tieout check, start to finish: {median(times):.2f} s")


if __name__ == "__main__":
    reports()
    claims()
    box_scores()
    start()
