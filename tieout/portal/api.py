"""Reads what the portal shows, as JSON. Sign in as on any page, or send a bearer token."""

from datetime import datetime
from typing import Any

from fastapi import APIRouter, Depends
from fastapi.responses import Response
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field

from jobs.store import browsing
from jobs.store.reading import Search, open_rejections
from schemas.claim import Claim
from schemas.evidence import Evidence
from schemas.flag import FlagState
from schemas.report import Status
from schemas.run import RunRecord
from tieout.portal.downloads import download
from tieout.portal.pages.operations import Offset, readable_run, readable_runs, rejected_report
from tieout.portal.problems import Problem
from tieout.portal.searching import Asked, search
from tieout.portal.visit import REPORT, ReportId, VersionNumber, Visitor, in_utc

_PAGE = 100


class Refusal(BaseModel):
    error: str = Field(description="A stable code.")
    message: str


# The dependency only tells the OpenAPI document of tokens. `Visitor` checks them.
router = APIRouter(
    prefix="/api",
    dependencies=[Depends(HTTPBearer(auto_error=False))],
    responses={"4XX": {"model": Refusal, "description": "Refused, or not found"}},
)


class DefinitionEntry(BaseModel):
    name: str
    titles: dict[str, str] = Field(description="By language.")
    may_edit: bool


class ReportEntry(BaseModel):
    id: str = Field(description="DEFINITION/KEY/PERIOD/LANGUAGE. In a path, write its % as %25.")
    definition: str
    subject: str
    period: str
    language: str
    version: int
    headline: str
    flags: list[str] = Field(description="Those that are raised.")
    status: Status
    reason: str | None = Field(description="Why it is not current.")
    author: str | None = Field(description="The analyst who edited it.")


class ReportPage(BaseModel):
    reports: list[ReportEntry]
    next: str | None = Field(description="Pass it as `before` for the next page.")


class Commentary(BaseModel):
    start: int
    end: int
    author: str


class FullReport(ReportEntry):
    text: str = Field(description="Plain prose, the headline first. Offsets count its code points.")
    notes: list[str]
    flag_states: list[FlagState]
    claims: list[Claim]
    commentary: list[Commentary] = Field(description="An analyst's sentences that the gate could not check.")
    run: str


class VersionEntry(BaseModel):
    version: int
    run: str
    author: str | None
    snapshot_at: datetime
    published_at: datetime


class RejectionEntry(BaseModel):
    id: str
    subject: str
    period: str
    language: str
    reasons: list[str]


class RejectionPage(BaseModel):
    total: int
    rejections: list[RejectionEntry]


class FullRejection(RejectionEntry):
    text: str
    claims: list[Claim]
    run: str


@router.get("/definitions", summary="The definitions that you may read")
def definitions(visit: Visitor) -> list[DefinitionEntry]:
    return [
        DefinitionEntry(
            name=name,
            titles={code: legend.title for code, legend in legends.items()},
            may_edit=visit.user.may_edit(name),
        )
        for name, legends in visit.legends.items()
    ]


@router.get("/reports", summary="Find reports, the latest period first")
def reports(visit: Visitor, filters: Asked) -> ReportPage:
    rows, more = search(visit, filters, _PAGE)
    # As text, since JavaScript would round the number.
    return ReportPage(reports=[ReportEntry(**row) for row in rows], next=str(more) if more else None)


@router.get(f"/reports{REPORT}", summary="A report, with the proof of each claim")
def report(visit: Visitor, report_id: ReportId, version: VersionNumber = None) -> FullReport:
    shown = visit.version(report_id, version)
    found = shown.report
    return FullReport(
        **found.model_dump(include={"id", "definition", "subject", "language", "author", "notes"}),
        period=found.evidence.period.label,
        version=shown.number,
        headline=found.headline,
        flags=found.raised_flags,
        status=shown.status,
        reason=shown.reason,
        text=found.text,
        flag_states=found.evidence.flags,
        claims=found.verdict.claims,
        commentary=[Commentary(**comment._asdict()) for comment in found.commentary],
        run=shown.run,
    )


@router.get(f"/reports{REPORT}/evidence", summary="The cells that a report was checked against")
def evidence(visit: Visitor, report_id: ReportId, version: VersionNumber = None) -> Evidence:
    return visit.version(report_id, version).report.evidence


@router.get(f"/reports{REPORT}/versions", summary="A report's versions, the oldest first")
def versions(visit: Visitor, report_id: ReportId) -> list[VersionEntry]:
    if not (rows := browsing.history(visit.database, report_id)):
        raise Problem(404, "not_found")
    return [
        VersionEntry(**{**row, **{name: in_utc(row[name]) for name in ("snapshot_at", "published_at")}})
        for row in rows
    ]


@router.get(
    f"/reports{REPORT}/export/{{form}}",
    summary="The current version as a file: docx, pdf, md, html, csv or jsonl",
    response_class=Response,
)
def export(visit: Visitor, report_id: ReportId, form: str) -> Response:
    shown = visit.version(report_id)
    report = shown.report
    return download(
        visit, [shown], form, f"{report.subject} {report.evidence.period.label} {report.language}"
    )


@router.get("/rejected", summary="Rejected reports that no later run has made good")
def rejections(visit: Visitor, definition: str = "", offset: Offset = 0) -> RejectionPage:
    total, rows = open_rejections(visit.database, Search(definition or None), _PAGE, visit.within, offset)
    return RejectionPage(total=total, rejections=[RejectionEntry(**row) for row in rows])


@router.get(f"/rejected{REPORT}", summary="A report's last rejected text, with its faults")
def rejection(visit: Visitor, report_id: ReportId) -> FullRejection:
    found, row = rejected_report(visit, report_id)
    return FullRejection(**row, text=found.text, claims=found.verdict.claims)


@router.get("/runs", summary="The latest hundred runs")
def runs(visit: Visitor, definition: str = "") -> list[RunRecord]:
    return readable_runs(visit, definition)


@router.get("/runs/{name}", summary="One run")
def run(visit: Visitor, name: str) -> RunRecord:
    return readable_run(visit, name)


@router.get("/openapi.json", include_in_schema=False)
def document(visit: Visitor) -> Any:
    return visit.request.app.openapi()


@router.get("", include_in_schema=False)
def reference(visit: Visitor) -> Response:
    return visit.page("api.html", document=visit.request.app.openapi())
