"""Rows in, figures out, on real Spark. Each subject is one case, small enough to check by hand."""

import re
import time

import pandas as pd
import pytest
from pyspark.sql import SparkSession

from schemas.evidence import OVERVIEW


@pytest.fixture
def texts(tieout, exported, write):
    def run(definition, *arguments):
        summary = tieout(
            "run", write("test.yaml", definition), "--writer", "draft", "--json", *arguments
        ).json
        assert summary["rejected"] == 0
        own = {key: report for key, report in exported().items() if OVERVIEW not in key}
        return summary, {"/".join(key.split("/")[1:3]): report["text"] for key, report in own.items()}

    return run


@pytest.fixture
def far_east(monkeypatch):
    """Puts the machine, and the JVM if it has started, 14 hours ahead of UTC."""
    spark = SparkSession.getActiveSession()
    zones = spark and spark._jvm.java.util.TimeZone
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "Pacific/Kiritimati")
        time.tzset()
        if zones:
            before = zones.getDefault()
            zones.setDefault(zones.getTimeZone("Pacific/Kiritimati"))
        yield
    time.tzset()
    if zones:
        zones.setDefault(before)


def figures(text):
    """The amounts and percentages in a text, whichever way it is worded."""
    return set(re.findall(r"[$¥€]\d+(?:,\d+)*|[\d.]+%", text))


def test_sums_balances_ratios_ranks_and_flags(texts, write):
    write(
        "rows.csv",
        """
        id,name,month,won,tried,bal.ance `x`
        A,Twin,2026-01,9,10,5
        A,Twin,2026-02,10,90,6
        A,Twin,2026-03,0,0,7
        B,Twin,2026-01,1,10,5
        B,Twin,2026-03,1,10,7
        3,,2026-01,0.1,1,1
        3,,2026-02,0.2,1,1
        3,,2026-03,0,1,3
        D,Gone,2026-01,1,1,9
        D,Gone,2026-02,n/a,1,9
        """,
    )
    summary, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [id, month], missing: [n/a]}
        subject: {key: id, name: name, noun: branch, plural: branches}
        calendar: {grain: quarter, column: month}
        measures:
          balance: {column: bal.ance `x`, aggregate: closing, unit: USD}
          won: {column: won, aggregate: sum, unit: count}
          tried: {column: tried, aggregate: sum, unit: count}
          conversion: {formula: won / tried, unit: percent}
        flags:
          weak: {when: conversion <= 10%}
        ranks: [{measure: balance}]
        sections: [[balance, conversion]]
        """
    )
    assert figures(said["A/2026-Q1"]) == {"$7", "19.0%"}, "the last balance, and a ratio of totals"
    assert "Twin (A) ranked joint first of three branches" in said["A/2026-Q1"]
    assert "Twin (B) ranked joint first" in said["B/2026-Q1"]
    assert figures(said["B/2026-Q1"]) == {"$7"}, "a missing month is not zero"
    assert "at the limit of 10%" in said["3/2026-Q1"], "0.1 + 0.2 is exactly 0.3"
    assert "Branch 3 ranked last of three" in said["3/2026-Q1"]
    assert (summary["skipped"], "D/2026-Q1" in said) == (1, False)


def test_time_zones_gaps_and_breaks(texts, tmp_path, far_east):
    rows = [
        ("naive", "2026-01-01 00:00", 50),
        ("naive", "2026-03-31 23:40", 60),
        ("utc", "2026-02-28T15:59:00Z", 10),
        ("utc", "2026-02-28T16:00:00Z", 11),
        ("utc", "2026-04-30 10:00:00+08", 12),
    ]
    pd.DataFrame(rows, columns=["id", "at", "amount"]).to_parquet(tmp_path / "rows.parquet")
    _, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.parquet, key: []}
        subject: {key: id, noun: shop}
        calendar: {grain: month, column: at, timezone: Asia/Shanghai, compare: [prior]}
        measures:
          sales: {column: amount, aggregate: sum, unit: CNY, scale: 1000, breaks: [2026-04-01]}
        """,
        *("--from", "2026-03", "--to", "2026-04"),
    )
    assert {key: figures(text) for key, text in said.items()} == {
        "naive/2026-03": {"¥60,000"},
        "utc/2026-03": {"¥11,000", "10.0%"},
        "utc/2026-04": {"¥12,000"},
    }


