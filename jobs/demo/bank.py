"""A bank's branches, with daily balances."""

from collections.abc import Iterator
from datetime import date

import numpy as np
import pandas as pd

from jobs.demo.names import places

_BRANCHES = 24
_DAYS = 800
_RUN_ON_DEPOSITS, _BAD_LOANS, _LENDING_BOOM, _NEW_BRANCH = 3, 7, 11, 15


def tables(rng: np.random.Generator, end: date, size: int) -> Iterator[tuple[str, pd.DataFrame]]:
    count = _BRANCHES * size
    yield "branches", pd.DataFrame({"branch_id": np.arange(1, count + 1), "name": places(rng, count)})
    for first in range(0, count, _BRANCHES):
        yield "branch_days", pd.concat(_branch(rng, first + i, end) for i in range(_BRANCHES))


def _branch(rng: np.random.Generator, index: int, end: date) -> pd.DataFrame:
    age = np.arange(_DAYS)[::-1]

    def walk(yearly: float, daily_noise: float) -> np.ndarray:
        return np.exp(np.cumsum(rng.normal(yearly / 365, daily_noise, _DAYS)))

    def ramp(days: int, factor: float) -> np.ndarray:
        return 1 + (factor - 1) * np.clip(1 - age / days, 0, 1)

    story = index % _BRANCHES
    scale = rng.lognormal(18.3, 0.45)
    deposits = scale * walk(0.06, 0.001) * (ramp(200, 0.55) if story == _RUN_ON_DEPOSITS else 1)
    loans = (
        scale
        * rng.uniform(0.65, 0.8)
        * walk(0.06, 0.0008)
        * (ramp(300, 1.7) if story == _LENDING_BOOM else 1)
    )
    arrears = loans * (
        0.025 * ramp(240, 3.2) if story == _BAD_LOANS else rng.uniform(0.012, 0.028) * walk(0, 0.008)
    )
    days = pd.date_range(end=end, periods=_DAYS)
    fees = (
        scale * 2e-5 * walk(0.05, 0.001) * rng.lognormal(0, 0.1, _DAYS) * np.where(days.dayofweek < 5, 1, 0.3)
    )
    rows = pd.DataFrame(
        {
            "branch_id": index + 1,
            "day": days.date,
            "deposits": deposits.round(2),
            "loans": loans.round(2),
            "arrears": arrears.round(2),
            "fees": fees.round(2),
        }
    )
    return rows[age < 150] if story == _NEW_BRANCH else rows
