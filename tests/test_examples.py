"""The examples, on the public tables. Two go through a real vLLM server."""

import os
import re
from pathlib import Path

import pytest

from tests.recompute import games, tables

EXAMPLES = Path(__file__).parent.parent / "examples"
LEFT_OVER = re.compile(r"[{}]|\b(None|nan|null)\b")
pytestmark = pytest.mark.examples

# Each example's period, its reports less the overviews, and the code that recomputes them.
RUNS = {
    "sec-quarterly": ("2016-Q2", 3807, tables.Sec),
    "us-state-gdp": ("2022-Q2", 51, tables.Gdp),
    "china-provinces": ("2024", 31, tables.China),
    "county-budget": ("2016", 14, tables.County),
    "bank-branches": ("2016", 23, tables.Bank),
    "oil-daily": ("2020-04-20", 2, tables.Oil),
    "nba-games": ("2018-01", 2 * 216, games.Nba),
    "football-league": ("2024-04", 2 * 85, games.Football),
}
WORDED = ("us-state-gdp", "nba-games")


def test_every_example_is_run():
    assert {path.stem for path in EXAMPLES.glob("*.yaml")} == set(RUNS)


@pytest.mark.parametrize("name", RUNS)
def test_every_report_ties_out_to_the_files(tieout, exported, monkeypatch, request, name):
    (period, count, source), definition = RUNS[name], EXAMPLES / f"{name}.yaml"
    if name in WORDED:
        monkeypatch.setenv("TIEOUT_VLLM_URL", request.getfixturevalue("vllm_url"))
        monkeypatch.setenv("TIEOUT_WORD_BUDGET", "192")
    command = (
        "run",
        definition,
        "--period",
        period,
        "--writer",
        "vllm" if name in WORDED else "draft",
        "--json",
    )
    first = tieout(*command).json
    assert first["rejected"] == 0
    assert (first["passages"]["model"] > 0) == (name in WORDED)

    published = exported().values()
    assert not [report["id"] for report in published if LEFT_OVER.search(report["text"])]
    reports = [report for report in published if not report["overview"]]
    assert len(reports) == count
    files = source(Path(os.environ["TIEOUT_DATA"]) / "tables", definition)
    assert {r["id"]: found for r in reports if (found := list(files.differences(r)))} == {}
    noticed = [
        any(files.differences(wrong)) for report in reports[:10] for wrong in with_a_wrong_digit(report)
    ]
    assert sum(noticed) >= 0.9 * len(noticed) > 0

    if name in WORDED:
        second = tieout(*command).json
        assert (second["published"], second["unchanged"]) == (0, first["published"])
        assert second["tokens"] == {"prompt": 0, "completion": 0}


def with_a_wrong_digit(report):
    """The report with each figure changed in turn. Dates and names are not recomputed."""
    text = report["text"]
    for found in re.finditer(r"(?<![\d,.])(?!\d{4}\b|\d{4}年|\d+[月日]|\d+, \d{4})\d(?:[\d,.]*\d)?", text):
        last = found.end() - 1
        yield report | {"text": f"{text[:last]}{(int(text[last]) + 5) % 10}{text[last + 1 :]}"}
