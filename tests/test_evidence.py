"""Rows in, evidence and reports out, on real Spark. Each subject is one small case."""

import re
import textwrap
from datetime import UTC, date, datetime
from decimal import Decimal
from types import SimpleNamespace

import pandas as pd
import pyarrow.parquet as pq
import pytest

from jobs.pipeline import run_stage
from jobs.run import STAGES, Run, Selection
from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.reading import Search, published
from jobs.summary import summarise
from schemas.calendar import Calendar
from schemas.evidence import ABSENT, OVERVIEW, PARENT, Evidence
from schemas.load import load_definition


def measured(folder, definition, rows, **selection):
    """The evidence by key and period, the problems and published texts likewise, and the populations."""
    (folder / "rows.csv").write_text(textwrap.dedent(rows).strip() + "\n")
    (folder / "test.yaml").write_text(textwrap.dedent(definition))
    settings = load_settings(writer="draft").model_copy(update={"home": folder / "home"})
    run = Run.start(load_definition(folder / "test.yaml"), Selection(**selection), settings)
    for stage in STAGES:
        run_stage(run, stage)
    reports = [version.report for version in published(Database.open(settings), Search("test"))]
    found = {f"{row['key']}/{row['label']}": row for row in pq.read_table(run.path("evidence")).to_pylist()}
    return SimpleNamespace(
        of={key: Evidence.model_validate_json(row["evidence"]) for key, row in found.items()},
        problems={key: row["problem"] for key, row in found.items() if row["problem"]},
        said={"/".join(report.id.split("/")[1:3]): report.text for report in reports},
        rejected=summarise(run).rejected,
        populations=run.populations,
    )


def cells(evidence, what, when="now"):
    """By the entity's name. A zero that stands for no rows is ABSENT."""
    names = {entity.id: entity.name for entity in evidence.entities}
    assert len(set(names.values())) == len(evidence.entities)
    found = (cell for cell in evidence.cells if (cell.what, cell.when) == (what, when))
    return {names[c.who]: ABSENT if (c.origin, c.value) == (ABSENT, 0) else c.value for c in found}


def states(evidence):
    return {flag.name: flag.state for flag in evidence.flags}


SHOPS = """
    name: test
    sources:
      rows: {file: rows.csv, key: [shop, month]}
    subject: {key: shop, noun: shop, parent: {label: the chain}}
    calendar: {grain: month, column: month, compare: [prior], history: 5}
    measures:
      sales: {column: sales, aggregate: sum, unit: USD}
      staff: {column: sales, aggregate: given, unit: count, breaks: [2026-06-01]}
      hidden: {column: sales, aggregate: sum, unit: USD}
    flags:
      high: {when: sales > 50}
      falling: {when: growth(sales) < 0%, periods: 2, label: floor}
      either: {when: change(sales) <= -10 or sales > 50, label: cap}
      both: {when: change(sales) <= -10 and sales > 50, label: band}
      outlier: {when: sales > peers(2), label: norm}
    ranks: [{measure: sales}]
    sections: [[sales, staff]]
"""
SALES = {  # January to August. A dot is no row, and an underscore an empty cell.
    "Steady": "10 10 10 10 10 10 10 10",
    "Gap": "20 20 20 20 20 60 . 60",
    "Falls": "30 30 30 30 70 60 55 30",
    "Blank": "40 40 40 40 60 _ 20 20",
    "Stale": "60 60 60 . . . . 15",
    "New": ". . . . . . . 200",
    "Gone": "5 5 5 5 5 5 7 .",
}
SHOP_ROWS = "shop,month,sales\n" + "\n".join(
    f"{shop},2026-{month:02},{value.strip('_')}"
    for shop, values in SALES.items()
    for month, value in enumerate(values.split(), 1)
    if value != "."
)


@pytest.fixture(scope="module")
def shops(tmp_path_factory):
    return measured(tmp_path_factory.mktemp("shops"), SHOPS, SHOP_ROWS, first="2026-02", last="2026-08")


