"""Every score must be the game's, and every other figure that of a side or player in its sentence."""

import re
from collections import defaultdict
from itertools import takewhile
from urllib.parse import unquote_plus

from tests.recompute.text import figures, read, read_definition, sentences, with_names_marked

_NO_FIGURE = re.compile(
    r"[A-Z][a-z]+ \d\d?, \d{4}|\d{4}年\d+月\d+日|(?:first|second|third|fourth) (?:quarter|half)"
    r"|three quarters|(?<=the )(?:third|fourth)(?= \d+-\d)|three-pointer"
)
_PAIR = re.compile(r"(\d+)[-比](\d+)|(\d+)胜(\d+)负")
_LOSES = re.compile(r"\b(?:lose|lost|fall|fell)\b|不敌|负于|惜败")
_STATS = {"REB": "rebound|个?篮板", "AST": "assist|次?助攻", "STL": "steal|次?抢断", "BLK": "block|次?盖帽"}


def _run(results, kinds):
    return len(list(takewhile(kinds.__contains__, reversed(results))))


class Games:
    """A subclass fills `played` with each side's games of a season, as dicts of the side's figures."""

    def __init__(self, definition):
        self.definition = read_definition(definition)
        self.played = defaultdict(dict)

    def add(self, day, home, away):
        for own, other in ((home, away), (away, home)):
            result = "W" if own["score"] > other["score"] else "L" if own["score"] < other["score"] else "D"
            self.played[own["side"]][day] = own | {
                "result": result,
                "other": other["side"],
                "let_in": other["score"],
            }

    def results(self, side, day):
        return [game["result"] for when, game in sorted(self.played[side].items()) if when <= day]

    def players(self, side, day):
        return []

    def table(self, side, day):
        """Its points and its place."""
        return None, None

    def _spellings(self, side):
        given = self.definition["contest"]["names"].get(side, {}).values()
        return [side, *(name for names in given for name in ([names] if isinstance(names, str) else names))]

    def differences(self, report):
        _, key, day, _ = report["id"].split("/")
        home = self.played[self.host(unquote_plus(key))][day]
        games = [home, self.played[home["other"]][day]]
        meant = defaultdict(list)
        for game in games:
            for name in self._spellings(game["side"]):
                meant[name].append(game)
            for row in self.players(game["side"], day):
                for name in (row["PLAYER_NAME"], *row["PLAYER_NAME"].split(" ", 1)[1:]):
                    meant[name].append(row)
                    meant[name.removesuffix(" Jr.").removesuffix(" III")].append(row)
        text, names = with_names_marked(report["text"], meant)
        final, told = sorted(game["score"] for game in games), False
        for paragraph in _NO_FIGURE.sub("", text).split("\n\n"):
            for sentence in sentences(paragraph):
                named = [
                    (i, one) for i, mark in enumerate(sentence) for one in meant.get(names.get(mark), ())
                ]
                sides = [one for _, one in named if "side" in one]
                for pair in _PAIR.finditer(sentence):
                    numbers = [int(n) for n in pair.groups() if n]
                    if sorted(numbers) == final and not told:
                        told = True
                        if sides[0]["result"] not in ("D", "L" if _LOSES.search(sentence) else "W"):
                            yield f"the result in: {sentence}"
                    elif not told or numbers not in self._pairs(games, sides, day):
                        yield f"{pair[0]} in: {sentence}"
                rest = _PAIR.sub(lambda pair: " " * len(pair[0]), sentence)
                for shown in figures(rest):
                    if shown.value not in self._expected(shown.found, named, games, day):
                        yield f"{shown.found[0]} in: {sentence}"
        if not told:
            yield "no final score"

    def _pairs(self, games, sides, day):
        counts = [name for name, figure in games[0].items() if isinstance(figure, int)]
        pairs = [[game[name] for game in order] for name in counts for order in (games, games[::-1])]
        return pairs + [[self.results(game["side"], day).count(kind) for kind in "WL"] for game in sides]

    def _expected(self, found, named, games, day):
        before, after = found.string[: found.start()], found.string[found.end() :]
        sides = [one for _, one in named if "side" in one] or games
        players = [(place, one) for place, one in named if "PTS" in one and place < found.start()]
        if re.match(
            r"-game|-match| ?(straight|in a row|consecutive|连[胜败]|场不)", after
        ) or before.endswith("gone "):
            results = [self.results(game["side"], day) for game in sides]
            runs = ("W", "L", "WD", "LD")
            return [_run(own[:end], kinds) for own in results for end in (None, -1) for kinds in runs]
        if re.search("(by |领先|落后)$", before):
            return [
                abs(games[0][stage] - games[1][stage])
                for stage in ("half", "three_quarters")
                if stage in games[0]
            ]
        if re.match(" ?(players|人)", after):
            return [sum(int(row["PTS"]) >= 10 for row in self.players(game["side"], day)) for game in sides]
        if players and re.search("(combined for |合.{1,3})$", before):
            return [sum({row["PLAYER_ID"]: int(row["PTS"]) for _, row in players}.values())]
        if players:
            stat = next((stat for stat, words in _STATS.items() if re.match(f" ?({words})", after)), "PTS")
            return [int(row[stat]) for place, row in players if place == players[-1][0]]
        if re.match(" ?(matches|场)", after):
            return [len(self.results(game["side"], day)) for game in sides]
        if re.match(" ?(points?|分)", after):
            return [self.table(game["side"], day)[0] for game in sides]
        if re.match("st|nd|rd|th|位", after) or re.search("(st|nd|rd|th)$", found[0]):
            return [self.table(game["side"], day)[1] for game in sides]
        return [figure for game in sides for figure in game.values()]


