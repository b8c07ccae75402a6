"""Risk flags: whether each condition holds in each period, and from that each flag's state."""

from decimal import Decimal

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.scope import looked_back
from jobs.spark.aggregate import PROBLEM
from jobs.spark.columns import all_of, any_of
from jobs.spark.evidence import digits
from jobs.spark.forms import OPERATIONS, RESULT, to_column
from schemas.calendar import NOW
from schemas.fact import against, value
from schemas.flag import LOOK_BACK, Rule, Threshold
from schemas.legend import Legend

_FEWEST_PEERS = 5
# Makes the median absolute deviation of normal data equal to its standard deviation.
_MAD_TO_DEVIATION = Decimal("1.4826")
# A formula's last places are rounded, and must not decide whether its change is at the limit.
_TRUSTED_PLACES = 12


def flag_columns(legend: Legend) -> list[str]:
    """What `with_conditions` adds."""
    limited = [f"limits__{name}" for name, rule in legend.flags.items() if _peers_set(rule)]
    return [*(f"held__{name}" for name in legend.flags), *limited]


def with_conditions(legend: Legend, subjects: DataFrame) -> DataFrame:
    """Adds whether each flag's condition holds in the row's own period, or null if that is unknown."""
    among_peers = {_name(t): t for rule in legend.flags.values() for t in rule.thresholds if t.peers}
    if among_peers:
        spreads = _spreads({name: _tested(legend, t) for name, t in among_peers.items()}, subjects)
        subjects = subjects.join(F.broadcast(spreads), F.col("about.peers") == F.col("_peers"), "left")
    columns = {}
    for name, rule in legend.flags.items():
        tests = [OPERATIONS[t.comparison](_tested(legend, t), _limit(t)) for t in rule.thresholds]
        held = any_of(tests) if rule.joined_by == "or" else all_of(tests)
        columns[f"held__{name}"] = F.when(F.col(PROBLEM).isNull(), held)
        if _peers_set(rule):
            columns[f"limits__{name}"] = F.array(*(digits(_limit(t)) for t in rule.thresholds))
    return subjects.withColumns(columns).drop("_peers")


def flag_states(legend: Legend) -> Column:
    """Over a report's row, with its `past`."""
    kind = "struct<name:string,severity:string,state:string,limits:map<string,array<string>>>"
    states = (
        F.struct(F.lit(name), F.lit(rule.severity), _state(name, rule), _limits(name, rule)).cast(kind)
        for name, rule in legend.flags.items()
    )
    return F.array(*states).cast(f"array<{kind}>")


def _state(name: str, rule: Rule) -> Column:
    held = F.concat(F.array(f"held__{name}"), F.col("past")[f"held__{name}"])

    def raised(back: int) -> Column:
        # `forall` is three-valued, and `get` gives null before the source's first period.
        return F.forall(F.sequence(F.lit(back), F.lit(back + rule.periods - 1)), lambda i: F.get(held, i))

    now, before = raised(0), F.coalesce(*(raised(back + 1) for back in range(LOOK_BACK)))
    return (
        F.when(now, F.when(before, "continuing").otherwise("new"))
        .when(~now, F.when(before, "cleared").otherwise("clear"))
        .otherwise("not_evaluated")
    )


def _limits(name: str, rule: Rule) -> Column:
    if not _peers_set(rule):
        return F.lit(None)
    past = F.slice("past", 1, looked_back(rule.periods))
    without_rows = F.array(
        *(F.lit(None if t.peers else f"{t.limit:f}").cast("string") for t in rule.thresholds)
    )
    earlier = F.transform(past[f"limits__{name}"], lambda limits: F.coalesce(limits, without_rows))
    return F.map_from_arrays(
        F.concat(F.array(F.lit(NOW)), past["when"]), F.concat(F.array(f"limits__{name}"), earlier)
    )


def _peers_set(rule: Rule) -> bool:
    return any(threshold.peers for threshold in rule.thresholds)


def _name(threshold: Threshold) -> str:
    return f"{threshold.aspect}__{threshold.measure}"


def _tested(legend: Legend, threshold: Threshold) -> Column:
    if threshold.aspect == "value":
        return to_column(value(threshold.measure), legend)
    change = to_column(against(threshold.aspect, threshold.measure, legend.bases[0]), legend)
    return F.round(change, _TRUSTED_PLACES) if legend.measures[threshold.measure].formula else change


def _limit(threshold: Threshold) -> Column:
    if not threshold.peers:
        return F.lit(threshold.limit)
    median, mad = (F.col(f"{part}__{_name(threshold)}") for part in ("median", "mad"))
    away = OPERATIONS["mul"](mad, F.lit(threshold.limit * _MAD_TO_DEVIATION))
    return F.when(mad > 0, F.try_add(median, away))


def _spreads(tested: dict[str, Column], subjects: DataFrame) -> DataFrame:
    """Each period's medians and median absolute deviations. Spark's own `median` works in floats."""

    def median(numbers: Column) -> Column:
        count = F.size(numbers)
        low, high = (F.get(numbers, F.floor(place / 2).cast("int")) for place in (count - 1, count))
        return F.when(count >= _FEWEST_PEERS, F.try_divide(F.try_add(low, high), F.lit(2)).cast(RESULT))

    def deviations(name: str) -> Column:
        return F.sort_array(F.transform(name, lambda number: F.abs(number - F.col(f"median__{name}"))))

    return (
        subjects.where("is_peer")
        .groupBy(F.col("about.peers").alias("_peers"))
        .agg(*(F.sort_array(F.collect_list(c.try_cast(RESULT))).alias(name) for name, c in tested.items()))
        .withColumns({f"median__{name}": median(F.col(name)) for name in tested})
        .withColumns({name: deviations(name) for name in tested})
        .withColumns({f"mad__{name}": median(F.col(name)) for name in tested})
        .drop(*tested)
    )
