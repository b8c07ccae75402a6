"""Rewording a report. Only a text that passes the gate is saved."""

from typing import Annotated

from fastapi import APIRouter, Form
from fastapi.responses import RedirectResponse, Response

from jobs.store.publishing import Refused, Superseded, publish_edit
from jobs.store.reading import Version, stored_legend
from schemas.edit import Edit
from schemas.report import Report
from tieout.portal.problems import Problem
from tieout.portal.prose import claim_marks, differences, paragraphs, verdict_marks
from tieout.portal.rewording import LONGEST_TEXT, mended, reword
from tieout.portal.visit import REPORT, ReportId, VersionNumber, Visit, Visitor, link

router = APIRouter(prefix=f"/reports{REPORT}/edit")
_Typed = Annotated[str, Form()]


@router.get("")
def start(visit: Visitor, report_id: ReportId, source: VersionNumber = None) -> Response:
    """With `source`, from an earlier version's words."""
    current = _editable(visit, report_id)
    earlier = visit.version(report_id, source).report if source else current.report
    return _editor(visit, current, _reworded(visit, current, earlier.headline, earlier.body))


@router.post("")
def submit(
    visit: Visitor,
    report_id: ReportId,
    base: Annotated[int, Form(ge=1, le=2**31 - 1)],
    headline: _Typed = "",
    body: _Typed = "",
    save: _Typed = "",
    mend: _Typed = "",
) -> Response:
    began = _editable(visit, report_id, base)
    if len(headline) + len(body) > LONGEST_TEXT:
        raise Problem(413, "too_long", most=f"{LONGEST_TEXT:,}")
    edit = _reworded(visit, began, headline, body)
    if mend:
        edit, edits = mended(visit.database, began.report, edit)
        return _editor(visit, began, edit, mends=edits)
    if not save:
        return _editor(visit, began, edit)
    if not headline.strip() or not edit.body:
        return _editor(visit, began, edit, 422, "incomplete")
    if edit.text == began.report.text:
        return _editor(visit, began, edit, 422, "unchanged")
    try:
        publish_edit(visit.database, edit, base)
    except Refused:
        return _editor(visit, began, edit, 422, "refused")
    except Superseded:
        return _conflict(visit, began, edit)
    return RedirectResponse(link("reports", report_id), 303)


def _editable(visit: Visit, report_id: str, number: int | None = None) -> Version:
    found = visit.version(report_id, number)
    if not visit.user.may_edit(found.report.definition):
        raise Problem(403, "read_only")
    return found


def _reworded(visit: Visit, base: Version, headline: str, body: str) -> Report:
    return reword(visit.database, base.report, headline, body, visit.user.name)


def _conflict(visit: Visit, began: Version, edit: Report) -> Response:
    """The editor starts again from the newer text, with the analyst's own changes beside it."""
    current = visit.version(edit.id)
    yours = paragraphs(edit.text, differences(began.report.text, edit.text)[1])
    newer = _reworded(visit, current, current.report.headline, current.report.body)
    return _editor(visit, current, newer, 409, "superseded", yours)


def _editor(
    visit: Visit,
    base: Version,
    edit: Report,
    status: int = 200,
    refusal: str = "",
    yours: object = None,
    mends: list[tuple[str, Edit]] | None = None,
) -> Response:
    return visit.page(
        "edit.html",
        status,
        shown=base,
        report=edit,
        legend=stored_legend(visit.database, edit.legend),
        prose=paragraphs(edit.text, [*claim_marks(edit), *verdict_marks(edit)]),
        passes=not edit.verdict.faults(edit.text, edited=True),
        refusal=refusal,
        yours=yours,
        mends=mends,
        longest=LONGEST_TEXT,
    )
