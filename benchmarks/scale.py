"""Times runs on a generated warehouse of shops' sales, in which one shop has a tenth of the rows.

python -m benchmarks.scale [--rows N] [--shops N] [--backfill] [--home FOLDER]
"""

import argparse
import tempfile
import threading
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.running import timed_run

DEFINITION = Path(__file__).with_name("shops.yaml")
_ROWS_PER_FILE = 1_000_000
_BACKFILLED = 30
_END = np.datetime64("2026-07")


def generate(folder: Path, rows: int, shops: int, months: int) -> None:
    draw, first = np.random.default_rng(0), (_END - months).astype("datetime64[D]")
    sizes, channels = draw.lognormal(4, 0.7, shops), pa.array(["Counter", "Online", "Phone", "Trade"])
    folder.mkdir(parents=True)
    for start in range(0, rows, _ROWS_PER_FILE):
        count = min(_ROWS_PER_FILE, rows - start)
        shop = np.where(draw.random(count) < 0.1, 0, draw.integers(shops, size=count))
        amount = (sizes[shop] * draw.lognormal(0, 0.4, count)).round(2)
        columns = {
            "sale": np.arange(start, start + count),
            "shop": shop,
            "name": pc.binary_join_element_wise("Shop", pa.array(shop).cast(pa.string()), " "),
            "day": first + draw.integers((_END - first).astype(int), size=count),
            "channel": channels.take(draw.integers(len(channels), size=count)),
            "amount": amount,
            "cost": (amount * draw.uniform(0.5, 0.9, count)).round(2),
        }
        pq.write_table(pa.table(columns), folder / f"{start}.parquet")


def watch_memory(peaks: Counter[str], stop: threading.Event) -> None:
    """The most that the run's own process, its JVM, and any one Python worker have held."""
    own = psutil.Process()
    while not stop.wait(0.5):
        for process in own.children(recursive=True):
            with suppress(psutil.Error):
                role = (
                    "driver" if process.ppid() == own.pid else "JVM" if process.name() == "java" else "worker"
                )
                peaks[role] = max(peaks[role], process.memory_info().rss)


def one_month(home: Path, month: str) -> None:
    peaks, stop = Counter[str](), threading.Event()
    threading.Thread(target=watch_memory, args=(peaks, stop), daemon=True).start()
    summary = timed_run(DEFINITION, "--period", month, home=home)
    stop.set()
    counts = {name: summary[name] for name in ("published", "rejected", "skipped", "passages")}
    print(f"{month}: {summary['wall']:.0f} s, {counts}\n  {summary['seconds']}")
    print("  peak MB:", {role: size // 2**20 for role, size in peaks.items()}, flush=True)


def backfill(home: Path) -> None:
    first, last = _END - _BACKFILLED, _END - 1
    summary = timed_run(DEFINITION, "--from", first, "--to", last, home=home)
    print(f"{first} to {last}: {summary['wall']:.0f} s, {summary['published']:,} published")
    singles = [
        timed_run(DEFINITION, "--period", month, "--force", home=home)["wall"] for month in (first, last)
    ]
    share = summary["wall"] / (_BACKFILLED * np.mean(singles))
    print(f"That is {share:.2f} of {_BACKFILLED} single runs, going by two of {np.mean(singles):.0f} s.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--shops", type=int, default=10_000)
    parser.add_argument("--backfill", action="store_true", help=f"time {_BACKFILLED} months in one run")
    parser.add_argument("--home", type=Path, help="a new folder to keep the warehouse and the store in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = arguments.home or Path(scratch)
        generate(home / "sales", arguments.rows, arguments.shops, 14 + arguments.backfill * _BACKFILLED)
        if arguments.backfill:
            backfill(home)
            return
        # The phrasebook is warmed on a small warehouse of the same kind.
        warming = Path(scratch) / "warming"
        generate(warming / "sales", 1_000_000, 1000, 14)
        timed_run(DEFINITION, "--period", _END - 2, home=warming)
        (warming / "store.db").rename(home / "store.db")
        one_month(home, str(_END - 1))


if __name__ == "__main__":
    main()
