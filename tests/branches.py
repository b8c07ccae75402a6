"""Evidence with a history, members, peers and flags, as Spark makes it, from a seed."""

import random
from decimal import Decimal
from pathlib import Path

from nlg.logic.executor import Executor
from schemas.calendar import NOW, Calendar
from schemas.evidence import ABSENT, OVERVIEW, PARENT, PEER, Cell, Entity, Evidence, Peer, Population
from schemas.fact import SUBJECT
from schemas.flag import FlagState
from schemas.load import load_definition
from tests.builders import Case

LEGENDS = {
    legend.language: legend for legend in load_definition(Path(__file__).with_name("branch.yaml")).legends
}
_UNITS = {name: meaning.unit for name, meaning in LEGENDS["en"].measures.items()}
_NAMES = {
    "en": [
        "Ashby Inc.",
        "Cold Harbour",
        "3 Rivers",
        "St. Ives",
        "Up Hill",
        "Mortgages",
        "Cards",
        "Auto",
        "Leasing",
        "FX",
        "Trade",
        "Wealth",
    ],
    "zh": [
        "山南市",
        "四川路",
        "三亚",
        "高新区",
        "上城",
        "房贷",
        "信用卡",
        "车贷",
        "租赁",
        "外汇",
        "贸易",
        "理财",
    ],
}


def months(count, last="2026-06"):
    calendar = Calendar(grain="month", column="month")
    periods = [calendar.parse(last)]
    while len(periods) < count:
        periods.append(calendar.parse(calendar.earlier(periods[-1], "prior")[0]))
    return {
        {0: NOW, 1: "prior", 12: "year_ago"}.get(i, period.label): period for i, period in enumerate(periods)
    }


def cell(who, what, when, number, origin="test"):
    return Cell(who=who, what=what, when=when, value=Decimal(number), unit=_UNITS[what], origin=origin)


def build(series, language="en", members=(), cells=(), peers=(), name="Ashby", key="A", whole_history=True):
    """`series` gives each measure's values, newest first. `peers` give theirs now and a year ago."""
    legend, periods = LEGENDS[language], months(max(map(len, series.values())))
    values = {
        what: {k: n for k, n in zip(periods, numbers, strict=False) if n is not None}
        for what, numbers in series.items()
    }
    bases = (NOW, "prior", "year_ago")
    own = {when: {what: found[when] for what, found in values.items() if when in found} for when in bases}
    everyone = [Peer(key=key, name=name, cells=own)]
    everyone += [Peer(key=f"p{i}", name=f"p{i}", cells=peer) for i, peer in enumerate(peers)]
    earlier = [peer.model_copy(update={"cells": {NOW: peer.cells.get("year_ago", {})}}) for peer in everyone]
    populations = {
        when: Population(scope=periods[NOW], complete=True, members=found)
        for when, found in (("now", everyone), ("earlier", earlier))
    }
    evidence = Evidence(
        key=key,
        periods=periods,
        entities=[Entity(id=SUBJECT, level=SUBJECT, name=name), *members],
        cells=[*(cell(SUBJECT, what, when, n) for when in bases for what, n in own[when].items()), *cells],
        history={what: {k: n for k, n in found.items() if k not in bases} for what, found in values.items()},
        population="now" if peers else None,
        earlier_population="earlier" if peers else None,
        whole_history=whole_history,
    )
    case = Case(legend, evidence, populations)
    executor = Executor(legend, evidence, case.peers)
    flags = [
        FlagState(name=name, severity=rule.severity, state=_state(executor, name))
        for name, rule in legend.flags.items()
    ]
    return Case(legend, evidence.model_copy(update={"flags": flags}), populations)


def _state(executor, flag):
    now, before = executor.op_raised(flag), executor.raised_before(flag)
    if now is None:
        return "not_evaluated"
    return ("continuing" if before else "new") if now else "cleared" if before else "clear"


def _walk(chance, length, level):
    drift, noise = chance.choice([-0.01, 0, 0.01]), chance.choice([0.003, 0.02, 0.1])
    found = [level]
    for _ in range(length):
        found.append(found[-1] * (1 + drift + chance.gauss(0, noise)))
    found[0] *= chance.choice([1, 1, 0.7, 0.9, 1.15, 1.4, 4])
    return [round(number) for number in found[:length]]


def _split(chance, total, count, empty):
    weights = [0 if i == empty else chance.random() ** 3 + 0.01 for i in range(count)]
    parts = [int(total * weight / sum(weights)) for weight in weights]
    parts[weights.index(max(weights))] += total - sum(parts)
    return parts


