from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg.check.lexer import lexer_for
from nlg.check.precision import fits, in_unit
from nlg.languages import READ, reading_of
from nlg.languages.en.fill import fill
from nlg.languages.en.numbers import format_figure, format_ordinal
from nlg.languages.en.periods import format_period
from nlg.logic.times import Times
from schemas.calendar import GRAINS, Calendar
from tests.builders import COMPANY

LEXER = lexer_for(COMPANY)
UNITS = ["USD", "EUR", "CHF", "CNY", "percent", "points", "ratio", "count"]


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [
        ("999970", "USD", "$1.0 million"),
        ("999940", "USD", "$999,940"),
        ("999970000", "count", "1.0 billion"),
        ("4600000000", "EUR", "€4.6 billion"),
        ("-35", "USD", "-$35"),
        ("0.1425", "percent", "14.3%"),
        ("-0.0004", "percent", "-0.04%"),
        ("0", "percent", "0.0%"),
        ("0.02", "points", "2.0 percentage points"),
    ],
)
def test_formats(number, unit, text):
    assert format_figure(Fraction(number), unit) == text


def test_a_value_near_its_limit_shows_more_digits():
    assert format_figure(Fraction("0.05004"), "percent", [Fraction("0.05")]) == "5.004%"
    assert format_figure(Fraction("0.0504"), "percent", [Fraction("0.0502")]) == "5.04%"


def test_ordinals():
    ranks = (1, 2, 3, 11, 112, 1023)
    assert [format_ordinal(rank) for rank in ranks] == ["1st", "2nd", "3rd", "11th", "112th", "1,023rd"]


@given(st.decimals(-(10**15), 10**15, places=9), st.sampled_from(UNITS), st.sampled_from(READ))
def test_whatever_is_printed_scans_back_within_its_precision(number, unit, language):
    text = reading_of(language).format_figure(Fraction(number), unit, ())
    (token,) = LEXER.tokens(text)
    figure = in_unit(token.value, unit) if token.kind == "FIGURE" else token.senses["FIGURE"]
    assert (token.start, token.end) == (0, len(text))
    assert fits(figure, Fraction(number))
    assert (figure.value == 0) == (number == 0)


@given(st.integers(1, 10**6), st.sampled_from(READ))
def test_ordinals_scan_back(rank, language):
    (token,) = LEXER.tokens(reading_of(language).format_ordinal(rank))
    assert (token.kind, token.value.value) == ("ORDINAL", rank)


@given(st.dates(date(1990, 1, 1), date(2099, 1, 1)), st.sampled_from(GRAINS), st.integers(1, 12))
def test_periods_scan_back(day, grain, year_ends):
    period = Calendar(grain=grain, column="day", year_ends=year_ends).containing(day)
    (token,) = LEXER.tokens(format_period(period))
    assert Times({"now": period}).find(token.value, "now") == "now"


@pytest.mark.parametrize(
    ("text", "number", "unit"),
    [
        ("US$1.2bn", "1.2e9", "USD"),
        ("£45k", "45000", "GBP"),
        ("RMB3 million", "3e6", "CNY"),
        ("74 billion U.S. dollars", "74e9", "USD"),
        ("$(5.2) million", "-5.2e6", "$"),
        ("(48.3)%", "-0.483", "percent"),
        ("−13", "-13", ""),
        ("25 bps", "0.0025", "points"),
        ("two hundred and five", "205", ""),
        ("two and a half million", "2.5e6", ""),
        ("half a million", "5e5", ""),
        ("two-thirds", "2/3", "percent"),
        ("one in five", "1/5", "percent"),
        ("¾", "3/4", "percent"),
        ("１，２３４．５万元", "12345000", "CNY"),
        ("1.2万亿", "1.2e12", ""),
        ("1亿2000万元", "1.2e8", "CNY"),
        ("三千五百万美元", "3.5e7", "USD"),
        ("百分之三点五", "0.035", "percent"),
        ("三分之一", "1/3", "percent"),
        ("七成五", "0.75", "percent"),
        ("0.3个百分点", "0.003", "points"),
        ("翻两番", "4", "times"),
        ("1.5倍", "1.5", "multiples"),
    ],
)
def test_figures_as_people_write_them(text, number, unit):
    (token,) = LEXER.tokens(text)
    assert (token.value.value, token.value.unit) == (Fraction(number), unit)


@pytest.mark.parametrize(
    ("text", "fitting", "misfitting"),
    [
        ("14.3%", ["0.1426", "0.1425"], ["0.1424", "0.1436"]),
        ("37,000", ["37480"], ["37600"]),
        ("20 million", ["20.4e6"], ["21e6"]),
        ("about 300", ["285", "320"], ["340"]),
        ("about 21.5%", ["0.2154"], ["0.217"]),
        ("nearly 80%", ["0.789"], ["0.801", "0.72"]),
        ("just over 50", ["52"], ["50", "60"]),
        ("more than 5", ["5.01"], ["5"]),
        ("at least 5", ["5"], ["4.99"]),
        ("5-6%", ["0.055"], ["0.07"]),
        ("a third", ["0.34"], ["0.37"]),
        ("doubled", ["2.05"], ["1.9", "2.5"]),
        ("近7亿", ["6.996e8"], ["7.1e8"]),
        ("300多亿", ["350e8"], ["299e8", "410e8"]),
        ("不足一成", ["0.09"], ["0.1"]),
    ],
)
def test_rounding_and_hedges_mean_what_they_say(text, fitting, misfitting):
    (token,) = LEXER.tokens(text)
    assert [number for number in fitting + misfitting if fits(token.value, Fraction(number))] == fitting


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("a {x} rise", "8.2%", "an 8.2% rise"),
        ("an {x} rise", "110.0%", "a 110.0% rise"),
        ("a increase of {x}", "1%", "an increase of 1%"),
        ("{x}'s sales", "Aaron's", "Aaron's sales"),
        ("Series A investment of {x}", "$1", "Series A investment of $1"),
        ("{x}'s sales", "Crocs", "Crocs' sales"),
        ("{x} won.", "the Heat", "The Heat won."),
        ("{x} won.", "ePlus", "ePlus won."),
        ("Led by {x}.", "Otto Jr.", "Led by Otto Jr."),
        ("{x} won.", "a Apple {x}", "a Apple {x} won."),
    ],
)
def test_filling(template, value, text):
    assert fill(template, {"x": value}) == text
