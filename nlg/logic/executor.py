"""The one executor of logical forms over evidence, for the planner and the checker."""

from nlg.logic.contest_operations import ContestOperations
from nlg.logic.drivers import Drivers
from nlg.logic.flags import Flags
from nlg.logic.rows import ALL

__all__ = ["ALL", "Executor"]


class Executor(Drivers, Flags, ContestOperations):
    """Works from the evidence's base cells alone."""
