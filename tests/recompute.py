"""Recomputes the examples' reports straight from the CSV files. It imports nothing of Tieout's."""

import csv
import html
import re
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction

FIGURE = re.compile(r"(-?)\$?(\d[\d,]*)(?:\.(\d+))?( trillion| billion| million|%| percentage)?")
SCALES = {
    " trillion": 10**12,
    " billion": 10**9,
    " million": 10**6,
    "%": Fraction(1, 100),
    " percentage": Fraction(1, 100),
}
UP = re.compile(r"\b(rose|ris|up|increas|gr[eo]w\b|grows|climb|jump|surg|widen)")
DOWN = re.compile(r"\b(fell|fall|down|declin|drop|decreas|tumbl|slump|slip|dip|narrow)")


def read(path, **options):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, skipinitialspace=True, **options))


def clauses(text):
    return re.split(r"\n+|\. |,? (?:and|while|but) ", text.lower())


def shows(clause, expected):
    """Whether the clause's figures are these, each rounded honestly, and no others."""
    left = list(expected)
    for sign, whole, decimals, suffix in FIGURE.findall(clause):
        step = SCALES.get(suffix, 1) * Fraction(1, 10 ** len(decimals))
        shown = int(sign + whole.replace(",", "") + decimals) * step
        near = [number for number in left if abs(number - shown) <= step / 2]
        if not near:
            return False
        left.remove(min(near, key=lambda number: abs(number - shown)))
    return not left


def movement_holds(clause, now, before, percent=False, limit=(), headline=False):
    """A level must be now's. Any other figure must be the change, or the level that it came from."""
    if "loss" in clause and before is not None and now * before < 0:
        loss_first = clause.index("loss") < (clause + "income").index("income")
        return loss_first == (now < 0) and shows(clause, [abs(now)] if headline else [abs(now), abs(before)])
    if "loss" in clause:
        now, before = -now, before and -before
    up, down = UP.search(clause), DOWN.search(clause)
    if not up and not down:
        steady = before is not None and abs(now - before) <= abs(before) / 100
        return shows(clause, [now, *limit]) and (steady or not re.search("changed|flat", clause))
    if before is None or bool(up) != (now > before) or bool(down) != (now < before):
        return False
    if re.search(r"from -?\$?\d", clause):
        return shows(clause, [now, before, *limit])
    change = abs(now - before) / (before if "%" in clause and not percent and before > 0 else 1)
    if headline:
        return shows(clause, [change]) or shows(clause, [now])
    return shows(clause, [now, change, *limit])


def rank_holds(clause, own, everyone):
    joint = everyone.count(own) > 1
    return ("joint" in clause) == joint and shows(
        clause, [1 + sum(other > own for other in everyone), len(everyone)]
    )


class Sec:
    COLUMNS = (
        "revenues",
        "net_income",
        "op_income",
        "cash",
        "cash_flow_op",
        "cur_assets",
        "cur_liab",
        "equity",
    )

    def __init__(self, tables):
        folder = tables / "sec_quarterly"
        names = read(folder / "symbols.txt", fieldnames=["symbol", "name"], delimiter="\t")
        self.names = {row["symbol"]: " ".join(html.unescape(row["name"]).split()) for row in names}
        copies = defaultdict(list)
        for row in read(folder / "reports_2015_2017.csv"):
            if row["period_focus"] != "FY" and 2010 <= int(row["fiscal_year"]) <= 2020:
                copies[row["symbol"], f"{row['fiscal_year']}-{row['period_focus']}"].append(row)
        self.filings = {}
        for key, rows in copies.items():
            latest = max((row["crawl_date"], row["amend"]) for row in rows)
            winners = {
                tuple(row[c] for c in self.COLUMNS)
                for row in rows
                if (row["crawl_date"], row["amend"]) == latest
            }
            ends = {date.fromisoformat(row["end_date"]) for row in rows}
            figures = dict(zip(self.COLUMNS, (Fraction(v) if v else None for v in min(winners)), strict=True))
            self.filings[key] = {**figures, "end": max(ends), "sound": len(winners) == len(ends) == 1}
        by_quarter = defaultdict(lambda: defaultdict(list))
        for (symbol, _), filing in self.filings.items():
            by_quarter[self.quarter(filing)][symbol].append(filing)
        self.revenues = {
            quarter: [
                f[0]["revenues"]
                for f in firms.values()
                if len(f) == 1 and f[0]["sound"] and f[0]["revenues"] is not None
            ]
            for quarter, firms in by_quarter.items()
        }

    @staticmethod
    def quarter(filing):
        middle = filing["end"] - timedelta(days=45)
        return middle.year, (middle.month - 1) // 3

    def differences(self, report):
        symbol = report["id"].split("/")[1].replace("%2F", "/")
        assert self.names.get(symbol, symbol) in report["subject"]
        now, before = self.filings[symbol, "2016-Q2"], self.filings.get((symbol, "2015-Q2"))
        if before and not (before["sound"] and 350 <= (now["end"] - before["end"]).days <= 381):
            before = None

        def ratio(filing, top, bottom):
            return (
                filing[top] / filing[bottom]
                if filing[top] is not None and (filing[bottom] or 0) > 0
                else None
            )

        measures = {
            "operating cash flow": lambda f: f["cash_flow_op"],
            "margin": lambda f: ratio(f, "op_income", "revenues"),
            "current ratio": lambda f: ratio(f, "cur_assets", "cur_liab"),
            "revenue": lambda f: f["revenues"],
            "net ": lambda f: f["net_income"],
            "cash": lambda f: f["cash"],
            "equity": lambda f: f["equity"],
        }
        limits = {"current ratio": [1], "equity": [0]}
        raised = {"low_liquidity": (measures["current ratio"](now), 1), "negative_equity": (now["equity"], 0)}
        if report["flags"] != [name for name, (v, limit) in raised.items() if v is not None and v < limit]:
            yield "flags"
        text = re.sub(rf"(?<!\w){re.escape(report['subject'])}(?!\w)", "N", report["text"])
        text = text.replace("the second quarter of fiscal 2016", "P")
        for i, clause in enumerate(clauses(text)):
            label = next(label for label in measures if label in clause)
            value = measures[label]
            if "companies" in clause:
                holds = rank_holds(clause, now["revenues"], self.revenues[self.quarter(now)])
            else:
                earlier = before and value(before)
                holds = movement_holds(
                    clause, value(now), earlier, label == "margin", limits.get(label, ()), i == 0
                )
            if not holds:
                yield clause


