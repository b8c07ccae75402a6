"""A country's regions, with quarterly output and jobs."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import pandas as pd

from jobs.demo.names import places

_REGIONS = 12
_QUARTERS = 16
_PLANT_CLOSES, _BOOM = 2, 8


def tables(rng: np.random.Generator, end: date, size: int) -> Iterator[tuple[str, pd.DataFrame]]:
    count = _REGIONS * size
    quarters = pd.period_range(end=pd.Period(end + timedelta(days=1), "Q") - 1, periods=_QUARTERS)
    last_year = np.clip(np.arange(_QUARTERS) - (_QUARTERS - 5), 0, None) / 4
    codes = [f"R{i + 1:02}" for i in range(count)]
    yield "regions", pd.DataFrame({"code": codes, "name": places(rng, count)})
    frames = []
    for index, code in enumerate(codes):
        shock = {_PLANT_CLOSES: -0.07, _BOOM: 0.06}.get(index % _REGIONS, 0) * last_year
        labour = rng.lognormal(13.9, 0.45) * np.exp(np.cumsum(rng.normal(0.002, 0.001, _QUARTERS)))
        rate = (
            rng.uniform(0.04, 0.06)
            + np.cumsum(rng.normal(0, 0.0015, _QUARTERS))
            - np.minimum(shock * 0.7, 0.01)
        )
        per_worker = rng.uniform(18e3, 26e3) * np.exp(np.cumsum(rng.normal(0.005, 0.003, _QUARTERS)) + shock)
        output = labour * per_worker / 1e6
        columns = {"labor_force": labour.astype(int), "unemployed": (labour * rate).astype(int)}
        frames.append(
            pd.DataFrame(
                {"code": code, "quarter": quarters.strftime("%Y-Q%q"), "output": output.round(1), **columns}
            )
        )
    yield "region_quarters", pd.concat(frames)
