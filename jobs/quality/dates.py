"""Places rows in time, for the checks that look at dates before the run has a timeline."""

from contextlib import suppress

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.spark.columns import stamp
from schemas.calendar import Calendar

_PLACES = pa.schema([("_stamp", pa.string()), *((name, pa.date32()) for name in ("_day", "_start", "_end"))])
PLACES = _PLACES.names


def with_places(rows: DataFrame, calendar: Calendar) -> DataFrame:
    """Adds the last `_day` that a row's date names, and the `_start` and `_end` of its period."""
    rows = rows.withColumn("_stamp", stamp(calendar))
    places = []
    for (text,) in rows.select("_stamp").distinct().collect():
        # The timeline refuses what cannot be read, and shows the rows.
        with suppress(ValueError, OverflowError):
            named = calendar.parse(text or "")
            period = calendar.containing(named.start)
            places.append(dict(zip(PLACES, (text, named.end, period.start, period.end), strict=True)))
    lookup = rows.sparkSession.createDataFrame(pa.Table.from_pylist(places, _PLACES))
    return rows.join(F.broadcast(lookup), "_stamp", "left")
