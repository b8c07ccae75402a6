"""Commands that print stored reports."""

import json
import sys
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from tieout.commands.options import InLanguage, Json, OfDefinition, OfPeriod, OfSubject, open_store

app = typer.Typer()


@app.command("list")
def list_reports(
    definition: OfDefinition = None,
    period: OfPeriod = None,
    subject: OfSubject = None,
    language: InLanguage = None,
    rejected: Annotated[
        bool, Option("--rejected", help="List rejected reports instead, with reasons.")
    ] = False,
    status: Annotated[
        Literal["current", "outdated", "withdrawn"] | None, Option(help="By default all but the withdrawn.")
    ] = None,
    limit: Annotated[int, Option(min=0, help="At most this many; 0 for all.")] = 50,
    as_json: Json = False,
) -> None:
    """List published reports: the latest overviews, then the newest first."""
    from jobs.store.reading import Search, listing, open_rejections
    from tieout import terminal

    total, rows = (open_rejections if rejected else listing)(
        open_store(), Search(definition, period, subject, language, status=status), limit or None
    )
    if as_json:
        print(json.dumps([dict(row) for row in rows], ensure_ascii=False))
    else:
        terminal.show_listing(rows, rejected)
    if total > len(rows):
        print(f"Showing {len(rows):,} of {total:,}. Use --limit 0 for all.", file=sys.stderr)


@app.command()
def show(
    report_id: Annotated[
        str,
        Argument(
            metavar="ID",
            help="DEFINITION/KEY/PERIOD/LANGUAGE, or its start. DEFINITION alone is the overview.",
        ),
    ],
    language: InLanguage = None,
    version: Annotated[int | None, Option(min=1, help="An earlier version.")] = None,
    proof: Annotated[bool, Option("--proof", help="Trace each claim to its calculation and cells.")] = False,
    rejected: Annotated[bool, Option("--rejected", help="The last rejected text, with its reasons.")] = False,
    as_json: Json = False,
) -> None:
    """Print one report."""
    from jobs.store.reading import full_id, last_rejection, one_published, stored_legend
    from tieout import terminal

    database = open_store()
    report_id = full_id(database, report_id, language)
    reasons: list[str] = []
    status, reason = "rejected", None
    if rejected:
        report, reasons = last_rejection(database, report_id)
    else:
        stored = one_published(database, report_id, version)
        version, report, status, reason = stored.number, stored.report, stored.status, stored.reason
    if as_json:
        about = {"version": version, "status": status, "reason": reason, "reasons": reasons}
        print(json.dumps(about | report.model_dump(mode="json"), ensure_ascii=False))
        return
    terminal.show_status(status, reason)
    terminal.show_report(report, stored_legend(database, report.legend), version, reasons)
    if proof:
        terminal.show_proofs(report)
