"""The index that finds reports by their words and their facets, the newest first.

Text is cut into terms here, so that SQLite and PostgreSQL agree and neither needs to know Chinese.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import sqlalchemy as sa

from jobs.store.database import Database
from jobs.store.tables import reports, search
from nlg.languages import reading_of
from schemas.base import digest
from schemas.flag import SEVERITIES
from schemas.report import Report

_HAN = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_PIECE = re.compile(rf"([{_HAN}]+)|(\d+(?:[.,]\d+)*)|[^\W\d_{_HAN}]+")
_DROPPED = re.compile("[\u0300-\u036f]|(?<=\\w)['’]s\\b")
_LONGEST_TERM = 40
_SERIAL_BITS, _PROMINENCE_BITS = 36, 4
_NEWEST = 2000
_BY_INDEX = {"enable_seqscan": "off", "jit": "off", "max_parallel_workers_per_gather": "0"}
_stem = lru_cache(maxsize=20_000)(reading_of("en").stem)


class Query(NamedTuple):
    """Every part that is given must match."""

    text: str = ""
    definition: str = ""
    subject: str = ""
    """Words of its name, or their beginnings."""
    period: str = ""
    """A label, or a year for all of its periods."""
    flag: str = ""
    severity: str = ""
    language: str = ""
    new: bool = False
    """It has a flag that is newly raised."""
    status: str = ""
    """By default any but withdrawn."""


def words(text: str) -> Iterator[str]:
    """Numbers, stems, and each pair of Chinese characters, since Chinese marks no words."""
    for piece in _pieces(text):
        if piece[1]:
            yield from map("".join, pairwise(piece[1])) if len(piece[1]) > 1 else piece[1]
        else:
            yield (piece[2].replace(",", "") if piece[2] else _stem(piece[0]))[:_LONGEST_TERM]


def _pieces(text: str) -> Iterator[re.Match[str]]:
    return _PIECE.finditer(_DROPPED.sub("", unicodedata.normalize("NFKD", text).casefold()))


def _characters(text: str) -> Iterator[str]:
    return (character for piece in _pieces(text) for character in piece[1] or "")


def _facet(kind: str, value: str) -> str:
    """No word has an underscore, so no text can pass for one."""
    return f"_{digest(kind, value)[:14]}"


def terms(report: Report) -> str:
    text, label = f"{report.text} {report.footnote}", report.evidence.period.label
    named = {*words(report.subject), *_characters(report.subject)}
    for piece in _pieces(report.subject):
        if not piece[1] and not piece[2]:
            named.update(_stem(piece[0][:end]) for end in range(1, min(len(piece[0]), _LONGEST_TERM)))
    facets = [("definition", report.definition), ("language", report.language)]
    facets += [("period", label), ("period", label[:4])]
    for flag in report.own_flags:
        facets += [("flag", flag.name), ("severity", flag.severity), ("state", flag.state)]
    found = {*words(text), *_characters(text), *named, *(f"s_{word}" for word in named)}
    return " ".join(sorted(found.union(_facet(*facet) for facet in facets)))


def position(report: Report, serial: int) -> int:
    """Its key in the index, which sorts by period, then overviews, new flags and grave flags first."""
    flags = (
        len(SEVERITIES) * (1 + (flag.state == "new")) - SEVERITIES.index(flag.severity)
        for flag in report.own_flags
    )
    prominence = 2 * len(SEVERITIES) + 1 if report.is_overview else max(flags, default=0)
    return first_position(report.evidence.period.end) | prominence << _SERIAL_BITS | serial


def first_position(day: date) -> int:
    return day.toordinal() << _PROMINENCE_BITS + _SERIAL_BITS


def reindex(connection: sa.Connection, gone: Sequence[int], added: dict[int, str]) -> None:
    if gone:
        connection.execute(
            sa.delete(search).where(search.c.rowid == sa.bindparam("at")), [{"at": at} for at in gone]
        )
    if added:
        # SQLite's index is fastest when its keys come in order.
        connection.execute(sa.insert(search), [{"rowid": at, "terms": added[at]} for at in sorted(added)])


def find(
    database: Database, query: Query, within: Collection[str] | None, limit: int, before: int | None = None
) -> list[sa.RowMapping]:
    """Rows of `reports` in those definitions, if any are given. Pass the last one's position for more."""
    groups = _groups(query, within)
    if not all(groups):
        return []
    wanted = [reports.c.status == query.status if query.status else reports.c.status != "withdrawn"]
    if within is not None:
        wanted.append(reports.c.definition.in_(within))
    with database.reading() as connection:
        for source, key, conditions in _ways(connection, groups, before):
            statement = sa.select(reports).select_from(source).where(*wanted, *conditions)
            rows = list(connection.execute(statement.order_by(key.desc()).limit(limit)).mappings())
            if len(rows) == limit:
                break
    return rows


def _groups(query: Query, within: Collection[str] | None) -> list[list[str]]:
    """A report must have one term of each group."""
    facets = {name: getattr(query, name) for name in ("definition", "flag", "severity", "language")}
    facets |= {"period": query.period.strip().upper(), "state": "new" if query.new else ""}
    groups = [[_facet(kind, value)] for kind, value in facets.items() if value]
    for prefix, text in (("", query.text), ("s_", query.subject)):
        if text.strip():
            groups += [[prefix + word] for word in dict.fromkeys(words(text))] or [[]]
    if within is not None:
        groups.append([_facet("definition", name) for name in within])
    return groups


_Way = tuple[sa.FromClause, sa.ColumnElement[Any], list[sa.ColumnElement[bool]]]


def _ways(connection: sa.Connection, groups: list[list[str]], before: int | None) -> Iterator[_Way]:
    """The tables, order and conditions to try in turn, until one fills the page."""

    def older(key: sa.ColumnElement[Any]) -> list[sa.ColumnElement[bool]]:
        return [] if before is None else [key < before]

    def joined(index: sa.FromClause) -> sa.Join:
        return index.join(reports, reports.c.position == index.c.rowid)

    def spelt(every: str, some: str, quote: str) -> str:
        return every.join(f"({some.join(_quoted(group, quote))})" for group in groups)

    if not groups:
        yield reports, reports.c.position, older(reports.c.position)
    elif connection.dialect.name == "sqlite":
        matches = sa.literal_column(search.name).op("MATCH", is_comparison=True)(spelt(" AND ", " OR ", '"'))
        yield joined(search), search.c.rowid, [matches, *older(search.c.rowid)]
    else:
        # PostgreSQL's index has no order. Common terms are found sooner by reading the newest rows.
        asked = sa.text("CAST(:asked AS tsquery)").bindparams(asked=spelt(" & ", " | ", "'"))
        rows = sa.select(search).where(*older(search.c.rowid))
        newest = rows.order_by(search.c.rowid.desc()).limit(_NEWEST).subquery()
        yield joined(newest), newest.c.rowid, [newest.c.terms.bool_op("@@")(asked)]
        # Its planner takes terms for independent, and would read every row for two that never meet.
        connection.execute(
            sa.select(*(sa.func.set_config(name, off, True) for name, off in _BY_INDEX.items()))
        )
        # The sum keeps it from the primary key, and the offset from joining every match.
        at = (search.c.rowid + 0).label("rowid")
        matching = sa.select(at).where(search.c.terms.bool_op("@@")(asked), *older(at))
        ordered = matching.order_by(at.desc()).offset(0).subquery()
        yield joined(ordered), ordered.c.rowid, []


def _quoted(group: Iterable[str], quote: str) -> Iterator[str]:
    return (f"{quote}{term}{quote}" for term in group)
