"""Commands that send reports out."""

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

from tieout.commands.options import InLanguage, OfDefinition, OfPeriod, OfSubject, open_store

app = typer.Typer()


@app.command()
def export(
    report_id: Annotated[
        str | None, Argument(metavar="[ID]", help="By default every published report.")
    ] = None,
    form: Annotated[
        Literal["jsonl", "md", "html", "docx", "pdf", "csv"] | None,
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
    from schemas.errors import UsageError
    from tieout.export import FORMATS, export

    kind = form or (output.suffix.removeprefix(".").lower() if output else "jsonl")
    if kind not in FORMATS:
        raise UsageError(f"Cannot tell the format of {output}. Add --format {'|'.join(FORMATS)}.")
    if FORMATS[kind].binary and not output and sys.stdout.isatty():
        raise UsageError(f"A terminal cannot show this format. Add -o reports.{kind}.")
    database = open_store()
    found = (
        [one_published(database, full_id(database, report_id, language))]
        if report_id
        else published(database, Search(definition, period, subject, language))
    )
    pieces = export(database, found, kind)
    if output is None:
        sys.stdout.buffer.writelines(pieces)
        return
    try:
        with output.open("wb") as file:
            file.writelines(pieces)
    except OSError as error:
        raise UsageError(f"Cannot write {output}: {error.strerror}.") from None
