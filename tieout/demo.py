"""`tieout demo`: the main job on a generated warehouse, then the gate at work."""

import re
import shutil
import sys
from heapq import nlargest

from jobs.demo.warehouse import demo_warehouse_url, generate_warehouse
from jobs.pipeline import start_run
from jobs.run import Selection
from jobs.settings import Settings
from jobs.store.checkers import checker_for
from jobs.store.database import Database
from jobs.store.reading import Search, Version, published, stored_legend
from jobs.summary import Summary
from schemas.load import DEMO_DEFINITIONS, load_definition
from schemas.report import Report
from tieout import terminal

# Samples for each definition: enough for its common shapes, in a few minutes on a small CPU.
_WORD_BUDGET = 384


def run_demo(settings: Settings) -> int:
    url = demo_warehouse_url(settings)
    generate_warehouse(url)
    warehouse = url.removeprefix("sqlite:///")
    terminal.say(f"Generated a fictional bank, country and basketball league in {warehouse}\n")
    if settings.word_budget is None:
        settings = settings.model_copy(update={"word_budget": _WORD_BUDGET})

    command = "tieout" if shutil.which("tieout") else _own_command()
    summaries = []
    for path in sorted(DEMO_DEFINITIONS.glob("*.yaml")):
        summaries.append(terminal.run_with_progress(start_run(load_definition(path), Selection(), settings)))
        terminal.show_summary(summaries[-1], command)

    database = Database.open(settings)
    shown = _to_show(database, summaries)
    for version in shown:
        terminal.rule()
        terminal.show_report(version.report, stored_legend(database, version.report.legend), version.number)
    refused = bool(shown) and _show_the_gate(database, shown[0].report)
    terminal.show_whereabouts(database, command=command)
    terminal.say(f"\nTo read, trace and edit them in a browser, open the portal:\n  {command} serve", "bold")
    return 0 if refused and not any(summary.rejected for summary in summaries) else 1


def _to_show(database: Database, summaries: list[Summary]) -> list[Version]:
    """Each definition's most flagged report in English, then an overview, then a report in Chinese."""

    def most_flagged(summary: Summary, language: str, overview: bool = False) -> list[Version]:
        search = Search(summary.definition, summary.periods[-1], language=language)
        found = (version for version in published(database, search) if version.report.is_overview == overview)
        return nlargest(1, found, key=lambda version: sum(f.raised for f in version.report.evidence.flags))

    return [
        *(found for summary in summaries for found in most_flagged(summary, "en")),
        *[found for summary in summaries for found in most_flagged(summary, "en", overview=True)][:1],
        *[found for summary in summaries for found in most_flagged(summary, "zh")][:1],
    ]


def _own_command() -> str:
    return sys.argv[0] if sys.argv[0].endswith("tieout") else f"{sys.executable} -m tieout"


def _show_the_gate(database: Database, report: Report) -> bool:
    """Alters one digit of the lead, and checks the text again against its stored evidence."""
    text, lead = report.text, len(report.passages[0].text)
    figure = next(
        c for c in report.verdict.claims if c.start > lead and re.match(r"\W*\d+\.", text[c.start : c.end])
    )
    original = text[figure.start : figure.end]
    altered = re.sub(r"\d", lambda digit: str(int(digit[0]) % 9 + 1), original, count=1)
    tampered = text[: figure.start] + altered + text[figure.end :]
    verdict = checker_for(database, report).check(tampered, report.evidence)
    terminal.rule()
    terminal.say(f"The gate, given the first report with {original} changed to {altered}:\n", "bold")
    terminal.say(f"  {tampered[lead:].lstrip()[: len(report.passages[1].text)]}\n")
    terminal.say("  Accepted." if verdict.ok else f"  Refused: {'; '.join(verdict.faults(tampered))}", "red")
    return not verdict.ok
