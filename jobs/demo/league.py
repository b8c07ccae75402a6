"""A basketball league, with scores by quarter and players' lines."""

from collections.abc import Iterator
from datetime import date, timedelta

import numpy as np
import pandas as pd

from jobs.demo.names import NICKNAMES, numbered, people

_DAYS = 60
_SHARES = np.array([0.21, 0.18, 0.14, 0.12, 0.1, 0.08, 0.07, 0.05, 0.05])
# The last night opens with a comeback and an overtime game.
_STORIES = {0: ([21, 24, 22, 37, 0], [30, 27, 25, 20, 0]), 1: ([28, 25, 27, 26, 14], [24, 26, 31, 25, 9])}


def tables(rng: np.random.Generator, end: date, size: int) -> Iterator[tuple[str, pd.DataFrame]]:
    teams, roster = len(NICKNAMES) * size, len(_SHARES)
    yield "teams", pd.DataFrame({"team_id": range(teams), "name": numbered(NICKNAMES, teams)})
    yield "players", pd.DataFrame({"player_id": range(teams * roster), "name": people(rng, teams * roster)})
    strength = rng.normal(27, 1.2, teams)
    game_id = 0
    for age in reversed(range(_DAYS)):
        sides, lines = [], []
        for slot, pair in enumerate(rng.permutation(teams).reshape(-1, 2)):
            game_id += 1
            scores = np.array(_STORIES[slot]) if age == 0 and slot in _STORIES else _play(rng, strength[pair])
            for team, venue, periods in zip(pair, ("home", "away"), scores, strict=True):
                sides.append((game_id, end - timedelta(days=age), team, venue, periods.sum(), *periods))
                points = rng.multinomial(periods.sum(), _SHARES)
                rebounds, assists = (
                    rng.multinomial(44, np.roll(_SHARES, 2)),
                    rng.multinomial(25, np.roll(_SHARES, 1)),
                )
                lines += [
                    (game_id, team, team * roster + i, points[i], rebounds[i], assists[i])
                    for i in range(roster)
                ]
        yield (
            "team_games",
            pd.DataFrame(
                sides,
                columns=["game_id", "day", "team_id", "venue", "score", "q1", "q2", "q3", "q4", "overtime"],
            ),
        )
        yield (
            "player_games",
            pd.DataFrame(lines, columns=["game_id", "team_id", "player_id", "points", "rebounds", "assists"]),
        )


def _play(rng: np.random.Generator, strength: np.ndarray) -> np.ndarray:
    scores = np.zeros((2, 5), dtype=int)
    scores[:, :4] = rng.poisson(strength[:, None], (2, 4))
    while scores[0].sum() == scores[1].sum():
        scores[:, 4] += rng.poisson(11, 2)
    return scores
