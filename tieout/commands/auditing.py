"""Commands that compare, recheck and withdraw stored reports."""

import json
from decimal import Decimal
from difflib import ndiff
from typing import Annotated

import typer
from typer import Argument, Option

from tieout.commands.options import InLanguage, Json, OfDefinition, OfPeriod, open_store

app = typer.Typer()
_ID = Argument(metavar="ID", help="DEFINITION/KEY/PERIOD/LANGUAGE, or its start.")
_FIGURES_SHOWN = 40
_CAUSES = {"peers": "The figures of its peer group changed.", "definition": "Its definition changed."}


@app.command()
def diff(
    report_id: Annotated[str, _ID],
    first: Annotated[int | None, Option("--from", min=1, help="By default the version before --to.")] = None,
    last: Annotated[int | None, Option("--to", min=1, help="By default the current version.")] = None,
    language: InLanguage = None,
    as_json: Json = False,
) -> None:
    """Say which figures, flags and sentences moved between two versions of a report."""
    from jobs.store.differences import changes, flag_changes, peers_moved
    from jobs.store.reading import full_id, one_published
    from tieout import terminal

    database = open_store()
    report_id = full_id(database, report_id, language)
    after = one_published(database, report_id, last)
    before = one_published(database, report_id, first or max(after.number - 1, 1))
    old, new = before.report, after.report
    figures, flags = changes(old, new), flag_changes(old, new)
    said, says = ([*(passage.text for passage in report.passages), *report.notes] for report in (old, new))
    text = [line for line in ndiff(said, says) if line[0] in "-+"]
    causes = {"peers": peers_moved(old, new), "definition": old.legend != new.legend}
    if as_json:
        found = {"id": report_id, "from": before.number, "to": after.number, "status": after.status, **causes}
        found |= {
            "figures": [c._asdict() for c in figures],
            "flags": [c._asdict() for c in flags],
            "text": text,
        }
        print(json.dumps(found, ensure_ascii=False, default=str))
        return
    terminal.show_status(after.status, after.reason)
    if before.number == after.number:
        terminal.say(f"{report_id}: version {after.number} has no other to be compared with.")
        return
    terminal.say(f"{report_id}, version {before.number} to {after.number}\n", "bold")
    for c in figures[:_FIGURES_SHOWN]:
        terminal.say(
            f"{c.subject}, {c.measure}, {c.period}: {_shown(c.before)} -> {_shown(c.after)} {c.unit}"
        )
    if len(figures) > _FIGURES_SHOWN:
        terminal.say(f"And {len(figures) - _FIGURES_SHOWN:,} more figures, which --json lists.")
    for flag in flags:
        terminal.say(f"{flag.subject}, flag {flag.name}: {flag.before or 'none'} -> {flag.after or 'none'}")
    if not figures:
        terminal.say("None of its own figures moved.")
    for cause in filter(causes.get, causes):
        terminal.say(_CAUSES[cause])
    if new.author:
        terminal.say(f"Version {after.number} is in the words of {new.author}.")
    terminal.say()
    for line in text:
        terminal.say(line, "red" if line[0] == "-" else "green")


def _shown(value: Decimal | None) -> str:
    return "none" if value is None else f"{value:,f}"


@app.command()
def verify(
    report_id: Annotated[str | None, _ID] = None,
    definition: OfDefinition = None,
    period: OfPeriod = None,
    all_versions: Annotated[bool, Option("--all-versions", help="Earlier versions too.")] = False,
    as_json: Json = False,
) -> None:
    """Recheck published reports from their stored evidence alone. Exits with 1 if any fails."""
    from jobs.store import auditing
    from jobs.store.reading import Search, full_id
    from schemas.errors import UsageError
    from tieout import terminal

    database = open_store()
    search = Search(definition, period, id=report_id and full_id(database, report_id))
    checked, failed = 0, []
    for name, version, faults in auditing.verify(database, search, all_versions):
        checked += 1
        if faults:
            failed.append({"id": name, "version": version, "reasons": faults})
            if not as_json:
                terminal.say(f"{name}  v{version}  FAILED  {'; '.join(faults)}", "red")
    if not checked and search != Search():
        raise UsageError("No published report matches. Find ids with: tieout list")
    if as_json:
        print(json.dumps({"checked": checked, "failed": failed}, ensure_ascii=False))
    else:
        terminal.say(
            f"Checked {checked:,}: {checked - len(failed):,} tie out, {len(failed):,} failed.", "bold"
        )
    raise typer.Exit(1 if failed else 0)


@app.command()
def withdraw(
    report_id: Annotated[str, Argument(metavar="ID", help="DEFINITION/KEY/PERIOD/LANGUAGE, in full.")],
    reason: Annotated[str, Option(metavar="TEXT", help="Shown wherever the report was.")],
) -> None:
    """Take a report back, until its own figures change or a run is forced."""
    from jobs.store import auditing
    from tieout import terminal

    auditing.withdraw(open_store(), report_id, reason)
    terminal.say(f"Withdrew {report_id}.")