def test_history_shows_gaps_and_stops_at_a_break(shops):
    gap = shops.of["Gap/2026-08"]
    assert set(gap.periods) == {"now", "prior", *(f"2026-0{month}" for month in range(2, 7))}
    assert (gap.periods["prior"].label, cells(gap, "sales", "prior").get("Gap")) == ("2026-07", None)
    assert gap.history == {
        "sales": {"2026-06": 60, "2026-05": 20, "2026-04": 20, "2026-03": 20, "2026-02": 20},
        "staff": {"2026-06": 60},
    }
    assert set(shops.of["New/2026-08"].periods) == set(gap.periods)
    assert shops.of["New/2026-08"].history == {}
    assert not gap.whole_history
    early = shops.of["Gap/2026-03"]
    assert (set(early.periods), early.whole_history) == ({"now", "prior", "2026-01"}, True)


@pytest.mark.parametrize(
    ("report", "flag", "state"),
    [
        ("Falls/2026-05", "high", "new"),
        ("Falls/2026-06", "high", "continuing"),
        ("Falls/2026-08", "high", "cleared"),
        ("Steady/2026-08", "high", "clear"),
        ("Gap/2026-08", "high", "continuing"),
        ("Blank/2026-06", "high", "not_evaluated"),
        ("Blank/2026-07", "high", "cleared"),
        ("Stale/2026-08", "high", "clear"),
        ("New/2026-08", "high", "new"),
        ("Falls/2026-06", "falling", "clear"),
        ("Falls/2026-07", "falling", "new"),
        ("Falls/2026-08", "falling", "continuing"),
        ("Blank/2026-07", "falling", "not_evaluated"),
        ("Blank/2026-08", "falling", "clear"),
        ("New/2026-08", "either", "new"),
        ("Stale/2026-08", "either", "not_evaluated"),
        ("New/2026-08", "both", "not_evaluated"),
        ("Stale/2026-08", "both", "clear"),
        ("Falls/2026-06", "both", "new"),
        ("New/2026-08", "outlier", "new"),
        ("Gap/2026-08", "outlier", "clear"),
        ("Falls/2026-07", "outlier", "not_evaluated"),
    ],
)
def test_a_flag_s_state_comes_from_the_source_s_history(shops, report, flag, state):
    assert states(shops.of[report])[flag] == state


def test_every_kind_of_flag_is_published(shops):
    assert shops.rejected == 0


def test_a_missing_month_is_not_zero_and_gives_no_change(shops):
    said = shops.said["Gap/2026-08"]
    assert "$60" in said
    assert not re.search("%|previous month|month earlier|unchanged", said)
    assert "limit" not in shops.said.get("Blank/2026-06", ""), "a flag without its input is never cleared"


def test_peers_set_a_limit_from_their_median_and_spread(shops):
    limits = {flag.name: flag.limits for flag in shops.of["Steady/2026-08"].flags if flag.limits}
    assert limits == {
        "outlier": {
            "now": [25 + 2 * Decimal("1.4826") * Decimal("12.5")],
            "prior": [None],
            "2026-06": [None],
            "2026-05": [20 + 2 * Decimal("1.4826") * 15],
            "2026-04": [20 + 2 * Decimal("1.4826") * 10],
        }
    }


def test_a_single_run_and_a_backfill_agree(shops, tmp_path):
    single = measured(tmp_path, SHOPS, SHOP_ROWS)
    assert single.of == {key: evidence for key, evidence in shops.of.items() if key.endswith("2026-08")}
    earlier = single.of["Steady/2026-08"].earlier_population
    assert earlier == shops.of["Steady/2026-07"].population
    peers = {peer.key: peer.cells for peer in single.populations.read(earlier).members}
    assert peers["Falls"] == {"now": {"sales": 55}, "prior": {"sales": 60}}


