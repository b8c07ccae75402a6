"""The command line."""

import io
import sys

import typer

from jobs.collecting import collect_seldom
from tieout.commands import auditing, checking, defining, learning, reading, running, serving, sharing

app = typer.Typer(
    help="Narrative reports from warehouse tables, published only when every figure ties out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for _module in (running, defining, reading, auditing, checking, learning, sharing, serving):
    app.add_typer(_module.app)


def main() -> None:
    collect_seldom()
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
