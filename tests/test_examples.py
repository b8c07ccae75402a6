"""The examples, on the public tables and through a real vLLM server."""

import os
import re
from pathlib import Path

import pytest

from tests import recompute

EXAMPLES = Path(__file__).parent.parent / "examples"
pytestmark = pytest.mark.examples


@pytest.mark.parametrize(
    ("name", "arguments", "least", "source"),
    [
        ("sec-quarterly", ["--period", "2016-Q2"], 3400, recompute.Sec),
        ("us-state-gdp", [], 51, recompute.Gdp),
        ("nba-games", ["--from", "2017", "--to", "2018"], 1200, recompute.Nba),
    ],
    ids=["sec", "gdp", "nba"],
)
def test_every_report_ties_out_to_the_files(
    tieout, exported, monkeypatch, vllm_url, name, arguments, least, source
):
    monkeypatch.setenv("TIEOUT_VLLM_URL", vllm_url)
    monkeypatch.setenv("TIEOUT_WORD_BUDGET", "640")
    first = tieout("run", EXAMPLES / f"{name}.yaml", *arguments, "--json").json
    assert first["published"] >= least
    assert first["rejected"] == 0
    assert first["passages"]["model"] > 0

    files, reports = source(Path(os.environ["TIEOUT_DATA"]) / "tables"), exported()
    assert len(reports) == first["published"]
    assert {key: found for key, report in reports.items() if (found := list(files.differences(report)))} == {}
    sample = next(iter(reports.values()))
    altered = re.sub(r"\d(?=\D*$)", lambda digit: str((int(digit[0]) + 5) % 10), sample["text"])
    assert list(files.differences(sample | {"text": altered})), "the recomputation must notice a wrong digit"

    second = tieout("run", EXAMPLES / f"{name}.yaml", *arguments, "--json").json
    assert (second["published"], second["unchanged"]) == (0, first["published"])
    assert second["tokens"] == {"prompt": 0, "completion": 0}
