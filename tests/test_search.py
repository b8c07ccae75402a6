import random

import pytest

from jobs.store import search
from jobs.store.auditing import withdraw
from jobs.store.reading import Search, listing, published
from jobs.store.search import Query, find
from tests.portals import branch, publish, store_in


@pytest.fixture(params=["sqlite", "postgresql"])
def store(request, tmp_path):
    store = store_in(tmp_path, request)
    publish(store, branch("Ashby", "A"))
    publish(store, branch("Cold Harbour", "C", arrears=70_000))
    publish(store, branch("Zürich-Süd", "Z", month="2025-12"), "abroad")
    publish(store, branch("四川路", "S", "zh", arrears=70_000))
    publish(store, branch("三亚", "Y", "zh"))
    return store


def keys(store, within=None, **query):
    return "".join(sorted(row["key"] for row in find(store, Query(**query), within, 100)))


def test_words_figures_and_chinese_are_found(store):
    wanted = {
        "LIMITS": "C",
        "ashby's loan": "A",
        "harb": "C",
        "zurich": "Z",
        "$120,000": "ACSYZ",
        "7.0%": "CS",
        "７.０": "CS",
        "警戒线": "S",
        "四川": "S",
        "亚": "Y",
        "手续费收入 三亚": "Y",
        "线警": "",
        "limit ashby": "",
    }
    assert {text: keys(store, text=text) for text in wanted} == wanted


def test_filters_narrow_each_other(store):
    assert (
        keys(store, definition="abroad") == keys(store, period="2025") == keys(store, period="2025-12") == "Z"
    )
    assert (
        keys(store, flag="high_arrears") == keys(store, severity="critical") == keys(store, new=True) == "CS"
    )
    assert keys(store, flag="high_arrears", language="zh") == keys(store, subject="川") == "S"
    assert keys(store, subject="cold harb", text="loans") == "C"
    assert keys(store, subject="loans") == keys(store, severity="info") == ""
    assert keys(store, ["abroad"], text="loans") == "Z"
    assert keys(store, ["abroad"], definition="bank") == keys(store, []) == ""


def test_no_text_is_read_as_a_query(store):
    chance = random.Random(1)
    parts = [
        '"',
        "'",
        "\\",
        "*",
        ":",
        "(",
        ")",
        " OR ",
        " NEAR ",
        "&",
        "|",
        "!",
        "-",
        "%",
        "_",
        "é",
        "字",
        "x" * 99,
    ]
    for _ in range(100):
        assert keys(store, text="".join(chance.choices(parts, k=4)) + " ashby") in ("", "A")
    assert keys(store, text='"*') == ""


def test_pages_follow_on_with_the_latest_and_the_flagged_first(store, monkeypatch):
    # So that PostgreSQL must go on from the newest rows to its index.
    monkeypatch.setattr(search, "_NEWEST", 1)
    for query in (Query(), Query("120000")):
        seen, before = "", None
        while rows := find(store, query, None, 2, before):
            seen, before = seen + "".join(row["key"] for row in rows), rows[-1]["position"]
        assert (set(seen[:2]), set(seen[2:4]), seen[4:]) == ({"C", "S"}, {"A", "Y"}, "Z")


def test_only_the_current_text_of_a_report_that_stands_is_found(store):
    publish(store, branch("Cold Harbour", "C", fees=125_000))
    assert (keys(store, text="limit"), keys(store, text="125,000")) == ("", "C")
    withdraw(store, "bank/C/2026-06/en", "wrong books")
    assert (keys(store), keys(store, text="harbour"), keys(store, status="withdrawn")) == ("ASYZ", "", "C")
    assert listing(store, Search(), None)[0] == len(list(published(store, Search()))) == 4
