"""A report's page and its charts."""

from functools import lru_cache

from fastapi import APIRouter
from fastapi.responses import Response

from jobs.store import browsing
from jobs.store.database import Database
from jobs.store.reading import Search, published, stored_legend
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
    drawn = _drawn(visit.database, report_id, version or visit.version(report_id).number, name)
    kept = {"Cache-Control": "private, max-age=3600"} if version else None
    return Response(drawn, media_type="image/svg+xml", headers=kept)


@lru_cache(maxsize=512)
def _drawn(database: Database, report_id: str, version: int, name: str) -> str:
    """A version never changes, and drawing holds up every other request."""
    for shown in list(published(database, Search(id=report_id), version)):
        for found in charts_of(database, shown.report):
            if found.name == name:
                return found.svg()
    raise Problem(404, "not_found")
