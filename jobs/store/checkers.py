"""The checker that a stored report passed, rebuilt from the store alone."""

from functools import lru_cache, partial

from jobs.store.database import Database
from jobs.store.reading import stored_legend, stored_population
from nlg.check.checker import Checker
from nlg.logic.peers import Peers
from schemas.report import Report


@lru_cache(maxsize=32)
def stored_peers(database: Database, legend: str) -> Peers:
    return Peers(stored_legend(database, legend), partial(stored_population, database))


def checker_for(database: Database, report: Report) -> Checker:
    return Checker(stored_legend(database, report.legend), stored_peers(database, report.legend))
