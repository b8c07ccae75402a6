"""Aggregates a level's rows to one row per entity and period."""

from collections.abc import Iterable
from typing import NamedTuple

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.columns import CELL, any_of, column, local_time, matches, number, own_label, stamp
from jobs.spark.columns import PROBLEM as ROW_PROBLEM
from jobs.spark.forms import cell_name
from jobs.spark.names import key_text, one_line, or_key, with_distinct_keys
from schemas.calendar import NOW
from schemas.definition import PARENT_ROWS, Definition, Measure
from schemas.evidence import PARENT
from schemas.fact import SUBJECT

PROBLEM = "problem"
"""Why an entity's figures for a period cannot be used, or null."""
_SURPRISE = 0.01
_LONGEST_DAYS = {"week": 7, "month": 35, "quarter": 98, "year": 371}


class Periods(NamedTuple):
    """The tables of jobs/spark/periods.py."""

    stamps: DataFrame
    about: DataFrame
    history: DataFrame


def has_rows(measure: str, when: str = NOW) -> str:
    """The column that says whether a member has rows that count toward one of the subject's measures."""
    return f"has__{cell_name(measure, when)}"


def aggregated(definition: Definition, level: str, noun: str, rows: DataFrame, periods: Periods) -> DataFrame:
    """Columns: key, label, about, id, name, shown_key, path, parent, home, problem, and each measure's cell.

    A subject also has parent_key and parent_name. `PARENT` reads the rows of a parent's own figures.
    """
    like = SUBJECT if level == PARENT else level
    measures, split = definition.read_measures(like), definition.split_measures(like)
    stamps = periods.stamps.where("_detailed") if definition.only_splits(like) else periods.stamps
    placed = _select(definition, level, rows).join(F.broadcast(stamps), ["_stamp", "_own"], "inner")
    calendar, are_events = definition.calendar, not definition.sources[definition.source_of(like)].key
    if calendar.sparse and not calendar.to_date and all(m.aggregate == "sum" for m in measures.values()):
        placed = _subtotals(placed, measures)
    placed = _counted(definition, level, placed.withColumn("_at", F.struct("_span", "_time")))
    given = [F.col(f"v_{name}") for name, measure in measures.items() if measure.aggregate == "given"]
    disagree = any_of(F.min(c) != F.max(c) for c in (F.col("_period"), F.col("parent"), *given))
    problem = F.when(F.max(ROW_PROBLEM).isNotNull(), F.max(ROW_PROBLEM)).when(disagree, "its rows conflict")
    if "_total" in placed.columns:
        problem = problem.when(~F.max("_total"), "none of its rows is its total")
    may_stop = like == SUBJECT and calendar.grain != "day" and not (calendar.sparse or calendar.label)
    latest = [name for name in ("name", "parent_key", "parent_name") if name in placed.columns]
    keys = [*_keys(definition, level).values(), "label"]
    totals = placed.groupBy(*keys).agg(
        *(F.max(name).alias(name) for name in ("_period", "_kept", "parent", "home")),
        *(F.max(F.when(F.col(c).isNotNull(), F.struct("_at", c)))[c].alias(c) for c in latest),
        *([F.collect_set(F.when(F.col("_kept"), F.col("_span"))).alias("days")] if may_stop else []),
        problem.alias(PROBLEM),
        *(_total(definition, like, name).alias(cell_name(name, NOW)) for name in measures),
        *(F.max(f"in_{name}").alias(has_rows(name)) for name in split),
    )
    totals = totals.withColumns(_named(definition, level)).drop(*keys[:-1])
    totals = totals.join(F.broadcast(periods.about), "_period", "inner").withColumn("name", or_key(noun))
    if like == SUBJECT:
        totals = totals.where("_kept")
    if may_stop:
        totals = totals.withColumn(PROBLEM, F.coalesce(PROBLEM, _stops_early(calendar.grain, are_events)))
    totals = totals.drop("days", "_period", "_kept")
    return with_distinct_keys(totals) if level == SUBJECT else totals


