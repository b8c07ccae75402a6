"""The command that checks any text."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from tieout.commands.options import Json, open_store

app = typer.Typer()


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
    fix: Annotated[bool, Option("--fix", help="Print the corrected text, and list the edits.")] = False,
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
        from jobs.store.checkers import checker_for
        from jobs.store.reading import full_id, one_published

        database = open_store()
        report = one_published(database, full_id(database, report_id, language, written_in)).report
        checker, evidence = checker_for(database, report), report.evidence
    else:
        checker, evidence = checking.prepare([*(table or []), *(more or [])], definition, written_in)
    if fix:
        raise typer.Exit(0 if checking.print_fixed(str(text_file), text, checker, evidence, as_json) else 1)
    verdict = checker.check(text, evidence)
    if as_json:
        print(json.dumps(checking.as_json(text, verdict), ensure_ascii=False))
    else:
        from tieout.diagnostics import show_verdict

        show_verdict(str(text_file), text, verdict, evidence, proof)
    raise typer.Exit(0 if verdict.ok else 1)
