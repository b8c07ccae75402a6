"""Rechecks stored reports from the store alone, and withdraws them."""

from collections.abc import Iterator
from functools import cache

import sqlalchemy as sa
from pydantic import ValidationError

from jobs.store.checkers import checker_for
from jobs.store.database import Database
from jobs.store.publishing import faults
from jobs.store.reading import Search, one_published
from jobs.store.tables import blobs, reports, versions
from nlg.check.checker import Checker
from schemas.base import digest
from schemas.errors import UsageError
from schemas.report import Report

_LONGEST_REASON = 2000
_ROWS_AT_ONCE = 500


def verify(
    database: Database, search: Search, all_versions: bool = False
) -> Iterator[tuple[str, int, list[str]]]:
    """Each report's id and version, and why it no longer ties out, if it does not."""

    @cache
    def is_intact(name: str) -> bool:
        with database.reading() as connection:
            body = connection.scalar(sa.select(blobs.c.body).where(blobs.c.hash == name))
        return body is not None and digest(body) == name

    checkers: dict[str, Checker] = {}

    def problems(name: str, body: str | None, listed: str | None) -> list[str]:
        try:
            report = Report.model_validate_json(body or "")
        except ValidationError:
            return ["its stored version is missing or cannot be read"]
        if report.id != name or listed not in (None, report.text):
            return ["it is listed with another text than its version has"]
        evidence = report.evidence
        if not all(
            map(is_intact, filter(None, (report.legend, evidence.population, evidence.earlier_population)))
        ):
            return ["its definition or its peers' figures are missing or were altered"]
        if report.legend not in checkers:
            checkers[report.legend] = checker_for(database, report)
        verdict = checkers[report.legend].check(report.text, evidence)
        return [
            *faults(report, report.legend),
            *verdict.faults(report.text, edited=report.author is not None),
        ]

    is_current = versions.c.version == reports.c.version
    number = sa.func.coalesce(versions.c.version, reports.c.version)
    query = (
        sa.select(reports.c.id, number, versions.c.body, sa.case((is_current, reports.c.text)))
        .outerjoin_from(
            reports, versions, (versions.c.id == reports.c.id) & (sa.true() if all_versions else is_current)
        )
        .where(*search.conditions(reports))
        # A period's reports share their peers, which are then read once.
        .order_by(reports.c.definition, reports.c.period, reports.c.id, number)
    )
    with database.reading() as connection:
        for name, version, body, listed in connection.execution_options(yield_per=_ROWS_AT_ONCE).execute(
            query
        ):
            yield name, version, problems(name, body, listed)


def withdraw(database: Database, report_id: str, reason: str) -> None:
    """It stays withdrawn until its own figures change or a run is forced. Its versions are kept."""
    if not 0 < len(reason := " ".join(reason.split())) <= _LONGEST_REASON:
        raise UsageError(f"Give a reason, in at most {_LONGEST_REASON:,} characters.")
    one_published(database, report_id)
    with database.writing() as connection:
        connection.execute(
            sa.update(reports).where(reports.c.id == report_id).values(status="withdrawn", reason=reason)
        )
