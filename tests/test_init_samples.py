"""init on the public tables, as they were saved."""

import csv
import os
import random
import re
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

from jobs.settings import load_settings
from jobs.store import reading
from jobs.store.database import Database
from jobs.tables.grid import read_grid
from jobs.tables.numbers import plain_number
from schemas.load import load_definition
from tests.saving import NUMBER, WAYS, Sheet, figures

pytestmark = pytest.mark.examples


def rows_of(path, skip=0, encoding="utf-8-sig", delimiter=","):
    with path.open(encoding=encoding, newline="") as file:
        lines = csv.reader(file.readlines()[skip:], delimiter=delimiter, skipinitialspace=True)
        header, *rows = ([cell.strip() for cell in line] for line in lines)
    return [dict(zip(header, row, strict=False)) for row in rows if len(row) > 2 or len(header) == 2]


def across(who, scale=1, heading="{}", keep=lambda row: True, **saved):
    """For a table with a column for each period."""

    def cells(path, period):
        column = heading.format(period.replace("-", ":"))
        for row in filter(keep, rows_of(path, **saved)):
            if re.fullmatch(r"-?[\d.,]*\d", row.get(column, "")):
                yield row[who].removesuffix(" *"), Decimal(row[column].replace(",", "")) * scale

    return cells


def labour(path, period):
    rows = openpyxl.load_workbook(path, read_only=True).active.values
    return ((row[1], Decimal(str(row[9])) / 100) for row in rows if str(row[2]) == period)


def districts(path, period):
    for row in rows_of(path, 8, delimiter=";"):
        people = row["Bevölkerung am 31.12.2019 - Insgesamt (in 1000)"]
        if int(row["Wahlkreis-Nr."]) < 900:
            yield row["Land"], Decimal(people.replace(".", "").replace(",", ".")) * 1000


def financials(path, period):
    for row in rows_of(path):
        if f"{row['Year']}-{row['Month Number']:0>2}" == period:
            yield row["Country"], Decimal(re.sub("[$,]", "", row["Sales"]))


def football(path, period):
    for row in (row for row in rows_of(path) if row["Date"] == period):
        yield from ((row[f"{side}Team"], Decimal(row[f"FT{side[0]}G"])) for side in ("Home", "Away"))


def basketball(path, period):
    return ((row["teamAbbr"], Decimal(row["teamPTS"])) for row in rows_of(path) if row["gmDate"] == period)


def oil(path, period):
    return (("Brent Daily", Decimal(row["Price"])) for row in rows_of(path) if row["Date"] == period)


def filings(path, period):
    rows = (row for row in rows_of(path) if f"{row['fiscal_year']}-{row['period_focus']}" == period)
    return {row["symbol"]: Decimal(row["revenues"]) for row in rows if row["revenues"]}.items()


def is_real(row):
    return row["LineCode"] == "1"


class Sample(NamedTuple):
    cells: object
    """Gives the main measure's cells for a period, each with its subject, straight from the file."""
    answers: tuple = ()
    """To the one question that it asks."""
    titles: tuple = ()
    """What its titles say, for a copy that has lost them."""
    run: tuple = ()


