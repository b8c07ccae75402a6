from decimal import Decimal

import pytest

from tests.builders import Case, company, nets_at_kings
from tests.model_output import MISTAKES

ACME = company(
    revenue=(4_600_000_000, 4_025_900_000, 5_000_000_000),
    net_income=(460_000_000, 322_072_000),
    cash=(856, 1000),
    cash_flow=(30, 20),
    rivals=[9_000_000_000, 1],
)
LOSS = company(net_income=(-20, -80, 40))
GAME = nets_at_kings()


@pytest.mark.parametrize(
    ("case", "text"),
    [
        (ACME, "Revenue rose 14.3% from a year earlier to $4.6 billion in the second quarter of 2026."),
        (ACME, "Acme's sales were up 14% year over year, at $4,600 million."),
        (ACME, "Revenue fell 8.0% from the previous quarter. Sales were down $400 million."),
        (ACME, "In the second quarter of 2025, revenue was $4.0 billion."),
        (ACME, "Margin widened 2 percentage points to 10.0%, while cash fell from $1,000 to $856."),
        (ACME, "Cash flow was CHF 30 for the year to date."),
        (ACME, "Acme ranked 2nd of 3 companies by revenue."),
        (LOSS, "The net loss narrowed by $60 to $20."),
        (LOSS, "The company swung to a net loss of $20 from net income of $40 a quarter earlier."),
        (GAME, "The Nets fell to the Kings 99-107 on the road on March 11, 2026."),
        (GAME, "The Kings trailed by 4 at halftime, then won the third quarter 30-20."),
        (GAME, "Gay led the Kings with 21 points and 11 rebounds, and Casspi added 13 points."),
        (GAME, "Gay had a double-double on Wednesday. He and Casspi combined for 34 points."),
        (GAME, "The Kings outscored the Nets 30-20 in the third quarter of an eight-point win."),
        (GAME, "Kings主场107比99战胜Nets，Gay得到21分11篮板。"),
        (ACME, "Acme的营业收入为46亿美元，同比增长14.3%。"),
    ],
)
def test_true_claims_are_supported(case, text):
    assert case.reasons(text) == {}
    assert case.check(text).publishable


@pytest.mark.parametrize(
    ("case", "text", "words", "reason"),
    [
        (ACME, "Revenue rose 14.2%.", "14.2%", "wrong_value"),
        (ACME, "Revenue rose 15%.", "15%", "wrong_value"),
        (ACME, "Revenue was $46 billion.", "$46 billion", "wrong_value"),
        (ACME, "Revenue was €4.6 billion.", "€4.6 billion", "wrong_unit"),
        (ACME, "Revenue rose 14.3 percentage points.", "14.3 percentage points", "wrong_unit"),
        (ACME, "Margin rose 2%.", "2%", "wrong_value"),
        (ACME, "Revenue edged up 14.3%.", "edged up", "wrong_size"),
        (ACME, "Revenue widened 14.3%.", "widened", "false_statement"),
        (ACME, "Revenue was little changed.", "little changed", "false_statement"),
        (ACME, "Revenue rose 14.3% from the previous quarter.", "rose", "wrong_direction"),
        (ACME, "Revenue rose 14.3%, and sales fell 8.0% quarter over quarter.", "rose", "wrong_direction"),
        (ACME, "Net income was $4.6 billion.", "$4.6 billion", "wrong_value"),
        (ACME, "The net loss was $460 million.", "$460 million", "wrong_value"),
        (ACME, "Revenue was $4.6 billion in the second quarter of 2025.", "$4.6 billion", "wrong_value"),
        (ACME, "Revenue was $4.6 billion in 2026.", "$4.6 billion", "no_evidence"),
        (ACME, "Revenue was $4.6 billion at an annual rate.", "at an annual rate", "false_statement"),
        (ACME, "Cash was $0 billion.", "$0 billion", "wrong_value"),
        (ACME, "Cash flow was CHF 30 in the second quarter of 2026.", "CHF 30", "ambiguous"),
        (
            company(cash_flow=(20, None, 10)),
            "Cash flow rose 100% from the previous quarter.",
            "100%",
            "no_evidence",
        ),
        (
            GAME,
            "The Kings won the fourth quarter 26-24 before winning the third quarter 30-20.",
            "before",
            "unread",
        ),
        (ACME, "Debt was $856.", "$856", "no_evidence"),
        (ACME, "Globex's revenue was $4.6 billion.", "$4.6 billion", "unknown_name"),
        (ACME, "In Texas, revenue was $4.6 billion.", "$4.6 billion", "unknown_name"),
        (ACME, "Globex: revenue was $4.6 billion.", "$4.6 billion", "unknown_name"),
        (GAME, "Gay had the most rebounds and 21 points.", "most", "unreadable"),
        (ACME, "Revenue never rose.", "rose", "wrong_direction"),
        (ACME, "Revenue doubled.", "doubled", "wrong_value"),
        (ACME, "Revenue hit a record $4.6bn.", "record", "no_evidence"),
        (ACME, "Revenue rose for the third straight year.", "third", "no_evidence"),
        (ACME, "Revenue was {value}.", "{", "unreadable"),
        (ACME, "Revenue was nan.", "nan", "unreadable"),
        (ACME, "Acme ranked 1st of 3 companies by revenue.", "1st", "wrong_value"),
        (ACME, "Acme ranked 2nd of 4 companies by revenue.", "4", "wrong_value"),
        (ACME, "Acme ranked joint 2nd of 3 companies by revenue.", "joint", "false_statement"),
        (ACME, "Acme ranked 2nd of 3 companies.", "2nd", "ambiguous"),
        (ACME, "Acme ranked 2nd of 3 companies by cash.", "2nd", "no_evidence"),
        (
            company(revenue=31, rivals=[31, 28]),
            "Acme ranked 1st of 3 companies by revenue.",
            "1st",
            "false_statement",
        ),
        (company(cover=0.52), "The ratio was 0.52, above the limit of 1.00.", "above", "wrong_direction"),
        (company(cover=0.52), "The ratio was 0.52, below the limit of 0.90.", "0.90", "wrong_value"),
        (LOSS, "The net loss widened by $60.", "widened", "wrong_direction"),
        (LOSS, "Net income rose 75%.", "75%", "no_evidence"),
        (LOSS, "The net loss widened by $60 from the previous quarter.", "widened", "false_statement"),
        (GAME, "The Nets beat the Kings 107-99.", "beat", "wrong_direction"),
        (GAME, "The Kings beat the Nets 99-107.", "99", "wrong_value"),
        (GAME, "The Kings routed the Nets 107-99.", "routed", "wrong_size"),
        (GAME, "The Kings beat the Kings 107-99.", "Kings", "false_statement"),
        (GAME, "The Kings beat the Nets 107-99 on the road.", "on the road", "false_statement"),
        (GAME, "The Kings beat the Nets 107-99 in overtime.", "in overtime", "false_statement"),
        (GAME, "The Kings led 107-99 at halftime.", "107", "wrong_value"),
        (GAME, "Lopez led the Nets with 40 points.", "led", "false_statement"),
        (GAME, "Gay scored 21 points for the Nets.", "Nets", "false_statement"),
        (GAME, "Casspi scored 21 points.", "21", "wrong_value"),
        (GAME, "Gay scored 21 points, and Lopez added 40.", "Lopez", "false_statement"),
        (GAME, "Gay had a triple-double.", "triple-double", "false_statement"),
        (GAME, "Gay scored a game-high 21 points.", "game-high", "false_statement"),
        (GAME, "Gay is averaging 21 points.", "21", "no_evidence"),
        (GAME, "The Kings beat the Nets on Friday.", "Friday", "false_statement"),
        (GAME, "The Kings will host the Suns.", "host the Suns", "no_evidence"),
        (GAME, "Curry scored 21 points.", "21", "unknown_name"),
        (
            GAME,
            "Casspi had 21 points, 11 rebounds and two assists.",
            "Casspi had 21 points, 11 rebounds and two",
            "wrong_subject",
        ),
        (GAME, "Gay scored 21 points off the bench.", "bench", "unread"),
    ],
)
def test_faults_are_named(case, text, words, reason):
    assert case.reasons(text).get(words) == reason
    assert not case.check(text).publishable


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.text[:30])
def test_model_output_is_refused(mistake):
    assert mistake.case.reasons(mistake.text).get(mistake.words) == mistake.reason