class Gdp:
    def __init__(self, tables):
        rows = read(tables / "us_state_gdp/SQGDP1__ALL_AREAS_2005_2023.csv")
        self.rows = {
            (r["GeoName"], r["LineCode"]): r
            for r in rows
            if r["GeoName"] and "01000" <= r["GeoFIPS"] <= "56000"
        }

    def differences(self, report):
        def level(state, line, quarter="2023:Q1"):
            return Fraction(self.rows[state, line][quarter]) * 10**6

        state, states = report["subject"], {state for state, _ in self.rows}
        text = report["text"].replace(state, "N").replace("the first quarter of 2023", "P")
        for i, clause in enumerate(clauses(text)):
            line = "1" if "real gdp" in clause else "3"
            now = level(state, line)
            if "states" in clause:
                ranked = {
                    s: level(s, line) / (level(s, line, "2022:Q1") if "growth" in clause else 1)
                    for s in states
                }
                holds = rank_holds(clause, ranked[state], list(ranked.values()))
            elif re.search("(previous|prior|over|on| a) quarter", clause):
                holds = movement_holds(clause, now, level(state, line, "2022:Q4"), headline=True)
            else:
                holds = movement_holds(clause, now, level(state, line, "2022:Q1"), headline=i == 0)
            if not holds:
                yield clause


class Nba:
    CODES = {"GSW": "GS", "NOP": "NO", "NYK": "NY", "SAS": "SA", "PHX": "PHO"}

    def __init__(self, tables):
        folder = tables / "nba_2017_18"
        self.games = {(r["teamAbbr"], r["gmDate"]): r for r in read(folder / "2017-18_teamBoxScore.csv")}
        self.players = defaultdict(list)
        for row in read(folder / "player_game_logs_2017-18.csv"):
            self.players[
                self.CODES.get(row["TEAM_ABBREVIATION"], row["TEAM_ABBREVIATION"]), row["GAME_DATE"]
            ].append(row)

    def differences(self, report):
        _, host, day, _ = report["id"].split("/")
        home = self.games[host, day]
        at_home = home["teamRslt"] == "Win"
        game = home if at_home else self.games[home["opptAbbr"], day]
        winner, loser = report["subject"].split(" vs ")[:: 1 if at_home else -1]

        def score(*periods):
            return tuple(sum(int(game[f"{side}PTS{p}"]) for p in periods) for side in ("team", "oppt"))

        headline, story, performers = report["text"].replace(winner, "W").replace(loser, "L").split("\n\n")
        result, _, course = story.partition(". ")
        for sentence in (headline, result):
            in_order = re.search(r"\bW\b.*\bL\b", sentence) and "{}-{}".format(*score("")) in sentence
            if not in_order or ("overtime" in sentence) != (sum(score(5)) > 0):
                yield sentence
        when = date.fromisoformat(day)
        if ("at home" in result) != at_home or f"{when:%B} {when.day}, {when.year}" not in result:
            yield result
        if course:
            own, theirs = score(1, 2, 3) if "three quarters" in course else score(1, 2)
            won = [n for i, name in enumerate(("third", "fourth"), 3) if name in course for n in score(i)]
            said = [int(n) for n in re.findall(r"\d+", course)]
            behind = bool(re.search("trailed|behind", course))
            if behind != (own < theirs) or said != [*([theirs - own] if behind else [own, theirs]), *won]:
                yield course
        yield from self._performers(
            performers, self.players[game["teamAbbr"], day], self.players[game["opptAbbr"], day]
        )

    def _performers(self, text, winners, losers):
        expected = []
        for team, count in ((winners, 2), (losers, 1)):
            best = sorted(team, key=lambda row: (-int(row["PTS"]), row["PLAYER_NAME"]))
            for i, row in enumerate(best[:count]):
                extras = [
                    (c, word)
                    for c, word in (("REB", "rebounds"), ("AST", "assists"))
                    if i == 0 and int(row[c]) >= 10
                ]
                expected += [
                    row["PLAYER_NAME"],
                    *(f"{row[c]} {word}" for c, word in [("PTS", "points"), *extras]),
                ]
        names = "|".join(
            sorted((re.escape(row["PLAYER_NAME"]) for row in winners + losers), key=len, reverse=True)
        )
        if re.findall(rf"{names}|\d+ \w+", text) != expected:
            yield text
