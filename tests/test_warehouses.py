"""Every route to a warehouse gives the same exact values, and keeps its password to itself."""

import json
import os
import re
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from urllib.parse import quote

import duckdb
import pytest
import sqlalchemy as sa
import yaml
from pydantic import ValidationError

from jobs.parquet import dataset
from jobs.pipeline import run_stage
from jobs.run import Run, Selection
from jobs.settings import Settings
from jobs.sources import connections
from jobs.sources.spark_tables import jdbc_address
from jobs.spark.session import spark_session
from schemas.errors import DataError, UsageError
from schemas.load import load_definition
from schemas.run import Span
from schemas.source import Source
from tests.warehouses import PASSWORD, POSTGRES_JAR, mariadb_server

ODD = "net; drop table x -- 100%"
NAME = "O'Brien 山西"
AMOUNT = "1234567890123456789.123456789"
COLUMNS = {"shop": "varchar(40)", "day": "date", "amount": "decimal(38,9)", ODD: "double precision"}
TIMES = "'2026-04-01 07:40:00.000123%s', '2026-03-31 23:40:00.5'"
ROWS = [
    f"('O''Brien 山西', '2026-03-31', {AMOUNT}, 0.1, {TIMES}, 1)",
    "('tiny', '2026-03-30', -0.000000001, NULL, NULL, NULL, 1)",
    "('undated', NULL, 0, NULL, NULL, NULL, 1)",
    *(
        f"('edge', '{day}', 0, NULL, NULL, NULL, 1)"
        for day in ("2025-12-31", "2026-01-01", "2026-05-31", "2026-06-01")
    ),
]
SPAN = Span(start=date(2026, 1, 1), end=date(2026, 5, 31), margin=timedelta(60))


def statements(instant, wall, offset="+08"):
    types = COLUMNS | {"seen": instant, "wall": wall, "unused": "int"}
    columns = ", ".join(f'"{name}" {kind}' for name, kind in types.items())
    return [
        f'CREATE TABLE "Sales" ({columns})',
        f'INSERT INTO "Sales" VALUES {", ".join(ROWS).replace("%s", offset)}',
    ]


def execute(url, *texts):
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        for text in texts:
            connection.execution_options(no_parameters=True).exec_driver_sql(text)


@pytest.fixture(scope="module")
def mariadb():
    with mariadb_server() as place:
        url = f"mariadb+pymysql://reader:{quote(PASSWORD, safe='')}@{place}"
        execute(url, "SET sql_mode = 'ANSI_QUOTES'", *statements("timestamp(6) NULL", "datetime(6)", ""))
        yield place


@pytest.fixture
def define(write, monkeypatch):
    monkeypatch.setenv("SECRET", PASSWORD)

    def defined(**source):
        fields = {
            "name": "test",
            "sources": {
                "sales": {"table": "Sales", "key": ["shop", "day", "seen", "wall"], "volume": {}, **source}
            },
            "subject": {"key": "shop", "noun": "shop"},
            "calendar": {"grain": "month", "column": "day"},
            "measures": {
                name: {"column": column, "aggregate": "sum", "unit": "USD"}
                for name, column in (("revenue", "amount"), ("profit", ODD))
            },
        }
        return write("test.yaml", yaml.safe_dump(fields))

    return defined


def started(path):
    run = Run.start(load_definition(path), Selection(), Settings())
    run.pin(span=SPAN)
    return run


def extracted(path):
    run_stage(run := started(path), "extract")
    return run


def assert_exact(run):
    rows = dataset(run.path("snapshot", "sales.parquet")).to_table().to_pylist()
    assert {row["day"] for row in rows} == {"2026-01-01", "2026-03-30", "2026-03-31", "2026-05-31", None}
    assert run.outcome("extract").counts == {"sales": 7}
    rows = {row["shop"]: row for row in rows}
    row = rows[NAME]
    assert "unused" not in row
    assert (row["amount"], row[ODD]) == (AMOUNT, "0.1")
    assert (rows["tiny"]["amount"], rows["tiny"]["seen"], rows["tiny"][ODD]) == ("-0.000000001", None, None)
    assert Decimal(rows["undated"]["amount"]) == 0
    assert datetime.fromisoformat(row["seen"]) == datetime(2026, 3, 31, 23, 40, 0, 123, UTC)
    assert datetime.fromisoformat(row["wall"]) == datetime(2026, 3, 31, 23, 40, 0, 500000)


