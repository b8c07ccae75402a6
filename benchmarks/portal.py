"""How fast the portal answers over a large store: python -m benchmarks.portal [--target URL]

It multiplies the reports in your store into another, serves that, and times one request after another.
"""

import argparse
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import count, cycle, islice
from pathlib import Path
from statistics import quantiles
from time import perf_counter, sleep
from typing import Any

import httpx
import sqlalchemy as sa

from jobs.settings import load_settings
from jobs.store import search, tables
from jobs.store.database import Database
from jobs.store.publishing import Publisher, summary
from jobs.store.reading import Search, published, stored_legend, stored_population
from schemas.calendar import add_months
from schemas.report import Report, evidence_hash, seal
from tieout.portal.visit import link

_PERIODS, _BATCH, _REQUESTS = 48, 2000, 300
_SYLLABLES = [a + b for a in "bdfgklmnprstv" for b in "aeiou"]
Rows = list[sa.RowMapping]


def copies(reports: list[Report]) -> Iterator[tuple[Report, Report]]:
    """Each report, less its text, under more periods and names. Every other definition ended long ago."""
    names = sorted({report.definition for report in reports})
    for turn in count():
        variant, back = divmod(turn, _PERIODS)
        for report in (report for report in reports if not (variant and report.is_overview)):
            end = add_months(report.evidence.period.end, -back - 60 * (names.index(report.definition) % 2))
            period = report.evidence.period.model_copy(update={"label": f"{end:%Y-%m}", "end": end})
            key = report.evidence.key + f"~{variant}" * bool(variant)
            name = "".join(random.Random(key).choices(_SYLLABLES, k=3)).title()
            changes = {
                "id": f"{report.definition}/{key}/{period.label}/{report.language}",
                "subject": f"{report.subject} {name}",
                "evidence": report.evidence.model_copy(update={"key": key, "periods": {"now": period}}),
                "passages": [],
            }
            yield report, report.model_copy(update=changes)


def fill(source: Database, target: Database, reports: list[Report], total: int, one_in: int) -> None:
    """Writes the rows that publishing would, with other numbers in each copy's index entry."""
    with source.reading() as old, target.writing() as new:
        for table in (tables.blobs, tables.definitions, tables.runs):
            target.upsert(new, table, [dict(row) for row in old.execute(sa.select(table)).mappings()])
    chance, now = random.Random(0), datetime.now(UTC).replace(tzinfo=None)
    known = {
        report.id: (report.text, report.model_dump_json(), set(search.words(report.text + report.footnote)))
        for report in reports
    }
    seen: set[str] = set()
    distinct = (pair for pair in copies(reports) if pair[1].id not in seen)
    numbered = enumerate(islice(distinct, total), 1)
    while len(seen) < total:
        heads, versions, terms = [], [], {}
        for serial, (report, copy) in islice(numbered, _BATCH):
            seen.add(copy.id)
            text, body, words = known[report.id]
            at = search.position(copy, serial)
            shared = {"id": copy.id, "version": 1, "run": "benchmark", "snapshot_at": now}
            own = {"serial": serial, "position": at, "text": text, "headline": text.partition("\n")[0]}
            heads.append(summary(copy) | shared | own)
            whole = serial % one_in == 0 or serial <= len(reports) or report.is_overview
            versions.append(shared | {"published_at": now, "body": body if whole else ""})
            shuffled = {f"{chance.random() * 1000:.1f}" if word[0].isdigit() else word for word in words}
            terms[at] = " ".join([search.terms(copy), *shuffled])
        with target.writing() as connection:
            connection.execute(sa.insert(tables.reports), heads)
            connection.execute(sa.insert(tables.versions), versions)
            search.reindex(connection, [], terms)
    with target.writing() as connection:
        if connection.dialect.name == "postgresql":
            # As autovacuum does in time.
            connection.exec_driver_sql("ANALYZE")


def keep_publishing(url: str, reports: list[Report], done: Any) -> None:
    """Through the real publisher, a run's transaction at a time."""
    database, batch = Database(url), []
    for i, report in enumerate(islice(cycle(reports), 250)):
        evidence = report.evidence.model_copy(update={"key": f"live{i}"})
        sealed = seal(report.text, evidence_hash(evidence), report.legend)
        changes = {"evidence": evidence, "verdict": report.verdict.model_copy(update={"seal": sealed})}
        name = f"{report.definition}/{evidence.key}/{evidence.period.label}/{report.language}"
        batch.append(report.model_copy(update={"id": name, **changes}))
    legends = {report.language: stored_legend(database, report.legend) for report in batch}

    def read(name: str) -> str:
        return stored_population(database, name).model_dump_json()

    for turn in count():
        publisher = Publisher(database, legends, read, f"live{turn}", datetime.now(UTC), force=True)
        done.value += publisher.publish(batch).count("published")


