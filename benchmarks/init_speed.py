"""Times `tieout init` on generated logs of orders: python -m benchmarks.init_speed"""

import csv
import os
import random
import subprocess
import sys
import time
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

SIZES = (1_000, 100_000, 1_000_000)


def write_orders(path: Path, rows: int) -> None:
    draw, start = random.Random(0), datetime(2024, 1, 1)
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Order ID", "Date", "Store", "Category", "Sales", "Costs", "Profit", "Quantity"])
        for n in range(rows):
            sales, costs = draw.randint(500, 200_000), draw.randint(300, 90_000)
            money = (
                f"${cents / 100:,.2f}" if cents >= 0 else f"(${-cents / 100:,.2f})"
                for cents in (sales, costs, sales - costs)
            )
            day = (start + timedelta(draw.randrange(730))).strftime("%m/%d/%Y")
            writer.writerow(
                [
                    f"A{n}",
                    day,
                    f"Store {draw.randrange(40)}",
                    draw.choice("ABCDE"),
                    *money,
                    draw.randint(1, 9),
                ]
            )


def main() -> None:
    with TemporaryDirectory() as folder:
        for rows in SIZES:
            write_orders(path := Path(folder, "orders.csv"), rows)
            began = time.perf_counter()
            command = subprocess.Popen(
                [sys.executable, "-m", "tieout", "init", path], stdout=subprocess.DEVNULL
            )
            _, status, used = os.wait4(command.pid, 0)
            if status:
                sys.exit("init failed.")
            print(
                f"{rows:,} rows, {path.stat().st_size / 1e6:.1f} MB: {time.perf_counter() - began:.1f} s, "
                f"{used.ru_utime + used.ru_stime:5.1f} s of CPU, {used.ru_maxrss / 1e3:4.0f} MB"
            )


if __name__ == "__main__":
    main()
