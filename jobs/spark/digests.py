"""Digests of each date's rows, by which a run sees what has changed since another."""

from collections import defaultdict
from dataclasses import dataclass

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.spark.columns import LOADED, column, own_label, stamp
from jobs.timeline import Stamp
from schemas.definition import Definition


@dataclass
class Digest:
    """Sums of hashes, so that the order of the rows does not matter and digests add up."""

    rows: int = 0
    """Of everything but the load time, so a reload leaves it as it was."""
    loads: int = 0
    subjects: int = 0
    """About how many have rows."""


def digests(
    definition: Definition, tables: dict[str, DataFrame]
) -> tuple[dict[Stamp, Digest], dict[str, str]]:
    """Each date's digest, and each source's latest load time."""
    calendar = definition.calendar
    found: dict[Stamp, Digest] = defaultdict(Digest)
    latest: dict[str, str] = {}
    for name in {definition.source_of(level) for level in definition.levels}:
        rows, loaded = tables[name], definition.sources[name].loaded
        # A hash passes over nulls, so a value that moved to the next column would go unnoticed.
        content = [
            F.coalesce(column(c), F.lit("")) for c in sorted(rows.columns) if c not in (loaded, LOADED)
        ]
        by_date = rows.groupBy(stamp(calendar), own_label(calendar)).agg(
            *(
                F.sum(F.xxhash64(F.lit(name), *part).cast("decimal(38,0)"))
                for part in (content, [F.col(LOADED)])
            ),
            F.approx_count_distinct(F.xxhash64(*map(column, definition.subject.key))),
            F.date_format(F.max(LOADED), "yyyy-MM-dd'T'HH:mm:ss.SSSSSS'Z'"),
        )
        for text, own, content_sum, load_sum, subjects, last_load in by_date.collect():
            digest = found[text, own]
            digest.rows += int(content_sum)
            digest.loads += int(load_sum) if last_load else 0
            digest.subjects = max(digest.subjects, subjects)
            if last_load:
                latest[name] = max(latest.get(name, ""), last_load)
    return found, latest
