"""The Logic2Text operations, and their notation."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlg.logic.text_table import TextTable
from schemas.fact import Form, parse_form

TABLE = TextTable(
    ["driver", "laps", "date", "time"],
    [
        ["ana ruiz ( esp )", "60", "3 may 2020", "1:02.5"],
        ["bo lind ( swe )", "60", "9 june 2020", "59.9"],
        ["cy ruiz ( esp )", "1,200", "1 may 2021", "1:10.0"],
        ["di moss ( usa )", "8", "2 may 2021", "n / a"],
        ["total", "1328", "", ""],
    ],
)
RELATIONS = {"eq": 2, "not_eq": 2, "greater": 1, "less": 1, "greater_eq": 3, "less_eq": 3}
OTHERS = {
    "count { filter_all { all_rows ; driver } }": 4,
    "only { filter_eq { all_rows ; driver ; swe } }": True,
    "only { filter_eq { all_rows ; driver ; ruiz } }": False,
    "and { eq { max { all_rows ; laps } ; 1200 } ; not_eq { min { all_rows ; laps } ; 60 } }": True,
    "eq { hop { argmax { all_rows ; laps } ; driver } ; cy ruiz }": True,
    "eq { hop { argmin { all_rows ; time } ; driver } ; bo lind }": True,
    "eq { hop { nth_argmax { all_rows ; date ; 2 } ; laps } ; 1200 }": True,
    "eq { hop { nth_argmin { all_rows ; date ; 2 } ; laps } ; 8 }": False,
    "greater { nth_max { all_rows ; laps ; 2 } ; nth_min { all_rows ; laps ; 1 } }": True,
    "less { sum { all_rows ; laps } ; 1328 }": False,
    "diff { max { all_rows ; time } ; min { all_rows ; time } }": Fraction("10.1"),
    "round_eq { avg { all_rows ; time } ; 64.1 }": True,
    "round_eq { avg { all_rows ; laps } ; 340 }": False,
    "most_eq { all_rows ; date ; may }": True,
    "hop { filter_eq { all_rows ; driver ; nobody } ; laps }": None,
}


@pytest.mark.parametrize(("relation", "count"), RELATIONS.items())
def test_filters_and_majorities(relation, count):
    def run(op):
        return TABLE.evaluate(parse_form(f"{op}_{relation} {{ all_rows ; laps ; 60 }}"))

    assert (len(run("filter")), run("most"), run("all")) == (count, count > 2, False)


@pytest.mark.parametrize(("form", "result"), OTHERS.items())
def test_the_other_operations(form, result):
    assert TABLE.evaluate(parse_form(f"{form} = true")) == result


WORDS = st.text("ab 1.(-", min_size=1).map(str.strip).filter(bool)
FORMS = st.recursive(
    WORDS, lambda args: st.builds(Form, WORDS, st.lists(args, min_size=1, max_size=3).map(tuple))
)


@given(FORMS.filter(lambda form: isinstance(form, Form)))
def test_what_is_printed_parses_back(form):
    assert parse_form(str(form)) == form


@pytest.mark.parametrize(
    "text", ["", "a", "a {", "a { b } }", "a { b } c", "{ b }", "a { b { c } d }", "a { " * 99 + "}" * 99]
)
def test_malformed_notation_is_refused(text):
    with pytest.raises(ValueError, match="Not a logical form"):
        parse_form(text)
