import re

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from nlg.plan.figures import Skip
from nlg.write.assemble import reads_back
from schemas.report import lay_out
from tests.builders import COMPANY, company, game


@pytest.mark.parametrize(
    ("measures", "said"),
    [
        ({"revenue": (100, 100), "net_income": (10, 8)}, "margin widened 2.0 percentage points to 10.0%"),
        ({"net_income": (-20, -80)}, "net loss narrowed by $60 from a year earlier to $20"),
        (
            {"net_income": (40, -80)},
            "swung to net income of $40 in the second quarter of 2026 from a net loss of $80",
        ),
        ({"cash": (-35, 0)}, "cash fell to -$35 in the second quarter of 2026 from $0 a year earlier"),
        ({"revenue": (9996, 10_000)}, "revenue was little changed from a year earlier at $9,996"),
        ({"revenue": (7, 7)}, "revenue was unchanged"),
        ({"revenue": 60}, " $60 in the second quarter of 2026."),
        ({"revenue": (60, None, 50)}, "jumps 20.0% from the previous quarter"),
        ({"cash_flow": (60, None, 30)}, " CHF 60 for the year to date in"),
        ({"revenue": 31, "rivals": [31, 28]}, "ranked joint first of three companies"),
        ({"revenue": 28, "rivals": [31, 31]}, "ranked last of three companies"),
        (
            {"revenue": 1, "late": 0.05},
            " 5.0% in the second quarter of 2026, at the limit of 5%.",
        ),
        (
            {"revenue": 1, "cover": (0.9996, 1.2)},
            "fell from 1.20 a year earlier to 0.9996 in the second quarter of 2026, below the limit of 1.00",
        ),
        ({"cover": (1.234, 1.231)}, "rose to 1.234 in the second quarter of 2026 from 1.23 a year earlier"),
    ],
)
def test_wording(measures, said):
    report = company(**measures).report()
    assert said in report.text
    assert report.verdict.ok


def test_a_value_just_under_its_limit_raises_nothing():
    report = company(revenue=1, late=0.04996).report()
    assert "limit" not in report.text
    assert report.raised_flags == []


def test_a_flag_without_its_input_is_not_evaluated():
    assert "The thin cover flag was not evaluated, for lack of a figure." in company(revenue=1).report().notes


def test_subjects_without_usable_data_are_skipped():
    with pytest.raises(Skip, match="no usable data"):
        company().plan()


def test_a_shape_ignores_names_and_figures_but_not_direction():
    def shapes(*arguments, **measures):
        return [draft.shape for draft in company(*arguments, **measures).plan().drafts]

    assert shapes("A", revenue=(105, 100)) == shapes("B", revenue=(2.2e9, 2e9))
    assert not set(shapes(revenue=(105, 100))) & set(shapes(revenue=(95, 100)))


NAMES = [
    "3M",
    "76ers",
    "Cash",
    "A",
    "Apple Inc.",
    "Aaron's",
    "2026",
    "四川",
    "{value}",
    "<b>Up</b> 5%",
    "St. Jude",
]
amounts = st.none() | st.sampled_from([0, 1, 100, 999_970]) | st.decimals(-(10**10), 10**10, places=2)
rates = st.none() | st.sampled_from([0, 1, "0.05", "0.1"]) | st.decimals(-2, 2, places=5)
companies = st.builds(
    company,
    st.sampled_from(NAMES),
    **{
        name: st.tuples(*[rates if measure.unit in ("percent", "ratio") else amounts] * 3)
        for name, measure in COMPANY.measures.items()
        if not measure.formula
    },
)


@st.composite
def games(draw):
    def side(name, players):
        periods = draw(st.tuples(*[st.integers(0, 40)] * 4, st.sampled_from([0, 0, 9])))
        first = draw(st.integers(0, sum(periods)))
        points = (first, sum(periods) - first)
        extras = st.tuples(st.integers(0, 15), st.integers(0, 15))
        return name, periods, {p: (n, *draw(extras)) for p, n in zip(players, points, strict=True)}

    return game(side("76ers", ["Otto Porter Jr.", "P.J. Tucker"]), side("Magic", ["Magic Smith", "Nenê"]))


@given(companies | games())
def test_every_draft_passes_the_gate_and_reads_back_as_its_facts(case):
    assume(case.evidence.cells)
    report = case.report()
    assert report.verdict.faults(report.text) == [], report.text
    for draft, span in zip(case.plan().drafts, lay_out(report.passages)[1], strict=True):
        assert reads_back(draft, span, report.verdict), report.text[span.start : span.stop]


@given(companies | games(), st.data())
def test_changing_any_digit_of_a_claim_is_refused(case, data):
    assume(case.evidence.cells)
    report = case.report()
    text = report.text
    digits = [
        c.start + m.start() for c in report.verdict.claims for m in re.finditer(r"\d", text[c.start : c.end])
    ]
    at = data.draw(st.sampled_from(digits))
    # By two or more, since a value exactly halfway may round to either neighbour.
    changed = (int(text[at]) + data.draw(st.integers(2, 8))) % 10
    assert not case.check(f"{text[:at]}{changed}{text[at + 1 :]}").ok
