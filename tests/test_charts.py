"""The charts and key figures that a report's facts call for."""

from collections import Counter
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from jobs.store.database import Database
from nlg.plan.figures import Skip
from schemas.calendar import Calendar
from schemas.evidence import Entity
from tests.branches import build, cell, random_branch, random_overview
from tests.builders import Case, company, game
from tests.filing import file
from tieout.charts import charts_of
from tieout.key_figures import key_figures
from tieout.page import period_name

SVG = "{http://www.w3.org/2000/svg}"
LOANS = [130_000_000, *range(112_000_000, 99_000_000, -1_000_000)]


@pytest.fixture
def database(tmp_path):
    return Database(f"sqlite:///{tmp_path}/store.db")


@pytest.fixture
def charts(database):
    return lambda case: {chart.name: chart for chart in charts_of(database, file(database, case))}


def printed(chart):
    return [" ".join(text.itertext()) for text in ElementTree.fromstring(chart.svg()).iter(f"{SVG}text")]


def with_products(language="en", **loans):
    """Each product's loans, now and a year ago."""
    members = [
        Entity(id=f"product:{i}", level="product", name=n, parent="subject") for i, n in enumerate(loans)
    ]
    cells = [
        cell(member.id, "loans", when, number)
        for member in members
        for when, number in zip(("now", "year_ago"), loans[member.name], strict=True)
    ]
    return build({"loans": LOANS}, language, members, cells)


def table(case):
    found = key_figures(case.report(), case.legend)
    return [found.headings, *([label, *(figure.text for figure in figures)] for label, figures in found.rows)]


@pytest.mark.parametrize(
    ("language", "subtitle", "last"),
    [
        ("en", "$ million · May 2025 to Jun 2026", "$130.0 million"),
        ("zh", "亿美元 · 2025年5月至2026年6月", "1.3亿美元"),
    ],
)
def test_a_trend_counts_in_the_unit_of_the_prose(charts, language, subtitle, last):
    chart = charts(build({"loans": LOANS}, language))["trend-loans"]
    assert chart.subtitle == subtitle
    assert chart.plot().points[-1].height == (130 if language == "en" else 1.3)
    assert last in printed(chart) and last in chart.description


def test_a_missing_period_breaks_the_line_and_is_not_zero(charts):
    points = charts(build({"loans": [*LOANS[:3], None, *LOANS[4:]]}))["trend-loans"].plot().points
    assert [point.run for point in points] == [0] * 10 + [1] * 3
    assert min(point.height for point in points) == 100


def test_a_trend_shows_a_limit_and_which_side_of_it_a_figure_is(charts):
    case = build({"loans": [10**6] * 14, "arrears": [60_040, *[50_000] * 13]})
    assert {"Limit 6.0%", "6.004%"} <= set(printed(charts(case)["trend-late"]))


def test_an_unfinished_period_s_sum_is_not_drawn_beside_whole_ones(charts):
    case = build({"fees": [400, *range(1000, 1013)], "loans": LOANS})
    periods = dict(case.evidence.periods)
    for when in ("now", "prior", "year_ago"):
        periods[when] = periods[when].model_copy(update={"through": periods[when].start.replace(day=10)})
    found = charts(Case(case.legend, case.evidence.model_copy(update={"periods": periods})))
    assert "trend-loans" in found and "trend-fees" not in found


def test_a_waterfall_shows_what_the_members_leave_unallocated(charts):
    case = with_products(Cards=(70_000_000, 40_000_000), Auto=(50_000_000, 55_000_000))
    assert charts(case)["waterfall-loans"].plot().said() == [
        ("Cards", "+$30.0 million"),
        ("Auto", "−$5.0 million"),
        ("Unallocated", "+$4.0 million"),
        ("Net change", "+$29.0 million"),
    ]


def test_peers_that_are_level_share_a_place_and_the_subject_is_always_shown(charts):
    rivals = [900, 900, *range(100, 130)]
    bars = charts(company(revenue=(800, 700), rivals=rivals))["rank-revenue-value-now"].plot().bars
    assert [bar.place for bar in bars] == ["1", "1", "3", "4", "5", "6", "33"]
    assert [bar.name for bar in bars if bar.strong] == ["A"]
    assert [bar.after_gap for bar in bars] == [False] * 6 + [True]


