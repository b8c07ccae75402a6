"""JSON Lines: a report a line."""

import json
from collections.abc import Iterable, Iterator

from jobs.store.database import Database
from jobs.store.reading import Version


def write(database: Database, versions: Iterable[Version]) -> Iterator[bytes]:
    for version in versions:
        report = version.report
        line = {
            "id": report.id,
            "definition": report.definition,
            "subject": report.subject,
            "overview": report.is_overview,
            "period": report.evidence.period.label,
            "language": report.language,
            "version": version.number,
            "status": version.status,
            "reason": version.reason,
            "author": report.author,
            "flags": report.raised_flags,
            "text": report.text,
            "commentary": [comment._asdict() for comment in report.commentary],
            "notes": report.notes,
        }
        yield f"{json.dumps(line, ensure_ascii=False)}\n".encode()
