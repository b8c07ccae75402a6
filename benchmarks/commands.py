"""Times the commands that need no Spark, start-up included, on the store in TIEOUT_HOME.

python -m benchmarks.commands
"""

import tempfile
from pathlib import Path
from statistics import median

from benchmarks.running import timed
from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.reading import Search, listing
from schemas.evidence import OVERVIEW

_QUICK_SECONDS = 3
_TABLE = "Region,2025 sales ($),2026 sales ($)\nCoast,4000000,5000000\nInland,8000000,7600000\n"


def main() -> None:
    settings = load_settings().model_copy(update={"store": None})
    total, rows = listing(Database.open(settings), Search(), 1000)
    one = next(row["id"] for row in rows if OVERVIEW not in row["id"])
    with tempfile.TemporaryDirectory() as scratch:
        table, text, output = (Path(scratch) / name for name in ("sales.csv", "note.txt", "out"))
        table.write_text(_TABLE)
        text.write_text("Coast sales rose 25% to $5.0 million in 2026.")
        commands: dict[str, tuple[object, ...]] = {
            "--help": ("--help",),
            "list": ("list",),
            "show ID": ("show", one),
            "show, an overview": ("show", rows[0]["id"]),
            "verify ID": ("verify", one),
            "export ID, as Word": ("export", one, "--format", "docx", "-o", output),
            "check, a sentence": ("check", text, "--table", table),
            "init, two rows": ("init", table),
            f"export, {total:,} reports": ("export", "--format", "jsonl", "-o", output),
            f"verify, {total:,} reports": ("verify",),
        }
        for name, arguments in commands.items():
            times = [timed("tieout", *arguments, home=settings.home)[0]]
            if times[0] < _QUICK_SECONDS:
                times += (timed("tieout", *arguments, home=settings.home)[0] for _ in range(2))
            print(f"| `{name}` | {median(times):.2f} s |", flush=True)


if __name__ == "__main__":
    main()
