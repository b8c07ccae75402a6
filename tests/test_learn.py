"""`tieout learn`, and runs in the style that it learned."""

import json
import re

import docx
import httpx
import pytest

from nlg.learn.adapter import tune
from nlg.learn.parts import seal
from nlg.write.local import DEFAULT_MODEL
from tests import house
from tests.tiny import tiny_encoder
from tieout.learning import parts
from tieout.learning.past import past_reports


@pytest.fixture
def definition(tmp_path):
    return house.set_up(tmp_path)


def styled(definition, **style):
    definition.write_text(f"{house.DEFINITION}\nstyle: {json.dumps(style)}")
    return definition


def test_the_selector_learns_what_the_house_says_and_a_flag_is_still_told(
    tieout, definition, exported, write
):
    write("past/stray.txt", "Zenith's revenue rose 81.5% to $77.7 million in 2022. Orders were 3.")
    write("past/menu.txt", "Lunch is at noon on the terrace in 2022.")
    result = tieout("learn", definition, definition.parent / "past", "--only", "selector")
    assert "45 reports match their tables: 36 to learn from, and 9 held out." in result.out
    assert re.search("stray.txt (matches no table|says nothing)", result.out)
    assert "menu.txt says nothing that the tables could bear out" in result.out
    assert result.out.endswith('style:\n  selector: "shops-style/selector"\n')

    summary = tieout(
        "run", styled(definition, selector="shops-style/selector"), "--writer", "draft", "--json"
    ).json
    assert (summary["published"], summary["rejected"], summary["notices"]) == (16, 0, [])
    for shop in house.SHOPS:
        headline, _, body = exported()[f"shops/{shop}/2024/en"]["text"].lower().partition("\n")
        assert "visits" in headline and body.index("visits") < body.index("orders") < body.index("revenue")
        assert ("costs" in body) == (shop == "Elmton") and "straight" not in body
    assert tieout("run", definition, "--writer", "draft", "--json").json["unchanged"] == 16
    assert "already exists" in tieout("learn", definition, definition.parent / "past").err


def test_one_report_lends_its_words_and_none_of_its_facts(tieout, definition, exported, write):
    reference = write("best.md", "# " + house.report("Ashford", 2021) + "\nThe new car park helped.\n")
    assert 'like: "shops-style/like"' in tieout("learn", definition, reference).out
    assert tieout("run", styled(definition, like="shops-style/like"), "--writer", "draft").status == 0
    texts = {shop: exported()[f"shops/{shop}/2024/en"]["text"] for shop in house.SHOPS}
    flagged = texts.pop("Elmton")
    assert texts == {shop: house.report(shop, 2024).strip() for shop in texts}
    assert flagged.startswith(house.report("Elmton", 2024)) and "$9.5 million" in flagged
    assert tieout("verify").status == 0


def test_the_editor_joins_what_the_house_joins(tieout, definition, exported, tmp_path, monkeypatch):
    # An encoder that starts from nothing needs more passes than a pretrained one.
    monkeypatch.setattr(parts, "_passes", lambda pairs: 30)
    only = ("--only", "selector", "--only", "editor", "--encoder", tiny_encoder(tmp_path / "encoder"))
    assert "editor: BLEU" in tieout("learn", definition, tmp_path / "past", *only).out
    styled(definition, selector="shops-style/selector", editor="shops-style/editor")
    first = tieout("run", definition, "--writer", "draft", "--json").json
    joined = [report for report in exported().values() if ", whereas revenue" in report["text"]]
    assert joined and first["rejected"] == 0 and first["passages"]["model"] >= len(joined)
    again = tieout("run", definition, "--writer", "draft", "--force", "--json").json
    assert (again["passages"]["model"], again["passages"]["reused"]) == (0, first["passages"]["model"])


@pytest.mark.slow
def test_the_tuned_writer_beats_the_drafts_and_words_a_run(tieout, definition, exported, monkeypatch):
    monkeypatch.setattr(parts, "_passes", lambda pairs: 2)
    monkeypatch.setenv("TIEOUT_WRITER", "draft")
    result = tieout("learn", definition, definition.parent / "past", "--only", "selector", "--only", "writer")
    assert 'writer: "shops-style/writer"' in result.out and "--lora-modules house-writer-" in result.out
    styled(definition, selector="shops-style/selector", writer="shops-style/writer")
    monkeypatch.setenv("TIEOUT_WORD_BUDGET", "96")
    assert tieout("run", definition, "--writer", "local", "--json").json["rejected"] == 0
    assert any("year on year" in report["text"] for report in exported().values())


