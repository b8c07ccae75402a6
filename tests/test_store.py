from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from jobs.store import compositions, phrasebook, reading, tables
from jobs.store.checkers import checker_for
from jobs.store.database import VERSION_TABLE, Database
from jobs.store.publishing import Publisher
from jobs.store.reading import Search
from schemas.errors import ServiceError, UsageError
from schemas.report import Wording
from tests.builders import COMPANY, company
from tests.servers import free_port

OLD, NEW = company(revenue=(110, 100)).report(), company(revenue=(120, 100)).report()


@pytest.fixture(params=["sqlite", "postgresql"])
def url(request, tmp_path):
    return (
        f"sqlite:///{tmp_path}/store.db"
        if request.param == "sqlite"
        else request.getfixturevalue("postgres_url")
    )


@pytest.fixture
def database(url):
    return Database(url)


def publish(database, report, day, force=False, populations=None):
    at = datetime(2026, 7, day, tzinfo=UTC)
    return Publisher(
        database, {"en": COMPANY}, lambda name: populations[name].model_dump_json(), f"run {day}", at, force
    ).publish([report])[0]


def altered(report, old, new):
    passages = [p.model_copy(update={"text": p.text.replace(old, new)}) for p in report.passages]
    return report.model_copy(update={"passages": passages})


def test_the_migrations_build_the_tables_that_the_code_uses(database):
    with database.reading() as connection:
        context = MigrationContext.configure(
            connection,
            opts={
                "version_table": VERSION_TABLE,
                "include_name": lambda name, *_: not (name or "").startswith("search"),
            },
        )
        assert compare_metadata(context, tables.metadata) == []


def test_versions_follow_facts_or_force_and_history_is_kept(database):
    fates = [
        publish(database, OLD, 1),
        publish(database, OLD, 2),
        publish(database, NEW, 3),
        publish(database, NEW, 4, force=True),
    ]
    assert fates == ["published", "unchanged", "published", "published"]
    assert reading.one_published(database, OLD.id)[:2] == (3, NEW)
    assert reading.one_published(database, OLD.id, 1)[:2] == (1, OLD)


def test_an_older_snapshot_never_supersedes_a_newer_one(database):
    publish(database, NEW, 1)
    publish(database, NEW, 5)
    assert publish(database, OLD, 3, force=True) == "unchanged"
    assert reading.one_published(database, OLD.id)[:2] == (1, NEW)


def test_a_verdict_is_good_only_for_its_own_text_and_evidence(database):
    assert publish(database, altered(OLD, "$110", "$111"), 1) == "rejected"
    assert publish(database, OLD.model_copy(update={"evidence": NEW.evidence}), 2) == "rejected"
    assert reading.listing(database, Search(), None) == (0, [])


def test_a_report_tampered_with_before_validation_is_stored_with_its_reasons_and_not_published(database):
    tampered = altered(OLD, "$110", "$100")
    tampered = tampered.model_copy(update={"verdict": company(revenue=(110, 100)).check(tampered.text)})
    assert [publish(database, tampered, day) for day in (1, 2)] == ["rejected"] * 2
    assert reading.last_rejection(database, OLD.id) == (
        tampered,
        ["contradicted (wrong_value): '$100' should be $110"],
    )
    assert reading.open_rejections(database, Search(), None)[0] == 1
    assert list(reading.published(database, Search())) == []
    with pytest.raises(UsageError, match="was rejected"):
        reading.one_published(database, OLD.id)
    publish(database, OLD, 3)
    assert reading.open_rejections(database, Search(), None)[0] == 0


def test_a_report_is_outdated_while_its_restated_successor_is_rejected(database):
    def status_after(report, day):
        publish(database, report, day)
        return reading.one_published(database, OLD.id).status

    refused = altered(NEW, "$120", "$121")
    steps = [
        (OLD, 1),
        (altered(OLD, "$110", "$111"), 2),
        (refused, 4),
        (OLD, 3),
        (OLD, 5),
        (refused, 6),
        (NEW, 7),
    ]
    assert [status_after(*step) == "outdated" for step in steps] == [0, 0, 1, 1, 0, 1, 0]


def test_a_backfill_never_cuts_a_report_s_period_short(database):
    def cut_at(day):
        case = company(revenue=day)
        now = case.evidence.period.model_copy(update={"through": date(2026, 5, day)})
        case.evidence = case.evidence.model_copy(update={"periods": {**case.evidence.periods, "now": now}})
        return case.report()

    fates = [
        Publisher(
            database, {"en": COMPANY}, str, "run", datetime(2026, 7, i, tzinfo=UTC), backfill=True
        ).publish([report])[0]
        for i, report in enumerate([cut_at(10), cut_at(20), cut_at(15), OLD, cut_at(20)], 1)
    ]
    assert fates == ["published", "published", "unchanged", "published", "unchanged"]


def test_a_stored_report_can_be_checked_from_the_store_alone(database):
    case = company(revenue=5, rivals=[1, 2, 3, 4, 9])
    publish(database, case.report(), 1, populations=case.populations)
    stored = reading.one_published(database, OLD.id).report
    assert any(claim.proof.form.startswith("rank") for claim in stored.verdict.claims)
    assert checker_for(database, stored).check(stored.text, stored.evidence) == stored.verdict


def test_the_earlier_population_is_stored_too(database):
    case = company(revenue=5, rivals=[9])
    case.evidence = case.evidence.model_copy(update={"earlier_population": "earlier"})
    population = case.populations["earlier"] = case.populations["peers"]
    publish(database, case.report(), 1, populations=case.populations)
    with database.reading() as connection:
        assert (
            dict(connection.execute(tables.blobs.select()).all())["earlier"] == population.model_dump_json()
        )


def test_a_composition_is_found_only_for_its_facts_and_model(database):
    compositions.record(database, "m", {"a": "facts"}, "run", {"a": "text"})
    assert compositions.replies(database, "m", {"a": "facts", "b": "facts"}) == {"a": "text"}
    assert compositions.replies(database, "m", {"a": "facts"}, "run") == {"a": "text"}
    for asked in (("m", {"a": "new"}), ("other", {"a": "facts"}), ("m", {"a": "facts"}, "forced")):
        assert compositions.replies(database, *asked) == {}


def test_runs_that_open_and_publish_at_once_store_one_version(url):
    with ThreadPoolExecutor(4) as pool:
        fates = list(pool.map(lambda day: publish(Database(url), OLD, day), range(1, 5)))
    assert sorted(fates) == ["published", "unchanged", "unchanged", "unchanged"]


def test_search_text_is_not_a_pattern(database):
    publish(database, OLD, 1)
    assert [
        reading.listing(database, Search(subject=text), None)[0] for text in ("acm", "%", "' OR 1=1 --")
    ] == [1, 0, 0]


def test_the_phrasebook_keeps_wordings_per_model_until_they_retire(database):
    wording = Wording(shape="s", template="Up {change}.", model="m")
    phrasebook.record(database, "m", {"s": 8}, [wording])
    assert phrasebook.entries(database, "m", ["s"]) == {"s": phrasebook.Entry(8, [wording])}
    assert phrasebook.entries(database, "other", ["s"]) == {"s": phrasebook.Entry()}
    phrasebook.retire(database, [wording.id])
    assert phrasebook.entries(database, "m", ["s"]) == {"s": phrasebook.Entry(8, [], [wording.template])}


def test_an_unreachable_store_is_a_service_error_that_hides_the_password():
    with pytest.raises(ServiceError) as raised:
        Database(f"postgresql://me:hunter2@127.0.0.1:{free_port()}/db")
    assert "hunter2" not in str(raised.value)