SAMPLES = {
    "as_saved/API_NY.GDP.MKTP.CD_DS2_en_csv_v2.csv": Sample(across("Country Name", skip=4)),
    "as_saved/BEA_Table.csv": Sample(
        across("GeoName", 1000, skip=3), ("--unit", "USD thousands"), ("--measure", "GDP")
    ),
    "as_saved/BLS_staadata.xlsx": Sample(labour),
    "as_saved/CAGDP1__ALL_AREAS_2001_2019.csv": Sample(
        across("GeoName", 1000, keep=is_real, encoding="cp1252")
    ),
    "as_saved/Financials.csv": Sample(financials, run=("--from", "2014-11", "--to", "2014-12")),
    "as_saved/btw21_strukturdaten.csv": Sample(districts, ("--period", "2019")),
    "as_saved/分省年度数据_GBK.csv": Sample(
        across("地区", heading="{}年", skip=3, encoding="gbk"),
        (),
        ("--measure", "商品房平均销售价格(元/平方米)"),
    ),
    "as_saved/分省年度数据_新版.csv": Sample(
        across("地区", 10**8, "{}年", skip=2), ("--measure", "地区生产总值", "--unit", "亿元")
    ),
    "tables/bank_branches/chase.csv": Sample(
        across("State", 1000, "{} Deposits", lambda row: row["Main Office"] == "0"),
        ("--unit", "USD thousands"),
    ),
    "tables/china_provinces/地区生产总值.csv": Sample(
        across("地区", 10**8, "{}年", skip=3, encoding="gbk"), (), ("--measure", "地区生产总值(亿元)")
    ),
    "tables/county_budget/cook_county_budget_raw.csv": Sample(
        across("Fund", heading="Expenditures {}"), ("--unit", "USD"), run=("--from", "2014", "--to", "2016")
    ),
    "tables/football_leagues/premier-league_2425.csv": Sample(football),
    "tables/market_daily/brent-daily.csv": Sample(oil, run=("--from", "2020-04-01", "--to", "2020-04-30")),
    "tables/nba_2017_18/2017-18_teamBoxScore.csv": Sample(basketball),
    "tables/sec_quarterly/reports_2015_2017.csv": Sample(filings),
    "tables/us_state_gdp/SQGDP1__ALL_AREAS_2005_2023.csv": Sample(across("GeoName", 10**6, keep=is_real)),
}
# Larger tables are rewritten from their first rows.
MOST_ROWS = 720


@pytest.fixture
def data():
    return Path(os.environ["TIEOUT_DATA"])


@pytest.fixture
def init(tieout, tmp_path):
    def run(table, *options):
        result = tieout("init", table, "-o", tmp_path / "first.yaml", "--force", *options)
        assert result.status == 0, result.err
        return tmp_path / "first.yaml", result.out

    return run


def test_every_file_is_tried(data):
    assert {f"as_saved/{path.name}" for path in (data / "as_saved").iterdir()} - set(SAMPLES) == {
        "as_saved/SOURCE.txt"
    }
    folders = {path.name for path in (data / "tables").iterdir()} - {"small_published"}
    assert folders <= {Path(name).parent.name for name in SAMPLES}


@pytest.mark.parametrize("name", SAMPLES)
def test_reports_are_published_unedited_and_agree_with_the_file(tieout, init, data, name):
    sample = SAMPLES[name]
    if sample.answers:
        asked = tieout("init", data / name)
        assert (asked.status, asked.err.count("?")) == (2, 1)
        assert all(option in asked.err for option in sample.answers[::2])
    path, _ = init(data / name, *sample.answers)
    assert tieout("run", path, "--writer", "draft", "--json", *sample.run).json["rejected"] == 0

    lead, found = next(iter(load_definition(path).definition.measures)), {}
    for version in reading.published(Database.open(load_settings()), reading.Search()):
        report, evidence = version.report, version.report.evidence
        names = {e.id: e.name for e in evidence.entities if e.level in ("subject", "team")}
        for cell in evidence.cells if "@overview" not in report.id else ():
            if cell.who in names and (cell.what, cell.when) == (lead, "now"):
                found[evidence.periods["now"].label, names[cell.who]] = cell.value
    expected = Counter()
    for period in {period for period, _ in found}:
        for who, value in sample.cells(data / name, period):
            expected[period, who] += value
    assert len(found) >= 10
    assert found == pytest.approx({address: expected[address] for address in found}, rel=Decimal("1e-12"))


