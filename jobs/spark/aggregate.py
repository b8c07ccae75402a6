"""Aggregates a level's rows to one row per entity and period."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import CELL, CONFLICT, any_of, column, local_time, matches, number, own_label, stamp
from jobs.spark.forms import cell_name
from schemas.calendar import NOW
from schemas.definition import Definition, Measure
from schemas.fact import SUBJECT

PROBLEM = "problem"
"""Why an entity's figures for a period cannot be used, or null."""


def aggregated(
    definition: Definition, level: str, noun: str, rows: DataFrame, periods: DataFrame
) -> DataFrame:
    """Columns: key, label, about, id, name, parent, home, problem, and a cell for each measure."""
    measures, source = definition.read_measures(level), definition.sources[definition.source_of(level)]
    placed = _select(definition, level, rows).join(F.broadcast(periods), ["_stamp", "_own"], "inner")
    entity = ["key", "id", "label"]
    placed = placed.withColumns({"label": F.col("_about.period.label"), "_at": F.struct("_span", "_time")})
    for name in (name for name, measure in measures.items() if measure.aggregate == "closing"):
        # Each account's last row on the entity's last day, since a load stamps its rows seconds apart.
        counted = F.col(f"in_{name}")
        last_day = F.max(F.when(counted, F.col("_span"))).over(Window.partitionBy(*entity))
        last_row = F.max(F.when(counted, F.col("_at"))).over(Window.partitionBy(*entity, "_series"))
        closes = counted & F.col("_closes") & (F.col("_span") == last_day) & (F.col("_at") == last_row)
        placed = placed.withColumn(f"in_{name}", F.coalesce(closes, F.lit(False)))

    def absent_is_zero(measure: Measure) -> bool:
        # Where the key picks out the measure's row, an absent row is a missing value.
        return bool(measure.where) and (
            definition.calendar.sparse or not measure.where.keys() <= set(source.key)
        )

    given = [F.col(f"v_{name}") for name, measure in measures.items() if measure.aggregate == "given"]
    disagree = any_of(F.min(c) != F.max(c) for c in (F.col("_about.period.end"), F.col("parent"), *given))
    totals = placed.groupBy(*entity).agg(
        F.max("_about").alias("about"),
        F.collect_set("_span").alias("days"),
        F.max(F.when(F.col("name").isNotNull(), F.struct("_at", "name")))["name"].alias("name"),
        *(F.max(name).alias(name) for name in ("shown_key", "parent", "home")),
        F.when(F.max(CONFLICT) | disagree, "its rows conflict").alias(PROBLEM),
        *(
            _total(name, measure, absent_is_zero(measure), definition.calendar.sparse).alias(
                cell_name(name, NOW)
            )
            for name, measure in measures.items()
        ),
    )
    if level == SUBJECT:
        totals = totals.withColumn(PROBLEM, F.coalesce(PROBLEM, _cut_short()))
    return _named(totals.drop("days"), noun, ["label"] if level == SUBJECT else ["key", "label"])


def _cut_short() -> Column:
    """A subject that has rows on most days has no figures for a period in which they stop early."""
    days, end, others = F.col("days"), F.col("about.period.end"), F.col("about.last_days")
    is_daily = F.max(F.size(days) * 2 > F.datediff(end, "about.period.start")).over(Window.partitionBy("key"))
    last, open_on = F.array_max(days), F.transform(days, lambda day: F.weekday(day))
    missed = F.exists(others, lambda day: (day > last) & F.array_contains(open_on, F.weekday(day)))
    stops = (F.size(others) > 0) & is_daily & (missed | (F.datediff(end, last) > 7))
    return F.when(stops, "its daily rows stop before the period ends (see calendar.sparse)")


def _select(definition: Definition, level: str, rows: DataFrame) -> DataFrame:
    calendar, spec, contest = definition.calendar, definition.levels[level], definition.contest
    source = definition.sources[definition.source_of(level)]

    def key(columns: list[str]) -> Column:
        return F.concat_ws(",", *(F.url_encode(column(name)) for name in columns))

    def member(of: str | None) -> Column:
        if of in (None, SUBJECT):
            return F.lit(of).cast("string")
        return F.concat(F.lit(f"{of}:"), key(definition.levels[str(of)].key))

    def one_line(text: Column) -> Column:
        return F.nullif(
            F.trim(F.regexp_replace(text, r"[\s\p{Z}\p{Cc}\u202a-\u202e\u2066-\u2069]+", " ")), F.lit("")
        )

    parent = None if level == SUBJECT else definition.breakdowns[level].parent or SUBJECT
    home = (
        matches(contest.home)
        if contest and contest.home and contest.sides == level
        else F.lit(None).cast("boolean")
    )
    cells = {}
    for name, measure in definition.read_measures(level).items():
        cells[f"in_{name}"] = matches(measure.where)
        cells[f"v_{name}"] = F.when(matches(measure.where), number(column(measure.column or "")))
    return rows.select(
        key(definition.subject.key).alias("key"),
        member(level).alias("id"),
        member(parent).alias("parent"),
        one_line(column(spec.name) if spec.name else F.lit("")).alias("name"),
        one_line(F.concat_ws(", ", *map(column, spec.key))).alias("shown_key"),
        home.alias("home"),
        stamp(calendar).alias("_stamp"),
        own_label(calendar).alias("_own"),
        local_time(calendar).alias("_time"),
        key([name for name in source.key if name != calendar.column]).alias("_series"),
        CONFLICT,
        *(expression.alias(name) for name, expression in cells.items()),
    )


def _total(name: str, measure: Measure, absent_is_zero: bool, sparse: bool) -> Column:
    """A missing value is not zero: one empty cell, or one missing month, leaves no total."""
    cell, counted = F.col(f"v_{name}"), F.col(f"in_{name}")
    total, whole = F.sum(F.when(counted, cell)), F.count_if(counted & cell.isNull()) == 0
    if measure.aggregate == "sum" and not sparse:
        present = F.col("_span") if absent_is_zero else F.when(counted, F.col("_span"))
        whole &= F.coalesce(F.size(F.collect_set(present)) == F.max("_parts"), F.lit(True))
    if measure.aggregate == "sum" and absent_is_zero:
        total = F.coalesce(total, F.lit(0))
    total = F.max(cell) if measure.aggregate == "given" else F.when(whole, total)
    return total if measure.scale == 1 else (total * F.lit(measure.scale)).cast(CELL)


def _named(totals: DataFrame, noun: str, within: list[str]) -> DataFrame:
    """An entity without a name goes by its key, and those that share a name get their key beside it."""
    key = F.col("shown_key")
    # A bare number would read as a figure.
    unnamed = F.when(key.rlike(r"\p{L}"), key).otherwise(
        F.concat(F.lit(f"{noun[:1].upper()}{noun[1:]} "), key)
    )
    totals = totals.withColumn("name", F.coalesce("name", unnamed))
    shared = F.count("*").over(Window.partitionBy(*within, "name")) > 1
    name = F.when(shared, F.format_string("%s (%s)", "name", "shown_key")).otherwise(F.col("name"))
    return totals.withColumn("name", name).drop("shown_key")
