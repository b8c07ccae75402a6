"""Each check stops the run or sets aside only the affected subjects, and its result is kept."""

from datetime import UTC, date, datetime, timedelta

import pytest
import yaml

from jobs.pipeline import run_stage
from jobs.run import Run, Selection
from jobs.settings import Settings
from jobs.spark.clean import cleaned
from jobs.spark.columns import PROBLEM
from jobs.spark.session import spark_session
from schemas.errors import DataError, DefinitionError
from schemas.load import load_definition

ASIDE = {"on_failure": "set_aside"}
TODAY = datetime.now(UTC).date()


def table(text, **fields):
    header, *rows = (
        ["" if cell == "-" else cell for cell in line.split()] for line in text.strip().splitlines()
    )
    return {"header": header, "rows": rows, "key": ["shop", "day"], **fields}


@pytest.fixture
def define(write):
    def defined(sales, calendar=None, measures=None, **others):
        fields = {
            "name": "test",
            "sources": {"sales": sales, **others},
            "subject": {"key": "shop", "noun": "shop"},
            "calendar": {"grain": "month", "column": "day", **(calendar or {})},
            "measures": measures or {"revenue": {"column": "amount", "aggregate": "sum", "unit": "USD"}},
        }
        return write("test.yaml", yaml.safe_dump(fields, sort_keys=False))

    return defined


def clean(path, as_of=None):
    """The clean rows of sales, and each check's outcome."""
    run = Run.start(load_definition(path), Selection(), Settings(), as_of=as_of)
    run_stage(run, "extract")
    with spark_session(run) as spark:
        try:
            made = cleaned(run, spark, as_of)
            return made.tables["sales"].collect(), {result.check: result.outcome for result in made.quality}
        finally:
            spark.catalog.clearCache()


def aside(rows):
    return {(row.shop, row.day): row[PROBLEM] for row in rows if row[PROBLEM]}


def stopped(path):
    with pytest.raises(DataError) as failure:
        clean(path)
    return str(failure.value), [
        result.check for result in failure.value.quality if result.outcome == "stopped"
    ]


def test_only_the_subjects_that_fail_a_check_are_skipped(tieout, define, exported):
    sales = table(
        """
        shop  day      amount  cash  card  town
        Good  2026-01  10      4     6     a
        Sum   2026-01  10      4     7     a
        High  2026-01  900     400   500   a
        Text  2026-01  ten     4     6     a
        Twice 2026-01  10      4     6     a
        Twice 2026-01  11      5     6     a
        Lost  2026-01  10      4     6     z
        Twin  2026-01  10      4     6     b
        Sum   2026-02  12      6     6     a
        """,
        bad_rows="set_aside",
        identities=[{"column": "amount", "plus": ["cash", "card"], "mostly": 0.5, **ASIDE}],
        expect=[
            {
                "type": "expect_column_values_to_be_between",
                "kwargs": {"column": "amount", "max_value": 99},
                **ASIDE,
            }
        ],
        join=[{"source": "towns", "on": "town", "unmatched": "set_aside"}],
    )
    path = define(sales, towns=table("town\na\nb\nb", key="town", bad_rows="set_aside"))
    summary = tieout("run", path, "--from", "2026-01", "--to", "2026-02", "--writer", "draft", "--json").json
    reports = {(r["subject"], r["period"]): r["text"] for r in exported().values() if not r["overview"]}
    assert set(reports) == {("Good", "2026-01"), ("Sum", "2026-02")}
    assert "$10" not in reports["Sum", "2026-02"] and "%" not in reports["Sum", "2026-02"]
    assert summary["skipped"] == 6
    assert sum(notice.startswith("Set aside") for notice in summary["notices"]) == 6


def test_every_failing_row_is_set_aside_however_many(define):
    lines = "".join(f"\nS{i} 2026-01 {i} 0 {'ab'[i % 2]}" for i in range(600))
    pair = {"column_A": "floor", "column_B": "amount", "or_equal": True}
    only_a = {"row_condition": 'col("kind")=="a"', "condition_parser": "great_expectations"}
    expect = [
        {
            "type": "expect_column_values_to_be_between",
            "kwargs": {"column": "amount", "max_value": 99, **only_a},
        },
        {"type": "expect_column_values_to_be_in_set", "kwargs": {"column": "kind", "value_set": ["a", "b"]}},
        {"type": "expect_column_values_to_be_between", "kwargs": {"column": "floor", "min_value": 0}},
        {"type": "expect_column_pair_values_a_to_be_greater_than_b", "kwargs": pair},
    ]
    sales = table("shop day amount floor kind" + lines, expect=[each | ASIDE for each in expect])
    reasons = aside(clean(define(sales))[0])
    assert len(reasons) == 599
    assert {shop for (shop, _), why in reasons.items() if "between" in why} == {
        f"S{i}" for i in range(100, 600, 2)
    }


def test_too_many_failing_rows_stop_the_run_anyway(define):
    identity = {"column": "amount", "plus": "cash", "mostly": 0.9, **ASIDE}
    message, checks = stopped(
        define(table("shop day amount cash\nA 2026-01 1 1\nB 2026-01 1 2", identities=[identity]))
    )
    assert checks == ["amount = cash"]
    assert "B     2026-01" in message


def test_a_check_of_the_whole_table_cannot_set_aside(define):
    expect = {"type": "expect_table_row_count_to_be_between", "kwargs": {"min_value": 1}, **ASIDE}
    with pytest.raises(DefinitionError, match="singles out no subject"):
        clean(define(table("shop day amount\nA 2026-01 1", expect=[expect])))


