"""Sentences against bare tables, from tests/claims.yaml."""

import io
from pathlib import Path

import pandas as pd
import pytest
import yaml

import tieout

GROUPS = yaml.safe_load(Path(__file__).with_name("claims.yaml").read_text("utf-8"))


def cases(kind):
    for group in GROUPS:
        for turned in (False, True) if group.get("turned") else (False,):
            for case in group[kind]:
                yield pytest.param(group["table"], turned, case, id=f"{'turned ' * turned}{case}"[:70])


@pytest.fixture
def check(tmp_path):
    def run(text, table, turned):
        if turned:
            table = pd.read_csv(io.StringIO(table), index_col=0, dtype=str).T.to_csv()
        (tmp_path / "table.csv").write_text(table, "utf-8")
        return tieout.check(text, tmp_path / "table.csv")

    return run


@pytest.mark.parametrize(("table", "turned", "text"), list(cases("hold")))
def test_true_sentences_are_supported(check, table, turned, text):
    verdict = check(text, table, turned)
    assert verdict.ok, verdict.faults(text)
    assert verdict.claims


@pytest.mark.parametrize(("table", "turned", "case"), list(cases("fail")))
def test_faults_are_named(check, table, turned, case):
    marked, reason = case
    text, start = marked.replace("«", "").replace("»", ""), marked.index("«")
    faults = {
        (c.start, c.end): c.reason for c in check(text, table, turned).claims if c.verdict != "supported"
    }
    assert faults.get((start, marked.index("»") - 1)) == reason, faults
