"""Span edits that mend a text."""

import random

import pytest

from nlg.fix.edits import apply
from nlg.fix.fixing import MAX_FAULTS, fix
from schemas.errors import DataError
from tests.test_checker import ACME, GAME

TABLE = (
    'Region,2025 sales ($ thousand),2026 sales ($ thousand)\nCôte,"1,100.5","1,210.0"\nInland,800.0,760.0\n'
)


def fixed(case, text):
    return fix(text, case.checker, case.evidence)


@pytest.mark.parametrize(
    ("case", "wrong", "right", "reasons"),
    [
        (ACME, "Revenue was  US$4.75bn, we're told.", "Revenue was  US$4.60bn, we're told.", ["wrong_value"]),
        (ACME, "Revenue was $4.6 million.", "Revenue was $4.6 billion.", ["wrong_value"]),
        (ACME, "Revenue decreased 14.3%.", "Revenue increased 14.3%.", ["wrong_direction"]),
        (ACME, "Cash rose 14.3% to $4.6 billion.", "Revenue rose 14.3% to $4.6 billion.", ["wrong_measure"]),
        (ACME, "Globex's revenue was $4.6 billion.", "Acme's revenue was $4.6 billion.", ["wrong_subject"]),
        (ACME, "Cash rose 15%.", "Cash fell 14%.", ["wrong_direction", "wrong_value"]),
        (ACME, "Cash was $4.6 billion.", "Revenue was $4.6 billion.", ["wrong_measure"]),
        (
            ACME,
            "Revenue rose. Revenue was $4.6 billion. Cash was $4.6 billion.",
            "Revenue rose. Revenue was $4.6 billion. Cash was $856.",
            ["wrong_value"],
        ),
        (GAME, "Gay scored 19 points.", "Gay scored 21 points.", ["wrong_value"]),
        (ACME, "Cash was nine.", "Cash was $856.", ["wrong_value"]),
        (GAME, "The Kings beat the Nets 109-99.", "The Kings beat the Nets 107-99.", ["wrong_value"]),
    ],
)
def test_only_the_fault_changes(case, wrong, right, reasons):
    found = fixed(case, wrong)
    assert (found.text, [edit.reason for edit in found.edits]) == (right, reasons)
    assert found.verdict.ok


@pytest.mark.parametrize(
    "text", ["Revenue rose 14.3%.", "Debt was $856.", "Revenue hit a record $4.6bn.", ""]
)
def test_what_is_right_or_cannot_be_told_is_left(text):
    assert fixed(ACME, text)[:2] == (text, [])


def test_many_faults_are_mended_each_in_its_place():
    chance = random.Random(0)
    pairs = [
        ("Cash was $865.", "Cash was $856."),
        ("Revenue fell 14.3%.", "Revenue rose 14.3%."),
        ("Net income was $460 million.",) * 2,
    ]
    chosen = [(*chance.choice(pairs), chance.choice([" ", "\r\n", "\n\n"])) for _ in range(80)]
    wrong, right = ("".join(row[side] + row[2] for row in chosen) for side in (0, 1))
    found = fixed(ACME, wrong)
    assert found.text == right == apply(wrong, found.edits)


def test_too_many_faults_are_refused():
    with pytest.raises(DataError, match="At most"):
        fixed(ACME, "Cash was $865. " * (MAX_FAULTS + 1))


def test_the_command_prints_only_the_text_and_fails_if_a_fault_is_left(tieout, write):
    table, text = (
        write("sales.csv", TABLE),
        write("note.txt", "Inland的销售额同比增长5%。\nMoon sales were 4."),
    )
    result = tieout("check", text, "--table", table, "--fix")
    assert (result.status, result.out) == (1, "Inland的销售额同比下降5%。\nMoon sales were 4.")
    assert "fixed (wrong_direction): 增长 -> 下降" in result.err
    assert tieout("check", text, "--table", table, "--fix", "--json").json["edits"] == [
        {"text": "增长", "start": 12, "end": 14, "reason": "wrong_direction", "replacement": "下降"}
    ]
