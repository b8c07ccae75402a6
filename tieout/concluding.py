"""The end of a run, for the command line and the DAGs alike."""

from jobs.pipeline import finish
from jobs.run import Run
from jobs.summary import Summary


def conclude(run: Run) -> Summary:
    return finish(run)
