"""What moved between two versions of a report."""

from decimal import Decimal
from typing import NamedTuple

import sqlalchemy as sa

from jobs.store.database import Database
from jobs.store.tables import reports, versions
from schemas.report import Report


class Change(NamedTuple):
    subject: str
    """The name of the subject, or of its member."""
    measure: str
    period: str
    before: Decimal | None
    after: Decimal | None
    unit: str
    cell: tuple[str, str, str]
    """Its who, what and when, as proofs name it."""


class FlagChange(NamedTuple):
    subject: str
    name: str
    before: str | None
    after: str | None


def changes(old: Report, new: Report) -> list[Change]:
    """The base figures that moved, came or went: the subject's first, and the latest period first."""
    before, after = old.evidence.base_figures, new.evidence.base_figures
    names = {entity.id: entity.name for report in (old, new) for entity in report.evidence.entities}
    units = {cell.what: cell.unit for report in (old, new) for cell in report.evidence.cells}
    moved = [key for key in before | after if before.get(key) != after.get(key)]
    moved.sort(key=lambda key: key[2], reverse=True)
    moved.sort(key=lambda key: key[0] != new.evidence.subject.id)
    whens = {p.label: when for report in (old, new) for when, p in report.evidence.periods.items()}
    return [
        Change(
            names[who],
            what,
            label,
            before.get(key),
            after.get(key),
            units.get(what, ""),
            (who, what, whens[label]),
        )
        for key in moved
        for who, what, label in [key]
    ]


def flag_changes(old: Report, new: Report) -> list[FlagChange]:
    before, after = ({(f.who, f.name): f.state for f in report.evidence.flags} for report in (old, new))
    names = {entity.id: entity.name for report in (old, new) for entity in report.evidence.entities}
    return [
        FlagChange(names[who], name, before.get((who, name)), after.get((who, name)))
        for who, name in before | after
        if before.get((who, name)) != after.get((who, name))
    ]


def peers_moved(old: Report, new: Report) -> bool:
    before, after = (
        (e.population, e.earlier_population, e.peers_left_out, e.season) for e in (old.evidence, new.evidence)
    )
    return before != after


def only_peers_moved(old: Report, new: Report) -> bool:
    """Whether the new version says nothing new of its own subject, as when a late filer changes a rank."""
    is_same = old.legend == new.legend and not changes(old, new) and not flag_changes(old, new)
    return is_same and peers_moved(old, new)


def count_for_peers_alone(database: Database, published: list[Report]) -> int:
    """Of reports that have just been given a version."""
    new = {report.id: report for report in published}
    previous = (versions.c.id == reports.c.id) & (versions.c.version == reports.c.version - 1)
    query = sa.select(versions.c.body).join_from(reports, versions, previous).where(reports.c.id.in_(new))
    with database.reading() as connection:
        olds = map(Report.model_validate_json, connection.scalars(query))
        return sum(only_peers_moved(old, new[old.id]) for old in olds)
