"""Gathers each report's members, with their own cells and their parts of the subject's."""

from functools import reduce

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM, has_rows
from jobs.spark.columns import any_of
from jobs.spark.evidence import cell, entity, known
from jobs.spark.forms import cell_name
from jobs.spark.names import with_distinct_names
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.fact import SUBJECT
from schemas.legend import Legend

_IDENTITY = ("name", "shown_key", "path", "parent", "parent_name", "home")


def with_members_problems(definition: Definition, levels: dict[str, DataFrame]) -> DataFrame:
    """The subjects. A member's problem is its subject's too."""
    theirs = [
        levels[level].select("key", "label", PROBLEM).where(F.col(PROBLEM).isNotNull())
        for level in definition.breakdowns
        if not definition.only_splits(level)
    ]
    if not theirs:
        return levels[SUBJECT]
    worst = reduce(DataFrame.union, theirs).groupBy("key", "label").agg(F.max(PROBLEM).alias("_theirs"))
    joined = levels[SUBJECT].join(worst, ["key", "label"], "left")
    return joined.withColumn(PROBLEM, F.coalesce(PROBLEM, "_theirs")).drop("_theirs")


def with_members(
    definition: Definition, legend: Legend, reports: DataFrame, levels: dict[str, DataFrame]
) -> DataFrame:
    """Adds `members`: each one's entity and cells, level by level."""
    names = ("name", "parent_name") if definition.subject.parent else ("name",)
    subjects = reports.withColumn("taken", F.array(*names))
    each = (
        _members(definition, level, subjects, levels).withColumns(
            {"order": F.lit(order), "level": F.lit(level), "noun": F.lit(legend.nouns[level].one)}
        )
        for order, level in enumerate(definition.breakdowns)
    )
    members = with_distinct_names(reduce(DataFrame.unionByName, each))
    member = F.struct("order", entity(F.col("level")).alias("entity"), "cells")
    gathered = members.groupBy("key", "label").agg(F.sort_array(F.collect_list(member)).alias("members"))
    return reports.join(gathered, ["key", "label"], "left")


def _members(
    definition: Definition, level: str, reports: DataFrame, levels: dict[str, DataFrame]
) -> DataFrame:
    rows, split = _with_parent_name(definition, level, levels), definition.split_measures(level)
    own = [name for name in definition.read_measures(level) if name not in split]
    cells = [cell(definition, level, name, NOW) for name in own]
    if split:
        whens = [NOW, *definition.calendar.bases[:1]]
        members = _side_by_side(rows, reports, whens, own, list(split))
        cells += [_part(definition, level, name, when, whens) for when in whens for name in split]
    else:
        members = rows.join(reports.select("key", "label", "taken"), ["key", "label"], "inner")
        members = members.withColumn("is_now", F.lit(True))
    members = members.withColumn("cells", known(cells)).where(F.col("is_now") | (F.size("cells") > 0))
    return members.select("key", "label", "id", *_IDENTITY, "taken", "cells")


def _with_parent_name(definition: Definition, level: str, levels: dict[str, DataFrame]) -> DataFrame:
    if not (above := definition.breakdowns[level].parent):
        return levels[level].withColumn("parent_name", F.lit(None).cast("string"))
    parents = levels[above].select(
        "key", "label", F.col("id").alias("parent"), F.col("name").alias("parent_name")
    )
    return levels[level].join(parents, ["key", "label", "parent"], "left")


def _side_by_side(
    rows: DataFrame, reports: DataFrame, whens: list[str], own: list[str], split: list[str]
) -> DataFrame:
    """A row for each member of either period. `wholes` holds the subject's cells."""
    labels = {when: F.col("label" if when == NOW else f"about.{when}.label") for when in whens}
    links = reports.select(
        "key",
        F.col("label").alias("report"),
        "taken",
        F.struct(*(cell_name(name, when) for when in whens for name in split)).alias("wholes"),
        F.inline(F.array(*(F.struct(F.lit(w).alias("when"), c.alias("label")) for w, c in labels.items()))),
    )

    def of(when: str, name: str) -> Column:
        return F.max(F.when(F.col("when") == when, F.col(name)))

    return (
        rows.join(links, ["key", "label"], "inner")
        .groupBy("key", F.col("report").alias("label"), "id")
        .agg(
            F.max(F.struct((F.col("when") == NOW).alias("is_now"), *_IDENTITY)).alias("latest"),
            F.collect_set("when").alias("whens"),
            *(F.first(name).alias(name) for name in ("taken", "wholes")),
            *(of(NOW, cell_name(name, NOW)).alias(cell_name(name, NOW)) for name in own),
            *(of(w, cell_name(name, NOW)).alias(cell_name(name, w)) for w in whens for name in split),
            *(of(w, has_rows(name)).alias(has_rows(name, w)) for w in whens for name in split),
        )
        .select("*", "latest.*")
    )


def _part(definition: Definition, level: str, name: str, when: str, whens: list[str]) -> Column:
    """A member's part of a figure: zero if it has no rows, and none if the subject has none."""
    families = (definition.inputs(key, m.target) for key, m in definition.measures.items() if level in m.by)
    related = {other for family in families if name in family for other in family}
    related &= definition.split_measures(level).keys()
    takes_part = any_of(F.col(has_rows(other, w)) for other in sorted(related) for w in whens)
    is_absent = ~F.coalesce(has_rows(name, when), F.lit(False)) & takes_part
    if definition.source_of(level) != definition.source_of(SUBJECT):
        # Another source may simply not reach back to that period.
        is_absent &= F.max(F.array_contains("whens", when)).over(Window.partitionBy("key", "label"))
    has_whole = F.col("wholes")[cell_name(name, when)].isNotNull()
    return F.when(has_whole, cell(definition, level, name, when, is_absent))