def test_duplicates_joins_and_own_fiscal_labels(texts, write):
    write(
        "rows.csv",
        """
        id,end,fy,fq,load,revenue
        A,2015-03-28,2015,Q2,1,100
        A,2016-03-26,2016,Q2,9,1
        A,2016-03-26,2016,Q2,10,110
        A,2016-03-26,2016,Q2,10,110
        B,2016-03-31,2016,Q1,1,500
        C,2016-06-30,2016,Q2,1,7
        C,2016-06-30,2016,Q2,1,8
        D,2015-09-30,2015,Q2,1,50
        D,2016-06-30,2016,Q2,1,900
        """,
    )
    summary, said = texts(
        """
        name: test
        sources:
          rows:
            file: rows.csv
            key: [id, end]
            duplicates: {by: load}
            join: [{source: names, on: {id: code}, columns: name, unmatched: keep}]
          names: {header: [code, name], rows: [[A, "A &amp; Co"]], unescape: name, key: code}
        subject: {key: id, name: name, noun: firm}
        calendar: {grain: quarter, column: end, label: [fy, fq], compare: [year_ago]}
        measures:
          revenue: {column: revenue, aggregate: given, unit: USD}
        ranks: [{measure: revenue}]
        """,
        *("--period", "2016-Q2"),
    )
    assert figures(said["A/2016-Q2"]) == {"$110", "10.0%"}
    assert "second quarter of fiscal 2016" in said["A/2016-Q2"]
    assert "A & Co ranked last of two firms" in said["A/2016-Q2"], "B is its peer by dates, and D is not"
    assert figures(said["D/2016-Q2"]) == {"$900"}, "its year-ago label ends at the wrong time"
    assert "Skipped 1: its rows conflict." in summary["notices"]


def test_periods_in_columns(texts, write):
    write("rows.csv", "AREA,line,2024 total,2025 total\nN,1,２００,190\nN,2,5,6\nAll,1,999,999\n")
    _, said = texts(
        r"""
        name: test
        sources:
          rows:
            file: rows.csv
            unpivot: {columns: '(\d{4}) total'}
            where: {area: {none_of: [All]}}
            key: [area, line, period]
        subject: {key: area, noun: area}
        calendar: {grain: year, column: period}
        measures:
          output: {column: value, where: {line: 1}, aggregate: given, unit: EUR}
          jobs: {column: value, where: {line: 2}, aggregate: given, unit: count}
        """
    )
    assert {key: figures(text) for key, text in said.items()} == {"N/2025": {"€190", "5.0%", "20.0%"}}


