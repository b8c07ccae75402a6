"""The portal's pages and API, without a browser."""

import socket
import sqlite3
from datetime import UTC, datetime
from string import Formatter

import pytest

from jobs.settings import load_settings
from jobs.store.auditing import withdraw
from jobs.store.database import Database
from jobs.store.runs import record_run
from nlg.logic.executor import Executor
from schemas.fact import Form, parse_form
from schemas.run import QualityResult, RunRecord
from tests.branches import random_branch, random_overview
from tests.builders import nets_at_kings
from tests.portals import branch, client_of, links, marked, publish, save, store_in, text_of
from tieout.portal.proofs import explain
from tieout.portal.words import words

ASHBY = "/reports/bank/A/2026-06/en"
HOSTILE = '<img src=x onerror=alert()> & "Sons" {{seven}}'


@pytest.fixture
def store(request, tmp_path):
    store = store_in(tmp_path, request if hasattr(request, "param") else None)
    publish(store, branch())
    return store


@pytest.fixture
def client(store):
    return client_of(store)


def run(name, day, **fields):
    return RunRecord(id=name, definition="bank", started=datetime(2026, 7, day, tzinfo=UTC), **fields)


def trace(client, page, said):
    [address, *_] = (
        a for a in links(client.get(page)) if "at=" in a and f">{said}</h2>" in client.get(a).text
    )
    return text_of(client.get(address))


@pytest.mark.parametrize(("store", "language"), [("sqlite", "en"), ("postgresql", "zh")], indirect=["store"])
def test_every_link_leads_somewhere_on_the_portal_and_names_stay_text(client, store, language):
    hostile = branch(HOSTILE, "a%2Fb+%E4%B8%89,%3F", language, arrears=70_000)
    assert publish(store, hostile) == "published"
    publish(store, branch(fees=125_000))
    publish(store, branch(HOSTILE, "R", language), change=("11.1%", "11.9%"))
    publish(store, random_overview(2, language))
    publish(store, nets_at_kings(), "league")
    record_run(store, run("first", 1, state="failed", error=HOSTILE, notices=[HOSTILE]))
    client.headers["Accept-Language"] = f"{language}-CN,fr;q=0.5"
    waiting, seen, kinds = ["/"], {"/"}, set()
    while waiting:
        response = client.get(address := waiting.pop())
        assert response.status_code == 200, address
        kinds.add(response.headers["content-type"].partition(";")[0])
        assert "<img src=x" not in response.text or "html" not in response.headers["content-type"], address
        if "text/html" in response.headers["content-type"] and "/export/" not in address:
            assert f'<html lang="{language}">' in response.text
            found = {a for a in links(response) if not a.startswith(("?", "/runs/run-"))} - seen
            assert all(a.startswith("/") and not a.startswith("//") for a in found)
            # A few of each kind, since they are many and alike.
            found = {a for a in found if not a.startswith("/find/export") and not a.endswith(("pdf", "docx"))}
            found -= set(sorted(a for a in found if "at=" in a or "row=" in a)[1:-2])
            waiting += sorted(found)
            seen |= found
    assert {"image/svg+xml", "text/csv", "application/json"} <= kinds
    assert any("a%252Fb" in address and "/proof" in address for address in seen)
    assert HOSTILE in text_of(client.get("/"))


def test_the_briefing_puts_new_flags_first_and_says_how_the_last_run_ended(client, store):
    publish(store, branch("Cold Harbour", "C", arrears=70_000))
    publish(store, random_overview(2, "en"))
    record_run(store, run("night", 2, state="failed"))
    record_run(store, run("catch-up", 3, state="complete", backfill=True))
    page = text_of(client.get("/"))
    overview = random_overview(2, "en").report().headline
    assert (
        page.index("run of Branch results failed")
        < page.index("New risk flags")
        < page.index("Cold Harbour")
        < page.index(overview)
        < page.index("Failed")
    )


def test_an_empty_store_and_a_first_run_that_failed_have_pages(tmp_path):
    client = client_of(store := store_in(tmp_path))
    assert "no reports here yet" in text_of(client.get("/"))
    assert [client.get(path).status_code for path in ("/find", "/rejected", "/runs", "/api")] == [200] * 4
    record_run(store, run("first", 1, state="failed", error="no such table"))
    assert "/runs/first" in links(client.get("/"))


def test_the_previous_and_next_periods_are_one_link_away(client, store):
    for label in ("2026-04", "2026-05", "2026-07"):
        publish(store, branch(month=label))
    withdraw(store, "bank/A/2026-05/en", "loaded twice")
    page = client.get(ASHBY).text
    assert 'rel="prev" href="/reports/bank/A/2026-04/en"' in page
    assert 'rel="next" href="/reports/bank/A/2026-07/en"' in page