def assert_secret(home, *texts):
    kept = [path.read_bytes() for path in home.rglob("*") if path.is_file()]
    assert kept and not any(b"s3cr" in content for content in (*kept, *map(str.encode, texts)))


def test_postgresql(define, postgres_url):
    execute(postgres_url, *statements("timestamptz", "timestamp"))
    sent = []

    def note(connection, cursor, text, *rest):
        sent.append(text)

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        assert_exact(extracted(define(url=postgres_url, table="public.Sales")))
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert any("day >= " in text for text in sent) and not any("2026" in text for text in sent)


def test_mariadb(define, mariadb, home, monkeypatch):
    host, port, schema = mariadb.replace("/", ":").split(":")
    fields = {"host": host, "port": int(port), "schema": schema, "login": "reader", "password": PASSWORD}
    monkeypatch.setenv("AIRFLOW_CONN_SHOP", json.dumps({"conn_type": "mysql", **fields}))
    assert_exact(extracted(define(connection="shop")))
    assert_exact(extracted(define(url=f"mariadb://reader:${{SECRET}}@{mariadb}")))
    assert_secret(home)


def test_a_failure_shows_no_password(tieout, define, mariadb, home):
    for url, status, message in (
        (f"mariadb://nobody:${{SECRET}}@{mariadb}", 3, "Access denied"),
        (f"mariadb://{mariadb}?user=nobody&password=${{SECRET}}", 3, "Access denied"),
        (f"mariadb://reader:${{SECRET}}@{mariadb}?colour=red", 2, "colour"),
        (f"nosuchdb://reader:${{SECRET}}@{mariadb}", 2, "dialect for nosuchdb"),
        (f"mariadb://reader:{PASSWORD}@{mariadb}", 2, "holds a password"),
    ):
        result = tieout("run", define(url=url), "--writer", "draft")
        assert (result.status, message in result.err) == (status, True), result.err
        assert_secret(home, result.out, result.err)


def test_duckdb(define, tmp_path):
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        for text in statements("timestamptz", "timestamp"):
            connection.execute(text)
        connection.execute(f"""UPDATE Sales SET "{ODD}" = 'nan' WHERE shop = 'tiny'""")
    assert_exact(extracted(define(url="duckdb:///shop.duckdb")))
    with pytest.raises(DataError, match="Did you mean 'Sales'"):
        extracted(define(url="duckdb:///shop.duckdb", table="Sale"))
    with pytest.raises(DataError, match="does not exist"):
        extracted(define(url="duckdb:///other.duckdb"))


def test_a_spark_catalog(define, tmp_path):
    path = define(catalog="spark_catalog", table="default.sales")
    with spark_session(started(path)) as spark:
        with pytest.raises(DataError, match="no usable table"):
            extracted(path)
        types = COLUMNS | {"shop": "string", ODD: "double", "seen": "timestamp", "wall": "timestamp_ntz"}
        select = ", ".join(f"col{i}::{kind} AS `{name}`" for i, (name, kind) in enumerate(types.items(), 1))
        values = ", ".join(ROWS).replace("%s", "+08").replace("''", "\\'")
        rows = spark.sql(f"SELECT {select}, col7 AS unused FROM VALUES {values}")
        rows.write.saveAsTable("sales", path=str(tmp_path / "sales"))
        try:
            assert_exact(extracted(path))
        finally:
            spark.sql("DROP TABLE sales")


EXTRACT = """
import sys
from jobs.pipeline import run_stage
from jobs.run import Run
from jobs.settings import Settings
from schemas.errors import TieoutError
for folder in sys.argv[1:]:
    try:
        run_stage(Run.open(folder, Settings()), "extract")
    except TieoutError as error:
        print(error)
"""


