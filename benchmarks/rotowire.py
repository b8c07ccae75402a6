"""Trains the selector on RotoWire, and scores it beside the released systems: python -m benchmarks.rotowire

With --tuning, the last hundred training games stand in for the test split.
"""

import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from functools import cached_property
from typing import Any

from benchmarks.accuracy_task import DEFINITION
from benchmarks.data import examples_of, lines_of
from jobs.tables.declared import declared_evidence
from jobs.tables.grid import Grid
from nlg.check.checker import Checker
from nlg.learn.overlap import bleu
from nlg.learn.relations import agreement, facts_of, generation_scores, relations_of, selection_scores
from nlg.learn.selecting import Training
from nlg.learn.selector import Selector
from nlg.plan.figures import Figures
from nlg.plan.planner import plan_report
from nlg.plan.records import HISTORY, Record, records_of
from nlg.write.assemble import fill
from schemas.claim import Verdict
from schemas.load import load_definition
from schemas.report import HEADLINE, lay_out

SYSTEMS = ("template", "ed_cc", "hier", "macro", "li2021_aux")
LOADED = load_definition(DEFINITION)
CHECKER = Checker(LOADED.legend)
_WEEK = {f"{day:%A}": day for day in (date(2016, 1, 4) + timedelta(n) for n in range(7))}


def _grid(name: str, rows: list[dict[str, str]]) -> Grid:
    return Grid(name, list(rows[0]), [list(row.values()) for row in rows])


def rows_of(example: dict[str, Any]) -> tuple[list[dict[str, str]], list[dict[str, str]]]:
    """Its teams and its players. The set has lost its dates, so a game takes a day of its weekday."""
    common, teams = {"game": str(example["line"]), "date": str(_WEEK[example["weekday"]])}, {}
    for side, venue in (("home", "home"), ("vis", "away")):
        line = {name.removeprefix("TEAM-"): cell for name, cell in example[f"{side}_line"].items()}
        teams[side] = line | common | {"team": f"{line['CITY']} {line['NAME']}", "venue": venue}
    players = [
        {name: "0" if cell == "N/A" else cell for name, cell in player.items()}
        | common
        | {"player": player["PLAYER_NAME"], "team": teams[player["side"]]["team"]}
        | {"started": str(int(player["START_POSITION"] != "N/A"))}
        for player in example["players"]
    ]
    return list(teams.values()), players


class Game:
    def __init__(self, example: dict[str, Any]) -> None:
        self.summary: str = example["summary"]
        teams, players = rows_of(example)
        evidence = declared_evidence(LOADED, [_grid("teams.csv", teams), _grid("players.csv", players)])
        assert evidence
        self.evidence = evidence
        self.standings = {f"team:{t['team']}": (int(t["WINS"]), int(t["LOSSES"])) for t in teams}
        self.key = tuple((t["team"], t["PTS"], t["WINS"], t["LOSSES"]) for t in teams)
        self.records: list[Record] = []

    @cached_property
    def plain_records(self) -> dict[tuple[str, str], Record]:
        return {record.key: record for record in records_of(Figures(LOADED.legend, self.evidence))}

    def read(self, text: str) -> tuple[Verdict, list[str]]:
        verdict = CHECKER.check(text, self.evidence)
        return verdict, relations_of(verdict, CHECKER.executor(self.evidence))

    @cached_property
    def reference(self) -> tuple[Verdict, list[str]]:
        return self.read(self.summary)

    def written(self, selector: Selector | None, history: bool = True) -> str:
        """Less the headline, since the other texts have none."""
        records = self.records if history else list(self.plain_records.values())
        choice = selector.choose(records) if selector else None
        plan = plan_report("", LOADED.legend, self.evidence, None, choice)
        return lay_out(fill(draft, LOADED.legend) for draft in plan.drafts if draft.paragraph != HEADLINE)[0]


def add_histories(games: Sequence[Game], known: Sequence[Game]) -> None:
    """Of the known games, the nearest in which the team had no more wins or losses. Seasons may mix."""
    by_team = defaultdict(list)
    for game in {game.key: game for game in known}.values():
        for team in game.standings:
            by_team[team].append(game)
    for game in games:
        earlier = {}
        for team, (wins, losses) in game.standings.items():
            before = (
                g for g in by_team[team] if g.standings[team][0] <= wins and g.standings[team][1] <= losses
            )
            others = (other for other in before if other.standings[team] != (wins, losses))
            earlier[team] = sorted(others, key=lambda other: -sum(other.standings[team]))[: 3 * HISTORY]
        teams = {entity.id: entity.parent for entity in game.evidence.entities} | {t: t for t in earlier}
        for key, record in game.plain_records.items():
            past = (
                g.plain_records[key].value for g in earlier[teams[record.row] or ""] if key in g.plain_records
            )
            game.records.append(record._replace(history=[record.value, *past][: HISTORY + 1]))


def trained(games: Sequence[Game], history: bool, magnitudes: bool) -> Iterator[Selector]:
    """Before the reward, and after."""
    training = Training(
        [(g.records if history else list(g.plain_records.values()), facts_of(g.reference[0])) for g in games]
    )
    if magnitudes:
        training.compare_magnitudes()
    training.imitate()
    yield training.selector
    training.reward()
    yield training.selector


def score(games: Sequence[Game], texts: dict[str, list[str]]) -> None:
    """A game at a time, since the checker prepares each one's evidence once."""
    read = [[game.read(some[i]) for some in texts.values()] for i, game in enumerate(games)]
    for (name, some), found in zip(texts.items(), zip(*read, strict=True), strict=True):
        agreements = (
            agreement(said, game.reference[1]) for (_, said), game in zip(found, games, strict=True)
        )
        scores = generation_scores([verdict for verdict, _ in found]) | selection_scores(agreements)
        scores["bleu"] = bleu(some, [game.summary for game in games])
        scores["publishable"] = 100 * sum(verdict.publishable for verdict, _ in found) / len(games)
        print(f"{name:16}", *(f"{kind} {number:.1f}" for kind, number in scores.items()), flush=True)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--no-ablations", action="store_true")
    given = parser.parse_args()
    train = [Game(example) for example in examples_of("rotowire", "valid")]
    if given.tuning:
        train, test = train[:-100], train[-100:]
    else:
        test = [Game(example) for example in examples_of("rotowire", "test")]
    shared = {game.key for game in test}
    train = [game for game in train if game.key not in shared]
    add_histories([*train, *test], train)
    released = () if given.tuning else SYSTEMS
    texts = {name: lines_of("rotowire", f"system_outputs_test/{name}.txt") for name in released}
    texts["default planner"], started = [game.written(None) for game in test], time.perf_counter()
    for name, selector in zip(("no reward", "selector"), trained(train, True, True), strict=True):
        texts[name] = [game.written(selector) for game in test]
    print(f"{len(train)} games, {time.perf_counter() - started:.0f} s\n{texts['selector'][0]}\n", flush=True)
    for name, history in () if given.no_ablations else (("no history", False), ("no magnitudes", True)):
        *_, selector = trained(train, history, magnitudes=not history)
        texts[name] = [game.written(selector, history) for game in test]
    score(test, texts)


if __name__ == "__main__":
    main()
