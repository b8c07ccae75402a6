"""What reports notice, how they choose among it, and that the gate reads all of it back."""

import re
from collections import Counter

import pytest

from nlg.write.assemble import reads_back
from schemas.calendar import NOW
from schemas.evidence import ABSENT, PARENT, Entity
from schemas.report import lay_out
from tests.branches import build, cell, random_branch, random_overview
from tests.builders import Case

FLAT = [100] * 13


def text(series, **rest):
    report = build(series, **rest).report()
    assert report.verdict.faults(report.text) == [], report.text
    return report.text


def split(what, **parts):
    """Each product's figures now and a year ago, with None where it had no rows."""
    members = [Entity(id=f"product:{name}", level="product", name=name, parent="subject") for name in parts]
    cells = [
        cell(f"product:{name}", what, when, number or 0, "test" if number is not None else ABSENT)
        for name, numbers in parts.items()
        for when, number in zip((NOW, "year_ago"), numbers, strict=True)
    ]
    return {"members": members, "cells": cells}


def a_year(now, before):
    return [now, *[None] * 11, before]


def peers(what, *pairs):
    return [{NOW: {what: now}, "year_ago": {what: before}} for now, before in pairs]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(("make", "count"), [(random_branch, 60), (random_overview, 20)])
def test_every_draft_passes_the_gate_and_reads_back_as_its_facts(make, count, language):
    for seed in range(count):
        case = make(seed, language)
        report = case.report()
        assert report.verdict.faults(report.text) == [], report.text
        for draft, span in zip(case.plan().drafts, lay_out(report.passages)[1], strict=True):
            assert reads_back(draft, span, report.verdict), report.text[span.start : span.stop]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_sentence_pattern_opens_more_than_a_quarter_of_reports(language):
    plans = [build({"fees": a_year(110, 100)}, language, key=f"b{i}").plan() for i in range(100)]
    for place in (0, 1):
        assert max(Counter(plan.drafts[place].template for plan in plans).values()) <= 25


@pytest.mark.parametrize(
    ("fees", "said"),
    [
        ([130, 90, *FLAT, 105, 100], "a record high"),
        ([130, 90, *FLAT, 140, 100], "the highest level since March 2025"),
        ([70, 110, *FLAT, 60], "the lowest level since March 2025"),
        ([96, 97, 98, 101, 50, *[100] * 12], "the third straight fall"),
        ([99, *[101] * 5, 98, *[100] * 13], "the first fall since December 2025"),
    ],
)
def test_history(fees, said):
    assert said in text({"fees": fees})


def test_an_excerpt_of_history_has_no_record():
    fees = [130, 90, *FLAT, 105, 100]
    assert "the highest level since at least February 2025" in text({"fees": fees}, whole_history=False)
    assert build({"fees": fees}, whole_history=False).reasons("Fee income hit a record high.") != {}


def test_a_gap_in_history_ends_it():
    assert "high" not in text({"fees": [130, 90, 100, None, *FLAT]})


def test_a_value_far_from_its_seasonal_baseline():
    fees = [300, 111, 109, 110, 112, 108, 110, 111, 109, 110, 110, 110, 200, *FLAT]
    assert "36.4% above its seasonal baseline of $220" in text({"fees": fees})


def test_the_year_to_date_and_compound_growth():
    said = text({"fees": [133, *[120] * 5, *[100] * 30, 100]})
    assert "For the year to date, it came to $733, up 22.2% from the same months a year earlier." in said
    assert "Since June 2023, it has grown at a compound annual rate of 10.0%." in said


def test_a_target():
    assert "It was 10.0% below the budget of $100." in text({"fees": [90], "budget": [100]})


def test_pace_toward_a_target():
    case = build({"fees": [62], "budget": [100]})
    period = case.evidence.period
    periods = {NOW: period.model_copy(update={"through": period.start.replace(day=10)})}
    report = Case(case.legend, case.evidence.model_copy(update={"periods": periods})).report()
    assert "had reached 62.0% of the budget, with 33.3% of the month gone" in report.text
    assert report.verdict.publishable


def test_a_new_member_counts_and_so_does_one_that_vanishes():
    said = text({"fees": a_year(100, 70)}, **split("fees", Loans=(75, 70), Bonds=(25, None)))
    assert re.search(r"\$25 for Bonds, which is new\. Loans added \$5\.", said)
    said = text({"fees": a_year(75, 95)}, **split("fees", Auto=(75, 70), Bonds=(None, 25)))
    assert re.search(r"\$25 for Bonds, which no longer appears\. Auto added \$5\.", said)


def test_drivers_add_up_with_the_rest_and_the_unallocated():
    parts = split("fees", A=(160, 100), B=(130, 100), C=(80, 100), D=(103, 100), E=(102, 100))
    assert (
        "A had the largest rise in fee income, at $60, or 75.0% of the overall increase. "
        "B added $30, while C fell by $20. The other two products together added $5. "
        "The unallocated amount rose by $5."
    ) in text({"fees": a_year(600, 520)}, **parts)


