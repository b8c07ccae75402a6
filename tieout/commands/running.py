"""Commands that write reports."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from tieout.commands.options import Json, Writer, open_store

app = typer.Typer()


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
        terminal.show_whereabouts(open_store(), summary.definition)
    raise typer.Exit(1 if summary.rejected else 0)
