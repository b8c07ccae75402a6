from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jobs.store.auditing import verify, withdraw
from jobs.store.publishing import Refused, Superseded, publish_edit
from jobs.store.reading import Search, one_published
from tests.portals import branch, client_of, marked, publish, save, store_in, text_of
from tieout.portal.rewording import reword

ID = "bank/A/2026-06/en"
PAGE = f"/reports/{ID}"
VIEW = "We think that the new manager deserves the credit."
ANN, BO = {"X-User": "ann"}, {"X-User": "bo"}


@pytest.fixture
def store(request, tmp_path):
    store = store_in(tmp_path, request if hasattr(request, "param") else None)
    publish(store, branch(arrears=70_000))
    return store


@pytest.fixture
def client(store, write):
    access = write("access.yaml", "[{users: '*', role: editor}]")
    client = client_of(store, proxy_user_header="X-User", access=access)
    client.headers.update(ANN)
    return client


def adding(sentence):
    return lambda body: f"{body}\r\n\r\n{sentence}"


def commentary(store):
    report = one_published(store, ID).report
    return {report.text[start:end]: author for start, end, author in report.commentary}


def test_a_rewording_that_passes_is_a_new_version_under_the_analysts_name(client, store):
    response = save(client, store, ID, lambda body: body.replace("Loans grew", "Loans increased"))
    assert (response.status_code, response.headers["location"]) == (303, PAGE)
    saved = one_published(store, ID)
    assert (saved.number, saved.report.author, saved.report.commentary) == (2, "ann", [])
    assert "Edited by ann" in text_of(client.get(PAGE))
    assert "Loans grew" in one_published(store, ID, 1).report.text
    assert list(verify(store, Search())) == [(ID, 2, [])]


@pytest.mark.parametrize(
    ("change", "fault", "said"),
    [
        (lambda body: body.replace("11.1%", "12.1%"), ["12.1%"], "It should be 11.1%"),
        (lambda body: body.replace("Loans grew", "Loans fell"), ["fell", "11.1%"], "moved another way"),
        (adding("We opened 7 kiosks."), ["7"], "cannot be saved"),
        (adding("Fee income was $\u202e120,001."), ["$120,001"], "cannot be saved"),
        (lambda body: body, [], "unchanged"),
        (lambda body: " \n", [], "needs a headline and a body"),
    ],
)
def test_a_text_that_fails_is_shown_with_its_faults_and_not_saved(client, store, change, fault, said):
    response = save(client, store, ID, change)
    assert (response.status_code, marked(response, "fault")) == (422, fault)
    assert said in text_of(response)
    assert one_published(store, ID).number == 1


def test_a_raised_flag_cannot_be_left_out(client, store):
    form = {
        "base": 1,
        "headline": "All is well",
        "body": "Loans grew 11.1% from a year earlier.",
        "save": "yes",
    }
    response = client.post(f"{PAGE}/edit", data=form)
    assert response.status_code == 422
    assert "The high arrears flag is raised" in text_of(response)


def test_a_text_past_the_limit_is_refused(client, store):
    assert save(client, store, ID, adding("word " * 4000)).status_code == 413
    assert save(client, store, ID, adding("word " * 200_000)).status_code == 413


def test_each_comment_stays_its_own_writers(client, store):
    mixed = "Thanks to the U.S. Steel account, loans grew 11.1% from a year earlier."
    save(client, store, ID, adding(VIEW))
    assert save(
        client, store, ID, adding("Loans were $1.0 million. <b>Morale</b> is good."), **BO
    ).is_redirect
    assert commentary(store) == {VIEW: "ann", "<b>Morale</b> is good.": "bo"}
    page = client.get(PAGE)
    assert marked(page, "whose") == ["Commentary by ann, not checked", "Commentary by bo, not checked"]
    assert "<b>Morale" not in page.text
    assert marked(client.get("/find?q=manager"), "whose") == ["Commentary by ann, not checked"]
    edit = reword(store, one_published(store, ID, 1).report, "Loans grew 11.1%", mixed, "cy")
    assert [edit.text[start:end] for start, end, _ in edit.commentary] == [mixed]