def test_parts_of_a_negative_total_have_no_share():
    case = build({"fees": [-100, *[None] * 12]}, **split("fees", A=(50, 1), B=(-150, 1)))
    assert case.reasons("A accounted for 50% of fee income.") == {"50%": "no_evidence"}
    assert "%" not in case.report().text


def test_a_ratio_splits_into_rate_and_mix():
    loans, arrears = split("loans", A=(100, 300), B=(300, 100)), split("arrears", A=(1, 3), B=(18, 5))
    series = {"loans": a_year(400, 400), "arrears": a_year(19, 8)}
    said = text(series, members=loans["members"], cells=loans["cells"] + arrears["cells"])
    assert "the rate effect was 0.5 percentage points and the mix effect was 2.3 percentage points" in said


def test_ranks_and_their_change():
    said = text({"loans": a_year(50, 10)}, peers=peers("loans", (60, 60), (40, 40), (30, 30)))
    assert "ranked second of four branches by loans, up two places from a year earlier" in said


def test_the_only_one_to_fall_is_not_also_ranked_last():
    growing = peers("fees", *[(110 + i, 100) for i in range(5)])
    said = text({"fees": a_year(90, 100)}, peers=growing)
    assert "the only fall among the six branches" in said
    assert "ranked" not in said
    assert "是6个网点中唯一下降的网点" in text({"fees": a_year(90, 100)}, peers=growing, language="zh")
    wrong = build({"fees": a_year(90, 100)}, peers=[*growing, *peers("fees", (1, 2))])
    assert wrong.reasons("Fee income fell, the only fall among the seven branches.") == {
        "only": "false_statement"
    }


def test_the_median_and_the_parent():
    others = peers("fees", (101, 100), (102, 100), (103, 100), (104, 100))
    assert "against a median of 3.0%" in text({"fees": a_year(110, 100)}, peers=others)
    whole = [Entity(id=PARENT, level=PARENT, name="the bank")]
    cells = [cell(PARENT, "fees", NOW, 1020), cell(PARENT, "fees", "year_ago", 1000)]
    assert re.search(
        r"For the whole bank, (it|fee income) \w+ 2\.0%",
        text({"fees": a_year(110, 100)}, members=whole, cells=cells),
    )


@pytest.mark.parametrize(
    ("arrears", "said"),
    [
        ([7, 5], "newly above the limit of 6%"),
        ([7, 8], "still above the limit of 6%"),
        ([5, 7], "back below the limit of 6%"),
        ([7], "7.0% in June 2026, above the limit of 6%"),
    ],
)
def test_a_flag_s_state_comes_from_history(arrears, said):
    assert said in text({"loans": [100] * len(arrears), "arrears": arrears})


def test_a_wrong_state_is_refused():
    case = build({"loans": [100, 100], "arrears": [7, 8]})
    assert case.reasons("The arrears ratio was 7.0%, newly above the limit of 6%.") == {
        "newly": "false_statement"
    }


def test_flags_on_a_change_on_a_run_and_on_a_combination():
    assert "a fall beyond the limit of 20%" in text({"fees": a_year(70, 100)})
    assert "limit" not in text({"loans": [90, 110, *FLAT]})
    assert "below the limit of 0% for the second straight month" in text({"loans": [90, 95, 110, *FLAT]})
    strained = build({"profit": [-5], "loans": a_year(100, 100), "arrears": a_year(4, 3)})
    assert "The strained flag is newly raised." in strained.report().text
    assert strained.check("Profit was -$5, below the threshold of $0.").missing_flags == ["strained"]


def test_a_peer_outlier():
    others = [{NOW: {"loans": 1000, "arrears": n}} for n in (10, 11, 12, 13, 14)]
    assert "above the peer limit of 1.7%" in text({"loans": [1000], "arrears": [50]}, peers=others)


def test_a_new_critical_flag_leads_and_a_short_report_keeps_it():
    case = build(
        {"fees": a_year(150, 100), "loans": a_year(100, 90), "arrears": a_year(7, 1), "staff": a_year(9, 8)}
    )
    lengths = {}
    for length in ("short", "standard", "long"):
        report = Case(case.legend.model_copy(update={"length": length}), case.evidence).report()
        assert "above the limit of 6%" in report.passages[0].text
        lengths[length] = len(report.verdict.claims)
    assert lengths["short"] < lengths["standard"] <= lengths["long"]


def test_a_name_is_shortened_after_its_first_mention():
    said = text({"loans": [50]}, name="Ashby & Sons, Inc.", peers=peers("loans", (60, 1)))
    assert said.count("Ashby & Sons") == 3
    assert said.count("Inc.") == 1


@pytest.mark.parametrize("name", ["Bude", "Unit 7", "3M", "Köln"])
def test_a_latin_name_in_a_chinese_report(name):
    for key in "abcdefghijkl":
        assert name in text({"fees": a_year(110, 100)}, language="zh", name=name, key=key)
