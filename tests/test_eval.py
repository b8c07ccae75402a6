"""`tieout eval`."""

import json

import pytest

from nlg.learn.overlap import rouge, sari

TABLE = "Region,2025 sales,2026 sales\nCoast,100,120\nInland,80,76\nNorth,50,55\n"
COAST, INLAND, NORTH = (
    f"{who} sales were {n} in 2026." for who, n in (("Coast", 120), ("Inland", 76), ("North", 55))
)


@pytest.fixture
def scored(tieout, write):
    write("sales.csv", TABLE)
    return lambda lines, *options: tieout(
        "eval", write("texts.jsonl", "\n".join(map(json.dumps, lines))), *options
    )


def test_relations_are_scored_through_the_checker(scored):
    line = {"id": 1, "tables": "sales.csv", "reference": f"{COAST} {INLAND} {NORTH}"}
    same = scored([{**line, "text": line["reference"]}], "--json").json
    assert {round(same[name]) for name in ("rg_precision", "cs_f1", "co", "bleu", "rougeL")} == {100}
    other = scored([{**line, "text": f"{INLAND} {COAST} {NORTH.replace('55', '59')}"}], "--json").json
    assert other["rg_precision"] < 100 and other["cs_precision"] == 100
    assert (round(other["cs_recall"]), round(other["co"])) == (67, 33)
    assert "Content ordering" in scored([{**line, "text": COAST}]).out


def test_sari_rewards_each_kind_of_edit():
    source, reference = ["a b c d e , and f g h i"], ["a b c d e . F g h i"]
    assert sari(source, reference, reference) == 100
    # Copying keeps 9 of 11, 7 of 10, 5 of 9 and 3 of 8 n-grams rightly, and adds and deletes none.
    kept = sum(2 * right / (right + made) for right, made in ((9, 11), (7, 10), (5, 9), (3, 8)))
    assert sari(source, source, reference) == pytest.approx(100 * kept / 12)


def test_chinese_is_scored_by_character():
    assert rouge(["收入增长"], ["收入下降"])["rouge1"] == 50


def test_fluency_needs_a_server_that_answers_with_a_rating(scored, scripted, monkeypatch):
    assert "TIEOUT_VLLM_URL" in scored([{"text": COAST}], "--fluency").err
    monkeypatch.setenv("TIEOUT_VLLM_URL", scripted.url)
    scripted.reply = lambda text: ["Very nice"]
    assert scored([{"text": COAST}], "--fluency").status == 3


@pytest.mark.vllm
def test_a_served_model_rates_fluency(scored, vllm_url, monkeypatch):
    monkeypatch.setenv("TIEOUT_VLLM_URL", vllm_url)
    scores = scored([{"text": COAST}, {"text": "were Coast 120 sales"}], "--fluency", "--json").json
    assert 1 <= scores["model_fluency"] <= 5 and "SmolLM2" in scores["fluency_rated_by"]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "holds no texts"),
        ([{"text": "x"}], "nothing to score against"),
        ([{"txt": "x"}], "texts.jsonl:1: text: Field required"),
        ([{"text": "x", "reference": "x"}, {"text": "y"}], 'texts.jsonl:2: other lines have "reference"'),
        ([{"text": "x", "tables": ["gone.csv"]}], "texts.jsonl:1: "),
        ([{"text": "x", "id": "no/such/2026/en"}], "texts.jsonl:1: There is no published report"),
        ([{"text": "x" * 50_001, "reference": "x"}], "at most 50,000 characters"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(scored, lines, message):
    result = scored(lines)
    assert result.status == 2 and message in result.err
