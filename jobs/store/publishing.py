"""The store's one way to publish."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, Literal

import sqlalchemy as sa

from jobs.store import tables
from jobs.store.database import Database
from schemas.legend import Legend
from schemas.report import Report, evidence_hash, seal

Fate = Literal["published", "rejected", "unchanged"]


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
        reports, at = tables.reports, self.snapshot_at.astimezone(UTC).replace(tzinfo=None)
        fates: list[Fate] = []
        heads, versions, rejections, confirmed = [], [], [], []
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
            # A snapshot that changed nothing must still keep an older one from superseding it.
            connection.execute(
                sa.update(reports)
                .where(reports.c.id.in_(confirmed), reports.c.snapshot_at < at)
                .values(snapshot_at=at)
            )
        self._stored_blobs.update(blob["hash"] for blob in blobs)
        return fates

    def _blobs(self, batch: list[Report]) -> list[dict[str, Any]]:
        named = {name for r in batch for name in (r.evidence.population, r.evidence.earlier_population)}
        bodies = {name: self.read_population(name) for name in named - self._stored_blobs if name}
        for legend in (self.legends[language] for language in {report.language for report in batch}):
            if legend.hash not in self._stored_blobs:
                bodies[legend.hash] = legend.model_dump_json()
        return [{"hash": name, "body": body} for name, body in bodies.items()]


def _summary(report: Report) -> dict[str, Any]:
    return {
        "period_end": report.evidence.period.end,
        "headline": report.passages[0].text,
        "flags": report.raised_flags,
        "fingerprint": report.fingerprint,
    }
