"""The command line. Each command imports what it needs, so that help and reading stay quick."""

import io
import json
import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer
from typer import Argument, Option

if TYPE_CHECKING:
    from jobs.store.database import Database

app = typer.Typer(
    help="Narrative reports from warehouse tables, published only when every figure ties out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Writer = Annotated[
    Literal["local", "vllm", "draft"] | None,
    Option(help="Who words the passages. By default vllm if TIEOUT_VLLM_URL is set, else local."),
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
OfDefinition = Annotated[str | None, Option(metavar="NAME", help="Only this definition's reports.")]
OfPeriod = Annotated[str | None, Option(metavar="P", help="Only this period, such as 2016-Q2.")]
OfSubject = Annotated[str | None, Option(metavar="TEXT", help="Only subjects whose name holds this.")]
InLanguage = Annotated[Literal["en", "zh"] | None, Option(help="Only reports in this language.")]


@app.command()
def demo(writer: Writer = None) -> None:
    """Generate a warehouse, and publish reports from it."""
    from jobs.settings import load_settings
    from tieout.demo import run_demo

    raise typer.Exit(run_demo(load_settings(writer=writer)))


@app.command()
def run(
    definition: Annotated[Path, Argument(help="A definition's YAML file.")],
    day: Annotated[
        datetime | None,
        Option("--date", formats=["%Y-%m-%d"], metavar="D", help="The period that holds this day."),
    ] = None,
    period: Annotated[
        str | None, Option(metavar="P", help="2016, 2016-Q2, 2016-06, 2016-W23 or 2016-06-30.")
    ] = None,
    first: Annotated[str | None, Option("--from", metavar="P", help="The first period of a range.")] = None,
    last: Annotated[str | None, Option("--to", metavar="P", help="The last period of a range.")] = None,
    writer: Writer = None,
    compose: Annotated[
        bool | None, Option("--compose/--no-compose", help="Have a strong model write each report whole.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Store new versions even if nothing changed.")] = False,
    as_json: Json = False,
) -> None:
    """Write, check and publish a definition's reports, by default for the latest complete period."""
    from jobs.run import Run, Selection
    from jobs.settings import load_settings
    from jobs.timeline import parse_asked
    from schemas.errors import UsageError
    from schemas.load import load_definition
    from tieout import terminal

    if sum(given is not None for given in (day, period, first)) > 1 or (first is None) != (last is None):
        raise UsageError("Give one of --date, --period, or --from with --to.")
    settings, loaded = load_settings(writer=writer, compose=compose), load_definition(definition)
    for label in (period, first, last):
        if label is not None:
            parse_asked(loaded.definition.calendar, label)
    selection = Selection(first=period or first, last=period or last, day=day.date() if day else None)
    summary = terminal.run_with_progress(Run.start(loaded, selection, settings, force))
    if as_json:
        print(summary.model_dump_json())
    else:
        terminal.show_summary(summary)
        terminal.show_whereabouts(_database(), summary.definition)
    raise typer.Exit(1 if summary.rejected else 0)


@app.command("list")
def list_reports(
    definition: OfDefinition = None,
    period: OfPeriod = None,
    subject: OfSubject = None,
    language: InLanguage = None,
    rejected: Annotated[
        bool, Option("--rejected", help="List rejected reports instead, with reasons.")
    ] = False,
    limit: Annotated[int, Option(min=0, help="At most this many; 0 for all.")] = 50,
    as_json: Json = False,
) -> None:
    """List published reports: the latest overviews, then the newest first."""
    from jobs.store.reading import Search, listing, open_rejections
    from tieout import terminal

    total, rows = (open_rejections if rejected else listing)(
        _database(), Search(definition, period, subject, language), limit or None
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

    database = _database()
    report_id = full_id(database, report_id, language)
    reasons: list[str] = []
    if rejected:
        report, reasons = last_rejection(database, report_id)
    else:
        version, report = one_published(database, report_id, version)
    if as_json:
        print(
            json.dumps(
                {"version": version, "reasons": reasons, **report.model_dump(mode="json")}, ensure_ascii=False
            )
        )
        return
    terminal.show_report(report, stored_legend(database, report.legend), version, reasons)
    if proof:
        terminal.show_proofs(report)


@app.command()
def export(
    report_id: Annotated[
        str | None, Argument(metavar="[ID]", help="By default every published report.")
    ] = None,
    form: Annotated[
        Literal["jsonl", "md", "html"] | None,
        Option("--format", help="By default the output file's kind, else jsonl."),
    ] = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE")] = None,
    definition: OfDefinition = None,
    period: OfPeriod = None,
    subject: OfSubject = None,
    language: InLanguage = None,
) -> None:
    """Write out the current published reports, the overviews first."""
    from jobs.store.reading import Search, full_id, one_published, published
    from tieout.export import write_export

    database = _database()
    found = (
        [one_published(database, full_id(database, report_id, language))]
        if report_id
        else published(database, Search(definition, period, subject, language))
    )
    write_export(database, found, form, output)


@app.command()
def check(
    text_file: Annotated[Path, Argument(metavar="TEXT_FILE", help="UTF-8 text, or - for standard input.")],
    more: Annotated[list[Path] | None, Argument(hidden=True)] = None,
    table: Annotated[
        list[Path] | None, Option(metavar="FILE...", help="CSV, TSV, Excel or Parquet files.")
    ] = None,
    definition: Annotated[Path | None, Option(metavar="FILE", help="Adds synonyms and meaning.")] = None,
    report_id: Annotated[
        str | None, Option("--report", metavar="ID", help="Use a published report's evidence instead.")
    ] = None,
    language: Annotated[
        Literal["en", "zh"] | None, Option(help="Which language's report or labels. By default the text's.")
    ] = None,
    proof: Annotated[bool, Option("--proof", help="Show the supported claims too.")] = False,
    as_json: Json = False,
) -> None:
    """Check every claim in a text, in English or Chinese, against tables or a stored report."""
    from schemas.errors import UsageError
    from tieout import checking

    if bool(table) == bool(report_id) or (report_id and (more or definition)):
        raise UsageError("Give either --table, with or without --definition, or --report.")
    text = checking.read_text(text_file)
    written_in = language or checking.language_in(text)
    if report_id:
        from jobs.store.reading import checker_for, full_id, one_published

        database = _database()
        report = one_published(database, full_id(database, report_id, language, written_in)).report
        checker, evidence = checker_for(database, report), report.evidence
    else:
        checker, evidence = checking.prepare([*(table or []), *(more or [])], definition, written_in)
    verdict = checker.check(text, evidence)
    if as_json:
        print(json.dumps(checking.as_json(text, verdict), ensure_ascii=False))
    else:
        from tieout.diagnostics import show_verdict

        show_verdict(str(text_file), text, verdict, evidence, proof)
    raise typer.Exit(0 if verdict.ok else 1)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a definition."""
    from schemas.definition import Definition

    print(json.dumps(Definition.model_json_schema(), indent=1))


def _database() -> "Database":
    from jobs.settings import load_settings
    from jobs.store.database import Database

    return Database.open(load_settings())


def main() -> None:
    from schemas.errors import ServiceError, TieoutError, printable

    # Reports hold any script, whatever the locale says.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="tieout")
    except TieoutError as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(ServiceError.exit_status)
