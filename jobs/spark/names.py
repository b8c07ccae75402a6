"""Entities' keys and names, and what tells namesakes apart."""

from collections.abc import Iterable

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import column

_TAGS = ("noun", "parent_name", "shown_key")


def key_text(columns: Iterable[str]) -> Column:
    return F.concat_ws(",", *(F.url_encode(column(name)) for name in columns))


def one_line(text: Column) -> Column:
    spaced = F.regexp_replace(text, r"[\s\p{Z}\p{Cc}\u202a-\u202e\u2066-\u2069]+", " ")
    return F.nullif(F.trim(spaced), F.lit(""))


def or_key(noun: str, name: Column | str = "name", key: Column | str = "shown_key") -> Column:
    """An entity without a name goes by its key. A bare number would read as a figure, so it gets the noun."""
    numbered = F.concat(F.lit(f"{noun[:1].upper()}{noun[1:]} "), key)
    return F.coalesce(name, F.when(F.rlike(key, F.lit(r"\p{L}")), F.concat(key)).otherwise(numbered))


def tagged(tag: Column | str) -> Column:
    return F.format_string("%s (%s)", "name", tag)


def with_distinct_keys(subjects: DataFrame) -> DataFrame:
    """Subjects that share a name in one period get their key beside it."""
    shared = F.count("*").over(Window.partitionBy("label", F.lower("name"))) > 1
    return subjects.withColumn("name", F.when(shared, tagged("shown_key")).otherwise(F.col("name")))


def with_distinct_names(members: DataFrame) -> DataFrame:
    """Within a report, namesakes get their noun, their parent's name or their key: the first that serves.

    Reads key, label, name, those three tags, path, and `taken`: the names of the subject and its parent.
    """
    report_and_name = Window.partitionBy("key", "label", F.lower("name"))
    members = members.withColumn("_namesakes", F.collect_list(F.struct(*_TAGS)).over(report_and_name))

    def serves(tag: str) -> Column:
        return F.size(F.filter("_namesakes", lambda other: F.lower(other[tag]) == F.lower(tag))) == 1

    is_taken = F.exists("taken", lambda name: F.lower(name).eqNullSafe(F.lower("name")))
    name = F.when((F.size("_namesakes") == 1) & ~is_taken, F.col("name"))
    for tag in _TAGS:
        name = name.when(serves(tag), tagged(tag))
    return members.withColumn("name", name.otherwise(tagged(F.concat_ws(" ", "noun", "path"))))