def test_the_store_takes_no_edit_without_a_verdict_on_that_text_and_its_own_evidence(store):
    base = one_published(store, ID).report
    good = reword(store, base, base.headline, f"{base.body} {VIEW}", "ann")
    swapped = good.model_copy(
        update={"passages": reword(store, base, "Loans fall", base.body, "ann").passages}
    )
    other = branch(arrears=80_000).report().model_copy(update={"id": ID, "author": "ann"})
    for edit in (swapped, other, good.model_copy(update={"author": None})):
        with pytest.raises(Refused):
            publish_edit(store, edit, 1)
    assert publish_edit(store, good, 1) == 2


def test_the_second_of_two_editors_sees_both_texts_and_overwrites_nothing(client, store):
    save(client, store, ID, adding(VIEW))
    response = save(client, store, ID, adding("Morale is good."), base=1, **BO)
    assert (response.status_code, marked(response, "added")) == (409, ["Morale is good."])
    assert f"{VIEW}</textarea>" in response.text
    assert 'name="base" value="2"' in response.text
    assert commentary(store) == {VIEW: "ann"}


@pytest.mark.parametrize("store", ["sqlite", "postgresql"], indirect=True)
def test_of_edits_saved_at_once_exactly_one_is_taken(store):
    base = one_published(store, ID).report
    edits = [reword(store, base, base.headline, f"{base.body} {VIEW}", name) for name in "abcd"]

    def taken(edit):
        try:
            return publish_edit(store, edit, 1)
        except Superseded:
            return None

    with ThreadPoolExecutor(4) as pool:
        [winner] = [edit.author for edit, number in zip(edits, pool.map(taken, edits), strict=True) if number]
    assert commentary(store) == {VIEW: winner}


def test_an_edit_survives_reruns_while_its_figures_hold(client, store):
    save(client, store, ID, lambda body: f"{body.partition(' Fee income')[0]} {VIEW}")
    edited = one_published(store, ID).report.text
    assert publish(store, branch(arrears=70_000)) == "unchanged"
    assert publish(store, branch(arrears=70_000), force=True) == "published"
    restated = branch(arrears=70_000, fees=125_000)
    assert publish(store, restated) == "published"
    kept = one_published(store, ID)
    assert (kept.number, kept.report.text, kept.report.evidence) == (4, edited, restated.evidence)
    assert "Edited by ann, and rechecked" in text_of(client.get(PAGE))
    assert list(verify(store, Search())) == [(ID, 4, [])]

    publish(store, branch(arrears=80_000))
    assert one_published(store, ID).report.text == branch(arrears=80_000).report().text
    assert "edit by ann, which no longer held. It is kept as version 4." in text_of(client.get(PAGE))
    assert VIEW in text_of(client.get(f"{PAGE}?version=4"))
    assert "8.0%" in marked(client.get(f"{PAGE}/edit?source=4"), "right")


def test_an_edit_lapses_when_a_figure_that_only_it_quotes_is_restated(client, store):
    assert save(client, store, ID, adding("In March 2026, fee income was $109,000.")).is_redirect
    restated = branch(arrears=70_000, march=107_000)
    assert restated.report().fingerprint == one_published(store, ID).report.fingerprint
    assert publish(store, restated) == "published"
    assert one_published(store, ID).report.author is None


def test_a_withdrawn_report_is_not_edited_and_its_edit_does_not_come_back(client, store):
    save(client, store, ID, lambda body: f"{body.partition(' Fee income')[0]} {VIEW}")
    withdraw(store, ID, "the comment is unfair")
    assert save(client, store, ID, adding("Sorry.")).status_code == 409
    assert publish(store, branch(arrears=70_000)) == "unchanged"
    publish(store, branch(arrears=70_000, fees=125_000))
    assert VIEW not in one_published(store, ID).report.text


def test_whatever_is_typed_is_kept_and_every_unread_word_is_in_commentary(store):
    base = one_published(store, ID).report
    parts = [
        "Loans grew 11.1%",
        "maybe",
        "贷款余额增长",
        "St. Ives",
        "Inc.",
        ". ",
        "。",
        "？",
        "\n",
        " ",
        "”",
        "1. ",
    ]

    @settings(max_examples=60)
    @given(st.lists(st.sampled_from(parts), max_size=12).map("".join))
    def check(body):
        edit = reword(store, base, base.headline, body, "ann")
        assert "".join(edit.body.split()) == "".join(body.split())
        marks = {at for start, end, _ in edit.commentary for at in range(start, end)}
        assert all(span.start in marks for span in edit.verdict.unread)

    check()
