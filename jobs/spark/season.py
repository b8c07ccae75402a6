"""Each game's season so far: the two sides' results, and the table before and after its day."""

from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from jobs.spark.aggregate import PROBLEM
from jobs.spark.evidence import digits
from jobs.spark.forms import to_column
from schemas.definition import Definition
from schemas.fact import value
from schemas.legend import Legend

_SEASON = ["competition", "start"]
_DAY = [*_SEASON, "day"]


def with_season(
    definition: Definition, legend: Legend, subjects: DataFrame, levels: dict[str, DataFrame]
) -> DataFrame:
    """Adds `season`, in the form of `Standings` in schemas/contest.py."""
    contest = definition.contest
    assert contest and contest.season
    games = _games(definition, legend, levels[contest.sides])
    wanted = games.join(subjects.select("key", "label"), ["key", "label"], "left_semi")
    seasons = _results(wanted, games)
    tables = ("table", "before") if contest.season.order else ()
    if tables:
        seasons = seasons.join(_tables(wanted.select(*_DAY).distinct(), games), _DAY, "left")
    season = F.struct("competition", "start", "games", *tables)
    return subjects.join(seasons.select("key", "label", season.alias("season")), ["key", "label"], "left")


def _games(definition: Definition, legend: Legend, sides: DataFrame) -> DataFrame:
    """A row for each side of each game. Its scores are null unless both sides have a usable one."""
    contest = definition.contest
    assert contest and contest.season
    game, column = Window.partitionBy("key", "label"), contest.season.competition
    score = F.when(F.col(PROBLEM).isNull(), to_column(value(contest.score), legend))
    whole = (F.count("*").over(game) == 2) & (F.count(score).over(game) == 2)
    competition = (
        F.url_decode(F.split("key", ",")[definition.subject.key.index(column)]) if column else F.lit("")
    )
    return sides.select(
        "key",
        "label",
        "id",
        "name",
        competition.alias("competition"),
        F.col("about.year_start").alias("start"),
        F.col("about.period.end").alias("day"),
        F.when(whole, score).alias("scored"),
        F.when(whole, F.sum(score).over(game) - score).alias("conceded"),
    )


def _so_far(rows: DataFrame, games: DataFrame, on: list[str]) -> DataFrame:
    """Pairs each row with the games of its season, up to and including its day."""
    earlier = games.drop("key", "label").withColumnRenamed("day", "played")
    return rows.join(earlier, on, "inner").where(F.col("played") <= F.col("day"))


def _results(wanted: DataFrame, games: DataFrame) -> DataFrame:
    played = F.struct(
        F.col("played").alias("day"), *(digits(F.col(n)).alias(n) for n in ("scored", "conceded"))
    )
    sides = _so_far(wanted.select("key", "label", "id", *_DAY), games, [*_SEASON, "id"])
    sides = sides.groupBy("key", "label", "id", *_DAY).agg(F.sort_array(F.collect_list(played)).alias("own"))
    by_side = F.map_from_entries(F.sort_array(F.collect_list(F.struct("id", "own"))))
    return sides.groupBy("key", "label", *_DAY).agg(by_side.alias("games"))


def _tables(days: DataFrame, games: DataFrame) -> DataFrame:
    earlier = F.col("played") < F.col("day")
    lines = _so_far(days, games, _SEASON).groupBy(*_DAY, "id")
    lines_by_side = lines.agg(_line(F.lit(True)).alias("table"), _line(earlier).alias("before"))
    listed = (F.sort_array(F.collect_list(name)).alias(name) for name in ("table", "before"))
    return lines_by_side.groupBy(*_DAY).agg(*listed)


def _line(counted: Column) -> Column:
    """Null for a side with no game among those counted."""
    scored, conceded = F.col("scored"), F.col("conceded")
    outcomes = {
        "win": scored > conceded,
        "draw": scored == conceded,
        "lose": scored < conceded,
        "unknown": scored.isNull(),
    }
    line = F.struct(
        F.col("id").alias("side"),
        F.max_by("name", "played").alias("name"),
        F.struct(*(F.count_if(counted & held).alias(name) for name, held in outcomes.items())).alias(
            "results"
        ),
        *(
            digits(F.coalesce(F.sum(F.when(counted, F.col(name))), F.lit(0))).alias(name)
            for name in ("scored", "conceded")
        ),
    )
    return F.when(F.count_if(counted) > 0, line)
