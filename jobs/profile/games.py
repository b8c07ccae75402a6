"""Recognises a table of two-sided games: a row for each game, or one for each side of it."""

import re
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from jobs.profile.arithmetic import Formula, describe, find_formulas
from jobs.profile.figures import Figure
from jobs.profile.study import Fields, Study
from jobs.profile.words import identifier, in_prose, known_as, parted, says

_WORDS: dict[str, Fields] = {
    "en": {
        "game": "game",
        "score": "score",
        "period": "period {}",
        "half": "at halftime",
        "overtime": "in overtime",
    },
    "zh": {"game": "比赛", "score": "比分", "period": "第{}节", "half": "半场结束时", "overtime": "加时"},
}
_QUARTERS = [f"the {nth} quarter" for nth in ("first", "second", "third", "fourth")]
Pair = tuple[Figure, Figure]


def find_game(study: Study, names: list[str], figures: list[Figure]) -> tuple[Fields, list[Figure]] | None:
    """The parts of a definition that describe the games, and the figures that they read."""
    for ours, theirs in _opponents(study, names):
        rows = study.rows
        sides = set(zip(rows[study.period], rows[ours], rows[theirs], strict=True))
        mirrored = sides == {(day, b, a) for day, a, b in sides}
        venue = _venue(study, names) if mirrored else None
        pairs = _pairs(figures, ours, theirs)
        score = _score(study, names, pairs)
        if score and len(sides) == len(rows) and (venue or (not mirrored and _is_home(ours, theirs))):
            return _definition(study, (ours, theirs), venue, score, pairs)
    return None


def _opponents(study: Study, names: list[str]) -> Iterator[tuple[str, str]]:
    """Two columns of the same names, which never meet themselves."""
    values = {name: set(study.values(name)) for name in names}
    for a, b in combinations(names, 2):
        alike = 2 * len(values[a] & values[b]) > len(values[a] | values[b]) > 3
        if alike and not (study.rows[a] == study.rows[b]).any():
            yield (b, a) if _is_home(b, a) else (a, b)


def _marks(ours: str, theirs: str) -> tuple[str, str]:
    """The words by which two headings differ."""
    a, b = parted(ours).split(), parted(theirs).split()
    return next(((x, y) for x, y in zip(a, b, strict=False) if x != y), (ours, theirs))


def _is_home(ours: str, theirs: str) -> bool:
    home, away = _marks(ours, theirs)
    return says("home", home.removesuffix("队")) and says("away", away.removesuffix("队"))


def _venue(study: Study, names: list[str]) -> dict[str, str] | None:
    for name in names:
        values = sorted(study.values(name), key=lambda value: not says("home", value))
        if len(values) == 2 and says("home", values[0]) and says("away", values[1]):
            return {name: values[0]}
    return None


def _pairs(figures: list[Figure], ours: str, theirs: str) -> list[Pair]:
    """Columns whose headings differ as the sides' do, in full or by their initials."""
    home, away = _marks(ours, theirs)
    columns, pairs = {figure.column.casefold(): figure for figure in figures}, []
    for figure in figures:
        name = figure.column
        swaps = (
            (m, b)
            for a, b in ((home, away), (home[0], away[0]))
            for m in re.finditer(re.escape(a), name, re.I)
        )
        others = ((name[: m.start()] + b + name[m.end() :]).casefold() for m, b in swaps)
        pairs += [(figure, columns[other]) for other in others if other in columns][:1]
    return pairs


def _score(study: Study, names: list[str], pairs: list[Pair]) -> Pair | None:
    """The pair that is called the score or, failing that, the largest that a column of results follows."""
    whole = [pair for pair in pairs if pair[0].numbers.step == 1]
    results = [
        study.rows[name].map({v: says("won", v) - says("lost", v) for v in ("", *values)})
        for name in names
        if len(values := study.values(name)) <= 3
    ]

    def decides(pair: Pair) -> bool:
        margin = np.sign(pair[0].numbers.values - pair[1].numbers.values)
        return any((margin == result).mean() > 0.98 for result in results)

    found = [pair for pair in whole if says("score", pair[0].name)] or list(filter(decides, whole))
    return max(found, key=lambda pair: pair[0].numbers.values.sum(), default=None)