def test_a_proof_works_a_figure_out_from_its_cells(client):
    assert (
        "The percentage change from fee income in Jun 2025 to fee income in Jun 2026 "
        "(120,000 − 100,000) ÷ 100,000 = 20%"
    ) in trace(client, ASHBY, "20.0%")
    ratio = trace(client, ASHBY, "3.0%")
    assert "30,000 ÷ 1,000,000 = 3%" in ratio
    assert "ArrearsAshby · Jun 202630,000 USD" in ratio


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_claim_has_a_proof_in_words_that_ends_in_what_it_claims(language):
    cases = [make(seed, language) for seed in range(12) for make in (random_branch, random_overview)]
    for case in [*cases, nets_at_kings()]:
        executor = Executor(case.legend, case.evidence, case.peers)
        for claim in case.report().verdict.claims:
            steps, cells = explain(executor, parse_form(claim.proof.form))
            assert steps[-1].holds or steps[-1].result
            assert len(cells) == len(claim.proof.cells)
            assert not any(mark in step.words for step in steps for mark in "{}*_"), steps


def test_every_operation_has_words_and_both_languages_have_the_same():
    def fields(given):
        if isinstance(given, dict):
            return {key: fields(value) for key, value in given.items()}
        return {name for _, name, _, _ in Formatter().parse(given) if name}

    assert fields(words("en")) == fields(words("zh"))
    english, chinese = (words(code, "proofs")["operations"] for code in ("en", "zh"))
    assert fields(english) == fields(chinese)
    families = ("filter_", "all_", "most_")
    assert {op for op in Executor._table if not op.startswith(families)} <= english.keys()


def test_a_count_is_explained_by_its_rows_and_its_condition():
    case = random_overview(2, "en")
    late = Form("value", ("*", "late", "now"))
    over = Form("filter_greater", (Form("rows", ("peer:0", "late")), late, Form("number", ("0",))))
    [step] = explain(Executor(case.legend, case.evidence), Form("count", (over,))).steps
    assert step.words == "The number of branches with the arrears ratio in Jun 2026 more than 0"


def test_versions_mark_the_restated_figures_and_list_the_cells(client, store):
    publish(store, branch(fees=125_000))
    page = client.get(f"{ASHBY}/versions")
    old, new = (
        ["20.0%", "$120,000", "20.0%", "8.1%", "9.1%"],
        ["25.0%", "$125,000", "25.0%", "12.6%", "13.6%"],
    )
    assert marked(page, "restated") == ["Restated figure", *old, *new]
    assert "120,000 USD125,000 USD" in text_of(page)
    save(client, store, "bank/A/2026-06/en", lambda body: body.replace("Loans grew", "Loans increased"))
    page = client.get(f"{ASHBY}/versions")
    assert [marked(page, kind)[1:] for kind in ("restated", "removed", "added")] == [
        [],
        ["grew"],
        ["increased"],
    ]


def test_a_rejected_report_waits_with_its_right_values_until_a_run_makes_it_good(client, store):
    publish(store, branch(fees=125_000), change=("11.1%", "11.9%"))
    for page in (client.get("/rejected"), client.get("/rejected/bank/A/2026-06/en")):
        assert (marked(page, "fault"), marked(page, "right")[0]) == (["11.9%"], "11.1%")
    assert client.get("/api/rejected").json()["total"] == 1
    publish(store, branch(fees=125_000))
    assert "The queue is empty" in text_of(client.get("/rejected"))


def test_a_report_that_is_not_current_is_marked_wherever_it_is_shown(client, store):
    pages = [ASHBY, f"{ASHBY}/versions", f"{ASHBY}/edit", f"{ASHBY}/figure?row=0&column=0"]
    publish(store, branch(fees=125_000), change=("11.1%", "11.9%"))
    for address in [*pages, "/", "/find?q=ashby"]:
        assert "Out of date" in text_of(client.get(address)).rpartition("Reset")[2], address
    withdraw(store, "bank/A/2026-06/en", "loaded twice")
    for address in [*pages, "/find?status=withdrawn"]:
        assert "Withdrawn" in text_of(client.get(address)).rpartition("Reset")[2], address
    for address in ("/", "/find", "/find?q=fee", "/find/export/md", "/api/reports"):
        assert "Ashby" not in client.get(address).text, address
    assert client.get(f"/api{ASHBY}").json()["reason"] == "loaded twice"


