"""Lists the accuracy shared task's mistakes: python -m benchmarks.accuracy_task DIR --out FILE.csv"""

import csv
import json
import re
from argparse import ArgumentParser
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

import pandas as pd

import tieout
from schemas.claim import Claim

DEFINITION = Path(__file__).with_name("box_score.yaml")
_COLUMNS = ("TEXT_ID", "DOC_TOKEN_START", "DOC_TOKEN_END", "TYPE", "TOKENS", "CORRECTION")
_OF_NAMES = ("member_of", "opponent", "eq { weekday")


def tables(game: dict[str, Any]) -> list[pd.DataFrame]:
    common = {
        "game": game["shared_task_text_id"],
        "date": f"{datetime.strptime(game['day'], '%m_%d_%y'):%Y-%m-%d}",
    }
    teams = pd.DataFrame([game["home_line"], game["vis_line"]]).rename(
        columns=lambda name: name.removeprefix("TEAM-")
    )
    teams = teams.assign(team=teams.CITY + " " + teams.NAME, venue=["home", "away"], **common)
    players = pd.DataFrame(game["box_score"]).rename(index=int).sort_index()
    by_city = dict(zip(teams.CITY, teams.team, strict=True))
    sides = players.TEAM_CITY.map(by_city) if len(by_city) == 2 else _by_points(players, teams)
    # One who did not play scored nothing.
    figures = players.drop(columns="START_POSITION").replace("N/A", "0")
    started = (players.START_POSITION != "N/A").astype(int)
    return [teams, figures.assign(player=players.PLAYER_NAME, team=sides, started=started, **common)]


def _by_points(players: pd.DataFrame, teams: pd.DataFrame) -> list[str]:
    """Where two teams share a city, the second's players start with its five starters."""
    starts = [i for i, position in enumerate(players.START_POSITION) if position != "N/A"]
    points = sum(int(scored) for scored in players.PTS[: starts[5]] if scored != "N/A")
    first, second = teams.team if points == int(teams.PTS[0]) else teams.team[::-1]
    return [first] * starts[5] + [second] * (len(players) - starts[5])


def kind(claim: Claim) -> str:
    if claim.verdict == "unsupported":
        return "NOT_CHECKABLE"
    if claim.reason in ("wrong_value", "wrong_unit"):
        return "NUMBER"
    of_a_name = claim.reason == "wrong_subject" or (claim.proof and claim.proof.form.startswith(_OF_NAMES))
    return "NAME" if of_a_name else "WORD"


def mistakes(folder: Path) -> Iterator[tuple[object, ...]]:
    for line in (folder / "shared_task.jsonl").read_text("utf-8").splitlines():
        game = json.loads(line)
        path = folder / "texts" / f"{game['shared_task_text_id']}.txt"
        if not path.exists():
            continue
        text = path.read_text("utf-8")
        tokens = [token.span() for token in re.finditer(r"\S+", text)]
        claims = tieout.check(text, tables(game), DEFINITION).claims
        for claim in {(c.start, c.end): c for c in claims if c.verdict != "supported"}.values():
            touched = [
                i + 1 for i, (start, end) in enumerate(tokens) if start < claim.end and claim.start < end
            ]
            yield (
                path.name,
                touched[0],
                touched[-1],
                kind(claim),
                text[claim.start : claim.end],
                claim.expected,
            )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--out", type=Path, required=True)
    given = parser.parse_args()
    with given.out.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([_COLUMNS, *mistakes(given.folder)])


if __name__ == "__main__":
    main()