def test_a_game_has_its_score_by_period_with_overtime_only_if_played(charts):
    case = game(
        ("Kings", (25, 26, 30, 20, 9), {"Gay": (110,)}), ("Nets", (30, 25, 20, 26, 7), {"Lopez": (108,)})
    )
    chart = charts(case)["score"]
    assert chart.subtitle == "Kings 110–108 Nets"
    assert [score for _, score in chart.plot().said()] == ["25–30", "26–25", "30–20", "20–26", "9–7"]
    assert {"Kings", "Nets", "9", "7"} <= set(printed(chart))
    plain = game(("Kings", (25, 26, 30, 21), {"Gay": (102,)}), ("Nets", (30, 25, 20, 26), {"Lopez": (101,)}))
    assert table(plain)[-2:] == [["Fourth quarter", "21", "26"], ["Final", "102", "101"]]


def test_a_report_without_history_members_or_peers_has_no_chart(charts):
    assert charts(company(revenue=(110, 100))) == {}


def test_names_stay_text(charts):
    names = ["<script>x</script>", 'O\'Neil "A\x07B" & Co']
    case = with_products(
        **dict(zip(names, [(80_000_000, 50_000_000), (50_000_000, 51_000_000)], strict=True))
    )
    chart = charts(case)["waterfall-loans"]
    assert {names[0], 'O\'Neil "A B" & Co'} <= set(printed(chart))
    assert not any(
        element.tag in (f"{SVG}script", f"{SVG}image", f"{SVG}a")
        for element in ElementTree.fromstring(chart.svg()).iter()
    )


@pytest.mark.parametrize("language", ["en", "zh"])
def test_over_seeded_evidence_every_chart_draws_and_waterfalls_add_up(language, tmp_path):
    seen = Counter()
    for seed in range(24):
        database = Database(f"sqlite:///{tmp_path}/{seed}.db")
        try:
            report = file(database, (random_branch if seed % 4 else random_overview)(seed, language))
        except Skip:
            continue
        found = charts_of(database, report)
        assert len({chart.name for chart in found}) == len(found) <= 4
        for chart in found:
            seen[kind := chart.name.partition("-")[0]] += 1
            assert "NaN" not in chart.svg() and chart.title in chart.description
            if kind == "waterfall":
                *steps, net = chart.plot().bars
                assert all(a.end == b.start for a, b in pairwise(steps))
                assert (steps[0].start, steps[-1].end) == (net.start, net.end)
    assert min(seen[kind] for kind in ("trend", "waterfall", "rank")) >= 3


def test_key_figures_put_changes_as_the_prose_does():
    case = company(
        revenue=(1000, 800), net_income=(40, -80), cash=(99_960, 100_000), debt=5, late=(0.04996, 0.03)
    )
    assert table(case) == [
        ["Measure", "Q2 2026", "Q2 2025", "Change"],
        ["Revenue", "$1,000", "$800", "+25.0%"],
        ["Net income", "$40", "−$80", "+$120"],
        ["Margin", "4.0%", "−10.0%", "+14.0 pts"],
        ["Cash", "$99,960", "$100,000", "little changed"],
        ["Debt", "$5", "–", "–"],
        ["90-day arrears rate", "4.996%", "3.0%", "+2.0 pts"],
    ]


def test_a_change_is_good_or_bad_by_the_measure():
    case = build({"loans": LOANS, "arrears": [4_000_000, *[1_000_000] * 13], "staff": [50, *[40] * 13]})
    tones = {label: figures[-1].tone for label, figures in key_figures(case.report(), case.legend).rows}
    assert tones == {"Loans": "good", "Arrears ratio": "bad", "Headcount": ""}


@pytest.mark.parametrize(
    ("calendar", "label", "names"),
    [
        ({"grain": "day"}, "2026-03-01", ["Mar 1, 2026", "2026年3月1日"]),
        ({"grain": "week"}, "2026-W23", ["Week 23, 2026", "2026年第23周"]),
        ({"grain": "quarter", "year_ends": 3}, "2027-Q1", ["Q1 FY2027", "2027财年1季度"]),
        ({"grain": "year", "season_starts": 7}, "2023-24", ["2023-24", "2023-24"]),
    ],
)
def test_periods_have_short_names(calendar, label, names):
    period = Calendar(column="day", **calendar).parse(label)
    assert [period_name(period, language) for language in ("en", "zh")] == names
