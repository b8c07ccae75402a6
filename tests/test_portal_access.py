"""Who may reach the portal, and what each may see and change."""

import hashlib
import time
from datetime import UTC, datetime

import httpx
import pytest
from joserfc.jwk import RSAKey

from jobs.store.reading import one_published
from jobs.store.runs import record_run
from schemas.errors import UsageError
from schemas.run import RunRecord
from tests.portals import branch, client_of, links, publish, save, store_in, text_of
from tests.provider import CLIENT, SECRET, Provider
from tieout.portal import api
from tieout.portal.pages import editing, finding, operations, reports, tracing, versions

OPEN, SECRET_ID = "bank/A/2026-06/en", "mergers/M/2026-06/en"
URL = "https://reports.example.com"
ACCESS = f"""
- {{users: "*@example.com", definitions: "b*"}}
- {{groups: risk, role: editor, definitions: bank}}
- {{users: chief@example.com, role: editor}}
- {{tokens: {hashlib.sha256(b"sesame").hexdigest()}, role: editor, definitions: bank}}
"""


@pytest.fixture
def store(tmp_path):
    store = store_in(tmp_path)
    publish(store, branch())
    publish(store, branch("Hushwick", "M", arrears=70_000), "mergers")
    publish(store, branch("Hushwick", "M", arrears=70_000), "mergers", change=("11.1%", "11.9%"))
    record_run(
        store, RunRecord(id="night", definition="mergers", started=datetime.now(UTC), notices=["Hushwick"])
    )
    return store


@pytest.fixture
def proxied(store, write):
    headers = {"proxy_user_header": "X-User", "proxy_groups_header": "X-Groups"}
    settings = {"url": URL, "access": write("access.yaml", ACCESS), **headers}
    return lambda peer="127.0.0.1", **more: client_of(store, peer, **settings, **more)


@pytest.fixture
def provider():
    with Provider() as server:
        yield server
        server.shutdown()


@pytest.fixture
def oidc(store, provider, write):
    client = {"oidc_client_id": CLIENT, "oidc_client_secret": SECRET}
    return client_of(store, url=URL, access=write("access.yaml", ACCESS), oidc_issuer=provider.url, **client)


def sign_in(client, start="/find?q=fee"):
    login = client.get(start)
    at_provider = (login if start.startswith("/auth") else client.get(login.headers["location"])).headers[
        "location"
    ]
    return client.get(httpx.get(at_provider, trust_env=False).headers["location"])


def comment(body):
    return f"{body} Morale is good."


def test_every_route_asks_who_it_is_and_hides_other_definitions(proxied):
    client, chief = proxied(), {"X-User": "chief@example.com"}
    page = links(client.get(f"/reports/{SECRET_ID}", headers=chief))
    chart = next(address for address in page if ".svg?" in address).partition(".svg")[0].rpartition("/")[2]
    query = {
        "at": next(address for address in page if "at=" in address).rpartition("=")[2],
        "row": 0,
        "column": 0,
    }
    parts = dict(zip(("definition", "key", "period", "language"), SECRET_ID.split("/"), strict=True))
    modules = (api, editing, finding, operations, reports, tracing, versions)
    routes = [route for module in modules for route in module.router.routes]
    assert len(routes) > 25
    for route, asked in (
        (route, asked) for route in routes for asked in (query, query | {"definition": "mergers"})
    ):
        path = route.path.format(**parts, form="md", name="night" if "/runs" in route.path else chart)
        [method] = route.methods
        form = {"base": 1} if method == "POST" else None
        nobody, stranger, limited, allowed = (
            client.request(method, path, params=asked, data=form, headers=headers)
            for headers in (
                {},
                {"X-User": "eve@example.org"},
                {"X-User": "ann@example.com", "X-Groups": "risk"},
                chief,
            )
        )
        assert [r.status_code for r in (nobody, stranger, allowed)] == [401, 403, 200], path
        assert limited.status_code == (404 if "mergers" in path or "night" in path else 200), path
        for response in (nobody, stranger, limited):
            assert "Hushwick" not in response.text, path
            assert asked != query or "mergers" not in response.text, path


def test_a_reader_cannot_edit_and_a_group_can(proxied, store):
    client, reader = proxied(), {"X-User": "Ann@Example.com"}
    assert f"/reports/{OPEN}/edit" not in links(client.get(f"/reports/{OPEN}", headers=reader))
    assert client.get(f"/reports/{OPEN}/edit", headers=reader).status_code == 403
    assert save(client, store, OPEN, comment, **reader).status_code == 403
    editor = {"X-User": "李娜".encode(), "X-Groups": "staff, risk"}
    assert save(client, store, OPEN, comment, **editor).is_redirect
    assert one_published(store, OPEN).report.author == "李娜"


def test_without_an_access_file_everyone_behind_the_proxy_only_reads(store):
    client = client_of(store, proxy_user_header="X-User")
    assert client.get(f"/reports/{SECRET_ID}", headers={"X-User": "ann"}).status_code == 200
    assert save(client, store, OPEN, comment, **{"X-User": "ann"}).status_code == 403


def test_the_header_counts_only_once_and_only_from_the_proxy(proxied):
    chief = ("X-User", "chief@example.com")
    assert proxied("192.0.2.7").get("/", headers=[chief, ("X-Forwarded-For", "127.0.0.1")]).status_code == 403
    assert proxied("192.0.2.7", proxy_addresses="192.0.2.0/24").get("/", headers=[chief]).status_code == 200
    assert proxied().get("/", headers=[chief, ("X-User", "ann@example.com")]).status_code == 401


