"""Finds the subjects that a user names."""

from pyspark.sql import DataFrame
from pyspark.sql import functions as F

from jobs.spark.columns import column
from jobs.spark.names import key_text, one_line
from schemas.definition import Definition
from schemas.errors import UsageError, suggest
from schemas.evidence import OVERVIEW

_SUGGESTED_FROM = 10_000


def chosen_keys(definition: Definition, rows: DataFrame, asked: list[str]) -> list[str]:
    """Each may be a key, as in the source or as in a report's id, or a whole name in any letter case."""
    subject = definition.subject
    known = rows.select(
        key_text(subject.key).alias("key"),
        F.concat_ws(",", *map(column, subject.key)).alias("plain"),
        (one_line(column(subject.name)) if subject.name else F.lit(None).cast("string")).alias("name"),
    ).distinct()
    lowered = [text.lower() for text in asked]
    found = known.where(
        known.key.isin(asked) | known.plain.isin(asked) | F.lower("name").isin(lowered)
    ).collect()
    keys = set()
    for text in asked:
        by_key = {row.key for row in found if text in (row.key, row.plain)}
        named = by_key or {row.key for row in found if (row.name or "").lower() == text.lower()}
        if not named and text != OVERVIEW:
            names = (name for row in known.take(_SUGGESTED_FROM) for name in (row.plain, row.name) if name)
            raise UsageError(f"No subject has the key or name {text!r}. {suggest(text, names)}")
        keys |= named or {OVERVIEW}
    return sorted(keys)