def test_the_whole_is_the_sum_of_its_subjects_unless_one_lacks_the_figure(shops):
    august, july = shops.of["Steady/2026-08"], shops.of["Steady/2026-07"]
    assert [entity.id for entity in august.entities] == ["subject", PARENT]
    assert cells(august, "sales") == {"Steady": 10, "the chain": 335}
    assert cells(august, "staff") == {"Steady": 10}
    assert (cells(july, "sales")["the chain"], cells(july, "sales", "prior")) == (92, {"Steady": 10})


def test_the_overview_has_new_and_vanished_subjects_and_the_flags_that_are_news(shops):
    overview = shops.of[f"{OVERVIEW}/2026-08"]
    assert {key: period.label for key, period in overview.periods.items()} == {
        "now": "2026-08",
        "prior": "2026-07",
    }
    now, before = cells(overview, "sales"), cells(overview, "sales", "prior")
    assert (now["the chain"], now["New"], now["Gone"]) == (335, 200, ABSENT)
    assert (before["the chain"], before["New"], before["Gone"]) == (92, ABSENT, 7)
    assert "New" not in cells(overview, "staff", "prior") and not cells(overview, "hidden")
    assert {(flag.who, flag.state) for flag in overview.flags if flag.name == "high"} == {
        ("peer:Falls", "cleared"),
        ("peer:Gap", "continuing"),
        ("peer:New", "new"),
    }


