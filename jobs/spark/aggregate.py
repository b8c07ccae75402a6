"""Aggregates a level's rows to one row per entity and period, and sets earlier periods beside it."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import CELL, CONFLICT, any_of, column, local_time, matches, number, own_label, stamp
from jobs.spark.forms import cell_name
from schemas.calendar import NOW
from schemas.definition import Definition, Measure
from schemas.fact import SUBJECT

# Years of 52 or 53 weeks drift by days. Further off than this, a fiscal label is not to be trusted.
_DRIFT_DAYS = 15


def aggregated(
    definition: Definition, level: str, noun: str, rows: DataFrame, periods: DataFrame
) -> DataFrame:
    """Columns: key, label, about, id, name, parent, home, conflict, and a cell for each measure."""
    measures = definition.read_measures(level)
    placed = _select(definition, level, rows).join(F.broadcast(periods), ["_stamp", "_own"], "inner")
    entity = ["key", "id", "label"]
    placed = placed.withColumns({"label": F.col("_about.period.label"), "_at": F.struct("_span", "_time")})
    whole = Window.partitionBy(*entity)
    closing = [name for name, measure in measures.items() if measure.aggregate == "closing"]
    placed = placed.withColumns(
        {f"last_{n}": F.max(F.when(F.col(f"in_{n}"), F.col("_at"))).over(whole) for n in closing}
    )
    given = [F.col(f"v_{name}") for name, measure in measures.items() if measure.aggregate == "given"]
    disagree = any_of(F.min(c) != F.max(c) for c in (F.col("_about.period.end"), F.col("parent"), *given))
    totals = placed.groupBy(*entity).agg(
        F.max("_about").alias("about"),
        F.max(F.when(F.col("name").isNotNull(), F.struct("_at", "name")))["name"].alias("name"),
        *(F.max(name).alias(name) for name in ("shown_key", "parent", "home")),
        (F.max(CONFLICT) | F.coalesce(disagree, F.lit(False))).alias("conflict"),
        *(_total(name, measure).alias(cell_name(name, NOW)) for name, measure in measures.items()),
    )
    return _named(totals, noun, ["label"] if level == SUBJECT else ["key", "label"])


def with_earlier(definition: Definition, subjects: DataFrame) -> DataFrame:
    """Adds each earlier period and its cells. Conflicting rows and series breaks leave them null."""
    measures = definition.read_measures(SUBJECT)
    result = subjects
    for base in definition.calendar.bases:
        earlier = subjects.where(~F.col("conflict")).select(
            F.col("key").alias("_key"),
            F.col("about.period").alias(base),
            *(F.col(cell_name(name, NOW)).alias(cell_name(name, base)) for name in measures),
        )
        same_label = (F.col("key") == F.col("_key")) & (
            F.col(f"about.{base}.label") == F.col(f"{base}.label")
        )
        on_time = F.abs(F.datediff(f"about.{base}.end", f"{base}.end")) <= _DRIFT_DAYS
        result = result.join(earlier, same_label & on_time, "left").drop("_key")
        for name, measure in measures.items():
            if measure.breaks:
                crossed = any_of(
                    (F.col(f"{base}.start") < day) & (F.col("about.period.end") >= day)
                    for day in measure.breaks
                )
                result = result.withColumn(
                    cell_name(name, base), F.when(~crossed, F.col(cell_name(name, base)))
                )
    return result


def _select(definition: Definition, level: str, rows: DataFrame) -> DataFrame:
    calendar, spec, contest = definition.calendar, definition.levels[level], definition.contest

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
        CONFLICT,
        *(expression.alias(name) for name, expression in cells.items()),
    )


def _total(name: str, measure: Measure) -> Column:
    """A missing value is not zero: one empty cell, or one missing month, leaves no total."""
    cell, counted = F.col(f"v_{name}"), F.col(f"in_{name}")
    if measure.aggregate == "closing":
        counted = counted & (F.col("_at") == F.col(f"last_{name}")) & F.col("_closes")
    whole = F.count_if(counted & cell.isNull()) == 0
    if measure.aggregate == "sum":
        parts = F.size(F.collect_set(F.when(counted & F.col("_parts").isNotNull(), F.col("_span"))))
        whole &= F.coalesce(parts == F.max("_parts"), F.lit(True))
    total = F.max(cell) if measure.aggregate == "given" else F.when(whole, F.sum(F.when(counted, cell)))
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
