"""python -m tests.killed STAGE ARGUMENTS...: the command line, killed with its JVM during a stage."""

import os
import signal
import sys
import threading
import time

from jobs import pipeline
from jobs.run import Run
from jobs.stages import publish
from jobs.store import publishing
from tieout.cli import main

_OUTPUT = {
    "extract": "snapshot/*",
    "quality": "clean/*/*",
    "measure": "evidence/*",
    "plan": "plans/*",
    "validate": "reports/*",
}


def die(*_):
    # The test starts this process as the leader of a group of its own.
    os.killpg(os.getpid(), signal.SIGKILL)


def die_on_first_output(run, stage):
    while not any(run.work.glob(_OUTPUT[stage])):
        time.sleep(0.005)
    die()


def die_in_second_transaction(calls=iter(range(3)), mark=publishing.mark):  # noqa: B008
    publish._REPORTS_PER_TRANSACTION = 2
    publishing.mark = lambda *arguments: die() if next(calls) == 2 else mark(*arguments)


def execute(run, stage, execute=pipeline._execute):
    if stage == doomed:
        # At the latest, before the stage is marked as finished.
        Run.save = lambda self, name, model, save=Run.save: (
            die() if name == stage else save(self, name, model)
        )
        if stage in _OUTPUT:
            threading.Thread(target=die_on_first_output, args=(run, stage), daemon=True).start()
        elif stage == "publish":
            die_in_second_transaction()
    execute(run, stage)


if __name__ == "__main__":
    doomed, pipeline._execute = sys.argv.pop(1), execute
    main()