def _select(definition: Definition, level: str, rows: DataFrame) -> DataFrame:
    like = SUBJECT if level == PARENT else level
    calendar, source = definition.calendar, definition.sources[definition.source_of(like)]
    totals = {field: matches(where) for field, where in definition.totals(like).items()}
    is_parent = totals.pop(PARENT_ROWS, F.lit(False))
    is_total = any_of(totals.values())
    columns = {copy: column(name) for name, copy in _keys(definition, level).items()}
    columns |= _attributes(definition, level) | {
        "_stamp": stamp(calendar),
        "_own": own_label(calendar),
        "_time": local_time(calendar),
        "_series": key_text([name for name in source.key if name != calendar.column]),
        ROW_PROBLEM: F.col(ROW_PROBLEM),
    }
    if totals and like == SUBJECT:
        columns["_total"] = is_total
    for name, measure in definition.read_measures(like).items():
        counted = matches(measure.where) & columns.get("_total", F.lit(True))
        columns[f"in_{name}"] = counted
        columns[f"v_{name}"] = number(column(measure.column or ""))
    own = is_parent if level == PARENT else ~is_parent if level == SUBJECT else ~(is_parent | is_total)
    return rows.where(own).select(*(expression.alias(name) for name, expression in columns.items()))


def _own_key(definition: Definition, level: str) -> list[str]:
    """The key of the report that a row belongs to, or of the parent whose figures it holds."""
    parent = definition.subject.parent
    return parent.key if parent and level == PARENT else definition.subject.key


def _keys(definition: Definition, level: str) -> dict[str, str]:
    """The columns that tell entities apart, each with the name of its copy."""
    names = [
        *_own_key(definition, level),
        *(definition.identity(level) if level in definition.breakdowns else ()),
    ]
    return {name: f"_key{i}" for i, name in enumerate(dict.fromkeys(names))}


def _member(level: str, columns: Iterable[str]) -> Column:
    return F.concat(F.lit(f"{level}:"), key_text(columns))


def _joined(columns: Iterable[str]) -> Column:
    return F.concat_ws(", ", *map(column, columns))


def _named(definition: Definition, level: str) -> dict[str, Column]:
    """Over totals, since spelling these for every row would cost more than adding the rows up."""
    copies, breakdown = _keys(definition, level), definition.breakdowns.get(level)
    own = [copies[name] for name in _own_key(definition, level)]
    path = [copies[name] for name in definition.identity(level)] if breakdown else []
    return {
        "key": key_text(own),
        "id": _member(level, path) if breakdown else F.lit(level),
        "name": one_line(F.col("name")),
        "shown_key": one_line(_joined([copies[name] for name in breakdown.key] if breakdown else own)),
        "path": one_line(_joined(path)),
    }


def _attributes(definition: Definition, level: str) -> dict[str, Column]:
    """What a row says of its entity, on which its rows may differ."""
    contest, parent, breakdown = (
        definition.contest,
        definition.subject.parent,
        definition.breakdowns.get(level),
    )
    spec = parent if parent and level == PARENT else definition.levels[level]
    home = contest.home if contest and contest.sides == level else None
    above = breakdown and (breakdown.parent or SUBJECT)
    columns = {
        "parent": _member(above, definition.identity(above))
        if above in definition.breakdowns
        else F.lit(above).cast("string"),
        "name": column(spec.name) if spec.name else F.lit(None).cast("string"),
        "home": matches(home) if home else F.lit(None).cast("boolean"),
    }
    if parent and level == SUBJECT:
        is_known = ~any_of(column(name).isNull() for name in parent.key)
        columns["parent_key"] = F.when(is_known, key_text(parent.key))
        names = (one_line(_joined(of)) for of in ([parent.name] if parent.name else [], parent.key))
        columns["parent_name"] = or_key("group", *names)
    return columns


def _subtotals(placed: DataFrame, measures: Iterable[str]) -> DataFrame:
    """Adds up rows that are otherwise alike. Spark does this in a hash table, but sorts for `max` of text."""
    cells = [f"v_{name}" for name in measures]
    alike = set(placed.columns) - {*cells, "_stamp", "_series", "_span", "_time", "_closes", "_closes_uncut"}
    return placed.groupBy(*sorted(alike)).agg(
        *(F.max(name).alias(name) for name in ("_span", "_time")),
        *(F.when(F.count(name) == F.count("*"), F.sum(name)).alias(name) for name in cells),
    )


