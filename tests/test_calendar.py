from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jobs.run import Selection
from jobs.timeline import Timeline
from schemas.calendar import GRAINS, Calendar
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


@given(st.dates(date(1990, 1, 1), date(2090, 1, 1)), st.sampled_from(GRAINS), st.integers(1, 12))
def test_periods_hold_their_days_meet_end_to_end_and_parse_back(day, grain, year_ends):
    fiscal = calendar(grain, year_ends=year_ends)
    period = fiscal.containing(day)
    assert period.start <= day <= period.end
    assert fiscal.parse(period.label) == period
    assert fiscal.parse(fiscal.earlier(period, "prior")[0]).end == period.start - timedelta(days=1)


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