def clean_sheet(path):
    """The table that a definition reads, with plain numbers, and whether that is all of it."""
    definition = load_definition(path).definition
    source = definition.sources["table"]
    grid = read_grid(Path(source.file), source)
    columns = {c for measure in definition.measures.values() for c in source.origins([measure.column or ""])}
    columns |= {*(source.unpivot.copies(grid.header) if source.unpivot else ())}
    columns |= {column for identity in source.identities for column in identity.columns}
    mark = re.compile(rf"-?[\d.]+\{source.decimal or '.'}\d+")
    columns |= {
        name
        for i, name in enumerate(grid.header)
        if any(mark.fullmatch(row[i]) for row in grid.rows[:MOST_ROWS])
    }
    numbers = [i for i, name in enumerate(grid.header) if name in columns]
    key = source.origins(definition.subject.key)
    names = grid.header.index(key[0]) if key and key[0] in grid.header else 0

    def plain(cell, _):
        number = plain_number(cell, source.decimal or ".", source.marks)
        return number if NUMBER.fullmatch(number) else ""

    return Sheet(grid.header, grid.rows[:MOST_ROWS], numbers, names).changed(plain), len(
        grid.rows
    ) <= MOST_ROWS


@pytest.mark.parametrize("name", SAMPLES)
def test_a_rewritten_file_gives_the_same_figures(init, data, tmp_path, monkeypatch, name):
    monkeypatch.setattr("jobs.tables.grid.MAX_CELLS", 2_000_000)
    sample = SAMPLES[name]
    path, _ = init(data / name, *sample.answers)
    original, (sheet, is_whole) = figures(path), clean_sheet(path)
    results = {}
    for way, save in WAYS.items():
        (copy := tmp_path / way / Path(name).with_suffix(Path(way).suffix).name).parent.mkdir()
        save(sheet, copy)
        decimal = ("--decimal", ",") if way == "european.csv" else ()
        results[way] = figures(init(copy, *sample.answers, *sample.titles, *decimal)[0])
    assert [way for way, found in results.items() if found != results["tabs.tsv"]] == []
    assert len(results["tabs.tsv"]) >= 10
    # A copy has lost the note that explains a name's asterisk.
    assert (
        not is_whole
        or {(who.removesuffix(" *"), *rest): n for (who, *rest), n in results["tabs.tsv"].items()} == original
    )


def test_states_add_up_to_regions_only_in_current_dollars(init, data):
    path, said = init(data / "tables/us_state_gdp/SQGDP1__ALL_AREAS_2005_2023.csv")
    assert "In current-dollar GDP, other rows add up to Southeast" in said
    assert "In real GDP, the rows do not add up" in said
    [check] = load_definition(path).definition.sources["table"].adds_up
    assert (list(check.per), len(check.total["GeoName"].one_of)) == (["Region", "period"], 8)
    assert check.where["Description"].one_of[0].startswith("Current-dollar")


def test_main_office_is_the_banks_total(init, data):
    path, _ = init(data / "tables/bank_branches/chase.csv", "--unit", "USD thousands")
    definition = load_definition(path).definition
    assert definition.subject.parent.rows["Branch Number"].one_of == ["0"]
    # In earlier years it also holds branches that have since closed.
    assert not definition.sources["table"].adds_up


@pytest.mark.parametrize(
    ("name", "identity"),
    [
        ("as_saved/Financials.csv", "Profit = Sales - COGS"),
        (
            "tables/nba_2017_18/2017-18_teamBoxScore.csv",
            "teamPTS = teamPTS1 + teamPTS2 + teamPTS3 + teamPTS4",
        ),
    ],
)
def test_an_identity_is_found_but_not_in_shuffled_columns(init, data, tmp_path, name, identity):
    def identities(table):
        return list(map(str, load_definition(init(table)[0]).definition.sources["table"].identities))

    assert any(found.startswith(identity) for found in identities(data / name))
    rows, shuffle = rows_of(data / name), random.Random(0).shuffle
    for column in (
        c
        for c in rows[0]
        if re.fullmatch(r"[-$(),.\d ]+", rows[0][c]) and c not in ("Year", "Month Number", "gmDate")
    ):
        shuffle(cells := [row[column] for row in rows])
        rows = [row | {column: cell} for row, cell in zip(rows, cells, strict=True)]
    with (tmp_path / "shuffled.csv").open("w", newline="") as file:
        csv.writer(file).writerows([rows[0], *(row.values() for row in rows)])
    assert identities(tmp_path / "shuffled.csv") == []
