import re
from datetime import UTC, date, datetime, timedelta
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobs.run import Selection
from jobs.timeline import Timeline
from nlg.check.lexicon import fold
from nlg.languages.en import periods as en
from nlg.languages.reading import When
from nlg.languages.zh import periods as zh
from schemas.calendar import GRAINS, Calendar, Weekday, Weeks
from schemas.errors import DataError, UsageError


def calendar(grain, **fields):
    return Calendar(grain=grain, column="day", **fields)


def timeline(grain, stamps, yesterday=date(2030, 1, 1), **fields):
    return Timeline(
        calendar(grain, **fields), [(str(stamp), "") for stamp in stamps], yesterday, has_sums=True
    )


def days(first, last):
    return [first + timedelta(days=i) for i in range((last - first).days + 1)]


def labels(timeline, **selection):
    return sorted(period.label for period in timeline.select(Selection(**selection))[0])


DAYS = st.dates(date(1990, 1, 1), date(2090, 1, 1))
WEEKS = st.builds(
    Weeks,
    end_on=st.sampled_from(get_args(Weekday)),
    rule=st.sampled_from(["last", "nearest"]),
    pattern=st.sampled_from(["4-4-5", "4-5-4", "5-4-4"]),
)
CALENDARS = st.builds(
    calendar,
    st.sampled_from(GRAINS),
    year_ends=st.just(12) | st.integers(1, 12),
    year_named_by=st.sampled_from(["end", "start"]),
    weeks=st.none() | WEEKS,
) | st.builds(calendar, st.sampled_from(["day", "week", "month", "year"]), season_starts=st.integers(2, 12))
APPLE = {"year_ends": 9, "weeks": {"end_on": "saturday", "pattern": "5-4-4"}}
RETAIL = {
    "year_ends": 1,
    "year_named_by": "start",
    "weeks": {"end_on": "saturday", "rule": "nearest", "pattern": "4-5-4"},
}


@settings(max_examples=1000)
@given(DAYS, CALENDARS)
def test_periods_hold_their_days_meet_end_to_end_and_parse_back(day, own):
    period = own.containing(day)
    assert period.start <= day <= period.end
    assert own.parse(period.label) == own.containing(period.start) == own.containing(period.end) == period
    assert own.parse(own.earlier(period, "prior")[0]).end == period.start - timedelta(days=1)
    if year_ago := own.earlier(period, "year_ago"):
        assert own.parse(year_ago[0]).end == year_ago[1]
        assert 364 <= (period.end - year_ago[1]).days <= 371
    if own.weeks or own.grain != "week":
        assert own.containing(period.start, "year") == own.containing(period.end, "year")


@pytest.mark.parametrize("language", [en, zh])
@settings(max_examples=1000)
@given(DAYS, CALENDARS, st.sampled_from(["whole", "day", "month end"]))
def test_every_printed_period_scans_back(language, day, own, stop):
    period = own.containing(day)
    stops = {"whole": period.end, "day": day, "month end": day.replace(day=1) - timedelta(days=1)}
    if period.start <= stops[stop] < period.end:
        period = period.model_copy(update={"through": stops[stop]})
    text = fold(language.format_period(period)).removeprefix("the ")
    end, when = language.scan_period(text, 0)
    assert end == len(text)
    year, *parts = map(int, re.findall(r"\d+", period.label))
    expected = {
        "day": lambda: When(year, *parts),
        "week": lambda: When(year, nth=parts[0]),
        "month": lambda: When(year, parts[0], months=1),
        "quarter": lambda: When(year, months=3, nth=parts[0]),
        "year": lambda: When(year, months=12, until=year + 1 if parts else 0),
    }
    assert when.whole(period) == expected[period.grain]()
    if period.through:
        assert when.whole(own.containing(day)) != expected[period.grain]()
        assert expected[period.grain]().whole(period) is None


@pytest.mark.parametrize(
    ("fields", "label", "through", "english", "chinese"),
    [
        ({}, "2026-06", "2026-06-10", "the first 10 days of June 2026", "2026年6月1日至10日"),
        ({}, "2026", "2026-05-31", "the first five months of 2026", "2026年1至5月"),
        (
            {},
            "2026-Q2",
            "2026-05-15",
            "the second quarter of 2026 through May 15",
            "2026年二季度（截至5月15日）",
        ),
        (APPLE, "2023-W53", None, "week 53 of fiscal 2023", "2023财年第53周"),
        (APPLE, "2016-Q2", None, "the second quarter of fiscal 2016", "2016财年第二季度"),
        ({"season_starts": 8}, "2023-24", None, "2023-24", "2023-24年度"),
    ],
)
def test_how_periods_are_printed(fields, label, through, english, chinese):
    period = calendar("day", **fields).parse(label)
    period = period.model_copy(update={"through": through and date.fromisoformat(through)})
    assert (en.format_period(period), zh.format_period(period)) == (english, chinese)


@pytest.mark.parametrize(
    ("fields", "label", "start", "end", "weeks", "extra"),
    [
        (APPLE, "2016-Q2", "2015-12-27", "2016-03-26", 13, False),
        (APPLE, "2023", "2022-09-25", "2023-09-30", 53, True),
        (RETAIL, "2023", "2023-01-29", "2024-02-03", 53, True),
        (RETAIL, "2023-Q4", "2023-10-29", "2024-02-03", 14, True),
        (RETAIL, "2023-03", "2023-02-26", "2023-04-01", 5, False),
        (RETAIL, "2024-01", "2023-12-31", "2024-02-03", 5, True),
        (RETAIL, "2024-W01", "2024-02-04", "2024-02-10", 1, False),
    ],
)
def test_years_of_52_or_53_weeks(fields, label, start, end, weeks, extra):
    period = calendar("week", **fields).parse(label)
    assert (str(period.start), str(period.end), period.weeks, period.extra_week) == (start, end, weeks, extra)