def test_a_token_reads_its_definitions_and_never_edits(oidc, store):
    token = {"Authorization": "Bearer sesame"}
    assert [report["id"] for report in oidc.get("/api/reports", headers=token).json()["reports"]] == [OPEN]
    assert save(oidc, store, OPEN, comment, **token).status_code == 403
    assert oidc.get("/api/reports", headers={"Authorization": "Bearer barley"}).status_code == 401


def test_the_lone_user_edits_but_only_from_the_portals_own_pages(store):
    client = client_of(store)
    for origin in ("https://elsewhere.example", "http://127.0.0.1:9999", "null", ""):
        assert save(client, store, OPEN, comment, Origin=origin).status_code == 403
    assert one_published(store, OPEN).number == 1
    assert save(client, store, OPEN, comment).is_redirect


def test_other_host_names_and_a_proxy_without_sign_in_are_refused(store, proxied):
    client = client_of(store)
    hosts = {
        "localhost:9000": 200,
        "[::1]:8080": 200,
        "elsewhere.example": 400,
        "127.0.0.1.example": 400,
        "": 400,
    }
    assert {host: client.get("/", headers={"Host": host}).status_code for host in hosts} == hosts
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.7"}).status_code == 403
    assert proxied().get("/", headers={"Host": "example.com", "X-User": "ann@example.com"}).status_code == 400
    assert proxied("192.0.2.7").get("/healthz", headers={"Host": "192.0.2.1"}).text == "ok"
    assert "default-src 'none'" in client.get("/nowhere").headers["content-security-policy"]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"host": "0.0.0.0"}, "TIEOUT_PORTAL_OIDC_ISSUER"),
        ({"host": ""}, "TIEOUT_PORTAL_HOST"),
        ({"url": URL}, "could read and edit"),
        ({"access": "access.yaml"}, "limits nothing"),
        ({"host": "::", "proxy_user_header": "X-User"}, "TIEOUT_PORTAL_URL"),
        ({"url": f"{URL}/portal", "proxy_user_header": "X-User"}, "no path"),
        ({"url": URL, "oidc_issuer": URL, "oidc_client_id": "a"}, "TIEOUT_PORTAL_ACCESS"),
        ({"url": URL, "oidc_issuer": "http://id.example.com"}, "https://"),
        ({"secret": "hunter2"}, "TIEOUT_PORTAL_SECRET"),
        ({"proxy_user_header": "X-User", "access": "missing.yaml"}, "Cannot read"),
    ],
)
def test_unsafe_settings_are_refused_before_listening(tmp_path, settings, said):
    with pytest.raises(UsageError, match=said) as raised:
        client_of(store_in(tmp_path), **settings)
    assert "hunter2" not in str(raised.value)


def test_a_misspelt_limit_does_not_grant_everything(tmp_path, write):
    with pytest.raises(UsageError, match=r"0\.definition"):
        client_of(
            store_in(tmp_path), proxy_user_header="X", access=write("a.yaml", "[{users: a, definition: b}]")
        )


def test_signing_in_returns_to_the_page_with_the_providers_name_and_groups(oidc, provider, store):
    provider.claims["groups"] = ["risk", *(f"group {i}" for i in range(1000))]
    back = sign_in(oidc)
    assert back.headers["location"] == "/find?q=fee"
    cookie = back.headers["set-cookie"].lower()
    assert len(cookie) < 1000
    assert all(flag in cookie for flag in ("httponly", "secure", "samesite=lax"))
    assert "Ashby" in text_of(oidc.get("/find?q=fee"))
    assert save(oidc, store, OPEN, comment).is_redirect
    assert one_published(store, OPEN).report.author == "ann@example.com"
    assert oidc.post("/auth/logout", headers={"Content-Length": "0"}).is_redirect
    assert oidc.get("/api/reports").status_code == 401


@pytest.mark.parametrize(
    "claims",
    [
        {"aud": "another"},
        {"iss": "https://another.example"},
        {"nonce": "old"},
        {"exp": 1},
        {"email_verified": False},
        {"email": None},
        {"email": "eve@example.org"},
        "another key",
    ],
)
def test_a_token_that_is_not_in_order_opens_nothing(oidc, provider, claims):
    if claims == "another key":
        provider.signing_key = RSAKey.generate_key(2048)
    else:
        provider.claims |= claims
    assert sign_in(oidc).status_code == (303 if claims == {"email": "eve@example.org"} else 403)
    assert oidc.get("/api/reports").status_code in (401, 403)


def test_sign_in_needs_its_own_start_stays_on_the_portal_and_ends(oidc, monkeypatch):
    assert oidc.get("/auth/callback?code=1&state=2").status_code == 403
    for elsewhere in ("//elsewhere.example", "/%5Celsewhere.example", "https://elsewhere.example"):
        assert sign_in(oidc, f"/auth/login?then={elsewhere}").headers["location"] == "/"
    assert oidc.get("/api/reports").status_code == 200
    tomorrow = time.time() + 86_400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert oidc.get("/api/reports").status_code == 401


def test_a_provider_that_is_down_is_said_to_be(oidc, provider):
    provider.shutdown()
    provider.server_close()
    assert oidc.get("/auth/login").status_code == 502
