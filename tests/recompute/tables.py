"""The files of the examples that report on series, each for one period."""

import html
from collections import defaultdict
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from statistics import median
from urllib.parse import unquote_plus

from tests.recompute.series import Series, above, below, growth, percent, ratio
from tests.recompute.text import Expected, read, read_definition


def _years(last, first):
    return [str(year) for year in range(last, first - 1, -1)]


def _recoded(definition, source, column):
    """The names that a definition gives to a column's values."""
    return read_definition(definition)["sources"][source]["recode"][column]


class Sec(Series):
    labels = {
        "revenues": "revenue",
        "cash_flow_op": "operating cash flow",
        "margin": "margin",
        "current_ratio": "current ratio",
        "net_income": "net income|net loss",
        "cash": "cash",
        "equity": "equity",
    }
    percentages = ("margin",)
    limits = {
        "revenues": [percent(Fraction(1, 4))],
        "cash": [percent(Fraction(1, 2))],
        "current_ratio": [Expected(1)],
        "equity": [Expected(0)],
        "cash_flow_op": [Expected(0)],
    }
    periods = ["2016-Q2", "2015-Q2"]
    OWN_WORDS = ("the", "cash", "equity", "net", "income", "first", "threshold")
    """Words of the reports themselves that some names start with."""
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

    def __init__(self, tables, definition):
        super().__init__()
        folder = tables / "sec_quarterly"
        names = read(folder / "symbols.txt", fieldnames=["symbol", "name"], delimiter="\t")
        self.names = {row["symbol"]: " ".join(html.unescape(row["name"]).split()) for row in names}
        copies = defaultdict(list)
        for row in read(folder / "reports_2015_2017.csv"):
            if row["period_focus"] != "FY" and 2010 <= int(row["fiscal_year"]) <= 2020:
                copies[row["symbol"], f"{row['fiscal_year']}-{row['period_focus']}"].append(row)
        self.filings = {key: self._filing(rows) for key, rows in copies.items()}
        self.by_quarter = defaultdict(lambda: defaultdict(list))
        for (symbol, period), filing in self.filings.items():
            self.by_quarter[self._quarter(filing)][symbol].append(filing)
            now = self.filings.get((symbol, self.periods[0]), filing)
            if filing["sound"] and (filing is now or 350 <= (now["end"] - filing["end"]).days <= 381):
                self.values |= {((symbol,), name, period): filing[name] for name in self.labels}
        self._revenues = cache(self._revenues)

    def _filing(self, rows):
        latest = max((row["crawl_date"], row["amend"]) for row in rows)
        winners = {tuple(r[c] for c in self.COLUMNS) for r in rows if (r["crawl_date"], r["amend"]) == latest}
        ends = {date.fromisoformat(row["end_date"]) for row in rows}
        own = dict(zip(self.COLUMNS, (Fraction(v) if v else None for v in min(winners)), strict=True))
        return own | {
            "margin": ratio(own["op_income"], own["revenues"]),
            "current_ratio": ratio(own["cur_assets"], own["cur_liab"]),
            "end": max(ends),
            "sound": len(winners) == len(ends) == 1,
        }

    @staticmethod
    def _quarter(filing):
        middle = filing["end"] - timedelta(days=45)
        return middle.year, (middle.month - 1) // 3

    def _revenues(self, quarter):
        alone = (own[0] for own in self.by_quarter[quarter].values() if len(own) == 1)
        return [filing["revenues"] for filing in alone if filing["sound"] and filing["revenues"] is not None]

    def ranked(self, who, figure, measure, back):
        filing = self.filings.get((*who, self.periods[back]))
        return self._revenues(self._quarter(filing)) if filing and figure == self.get else []

    def who(self, report):
        symbol = unquote_plus(report["id"].split("/")[1])
        assert self.names.get(symbol, symbol) in report["subject"]
        return (symbol,)

    def own_names(self, report):
        """After its first mention, a company goes by the first words of its name."""
        words = report["subject"].split()
        starts = [" ".join(words[:count]).rstrip(",") for count in range(1, len(words) + 1)]
        starts += [start.removeprefix("The ") for start in starts]
        return [start for start in starts if start.lower() not in self.OWN_WORDS]

    def flags(self, who):
        return {
            "low_liquidity": below(self.get(who, "current_ratio"), 1),
            "revenue_slump": below(self.growth(who, "revenues"), Fraction(-1, 4)),
            "cash_burn": below(self.get(who, "cash_flow_op"), 0) and below(self.growth(who, "cash"), -0.5),
            "negative_equity": below(self.get(who, "equity"), 0),
        }


class Gdp(Series):
    labels = {"real": "real GDP", "nominal": "current-dollar GDP"}
    limits = {"real": [percent(0)]}
    periods = [f"{year}:Q{n}" for year in _years(2022, 2005) for n in (4, 3, 2, 1)][2:]
    bases, per_year, parent = (1, 4), 4, "the nation"

    def __init__(self, tables, definition):
        super().__init__()
        for row in read(tables / "us_state_gdp/SQGDP1__ALL_AREAS_2005_2023.csv"):
            if (measure := {"1": "real", "3": "nominal"}.get(row["LineCode"])) and row["GeoFIPS"] <= "56000":
                name = self.parent if row["GeoFIPS"] == "00000" else row["GeoName"]
                for period in self.periods:
                    self.add((name,), measure, period, Fraction(row[period]) * 10**6)
        del self.members[()][self.parent,]

    def flags(self, who):
        return {"contraction": all(below(self.growth(who, "real", back), 0) for back in (0, 1))}