def test_a_53rd_week_has_no_year_ago_and_most_years_have_none():
    retail = calendar("week", **RETAIL)
    assert retail.earlier(retail.parse("2023-W53"), "year_ago") is None
    assert retail.earlier(retail.parse("2024-W01"), "prior")[0] == "2023-W53"
    with pytest.raises(ValueError):
        retail.parse("2024-W53")


def test_a_season_selects_its_days_and_is_not_taken_for_a_month():
    matches = timeline(
        "day", ["2023-05-28", "2023-08-11", "2024-05-19", "2024-08-16"], season_starts=8, row_grain="day"
    )
    assert labels(matches, first="2023-24", last="2023-24") == ["2023-08-11", "2024-05-19"]
    by_day, by_season = matches.calendar, calendar("year", season_starts=8)
    assert by_day.containing(date(2024, 5, 19), "year").label == "2023-24"
    assert by_day.parse("2011-12").grain == "month"
    assert by_day.parse("2011/12") == by_season.parse("2011-12") == by_season.parse("2011-2012")


@pytest.mark.parametrize("fields", [{"season_starts": 8, "year_ends": 3}, {**APPLE, "label": ["quarter"]}])
def test_two_kinds_of_year_are_refused(fields):
    with pytest.raises(ValueError, match="label"):
        calendar("month", **fields)


def test_a_fiscal_year_is_named_by_its_end():
    assert calendar("quarter", year_ends=3).containing(date(2026, 5, 10)).label == "2027-Q1"


@pytest.mark.parametrize(
    "label", ["2016-13", "2016-00", "2016-Q5", "2016-W54", "2015-02-29", "16", "2016-06-00"]
)
def test_impossible_labels_are_refused(label):
    with pytest.raises(ValueError):
        calendar("month").parse(label)


def test_a_month_in_progress_is_never_reported_as_whole():
    partial = timeline("month", days(date(2026, 5, 1), date(2026, 6, 10)))
    assert labels(partial) == ["2026-05"]
    with pytest.raises(DataError, match="no complete month for 2026-06"):
        labels(partial, first="2026-06", last="2026-06")
    assert partial.select(Selection(first="2026", last="2026"))[1] == ["2026-06"]


def test_the_day_before_is_counted_on_the_definition_s_clock():
    half_past_one_on_1_july = datetime(2026, 6, 30, 17, 30, tzinfo=UTC)
    assert calendar("day", timezone="Asia/Shanghai").last_full_day(half_past_one_on_1_july) == date(
        2026, 6, 30
    )


def test_today_is_not_complete():
    assert labels(timeline("day", days(date(2026, 3, 9), date(2026, 3, 12)), date(2026, 3, 11))) == [
        "2026-03-11"
    ]


def test_rows_stamped_on_the_first_cover_their_month():
    assert labels(timeline("quarter", ["2026-01-01", "2026-02-01", "2026-03-01", "2026-04-01"])) == [
        "2026-Q1"
    ]


@pytest.mark.parametrize(
    "stamps", [["2024", "2025"], ["2024-12-31", "2025-12-31"], ["2023-09-30", "2024-09-28", "2025-10-04"]]
)
def test_monthly_reports_of_annual_data_name_the_grain(stamps):
    with pytest.raises(DataError, match="The data is annual"):
        timeline("month", stamps)


def test_a_month_cannot_be_asked_of_annual_reports():
    with pytest.raises(UsageError, match="the data is annual"):
        labels(timeline("year", ["2024", "2025"]), first="2025-06", last="2025-06")


def test_selection_by_day_by_range_and_through_a_day():
    months = timeline("month", days(date(2026, 1, 1), date(2026, 6, 30)))
    assert labels(months, day=date(2026, 2, 14)) == ["2026-02"]
    assert labels(months, first="2026-03", last="2026-Q2") == ["2026-03", "2026-04", "2026-05", "2026-06"]
    assert labels(months, through=date(2026, 4, 29)) == ["2026-03"]


def test_weekdays_cover_a_month_that_ends_on_a_weekend():
    weekdays = [day for day in days(date(2026, 3, 2), date(2026, 5, 29)) if day.weekday() < 5]
    assert labels(timeline("month", weekdays), first="2026", last="2026") == ["2026-03", "2026-04", "2026-05"]


def test_a_row_from_the_future_completes_nothing():
    assert labels(timeline("month", [*days(date(2026, 5, 1), date(2026, 6, 10)), "2062-06-11"])) == [
        "2026-05"
    ]


def test_sparse_rows_cover_every_period_that_has_ended():
    assert labels(timeline("month", ["2026-05-09", "2026-05-20", "2026-06-10"], sparse=True)) == ["2026-06"]


@pytest.mark.parametrize(
    ("stamps", "grain"),
    [
        (["2026-04-30", "2026-05-28", "2026-05-29", "2026-06-30"], "month"),
        (["2026-03-15", "2026-06-15", "2026-09-15"], "quarter"),
        (["2026-06-01", "2026-06-08", "2026-06-22"], "week"),
        (["2026-06-01", "2026-06-02", "2026-06-22"], "day"),
    ],
)
def test_the_rows_grain_is_read_from_their_spacing(stamps, grain):
    assert timeline("year", stamps).row_grain == grain
