"""Replays SEC filings night by night, by crawl_date, and checks that no late filer is missed.

python -m benchmarks.replay [--first 2016-08-01] [--nights 31] [--every 1]
"""

import argparse
import csv
import os
import sys
import tempfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from jobs.pipeline import finish, pending, run_stage, start_run
from jobs.run import Run, Selection
from jobs.settings import Settings
from jobs.store.database import Database
from jobs.store.periods import heads
from jobs.summary import Summary
from schemas.definition import LoadedDefinition
from schemas.load import load_definition

_EXAMPLE = Path(__file__).parents[1] / "examples" / "sec-quarterly.yaml"
Row = dict[str, str]


class Night(NamedTuple):
    summary: Summary
    filed: set[str]
    """The ids of the reports whose filings were crawled that day for the first time."""
    missed: set[str]
    """Those that were neither published nor skipped with a reason."""


def definition_for(rows: list[Row], names: Path, folder: Path) -> LoadedDefinition:
    with (folder / "filings.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    example = load_definition(_EXAMPLE)
    changes = {"filings": {"file": "filings.csv", "loaded": "crawl_date"}, "names": {"file": str(names)}}
    sources = {name: s.model_copy(update=changes[name]) for name, s in example.definition.sources.items()}
    definition = example.definition.model_copy(update={"sources": sources})
    return example.model_copy(update={"definition": definition, "folder": folder})


def replay(
    loaded: LoadedDefinition, rows: list[Row], days: list[date], settings: Settings
) -> Iterator[Night]:
    """The night before the first sets the baseline."""
    _complete(start_run(loaded, Selection(), settings, as_of=days[0] - timedelta(1)))
    database, first_seen = Database.open(settings), _first_seen(rows)
    for day in days:
        run = start_run(loaded, Selection(), settings, as_of=day)
        summary = _complete(run)
        filed = {name for name, seen in first_seen.items() if seen == day.isoformat()}
        found = {h.id for h in heads(database, summary.definition, summary.periods) if h.status == "current"}
        for part in run.parts():
            with (part.work / "skipped.csv").open(encoding="utf-8") as file:
                found |= {row["id"] for row in csv.DictReader(file)}
        yield Night(summary, filed, filed - found)


def stale(loaded: LoadedDefinition, day: date, settings: Settings) -> int:
    """How many published reports differ from what one run over every period would now say."""
    run = start_run(loaded, Selection(first="2010", last="2020"), settings, as_of=day, dry_run=True)
    would = _complete(run).would
    assert would and would["unchanged"]
    return would["changed"] + would["outdated"]


def _complete(run: Run) -> Summary:
    for part, stage in pending(run):
        run_stage(part, stage)
    return finish(run)


def _first_seen(rows: list[Row]) -> dict[str, str]:
    """Worked out from the file alone."""
    seen: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: row["crawl_date"]):
        is_quarter = row["period_focus"] in ("Q1", "Q2", "Q3") and "2010" <= row["fiscal_year"] <= "2020"
        if is_quarter and row["end_date"] < row["crawl_date"]:
            name = f"sec-quarterly/{row['symbol']}/{row['fiscal_year']}-{row['period_focus']}/en"
            seen.setdefault(name, row["crawl_date"])
    return seen


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=date.fromisoformat, default=date(2016, 8, 1))
    parser.add_argument("--nights", type=int, default=31)
    parser.add_argument("--every", type=int, default=1, help="Keep one company in so many.")
    arguments = parser.parse_args()
    source = Path(os.environ.get("TIEOUT_DATA", "")) / "tables" / "sec_quarterly"
    if not source.is_dir():
        sys.exit(f"{source} does not exist. Set TIEOUT_DATA; docs/examples.md says where to get the data.")
    with (source / "reports_2015_2017.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    kept = set(sorted({row["symbol"] for row in rows})[:: arguments.every])
    rows = [row for row in rows if row["symbol"] in kept]
    days = [arguments.first + timedelta(n) for n in range(arguments.nights)]
    with tempfile.TemporaryDirectory() as home:
        settings = Settings(home=Path(home), store=None, runs=None, writer="draft")
        loaded = definition_for(rows, source / "symbols.txt", Path(home))
        print(f"{len(kept):,} companies\n")
        print(
            "| Day | Filings | Missed | Periods | Published | For peers alone | Rejected | Unchanged | Time |"
        )
        print("|---" * 9 + "|")
        missed: set[str] = set()
        for day, (summary, filed, lost) in zip(days, replay(loaded, rows, days, settings), strict=True):
            missed |= lost
            counts = (
                len(filed),
                len(lost),
                len(summary.periods),
                summary.published,
                summary.for_peers,
                summary.rejected,
            )
            cells = (day, *counts, summary.unchanged, f"{sum(summary.seconds.values()):.0f} s")
            print(f"| {' | '.join(map(str, cells))} |", flush=True)
        left = stale(loaded, days[-1], settings)
        print(f"\nMissed: {', '.join(sorted(missed)) or 'none'}. Stale at the end: {left}.")
    sys.exit(bool(missed or left))


if __name__ == "__main__":
    main()
