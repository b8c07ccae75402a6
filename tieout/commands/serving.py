"""The command that opens the portal."""

from typing import Annotated

import typer
from typer import Option

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[int | None, Option(metavar="N", help="By default 8080. With 0, any free port.")] = None,
    host: Annotated[
        str | None, Option(metavar="ADDRESS", help="By default 127.0.0.1. Any other needs sign-in.")
    ] = None,
) -> None:
    """Open the portal, where analysts read, trace, edit and share the stored reports."""
    from jobs.settings import load_settings
    from jobs.store.database import Database
    from tieout.portal import app as portal
    from tieout.portal.settings import load_portal_settings

    settings = load_portal_settings(host=host, port=port)
    database = Database.open(load_settings(), pooled=True)
    portal.serve(
        database, settings, lambda url: print(f"The portal is at {url} (Ctrl+C stops it)", flush=True)
    )