def test_a_contradiction_gives_the_right_value_and_its_proof():
    claim = ACME.check("Margin was 12.0%.").claims[0]
    assert (claim.verdict, claim.expected) == ("contradicted", "10.0%")
    assert claim.proof.form == "value { subject ; margin ; now }"
    assert claim.proof.cells == [("subject", "net_income", "now"), ("subject", "revenue", "now")]


def test_a_raised_flag_must_be_present_even_if_spark_missed_it():
    case = company(revenue=5, cover=0.52)
    assert case.check("Revenue was $5. The ratio was 0.52.").missing_flags == ["thin_cover"]
    cleared = [flag.model_copy(update={"state": "clear"}) for flag in case.evidence.flags]
    case.evidence = case.evidence.model_copy(update={"flags": cleared})
    assert not case.check("Revenue was $5.").ok


def test_a_wrong_figure_from_spark_is_caught():
    case = company(revenue=(110, 100))
    growth = "growth { value { subject ; revenue ; now } ; value { subject ; revenue ; year_ago } }"
    case.evidence = case.evidence.model_copy(update={"figures": {growth: Decimal("0.12")}})
    report = case.report()
    assert "12.0%" in report.text
    assert not report.verdict.ok


def test_a_leader_needs_every_teammate_s_figure():
    case = nets_at_kings()
    cells = [cell for cell in case.evidence.cells if cell.who != "player:01"]
    case.evidence = case.evidence.model_copy(update={"cells": cells})
    assert case.reasons("Gay led the Kings with 21 points.") == {"led": "no_evidence"}


def test_an_incomplete_population_has_no_first():
    case = company(revenue=9, rivals=[5])
    case = Case(
        case.legend,
        case.evidence,
        {"peers": case.populations["peers"].model_copy(update={"complete": False})},
    )
    assert case.reasons("Acme ranked 1st of 2 companies by revenue.")["1st"] == "no_evidence"


def test_empty_text_is_not_published():
    assert not ACME.check(" \n").publishable


def test_commentary_fails_no_claim_but_is_not_published():
    verdict = ACME.check("Revenue rose 14.3% because of a mild winter.")
    assert (verdict.ok, verdict.publishable) == (True, False)
