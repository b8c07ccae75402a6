"""Two versions side by side."""

from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from fastapi import APIRouter
from fastapi.responses import Response

from jobs.store import browsing
from jobs.store.differences import changes, flag_changes, peers_moved
from jobs.store.reading import stored_legend
from schemas.report import Report
from tieout.portal.proofs import exactly
from tieout.portal.prose import Mark, claim_marks, differences, is_figure, paragraphs, verdict_marks
from tieout.portal.visit import REPORT, ReportId, VersionNumber, Visitor, link

router = APIRouter()


@router.get(f"/reports{REPORT}/versions")
def compare(
    visit: Visitor, report_id: ReportId, old: VersionNumber = None, new: VersionNumber = None
) -> Response:
    right = visit.version(report_id, new)
    left = visit.version(report_id, old or max(right.number - 1, 1))
    before, after = left.report, right.report
    moved = changes(before, after)
    cells = {change.cell for change in moved}
    sides = []
    for shown, other, worded in zip(
        (left, right), (after, before), differences(before.text, after.text), strict=True
    ):
        report, proof = shown.report, link("reports", report_id, "proof", version=shown.number)
        traced = claim_marks(report, f"{proof}&at={{}}".format)
        restated = _restated(report, other, cells) if moved or peers_moved(before, after) else ()
        sides.append((shown, paragraphs(report.text, [*traced, *worded, *restated, *verdict_marks(report)])))

    def printed(number: Decimal | None, unit: str) -> str:
        return "–" if number is None else exactly(Fraction(number), unit, after.language)

    return visit.page(
        "versions.html",
        report=after,
        shown=right,
        legend=stored_legend(visit.database, after.legend),
        history=browsing.history(visit.database, report_id),
        sides=sides,
        moved=moved,
        flags=flag_changes(before, after),
        peers_moved=peers_moved(before, after),
        printed=printed,
    )


def _restated(report: Report, other: Report, moved: set[tuple[str, str, str]]) -> Iterator[Mark]:
    """The figures that the other version gives differently, or does not give and would have to."""
    text, others = report.text, other.text
    given: dict[str, set[str]] = {}
    for claim in other.verdict.claims:
        if claim.proof:
            given.setdefault(claim.proof.form, set()).add(others[claim.start : claim.end])
    for claim in report.verdict.claims:
        said = text[claim.start : claim.end]
        if claim.proof and is_figure(report, said, claim):
            there = given.get(claim.proof.form)
            if said not in there if there else moved.intersection(claim.proof.cells):
                yield Mark(claim.start, claim.end, "restated")
