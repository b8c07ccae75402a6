"""The store's one way to publish, for runs and for analysts' edits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from jobs.store import search, tables
from jobs.store.database import Database, utc
from jobs.store.differences import only_peers_moved
from nlg.check.checker import Checker
from nlg.logic.peers import Peers
from schemas.errors import UsageError
from schemas.evidence import Population
from schemas.legend import Legend
from schemas.report import Report, Status, evidence_hash, seal

Fate = Literal["published", "rejected", "unchanged"]
_SUCCESSOR_REJECTED = "its figures were restated, and the new report was rejected"


class Refused(UsageError):
    """A text that has no passing verdict."""


class Superseded(UsageError):
    """The version that an edit began from is no longer the current one."""


class _Successor(NamedTuple):
    report: Report
    head: sa.Row[Any] | None
    """The row of `reports` that it replaces."""
    stamp: dict[str, Any]
    """The run and the snapshot of its evidence."""


@dataclass
class Publisher:
    database: Database
    legends: Mapping[str, Legend]
    """By language."""
    read_population: Callable[[str], str]
    run: str
    snapshot_at: datetime
    force: bool = False
    backfill: bool = False
    _stored_blobs: set[str] = field(default_factory=set)

    def publish(self, batch: list[Report]) -> list[Fate]:
        """One transaction."""
        reports, at = tables.reports, utc(self.snapshot_at)
        stamp = {"run": self.run, "snapshot_at": at}
        fates: list[Fate] = []
        successors, rejections, confirmed, restated = [], [], [], []
        with self.database.writing() as connection:
            query = sa.select(reports).where(reports.c.id.in_([report.id for report in batch]))
            heads = {row.id: row for row in connection.execute(query)}
            for report in batch:
                head, legend = heads.get(report.id), self.legends[report.language].hash
                if head and self._is_cut_shorter(connection, head, report):
                    fates.append("unchanged")
                    continue
                changed, successor = self._compare(connection, head, report)
                if reasons := faults(report, legend):
                    fates.append("rejected")
                    if changed:
                        restated.append(report.id)
                    body = {"seal": _seal(report, legend), "body": report.model_dump_json()}
                    rejections.append({**_about(report), **stamp, **body, "reasons": reasons})
                elif head and (
                    head.snapshot_at > at or not (changed or (self.force and head.run != self.run))
                ):
                    fates.append("unchanged")
                    confirmed.append(report.id)
                else:
                    fates.append("published")
                    successors.append(_Successor(successor, head, stamp))
            stored = [report for report, fate in zip(batch, fates, strict=True) if fate != "unchanged"]
            blobs = self._blobs(stored)
            self.database.upsert(connection, tables.blobs, blobs)
            _add_versions(self.database, connection, successors)
            named = {(r.definition, r.language): r.legend for r in stored}
            rows = [{"name": name, "language": code, "legend": named[name, code]} for name, code in named]
            self.database.upsert(connection, tables.definitions, rows, update=["legend"])
            self.database.upsert(connection, tables.rejections, rejections, update=["run", "snapshot_at"])
            mark(connection, confirmed, at, "current")
            mark(connection, restated, at, "outdated", _SUCCESSOR_REJECTED)
        self._stored_blobs.update(blob["hash"] for blob in blobs)
        return fates

    def _is_cut_shorter(self, connection: sa.Connection, head: sa.Row[Any], report: Report) -> bool:
        """A backfill of the 10th must not replace the whole month's report with that of ten days."""
        if not (self.backfill and (through := report.evidence.period.through)) or head.status == "outdated":
            return False
        stored = Report.model_validate_json(_version(connection, head).body).evidence.period
        return through < (stored.through or stored.end)

    def _compare(
        self, connection: sa.Connection, head: sa.Row[Any] | None, report: Report
    ) -> tuple[bool, Report]:
        """Whether the current version needs a successor, and what that would be."""
        if head is None:
            return True, report
        changed = head.fingerprint != report.fingerprint
        if head.status != "withdrawn" and head.author is None:
            return changed, report
        stored = Report.model_validate_json(_version(connection, head).body)
        if head.status == "withdrawn":
            return changed and not only_peers_moved(stored, report), report
        # An edit may quote a figure that the facts, and so the fingerprint, leave out.
        kept = self._kept(stored, report)
        return changed or not kept, kept or report

    def _kept(self, edit: Report, report: Report) -> Report | None:
        """The analyst's words on the new evidence, if they still hold."""
        verdict = self._checkers[report.language].check(edit.text, report.evidence)
        kept = report.model_copy(
            update={"passages": edit.passages, "author": edit.author, "verdict": verdict}
        )
        # Words that were checked must not slip into commentary because the vocabulary changed.
        as_read = all(span in edit.verdict.unread for span in verdict.unread)
        return kept if as_read and not faults(kept, report.legend) else None

    @cached_property
    def _checkers(self) -> dict[str, Checker]:
        def read(name: str) -> Population:
            return Population.model_validate_json(self.read_population(name))

        return {code: Checker(legend, Peers(legend, read)) for code, legend in self.legends.items()}

    def _blobs(self, batch: list[Report]) -> list[dict[str, Any]]:
        named = {name for r in batch for name in (r.evidence.population, r.evidence.earlier_population)}
        bodies = {name: self.read_population(name) for name in named - self._stored_blobs if name}
        for legend in (self.legends[language] for language in {report.language for report in batch}):
            if legend.hash not in self._stored_blobs:
                bodies[legend.hash] = legend.model_dump_json()
        return [{"hash": name, "body": body} for name, body in bodies.items()]


