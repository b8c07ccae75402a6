"""Generates the warehouse."""

from datetime import UTC, date, datetime, timedelta

import numpy as np
import sqlalchemy as sa

from jobs.demo import bank, league, regions
from jobs.engines import engine_for, failures
from jobs.settings import Settings


def demo_warehouse_url(settings: Settings) -> str:
    """Where the demo's definitions look for their tables."""
    return f"sqlite:///{settings.folder('demo') / 'warehouse.db'}"


def generate_warehouse(url: str, seed: int = 7, size: int = 1, end: date | None = None) -> None:
    """Writes the demo's tables at `url`, replacing any of the same names. They end yesterday by default.

    `size` multiplies the branches, regions and teams. Each unit is about 28,000 rows.
    """
    end = end or datetime.now(UTC).date() - timedelta(days=1)
    engine = engine_for(url, "The warehouse")
    started = set()
    with failures(engine, "The warehouse"), engine.begin() as connection:
        for index, domain in enumerate((bank, regions, league)):
            for name, rows in domain.tables(np.random.default_rng([seed, index]), end, size):
                exact = {column: sa.Numeric(18, 2) for column in rows.select_dtypes("float").columns}
                rows.to_sql(
                    name,
                    connection,
                    if_exists="append" if name in started else "replace",
                    index=False,
                    dtype=exact,
                )
                started.add(name)
