"""Tables that are easy to misread, each with what it must and must not support. Model-labelled."""

import cProfile
import pstats
from datetime import date, timedelta

import pandas as pd
import pytest

from schemas.errors import DataError
from tieout import check

SHOPS = "Shop,Sales\nAyr,120\nBude,90\nCove,30\n"
TOWNS = "City,Country,Sales,Price\nLille,France,60,4\nNice,France,20,6\nUlm,Germany,30,5\nJena,Germany,10,3\n"
QUARTERS = "Q1,Q2,Q3,Q4,Total\nOwls,28,22,15,20,85\nFoxes,20,24,27,22,93\n"

# Each table, with true sentences and then sentences that it does not support.
CASES = {
    **{
        f"forecast: {header}": (
            f"Item,{header}\nRevenue,160,200,260\nCosts,70,80,90\n{note}",
            [
                "Revenue was 200.",
                "Revenue rose 25% in 2024.",
                "Revenue is forecast to rise 30% to 260 in 2025.",
            ],
            ["Revenue was 260.", "Revenue was 260 in 2025.", "Revenue rose 30% in 2025."],
        )
        for header, note in [
            ("2023 Actual,2024 Actual,2025 Forecast", ""),
            ("2023A,2024A,2025E", ""),
            ("FY23,FY24,FY25F", ""),
            ("2023,2024,2025 (est.)", ""),
            ("2023,2024,2025*", "* Forecast\n"),
        ]
    },
    **{
        f"forecast in {name}": (table, ["Sales were 200."], ["Sales were 260 in 2025.", "Sales were 260."])
        for name, table in [
            ("a row", "Year,Sales\n2023,160\n2024,200\n2025E,260\n"),
            ("a column of kinds", "Year,Kind,Sales\n2023,Actual,160\n2024,Actual,200\n2025,Forecast,260\n"),
        ]
    },
    "forecast beside what happened": (
        "Item,2024 Actual,2024 Forecast,2025 Budget\nRevenue,200,190,230\nCosts,80,70,85\n",
        ["Revenue was 200.", "The revenue budget for 2025 is 230."],
        ["Revenue was 190 in 2024.", "Revenue was 230 in 2025."],
    ),
    "forecast in the title": (
        "Sales forecast\nShop,2025\nAyr,120\nBude,90\n",
        ["Ayr's sales are expected to be 120 in 2025."],
        ["Ayr's sales were 120 in 2025."],
    ),
    "an estimate that is no forecast": (
        "Item,2024\nPlan assets,30\nProjected obligation,40\n",
        ["The projected obligation was 40 in 2024."],
        [],
    ),
    "a date that is not the figures'": (
        "Shop,Opened,2023 Sales,2024 Sales\nAyr,1990-05-01,100,120\nBude,2001-07-09,80,90\n",
        ["Ayr's sales rose 20% in 2024."],
        ["Ayr's sales were 120 in 1990."],
    ),
    "forecast with no period": (
        "Shop,Costs,Forecast sales\nAyr,5,120\nBude,6,90\n",
        ["Ayr's forecast sales are 120."],
        ["Ayr's sales were 120."],
    ),
    "scale spares counts and amounts per share": (
        '"In millions, except per share",2024\nRevenue,$200\nStaff costs,40\nDiluted EPS,2.15\n'
        "Dividend per share,0.50\nEmployees,410\nStores,12\nNumber of patents,9\n",
        [
            "Staff costs were $40 million.",
            "Diluted EPS was $2.15.",
            "The dividend per share was $0.50.",
            "The company had 410 employees.",
            "The number of patents was 9.",
        ],
        ["Diluted EPS was $2.15 million.", "It had 410 million employees.", "It had 12 million stores."],
    ),
    "scale in the title, measures in columns": (
        "Results in $ millions\nYear,Revenue,EPS,Employees\n2024,200,2.15,410\n2023,150,1.95,400\n",
        ["Revenue was $200 million.", "EPS was $2.15.", "There were 410 employees."],
        ["EPS was $2.15 million."],
    ),
    "scale of a table of counts": (
        "In thousands,2024\nEmployment,410\nUnemployment,20\n",
        ["Employment was 410,000."],
        ["Employment was 410."],
    ),
    **{
        f"note: {note}": (f"{SHOPS}{note}\n", ["Ayr's sales were €120,000."], ["Ayr's sales were €120."])
        for note in (
            "All figures in thousands of euros",
            "Source: our books. Amounts are in EUR thousand.",
            "(€ thousand)",
            "单位：千欧元",
        )
    },
    "note on one column": (
        "Shop,Sales,Visitors\nAyr,120,15\nBude,90,11\nVisitors are in thousands.\n",
        ["Ayr had 15,000 visitors.", "Ayr's sales were 120."],
        ["Ayr's sales were 120,000."],
    ),
    "note that gives no unit": (
        f"{SHOPS}Excludes $5 million of refunds in the euro area.\n",
        ["Ayr's sales were $120."],
        ["Ayr's sales were $120 million."],
    ),
    "scale under the header": (
        "Item,2024\n(in $ thousands),\nRevenue,200\nEmployees,41\n",
        ["Revenue was $200,000.", "The company had 41 employees."],
        ["Revenue was $200."],
    ),
    **{
        f"fused unit: {header}": (
            SHOPS.replace("Sales", header),
            [f"Ayr's sales were {amount}."],
            ["Ayr's sales were $120.", "Ayr's sales were €120."],
        )
        for header, amount in [
            ("Sales (kEUR)", "€120,000"),
            ("Sales TEUR", "€120,000"),
            ("Sales (MEUR)", "€120 million"),
            ("Sales (M€)", "€120 million"),
            ("Sales (Mio. EUR)", "€120 million"),
            ("Sales (MSEK)", "SEK 120 million"),
            ("Sales (USDm)", "$120 million"),
            ("SalesUSDbn", "$120 billion"),
            ("sales_k", "120,000"),
            ("sales_m", "120 million"),
            ("sales_kusd", "$120,000"),
            ("Sales (in lakhs)", "12 million"),
            ("Sales (Rs crore)", "Rs 120 crore"),
        ]
    },
    **{
        f"unknown figure: {rows!r}": (
            rows,
            ["Ayr's sales were 120.", "Ayr's sales were higher than Bude's."],
            ["Ayr had the highest sales.", "Ayr accounted for 50% of sales.", "Deal's sales were 500."],
        )
        for rows in [
            *(f"{SHOPS}Deal,{cell}\n" for cell in ("500 (est.)", ">500", "500+", "n/a", "-", "")),
            SHOPS.replace("Bude", "Deal,\nBude"),
        ]
    },
    **{
        f"{label} row": (
            f"{SHOPS}{label},{figure}\n",
            [
                "Ayr had the highest sales.",
                "Cove had the third highest sales.",
                "Ayr accounted for 50% of sales.",
            ],
            ["Cove had the fourth highest sales."],
        )
        for label, figure in [
            ("Average", 80),
            ("Median", 90),
            ("Sum", 240),
            ("Group", 240),
            ("All shops", 240),
        ]
    },
    "small total": (
        "Shop,Sales\nCompany,12\nAyr,6\nBude,4\nCove,2\n",
        ["Ayr had the highest sales."],
        ["Ayr accounted for 25% of sales."],
    ),
    "average can be quoted": (f"{SHOPS}Average,80\n", ["Average sales were 80."], ["Total sales were 80."]),
    "currency column": (
        "Shop,Currency,Sales (thousands),Staff\nOsaka,JPY,900,4\nKobe,JPY,700,6\nReno,USD,80,9\n",
        ["Osaka's sales were ¥900,000.", "Reno's sales were $80,000.", "Reno had the most staff."],
        ["Osaka's sales were $900,000.", "Osaka had the highest sales."],
    ),
    "currencies as subjects": (
        "Currency,Reserves\nPeso,50\nRand,20\n",
        ["The peso had the highest reserves."],
        [],
    ),
    "groups": (
        TOWNS,
        [
            "Ulm had the highest sales in Germany.",
            "Lille had the highest sales.",
            "Sales in France totalled 80.",
            "France had the highest sales.",
            "Lille accounted for 75% of sales in France.",
            "Lille accounted for 50% of sales.",
        ],
        [
            "Ulm had the highest sales.",
            "Lille had the highest sales in Germany.",
            "Lille accounted for 50% of sales in France.",
            "France's price was 10.",
        ],
    ),
    "a group spelt in several ways": (
        TOWNS.replace("Nice,France,20", "Nice,FRANCE.,２０．０"),
        ["France's sales were 80."],
        ["France's sales were 60."],
    ),
    "a group with an unknown figure": (
        f"{TOWNS}Metz,France,n/a,5\n",
        ["Germany's sales were 40.", "Ulm had the highest sales in Germany."],
        ["France's sales were 80.", "Total sales were 120.", "Germany had the highest sales."],
    ),
    "players and teams": (
        "Player,Position,Team,PTS\nAl Reed,G,Owls,18\n"
        "Bo Marsh,F,Owls,26\nCy Dunn,G,Foxes,22\nEd Pike,C,Foxes,9\n",
        [
            "Reed scored 18 points for the Owls.",
            "Dunn led the Foxes with 22 points.",
            "The Owls scored 44 points.",
        ],
        ["Reed scored 18 points for the Foxes.", "Marsh led the Foxes with 26 points."],
    ),
    "another team's figures": (
        "Player,Team,PTS\nAl Reed,Owls,18\nBo Marsh,Owls,26\nCy Dunn,Nets,22\n",
        ["Reed scored 18 points for the Owls.", "Dunn of the Nets scored 22 points."],
        [
            "Reed scored 18 points for the Nets.",
            "Reed scored 22 points for the Nets.",
            "Reed scored 44 points for the Owls.",
            "Reed of the Nets scored 66 points.",
            "Marsh led the Nets with 26 points.",
        ],
    ),
    "two kinds of member": (
        "Region,Product,Sales\nNorth,Tea,12\nNorth,Jam,30\nSouth,Tea,25\nSouth,Jam,6\nEast,Tea,8\n",
        [
            "North's sales were 42.",
            "Tea sales were 45.",
            "North's tea sales were 12.",
            "Total sales were 81.",
        ],
        ["North's sales were 30.", "Tea sales were 25."],
    ),
    "measures in a column are not members": (
        "Region,Item,Amount\nNorth,Revenue,12\nNorth,Costs,30\nSouth,Revenue,25\nSouth,Costs,6\n",
        ["North's revenue was 12."],
        ["North's total was 42."],
    ),
    "line score": (
        f"Team,{QUARTERS}",
        [
            "The Foxes beat the Owls 93-85.",
            "The Foxes won by 8.",
            "The Owls led 50-44 at halftime.",
            "The Foxes scored 27 points in the third quarter.",
        ],
        [
            "The Owls won.",
            "The Foxes won the first quarter.",
            "The Foxes scored 93 points in the third quarter.",
        ],
    ),
    "line score by halves, with overtime": (
        ",1H,2H,OT,Final\nOwls,30,31,4,65\nFoxes,28,33,9,70\n",
        ["The Foxes beat the Owls 70-65 in overtime.", "The Owls led 30-28 at halftime."],
        ["The Foxes led at halftime."],
    ),
    "quarters' sales are no game": (
        f"Brand,{QUARTERS}",
        ["Owls had 15 in Q3.", "The total for Owls was 85."],
        ["Owls had 85 in Q4."],
    ),
    **{
        f"no years: {table!r}": (
            table,
            ["Sales rose 50% in January.", "Sales were 36."],
            ["Sales were 20.", "Sales fell in November."],
        )
        for table in (
            "Month,Sales\nNov,10\nDec,20\nJan,30\nFeb,36\n",
            "Month,Sales\nFeb,36\nJan,30\nDec,20\nNov,10\n",
            "Item,Nov,Dec,Jan,Feb\nSales,10,20,30,36\n",
        )
    },
    "time of day": (
        "Date,Price\n2026-03-02 16:00:00,50\n2026-03-03T16:00:00Z,55\n",
        ["The price rose 10% to 55 on March 3, 2026."],
        ["The price was 50 on March 3, 2026."],
    ),
    "no sum of percentages or balances": (
        "Month,Closing cash,Churn %\n2026-01,5,2\n2026-02,6,3\n2026-03,7,4\n",
        ["Closing cash was 7 in March."],
        ["Total closing cash was 18 in Q1 2026.", "Churn totalled 9% from January to March."],
    ),
    "decimals that are not in doubt": (
        "Shop,Score\nAyr,1.200\nBude,2\nCove,2.400\n",
        ["Ayr's score was 1.2."],
        [],
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_table_supports_only_what_it_says(write, name):
    table, true, unsupported = CASES[name]
    path = write("table.csv", table)
    verdicts = {text: check(text, path) for text in (*true, *unsupported)}
    assert [text for text, verdict in verdicts.items() if verdict.ok and verdict.claims] == true
    assert not [text for text in unsupported if verdicts[text].ok]


def test_a_point_that_may_group_thousands_is_refused(write):
    with pytest.raises(DataError, match=r"'1\.300' could be a decimal or a thousand"):
        check(
            "Bude had the highest sales.", write("table.csv", "Shop,Sales\nAyr,1.300\nBude,850\nCove,2.100\n")
        )


def test_a_spreadsheet_s_day_numbers_are_refused(write):
    with pytest.raises(DataError, match="45322 under 'Date'"):
        check("Sales rose.", write("table.csv", "Date,Sales\n45322,5\n45351,6\n"))


@pytest.mark.parametrize("zone", [None, "Asia/Tokyo"])
def test_a_frame_s_timestamps_are_their_days(zone):
    frame = pd.DataFrame({"Price": [50, 55]}, pd.date_range("2026-03-02 06:30", periods=2, tz=zone))
    assert check("The price rose 10% to 55 on March 3, 2026.", frame).ok
    assert not check("The price was 55 on March 2, 2026.", frame).ok


def test_a_group_s_own_row_in_another_table_is_not_replaced_by_a_sum(write):
    tables = [write("towns.csv", TOWNS), write("countries.csv", "Country,Sales\nFrance,500\nGermany,700\n")]
    assert check("France's sales were 500. Ulm had the highest sales in Germany.", tables).ok
    assert not check("France's sales were 80.", tables).ok


@pytest.mark.parametrize(
    "header",
    [
        lambda i: str(date(2000, 1, 1) + timedelta(i)),
        lambda i: f"{date(2000, 1, 1) + timedelta(i):%d/%m/%Y}",
        lambda i: f"Metric {i}",
        lambda i: f"Metric {i // 2}{' growth %' * (i % 2)}",
    ],
    ids=["days", "slashed days", "measures", "measures with growth"],
)
def test_work_grows_linearly_with_the_columns(write, header):
    def calls(columns):
        rows = [["Shop", *map(header, range(columns))], ["Ayr", *"7" * columns], ["Bude", *"8" * columns]]
        path = write("wide.csv", "\n".join(map(",".join, rows)))
        with cProfile.Profile() as profile:
            check("Ayr's Metric 7 was 7 on January 9, 2000.", path)
        return pstats.Stats(profile).total_calls

    calls(20)
    assert calls(1200) < 5 * calls(300)


def test_a_definition_s_parent_row_is_no_peer(write):
    definition = write(
        "shops.yaml",
        """
        name: shops
        sources: {sales: {file: sales.csv, key: [shop, year]}}
        subject: {key: shop, noun: shop, parent: {label: the chain, rows: {shop: Head Office}}}
        calendar: {grain: year, column: year}
        measures: {sales: {column: sales, aggregate: sum, unit: USD}}
        """,
    )
    table = write("sales.csv", "shop,year,sales\nHead Office,2025,400\nAyr,2025,200\nBude,2025,150\n")
    assert check("Ayr had the highest sales. Ayr accounted for 50% of sales.", table, definition).ok
    assert not check("Ayr had the second highest sales.", table, definition).ok
