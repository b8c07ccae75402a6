"""Sources of several files, split rows and fused headers read alike in a run and in a check."""

import pytest
from pydantic import ValidationError

from jobs.tables.files import open_files
from schemas.errors import DataError
from schemas.source import Source
from tieout import check

DEFINITION = r"""
name: trade
sources:
  routes:
    file: [north_*.csv, south_1.csv, north_1.csv]
    from_name: {coast: '(.+)_\d'}
    unpivot: {columns: '(?P<kind>Cargo|Fees) (\d{4})', period: year, empty: %s}
    split:
      - {columns: {port: From, amount: value}, values: {way: out}}
      - {columns: {port: To, amount: value}, values: {way: in}}
    recode: {port: {Ayr: Ayrton}}
    where: {coast: north}
    key: [From, To, kind, year, way]
subject: {key: port, noun: port}
calendar: {grain: year, column: year}
measures:
  exports: {column: amount, where: {kind: Cargo, way: out}, aggregate: sum, unit: USD}
  imports: {column: amount, where: {kind: Cargo, way: in}, aggregate: sum, unit: USD}
"""
HEADER = "From,To,Cargo 2023,Cargo 2024,Fees 2024\n"


@pytest.fixture
def tables(write):
    return [
        write("north_1.csv", HEADER + 'Ayr,Bude,100,"1,250.0",7\nAyr,Cove,40,,\n'),
        write("north_2.csv", HEADER + "Bude,Ayr,300,330,9\n"),
        write("south_1.csv", HEADER + "Ayr,Deal,5000,6000,1\n"),
    ]


def test_a_run_reads_the_shaped_rows(tieout, write, exported, tables):
    result = tieout("run", write("trade.yaml", DEFINITION % "no_row"), "--writer", "draft")
    assert result.status == 0, result.err
    reports = {report["subject"]: report["text"] for report in exported().values() if not report["overview"]}
    assert set(reports) == {"Ayrton", "Bude"}
    assert all("$1,250" in text and "$330" in text for text in reports.values())


@pytest.mark.parametrize(("empty", "known"), [("no_row", True), ("missing", False)])
def test_a_check_reads_the_same_rows(write, tables, empty, known):
    definition = write("trade.yaml", DEFINITION % empty)
    assert check("Ayrton's imports rose 10% to $330 in 2024.", tables, definition).ok
    assert not check("Ayrton's imports were $9 in 2024.", tables, definition).ok
    # With Cove's cell missing, Ayrton's exports are not known.
    assert check("Ayrton's exports were $1,250 in 2024.", tables, definition).ok == known


@pytest.mark.parametrize(
    ("second", "options", "message"),
    [
        ("id,2024\n2,5\n", {"file": "x*.csv"}, "does not exist"),
        ("code,2024\n2,5\n", {}, "differ in 'id'"),
        ("id,2024,2025\n2,5,6\n", {"unpivot": {"columns": r"\d+"}}, "differ in '2025'"),
        ("id,2024\n2,5\n", {"from_name": {"n": "a"}}, "does not fit the pattern of from_name.n"),
    ],
)
def test_files_that_do_not_fit_together_are_refused(write, tmp_path, second, options, message):
    write("a.csv", "id,2024\n1,4\n")
    write("b.csv", second)
    source = Source(**{"file": "*.csv", "key": [], **options})
    with pytest.raises(DataError, match=message):
        list(open_files(tmp_path, source.files, source).read(["id", "2024"]))


def test_the_rows_of_a_split_have_the_same_columns():
    with pytest.raises(ValidationError, match="same new columns"):
        Source(file="a.csv", key=[], split=[{"columns": {"a": "x"}}, {"values": {"b": 1}}])
