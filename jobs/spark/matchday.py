"""The evidence for the overview of a day's games: theirs, side by side."""

from collections import Counter

import pyarrow as pa
from pyspark.sql import DataFrame

from jobs.spark.aggregate import PROBLEM
from schemas.evidence import OVERVIEW, PEER, Entity, Evidence
from schemas.fact import SUBJECT


def matchdays(games: DataFrame) -> DataFrame:
    """`games` is the measure stage's table, and the result has its columns."""

    def overview(day: pa.Table) -> pa.Table:
        rows = day.to_pylist()
        usable = [Evidence.model_validate_json(row["evidence"]) for row in rows if not row[PROBLEM]]
        whole = side_by_side(usable, len(rows))
        made = (
            [{**rows[0], "key": OVERVIEW, PROBLEM: None, "evidence": whole.model_dump_json()}]
            if whole
            else []
        )
        return pa.Table.from_pylist(made, day.schema)

    return games.groupBy("label").applyInArrow(overview, games.schema)


def side_by_side(games: list[Evidence], played: int) -> Evidence | None:
    """None for fewer than two games. A side that played twice has its games left out."""
    seen = Counter(entity.id for game in games for entity in game.entities[1:])
    games = [game for game in games if all(seen[entity.id] == 1 for entity in game.entities[1:])]
    if len(games) < 2:
        return None
    entities, cells = [Entity(id=SUBJECT, level=SUBJECT, name=OVERVIEW)], []
    for game in sorted(games, key=lambda game: game.key):
        own = f"{PEER}:{game.key}"
        entities += [
            e.model_copy(update={"parent": own}) if e.parent == SUBJECT else e for e in game.entities[1:]
        ]
        cells += [cell for cell in game.cells if cell.who != SUBJECT]
    periods, left_out = games[0].periods, played - len(games)
    return Evidence(key=OVERVIEW, periods=periods, entities=entities, cells=cells, peers_left_out=left_out)