@pytest.fixture(scope="module")
def councils(tmp_path_factory):
    return measured(
        tmp_path_factory.mktemp("councils"),
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [town, office, team, month]}
        subject: {key: town, noun: town, parent: {key: county}}
        breakdowns:
          office: {key: office}
          team: {key: team, name: called, parent: office}
        calendar: {grain: quarter, column: month, compare: [prior], row_grain: quarter}
        measures:
          spent: {column: spent, aggregate: sum, unit: USD, by: [office, team], target: budget}
          budget: {column: budget, aggregate: sum, unit: USD}
          staff: {column: staff, aggregate: closing, unit: count}
          each: {formula: spent / staff, unit: USD, by: office}
        """,
        """
        town,county,office,team,called,month,spent,budget,staff
        Grows,East,A,a1,,2026-03,70,60,7
        Grows,East,A,a1,,2026-06,75,80,7
        Grows,East,B,b1,,2026-06,25,20,2
        Moves,East,A,x,Parks,2026-03,10,10,1
        Moves,East,A,y,Roads,2026-03,5,5,1
        Moves,East,A,y,Roads,2026-06,6,5,1
        Moves,East,B,x,Parks,2026-06,12,10,1
        West,West,West,1,Fire,2026-06,1,1,1
        West,West,Police,2,Police,2026-06,2,1,1
        West,West,Police,3,Desk,2026-06,3,1,1
        West,West,Police,4,Desk,2026-06,4,1,1
        Alone,,A,a1,,2026-06,1,1,1
        """,
    )


def test_new_members_count_toward_the_change(councils):
    grows = councils.of["Grows/2026-Q2"]
    assert cells(grows, "spent") == {"Grows": 100, "East": 118, "A": 75, "B": 25, "a1": 75, "b1": 25}
    assert cells(grows, "spent", "prior") == {
        "Grows": 70,
        "East": 85,
        "A": 70,
        "B": ABSENT,
        "a1": 70,
        "b1": ABSENT,
    }
    assert re.search(r"\$25 \w+ B, which is new", councils.said["Grows/2026-Q2"])
    assert cells(grows, "budget")["b1"] == 20
    assert cells(grows, "staff") == {"Grows": 9, "East": 11, "A": 7, "B": 2}


def test_a_member_that_moves_vanishes_from_one_parent_and_is_new_in_the_other(councils):
    moves = councils.of["Moves/2026-Q2"]
    now, before = cells(moves, "spent"), cells(moves, "spent", "prior")
    assert [(before[name], now[name]) for name in ("Parks (A)", "Parks (B)")] == [(10, ABSENT), (ABSENT, 12)]
    assert [(before[name], now[name]) for name in "AB"] == [(15, 6), (ABSENT, 12)]
    parents = {entity.name: entity.parent for entity in moves.entities}
    assert (parents["Parks (A)"], parents["A"]) == ("office:A", "subject")


def test_namesakes_are_told_apart_across_levels(councils):
    west = councils.of["West/2026-Q2"]
    assert cells(west, "spent") == {
        **{"West (town)": 10, "West": 10, "West (office)": 1, "Fire": 1},
        **{"Police (office)": 9, "Police (team)": 2, "Desk (3)": 3, "Desk (4)": 4},
    }
    assert cells(west, "spent", "prior") == {}, "nothing is new in a subject that has no earlier figures"
    assert PARENT not in {entity.id for entity in councils.of["Alone/2026-Q2"].entities}
    assert "subject" not in {cell.who for cell in councils.of[f"{OVERVIEW}/2026-Q2"].cells}


def test_rows_that_hold_a_total_are_never_ranked_or_summed_with_the_others(tmp_path):
    banks = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [bank, branch, year]}
        subject: {key: bank, noun: bank, parent: {label: the nation, rows: {bank: All}}}
        breakdowns:
          branch: {key: branch, total: {branch: Main Office}}
        calendar: {grain: year, column: year}
        measures:
          deposits: {column: deposits, aggregate: closing, unit: USD, by: branch}
        ranks: [{measure: deposits}]
        """,
        """
        bank,branch,year,deposits
        All,Main Office,2025,900
        A,Main Office,2024,80
        A,Main Office,2025,100
        A,North,2024,30
        A,North,2025,35
        A,South,2024,20
        B,Main Office,2025,50
        C,North,2025,10
        """,
    )
    assert set(banks.of) == {"A/2025", "B/2025", "C/2025", f"{OVERVIEW}/2025"}
    assert banks.problems == {"C/2025": "none of its rows is its total"}
    bank = banks.of["A/2025"]
    assert cells(bank, "deposits") == {"A": 100, "the nation": 900, "North": 35, "South": ABSENT}
    assert cells(bank, "deposits", "year_ago") == {"A": 80, "North": 30, "South": 20}
    assert [peer.key for peer in banks.populations.read(bank.population).members] == ["A", "B"]
    assert re.search(
        r"Among branches.*South fell by \$20.*unallocated amount rose by \$35", banks.said["A/2025"]
    )
    assert "Main Office" not in " ".join(banks.said.values())
    overview = banks.of[f"{OVERVIEW}/2025"]
    assert (cells(overview, "deposits"), overview.peers_left_out) == (
        {"the nation": 900, "A": 100, "B": 50},
        1,
    )


