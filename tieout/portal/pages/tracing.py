"""The proof of a claim or a key figure: a page of its own, which a report's page shows in a panel."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import Response

from jobs.store.checkers import stored_peers
from jobs.store.reading import stored_legend
from jobs.store.runs import one_run
from nlg.logic.executor import Executor
from schemas.claim import Claim
from schemas.fact import Form, parse_form
from schemas.report import Report
from tieout.key_figures import key_figures
from tieout.portal.pages.operations import rejected_report
from tieout.portal.problems import Problem
from tieout.portal.proofs import explain
from tieout.portal.prose import overlapping
from tieout.portal.visit import REPORT, ReportId, VersionNumber, Visit, Visitor, link

router = APIRouter()
_Place = Annotated[int, Query(ge=0)]


@router.get(f"/reports{REPORT}/proof")
def of_claim(visit: Visitor, report_id: ReportId, at: _Place, version: VersionNumber = None) -> Response:
    shown = visit.version(report_id, version)
    back = link("reports", report_id, version=version)
    return _page(
        visit, shown.report, *_claims(shown.report, at), shown.run, shown.snapshot_at, back, shown.status
    )


@router.get(f"/reports{REPORT}/figure")
def of_key_figure(
    visit: Visitor, report_id: ReportId, row: _Place, column: _Place, version: VersionNumber = None
) -> Response:
    shown = visit.version(report_id, version)
    rows = key_figures(shown.report, stored_legend(visit.database, shown.report.legend)).rows
    figure = rows[row][1][column] if row < len(rows) and column < len(rows[row][1]) else None
    if not figure or not figure.form:
        raise Problem(404, "not_found")
    back = link("reports", report_id, version=version)
    return _page(
        visit,
        shown.report,
        figure.text,
        [(None, figure.form)],
        shown.run,
        shown.snapshot_at,
        back,
        shown.status,
    )


@router.get(f"/rejected{REPORT}/proof")
def of_rejected_claim(visit: Visitor, report_id: ReportId, at: _Place) -> Response:
    report, row = rejected_report(visit, report_id)
    return _page(
        visit,
        report,
        *_claims(report, at),
        row["run"],
        row["snapshot_at"],
        link("rejected", report_id),
        "rejected",
    )


_Traced = list[tuple[Claim | None, Form | None]]


def _claims(report: Report, at: int) -> tuple[str, _Traced]:
    for group in overlapping(report.verdict.claims):
        if group[0].start == at:
            said = report.text[at : max(claim.end for claim in group)]
            return said, [(claim, parse_form(claim.proof.form) if claim.proof else None) for claim in group]
    raise Problem(404, "not_found")


def _page(
    visit: Visit,
    report: Report,
    said: str,
    traced: _Traced,
    run: str,
    read_at: datetime,
    back: str,
    status: str,
) -> Response:
    database, legend = visit.database, stored_legend(visit.database, report.legend)
    executor = Executor(legend, report.evidence, stored_peers(database, report.legend))
    proofs = [(claim, form, explain(executor, form) if form else None) for claim, form in traced]
    cells = list(dict.fromkeys(cell for _, _, proof in proofs if proof for cell in proof.cells))
    return visit.page(
        "proof.html",
        report=report,
        said=said,
        proofs=proofs,
        cells=cells,
        origins={(cell.measure, cell.origin): cell.what for cell in cells},
        run=one_run(database, run),
        read_at=read_at,
        back=back,
        standing=status,
    )