def _counted(definition: Definition, level: str, placed: DataFrame) -> DataFrame:
    """Narrows each measure's rows to those up to the cut, and a balance's to the closing ones."""
    like, keys = SUBJECT if level == PARENT else level, _keys(definition, level)
    measures, split = definition.read_measures(like), definition.split_measures(like)
    targets = definition.targets if definition.calendar.to_date else {}
    placed = placed.where(
        F.col("_kept") | any_of(F.col(f"in_{name}") for name in measures if name in targets)
    )
    narrowed = {}
    for name, measure in measures.items():
        counted = F.col(f"in_{name}") if name in targets else F.col(f"in_{name}") & F.col("_kept")
        if measure.aggregate == "given":
            narrowed[f"v_{name}"] = F.when(counted, F.col(f"v_{name}"))
        if measure.aggregate == "closing":
            # Each account's last row on the entity's last day, since a load stamps its rows seconds apart.
            # The parts of a balance close on the same day as their subject, so that they add up to it.
            entity = [*(keys[c] for c in (_own_key(definition, level) if name in split else keys)), "label"]
            last_day = F.max(F.when(counted, F.col("_span"))).over(Window.partitionBy(*entity))
            last_row = F.max(F.when(counted, F.col("_at"))).over(Window.partitionBy(*entity, "_series"))
            closes = F.col("_closes_uncut" if name in targets else "_closes")
            counted &= closes & (F.col("_span") == last_day) & (F.col("_at") == last_row)
        narrowed[f"in_{name}"] = F.coalesce(counted, F.lit(False))
    return placed.withColumns(narrowed)


def _total(definition: Definition, level: str, name: str) -> Column:
    """A missing value is not zero: one empty cell, or one missing month, leaves no total."""
    measure, calendar = definition.measures[name], definition.calendar
    cell, counted = F.col(f"v_{name}"), F.col(f"in_{name}")
    total, whole = F.sum(F.when(counted, cell)), F.count_if(counted & cell.isNull()) == 0
    # A member's part is whatever it adds to its subject, even if it came or went in mid-period.
    if measure.aggregate == "sum" and measure.of == level:
        absent_is_zero = _absent_is_zero(definition, measure)
        is_uncut = calendar.to_date and name in definition.targets
        if not calendar.sparse:
            present = (F.lit(is_uncut) | F.col("_kept")) if absent_is_zero else counted
            spans = F.size(F.collect_set(F.when(present, F.col("_span"))))
            whole &= F.coalesce(spans == F.max("_parts_uncut" if is_uncut else "_parts"), F.lit(True))
        if is_uncut:
            # A target that is set day by day, and stops with the data, is not the whole period's.
            days = F.when(counted, F.col("_span"))
            stops = F.max("_cut") & (F.min(days) < F.max(days)) & ~F.max(counted & ~F.col("_kept"))
            whole &= ~F.coalesce(stops, F.lit(False))
        if absent_is_zero:
            total = F.coalesce(total, F.lit(0))
    total = F.max(cell) if measure.aggregate == "given" else F.when(whole, total)
    return total if measure.scale == 1 else (total * F.lit(measure.scale)).cast(CELL)


def _absent_is_zero(definition: Definition, measure: Measure) -> bool:
    # Where the key picks out the measure's row, an absent row is a missing value.
    key = set(definition.sources[definition.source_of(measure.of)].key)
    return bool(measure.where) and (definition.calendar.sparse or not measure.where.keys() <= key)


def _stops_early(grain: str, are_events: bool) -> Column:
    """A subject that has rows on most days has no figures for a period in which they stop early."""
    days, others, period = F.col("days"), F.col("about.last_days"), F.col("about.period")
    is_whole, end = period["through"].isNull(), F.coalesce(period["through"], period["end"])
    habit = F.struct(
        (F.size(days) * 2 > F.datediff(end, period["start"])).alias("is_daily"),
        F.array_distinct(F.transform(days, lambda day: F.weekday(day))).alias("open_on"),
    )
    one_before = Window.partitionBy("key").orderBy(F.unix_date(period["start"]))
    before = F.max(F.when(is_whole, habit)).over(one_before.rangeBetween(-_LONGEST_DAYS[grain], -1))
    # The first days of an unfinished period are too few to show on which weekdays it is open.
    open_on = F.concat(habit["open_on"], F.coalesce(F.when(~is_whole, before["open_on"]), F.array()))
    last = F.array_max(days)
    days_missed = F.size(
        F.filter(others, lambda day: (day > last) & F.array_contains(open_on, F.weekday(day)))
    )
    missed = days_missed > 0
    if are_events:
        # A ledger has quiet days, so its last ones count only if so many running would be a surprise.
        so_far = F.sequence(F.least(period["start"], last), last)
        open_days = F.size(F.filter(so_far, lambda day: F.array_contains(open_on, F.weekday(day))))
        missed &= F.pow(1 - F.try_divide(F.size(days), open_days), days_missed) < _SURPRISE
    is_daily = habit["is_daily"] | before["is_daily"]
    stops = (F.size(others) > 0) & is_daily & (missed | (F.datediff(end, last) > 7))
    return F.when(stops, "its daily rows stop before the period ends (see calendar.sparse)")
