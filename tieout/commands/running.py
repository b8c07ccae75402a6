"""Commands that write reports."""

from datetime import datetime, timedelta
from functools import partial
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
    subject: Annotated[
        list[str] | None, Option(metavar="KEY", help="Only this subject, by key or name. May be repeated.")
    ] = None,
    as_of: Annotated[
        datetime | None,
        Option(formats=["%Y-%m-%d"], metavar="D", help="Only the rows loaded by the end of this day."),
    ] = None,
    writer: Writer = None,
    compose: Annotated[
        bool | None, Option("--compose/--no-compose", help="Have a strong model write each report whole.")
    ] = None,
    force: Annotated[bool, Option("--force", help="Store new versions even if nothing changed.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would change, and store nothing.")] = False,
    restart: Annotated[bool, Option("--restart", help="Do not resume an interrupted range.")] = False,
    as_json: Json = False,
) -> None:
    """Write, check and publish a definition's reports, by default for the latest period and for late rows."""
    from jobs.claims import claimed
    from jobs.pipeline import start_run
    from jobs.run import Selection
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
    selection = Selection(
        first=period or first, last=period or last, day=day.date() if day else None, subjects=subject or []
    )
    start = partial(
        start_run,
        loaded,
        selection,
        settings,
        force=force,
        as_of=as_of.date() if as_of else None,
        backfill=first is not None,
        dry_run=dry_run,
    )
    request = f"{loaded.model_dump_json()} {selection!r} {start.keywords} {settings.compose}"
    with claimed(request, start, settings, restart) as this:
        if read_at := this.manifest.snapshot_at:
            terminal.warn(
                f"Resuming run {this.id}, on the rows read at {read_at:%Y-%m-%d %H:%M} UTC. "
                "To read them again, add --restart."
            )
        summary = terminal.run_with_progress(this)
    if as_json:
        print(summary.model_dump_json())
    else:
        terminal.show_summary(summary)
        if not dry_run:
            terminal.show_whereabouts(open_store(), summary.definition)
    raise typer.Exit(1 if summary.rejected else 0)


@app.command()
def clean(
    older_than: Annotated[
        int, Option(min=0, max=36_500, metavar="DAYS", help="Keep younger runs' files.")
    ] = 7,
    dry_run: Annotated[bool, Option("--dry-run", help="List them, and remove nothing.")] = False,
) -> None:
    """Remove the files of old runs. Reports and the record of each run stay in the store."""
    from jobs.cleaning import old_runs
    from jobs.run import remove
    from jobs.settings import load_settings

    runs = list(old_runs(load_settings(), timedelta(older_than)))
    for old in runs:
        print(old.folder)
        if not dry_run:
            remove(old.folder)
            old.log.unlink(missing_ok=True)
    print(
        f"{'Would remove' if dry_run else 'Removed'} the files of {len(runs):,} run{'s' * (len(runs) != 1)}."
    )
