"""An analyst's morning, in Chromium against `tieout serve`."""

import os
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.branches import random_overview
from tests.portals import branch, publish, store_in

ASHBY = "/reports/bank/A/2026-06/en"
QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    store = store_in(home := tmp_path_factory.mktemp("portal"))
    for case in (
        branch(),
        branch(fees=125_000),
        branch("Cold Harbour", "C", arrears=70_000),
        branch("四川路", "%E5%9B%9B%2F", "zh", arrears=70_000),
        branch("Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch", "L"),
        random_overview(2, "en"),
    ):
        publish(store, case)
    publish(store, branch("St. Ives", "I"), change=("11.1%", "11.9%"))
    environment = {name: value for name, value in os.environ.items() if not name.startswith("TIEOUT_")}
    command = [sys.executable, "-m", "tieout", "serve", "--port", "0"]
    with subprocess.Popen(
        command, env=environment | {"TIEOUT_HOME": str(home)}, stdout=subprocess.PIPE
    ) as server:
        try:
            yield re.search(r"http://\S+", server.stdout.readline().decode())[0]
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def page(browser, portal):
    with browser.new_context(base_url=portal, locale="en-US") as context:
        context.set_default_timeout(120_000)
        page, wrong = context.new_page(), []
        page.on("pageerror", lambda error: wrong.append(error))
        page.on("console", lambda message: "Content Security" in message.text and wrong.append(message.text))
        page.on("request", lambda request: request.url.startswith(portal) or wrong.append(request.url))
        yield page
        assert wrong == []


def test_finding_by_words_and_filters_in_both_languages(page):
    page.goto("/")
    page.get_by_role("searchbox").fill("limit")
    page.keyboard.press("Enter")
    page.get_by_label("Severity").select_option("critical")
    page.get_by_role("button", name="Apply").click()
    expect(page).to_have_url(re.compile(r"/find\?q=limit&severity=critical$"))
    expect(page.locator(".teaser")).to_contain_text(["Cold Harbour"])
    page.get_by_role("link", name="中文").click()
    page.get_by_role("searchbox", name="搜索报告").fill("警戒线")
    page.get_by_role("button", name="搜索").click()
    expect(page.locator(".dek .hit")).to_have_text(["警", "戒", "线"])
    page.locator(".teaser h3 a").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("四川路")
    expect(page.get_by_role("link", name="运行记录")).to_be_visible()


def test_tracing_by_mouse_and_by_keyboard(page):
    page.goto(ASHBY)
    assert page.locator("figure img").first.evaluate("image => image.naturalWidth") > 0
    panel = page.get_by_role("dialog")
    page.locator(".prose").get_by_role("link", name="13.6%").click()
    expect(panel).to_contain_text("(125,000 − 110,000) ÷ 110,000")
    page.locator(".prose").get_by_role("link", name="3.0%").click()
    expect(panel).to_contain_text("30,000 ÷ 1,000,000")
    panel.get_by_role("button", name="Close").click()
    expect(page.locator(":focus")).to_have_text("3.0%")
    for _ in range(20):
        page.keyboard.press("Tab")
        if (focused := page.locator(":focus").inner_text()) == "$125,000":
            break
    assert focused == "$125,000"
    page.keyboard.press("Enter")
    expect(panel).to_contain_text("125,000 USD")
    page.keyboard.press("Escape")
    expect(panel).to_be_hidden()
    expect(page.locator(":focus")).to_have_text("$125,000")


def test_comparing_versions_side_by_side(page):
    page.goto(ASHBY)
    page.get_by_role("link", name="Version 2").click()
    old, new = (page.locator(".restated", has_text=figure) for figure in ("$120,000", "$125,000"))
    assert old.bounding_box()["x"] < page.viewport_size["width"] / 2 < new.bounding_box()["x"]
    page.get_by_label("Left 2").check()
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".restated")).to_have_count(0)


def test_editing_shows_the_verdict_as_one_types_and_saves_only_what_passes(page):
    page.goto("/reports/bank/C/2026-06/en")
    page.get_by_role("link", name="Edit").click()
    body, save = page.get_by_label("Body"), page.get_by_role("button", name="Save as")
    written = body.input_value()
    body.fill(written.replace("11.1%", "15%"))
    expect(page.locator("#verdict .prose .right")).to_have_text("11.1%")
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    expect(body).to_have_value(re.compile("15%"))
    page.get_by_role("button", name="Correct it for me").click()
    expect(page.locator("#mends li")).to_have_text("15% → 11% (figure)")
    expect(body).to_have_value(written.replace("11.1%", "11%"))
    body.fill(f"{written}\nWe blame the weather.")
    expect(page.get_by_role("status")).to_contain_text("shown as commentary")
    save.click()
    expect(page.get_by_role("link", name="Version 2")).to_be_visible()
    expect(page.locator(".comment")).to_have_text("We blame the weather.")


def test_exporting_saves_each_kind_of_file(page):
    page.goto(ASHBY)
    files = {}
    for name in ("Word", "PDF", "Markdown", "Web page", "Facts as CSV"):
        page.get_by_text("Export").click()
        with page.expect_download() as download:
            page.get_by_role("link", name=name).click()
        files[download.value.suggested_filename.removeprefix("Ashby-2026-06-en.")] = download.value.path()
    assert b"$125,000" in zipfile.ZipFile(files["docx"]).read("word/document.xml")
    assert files["pdf"].read_bytes().startswith(b"%PDF")
    assert all("Ashby" in files[form].read_text("utf-8") for form in ("md", "html", "csv"))


def test_the_api_page_sends_a_request(page):
    page.goto("/api")
    operation = page.locator("details", has_text="The cells that a report")
    operation.locator("summary").click()
    for name, value in {
        "definition": "bank",
        "key": "%E5%9B%9B%2F",
        "period": "2026-06",
        "language": "zh",
    }.items():
        operation.get_by_label(name).fill(value)
    operation.get_by_role("button").click()
    expect(page.locator("body")).to_contain_text('"key":"%E5%9B%9B%2F"')


def test_no_page_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    long = "/reports/bank/L/2026-06/en"
    for address in ("/", "/find", long, f"{long}/edit", f"{ASHBY}/versions", "/rejected", "/runs", "/api"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