PARTS = """
    shop  day      amount
    All   2026-01  0.3
    A     2026-01  0.1
    B     2026-01  0.2
    All   2026-02  10
    A     2026-02  4
    B     2026-02  5
    All   2026-03  10
    A     2026-03  4
    B     2026-03  -
"""


def test_parts_add_up_to_a_total_row(define):
    check = {"columns": "amount", "per": "day", "total": {"shop": "All"}}
    message, _ = stopped(define(table(PARTS, adds_up=[check])))
    assert "1 of 3" in message and message.split()[-3:] == ["2026-02", "9", "10"]
    rows, _ = clean(define(table(PARTS, adds_up=[check | {"within": 1}, check | ASIDE])))
    assert set(aside(rows)) == {(shop, "2026-02") for shop in ("All", "A", "B")}
    assert (
        "no parts have a total"
        in stopped(define(table(PARTS, adds_up=[check | {"total": {"shop": "Al"}}])))[0]
    )


def test_parts_add_up_to_another_source(define):
    check = {"columns": {"amount": "booked"}, "per": {"shop": "id"}, "source": "ledger", **ASIDE}
    sales = table("shop day amount\nA 2026-01 1\nA 2026-02 2\nB 2026-01 5\nC 2026-01 1", adds_up=[check])
    rows, _ = clean(define(sales, ledger=table("id booked\nA 3\nB 6", key="id")))
    assert set(aside(rows)) == {("B", "2026-01")}


def test_a_stale_source_stops_the_run_though_its_budget_runs_ahead(define):
    ago = [TODAY - timedelta(days) for days in (5, 1, -3)]
    rows = f"shop day amount plan\nA {ago[0]} 1 1\nA {ago[1]} - 1\nA {ago[2]} 1 1"
    measures = {
        "revenue": {"column": "amount", "aggregate": "sum", "unit": "USD", "target": "budget"},
        "budget": {"column": "plan", "aggregate": "sum", "unit": "USD"},
    }
    message, checks = stopped(define(table(rows, freshness={"days": 3}), measures=measures))
    assert checks == ["freshness"] and f"is for {ago[0]}" in message
    assert clean(define(table(rows, freshness={"days": 6}), measures=measures))[1]["freshness"] == "met"


def test_a_subject_whose_loads_stop_in_mid_period_is_set_aside(define):
    sales = table(
        f"""
        shop    day         amount  at
        Live    2026-02-10  1       {TODAY}
        Closed  2026-01-31  1       2026-02-01T02:00
        Stuck   2026-01-31  1       2026-02-01T02:00
        Stuck   2026-02-10  1       2026-02-11T02:00
        """,
        loaded="at",
        freshness={"days": 2, **ASIDE},
    )
    assert set(aside(clean(define(sales))[0])) == {("Stuck", "2026-02-10")}


def test_a_subject_with_unusually_few_rows_is_set_aside(define):
    days = [date(2026, 1, 1) + timedelta(i) for i in range(160)]
    lines = [f"{shop} {d} 1" for shop in "AB" for d in days if shop == "A" or d.month != 5 or d.day > 10]
    rows, _ = clean(define(table("\n".join(["shop day amount", *lines]), volume=ASIDE)))
    assert {(shop, day[:7]) for shop, day in aside(rows)} == {("B", "2026-05")}


def test_rows_are_taken_as_of_a_day_before_copies_are_settled(define):
    sales = table(
        """
        shop  day      amount  _loaded               state
        A     2026-01  5       2026-02-01            live
        A     2026-01  6       2026-02-02T23:59      live
        A     2026-01  7       2026-02-02T16:00:00Z  live
        B     2026-01  1       2026-02-01            live
        B     2026-01  1       2026-02-04            void
        """,
        loaded="_loaded",
        where={"state": "live"},
        duplicates={"by": "_loaded", "settle": "before_where"},
    )
    rows, _ = clean(define(sales, {"timezone": "Asia/Shanghai"}), as_of=date(2026, 2, 2))
    assert {row.shop: row.amount for row in rows} == {"A": "6", "B": "1"}


def test_a_reload_is_no_conflict_but_needs_its_time(define):
    rows = "shop day amount at\nA 2026-01 5 2026-02-01\nA 2026-01 5 %s"
    [row], _ = clean(define(table(rows % "2026-02-02", loaded="at", duplicates={})))
    assert row[PROBLEM] is None
    assert stopped(define(table(rows % "soon", loaded="at", duplicates={})))[1] == ["at holds times"]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"freshness": {"days": 1}}, "Name their load time"),
        ({"volume": ASIDE}, "has subjects to set aside"),
        ({"adds_up": [{"columns": "x"}]}, "Say where the totals are"),
        ({"adds_up": [{"columns": "x", "source": "sales"}]}, "depend on each other"),
    ],
)
def test_a_check_that_cannot_work_is_refused(define, fields, message):
    sales = table("shop day amount", join=[{"source": "towns", "on": "shop"}])
    with pytest.raises(DefinitionError, match=message):
        load_definition(define(sales, towns=table("shop x", key="shop", **fields)))


def test_empty_cells_can_be_recoded_and_filtered(define):
    rows = "shop day amount\n- 2026-01 1\nB - 2\nC 2026-01 3"
    sales = table(rows, recode={"shop": {"": "unnamed"}}, where={"day": {"none_of": [""]}})
    assert {row.shop for row in clean(define(sales))[0]} == {"unnamed", "C"}


def test_a_file_s_names_that_differ_only_in_case_stop_the_run(define, write):
    write("sales.csv", "shop,day,amount\nAyr,2026-01,1\nAYR,2026-02,2\n")
    with pytest.raises(DataError, match="only in letter case"):
        clean(define({"file": "sales.csv", "key": ["shop", "day"]}))