@pytest.mark.slow
def test_postgresql_through_jdbc(define, postgres_url, write, tmp_path, home, monkeypatch):
    # Each row says which query fetched it.
    view = 'SELECT *, md5(current_query()) AS part FROM "Sales"'
    execute(postgres_url, *statements("timestamptz", "timestamp"), f"CREATE VIEW parts AS {view}")
    place = postgres_url.partition("@")[2]
    monkeypatch.setenv("AIRFLOW_CONN_SHOP", f"postgres://tieout:{quote(PASSWORD, safe='')}@{place}")
    url, by_day = f"jdbc:postgresql://{place}?user=tieout&password=${{SECRET}}", {"column": "day", "count": 3}
    good = [
        started(define(url=url)),
        started(define(connection="shop", partitions={"column": "amount", "count": 2})),
        started(define(url=url, partitions={"column": "seen", "count": 2})),
        started(define(url=url, table="parts", partitions=by_day, key=["shop", "seen", "wall", "part"])),
    ]
    bad = [
        started(define(url=url.replace("user=tieout", "user=nobody"))),
        started(define(url=url, driver="no.such.Driver")),
        started(define(url=url, table="Missing")),
        started(define(url=url, partitions={"column": "shop", "count": 2})),
    ]
    write("spark-defaults.conf", f"spark.jars {POSTGRES_JAR}\n")
    # A new process, since jars and the time zone are fixed when Spark starts.
    result = subprocess.run(
        [sys.executable, "-c", EXTRACT, *(str(run.folder) for run in (*good, *bad))],
        env=os.environ | {"SPARK_CONF_DIR": str(tmp_path), "TZ": "America/Los_Angeles"},
        capture_output=True,
        text=True,
        timeout=900,
    )
    errors = result.stdout.splitlines()
    expected = [
        'role "nobody" does not exist',
        "spark.jars",
        '"Missing" does not exist',
        "needs numbers or dates",
    ]
    assert len(errors) == 4 and all(map(str.__contains__, errors, expected)), result.stdout + result.stderr
    for run in good:
        assert_exact(run)
    assert len(dataset(good[-1].path("snapshot", "sales.parquet")).to_table()["part"].unique()) == 3
    assert_secret(home, result.stdout, result.stderr)


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:a/b@db/x",
        "postgresql://me@corp:word@db/x",
        "postgresql://me:${HALF}word@db/x",
        "postgresql://:word@db/x",
        "mssql+pyodbc:///?odbc_connect=UID%3Dme%3BPWD%3Dword",
        "jdbc:sqlserver://db;user=me;Password=word",
        "jdbc:oracle:thin:me/word@db:1521/x",
        "trino://me@db/x?access_token=word",
    ],
)
def test_a_typed_password_is_refused(url):
    with pytest.raises(ValidationError, match="holds a password"):
        Source(url=url, table="t", key=[])
    assert Source(url=re.sub(r"a/b|(\$\{HALF\})?(?<!Pass)word", "${A}", url), table="t", key=[])


@pytest.mark.parametrize(
    ("url", "bare"),
    [
        ("postgresql+psycopg://me:p%40ss@db/x?ssl=true", "jdbc:postgresql://db/x?ssl=true"),
        ("jdbc:sqlserver://db;password=p%40ss;user=me", "jdbc:sqlserver://db;user=me"),
        ("jdbc:oracle:thin:me/p@ss@db:1521/x", "jdbc:oracle:thin:@db:1521/x"),
    ],
)
def test_a_jdbc_url_is_parted_from_its_password(url, bare):
    address, login = jdbc_address(url)
    assert (address, login["password"]) == (bare, "p@ss")


@pytest.mark.parametrize(
    ("fields", "uri"),
    [
        (
            {"conn_type": "postgres", "host": "db", "login": "me", "password": "p@ss"},
            "postgres://me:p%40ss@db",
        ),
        ({"conn_type": "sqlite", "host": "/data/shop.db"}, "sqlite:////data/shop.db"),
        (
            {"conn_type": "jdbc", "host": "jdbc:postgresql://db:5432/x", "login": "me", "password": "p@ss"},
            "jdbc:postgresql://me:p%40ss@db:5432/x",
        ),
    ],
)
def test_a_connection_reads_alike_inside_and_outside_airflow(monkeypatch, tmp_path, fields, uri):
    monkeypatch.setenv("AIRFLOW_HOME", str(tmp_path))
    from airflow.sdk import Connection

    with pytest.raises(UsageError, match="AIRFLOW_CONN_SHOP"):
        connections.connection_uri("shop")
    monkeypatch.setenv("AIRFLOW_CONN_SHOP", json.dumps(fields))
    assert connections.connection_uri("shop") == uri
    monkeypatch.setattr(connections, "_lookup", connections._lookup)
    connections.use_connections(lambda name: Connection(conn_id=name, **fields).get_uri())
    assert connections.connection_uri("other") == uri
