"""What init makes of tables. Spark runs only in the last tests."""

import random
import sqlite3
from datetime import date, timedelta

import numpy as np
import openpyxl
import pandas as pd
import pytest

import tieout as api
from jobs.profile.identities import find_relations
from jobs.profile.wholes import find_wholes
from jobs.tables.dates import respelt
from schemas.load import load_definition
from tests import saving
from tests.saving import WAYS, Sheet, figures

MONTH_ENDS = [(date(2025 + m // 12, m % 12 + 1, 1) - timedelta(1)).isoformat() for m in range(1, 15)]
STORES = {"007": "Côte Nord", "012": "Old Town", "030": "Harbour", "041": "Airport"}


def shops():
    draw, rows = random.Random(1).randint, []
    for day in MONTH_ENDS:
        for code, name in STORES.items():
            sales, costs = draw(200_000, 900_000), draw(200_000, 700_000)
            money = (f"{cents / 100:.2f}" for cents in (sales, costs, sales - costs))
            rows.append([code, name, day, *money, str(draw(5, 900)) if draw(0, 20) else ""])
    header = ["Store code", "Store", "Date", "Sales (EUR)", "Costs (EUR)", "Profit (EUR)", "Visitors"]
    return Sheet(header, rows, numbers=[3, 4, 5, 6], names=1)


def text_of(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


@pytest.fixture
def init(tieout, tmp_path):
    """Takes a file or its text, and gives the command's result with the definition's path."""

    def run(table, *options):
        if isinstance(table, str) and "://" not in table:
            (tmp_path / "table.csv").write_text(table, "utf-8")
            table = tmp_path / "table.csv"
        path = tmp_path / "first.yaml"
        return tieout("init", table, "-o", path, "--force", *options), path

    return run


@pytest.fixture
def defined(init):
    def run(table, *options):
        result, path = init(table, *options)
        assert result.status == 0, result.err
        return load_definition(path).definition, figures(path), result.out

    return run


@pytest.mark.parametrize("way", WAYS)
def test_a_table_gives_the_same_figures_however_it_is_saved(defined, tmp_path, way):
    sheet = shops()
    WAYS[way](sheet, tmp_path / way)
    definition, found, _ = defined(tmp_path / way)
    assert found == {
        (row[1], row[2], name): float(row[place])
        for row in sheet.rows
        for name, place in (("sales", 3), ("costs", 4), ("visitors", 6))
        if row[place]
    }
    assert (definition.measures["profit"].formula, definition.measures["profit"].unit) == (
        "sales - costs",
        "EUR",
    )
    claim = f"Old Town's sales were €{float(sheet.rows[-3][3]):,.2f} in February 2026."
    assert api.check(claim, tmp_path / way, tmp_path / "first.yaml").ok
    assert not api.check(claim.replace("Old Town", "Harbour"), tmp_path / way, tmp_path / "first.yaml").ok


NORTH = {("North", "2024"): 1310, ("North", "2025"): 1520, ("South", "2024"): 870, ("South", "2025"): 905}


@pytest.mark.parametrize(
    "table",
    [
        "Region,Year,Sales ($)\nNorth,2024,1310\nNorth,2025,1520\nSouth,2024,870\nSouth,2025,905\n",
        "Sales by region ($)\n,2024,2025*\nNorth,1310,1520\nSouth,870,905\n\n* Provisional\n",
        "Region,2024 Sales ($),2025 Sales ($),Change %\nNorth,1310,1520,16%\nSouth,870,905,4%\n",
        "Sales by region ($)\nYear,North,South\n2024,1310,870\n2025,1520,905\n",
        ",Sales ($),\nRegion,FY24,FY25\nNorth,1310,1520\nSouth,870,905\n",
        "Region,Jahr,Umsatz\nNorth,2024,$1310\n,2025,$1520\nSouth,2024,$870\n,2025,$905\n",
        "Region,Year,Indicator,Unit,Value\nNorth,2024,Sales,$ thousand,1.31\n"
        "North,2025,Sales,$ thousand,1.52\n"
        "Region,Year,Indicator,Unit,Value\nSouth,2024,Sales,$ thousand,0.87\n"
        "South,2025,Sales,$ thousand,0.905\n",
        # A pivot table's tabular and compact forms, and a printed list with sections.
        "Sum of Sales ($),,Year,\nRegion,Product,2024,2025\nNorth,Tea,1000,1200\n,Jam,310,320\n"
        "North Total,,1310,1520\n"
        "South,Tea,800,900\n,Jam,70,5\nSouth Total,,870,905\nGrand Total,,2180,2425\n",
        "Sum of Sales ($),Column Labels,\nRow Labels,2024,2025\nNorth,1310,1520\nTea,1000,1200\nJam,310,320\n"
        "South,870,905\nTea,800,900\nJam,70,5\nGrand Total,2180,2425\n",
        "Sales ($)\nProduct,2024,2025\nNorth\nTea,1000,1200\nJam,310,320\nTotal North,1310,1520\n"
        "South\nTea,800,900\nJam,70,5\nTotal South,870,905\n",
    ],
)
def test_a_table_gives_the_same_figures_however_it_is_laid_out(defined, table):
    definition, found, _ = defined(table)
    assert {(who, when): value for (who, when, _), value in found.items()} == NORTH
    assert [(m.unit, m.aggregate) for m in definition.measures.values()] == [("USD", "sum")]


@pytest.mark.parametrize(
    ("table", "question", "answer", "figure"),
    [
        (
            "Day,Price ($)\n01/02/2026,5\n02/03/2026,6\n",
            "day or the month first",
            ["--first", "day"],
            ("2026-03-02", 6),
        ),
        ("Year;Sales ($)\n2024;1.100\n2025;1.200\n", "decimal mark", ["--decimal", ","], ("2025", 1200)),
        ("Shop,Sales ($)\nA,1\nB,2\n", "Which period", ["--period", "2026-03"], ("2026-03", 2)),
        ("Shop,Jan,Feb\nA,$1,$2\n", "Which year", ["--period", "2026", "--measure", "sales"], ("2026-02", 2)),
        ("Shop,2024,2025\nA,$1,$2\n", "What do the figures measure", ["--measure", "rent"], ("2025", 2)),
        ("GDP\nArea,2024,2025\nA,1,2\n", "What unit is GDP in", ["--unit", "EUR million"], ("2025", 2e6)),
        ("Year,Churn %\n2024,0.4\n2025,0.5\n", "as 5.2 or as 0.052", ["--unit", "fraction"], ("2025", 0.5)),
        ("Year,Sales ($)\n2023,4\n2024,5\n2025,tbc\n", "What does 'tbc'", ["--missing", "tbc"], ("2024", 5)),
        (
            "Year,Load (kg)\n2025,1\n2025,2\n2025,4\n2025,8\n",
            "May the rows of Load (kg) be added up",
            ["--sum", "Load (kg)"],
            ("2025", 15),
        ),
        (
            "Shop,Year,Currency,Sales\nA,2025,EUR,1\nB,2025,GBP,2\nC,2025,GBP,3\n",
            "Which Currency",
            ["--where", "Currency=GBP"],
            ("2025", 3),
        ),
    ],
)
def test_what_a_table_leaves_open_is_one_question(init, defined, table, question, answer, figure):
    asked, path = init(table)
    assert (asked.status, asked.err.count("?"), path.exists()) == (2, 1, False)
    assert question in asked.err
    assert answer[0] in asked.err
    assert figure in [(when, value) for (_, when, _), value in defined(table, *answer)[1].items()]


@pytest.mark.parametrize(
    ("spelt", "label"),
    [
        ("2024年", "2024"),
        ("FY24", "2024"),
        ("Q3 '24", "2024-Q3"),
        ("3. Quartal 2024", "2024-Q3"),
        ("2024年第三季度", "2024-Q3"),
        ("févr. 2024", "2024-02"),
        ("Feb-24", "2024-02"),
        ("2024M02", "2024-02"),
        ("Dec. 31, 2017", "2017-12-31"),
        ("Sun, 31st December 2017 8:05 PM", "2017-12-31"),
        ("2017/12/31", "2017-12-31"),
        ("01/02/2026", None),
        ("2025E", None),
        ("Feb 30, 2024", None),
    ],
)
def test_spellings_of_periods(spelt, label):
    assert respelt(spelt) == label


@pytest.mark.parametrize(
    ("above", "heading", "scale"),
    [
        ("Ventas por tienda (miles de €)", "Ventas", 1000),
        ("", "Omzet (x 1 000 euro)", 1000),
        ("", "Umsatz (Mio. EUR)", 10**6),
        ("Unit: EUR million,,30 June", "Sales", 10**6),
    ],
)
def test_scales_are_read_in_other_languages_and_from_captions(defined, above, heading, scale):
    definition, found, _ = defined(f"{above}\nShop,Year,{heading}\nA,2024,2\nA,2025,3\n")
    assert [measure.unit for measure in definition.measures.values()] == ["EUR"]
    assert sorted(found.values()) == [2 * scale, 3 * scale]


def test_no_unit_is_guessed_and_no_rate_or_balance_is_summed(defined):
    draw = random.Random(2).uniform
    header = ["day", "branch", "revenue", "deposits_usd", "Fee rate (%)", "exposure"]
    days = [date(2025, 1, 1) + timedelta(n) for n in range(90)]
    rows = [[day, branch, *(round(draw(2, 90), 2) for _ in range(4))] for day in days for branch in "ABC"]
    definition, _, said = defined(text_of([header, *rows]))
    assert definition.calendar.grain == "month"
    assert {name: (m.unit, m.aggregate, m.note) for name, m in definition.measures.items()} == {
        "revenue": ("count", "sum", "The source states no unit for revenue."),
        "deposits": ("USD", "closing", None),
    }
    assert "Fee rate (%)" in said
    assert "--balance says that they add up: exposure" in said


def test_a_workbooks_formats_give_units_and_its_notes_sheet_is_passed_over(defined, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    page = book.create_sheet("Data")
    page.append(["Rep", "Year", "Bookings", "Quota", "Attainment %"])
    for row in (["Ana", 2025, 910, 700, 1.3], ["Bo", 2025, 760, 400, 1.9], ["Cy", 2025, 810, 900, 0.9]):
        page.append(row)
    for column, style in zip("CDE", ("[$€-407]#,##0", "[$€-407]#,##0", "0%"), strict=True):
        for cell in page[column]:
            cell.number_format = style
    book.save(tmp_path / "reps.xlsx")
    definition, found, _ = defined(tmp_path / "reps.xlsx")
    assert [m.unit for m in definition.measures.values()] == ["EUR", "percent", "EUR"]
    assert definition.measures["bookings"].target == "quota"
    assert found["Bo", "2025", "attainment_percentage"] == 1.9


def test_an_exact_ratio_is_checked_within_the_places_that_a_run_keeps(defined):
    draw = random.Random(6).randint
    pairs = [(draw(100, 900), draw(901, 2000)) for _ in range(12)]
    rows = [[2010 + n, a, b, a / b] for n, (a, b) in enumerate(pairs)]
    definition, _, _ = defined(text_of([["Year", "Profit ($)", "Sales ($)", "Margin"], *rows]))
    [identity] = definition.sources["table"].identities
    assert (str(identity), definition.measures["margin"].unit) == (
        "Margin = Profit ($) / Sales ($)",
        "percent",
    )
    assert 1e-9 < identity.within < 1e-4


def test_equal_events_all_count_and_a_firm_called_total_is_no_total(defined):
    draw = random.Random(3)
    days = [date(2025, 1, 1) + timedelta(draw.randrange(90)) for _ in range(600)]
    rows = [[day, draw.choice(["Total Fitness", "Globex", "Initech"]), 9.5] for day in days]
    definition, found, said = defined(text_of([["Date", "Customer", "Amount (GBP)"], *rows, ["", "", 5700]]))
    assert sum(value for (_, when, _), value in found.items() if when) == 5700
    assert (definition.sources["table"].key, definition.subject.parent.rows) == ([], None)
    assert "Rows whose Date is empty are left out" in said


def test_a_log_without_figures_is_counted(defined):
    rows = [[f"T-{n}", date(2025, 1, 1) + timedelta(n // 5), ["Billing", "Tech"][n % 2]] for n in range(500)]
    assert sum(defined(text_of([["Ticket ID", "Date", "Team"], *rows]))[1].values()) == 500


def test_an_unlabelled_total_is_the_parent_and_becomes_a_check(defined):
    draw = random.Random(4).randint
    rows = [[name, *(draw(10_000, 90_000) for _ in range(3))] for name in ("Ash", "Elm", "Fir", "Oak")]
    rows.insert(1, ["Head Office", *(sum(column) for column in list(zip(*rows, strict=True))[1:])])
    definition, _, _ = defined(
        text_of([["Branch", *(f"{y} Deposits ($k)" for y in (2023, 2024, 2025))], *rows])
    )
    assert definition.subject.parent.rows["Branch"].one_of == ["Head Office"]
    assert definition.sources["table"].adds_up[0].total["Branch"].one_of == ["Head Office"]


def test_a_total_that_holds_members_since_closed_is_no_check(defined):
    draw = random.Random(7).randint
    rows = [[f"Branch {name}", *(draw(100_000, 900_000) for _ in range(3))] for name in "ABCDEFG"]
    total = ["Bank", *(sum(row[n] for row in rows) + 9000 * (3 - n) for n in (1, 2, 3))]
    header = ["Branch", *(f"{year} Deposits ($)" for year in (2023, 2024, 2025))]
    definition, _, _ = defined(text_of([header, total, *rows, ["Branch H", "", "", 0]]))
    assert definition.subject.parent.rows["Branch"].one_of == ["Bank"]
    assert not definition.sources["table"].adds_up


def test_namesakes_are_told_apart_by_their_codes_and_groups_are_parents(defined):
    stores = [
        ("01", "Mall", "North"),
        ("02", "Dock", "North"),
        ("10", "Mall", "South"),
        ("11", "Park", "South"),
    ]
    rows = [[*store, year, 137 * n + year] for n, store in enumerate(stores) for year in (2024, 2025)]
    definition, found, _ = defined(text_of([["Store ID", "Store", "Region", "Year", "Sales ($)"], *rows]))
    assert (definition.subject.name, definition.subject.parent.key) == ("Store", ["Region"])
    assert found["01", "2025", "sales"] == 2025


@pytest.mark.parametrize("seed", range(20))
def test_planted_identities_are_found_and_none_in_shuffled_columns(seed):
    draw = np.random.default_rng(seed)
    a, b, c, noise = draw.uniform(100, 9000, (4, draw.integers(12, 200)))
    table = np.round(np.column_stack([a, noise, b, c, a + b + c, a * noise]), 1)
    table[5, 4] += 50
    found = {(r.whole, r.parts, r.factor): r.broken for r in find_relations(table, [0.1] * 6)}
    assert found == {(4, (0, 2, 3), None): [5], (5, (0, 1), 1.0): []}
    assert find_relations(draw.permuted(table, axis=0), [0.1] * 6) == []

    members = np.round(draw.uniform(100, 9000, (30, 6)), 1)
    table = np.vstack([members[:12].sum(axis=0), members[:12], members[12:].sum(axis=0), members[12:]])
    assert {w.row: len(w.parts) for w in find_wholes(table, 0.1, []) if w.exact} == {0: 12, 13: 18}
    assert find_wholes(draw.permuted(table, axis=0), 0.1, []) == []


def test_an_existing_definition_is_kept_and_hostile_text_stays_text(tieout, write):
    table = write(
        "t.csv", 'Shop,Year,"Sales {x}: #1\n- y ($)"\n"a: {b}",2025,1\n"\x1b[2J",2025,2\nno,2025,4\n'
    )
    kept = write("kept.yaml", "mine")
    assert (tieout("init", table, "-o", kept).status, kept.read_text()) == (2, "mine")
    printed = tieout("init", table)
    assert "\x1b" not in printed.out
    assert figures(write("t.yaml", printed.out)).keys() >= {
        ("a: {b}", "2025", "sales_x_y"),
        ("no", "2025", "sales_x_y"),
    }


COLUMNS = {
    "Region": ["North", "South", "north", "Total", "", "全 省"],
    "Product": ["Tea", "Jam", "Tea Total", "All products"],
    "Store ID": ["01", "02", "3"],
    "Date": ["2025-01-31", "2025-02-28", "2025-03-03", "2025-03-04"],
    "Day": ["13/01/2025", "01/02/2025", "", "Total"],
    "Year": ["2024", "2025", "2025"],
    "Month": ["Jan", "Feb", "Dec"],
    "Currency": ["EUR", "EUR", "EUR", ""],
    "Indicator": ["Sales", "Budget", "Margin (%)", ""],
    "Amount in LC": ["5", "(7.25)", "1,200.50", "0"],
    "Sales ($)": ["1", "2", "3", "", "n/a"],
    "Budget": ["2", "3", "0"],
    "Rate %": ["5%", "12.5%", "-"],
    "Value": ["10", "20", "30"],
    "2024": ["100", "250", ""],
    "2025": ["120", "0", "370"],
    "余额（万元）": ["4", "9"],
    "": ["", "x", "1"],
}


@pytest.mark.parametrize("seed", range(4))
def test_any_table_gives_a_definition_that_loads_or_a_message(init, seed):
    draw, written = random.Random(seed), 0
    for _ in range(40):
        header = draw.sample(list(COLUMNS), draw.randint(2, 7))
        rows = [
            [f'"{draw.choice(COLUMNS[name])}"' for name in header] for _ in range(draw.choice([1, 2, 5, 30]))
        ]
        result, _ = init(table := text_of([header, *rows]))
        assert result.status in (0, 2), table
        assert "No definition could be worked out" not in result.err, table
        written += result.status == 0
    assert written >= 5


def published(tieout, exported, path, *options):
    summary = tieout("run", path, "--writer", "draft", "--json", *options).json
    assert summary["rejected"] == 0
    return {report["subject"]: report["text"] for report in exported("--definition", path.stem).values()}


def test_a_messy_file_and_a_warehouse_table_give_the_same_reports(tieout, exported, tmp_path):
    sheet = shops()
    # The profit of Airport's last month is wrong.
    sheet.rows[-1][5] = "1.00"
    messy = saving.redated(saving.titled(saving.marked(saving.european(sheet))), "%d.%m.%Y", "", "")
    saving.as_text(saving.untidy(messy), tmp_path / "shops.csv", "cp1252", ";")
    with sqlite3.connect(tmp_path / "shops.db") as database:
        pd.DataFrame(saving.objects(sheet)).to_sql("shops", database, index=False)
    database.close()
    reports = []
    for name, source in (
        ("file", [tmp_path / "shops.csv"]),
        ("table", [f"sqlite:///{tmp_path}/shops.db", "--table", "shops"]),
    ):
        said = tieout("init", *source, "-o", tmp_path / f"{name}.yaml").out
        assert "in 55 of 56 rows. It fails for" in said
        reports.append(published(tieout, exported, tmp_path / f"{name}.yaml"))
    assert reports[0] == reports[1]
    assert "Airport" not in reports[0]
    now, before = (float(sheet.rows[n][3]) for n in (-4, -52))
    assert f"{abs(now / before - 1):.1%}" in reports[0]["Côte Nord"]
    assert f"€{now:,.0f}" in reports[0]["Côte Nord"]


def test_a_ledger_is_summed_without_its_row_of_sums(tieout, exported, init):
    days = [date(2025, 1, 1) + timedelta(n // 3) for n in range(270)]
    rows = [[day, *(("", n) if n % 3 else (n, ""))] for n, day in enumerate(days, 1)]
    sums = ["", *(sum(row[place] or 0 for row in rows) for place in (1, 2))]
    _, path = init(text_of([["Date", "Paid out (£)", "Paid in (£)"], *rows, sums]))
    [text] = published(tieout, exported, path).values()
    for place in (1, 2):
        assert f"£{sum(row[place] or 0 for row in rows if row[0].month == 3):,}" in text


def test_a_table_of_games_gives_game_reports(tieout, exported, init):
    draw, teams, rows = random.Random(5), ["Otters", "Bears", "Hawks", "Wolves"], []
    for week in range(12):
        draw.shuffle(teams)
        day = (date(2025, 1, 4) + timedelta(7 * week)).strftime("%a %d %b %Y")
        rows += [[day, teams[n], draw.randint(0, 3), teams[n + 1], draw.randint(4, 6)] for n in (0, 2)]
    _, path = init(text_of([["Date", "Visitor", "Visitor Goals", "Home", "Home Goals"], *rows]))
    _, loser, conceded, winner, scored = rows[-1]
    texts = published(tieout, exported, path).values()
    assert any(text.startswith(winner) and loser in text and f"{scored}-{conceded}" in text for text in texts)


@pytest.mark.parametrize(
    ("table", "settings", "message"),
    [
        (
            "shop;year;sales\nA;2024;1.100\nA;2025;1.200\n",
            'delimiter: ";"',
            "'1.100' could be a decimal or a thousand. Set its decimal",
        ),
        ("shop;year;sales\nA;2024;1,5\n", 'delimiter: ";"', "Set its decimal: ','"),
        ("shop;year;sales\nA;2024;1\n", "", "set delimiter"),
        ("Our shops\nshop,year,sales\nA,2024,1\n", "", "set skip_rows"),
        ("shop,year,sales\nA,2024,1\nSource: us\n", "", "skip_footer"),
        (
            "shop,year,sales\nOld Town,2024,1\nOLD TOWN,2025,2\n",
            "",
            "only in letter case or spaces. Set recode",
        ),
        (
            "shop,year,sales,kind\nA,2024,1,ACTUAL\n",
            "where: {kind: Actual}",
            "'ACTUAL' under 'kind' differs from 'Actual'",
        ),
        ("shop,year,sales\nA,2024,$1\n", "", "marks"),
        ("shop,year,sales\nA,2024年,1\n", "", "dates"),
    ],
)
def test_a_written_definition_stops_with_the_cause_and_the_setting(tieout, write, table, settings, message):
    write("t.csv", table)
    definition = f"""
        name: t
        sources:
          t: {{file: t.csv, key: [shop, year], {settings}}}
        subject: {{key: shop, noun: shop}}
        calendar: {{grain: year, column: year}}
        measures:
          sales: {{column: sales, aggregate: sum, unit: USD}}
    """
    result = tieout("run", write("t.yaml", definition), "--writer", "draft")
    assert result.status == 2
    assert message in result.err
