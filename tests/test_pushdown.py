"""Reading only some dates of a table changes no evidence, and no count that a check relies on."""

import json
import random
from datetime import date, timedelta

import duckdb
import pandas as pd
import pytest
import yaml

from jobs.parquet import dataset
from jobs.pipeline import finish, pending, run_stage, start_run
from jobs.run import Selection
from jobs.settings import Settings
from jobs.sources.pushdown import may_narrow
from jobs.store.database import Database
from jobs.store.runs import recent_runs
from schemas.definition import Definition
from schemas.errors import DataError
from schemas.load import load_definition

JUNE = Selection(first="2025-06", last="2025-06")


def fields(**source):
    sales = {"url": "duckdb:///shop.duckdb", "table": "sales", "key": ["shop", "day"], **source}
    return {
        "name": "test",
        "sources": {"sales": sales},
        "subject": {"key": "shop", "noun": "shop"},
        "calendar": {"grain": "month", "column": "day", "history": 6},
        "measures": {"revenue": {"column": "amount", "aggregate": "sum", "unit": "USD"}},
        "flags": {"slump": {"when": "growth(revenue) < 0%", "periods": 2}},
        "ranks": [{"measure": "revenue"}],
    }


@pytest.fixture
def change(tmp_path):
    """Makes eight years of daily rows, and gives a way to change them."""
    rng, days = random.Random(1), [date(2018, 1, 1) + timedelta(i) for i in range(3000)]
    rows = [(shop, day, rng.randint(1, 99), "open") for shop in "ABC" for day in days]
    with duckdb.connect(tmp_path / "shop.duckdb") as connection:
        connection.from_df(pd.DataFrame(rows, columns=["shop", "day", "amount", "state"])).create("sales")

    def execute(text, *values):
        with duckdb.connect(tmp_path / "shop.duckdb") as connection:
            connection.execute(text, values)

    return execute


@pytest.fixture
def started(write):
    def start(*stages, selection=JUNE, **source):
        loaded = load_definition(write("test.yaml", yaml.safe_dump(fields(**source))))
        run = start_run(loaded, selection, Settings(writer="draft"))
        for stage in stages:
            run_stage(run, stage)
        return run

    return start


def read(run):
    return dataset(run.path("snapshot", "sales.parquet")).count_rows()


def evidence(run):
    return {
        row["key"]: json.loads(row["evidence"])
        for row in dataset(run.path("evidence")).to_table().to_pylist()
    }


@pytest.mark.slow
def test_the_evidence_is_that_of_the_whole_table(started, change):
    # The best month ever lies before the dates that are read.
    change("UPDATE sales SET amount = 5000 WHERE day = '2018-03-05'")
    some, whole = (started("extract", "quality", "measure", pushdown=flag) for flag in (True, False))
    assert read(some) < read(whole) / 2 and read(whole) == 9000
    assert len(evidence(some)) == 4 and evidence(some) == evidence(whole)


def test_a_gap_at_the_edge_is_not_taken_for_the_table_s_start(started, change):
    span = started().manifest.span
    edge = ("day BETWEEN ? AND ?", span.start, span.start + span.margin * 2)
    change(f"UPDATE sales SET state = 'shut' WHERE {edge[0]}", *edge[1:])
    filtered = started("extract", where={"state": "open"})
    assert read(filtered) < 4500
    run_stage(filtered, "quality")
    assert read(filtered) == 9000

    change(f"DELETE FROM sales WHERE {edge[0]}", *edge[1:])
    days = dataset(started("extract").path("snapshot", "sales.parquet")).to_table()["day"].to_pylist()
    assert (min(days), max(days)) == ("2018-01-01", str(span.end))


@pytest.mark.slow
def test_volume_is_judged_on_the_whole_table_and_kept_with_the_run(started, change):
    first = started(volume={})
    for part, stage in pending(first):
        run_stage(part, stage)
    finish(first)
    # Far fewer rows lead up to this period.
    early = started("extract", "quality", selection=Selection(first="2018-06", last="2018-06"), volume={})
    assert read(early) < read(first) / 2

    change("DELETE FROM sales WHERE shop = 'C'")
    with pytest.raises(DataError, match="6,000 rows, against 9,000"):
        started("extract", "quality", volume={})
    last = recent_runs(Database.open(Settings()), ["test"], 1)[0]
    assert (last.state, [(r.check, r.outcome) for r in last.quality]) == ("failed", [("volume", "stopped")])
    started("extract", "quality", volume={"min": 0.5})
    assert started("extract", "quality", volume={}).outcome("quality").quality[0].outcome == "met"


def expects(name):
    return {"expect": [{"type": f"expect_{name}"}]}


@pytest.mark.parametrize(
    ("source", "narrowed"),
    [
        ({"duplicates": {"by": "amount"}}, True),
        ({"key": "id", "duplicates": {"by": "amount"}}, False),
        ({"key": "id", "bad_rows": "set_aside"}, False),
        ({"recode": {"day": {"2020-01-01": "2025-06-01"}}}, False),
        ({"volume": {"on_failure": "set_aside"}}, False),
        (expects("column_values_to_be_between"), True),
        (expects("column_values_to_be_unique"), False),
        (expects("table_row_count_to_be_between"), False),
        ({"adds_up": [{"columns": "amount", "per": "day", "total": {"shop": "A"}}]}, True),
        ({"adds_up": [{"columns": "amount", "per": "year", "total": {"shop": "A"}}]}, False),
    ],
)
def test_what_spans_dates_needs_the_whole_table(source, narrowed):
    assert may_narrow(Definition(**fields(**source)), "sales") == narrowed


def test_a_source_that_another_joins_to_is_read_whole():
    given = fields()
    given["sources"]["lines"] = {"file": "a.csv", "key": [], "join": [{"source": "sales", "on": "id"}]}
    assert not may_narrow(Definition(**given), "sales")