def _peer(chance):
    loans, fees = chance.randint(10**6, 10**8), chance.randint(10**4, 10**6)
    before = {
        "loans": loans,
        "arrears": loans * chance.randint(20, 50) // 1000,
        "fees": fees,
        "profit": fees // 3,
    }
    return {
        "year_ago": before,
        NOW: {what: round(n * chance.gauss(1.08, 0.06)) for what, n in before.items()},
    }


def random_branch(seed, language):
    chance, names = random.Random(seed), _NAMES[language]
    length, loans = chance.choice([1, 2, 14, 30, 37, 40]), 10 ** chance.uniform(6, 8)
    levels = {
        "fees": 10 ** chance.uniform(3, 9),
        "loans": loans,
        "arrears": loans * chance.uniform(0.03, 0.07),
        "staff": 40,
    }
    series = {what: _walk(chance, length, level) for what, level in levels.items()}
    series["budget"] = [round(series["fees"][0] * chance.choice([1, 0.9, 1.03, 0.2]))]
    series["profit"] = [chance.randint(-30, 100) * 1000 for _ in range(length)]
    if chance.random() < 0.2:
        series[chance.choice(list(series))][chance.randrange(1)] = None
    products = [
        Entity(id=f"product:{i}", level="product", name=name, parent=SUBJECT)
        for i, name in enumerate(names[5:])
    ]
    products = products[: chance.choice([2, 3, 7])]
    desks = [
        Entity(id=f"desk:{p.id[-1]}{i}", level="desk", name=f"{p.name} {'AB'[i]}", parent=p.id)
        for p in products
        for i in (0, 1)
    ]
    cells, unallocated = [], chance.random() < 0.2
    for when, place in ((NOW, 0), ("year_ago", 12)):
        empty = chance.choice([None, None, 1]) if len(products) > 2 else None
        for what in ("fees", "budget", "loans", "arrears"):
            total = series[what][place] if place < len(series[what]) else None
            parts = _split(chance, total - unallocated * total // 10, len(products), empty) if total else []
            for i, (product, part) in enumerate(zip(products, parts, strict=False)):
                origin = ABSENT if i == empty else "test"
                cells.append(cell(product.id, what, when, part, origin))
                for desk, share in zip(desks[2 * i :], _split(chance, part, 2, None), strict=False):
                    cells += [cell(desk.id, what, when, share, origin)] * (what == "fees")
    members = [*products, *desks]
    if chance.random() < 0.5:
        members.insert(0, Entity(id=PARENT, level=PARENT, name="the bank"))
        cells += [
            cell(PARENT, what, when, n * 30)
            for when, found in _peer(chance).items()
            for what, n in found.items()
        ]
    peers = [_peer(chance) for _ in range(chance.choice([0, 3, 11]))]
    return build(
        series, language, members, cells, peers, chance.choice(names[:5]), f"k{seed}", chance.random() < 0.7
    )


def random_overview(seed, language):
    chance, legend = random.Random(seed), LEGENDS[language]
    periods = {key: period for key, period in months(13).items() if key in (NOW, "year_ago")}
    members = [
        Entity(id=f"{PEER}:{i}", level=PEER, name=name, parent=SUBJECT)
        for i, name in enumerate(_NAMES[language])
    ]
    members = members[: chance.choice([2, 5, 12])]
    bases = list(periods)[: chance.choice([1, 2, 2, 2])]
    cells = [
        cell(m.id, what, when, n)
        for m in members
        for when, found in _peer(chance).items()
        for what, n in found.items()
        if when in bases
    ]
    if chance.random() < 0.5:
        cells += [
            cell(SUBJECT, c.what, c.when, sum(o.value for o in cells if (o.what, o.when) == (c.what, c.when)))
            for c in cells
            if c.who == members[0].id
        ]
    else:
        cells.pop()
    cells = [
        c.model_copy(update={"value": c.value * 2})
        if c.what == "arrears" and c.when == NOW and c.who != SUBJECT and chance.random() < 0.3
        else c
        for c in cells
    ]
    evidence = Evidence(
        key=OVERVIEW,
        periods=periods,
        entities=[Entity(id=SUBJECT, level=SUBJECT, name=["the bank", legend.plural][seed % 2]), *members],
        cells=cells,
    )
    executor, flags = Executor(legend, evidence), []
    for member in members:
        raised = executor.op_raised("high_arrears", NOW, member.id)
        if state := chance.choice(["new", "continuing"] if raised else ["cleared", None, None, None]):
            flags.append(FlagState(name="high_arrears", severity="critical", state=state, who=member.id))
    return Case(legend, evidence.model_copy(update={"flags": flags}))