@contextmanager
def portal(url: str, folder: Path, limited: list[str]) -> Iterator[httpx.Client]:
    (folder / "access.yaml").write_text(f"[{{users: all}}, {{users: some, definitions: {limited}}}]")
    settings = {"STORE": url, "PORTAL_PROXY_USER_HEADER": "X-User", "PORTAL_ACCESS": f"{folder}/access.yaml"}
    environment = os.environ | {f"TIEOUT_{name}": value for name, value in settings.items()}
    command = [sys.executable, "-m", "tieout", "serve", "--port", "0"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.findall(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, timeout=60, trust_env=False) as client:
                yield client
        finally:
            server.terminate()


def pages(rows: Rows, chance: random.Random) -> dict[str, Callable[[], str]]:
    def listed() -> str:
        row = chance.choice(rows)
        filters = {name: row[name] for name in ("definition", "period", "language", "subject")}
        filters |= {"before": row["position"], "flag": next(iter(row["flags"]), ""), "severity": "critical"}
        return link("find", **dict(chance.sample(sorted(filters.items()), chance.randint(0, 3))))

    def searched() -> str:
        """Words from one report or, so that little is found, from several."""
        row = chance.choice(rows)
        texts = [chance.choice([row, row, chance.choice(rows)])["text"] for _ in range(chance.randint(1, 3))]
        words = (
            chance.choice(re.findall(r"[\u4e00-\u9fff]{2,4}|[A-Za-z]+|\d[\d.]*", text)) for text in texts
        )
        return link("find", q=" ".join(words), definition=chance.choice(["", "", row["definition"]]))

    return {
        "list": listed,
        "search": searched,
        "report": lambda: link("reports", chance.choice(rows)["id"]),
        "home": lambda: "/",
    }


def measure(client: httpx.Client, rows: Rows, condition: str) -> None:
    chance = random.Random(condition)
    for name, path in pages(rows, chance).items():
        times = []
        for _ in range(_REQUESTS):
            user = chance.choice(["all", "some"]) if name in ("list", "search") else "all"
            asked, started = path(), perf_counter()
            client.get(asked, headers={"X-User": user}).raise_for_status()
            times.append(1000 * (perf_counter() - started))
        cuts = quantiles(times, n=20)
        print(f"{condition:11} {name:7} median {cuts[9]:4.0f} ms, 95th percentile {cuts[18]:4.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--target", help="A spare store's URL, filled if empty. By default a temporary SQLite file."
    )
    parser.add_argument("--reports", type=int, default=200_000)
    parser.add_argument("--one-in", type=int, default=20, help="Only one copy in so many gets its evidence.")
    options = parser.parse_args()
    source = Database.open(load_settings())
    reports = [version.report for version in published(source, Search(status="current"))]
    if not (subjects := [report for report in reports if not report.is_overview]):
        sys.exit("The store has no reports to multiply. Run: tieout demo --writer draft")
    with tempfile.TemporaryDirectory() as folder:
        url = options.target or f"sqlite:///{folder}/large.db"
        target = Database(url)
        with target.reading() as connection:
            runs = set(connection.scalars(sa.select(tables.reports.c.run).distinct()))
        if runs and "benchmark" not in runs:
            sys.exit("The target holds real reports. Name an empty store.")
        if not runs:
            fill(source, target, reports, options.reports, options.one_in)
        whole = (
            sa.select(tables.reports)
            .filter_by(run="benchmark")
            .where(tables.reports.c.serial % options.one_in == 0)
        )
        with target.reading() as connection:
            rows = list(connection.execute(whole).mappings())
        names = sorted({report.definition for report in reports})
        with portal(url, Path(folder), names[1::2] or names) as client:
            measure(client, rows, "idle")
            processes = multiprocessing.get_context("spawn")
            done = processes.Value("i", 0)
            alike = [report for report in subjects if report.legend == subjects[0].legend]
            run = processes.Process(target=keep_publishing, args=(url, alike, done), daemon=True)
            run.start()
            while run.is_alive() and not done.value:
                sleep(0.1)
            measure(client, rows, "publishing")
            print(f"Published {done.value:,} versions{'' if run.is_alive() else ', then failed'}.")
            run.terminate()


if __name__ == "__main__":
    main()
