"""Builds evidence as JSON, in the form of the models in schemas/evidence.py."""

from collections.abc import Iterable

from pyspark.sql import Column
from pyspark.sql import functions as F

from jobs.scope import has_populations
from jobs.spark.forms import cell_name, to_column
from nlg.plan.figures import wanted_figures
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.evidence import ABSENT
from schemas.fact import SUBJECT
from schemas.legend import Legend

_CELLS = "array<struct<who:string,what:string,when:string,value:string,unit:string,origin:string>>"


def digits(number: Column) -> Column:
    """As text, since a JSON number would be read back as a float."""
    return F.regexp_replace(number.cast("string"), r"\.0+$|(\.\d*[1-9])0+$", "$1")


def present(entries: dict[str, Column]) -> Column:
    pairs = F.create_map(*(part for name, entry in entries.items() for part in (F.lit(name), entry)))
    return F.map_filter(pairs, lambda _, entry: entry.isNotNull())


def entity(level: str | Column, **given: Column) -> Column:
    """Takes each field that is not given from the column of its name."""
    given["level"] = F.lit(level)
    fields = ("id", "level", "name", "parent", "home")
    return F.struct(*(given[name].alias(name) if name in given else F.col(name) for name in fields))


def cell(definition: Definition, level: str, name: str, when: str, is_absent: Column | None = None) -> Column:
    measure = definition.measures[name]
    value, origin = (
        digits(F.col(cell_name(name, when))),
        F.lit(f"{definition.source_of(level)}.{measure.column}"),
    )
    if is_absent is not None:
        value, origin = F.when(is_absent, "0").otherwise(value), F.when(is_absent, ABSENT).otherwise(origin)
    return F.struct(
        F.col("id").alias("who"),
        F.lit(name).alias("what"),
        F.lit(when).alias("when"),
        value.alias("value"),
        F.lit(measure.unit).alias("unit"),
        origin.alias("origin"),
    )


def known(made: list[Column]) -> Column:
    """The cells that have a value."""
    return F.filter(F.array(*made).cast(_CELLS), lambda cell: cell["value"].isNotNull())


def cells(definition: Definition, level: str, periods: Iterable[str]) -> Column:
    return known(
        [cell(definition, level, name, when) for when in periods for name in definition.read_measures(level)]
    )


def evidence(definition: Definition, legend: Legend) -> Column:
    """Over a report's row, with the columns of each feature that the definition uses."""
    entities, all_cells = [F.array(entity(SUBJECT))], [cells(definition, SUBJECT, (NOW, *legend.bases))]
    for group, is_used in {"parents": definition.subject.parent, "members": definition.breakdowns}.items():
        if is_used:
            entities.append(F.coalesce(f"{group}.entity", F.array()))
            all_cells.append(F.coalesce(F.flatten(f"{group}.cells"), F.array()))
    expected = {
        base: F.when(F.col(f"about.{base}.in_history"), F.col(f"about.{base}.period"))
        for base in legend.bases
    }
    periods = present(
        {NOW: F.col("about.period")} | {base: F.coalesce(base, p) for base, p in expected.items()}
    )
    more: list[Column | str] = []
    if definition.looks_back:
        periods = F.map_concat(periods, F.map_from_arrays("labelled.when", "labelled.period"))
        more += ["history", "flags", "about.whole_history"]
    if definition.has_season:
        more.append("season")
    if has_populations(legend):
        more += [
            "population",
            "peers_left_out",
            *(["earlier_population"] if legend.ranks and legend.bases else []),
        ]
    figures = {str(wanted): digits(to_column(wanted, legend)) for wanted in wanted_figures(legend)}
    computed = [*([present(figures)] if figures else []), *([F.col("ranks")] if legend.ranks else [])]
    return F.to_json(
        F.struct(
            "key",
            periods.alias("periods"),
            F.concat(*entities).alias("entities"),
            F.concat(*all_cells).alias("cells"),
            F.map_concat(*computed).alias("figures"),
            *more,
        )
    )
