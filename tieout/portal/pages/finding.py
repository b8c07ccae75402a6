"""The morning's briefing, and finding reports."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple

import sqlalchemy as sa
from fastapi import APIRouter
from fastapi.responses import Response

from jobs.store import browsing
from jobs.store.reading import Search, open_rejections
from jobs.store.search import Query, find
from schemas.flag import SEVERITIES
from schemas.run import RunRecord
from tieout.charts import charts_of
from tieout.portal.downloads import download
from tieout.portal.problems import Problem
from tieout.portal.searching import Asked, search
from tieout.portal.teasers import teaser
from tieout.portal.visit import Visit, Visitor

router = APIRouter()
_PAGE = 25
_FLAGGED = 6
_OTHERS = 3
_MOST_EXPORTED = 200


class Desk(NamedTuple):
    """One definition's part of the briefing."""

    definition: str
    front: sa.RowMapping | None
    new: list[sa.RowMapping]
    """The latest period's reports with a new flag."""
    others: list[sa.RowMapping]
    """The most prominent of the rest."""
    run: RunRecord | None
    rejected: int


@router.get("/")
def briefing(visit: Visitor) -> Response:
    desks = sorted(
        _desks(visit),
        key=lambda desk: (not desk.front, not desk.new, not any(row["flags"] for row in desk.others)),
    )
    new = sorted((row for desk in desks for row in desk.new), key=_gravity)
    lead = visit.version(desks[0].front["id"]) if desks and desks[0].front else None
    return visit.page(
        "home.html",
        desks=desks,
        new=new[:_FLAGGED],
        more=[desk for desk in desks if any(row in new[_FLAGGED:] for row in desk.new)],
        lead=lead,
        charts=charts_of(visit.database, lead.report)[:1] if lead else [],
        teaser=teaser,
        today=datetime.now(UTC),
    )


def _desks(visit: Visit) -> Iterator[Desk]:
    database = visit.database
    for name in visit.legends:
        legend, new, others = visit.legend(name), [], []
        front = browsing.front_page(database, name, legend.language) if legend else None
        if front:
            latest = Query(definition=name, period=front["period"], language=front["language"])
            new = find(database, latest._replace(new=True), None, _FLAGGED + 1)
            rows = find(database, latest, None, len(new) + 1 + _OTHERS)
            others = [row for row in rows if row not in new and row["id"] != front["id"]][:_OTHERS]
        run = browsing.last_run(database, name)
        yield Desk(name, front, new, others, run, open_rejections(database, Search(name), 0)[0])


def _gravity(row: sa.RowMapping) -> int:
    return min(SEVERITIES.index(flag["severity"]) for flag in row["flag_states"] if flag["state"] == "new")


@router.get("/find")
def found(visit: Visitor, filters: Asked) -> Response:
    definitions = [name for name in visit.legends if filters.definition in ("", name)]
    legends = filter(None, map(visit.legend, definitions))
    flags = {name: rule.title for legend in legends for name, rule in legend.flags.items()}
    return visit.page(
        "find.html",
        filters=filters,
        asked=filters.model_dump(exclude={"before"}),
        found=search(visit, filters, _PAGE),
        titles={name: visit.title(name) for name in visit.legends},
        flags=flags,
        teaser=teaser,
    )


@router.get("/find/export/{form}")
def export_found(visit: Visitor, filters: Asked, form: str) -> Response:
    rows, more = search(visit, filters, _MOST_EXPORTED)
    if more:
        raise Problem(400, "too_many", most=_MOST_EXPORTED)
    return download(visit, (visit.version(row["id"]) for row in rows), form, "reports")
