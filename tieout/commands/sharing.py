"""Commands that send reports out."""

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

    database = open_store()
    found = (
        [one_published(database, full_id(database, report_id, language))]
        if report_id
        else published(database, Search(definition, period, subject, language))
    )
    write_export(database, found, form, output)
