from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg.languages.en.fill import fill
from nlg.languages.en.numbers import NumberScanner, format_figure, format_ordinal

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


@given(st.decimals(-(10**15), 10**15, places=9), st.sampled_from(UNITS))
def test_whatever_is_printed_scans_back_within_its_precision(number, unit):
    text = format_figure(Fraction(number), unit)
    end, kind, (figure,) = NumberScanner(UNITS).scan(text, 0)
    assert (end, kind) == (len(text), "FIGURE")
    assert abs(figure.value - Fraction(number)) <= figure.step / 2
    assert (figure.value == 0) == (number == 0)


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