def test_an_unfinished_month_is_compared_with_the_same_days(tmp_path):
    rows = ["shop,day,sales,budget"]
    for day in pd.date_range("2026-04-01", "2026-06-30"):
        sales = {4: 20, 5: 10, 6: 12}[day.month] if day <= pd.Timestamp("2026-06-10") else ""
        rows.append(f"Daily,{day:%F},{sales},11")
        rows += [f"Unplanned,{day:%F},{sales},11"] if sales else []
        rows += [f"Late,{day:%F},{sales},11"] if day <= pd.Timestamp("2026-06-08") else []
    shops = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [shop, day]}
        subject: {key: shop, noun: shop}
        calendar: {grain: month, column: day, compare: [prior], to_date: true}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD, target: budget}
          budget: {column: budget, aggregate: sum, unit: USD}
        flags:
          low: {when: sales < 150}
        ranks: [{measure: sales}]
        """,
        "\n".join(rows),
        first="2026-05",
        last="2026-06",
    )
    june, may = shops.of["Daily/2026-06"], shops.of["Daily/2026-05"]
    assert {key: period.through for key, period in june.periods.items()} == {
        "now": date(2026, 6, 10),
        "prior": date(2026, 5, 10),
        "2026-04": date(2026, 4, 10),
    }
    assert (cells(june, "sales"), cells(june, "sales", "prior")) == ({"Daily": 120}, {"Daily": 100})
    assert (cells(june, "budget"), states(june), june.whole_history) == (
        {"Daily": 330},
        {"low": "continuing"},
        False,
    )
    assert cells(shops.of["Unplanned/2026-06"], "budget") == {}, "ten days' budget is not the month's"
    assert (cells(may, "sales"), cells(may, "sales", "prior")) == ({"Daily": 310}, {"Daily": 600})
    assert (may.period.through, states(may)) == (None, {"low": "clear"})
    assert "20.0% from the same days a month earlier" in shops.said["Daily/2026-06"]
    assert "first 10 days of June 2026" in shops.said["Daily/2026-06"]
    assert list(shops.problems) == ["Late/2026-06"]
    assert shops.of[f"{OVERVIEW}/2026-06"].periods["prior"].through == date(2026, 5, 10)


def test_trading_days_skip_the_days_without_rows(tmp_path):
    oil = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [oil, day]}
        subject: {key: oil, noun: grade}
        calendar: {grain: day, column: day, trading_days: true, history: 2}
        measures:
          price: {column: price, aggregate: given, unit: USD}
        """,
        """
        oil,day,price
        Brent,2025-06-06,60
        Brent,2025-06-09,61
        Brent,2026-06-03,70
        Brent,2026-06-05,72
        Brent,2026-06-08,73
        """,
    )
    assert list(oil.of) == ["Brent/2026-06-08"], "one subject needs no overview"
    monday = oil.of["Brent/2026-06-08"]
    assert {key: period.label for key, period in monday.periods.items()} == {
        "now": "2026-06-08",
        "prior": "2026-06-05",
        "year_ago": "2025-06-06",
        "2026-06-03": "2026-06-03",
    }
    assert (cells(monday, "price", "year_ago"), monday.history) == (
        {"Brent": 60},
        {"price": {"2026-06-03": 70}},
    )


def test_subjects_own_labels_keep_their_own_dates(tmp_path):
    firms = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [firm, end]}
        subject: {key: firm, noun: firm}
        calendar: {grain: quarter, column: end, label: [fy, fq], compare: [year_ago]}
        measures:
          revenue: {column: revenue, aggregate: given, unit: USD}
        ranks: [{measure: revenue}]
        """,
        """
        firm,end,fy,fq,revenue
        A,2015-03-28,2015,Q2,100
        A,2015-06-27,2015,Q3,105
        A,2015-10-31,2016,Q1,1
        A,2016-03-26,2016,Q2,110
        B,2015-03-31,2015,Q1,40
        B,2016-06-30,2016,Q2,50
        """,
        day=date(2016, 3, 1),
    )
    assert set(firms.of) == {"A/2016-Q2", f"{OVERVIEW}/2016-Q2"}
    firm = firms.of["A/2016-Q2"]
    assert {key: str(period.end) for key, period in firm.periods.items()} == {
        "now": "2016-03-26",
        "2016-Q1": "2015-12-26",
        "2015-Q4": "2015-09-26",
        "2015-Q3": "2015-06-27",
        "year_ago": "2015-03-28",
    }
    assert (firm.history, firm.whole_history) == ({"revenue": {"2015-Q3": 105}}, True)
    assert [peer.key for peer in firms.populations.read(firm.earlier_population).members] == ["A", "B"]
    overview = firms.of[f"{OVERVIEW}/2016-Q2"]
    assert (overview.period.fiscal, cells(overview, "revenue")) == (True, {"A": 110, "B": 50})


def test_a_quarter_to_date_of_monthly_rows_in_a_fiscal_year(tmp_path):
    firm = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [firm, month]}
          lines:
            header: [firm, line, month, sales]
            rows: [[A, Tools, 2026-04, 6], [A, Tools, 2026-05, 6], [A, Paint, 2026-05, 12]]
            key: [firm, line, month]
        subject: {key: firm, noun: firm}
        breakdowns:
          line: {source: lines, key: line}
        calendar: {grain: quarter, column: month, year_ends: 3, compare: [prior], to_date: true}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD, by: line}
          cash: {column: cash, aggregate: closing, unit: USD}
        """,
        """
        firm,month,sales,cash
        A,2026-01,10,1
        A,2026-02,10,2
        A,2026-03,10,3
        A,2026-04,6,4
        A,2026-05,18,5
        A,2026-06,99,6
        """,
        through=date(2026, 6, 20),
    )
    quarter = firm.of["A/2027-Q1"]
    assert "first quarter of fiscal 2027 through May 31" in firm.said["A/2027-Q1"]
    assert [quarter.periods[key].through for key in ("now", "prior")] == [
        date(2026, 5, 31),
        date(2026, 2, 28),
    ]
    assert cells(quarter, "sales") == {"A": 24, "Tools": 12, "Paint": 12}
    assert cells(quarter, "sales", "prior") == {"A": 20}, (
        "the lines' source starts later, so they are not new"
    )
    assert (cells(quarter, "cash"), cells(quarter, "cash", "prior")) == ({"A": 5}, {"A": 2})


