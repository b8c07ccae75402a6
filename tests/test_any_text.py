"""Whatever the text or the table, the checker gives a verdict or a clear refusal."""

import io
import re
from contextlib import suppress

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobs.tables import grid
from nlg.check import checker
from nlg.check.lexicon import cues
from schemas.errors import DataError
from tests.builders import company, nets_at_kings
from tests.test_claims import GROUPS
from tieout.checking import prepare

ACME, GAME = company(revenue=(46, 40, 50), net_income=(-2, 8), cover=0.5, rivals=[90, 1]), nets_at_kings()
PREPARED = [prepare(pd.read_csv(io.StringIO(group["table"]), dtype=str)) for group in GROUPS]
CHECKS = [*PREPARED, (ACME.checker, ACME.evidence), (GAME.checker, GAME.evidence)]
SENTENCES = [*(" ".join(group["hold"]) for group in GROUPS), ACME.report().text, GAME.report().text]
CUES = sorted({text for text, _, _ in cues()} | {word for term in GAME.legend.terms for word in term.also})


@st.composite
def jumbles(draw):
    """Words of the table's own sentences, with grammar and noise among them."""
    i = draw(st.integers(0, len(CHECKS) - 1))
    own = st.sampled_from(re.findall(r"[\x21-\x7e]+|\S{1,3}", SENTENCES[i]))
    words = draw(st.lists(own | own | st.sampled_from(CUES) | st.text(max_size=3), max_size=16))
    return CHECKS[i], draw(st.sampled_from([" ", " ", "", "\n"])).join(words)


@settings(max_examples=3000)
@given(jumbles())
def test_no_text_makes_the_checker_raise(jumble):
    (reader, evidence), text = jumble
    verdict = reader.check(text, evidence)
    assert all(0 <= span.start <= span.end <= len(text) for span in (*verdict.claims, *verdict.unread))


@settings(max_examples=1000)
@given(jumbles(), st.data())
def test_no_number_passes_unseen(jumble, data):
    (reader, evidence), text = jumble
    at = data.draw(st.sampled_from([0, len(text), *(space.start() for space in re.finditer(" ", text))]))
    verdict = reader.check(f"{text[:at]} 987.654 {text[at:]}", evidence)
    assert any(claim.start <= at + 1 < claim.end for claim in verdict.claims)


CELLS = st.sampled_from(
    [
        "",
        "-",
        "0",
        "1",
        "2",
        "3",
        "(4)",
        "5%",
        "$6",
        "2025",
        "2026",
        "Q1",
        "Total",
        "Change",
        "% of",
        "Sales",
        "其中：甲",
    ]
)


@given(
    st.integers(1, 5).flatmap(
        lambda n: st.lists(
            st.lists(CELLS | st.text(max_size=3), min_size=n, max_size=n), min_size=1, max_size=6
        )
    )
)
def test_no_table_makes_the_checker_raise(rows):
    with suppress(DataError):
        reader, evidence = prepare(pd.DataFrame(rows[1:], columns=rows[0]))
        assert not reader.check("Total sales rose 5% in 2026, the most, to $987.654.", evidence).ok


def test_work_grows_in_step_with_the_text(monkeypatch):
    """Counted in tokens handed to the reader at once, so that no clock is needed."""
    longest = []
    read = checker.Narrative.read
    monkeypatch.setattr(
        checker.Narrative, "read", lambda self, tokens: longest.append(len(tokens)) or read(self, tokens)
    )
    ACME.check("revenue rose 5% and " * 2000)
    assert max(longest) <= 300


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(DataError, match="The limit is 2,000,000"):
        ACME.check("1 " * 1_000_001)


def test_a_table_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(grid, "MAX_CELLS", 10)
    (tmp_path / "big.csv").write_text("a,b\n" + "x,1\n" * 6)
    with pytest.raises(DataError, match="more than 10 cells"):
        prepare(tmp_path / "big.csv")
