"""A bank's branches, with daily balances and each month's loans by product."""

from collections.abc import Iterator
from datetime import UTC, date, datetime

import numpy as np
import pandas as pd

from jobs.demo.names import places

_BRANCHES = 24
_DAYS = 800
_RUN_ON_DEPOSITS, _BAD_LOANS, _LENDING_BOOM, _NEW_BRANCH, _NEW_PRODUCT, _FEES_SLIDE = 3, 7, 11, 15, 18, 21
_PRODUCTS = {"Mortgages": (0.6, 0.012), "Business loans": (0.28, 0.028), "Personal loans": (0.12, 0.045)}
"""Each one's usual share of the loans, and its usual arrears ratio."""
_AGE = np.arange(_DAYS)[::-1]


def tables(rng: np.random.Generator, end: date, size: int) -> Iterator[tuple[str, pd.DataFrame]]:
    count = _BRANCHES * size
    yield "branches", pd.DataFrame({"branch_id": np.arange(1, count + 1), "name": places(rng, count)})
    for first in range(0, count, _BRANCHES):
        days, books = zip(*(_branch(rng, first + i, end) for i in range(_BRANCHES)), strict=True)
        yield "branch_days", pd.concat(days)
        yield "loan_books", pd.concat(books)


def _branch(rng: np.random.Generator, index: int, end: date) -> tuple[pd.DataFrame, pd.DataFrame]:
    story, scale = index % _BRANCHES, rng.lognormal(18.3, 0.45)
    days = pd.date_range(end=end, periods=_DAYS)
    books = _loan_books(rng, story, scale * rng.uniform(0.65, 0.8), days)
    deposits = scale * _walk(rng, 0.06, 0.001) * (_ramp(200, 0.55) if story == _RUN_ON_DEPOSITS else 1)
    usual_fees = scale * 2e-5 * np.where(days.dayofweek < 5, 1, 0.3)
    fees = usual_fees * _walk(rng, 0.05, 0.002) * rng.lognormal(0, 0.1, _DAYS)
    own = {
        "deposits": deposits,
        "fees": fees * (_ramp(240, 0.7) if story == _FEES_SLIDE else 1),
        "fee_budget": (usual_fees * _walk(rng, 0.05, 0)).round(-1),
    }
    daily = books.groupby("day", as_index=False)[["loans", "arrears"]].sum().assign(**own)

    def dated(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows[rows["day"] >= days[-150 if story == _NEW_BRANCH else 0]]
        # A day's rows arrive as it ends, and the last ones today, so that the warehouse is fresh.
        today = pd.Timestamp(datetime.now(UTC).date())
        loaded = (rows["day"] + pd.Timedelta(days=1)).mask(rows["day"] == days[-1], today)
        return rows.round(2).assign(branch_id=index + 1, day=rows["day"].dt.date, loaded_at=loaded)

    return dated(daily), dated(books[books["day"].dt.is_month_end])


def _loan_books(rng: np.random.Generator, story: int, total: float, days: pd.DatetimeIndex) -> pd.DataFrame:
    books = []
    for product, (share, usual) in (
        _PRODUCTS | ({"Car loans": (0.1, 0.02)} if story == _NEW_PRODUCT else {})
    ).items():
        loans = total * share * rng.uniform(0.85, 1.15) * _walk(rng, 0.06, 0.0012)
        ratio = usual * rng.uniform(0.8, 1.2) * _walk(rng, 0, 0.006)
        if (story, product) == (_LENDING_BOOM, "Personal loans"):
            loans *= _ramp(300, 6)
        if (story, product) == (_BAD_LOANS, "Business loans"):
            ratio *= _ramp(240, 10)
        if product == "Car loans":
            loans *= _ramp(180, 2) - 1
        amounts = {"loans": loans.round(2), "arrears": (loans * ratio).round(2)}
        books.append(pd.DataFrame({"day": days, "product": product, **amounts})[loans > 0])
    return pd.concat(books)


def _walk(rng: np.random.Generator, yearly: float, daily_noise: float) -> np.ndarray:
    return np.exp(np.cumsum(rng.normal(yearly / 365, daily_noise, _DAYS)))


def _ramp(days: int, factor: float) -> np.ndarray:
    """From 1 to the factor, over the last days."""
    return 1 + (factor - 1) * np.clip(1 - _AGE / days, 0, 1)
