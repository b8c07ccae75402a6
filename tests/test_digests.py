"""Digests, sent to a mail server and a webhook on loopback."""

import email.policy
import json
import logging
import secrets
import sqlite3
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller
from apprise.plugins.slack import NotifySlack
from apprise.plugins.workflows import NotifyWorkflows

from jobs.settings import load_settings
from jobs.store.auditing import withdraw
from jobs.store.database import Database
from jobs.store.runs import record_run
from schemas.digest import Digest
from schemas.errors import DefinitionError
from schemas.load import load_definition
from schemas.run import RunRecord
from tests.branches import build, random_overview
from tests.builders import PERIODS, Case, company
from tests.filing import comment, file
from tests.servers import free_port
from tieout.digest import send_digests

COMPANY_FILE = Path(__file__).with_name("company.yaml")
DEFINITION = load_definition(COMPANY_FILE).definition.model_copy(
    update={"name": "test", "language": ["en", "zh"]}
)
SECRET = "s3cretT0ken"
FINE = company("Fine", key="F", revenue=(110, 100))
THIN = company("Thin", key="T", revenue=(90, 100), cover=0.5)
LATE = company("Late", key="L", revenue=(90, 100), late=0.2)


class Hook(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.meanwhile()
        if self.server.status == 200:
            self.server.got.append(body)
        self.send_response(self.server.status)
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")

    def log_message(self, *arguments):
        pass


@pytest.fixture
def hook(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.got, server.status, server.meanwhile = [], 200, lambda: None
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("HOOK", f"json://user:{SECRET}@127.0.0.1:{server.server_port}/{SECRET}")
        yield server
        server.shutdown()


@pytest.fixture
def inbox(monkeypatch):
    got = []

    class Keeper:
        async def handle_DATA(self, server, session, envelope):
            got.append(
                (envelope.rcpt_tos, email.message_from_bytes(envelope.content, policy=email.policy.default))
            )
            return "250 OK"

    server = Controller(Keeper(), hostname="127.0.0.1", port=free_port(), ready_timeout=60)
    server.start()
    options = "smtp=127.0.0.1&mode=insecure&from=tieout@example.test&to=desk@example.test"
    monkeypatch.setenv("MAIL", f"mailto://127.0.0.1:{server.port}?{options}")
    yield got
    server.stop()


@pytest.fixture
def database(request, home):
    is_postgres = getattr(request, "param", None) == "postgresql"
    return (
        Database(request.getfixturevalue("postgres_url")) if is_postgres else Database.open(load_settings())
    )


@pytest.fixture
def run(database):
    """Publishes the cases as one run, and gives the notices from its digests."""

    def publish(*cases, digests=("${HOOK}",), backfill=False, before_sending=lambda: None):
        started, name = datetime.now(UTC), secrets.token_hex(4)
        record = RunRecord(
            id=name, definition="test", started=started, backfill=backfill, published=len(cases)
        )
        record_run(database, record)
        for case in cases:
            file(database, case, name)
        before_sending()
        definition = DEFINITION.model_copy(update={"digests": list(map(Digest.model_validate, digests))})
        return send_digests(database, definition, record)

    return publish


def listed(message):
    return [line[2:] for line in message["message"].splitlines() if line.startswith("- ")]


def names(message):
    return {name for name in ("Fine", "Thin", "Late") if name in message["message"]}


def test_a_digest_reaches_a_mail_server_and_a_webhook_with_links(run, inbox, hook, monkeypatch):
    monkeypatch.setenv("TIEOUT_PORTAL_URL", "https://reports.example.test/")
    assert run(FINE, THIN, digests=["${MAIL}", "${HOOK}"]) == []
    ((recipients, mail),), (message,) = inbox, hook.got
    assert recipients == ["desk@example.test"]
    assert mail["Subject"] == message["title"] == "Company results, Q2 2026: 1 new flag"
    link = "https://reports.example.test/reports/test/T/2026-Q2/en"
    assert listed(message)[0] == f"Thin — thin cover (warning) {link}"
    assert f'href="{link}"' in mail.get_body(["html"]).get_content()
    for text in (mail.get_body(["plain"]).get_content(), message["message"]):
        assert FINE.report().headline in text and "2 published, 0 rejected" in text


def test_a_chinese_digest_leads_with_the_overview(run, inbox):
    overview = random_overview(3, "zh")
    cases = [build({"loans": [9, 8]}, language, name="山南市") for language in ("en", "zh")]
    run(overview, *cases, digests=[{"to": "${MAIL}", "language": "zh"}])
    ((_, mail),) = inbox
    text = mail.get_body(["plain"]).get_content()
    assert mail["Subject"] == "网点经营情况（2026年6月）"
    assert all(paragraph in text for paragraph in overview.report().text.split("\n\n"))
    assert cases[1].report().headline in text and cases[0].report().headline not in text


@pytest.mark.parametrize("database", ["sqlite", "postgresql"], indirect=True)
def test_each_version_is_told_once_and_a_failure_is_made_up_by_the_next_run(run, database, hook, inbox):
    both = ["${HOOK}", "${MAIL}"]
    hook.status = 500
    (notice,) = run(THIN, digests=both)
    assert notice.startswith("The digest to ${HOOK} was not sent")
    hook.status = 200
    assert run(FINE, digests=both) == run(digests=both) == []
    assert [names(message) for message in hook.got] == [{"Thin", "Fine"}]
    assert ["Thin" in mail.get_body().get_content() for _, mail in inbox] == [True, False]
    run(company("Fine", key="F", revenue=(120, 100)))
    (line,) = listed(hook.got[1])
    assert "20.0%" in line and line.endswith("revised")


def test_a_digest_of_flags_gives_only_new_ones_the_gravest_first(run, hook):
    flags = [{"to": "${HOOK}", "send": "flags"}]
    run(FINE, digests=flags)
    assert hook.got == []
    run(THIN, LATE, digests=flags)
    assert listed(hook.got.pop()) == [
        "Late — very late payers (critical)",
        "Late — late payers (warning)",
        "Thin — thin cover (warning)",
    ]
    run(company("Thin", key="T", revenue=(95, 100), cover=0.5), digests=flags)
    assert hook.got == []
    run(
        company("Thin", key="T", revenue=(95, 100), cover=0.5, late=0.2),
        digests=[flags[0] | {"severity": "critical"}],
    )
    assert listed(hook.got.pop()) == ["Thin — very late payers (critical)"]


def test_backfills_history_edits_withdrawals_and_moved_peers_are_not_news(run, database, hook):
    def ranked(*rivals):
        return company("Fine", key="F", revenue=(110, 100), rivals=rivals)

    run(ranked(1, 2, 3), digests=[])
    run()
    run(THIN, backfill=True)
    comment(database, "test/T/2026-Q2/en", "Ana", "We blame the weather.")
    run(ranked(1, 2, 3, 4), LATE, before_sending=lambda: withdraw(database, "test/L/2026-Q2/en", "wrong"))
    assert hook.got == []
    run(company("Fine", key="F", revenue=(120, 100)))
    assert [names(message) for message in hook.got] == [{"Fine"}]


def test_commentary_in_a_headline_is_marked(run, database, hook):
    run(
        FINE,
        before_sending=lambda: comment(database, "test/F/2026-Q2/en", "Ana", "amid applause", paragraph=0),
    )
    assert "amid applause [Commentary by Ana, not checked] — Edited by Ana" in hook.got[0]["message"]


def test_a_report_on_an_earlier_period_says_so(run, hook):
    evidence = THIN.evidence.model_copy(
        update={"periods": {"now": PERIODS["prior"]}, "cells": THIN.evidence.cells[::2]}
    )
    run(FINE, Case(THIN.legend, evidence))
    assert hook.got[0]["title"].startswith("Company results, Q2 2026")
    assert listed(hook.got[0])[0] == "Thin · Q1 2026 — thin cover (warning)"


def test_a_long_digest_says_how_much_it_leaves_out(run, hook):
    run(*(company(f"Firm {chr(65 + i)}", key=str(i), revenue=(110, 100)) for i in range(13)))
    assert len(listed(hook.got[0])) == 10 and "3 more are not listed." in hook.got[0]["message"]
    run()
    assert len(hook.got) == 1


def test_two_runs_that_end_together_do_not_both_send(run, hook):
    notices = []
    hook.meanwhile = lambda: notices.extend(run())
    assert run(THIN) == []
    assert len(hook.got) == 1 and "Another run" in notices[0]


@pytest.mark.parametrize("url", [None, "", f"nothing://{SECRET}", "refused", "failing"])
def test_an_address_never_reaches_a_log_a_notice_or_the_store(run, database, hook, monkeypatch, caplog, url):
    caplog.set_level(logging.DEBUG)
    hook.status = 403
    if url is None:
        monkeypatch.delenv("HOOK")
    elif url != "failing":
        monkeypatch.setenv("HOOK", f"json://127.0.0.1:{free_port()}/{SECRET}" if url == "refused" else url)
    (notice,) = run(THIN)
    stored = "\n".join(sqlite3.connect(database.address).iterdump())
    assert "HOOK" in notice and "test/T/2026-Q2/en" in stored
    assert SECRET not in notice + caplog.text + stored


def test_a_definition_cannot_hold_an_address(write):
    path = write("leaky.yaml", f"{COMPANY_FILE.read_text()}digests:\n  - slack://{SECRET}/a/b\n")
    with pytest.raises(DefinitionError, match="Put it in the environment") as refused:
        load_definition(path)
    assert SECRET not in str(refused.value)


def test_names_stay_text_in_mail_and_chat(run, inbox, hook, monkeypatch):
    cards = []
    monkeypatch.setattr(NotifySlack, "webhook_url", f"http://127.0.0.1:{hook.server_port}")
    monkeypatch.setattr(
        NotifyWorkflows,
        "send",
        lambda self, body, title, **_: not cards.append(self.gen_payload(body, title)),
    )
    monkeypatch.setenv("SLACK", "slack://T1JJ3T3L2/A1BRTD4JD/TIiajkdnlazkcOXrIdevi7FQ")
    monkeypatch.setenv("TEAMS", f"workflow://127.0.0.1:{hook.server_port}/abc/def")
    name = "<!channel> @everyone <at>Bo</at> [l](http://e.test) <b>X</b>\r\nBcc: spy@e.test"
    everywhere = ["${MAIL}", "${SLACK}", "${HOOK}", "${TEAMS}"]
    assert run(company(name, revenue=(90, 100), cover=0.5), digests=everywhere) == []
    ((recipients, mail),), (slack, plain), (card,) = inbox, hook.got, cards
    assert recipients == ["desk@example.test"] and "spy" not in str(mail.items())
    html, card = mail.get_body(["html"]).get_content(), card["attachments"][0]["content"]
    assert "&lt;b&gt;X" in html and "<b>" not in html
    assert (
        "&lt;!channel&gt;" in slack["attachments"][0]["text"] and "<" not in slack["attachments"][0]["text"]
    )
    assert "entities" not in card["msteams"] and r"\[l\]" in card["body"][-1]["text"]
    for text in (html, slack["attachments"][0]["text"], plain["message"], card["body"][-1]["text"]):
        assert "everyone" in text and not any(live in text for live in ("@everyone", "http://", "e.test"))


@pytest.mark.slow
def test_a_run_publishes_though_its_digest_fails_and_the_next_run_sends_it(tieout, write, home, hook, inbox):
    write("sales.csv", "shop,year,sales\nAlder,2024,100\nAlder,2025,70\nBirch,2024,100\nBirch,2025,130\n")
    definition = write(
        "shops.yaml",
        """
        name: shops
        title: Shop sales
        sources:
          rows: {file: sales.csv, key: [shop, year]}
        subject: {key: shop, noun: shop}
        calendar: {grain: year, column: year}
        measures:
          sales: {column: sales, aggregate: sum, unit: USD}
        flags:
          slump: {when: growth(sales) < -20%}
        digests:
          - ${MAIL}
          - to: ${HOOK}
            send: flags
        """,
    )
    hook.status = 503
    first = tieout("run", definition, "--writer", "draft", "--json")
    assert (first.status, first.json["published"]) == (0, 3)
    assert any("${HOOK} was not sent" in notice for notice in first.json["notices"])
    hook.status = 200
    assert tieout("run", definition, "--writer", "draft", "--json").json["published"] == 0
    assert [mail["Subject"] for _, mail in inbox] == ["Shop sales, 2025: 1 new flag"]
    assert [listed(message) for message in hook.got] == [["Alder — slump (warning)"]]
    files = [path for path in home.rglob("*") if path.is_file()]
    assert files and not [path for path in files if SECRET.encode() in path.read_bytes()]
    assert SECRET not in first.out + first.err