def _definition(
    study: Study, teams: tuple[str, str], venue: dict[str, str] | None, score: Pair, pairs: list[Pair]
) -> tuple[Fields, list[Figure]]:
    words, (ours, theirs) = _WORDS[study.language], teams
    counts = [first for first, _ in pairs if first.numbers.step == 1]
    formulas = find_formulas(study, counts, [ours])
    periods = next((f for f in formulas if f.result is score[0] and _are_periods(f)), None)
    ids, labels = {score[0]: "score"}, {score[0]: words["score"]}
    contest: Fields = {"sides": "team", "score": "score"}
    derived: Fields = {}
    if periods:
        ids |= {figure: f"period_{n}" for n, figure in enumerate(periods.plus, 1)}
        regular = [
            figure for figure in periods.plus if figure.numbers.values.median() or figure in periods.plus[:2]
        ]
        named = _QUARTERS if len(regular) == 4 and study.language == "en" else []
        labels |= {f: named[n] if named else words["period"].format(n + 1) for n, f in enumerate(regular)}
        contest["segments"] = [ids[figure] for figure in regular]
        if len(regular) == 4:
            derived["half"] = {"formula": "period_1 + period_2", "label": words["half"]}
            contest["checkpoints"] = ["half"]
        if extra := [ids[figure] for figure in periods.plus if figure not in regular]:
            derived["overtime"], contest["overtime"] = (
                {"formula": " + ".join(extra), "label": words["overtime"]},
                "overtime",
            )
        study.found.append(describe(periods) + " Those games are skipped." * bool(periods.broken))
    elif half := next((f for f in counts if _is_halftime(f, score[0])), None):
        ids[half], labels[half], contest["checkpoints"] = "half", words["half"], ["half"]
        study.found.append(f"{half.name} is the score at halftime.")
    margins = (score[0].numbers.values - score[1].numbers.values).abs()
    contest["close"] = max(int(margins.quantile(0.2)), 1)
    contest["wide"] = max(int(margins.quantile(0.9)) + 1, contest["close"] + 2)
    home = _marks(ours, theirs)[0]
    for figure in (figure for figure in counts if figure not in ids):
        label = in_prose(re.sub(re.escape(home), "", parted(figure.name), count=1, flags=re.I))
        if (label.islower() and len(label) > 4 and " " not in label) or known_as(label):
            ids[figure], labels[figure] = identifier(label, {*ids.values(), *derived}, "figure"), label
            lead = (figure.numbers.values - dict(pairs)[figure].numbers.values).abs().quantile(0.9)
            contest.setdefault("figures", {})[ids[figure]] = {"lead": max(int(lead), 1)}
    if unread := len(pairs) - len(ids):
        study.found.append(
            f"{unread} other figures of the sides are left out. Add those you want, with labels."
        )
    columns = {figure: figure.column for figure in ids}
    team, sides = ours, list(teams)
    if venue:
        sides = [study.fresh("host"), study.fresh("visitor")]
        study.source["derive"] = {
            side: {"when": venue, "then": teams[i], "otherwise": teams[1 - i]} for i, side in enumerate(sides)
        }
        if periods:
            study.source["identities"] = [periods.identity()]
    else:
        team, place = study.fresh("team"), study.fresh("venue")
        columns, venue = {figure: study.fresh(name) for figure, name in ids.items()}, {place: "home"}
        study.source["split"] = [
            {
                "columns": {team: teams[i], **{columns[p[0]]: p[i].column for p in pairs if p[0] in ids}},
                "values": {place: side},
            }
            for i, side in enumerate(("home", "away"))
        ]
        study.respelt[team] = study.respelt.get(ours, {}) | study.respelt.get(theirs, {})
    study.source["key"] = [study.period, team]
    study.calendar = {"grain": "day", **study.calendar, "compare": []}
    study.found.append(f"Each game is between {ours} and {theirs}, and {score[0].name} is the score.")
    measures = {
        name: {"column": columns[f], "aggregate": "given", **({"label": labels[f]} if f in labels else {})}
        for f, name in ids.items()
    }
    fields = {
        "vocabulary": ["games"],
        "subject": {"key": sides, "noun": words["game"]},
        "breakdowns": {"team": {"key": [team]}},
        "measures": {name: {"of": "team", **m, "unit": "count"} for name, m in (measures | derived).items()},
        "require": [f"{periods.spelt(ids)} = score"] if periods else [],
        "contest": contest | {"home": venue},
    }
    return fields, [figure for pair in pairs if pair[0] in ids for figure in pair]


def _is_halftime(figure: Figure, score: Figure) -> bool:
    within = not (figure.numbers.values > score.numbers.values).any()
    return figure is not score and within and says("halftime", figure.name)


def _are_periods(formula: Formula) -> bool:
    """Parts whose headings differ only by a number."""
    names = [figure.name for figure in formula.plus]
    return formula.is_sum and len({re.sub(r"\d", "", name) for name in names[:2]}) == 1 < len(names)
