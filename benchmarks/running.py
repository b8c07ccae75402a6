"""Times whole commands, as a user would."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


def timed(module: str, *arguments: object, home: Path) -> tuple[float, str]:
    """Seconds, start-up included, and what it printed. It sees no store but the one in `home`."""
    environment = {
        name: text for name, text in os.environ.items() if name not in ("TIEOUT_STORE", "TIEOUT_RUNS")
    }
    command = [sys.executable, "-m", module, *map(str, arguments)]
    started = time.perf_counter()
    done = subprocess.run(
        command, env=environment | {"TIEOUT_HOME": str(home)}, capture_output=True, encoding="utf-8"
    )
    if done.returncode > 1 or "Traceback" in done.stderr:
        sys.exit(done.stderr)
    return time.perf_counter() - started, done.stdout


def timed_run(definition: Path, *arguments: object, home: Path) -> dict[str, Any]:
    """The summary of `tieout run`, with the whole command's time as `wall`."""
    seconds, printed = timed("tieout", "run", definition, *arguments, "--json", home=home)
    return {**json.loads(printed), "wall": seconds}