def publish_edit(database: Database, edit: Report, base: int) -> int:
    """Makes the next version from new words for version `base`, and gives its number."""
    with database.writing() as connection:
        head = connection.execute(sa.select(tables.reports).where(tables.reports.c.id == edit.id)).one()
        if head.version != base or head.status != "current":
            raise Superseded(f"{edit.id} has changed since version {base}. Edit its current version.")
        stored = _version(connection, head)
        # Only the words are the analyst's to change.
        words = {name: getattr(edit, name) for name in ("passages", "author", "verdict")}
        report = Report.model_validate_json(stored.body).model_copy(update=words)
        stamp = {"run": stored.run, "snapshot_at": stored.snapshot_at}
        _add_versions(database, connection, [_Successor(report, head, stamp)])
    return base + 1


def faults(report: Report, legend: str) -> list[str]:
    """Why a report may not be published. Only a passing verdict on that very text and evidence will do."""
    if not is_sealed(report, legend):
        return ["changed after it was checked"]
    return report.verdict.faults(report.text, edited=report.author is not None)


def is_sealed(report: Report, legend: str) -> bool:
    return report.verdict.seal == _seal(report, legend)


def mark(
    connection: sa.Connection, ids: list[str], at: datetime, status: Status, reason: str | None = None
) -> None:
    """Records what a snapshot found, so that no older one can undo it. A withdrawal stands."""
    reports = tables.reports
    withdrawn = reports.c.status == "withdrawn"
    connection.execute(
        sa.update(reports)
        .where(reports.c.id.in_(ids), reports.c.snapshot_at <= at)
        .values(
            snapshot_at=at,
            status=sa.case((withdrawn, reports.c.status), else_=status),
            reason=sa.case((withdrawn, reports.c.reason), else_=reason),
        )
    )


def _add_versions(database: Database, connection: sa.Connection, successors: list[_Successor]) -> None:
    """Nothing else writes a version."""
    if not successors:
        return
    reports, now = tables.reports, utc(datetime.now(UTC))
    last = connection.scalar(sa.select(sa.func.max(reports.c.serial))) or 0
    heads, versions, terms = [], [], {}
    # Lists run from the highest position down, so this leaves a batch in the order of its names.
    ordered = sorted(successors, key=lambda successor: successor.report.subject, reverse=True)
    for serial, (report, head, stamp) in enumerate(ordered, last + 1):
        if reasons := faults(report, report.legend):
            raise Refused(f"{report.id} did not pass the gate: {'; '.join(reasons)}")
        serial = head.serial if head else serial
        position = search.position(report, serial)
        shared = {
            **stamp,
            "id": report.id,
            "version": head.version + 1 if head else 1,
            "author": report.author,
        }
        newest = max(stamp["snapshot_at"], head.snapshot_at) if head else stamp["snapshot_at"]
        heads.append(
            {**summary(report), **shared, "serial": serial, "position": position, "snapshot_at": newest}
        )
        versions.append({**shared, "published_at": now, "body": report.model_dump_json()})
        terms[position] = search.terms(report)
    database.upsert(connection, reports, heads, update=[c.name for c in reports.c if c.name != "id"])
    connection.execute(sa.insert(tables.versions), versions)
    search.reindex(connection, [head.position for _, head, _ in successors if head], terms)


def _version(connection: sa.Connection, head: sa.Row[Any]) -> sa.Row[Any]:
    versions = tables.versions
    return connection.execute(
        sa.select(versions).where(versions.c.id == head.id, versions.c.version == head.version)
    ).one()


def _seal(report: Report, legend: str) -> str:
    return seal(report.text, evidence_hash(report.evidence), legend)


def _about(report: Report) -> dict[str, Any]:
    return {
        "id": report.id,
        "definition": report.definition,
        "key": report.evidence.key,
        "subject": report.subject,
        "period": report.evidence.period.label,
        "language": report.language,
    }


def summary(report: Report) -> dict[str, Any]:
    """What a report's row of `reports` says of it."""
    return {
        **_about(report),
        "period_end": report.evidence.period.end,
        "headline": report.headline,
        "text": report.text,
        "flags": report.raised_flags,
        "flag_states": [flag.model_dump(include={"name", "severity", "state"}) for flag in report.own_flags],
        "fingerprint": report.fingerprint,
        "status": "current",
        "reason": None,
    }
