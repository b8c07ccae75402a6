"""Seeded seasons of basketball and football, as evidence built without Spark."""

import random
from collections import Counter
from datetime import date, timedelta
from decimal import Decimal
from pathlib import Path

from schemas.calendar import Calendar
from schemas.contest import Line, Played, Standings
from schemas.evidence import Cell, Entity, Evidence
from schemas.load import load_definition

EXAMPLES = Path(__file__).parents[1] / "examples"
START = date(2023, 9, 1)
_DAYS = Calendar(grain="day", column="day")
_PLAYERS = ["Ann May", "Bo Strong", "Cy Rose", "Otto Porter Jr.", "D.J. Wall", "Nenê", "Al Love", "Jo Ode"]


def legends(name):
    return {legend.language: legend for legend in load_definition(EXAMPLES / f"{name}.yaml").legends}


def basketball(rng, side, strength):
    quarters = [max(0, round(rng.gauss(26 + strength, 6))) for _ in range(4)]
    own = {f"q{i + 1}": points for i, points in enumerate(quarters)} | {f"ot{i}": 0 for i in (1, 2, 3, 4)}
    own["ot1"] = rng.randint(5, 15) * (rng.random() < 0.1)
    own |= {"score": sum(own.values()), "threes": rng.randint(5, 19), "turnovers": rng.randint(8, 24)}
    own["team_rebounds"] = rng.randint(32, 58)
    weights = [rng.random() ** rng.choice([0.3, 2, 4]) for _ in _PLAYERS]
    points = Counter(rng.choices(_PLAYERS, weights, k=own["score"]))
    extras = {"rebounds": 12, "assists": 11, "steals": 5, "blocks": 5}
    lines = {
        name if side == 0 else f"{name.split()[0]}a {'XYZW'[i % 4]}u{'mn'[i // 4]}": {"points": points[name]}
        | {what: rng.randint(0, most) for what, most in extras.items()}
        for i, name in enumerate(_PLAYERS)
    }
    return own, lines


def football(rng, side, strength):
    first, second = (sum(rng.random() < 0.14 + strength / 40 for _ in range(5)) for _ in range(2))
    cards = {"red_cards": rng.choice([0, 0, 0, 0, 1, 1, 2]), "yellow_cards": rng.randint(0, 6)}
    shots = {"shots": rng.randint(4, 24), "on_target": rng.randint(0, 10)}
    return {"goals": first + second, "half": first} | cards | shots, {}


def season(legend, play, seed, rounds):
    """Evidence for each game of a league of eight."""
    rng, score, days = random.Random(seed), legend.contest.score, []
    strengths = {name: rng.uniform(-4, 4) for name in rng.sample(sorted(legend.contest.names), 8)}
    played = {name: [] for name in strengths}
    for day in (START + timedelta(days=i) for i in range(rounds)):
        order = rng.sample(sorted(strengths), len(strengths))
        pairs = zip(order[::2], order[1::2], strict=True)
        games = [{name: play(rng, i, strengths[name]) for i, name in enumerate(pair)} for pair in pairs]
        before = table(played)
        for game in games:
            for name, other in (list(game), list(game)[::-1]):
                played[name].append(
                    Played(day=day, scored=game[name][0][score], conceded=game[other][0][score])
                )
        for game in games:
            own = {f"team:{name}": [*played[name]] for name in game}
            standings = Standings(
                competition="premier-league", start=START, games=own, table=table(played), before=before
            )
            days.append(evidence(game, day, standings))
    return days


def table(played):
    def line(name, games):
        known = [game for game in games if game.scored is not None]
        results = Counter(
            "win" if g.scored > g.conceded else "lose" if g.scored < g.conceded else "draw" for g in known
        )
        return Line(
            side=f"team:{name}",
            name=name,
            results={**results, "unknown": len(games) - len(known)},
            scored=sum(game.scored for game in known),
            conceded=sum(game.conceded for game in known),
        )

    return [line(name, games) for name, games in played.items() if games]


def evidence(game, day=START, standings=None):
    """`game` gives each side's figures and its players', the home side first."""
    entities, figures = [Entity(id="subject", level="subject", name="game")], {}
    for i, (name, (own, lines)) in enumerate(game.items()):
        side = f"team:{name}"
        entities.append(Entity(id=side, level="team", name=name, parent="subject", home=i == 0))
        entities += [Entity(id=f"player:{name}{who}", level="player", name=who, parent=side) for who in lines]
        figures |= {side: own} | {f"player:{name}{who}": line for who, line in lines.items()}
    cells = [
        Cell(who=who, what=what, when="now", value=Decimal(number), unit="count", origin="test")
        for who, line in figures.items()
        for what, number in line.items()
    ]
    periods = {"now": _DAYS.containing(day)}
    return Evidence(key=next(iter(game)), periods=periods, entities=entities, cells=cells, season=standings)