class Nba(Games):
    def __init__(self, tables, definition):
        super().__init__(definition)
        folder, sources = tables / "nba_2017_18", self.definition["sources"]
        self.nicknames = dict(sources["teams"]["rows"])
        for row in read(folder / "2017-18_teamBoxScore.csv"):
            if row["teamLoc"] == "Home":
                self.add(row["gmDate"], self._side(row, "team"), self._side(row, "oppt"))
        codes, self.rows = sources["players"]["recode"]["TEAM_ABBREVIATION"], defaultdict(list)
        for row in read(folder / "player_game_logs_2017-18.csv"):
            code = codes.get(row["TEAM_ABBREVIATION"], row["TEAM_ABBREVIATION"])
            self.rows[self.nicknames[code], row["GAME_DATE"]].append(row)

    def _side(self, row, prefix):
        quarters = [int(row[f"{prefix}PTS{n}"]) for n in (1, 2, 3, 4)]
        return {
            "side": self.nicknames[row[f"{prefix}Abbr"]],
            "score": int(row[f"{prefix}PTS"]),
            "half": sum(quarters[:2]),
            "three_quarters": sum(quarters[:3]),
            **{f"q{n}": points for n, points in enumerate(quarters, 1)},
            **{column: int(row[prefix + column]) for column in ("3PM", "TRB", "TO")},
        }

    def host(self, key):
        return self.nicknames[key]

    def players(self, side, day):
        return self.rows[side, day]


class Football(Games):
    """The 2023-24 season."""

    def __init__(self, tables, definition):
        super().__init__(definition)
        for league in ("premier-league", "la-liga"):
            for row in read(tables / f"football_leagues/{league}_2324.csv"):
                self.add(row["Date"], *(self._side(row, side, league) for side in ("Home", "Away")))

    @staticmethod
    def _side(row, side, league):
        score, half = int(row[f"FT{side[0]}G"]), int(row[f"HT{side[0]}G"])
        counts = {column: int(row[side[0] + column]) for column in ("S", "ST", "Y", "R")}
        names = {"side": row[f"{side}Team"], "league": league}
        return names | counts | {"score": score, "half": half, "second_half": score - half}

    def host(self, key):
        return key.partition(",")[2]

    def _standing(self, side, day):
        games = [game for when, game in self.played[side].items() if when <= day]
        adjustments = self.definition["contest"]["season"]["adjustments"]
        points = sum({"W": 3, "D": 1, "L": 0}[game["result"]] for game in games)
        points += sum(int(a["points"]) for a in adjustments if a["side"] == side and a["day"] <= day)
        scored = sum(game["score"] for game in games)
        return points, scored - sum(game["let_in"] for game in games), scored

    def table(self, side, day):
        league, own = self.played[side][day]["league"], self._standing(side, day)
        rivals = [
            name for name, games in self.played.items() if next(iter(games.values()))["league"] == league
        ]
        return own[0], 1 + sum(self._standing(rival, day) > own for rival in rivals)
