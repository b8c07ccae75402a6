"""`tieout check` and `tieout.check`, as a user meets them."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import tieout as api

TABLE = (
    'Region,2025 sales ($ thousand),2026 sales ($ thousand)\nCôte,"1,100.5","1,210.0"\nInland,800.0,760.0\n'
)
TEXT = "Côte sales rose 10% to $1.21 million.\nInland sales fell 5% to $706,000."
COMPANY = Path(__file__).with_name("company.yaml")


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def outcome(text, tables, definition=None):
    return [(text[c.start : c.end], c.reason, c.expected) for c in api.check(text, tables, definition).claims]


def test_a_fault_is_underlined_with_the_right_value(tieout, save):
    text = save("note.txt", TEXT)
    result = tieout("check", text, "--table", save("sales.csv", TABLE))
    assert result.status == 1
    assert result.out.splitlines()[:5] == [
        f"{text}:2:25: contradicted (wrong_value): the figure is wrong",
        "  Inland sales fell 5% to $706,000.",
        "                          ^^^^^^^^ should be $760,000",
        "  = value { Inland ; sales ; 2026 }",
        "    Inland, sales, 2026 = 760,000 $",
    ]
    assert result.out.endswith("Rejected: 5 supported, 1 contradicted.\n")


def test_the_underline_allows_for_wide_characters(tieout, save):
    out = tieout("check", save("note.txt", "Inland收入为70万美元。"), "--table", save("sales.csv", TABLE)).out
    assert out.splitlines()[2] == f"  {' ' * 12}^^^^^^^^ should be 76万美元"


def test_json_gives_spans_reasons_and_proofs(tieout, save):
    found = tieout("check", save("note.txt", TEXT), "--table", save("sales.csv", TABLE), "--json").json
    growth = found["claims"][1]
    assert (found["ok"], growth["text"], growth["start"], growth["verdict"]) == (
        False,
        "10%",
        16,
        "supported",
    )
    assert growth["proof"]["cells"] == [["Côte", "sales", "2026"], ["Côte", "sales", "2025"]]


def test_several_tables_are_read_together(tieout, save):
    tables = save("sales.csv", TABLE), save("staff.csv", "Region,Staff 2026\nCôte,12\nInland,9\n")
    assert (
        tieout(
            "check", save("note.txt", "Inland had sales of $760,000 and 9 staff."), "--table", *tables
        ).status
        == 0
    )


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.encode("cp1252"),
        TABLE.encode("utf-16"),
        "Sales by region\n\n" + TABLE + "\nSource: our books\n",
        "Region;2025 sales ($ thousand);2026 sales ($ thousand)\nCôte;1.100,5;1.210,0\nInland;800,0;760,0\n",
        "Region\t2025 sales\t2026 sales\nCôte\t$1,100.5k\t$1,210.0k\nInland\t$800.0k\t$760.0k\n",
        "Sales ($'000),Côte,Inland\n2025,1100.5,800\n2026,1210,760\n",
        ",Sales ($ thousand),\nRegion,2025,2026\nCôte,1100.5,800\n".replace(
            "800\n", "1210\nInland,800,760\n"
        ),
        "Region,Year,Sales,Unit\nCôte,2025,1100.5,$ thousand\nCôte,2026,1210,$ thousand\n"
        "Inland,2025,800,$ thousand\nInland,2026,760,$ thousand\n",
    ],
)
def test_a_table_gives_the_same_however_it_is_saved(save, content):
    assert outcome(TEXT, save("other.csv", content)) == outcome(TEXT, save("clean.csv", TABLE))


def test_data_frames_and_parquet_give_the_same(save, tmp_path):
    frame = pd.read_csv(path := save("clean.csv", TABLE), thousands=",")
    frame.to_parquet(tmp_path / "sales.parquet")
    for table in (frame, frame.set_index("Region"), [tmp_path / "sales.parquet"]):
        assert outcome(TEXT, table) == outcome(TEXT, path)


def test_a_workbook_is_read():
    assert outcome("Inland sales were $760,000.", Path(__file__).with_name("sales.xlsx")) == [
        ("$760,000", "matches", None)
    ]


@pytest.mark.parametrize(
    "text", ["Côte sales rose\r\n10%  to $1.21\nmillion.", "- **Côte** sales rose 10% to $1.21\u00a0million"]
)
def test_a_text_gives_the_same_however_it_is_typed(save, text):
    found = outcome(text, save("clean.csv", TABLE))
    assert [(" ".join(said.split()), reason) for said, reason, _ in found] == [
        (s, "matches") for s in ("rose", "10%", "$1.21 million")
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Region;Sales\nCôte;1.100\nInland;1.200\n", "could be a decimal or a thousand"),
        ("Day,Sales\n01/02/2026,1\n02/03/2026,2\n", "day first or month first"),
        ("Region,Sales\nCôte,1,100\nInland,800\n", "3 values under 2 columns"),
        ("Region,Manager\nCôte,Ana\n", "no column of numbers"),
        ("", "is not a table"),
    ],
)
def test_a_table_in_doubt_is_refused_with_the_cause(tieout, save, content, message):
    result = tieout("check", save("note.txt", TEXT), "--table", save("sales.csv", content))
    assert result.status == 2
    assert message in result.err


def test_rounded_cells_allow_what_their_rounding_does(save):
    table = save("parts.csv", "Part,Cost ($ million)\nHull,1.2\nMast,2.4\n")
    sums = ("3.4", "3.5", "3.6", "3.7", "3.8")
    assert [n for n in sums if api.check(f"Hull and Mast cost ${n} million together.", table).ok] == [
        "3.5",
        "3.6",
        "3.7",
    ]


def test_a_definition_adds_meaning(save):
    table = save(
        "filings.csv",
        "id,name,quarter,revenue,net_income,cash,debt,spending,cash_flow,cover,late,staff\n"
        "A,Acme,2025-Q2,80,8,1,1,1,1,1,0,5\nA,Acme,2026-Q2,100,-5,1,1,1,1,0.5,0,5\n"
        "B,Bolt,2026-Q2,200,9,1,1,1,1,2,0,5\n",
    )
    text = (
        "Acme's sales rose 25% and its margin was -5%. Its ratio was 0.5, below the limit of 1. "
        "Bolt had the highest revenue."
    )
    assert api.check(text, table, COMPANY).ok
    assert not api.check(text, table).ok
    assert outcome("Bolt's revenue was €200.", table, COMPANY) == [("€200", "wrong_unit", "$200")]


def test_a_definition_lends_its_synonyms_to_any_table(save):
    table = save("other.csv", "Item,2026\ncover,0.52\nlate,0.07\n")
    assert api.check("The 90-day arrears rate was 7%.", table, COMPANY).ok
    assert not api.check("The 90-day arrears rate was 7%.", table).ok


def test_checking_loads_neither_spark_nor_a_model_nor_arrow(save):
    heavy = {"pyspark", "torch", "pyarrow", "pandas"}
    program = f"import sys, tieout; tieout.check('x', sys.argv[1]); print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program, save("t.csv", TABLE)]) == b"set()\n"


def test_the_smallest_fall_must_be_a_fall(tieout, write):
    table = write("moves.csv", "Region,2025 sales,2026 sales\nCoast,100,150\nInland,80,76\nNorth,50,45\n")
    for text, status in (("Coast had the smallest fall", 1), ("Coast had the largest rise", 0)):
        assert tieout("check", write("note.txt", f"{text} in sales."), "--table", table).status == status
