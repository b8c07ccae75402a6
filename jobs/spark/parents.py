"""What the subjects are part of: one whole, or several regions."""

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.earlier import with_earlier
from jobs.spark.evidence import cells, entity
from jobs.spark.forms import cell_name
from jobs.spark.names import tagged
from schemas.calendar import NOW
from schemas.definition import Definition
from schemas.evidence import PARENT
from schemas.fact import SUBJECT
from schemas.legend import Legend


def parent_figures(definition: Definition, subjects: DataFrame, own_rows: DataFrame | None) -> DataFrame:
    """Columns: key, label, name, and the cells of now and the bases."""
    measures = definition.read_measures(SUBJECT)

    def total(name: str) -> Column:
        part = F.col(cell_name(name, NOW))
        adds_up = F.lit(measures[name].aggregate != "given")
        return F.when(adds_up & (F.count_if(part.isNull()) == 0), F.sum(part))

    parents = (
        own_rows
        if own_rows is not None
        else (
            subjects.where(F.col("parent_key").isNotNull())
            .groupBy(F.col("parent_key").alias("key"), "label")
            .agg(
                F.first("about").alias("about"),
                F.max("parent_name").alias("name"),
                F.max(PROBLEM).alias(PROBLEM),
                *(total(name).alias(cell_name(name, NOW)) for name in measures),
            )
        )
    )
    now = [cell_name(name, NOW) for name in measures]
    parents = parents.withColumns({name: F.when(F.col(PROBLEM).isNull(), F.col(name)) for name in now})
    earlier = [cell_name(name, base) for base in definition.calendar.bases for name in measures]
    return (
        with_earlier(definition, parents)
        .where("about.reported")
        .select("key", "label", "name", *now, *earlier)
    )


def with_parent(definition: Definition, legend: Legend, reports: DataFrame, parents: DataFrame) -> DataFrame:
    """Sets `parent_name` and adds `parents`: its entity and cells, or nothing if it has none."""
    found = parents.withColumn("id", F.lit(PARENT)).select(
        F.col("key").alias("parent_key"),
        "label",
        F.col("name").alias("parent_name"),
        cells(definition, SUBJECT, (NOW, *legend.bases)).alias("parent_cells"),
    )
    reports = reports.drop("parent_name").join(found, ["parent_key", "label"], "left")
    if legend.whole:
        reports = reports.withColumn("parent_name", F.lit(legend.whole))
    name = F.col("parent_name")
    nobody = {"parent": F.lit(None).cast("string"), "home": F.lit(None).cast("boolean")}
    parent = F.struct(
        entity(PARENT, id=F.lit(PARENT), name=name, **nobody).alias("entity"),
        F.coalesce("parent_cells", F.array()).alias("cells"),
    )
    is_namesake = F.lower("name") == F.lower(name)
    return reports.withColumns(
        {
            "parents": F.when(name.isNotNull(), F.array(parent)),
            "name": F.when(is_namesake, tagged(F.lit(legend.noun))).otherwise(F.col("name")),
        }
    )
