"""A report's page and its charts."""

from fastapi import APIRouter
from fastapi.responses import Response

from jobs.store import browsing
from jobs.store.reading import stored_legend
from tieout.charts import charts_of
from tieout.key_figures import key_figures
from tieout.page import flag_table
from tieout.portal.problems import Problem
from tieout.portal.prose import claim_marks, paragraphs, verdict_marks
from tieout.portal.visit import REPORT, ReportId, VersionNumber, Visitor, link

router = APIRouter(prefix=f"/reports{REPORT}")


@router.get("")
def read(visit: Visitor, report_id: ReportId, version: VersionNumber = None) -> Response:
    database, shown = visit.database, visit.version(report_id, version)
    report, history = shown.report, browsing.history(database, report_id)
    legend = stored_legend(database, report.legend)
    traced = claim_marks(report, lambda at: link("reports", report_id, "proof", version=shown.number, at=at))
    edits = [row for row in history[: shown.number] if row["author"]]
    return visit.page(
        "report.html",
        shown=shown,
        report=report,
        legend=legend,
        latest=history[-1]["version"],
        prose=paragraphs(report.text, [*traced, *verdict_marks(report)]),
        figures=key_figures(report, legend),
        flags=flag_table(report, legend),
        charts=charts_of(database, report),
        near=browsing.neighbours(database, report),
        lapsed=edits[-1] if edits and not report.author else None,
        kept=report.author and history[shown.number - 2]["run"] != shown.run,
    )


@router.get("/charts/{name}.svg")
def chart(visit: Visitor, report_id: ReportId, name: str, version: VersionNumber = None) -> Response:
    for found in charts_of(visit.database, visit.version(report_id, version).report):
        if found.name == name:
            kept = {"Cache-Control": "private, max-age=3600"} if version else None
            return Response(found.svg(), media_type="image/svg+xml", headers=kept)
    raise Problem(404, "not_found")