def test_weeks_add_up_to_the_months_of_a_52_week_year(tmp_path):
    weeks = pd.date_range("2026-01-03", periods=13, freq="7D")
    rows = [f"Whole,{day:%F},10" for day in weeks] + [f"Short,{day:%F},10" for day in weeks.delete(10)]
    shops = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [shop, week]}
        subject: {key: shop, noun: shop}
        calendar: {grain: month, column: week, weeks: {end_on: saturday}, compare: [prior]}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD}
        """,
        "\n".join(["shop,week,sales", *rows]),
    )
    march = shops.of["Whole/2026-03"]
    assert (cells(march, "sales"), cells(march, "sales", "prior")) == ({"Whole": 50}, {"Whole": 40})
    assert cells(shops.of["Short/2026-03"], "sales") == {}, "a missing week is not zero"


def test_annual_rates_and_year_to_date_figures_are_not_summed(tmp_path):
    land = measured(
        tmp_path,
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [land, quarter]}
        subject: {key: land, noun: country}
        calendar: {grain: quarter, column: quarter}
        measures:
          gdp: {column: gdp, aggregate: given, basis: annual_rate, unit: USD, label: GDP}
          cash_flow: {column: flow, aggregate: given, basis: year_to_date, unit: USD}
        """,
        """
        land,quarter,gdp,flow
        Aland,2025-Q1,390,4
        Aland,2025-Q2,400,20
        Aland,2026-Q1,410,10
        Aland,2026-Q2,420,30
        """,
    )
    said = land.said["Aland/2026-Q2"]
    assert "$420 at an annual rate" in said
    assert "$30 for the year to date" in said
    assert "200.0%" not in said, "year-to-date figures of neighbouring quarters do not compare"


def test_a_night_s_run_a_manual_one_and_a_backfill_read_the_same_rows(tmp_path):
    definition = """
        name: test
        sources:
          rows: {file: rows.csv, key: []}
        subject: {key: shop, noun: shop}
        calendar: {grain: day, column: at, compare: [prior]}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD}
    """
    rows = "shop,at,sales\nA,2026-03-10 12:00,5\nA,2026-03-11 00:00,1\n"
    rows += "A,2026-03-11 23:59,6\nA,2026-03-12 01:00,90"
    eleventh = Calendar(grain="day", column="at").last_full_day(datetime(2026, 3, 12, 2, tzinfo=UTC))
    nightly, manual, backfill = (
        measured(tmp_path, definition, rows, **selection).of["A/2026-03-11"]
        for selection in ({"through": eleventh}, {"day": eleventh}, {"first": "2026-03", "last": "2026-03"})
    )
    assert nightly == manual == backfill
    assert cells(nightly, "sales") == {"A": 7}