def test_a_subject_whose_daily_rows_stop_early_is_skipped(texts, write):
    days = pd.date_range("2026-05-01", "2026-06-30")
    rows = [f"North,{day:%F},10" for day in days if day.dayofweek != 1]
    rows += [f"South,{day:%F},10" for day in days[:41]] + [f"West,{day:%F},5" for day in days]
    write("rows.csv", "\n".join(["shop,day,sales", *rows]))
    summary, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [shop, day]}
        subject: {key: shop, noun: shop}
        calendar: {grain: month, column: day}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD}
        ranks: [{measure: sales}]
        """
    )
    assert list(said) == ["North/2026-06", "West/2026-06"], "North is closed on Tuesdays, such as 30 June"
    assert "daily rows stop before the period ends" in summary["notices"][0]
    assert "ranked" not in said["North/2026-06"], "South might have been first"
    assert "ranked second of two" in said["West/2026-06"]


def test_a_ledger_s_quiet_last_day_is_no_stop(texts, write):
    days = pd.date_range("2026-05-01", "2026-06-30")
    rows = [f"Quiet,{day:%F},10" for day in days if day.day % 5]
    rows += [f"Cut,{day:%F},10" for day in days[:-5] if day.day % 5]
    rows += [f"Busy,{day:%F},10" for day in days[:-1]] + [f"Whole,{day:%F},5" for day in days]
    write("rows.csv", "\n".join(["centre,day,cost", *rows]))
    _, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.csv, key: []}
        subject: {key: centre, noun: centre}
        calendar: {grain: month, column: day}
        measures:
          cost: {column: cost, aggregate: sum, unit: USD}
        """
    )
    assert list(said) == ["Quiet/2026-06", "Whole/2026-06"]


def test_closing_balances_with_formatted_timestamps(texts, write):
    write(
        "rows.csv",
        """
        bank,account,at,balance
        B,1,30/06/2026 09:00 +0800,900
        B,1,30/06/2026 23:00 +0800,1000
        B,2,30/06/2026 23:01 +0800,50
        B,2,30/06/2026 20:00 +0000,7
        """,
    )
    _, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [account, at]}
        subject: {key: bank, noun: bank}
        calendar: {grain: month, column: at, format: "%d/%m/%Y %H:%M %z", timezone: Asia/Shanghai}
        measures:
          deposits: {column: balance, aggregate: closing, unit: USD}
        """
    )
    assert figures(said["B/2026-06"]) == {"$1,050"}


def test_restated_events_absent_kinds_rules_and_thirds(texts, write):
    write(
        "rows.csv",
        """
        id,version,shop,day,state,kind,amount,ledger,staff
        1,1,A,2026-05-09,paid,sale,9000,90,3
        2,1,A,2026-06-03,paid,sale,1,1,3
        3,1,A,2026-06-04,paid,sale,900,900,3
        3,2,A,2026-06-04,cancelled,sale,900,900,3
        """,
    )
    _, said = texts(
        """
        name: test
        sources:
          rows:
            file: rows.csv
            key: id
            where: {state: paid}
            duplicates: {by: version, settle: before_where}
        subject: {key: shop, noun: shop}
        calendar: {grain: month, column: day, sparse: true}
        measures:
          sales: {column: amount, where: {kind: sale}, aggregate: sum, unit: USD}
          refunds: {column: amount, where: {kind: refund}, aggregate: sum, unit: USD}
          ledger: {column: ledger, aggregate: sum, unit: USD}
          staff: {column: staff, aggregate: given, unit: count}
          income: {formula: sales - refunds, unit: USD}
          pace: {formula: sales / staff * 12, unit: ratio}
        require: [sales = ledger]
        flags:
          fast: {when: pace >= 4}
        sections: [[income]]
        """
    )
    assert figures(said["A/2026-06"]) == {"$1"}
    assert "at the limit of 4.00" in said["A/2026-06"]


def test_a_subject_whose_members_do_not_add_up_is_skipped(texts, write):
    write(
        "rows.csv", "shop,till,year,total,takings\nA,1,2025,5,2\nA,2,2025,5,3\nB,1,2025,5,2\nB,2,2025,5,4\n"
    )
    summary, said = texts(
        """
        name: test
        sources:
          rows: {file: rows.csv, key: [shop, till, year]}
        subject: {key: shop, noun: shop}
        breakdowns:
          till: {key: till}
        calendar: {grain: year, column: year}
        measures:
          total: {column: total, aggregate: given, unit: USD}
          takings: {of: till, column: takings, aggregate: given, unit: USD}
        require: [sum(takings) = total]
        """
    )
    assert list(said) == ["A/2025"]
    assert "Skipped 1: its figures break the rule sum(takings) = total." in summary["notices"]
