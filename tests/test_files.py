import re
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from jobs.spark.columns import NUMBER
from jobs.tables.files import open_file
from jobs.tables.table import plain_numbers
from schemas.errors import DataError
from schemas.source import Source

CLEAN = "id,name\n007,Café\n2,B\n"
ROWS = [{"id": "007", "name": "Café"}, {"id": "2", "name": "B"}]


def read(path, **options):
    table = open_file(path, Source(file=str(path), key=[], **options))
    return [row for batch in table.read(table.header) for row in batch.to_pylist()]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLEAN.encode("utf-8-sig"), {}),
        (CLEAN.replace("\n", "\r\n").encode(), {}),
        (CLEAN.replace("\n", "\r").encode(), {}),
        (CLEAN.replace("\n", ",\n,,\n\n").encode(), {}),
        (' id , name\n "007", "Café"\n2,B'.encode(), {}),
        (CLEAN.encode("utf-16"), {"encoding": "utf-16"}),
        (CLEAN.replace(",", ";").encode(), {"delimiter": ";"}),
        (f"Title\n\n{CLEAN}Source: us,\n\n".encode(), {"skip_rows": 2, "skip_footer": 1}),
        (CLEAN.partition("\n")[2].encode(), {"header": ["id", "name"]}),
    ],
)
def test_saved_forms_read_as_the_clean_file(tmp_path, content, options):
    (tmp_path / "t.csv").write_bytes(content)
    assert read(tmp_path / "t.csv", **options) == ROWS


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (CLEAN.encode("cp1252"), {}, "set the source's encoding"),
        (f"{CLEAN}3\n".encode(), {}, "line 4: 1 values under 2 columns"),
        (f"{CLEAN}3,1,234\n".encode(), {}, "line 4: 3 values under 2 columns"),
        (f'{CLEAN}3,"open\n4,D\n'.encode(), {}, "line 4: unexpected end of data"),
        (CLEAN.encode(), {"skip_footer": 1}, "would drop a row of data"),
    ],
)
def test_doubtful_files_are_refused_with_the_cause(tmp_path, content, options, message):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(DataError, match=message):
        read(tmp_path / "t.csv", **options)


def test_parquet_values_arrive_exactly(tmp_path):
    columns = {"exact": [Decimal("12345678901234567.89"), None], "float": [0.1, float("nan")]}
    pq.write_table(pa.table(columns), tmp_path / "t.parquet")
    assert read(tmp_path / "t.parquet") == [
        {"exact": "12345678901234567.89", "float": "0.1"},
        {"exact": None, "float": None},
    ]


@pytest.mark.parametrize(
    ("typed", "decimal", "plain"),
    [
        ("(1,350.25)", None, "-1350.25"),
        ("40.75-", None, "-40.75"),
        ("\N{MINUS SIGN}4", None, "-4"),
        ("1,234,567", None, "1234567"),
        ("1,234", ".", "1234"),
        ("1,234", ",", "1.234"),
        ("1.234", ",", "1234"),
        ("1\N{NO-BREAK SPACE}234,5", ",", "1234.5"),
    ],
)
def test_typed_numbers(typed, decimal, plain):
    assert plain_numbers(pa.array([typed, None]), decimal).to_pylist() == [plain, None]


@pytest.mark.parametrize(
    ("typed", "decimal"), [("1,234", None), ("1,23", "."), ("1.5", ","), ("12²", None), ("(NA)", None)]
)
def test_doubtful_numbers_are_not_made_plain(typed, decimal):
    assert plain_numbers(pa.array([typed]), decimal)[0].as_py().startswith(typed)
    assert not re.match(NUMBER, plain_numbers(pa.array([typed]), decimal)[0].as_py())