class China(Series):
    labels = {
        "gdp": "(?<!人均)地区生产总值",
        "per_capita": "人均地区生产总值",
        "population": "常住人口",
        "employment": "就业人员",
        "investment": "到位资金增速",
    }
    percentages = ("investment",)
    limits = {"gdp": [percent(0)], "employment": [percent(Fraction(3, 100))]}
    periods = _years(2024, 2006)
    FILES = {
        "gdp": ("地区生产总值", 10**8),
        "population": ("年末常住人口", 10**4),
        "employment": ("城镇单位就业人员", 10**4),
        "investment": ("固定资产投资到位资金增速", Fraction(1, 100)),
    }

    def __init__(self, tables, definition):
        super().__init__()
        for measure, (name, scale) in self.FILES.items():
            for row in read(tables / f"china_provinces/{name}.csv", "gbk", skip=3):
                for year in (year for year in self.periods if row.get(f"{year}年")):
                    self.add((row["地区"],), measure, year, Fraction(row[f"{year}年"]) * scale)
        for (who, measure, year), people in list(self.values.items()):
            if measure == "population":
                self.values[who, "per_capita", year] = self.values[who, "gdp", year] / people

    def flags(self, who):
        return {
            "shrinking_economy": below(self.growth(who, "gdp"), 0),
            "job_losses": below(self.growth(who, "employment"), Fraction(-3, 100)),
        }


class County(Series):
    labels = {"Expenditures": "spending(?! rate)", "rate": "spending rate"}
    percentages = ("rate",)
    limits = {"Expenditures": [percent(Fraction(1, 4))], "rate": [percent(Fraction(105, 100))]}
    targets = {"Expenditures": "Appropriations"}
    periods, parent = _years(2016, 1993), "the county"

    def __init__(self, tables, definition):
        super().__init__()
        offices = _recoded(definition, "budget", "Control Officer")
        rows = read(tables / "county_budget/cook_county_budget_raw.csv")
        for row in (row for row in rows if row["Control Officer"] != "Uncollected Taxes"):
            path = (
                offices.get(row["Control Officer"], row["Control Officer"]),
                " ".join(row["Department"].split()),
            )
            for kind, year in (
                (kind, year) for kind in ("Expenditures", "Appropriations") for year in self.periods
            ):
                if cell := row[f"{kind} {year}"]:
                    self.add(path, kind, year, Fraction(cell.replace(",", "")))
                    self.add((self.parent,), kind, year, Fraction(cell.replace(",", "")))
                    self.add(path, "Expenditures", year, 0)
        del self.members[()][self.parent,]
        for who in self.members[()]:
            for back, year in enumerate(self.periods):
                spent, budget = self.get(who, "Expenditures", back), self.get(who, "Appropriations", back)
                self.values[who, "rate", year] = ratio(spent, budget)

    def flags(self, who):
        return {
            "overspent": above(self.get(who, "rate"), Fraction(105, 100)),
            "spending_jump": above(self.growth(who, "Expenditures"), Fraction(1, 4)),
        }


class Bank(Series):
    labels = {"deposits": "deposits"}
    periods, parent = _years(2016, 2010), "the bank"

    def __init__(self, tables, definition):
        super().__init__()
        states = _recoded(definition, "branches", "State")
        for row in (row for row in read(tables / "bank_branches/chase.csv") if row["State"] in states):
            path = states[row["State"]], row["County"], (row["Branch Number"], row["Branch Name"])
            for year in (year for year in self.periods if row[f"{year} Deposits"]):
                amount = Fraction(row[f"{year} Deposits"]) * 1000
                self.add((self.parent,) if row["Main Office"] == "1" else path, "deposits", year, amount)
        del self.members[()][self.parent,]
        rates = self.ranked(None, self.growth, "deposits", 0)
        spread = median(abs(rate - median(rates)) for rate in rates) * Fraction("1.4826")
        self.floor = median(rates) - 3 * spread
        self.limits = {"deposits": [percent(Fraction(5, 100)), percent(self.floor), percent(-self.floor)]}

    def name(self, member):
        return " ".join(member[2][1].split()) if member[2:] else member[-1]

    def flags(self, who):
        rate = self.growth(who, "deposits")
        return {"outflow": below(rate, Fraction(-5, 100)), "behind_peers": below(rate, self.floor)}


class Oil(Series):
    labels = {"price": "price"}
    limits = {"price": [percent(Fraction(5, 100)), Expected(0)]}
    periods = ["2020-04-20", "2020-04-17", "2019-04-18"]
    """The markets were closed on April 19 and 20, 2019."""
    bases = (1, 2)

    def __init__(self, tables, definition):
        super().__init__()
        for file, name in _recoded(definition, "prices", "benchmark").items():
            for row in read(tables / f"market_daily/{file}-daily.csv"):
                self.add((name,), "price", row["Date"], Fraction(row["Price"]))

    def flags(self, who):
        now, rate = self.get(who, "price"), growth(self.get(who, "price"), self.get(who, "price", 1))
        return {
            "sharp_fall": below(rate, Fraction(-5, 100)),
            "sharp_rise": above(rate, Fraction(5, 100)),
            "negative_price": now < 0,
        }
