"""Builds evidence as JSON, in the form of the models in schemas/evidence.py."""

from collections.abc import Iterable

from pyspark.sql import Column
from pyspark.sql import functions as F

from jobs.spark.forms import cell_name, to_column
from nlg.plan.figures import wanted_figures
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.fact import SUBJECT, form, value
from schemas.legend import Legend


def digits(number: Column) -> Column:
    """As text, since a JSON number would be read back as a float."""
    return F.regexp_replace(number.cast("string"), r"\.0+$|(\.\d*[1-9])0+$", "$1")


def present(entries: dict[str, Column]) -> Column:
    pairs = F.create_map(*(part for name, entry in entries.items() for part in (F.lit(name), entry)))
    return F.map_filter(pairs, lambda _, entry: entry.isNotNull())


def entity(level: str) -> Column:
    return F.struct("id", F.lit(level).alias("level"), "name", "parent", "home")


def cells(definition: Definition, level: str, periods: Iterable[str]) -> Column:
    made = [
        F.struct(
            F.col("id").alias("who"),
            F.lit(name).alias("what"),
            F.lit(when).alias("when"),
            digits(F.col(cell_name(name, when))).alias("value"),
            F.lit(measure.unit).alias("unit"),
            F.lit(f"{definition.source_of(level)}.{measure.column}").alias("origin"),
        )
        for when in periods
        for name, measure in definition.read_measures(level).items()
    ]
    kind = "array<struct<who:string,what:string,when:string,value:string,unit:string,origin:string>>"
    return F.filter(F.array(*made).cast(kind), lambda cell: cell["value"].isNotNull())


def evidence(definition: Definition, legend: Legend) -> Column:
    """Over a subject's row, with a `members_*` column for each breakdown."""
    own_cells = cells(definition, SUBJECT, (NOW, *legend.bases))
    members = [F.coalesce(F.col(f"members_{level}"), F.array()) for level in definition.breakdowns]
    figures = {str(wanted): digits(to_column(wanted, legend)) for wanted in wanted_figures(legend)}
    computed = [*([present(figures)] if figures else []), *([F.col("ranks")] if legend.ranks else [])]
    periods = present({NOW: F.col("about.period"), **{base: F.col(base) for base in legend.bases}})
    entities = [F.array(entity(SUBJECT)), *(group["entity"] for group in members)]
    all_cells = [own_cells, *(F.flatten(group["cells"]) for group in members)]
    if definition.has_season:
        periods = F.coalesce(F.map_concat(periods, F.col("season.periods")), periods)
        entities.append(F.coalesce("season.entities", F.array()))
        all_cells.append(F.coalesce("season.cells", F.array()))
    return F.to_json(
        F.struct(
            "key",
            periods.alias("periods"),
            F.concat(*entities).alias("entities"),
            F.concat(*all_cells).alias("cells"),
            F.map_concat(*computed).alias("figures"),
            F.array(*(_flag(legend, name) for name in legend.flags)).alias("flags"),
            "population",
            "peers_left_out",
        )
    )


def _flag(legend: Legend, name: str) -> Column:
    rule = legend.flags[name].thresholds[0]
    limit = f"{rule.limit:f}"
    is_breached = to_column(form(rule.comparison, value(rule.measure), form("number", limit)), legend)
    return F.struct(
        F.lit(name).alias("name"),
        F.lit(legend.flags[name].severity).alias("severity"),
        F.when(is_breached, "new").when(~is_breached, "clear").otherwise("not_evaluated").alias("state"),
    )
