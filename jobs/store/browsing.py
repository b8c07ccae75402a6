"""Queries that lead from one report or definition to the next."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from jobs.store.database import Database
from jobs.store.reading import stored_legend
from jobs.store.tables import definitions, rejections, reports, runs, versions
from schemas.evidence import OVERVIEW
from schemas.legend import Legend
from schemas.report import Report
from schemas.run import RunRecord

_SHOWN = reports.c.status != "withdrawn"


def legends(database: Database) -> dict[str, dict[str, Legend]]:
    """Each definition's latest, by language. One whose runs have stored no report has none."""
    only_run = sa.select(runs.c.definition, sa.null(), sa.null()).distinct()
    found: dict[str, dict[str, Legend]] = {}
    with database.reading() as connection:
        rows: Sequence[Any] = connection.execute(sa.union_all(sa.select(definitions), only_run)).all()
    for name, language, legend in sorted(rows, key=lambda row: (row.name, row.language or "")):
        found.setdefault(name, {}).update({language: stored_legend(database, legend)} if legend else {})
    return found


def front_page(database: Database, definition: str, language: str) -> sa.RowMapping | None:
    """The latest overview or, if it has fallen behind or there is none, the most prominent latest report."""
    own = sa.select(reports).where(reports.c.definition == definition, reports.c.language == language, _SHOWN)
    newest = _first(database, own.order_by(reports.c.position.desc()))
    if not newest or newest["key"] == OVERVIEW:
        return newest
    overviews = own.where(reports.c.key == OVERVIEW).order_by(reports.c.period_end.desc())
    overview = _first(database, overviews)
    # By label, since a subject's fiscal period may end later than the overview's.
    return overview if overview and overview["period"] >= newest["period"] else newest


def neighbours(database: Database, report: Report) -> dict[str, sa.RowMapping | None]:
    """The same subject's `earlier` and `later` reports, its `translation`, and the period's `overview`."""
    end, evidence = reports.c.period_end, report.evidence
    shown = sa.select(reports.c.id, reports.c.period, reports.c.language).where(_SHOWN)
    series = shown.filter_by(definition=report.definition, key=evidence.key, language=report.language)
    stem = report.id.rpartition("/")[0]
    others = sa.select(sa.literal(f"{stem}/") + definitions.c.language).where(
        definitions.c.name == report.definition, definitions.c.language != report.language
    )
    overview = f"{report.definition}/{OVERVIEW}/{evidence.period.label}/{report.language}"
    queries = {
        "earlier": series.where(end < evidence.period.end).order_by(end.desc()),
        "later": series.where(end > evidence.period.end).order_by(end),
        "translation": shown.where(reports.c.id.in_(others)),
        "overview": shown.where(reports.c.id == overview, reports.c.id != report.id),
    }
    with database.reading() as connection:
        return {
            name: connection.execute(query.limit(1)).mappings().first() for name, query in queries.items()
        }


def history(database: Database, report_id: str) -> list[sa.RowMapping]:
    """A report's versions without their bodies, the oldest first."""
    columns = (column for column in versions.c if column.name not in ("id", "body"))
    query = sa.select(*columns).where(versions.c.id == report_id).order_by(versions.c.version)
    with database.reading() as connection:
        return list(connection.execute(query).mappings())


def rejection(database: Database, report_id: str) -> sa.RowMapping | None:
    query = sa.select(rejections).where(rejections.c.id == report_id)
    return _first(database, query.order_by(rejections.c.snapshot_at.desc()))


def rejected_in(database: Database, run: str, limit: int) -> list[sa.RowMapping]:
    columns = (rejections.c[name] for name in ("id", "subject", "period", "language", "reasons"))
    query = sa.select(*columns).where(rejections.c.run == run).order_by(rejections.c.id)
    with database.reading() as connection:
        return list(connection.execute(query.limit(limit)).mappings())


def last_run(database: Database, definition: str) -> RunRecord | None:
    """A backfill, which says nothing of the latest figures, only if there is no other."""
    nightly = runs.c.body.contains('"backfill":false')
    query = sa.select(runs.c.body).where(runs.c.definition == definition).order_by(runs.c.started.desc())
    row = _first(database, query.where(nightly)) or _first(database, query)
    return RunRecord.model_validate_json(row["body"]) if row else None


def _first(database: Database, query: sa.Select[Any]) -> sa.RowMapping | None:
    with database.reading() as connection:
        return connection.execute(query.limit(1)).mappings().first()
