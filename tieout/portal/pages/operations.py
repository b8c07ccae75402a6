"""The queue of rejected reports, and the runs."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query
from fastapi.responses import Response

from jobs.store import browsing
from jobs.store.checkers import checker_for
from jobs.store.publishing import is_sealed
from jobs.store.reading import Search, open_rejections, published, stored_legend
from jobs.store.runs import one_run, recent_runs
from schemas.report import Report
from schemas.run import RunRecord
from tieout.portal.problems import Problem
from tieout.portal.prose import claim_marks, paragraphs, verdict_marks
from tieout.portal.visit import REPORT, ReportId, Visit, Visitor, link

router = APIRouter()
_PAGE = 20
_RUNS = 100
Offset = Annotated[int, Query(ge=0, le=10**9, description="How many to pass over.")]


def rejected_report(visit: Visit, report_id: str) -> tuple[Report, sa.RowMapping]:
    if not (row := browsing.rejection(visit.database, report_id)):
        raise Problem(404, "not_found")
    report = Report.model_validate_json(row["body"])
    if not is_sealed(report, report.legend):
        # Its own verdict is on some other text.
        verdict = checker_for(visit.database, report).check(report.text, report.evidence)
        report = report.model_copy(update={"verdict": verdict})
    return report, row


def readable_runs(visit: Visit, definition: str) -> list[RunRecord]:
    return recent_runs(visit.database, [name for name in visit.legends if definition in ("", name)], _RUNS)


def readable_run(visit: Visit, name: str) -> RunRecord:
    record = one_run(visit.database, name)
    if not record or not visit.user.may_read(record.definition):
        raise Problem(404, "not_found")
    return record


@router.get("/rejected")
def queue(visit: Visitor, definition: str = "", offset: Offset = 0) -> Response:
    total, rows = open_rejections(visit.database, Search(definition or None), _PAGE, visit.within, offset)
    entries = []
    for report, row in (rejected_report(visit, listed["id"]) for listed in rows):
        prose = paragraphs(report.text, verdict_marks(report))
        faulty = [pieces for pieces in prose[1:] if any("fault" in piece.kinds for piece in pieces)]
        entries.append((report, row, prose[0], faulty[:2]))
    return visit.page(
        "queue.html",
        entries=entries,
        total=total,
        definition=definition,
        later=offset + _PAGE if offset + _PAGE < total else None,
    )


@router.get(f"/rejected{REPORT}")
def rejection(visit: Visitor, report_id: ReportId) -> Response:
    report, row = rejected_report(visit, report_id)
    traced = claim_marks(report, lambda at: link("rejected", report_id, "proof", at=at))
    return visit.page(
        "rejected.html",
        report=report,
        row=row,
        legend=stored_legend(visit.database, report.legend),
        prose=paragraphs(report.text, [*traced, *verdict_marks(report)]),
        is_open=open_rejections(visit.database, Search(id=report_id), 0)[0],
        shown=next(iter(list(published(visit.database, Search(id=report_id)))), None),
    )


@router.get("/runs")
def runs(visit: Visitor, definition: str = "") -> Response:
    return visit.page("runs.html", runs=readable_runs(visit, definition), definition=definition, most=_RUNS)


@router.get("/runs/{name}")
def run(visit: Visitor, name: str) -> Response:
    record = readable_run(visit, name)
    return visit.page("run.html", run=record, rejected=browsing.rejected_in(visit.database, name, _PAGE))
