"""Queries over stored reports."""

from collections.abc import Collection, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from jobs.store.database import Database
from jobs.store.tables import blobs, rejections, reports, versions
from schemas.errors import UsageError
from schemas.evidence import OVERVIEW, Population
from schemas.legend import Legend
from schemas.report import Report, Status

_ROWS_AT_ONCE = 500
_OVERVIEWS_FIRST = reports.c.key != OVERVIEW


class Search(NamedTuple):
    definition: str | None = None
    period: str | None = None
    subject: str | None = None
    """Any part of the name."""
    language: str | None = None
    id: str | None = None
    key: str | None = None
    status: Status | None = None
    """By default any but withdrawn, unless an id is given."""

    def conditions(self, table: sa.FromClause) -> list[sa.ColumnElement[bool]]:
        exact = self._replace(subject=None, status=None)._asdict()
        found = [table.c[name] == wanted for name, wanted in exact.items() if wanted is not None]
        if "status" in table.c and (self.status or not self.id):
            found.append(table.c.status == self.status if self.status else table.c.status != "withdrawn")
        return [*found, table.c.subject.icontains(self.subject, autoescape=True)] if self.subject else found


class Version(NamedTuple):
    number: int
    report: Report
    run: str
    snapshot_at: datetime
    published_at: datetime
    status: Status
    """Of the report, whichever version this is."""
    reason: str | None


def fingerprints(database: Database, definition: str, periods: list[str]) -> Iterator[list[dict[str, Any]]]:
    query = sa.select(reports.c.id, reports.c.fingerprint).where(
        reports.c.definition == definition, reports.c.period.in_(periods)
    )
    with database.reading() as connection:
        for rows in (
            connection.execution_options(yield_per=_ROWS_AT_ONCE)
            .execute(query)
            .mappings()
            .partitions(_ROWS_AT_ONCE)
        ):
            yield [dict(row) for row in rows]


def listing(database: Database, search: Search, limit: int | None) -> tuple[int, list[sa.RowMapping]]:
    """How many published reports match, and the first of them: the latest overviews, then the newest."""
    names = ("id", "subject", "period", "language", "version", "flags", "headline", "status", "reason")
    overviews = reports.alias()
    latest = (
        sa.select(overviews.c.definition, sa.func.max(overviews.c.period_end).label("period_end"))
        .where(overviews.c.key == OVERVIEW, *search.conditions(overviews))
        .group_by(overviews.c.definition)
        .subquery()
    )
    is_latest = (
        (reports.c.key == OVERVIEW)
        & (reports.c.definition == latest.c.definition)
        & (reports.c.period_end == latest.c.period_end)
    )
    query = (
        sa.select(*(reports.c[name] for name in names))
        .outerjoin(latest, is_latest)
        .where(*search.conditions(reports))
        .order_by(latest.c.definition.is_(None), reports.c.period_end.desc(), _OVERVIEWS_FIRST, reports.c.id)
    )
    return _page(database, query, limit)


def full_id(database: Database, given: str, language: str | None = None, rather: str = "en") -> str:
    """Completes DEFINITION[/KEY[/PERIOD]]: the overview, the latest period, and `rather` if it is in that."""
    definition, key, period, own, *_ = [*given.split("/"), None, None, None]
    if own and language and own != language:
        raise UsageError(f"{given} is not in {language}. Leave out --language, or the end of the id.")
    if own:
        return given
    parts = {"definition": definition, "key": key or OVERVIEW, "period": period, "language": language}
    with database.reading() as connection:
        for table in (reports, rejections):
            query = sa.select(table.c.id).filter_by(**{name: part for name, part in parts.items() if part})
            query = query.order_by(table.c.period.desc(), table.c.language != rather, table.c.language)
            if found := connection.scalar(query.limit(1)):
                return str(found)
    return given