def test_a_run_shows_its_times_checks_and_wording(client, store):
    check = QualityResult(source="rows", check="fees is never negative", outcome="set_aside", detail="2 rows")
    passages = {"model": 1, "reused": 2, "draft": 9}
    record_run(store, run("night", 2, seconds={"measure": 12.34}, quality=[check], passages=passages))
    page = text_of(client.get("/runs/night"))
    assert all(part in page for part in ("Model wording25%", "12.3 s", "never negative", "Set aside"))


def test_the_api_pages_through_reports_and_describes_itself(client, store, monkeypatch):
    monkeypatch.setattr("tieout.portal.api._PAGE", 1)
    publish(store, branch("Cold Harbour", "C"))
    first = client.get("/api/reports").json()
    second = client.get("/api/reports", params={"before": first["next"]}).json()
    assert {page["reports"][0]["subject"] for page in (first, second)} == {"Ashby", "Cold Harbour"}
    assert second["next"] is None
    report = client.get(f"/api{ASHBY}").json()
    assert "$120,000" in [report["text"][claim["start"] : claim["end"]] for claim in report["claims"]]
    assert client.get(f"/api{ASHBY}/evidence").json()["key"] == "A"
    assert client.get(f"/api{ASHBY}/versions").json()[0]["published_at"].endswith("Z")
    assert all(path in client.get("/api").text for path in client.get("/api/openapi.json").json()["paths"])


@pytest.mark.parametrize("store", ["sqlite", "postgresql"], indirect=True)
def test_bad_addresses_are_refused_in_words(client):
    wanted = {
        f"{ASHBY}?version=2": 404,
        f"{ASHBY}?version={10**30}": 400,
        f"{ASHBY}/proof?at=1": 404,
        f"{ASHBY}/figure?row=99&column=0": 404,
        f"{ASHBY}/charts/none.svg": 404,
        f"/api{ASHBY}/export/exe": 404,
        f"/find?before={10**30}": 400,
        f"/find?q={'x' * 201}": 400,
        "/find?q=%00": 400,
        "/find?q=%FF&lang=xx": 200,
        "/runs/%00": 400,
        "/rejected/bank/A/2026-06/en": 404,
        "/nowhere": 404,
    }
    assert {address: client.get(address).status_code for address in wanted} == wanted
    assert client.get("/api/runs/none").json()["error"] == "not_found"


def test_a_store_that_fails_is_not_named_to_the_reader(client, tmp_path):
    with sqlite3.connect(tmp_path / "store.db") as connection:
        connection.execute("DROP TABLE definitions")
    response = client.get("/")
    assert (response.status_code, "store.db" in response.text) == (503, False)


def test_a_port_in_use_is_a_usage_error(tieout):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = tieout("serve", "--port", taken.getsockname()[1])
    assert (result.status, "--port" in result.err) == (2, True)


def test_a_real_run_is_traced_to_its_source_and_keeps_an_edit(tieout, write):
    definition = write(
        "shops.yaml",
        """
        name: shops
        sources:
          tills: {file: tills.csv, key: [shop, year, kind, voided], where: {voided: "no"}}
        subject: {key: shop, noun: shop}
        calendar: {grain: year, column: year}
        measures:
          sales: {column: amount, aggregate: sum, unit: USD, where: {kind: sale}}
          refunds: {column: amount, aggregate: sum, unit: USD, where: {kind: refund}}
        """,
    )

    def load(refunds):
        rows = [(2024, "sale", 100), (2025, "sale", 150), (2024, "refund", 10), (2025, "refund", refunds)]
        lines = (f"A/B 店,{year},{kind},no,{amount}" for year, kind, amount in rows)
        write("tills.csv", "\n".join(["shop,year,kind,voided,amount", *lines]))
        assert tieout("run", definition, "--writer", "draft").status == 0

    load(20)
    client = client_of(Database.open(load_settings()))
    [name] = [r["id"] for r in client.get("/api/reports").json()["reports"] if r["subject"] == "A/B 店"]
    page = f"/reports/{name.replace('%', '%25')}"
    proof = trace(client, page, "$150")
    assert all(part in proof for part in ("tills.csv › amount", "voided is no kind is sale", "Data as of"))
    assert "Complete" in text_of(client.get("/"))
    form = {"base": 1, "headline": "Sales rise 50%", "body": "Sales were $150. What a year!", "save": "yes"}
    assert client.post(f"{page}/edit", data=form).is_redirect
    load(30)
    kept = client.get(f"/api{page}").json()
    assert (kept["version"], kept["text"]) == (3, "Sales rise 50%\n\nSales were $150. What a year!")
    assert tieout("verify").status == 0