@pytest.mark.adapter
def test_vllm_serves_the_adapter(tieout, definition, exported, vllm_url, monkeypatch):
    folder = definition.parent / "writer"
    pairs = [
        (f"{label} were {{value}}, {way} {{change}}.", f"{label} {verb} {{change}} to {{value}}.")
        for label in ("Orders", "Visits")
        for way, verb in (("up", "climbed"), ("down", "declined"))
    ]
    pairs += [
        (f"Orders {verb} {{change}} to {{value}}.", own)
        for verb, (_, own) in zip(("rose", "fell"), pairs, strict=False)
    ]
    tune(pairs * 4, DEFAULT_MODEL, folder, passes=4)
    card = seal(folder, "writer", "en", DEFAULT_MODEL, (wording for _, wording in pairs)).card
    monkeypatch.setenv("TIEOUT_VLLM_URL", vllm_url)
    monkeypatch.setenv("TIEOUT_WORD_BUDGET", "48")
    refused = tieout("run", styled(definition, writer="writer"))
    assert refused.status == 3 and f"--lora-modules {card.name}={folder}" in refused.err

    served = {"lora_name": card.name, "lora_path": str(folder)}
    httpx.post(f"{vllm_url}/v1/load_lora_adapter", json=served, timeout=120).raise_for_status()
    summary = tieout("run", definition, "--json").json
    assert summary["rejected"] == 0 and summary["passages"]["model"] > 0
    assert any(re.search("(Orders|Visits) (climbed|declined)", one["text"]) for one in exported().values())


def test_too_few_reports_are_named_with_their_reasons(tieout, definition, tmp_path, write):
    for extra in sorted((tmp_path / "past").iterdir())[3:]:
        extra.unlink()
    write("past/scan.pdf", "%PDF")
    write("past/empty.txt", "")
    write("past/中文.txt", "2022年，门店收入比上年增长5.0%。")
    write("past/z.txt", (tmp_path / "past/note-0.txt").read_text())
    (tmp_path / "past/old.txt").write_bytes("Café".encode("cp1252"))
    (tmp_path / "past/broken.docx").write_bytes(b"no zip")
    result = tieout("learn", definition, tmp_path / "past")
    assert result.status == 2 and "Usable reports: 3. Learning needs at least 20." in result.err
    for reason in (
        "scan.pdf is not .txt, .md or .docx",
        "empty.txt is empty",
        "中文.txt is in zh",
        "z.txt is a copy of note-0.txt",
        "old.txt is not UTF-8",
        "broken.docx is not a Word document",
    ):
        assert reason in result.err
    assert not (tmp_path / "shops-style").exists()


def test_a_report_reads_the_same_however_it_was_saved(tmp_path):
    lines = ["Sales rise", "Sales rose 5.0% to $4.2 million in 2022. Costs fell.", "Orders were 12."]
    wrapped = (
        "Sales rise\r\nSales rose 5.0% to\r\n$4.2 million in 2022. Costs\r\nfell.\r\n\r\nOrders were 12."
    )
    (tmp_path / "a.txt").write_bytes(wrapped.encode("utf-8-sig"))
    marked = (
        f"# {lines[0]}\n\n{lines[1].replace('5.0%', '**5.0%**')}\n\n| a | 1 |\n|---|---|\n\n- {lines[2]}\n"
    )
    (tmp_path / "b.MD").write_text(marked)
    document = docx.Document()
    for line in (*lines, ""):
        document.add_paragraph(line)
    document.save(tmp_path / "c.docx")
    for file in tmp_path.glob("*.*"):
        assert past_reports(file) == ({file.name: "\n".join(lines)}, {})


@pytest.mark.parametrize(
    ("part", "message"), [("writer", "holds a like"), ("selector", "is not a folder that")]
)
def test_a_style_that_cannot_be_used_stops_the_run_at_once(tieout, definition, part, message):
    (definition.parent / "writer").mkdir()
    seal(definition.parent / "writer", "like", "en")
    result = tieout("run", styled(definition, **{part: part}))
    assert result.status == 2 and f"style.{part}" in result.err and message in result.err


def test_list_items_and_headings_never_run_into_a_sentence(tmp_path):
    text = "In the second quarter, revenue rose 14% at\nAcme [1].\n\n## Cash\nCash *fell*.\n"
    text += "- Loans rose 3%\n• Fees fell"
    (tmp_path / "a.txt").write_text(text, "utf-8")
    lines = ["In the second quarter, revenue rose 14% at Acme.", "Cash fell.", "Loans rose 3%", "Fees fell"]
    assert past_reports(tmp_path / "a.txt")[0] == {"a.txt": "\n".join(lines)}
