"""The evidence for each period's report on all the subjects."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.columns import any_of
from jobs.spark.earlier import unless_broken
from jobs.spark.evidence import cell, entity, known
from jobs.spark.forms import cell_name
from jobs.spark.names import with_distinct_names
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.evidence import OVERVIEW, PEER
from schemas.fact import SUBJECT
from schemas.legend import Legend

_FEWEST_SUBJECTS = 2


def overviews(
    definition: Definition, legend: Legend, reports: DataFrame, subjects: DataFrame, whole: DataFrame | None
) -> DataFrame:
    """Columns: key, label, problem and evidence. `whole` has the figures of a single parent."""
    whens, measures = [NOW, *legend.bases[:1]], definition.inputs(*legend.reported)
    figures = [cell_name(name, when) for when in whens for name in measures]
    is_usable = F.col(PROBLEM).isNull()
    heads = (
        reports.groupBy("label")
        .agg(
            F.first("about").alias("about"),
            F.count_if(is_usable).alias("usable"),
            F.count_if(~is_usable).alias("peers_left_out"),
        )
        .where(F.col("usable") >= _FEWEST_SUBJECTS)
        .withColumns({"id": F.lit(SUBJECT), "name": F.lit(legend.whole or legend.title)})
    )
    has_rows = [F.lit(True).alias(NOW), *(F.col(base).isNotNull().alias(base) for base in whens[1:])]
    members = reports.where(is_usable).select(
        "key", "label", "name", "shown_key", "flags", *has_rows, *figures
    )
    absent: dict[tuple[str, str], Column] = {}
    own_cells = []
    if whole is not None:
        heads = heads.join(whole.select("label", *figures), "label", "left")
        own_cells = [cell(definition, SUBJECT, name, when) for when in whens for name in measures]
        absent = {
            (name, when): ~F.col(when) & F.col("wholes")[cell_name(name, when)].isNotNull()
            for when in whens
            for name, measure in measures.items()
            if measure.aggregate != "given"
        }
        if legend.bases:
            members = members.unionByName(_vanished(definition, legend, reports, subjects, heads), True)
        members = members.join(heads.select("label", F.struct(*figures).alias("wholes")), "label", "inner")
        members = members.where(F.col(NOW) | any_of(absent.values()))
    cells = [
        cell(definition, SUBJECT, name, when, absent.get((name, when))) for when in whens for name in measures
    ]
    body = F.struct(
        F.lit(OVERVIEW).alias("key"),
        F.col("about.overview").alias("periods"),
        F.concat(F.array(_entity(SUBJECT, None)), F.col("members.entity")).alias("entities"),
        F.concat(known(own_cells), F.flatten("members.cells")).alias("cells"),
        F.flatten("members.flags").alias("flags"),
        "peers_left_out",
    )
    return heads.join(_gathered(legend, members, known(cells), whens), "label", "inner").select(
        F.lit(OVERVIEW).alias("key"),
        F.col("about.period.label").alias("label"),
        F.lit(None).cast("string").alias(PROBLEM),
        F.to_json(body).alias("evidence"),
    )


def _entity(level: str, parent: str | None) -> Column:
    return entity(level, parent=F.lit(parent).cast("string"), home=F.lit(None).cast("boolean"))


def _vanished(
    definition: Definition, legend: Legend, reports: DataFrame, subjects: DataFrame, heads: DataFrame
) -> DataFrame:
    """The subjects that have rows only in the main base."""
    base = legend.bases[0]
    links = heads.select(
        F.col(f"about.{base}.label").alias("label"),
        F.col("label").alias("report"),
        F.col("about.period").alias("report_period"),
    )
    cells = (
        unless_broken(
            measure, F.col(cell_name(name, NOW)), F.col("about.period"), F.col("report_period")
        ).alias(cell_name(name, base))
        for name, measure in definition.inputs(*legend.reported).items()
    )
    has_rows = (F.lit(False).alias(NOW), F.lit(True).alias(base))
    return (
        subjects.where(F.col(PROBLEM).isNull())
        .join(links, "label", "inner")
        .select("key", F.col("report").alias("label"), "name", "shown_key", *has_rows, *cells)
        .join(reports.select("key", "label"), ["key", "label"], "left_anti")
    )


def _gathered(legend: Legend, members: DataFrame, cells: Column, whens: list[str]) -> DataFrame:
    """Columns: label, and `members` with each one's entity, cells and the flags that are news."""
    members = members.withColumns(
        {
            "id": F.concat(F.lit(f"{PEER}:"), "key"),
            "noun": F.lit(legend.noun),
            "parent_name": F.lit(None).cast("string"),
            "path": F.col("shown_key"),
            "taken": F.array(F.lit(legend.whole or legend.title)),
        }
    )
    members = with_distinct_names(members.withColumn("key", F.lit(OVERVIEW)))

    def owned(flag: Column) -> Column:
        limits = F.map_filter(flag["limits"], lambda when, _: when.isin(whens))
        return flag.withField("who", F.col("id")).withField("limits", limits)

    news = F.filter("flags", lambda flag: flag["state"].isin("new", "continuing", "cleared"))
    flags = F.coalesce(F.transform(news, owned), F.array())
    member = F.struct(_entity(PEER, SUBJECT).alias("entity"), cells.alias("cells"), flags.alias("flags"))

    def by_id(a: Column, b: Column) -> Column:
        return (
            F.when(a["entity"]["id"] < b["entity"]["id"], -1).when(a["entity"] == b["entity"], 0).otherwise(1)
        )

    return members.groupBy("label").agg(F.array_sort(F.collect_list(member), by_id).alias("members"))