def open_rejections(
    database: Database,
    search: Search,
    limit: int | None,
    within: Collection[str] | None = None,
    offset: int = 0,
) -> tuple[int, list[sa.RowMapping]]:
    """Each report's last rejection, unless a later run has made it good."""
    later = rejections.alias()
    made_good = sa.exists().where(
        reports.c.id == rejections.c.id,
        (reports.c.snapshot_at > rejections.c.snapshot_at)
        | (reports.c.snapshot_at == rejections.c.snapshot_at) & (reports.c.status == "current"),
    )
    repeated = sa.exists().where(
        later.c.id == rejections.c.id, later.c.snapshot_at > rejections.c.snapshot_at
    )
    columns = (rejections.c[name] for name in ("id", "subject", "period", "language", "reasons"))
    query = sa.select(*columns).where(~made_good, ~repeated, *search.conditions(rejections))
    if within is not None:
        query = query.where(rejections.c.definition.in_(within))
    return _page(database, query.order_by(rejections.c.snapshot_at.desc(), rejections.c.id), limit, offset)


def published(database: Database, search: Search, version: int | None = None) -> Iterator[Version]:
    """Streams current versions, or the one asked for, with the overviews first."""
    wanted = versions.c.version == (reports.c.version if version is None else version)
    query = (
        sa.select(*(versions.c[name] for name in ("version", "body", "run", "snapshot_at", "published_at")))
        .add_columns(reports.c.status, reports.c.reason)
        .join_from(reports, versions, (versions.c.id == reports.c.id) & wanted)
        .where(*search.conditions(reports))
        .order_by(_OVERVIEWS_FIRST, reports.c.id)
    )
    with database.reading() as connection:
        rows = connection.execute(query if search.id else query.execution_options(yield_per=_ROWS_AT_ONCE))
        for number, body, *rest in rows:
            yield Version(number, Report.model_validate_json(body), *rest)


def one_published(database: Database, report_id: str, version: int | None = None) -> Version:
    if found := list(published(database, Search(id=report_id), version)):
        return found[0]
    if open_rejections(database, Search(id=report_id), 1)[0]:
        raise UsageError(
            f"{report_id} was rejected, not published. See why with: tieout show --rejected {report_id}"
        )
    which = "" if version is None else f"version {version} of a "
    raise UsageError(f"There is no {which}published report {report_id!r}. Find ids with: tieout list")


def edited_reports(database: Database, definition: str, language: str, limit: int) -> list[Report]:
    """The latest whose current version is an analyst's."""
    current = (versions.c.id == reports.c.id) & (versions.c.version == reports.c.version)
    query = (
        sa.select(versions.c.body)
        .join_from(reports, versions, current)
        .where(reports.c.definition == definition, reports.c.language == language, reports.c.key != OVERVIEW)
        .where(reports.c.status == "current", versions.c.author.is_not(None))
        .order_by(versions.c.published_at.desc())
    )
    with database.reading() as connection:
        return [Report.model_validate_json(body) for body in connection.scalars(query.limit(limit))]


def last_rejection(database: Database, report_id: str) -> tuple[Report, list[str]]:
    query = (
        sa.select(rejections).where(rejections.c.id == report_id).order_by(rejections.c.snapshot_at.desc())
    )
    with database.reading() as connection:
        row = connection.execute(query.limit(1)).first()
    if row is None:
        raise UsageError(f"There is no rejected report {report_id!r}. Find ids with: tieout list --rejected")
    return Report.model_validate_json(row.body), row.reasons


@lru_cache(maxsize=512)
def stored_legend(database: Database, name: str) -> Legend:
    return Legend.model_validate_json(_blob(database, name))


@lru_cache(maxsize=16)
def stored_population(database: Database, name: str) -> Population:
    return Population.model_validate_json(_blob(database, name))


def _blob(database: Database, name: str) -> str:
    with database.reading() as connection:
        return str(connection.execute(sa.select(blobs.c.body).where(blobs.c.hash == name)).scalar_one())


def _page(
    database: Database, query: sa.Select[Any], limit: int | None, offset: int = 0
) -> tuple[int, list[sa.RowMapping]]:
    with database.reading() as connection:
        total = connection.execute(
            sa.select(sa.func.count()).select_from(query.order_by(None).subquery())
        ).scalar_one()
        return total, list(connection.execute(query.limit(limit).offset(offset)).mappings())
