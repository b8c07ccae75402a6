"""A small table of filings with load times, and ways to look at the store that runs on it fill."""

from jobs.settings import load_settings
from jobs.store.database import Database
from jobs.store.reading import Search, published
from jobs.store.runs import recent_runs

DEFINITION = """
name: firms
sources:
  filings:
    file: filings.csv
    key: [id, quarter]
    loaded: loaded
    duplicates: {by: loaded}
subject: {key: id, name: name, noun: firm}
calendar: {grain: quarter, column: quarter}
measures:
  revenue: {column: revenue, aggregate: given, unit: USD}
  debt: {column: debt, aggregate: closing, unit: USD}
"""
ROWS = [
    "A,Acme,2025-Q1,900,50,2025-04-10",
    "A,Acme,2025-Q2,1000,60,2025-07-10",
    "A,Acme,2026-Q1,950,70,2026-04-10",
    "B,Bolt,2026-Q1,400,10,2026-04-10",
    "A,Acme,2026-Q2,963,80,2026-07-10",
    "B,Bolt,2026-Q2,500,20,2026-07-10",
    "C,Core,2026-Q2,300,30,2026-07-10",
]


def filed(folder, rows=ROWS, definition=DEFINITION):
    (folder / "filings.csv").write_text("\n".join(["id,name,quarter,revenue,debt,loaded", *rows, ""]))
    (folder / "firms.yaml").write_text(definition)
    return folder / "firms.yaml"


def store():
    return Database.open(load_settings())


def versions(database=None):
    """The current ones, by key and period."""
    return {"/".join(v.report.id.split("/")[1:3]): v for v in published(database or store(), Search())}


def numbers():
    return {name: version.number for name, version in versions().items() if "@" not in name}


def runs(definition="firms"):
    return recent_runs(store(), [definition], 100)
