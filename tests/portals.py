"""Stores filled without Spark, and portals over them."""

import html
import re
from datetime import UTC, datetime
from functools import partial
from itertools import count
from unittest.mock import patch
from urllib.parse import unquote

from fastapi.testclient import TestClient

from jobs.store.database import Database
from jobs.store.publishing import Publisher
from jobs.store.reading import one_published
from nlg.plan.planner import report_id
from tests.branches import build, months
from tieout.portal.app import build_app
from tieout.portal.settings import load_portal_settings
from tieout.portal.visit import link

ADDRESS = "http://127.0.0.1:8080"
_RUNS = count(1)


def branch(
    name="Ashby", key="A", language="en", fees=120_000, arrears=30_000, march=109_000, month="2026-06"
):
    """A year before, fee income was 100,000. Arrears above 60,000 raise a new flag."""
    series = {
        "fees": [fees, *range(111_000, 99_000, -1000)],
        "loans": [1_000_000] + [900_000] * 12,
        "arrears": [arrears] + [27_000] * 12,
        "staff": [40] * 13,
    }
    series["fees"][3], series["budget"] = march, [110_000]
    with patch("tests.branches.months", partial(months, last=month)):
        return build(series, language, name=name, key=key)


def publish(database, case, definition="bank", change=None, force=False):
    """As a new run does. `change` replaces some words before the gate reads them."""
    report = case.report()
    if change:
        passages = [p.model_copy(update={"text": p.text.replace(*change)}) for p in report.passages]
        report = report.model_copy(update={"passages": passages})
    name = report_id(definition, case.legend, case.evidence.key, case.evidence.period.label)
    report = report.model_copy(
        update={"id": name, "definition": definition, "verdict": case.check(report.text)}
    )
    publisher = Publisher(
        database,
        {case.legend.language: case.legend},
        lambda name: case.populations[name].model_dump_json(),
        f"run-{next(_RUNS)}",
        datetime.now(UTC),
        force,
    )
    return publisher.publish([report])[0]


def store_in(folder, request=None):
    """In SQLite, or in whichever database the request's parameter names."""
    postgres = request is not None and request.param == "postgresql"
    return Database(request.getfixturevalue("postgres_url") if postgres else f"sqlite:///{folder}/store.db")


def client_of(database, peer="127.0.0.1", **settings):
    address = settings.get("url", ADDRESS)
    app = build_app(database, load_portal_settings(**settings))

    async def served(scope, receive, send):
        # The test client decodes a path twice, and a server once.
        await app(scope | {"path": unquote(scope["raw_path"].decode())}, receive, send)

    return TestClient(served, address, headers={"Origin": address}, follow_redirects=False, client=(peer, 1))


def save(client, database, name, change, base=None, **headers):
    """Submits the editor's form, with the body as `change` makes it."""
    began = one_published(database, name, base)
    form = {"base": began.number, "headline": began.report.headline, "body": change(began.report.body)}
    return client.post(link("reports", name, "edit"), data=form | {"save": "yes"}, headers=headers)


def text_of(response):
    return " ".join(html.unescape(re.sub("<[^>]+>", "", response.text)).split())


def marked(response, kind):
    """The texts of the pieces that have a class."""
    pieces = re.findall(r'<(?:a|span|ins|small) class="([^"]*)"[^>]*>([^<]*)<', response.text)
    return [html.unescape(text) for kinds, text in pieces if kind in kinds.split()]


def links(response):
    return [html.unescape(found) for found in re.findall(r'(?:href|src)="([^"#]+)"', response.text)]
