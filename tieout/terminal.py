"""What the command line prints. Stored text is never read as markup."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from rich.console import Console

from schemas.errors import printable
from schemas.legend import Legend
from schemas.report import DRAFT, Report
from tieout.page import FlagTable, flag_table, stamp

if TYPE_CHECKING:
    from jobs.run import Run
    from jobs.store.database import Database
    from jobs.summary import Summary

_PROSE_WIDTH = 100
_COMPOSED = (
    "Of {written:,} sentences composed, {survived:,} survived, {repaired:,} were repaired "
    "and {replaced:,} gave way to their passages."
)
_MARKS = {"outdated": "OUT OF DATE", "withdrawn": "WITHDRAWN"}
_COLOURS = {"critical": "red", "warning": "yellow", "info": None}


def console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str = "", style: str | None = None) -> None:
    """One line, left whole so that ids and paths can be copied."""
    console().print(text, style=style, soft_wrap=True)


def warn(text: str) -> None:
    console(stderr=True).print(text, soft_wrap=True)


def rule() -> None:
    say(f"\n{'-' * min(console().width, _PROSE_WIDTH)}\n", "dim")


def run_with_progress(run: "Run") -> "Summary":
    from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeElapsedColumn

    from jobs.pipeline import pending, run_stage
    from jobs.run import ONCE
    from tieout.concluding import conclude

    columns = (TextColumn("{task.description:<16}"), BarColumn(), TimeElapsedColumn())
    screen = console(stderr=True)
    with Progress(
        *columns, console=screen, transient=True, redirect_stdout=False, disable=not screen.is_terminal
    ) as bars:

        def advance(bar: TaskID, done: int, total: int) -> None:
            bars.update(bar, completed=done, total=total)

        bar_of: dict[str, TaskID] = {}
        for part, stage in pending(run):
            chunks = len(run.manifest.coverage.chunks)
            step = f"{stage} {part.chunk + 1}/{chunks}" if chunks > 1 and stage not in ONCE else stage
            if stage in bar_of:
                bars.remove_task(bar_of[stage])
            bar = bar_of[stage] = bars.add_task(step, total=None)
            part.progress = partial(advance, bar)
            run_stage(part, stage)
            advance(bar, 1, 1)
            if not screen.is_terminal:
                screen.print(f"{run.definition.name}: {step} took {part.outcome(stage).seconds:.1f} s")
    return conclude(run)


def show_summary(summary: "Summary", command: str = "tieout") -> None:
    periods = " to ".join(dict.fromkeys([summary.periods[0], summary.periods[-1]]))
    counts = summary.would or {
        name: getattr(summary, name) for name in ("published", "rejected", "unchanged")
    }
    say(
        f"{summary.definition}, {periods}{', dry run' if summary.would else ''}: "
        + "".join(f"{count:,} {name}, " for name, count in counts.items())
        + f"{summary.skipped:,} skipped in {sum(summary.seconds.values()):.0f} s",
        "bold red" if summary.rejected else "bold",
    )
    for name, change in summary.changes.items():
        say(f"  {change:<9}{name}")
    if summary.outdated:
        see = f"{command} list --status outdated --definition {summary.definition}"
        say(f"  Marked {summary.outdated:,} as out of date, being skipped or gone. See: {see}", "yellow")
    if total := sum(summary.passages.values()):
        say(f"  {1 - summary.passages[DRAFT] / total:.0%} of {total:,} passages are in the model's wording.")
    if summary.sentences["written"]:
        say(f"  {_COMPOSED.format_map(summary.sentences)}")
    for notice in summary.notices:
        say(f"  {notice}")
    if summary.retired:
        say(f"  Retired {summary.retired:,} wordings that did not read back. Their passages kept the draft.")
    for overview in summary.overviews:
        say(f"  Overview: {command} show {overview}")
    if summary.rejected:
        say(f"  See why with: {command} list --rejected --definition {summary.definition}", "red")


def show_whereabouts(database: "Database", definition: str | None = None, command: str = "tieout") -> None:
    only = f" --definition {definition}" if definition else ""
    say(f"\nThe reports are in {database.address}")
    say(f"  {command} list{only}\n  {command} show ID --proof\n  {command} export{only} -o reports.html")


def show_listing(rows: Sequence[Mapping[Any, Any]], rejected: bool) -> None:
    if not rows:
        console(stderr=True).print(f"No {'rejected' if rejected else 'published'} reports match.")
        return
    width = max(len(row["id"]) for row in rows)

    def about(row: Mapping[Any, Any]) -> str:
        if rejected:
            return f"REJECTED  {'; '.join(row['reasons'][:3])}"
        mark = f"{_MARKS[row['status']]}  " if row["status"] in _MARKS else ""
        return f"v{row['version']}  {mark}{row['headline']}" + "".join(f"  [{flag}]" for flag in row["flags"])

    print("\n".join(f"{row['id']:<{width}}  {about(row)}" for row in rows))


def show_status(status: str, reason: str | None) -> None:
    if status in _MARKS:
        say(f"{_MARKS[status]}: {printable(reason or '')}\n", "bold red")


def show_report(report: Report, legend: Legend, version: int | None, reasons: Sequence[str] = ()) -> None:
    screen = console()
    headline, *paragraphs = report.text.split("\n\n")

    def prose(text: str, style: str | None = None) -> None:
        screen.print(text, style=style, width=_PROSE_WIDTH, soft_wrap=not screen.is_terminal)

    if reasons:
        say("REJECTED, not published:" + "".join(f"\n  {reason}" for reason in reasons) + "\n", "red")
    prose(headline, "bold")
    for paragraph in paragraphs:
        prose(f"\n{paragraph}")
    for start, end, author in report.commentary:
        prose(f"\nCommentary by {author}, not checked: {report.text[start:end]}", "yellow")
    _show_flags(flag_table(report, legend))
    if report.notes:
        prose(f"\n{report.footnote}", "dim")
    say(f"\n{report.id}" + (f" · {stamp(report, version)}" if version and not reasons else ""), "dim")


def _show_flags(table: FlagTable) -> None:
    if not table.rows:
        return
    widths = [max(map(cell_len, c)) for c in zip(table.headings, *(r for _, r in table.rows), strict=True)]

    def line(cells: list[str]) -> str:
        padded = (cell + " " * (width - cell_len(cell)) for cell, width in zip(cells, widths, strict=True))
        return f"  {'  '.join(padded)}".rstrip()

    screen = console()
    screen.print(f"\n{line(table.headings)}", style="dim", soft_wrap=True)
    for flag, cells in table.rows:
        screen.print(line(cells), style=_COLOURS[flag.severity] if flag.raised else "dim", soft_wrap=True)


def show_proofs(report: Report) -> None:
    text, evidence = report.text, report.evidence
    cells = {(cell.who, cell.what, cell.when): cell for cell in evidence.cells}
    names = {entity.id: entity.name for entity in evidence.entities}
    for claim in report.verdict.claims:
        say(f"\n{text[claim.start : claim.end]}: {claim.verdict}", "bold")
        if not claim.proof:
            continue
        say(f"  {claim.proof.form}", "dim")
        for who, what, when in claim.proof.cells:
            about = f"  {names[who]}, {what}, {evidence.periods[when].label}"
            if cell := cells.get((who, what, when)):
                say(f"{about} = {cell.value:,f} {cell.unit}, from {cell.origin}")
            else:
                say(f"{about} = {evidence.history[what][when]:,f}")
