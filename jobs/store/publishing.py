"""The store's one way to publish."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from jobs.store import tables
from jobs.store.database import Database, utc
from schemas.legend import Legend
from schemas.report import Report, Status, evidence_hash, seal

Fate = Literal["published", "rejected", "unchanged"]
_SUCCESSOR_REJECTED = "its figures were restated, and the new report was rejected"


@dataclass
class Publisher:
    database: Database
    legends: Mapping[str, Legend]
    """By language."""
    read_population: Callable[[str], str]
    run: str
    snapshot_at: datetime
    force: bool = False
    _stored_blobs: set[str] = field(default_factory=set)

    def publish(self, batch: list[Report]) -> list[Fate]:
        """One transaction. Only a passing verdict on that very text and evidence publishes."""
        reports, at = tables.reports, utc(self.snapshot_at)
        fates: list[Fate] = []
        heads, versions, rejections, confirmed, restated = [], [], [], [], []
        with self.database.writing() as connection:
            query = sa.select(reports).where(reports.c.id.in_([report.id for report in batch]))
            current = {row.id: row for row in connection.execute(query)}
            for report in batch:
                head, text = current.get(report.id), report.text
                sealed = seal(text, evidence_hash(report.evidence), self.legends[report.language].hash)
                reasons = (
                    report.verdict.faults(text)
                    if report.verdict.seal == sealed
                    else ["changed after it was checked"]
                )
                about = {"id": report.id, "definition": report.definition, "subject": report.subject}
                about |= {
                    "key": report.evidence.key,
                    "period": report.evidence.period.label,
                    "language": report.language,
                }
                stamp = {"id": report.id, "run": self.run, "snapshot_at": at}
                if reasons:
                    fates.append("rejected")
                    if head and head.fingerprint != report.fingerprint:
                        restated.append(report.id)
                    rejections.append(
                        {
                            **about,
                            **stamp,
                            "seal": sealed,
                            "reasons": reasons,
                            "body": report.model_dump_json(),
                        }
                    )
                elif head and (
                    head.snapshot_at >= at or (head.fingerprint == report.fingerprint and not self.force)
                ):
                    fates.append("unchanged")
                    confirmed.append(report.id)
                else:
                    fates.append("published")
                    version = head.version + 1 if head else 1
                    heads.append({**about, **_summary(report), "version": version, "snapshot_at": at})
                    stamp["published_at"] = utc(datetime.now(UTC))
                    versions.append({**stamp, "version": version, "body": report.model_dump_json()})
            blobs = self._blobs(
                [report for report, fate in zip(batch, fates, strict=True) if fate != "unchanged"]
            )
            self.database.upsert(connection, tables.blobs, blobs)
            self.database.upsert(
                connection, reports, heads, update=[c.name for c in reports.c if c.name != "id"]
            )
            if versions:
                connection.execute(sa.insert(tables.versions), versions)
            self.database.upsert(connection, tables.rejections, rejections, update=["run", "snapshot_at"])
            mark(connection, confirmed, at, "current")
            mark(connection, restated, at, "outdated", _SUCCESSOR_REJECTED)
        self._stored_blobs.update(blob["hash"] for blob in blobs)
        return fates

    def _blobs(self, batch: list[Report]) -> list[dict[str, Any]]:
        named = {name for r in batch for name in (r.evidence.population, r.evidence.earlier_population)}
        bodies = {name: self.read_population(name) for name in named - self._stored_blobs if name}
        for legend in (self.legends[language] for language in {report.language for report in batch}):
            if legend.hash not in self._stored_blobs:
                bodies[legend.hash] = legend.model_dump_json()
        return [{"hash": name, "body": body} for name, body in bodies.items()]


def mark(
    connection: sa.Connection, ids: list[str], at: datetime, status: Status, reason: str | None = None
) -> None:
    """Records what a snapshot found, so that no older one can undo it. A withdrawal stands."""
    reports = tables.reports
    withdrawn = reports.c.status == "withdrawn"
    connection.execute(
        sa.update(reports)
        .where(reports.c.id.in_(ids), reports.c.snapshot_at < at)
        .values(
            snapshot_at=at,
            status=sa.case((withdrawn, reports.c.status), else_=status),
            reason=sa.case((withdrawn, reports.c.reason), else_=reason),
        )
    )


def _summary(report: Report) -> dict[str, Any]:
    return {
        "period_end": report.evidence.period.end,
        "headline": report.passages[0].text,
        "flags": report.raised_flags,
        "fingerprint": report.fingerprint,
        "status": "current",
        "reason": None,
    }
