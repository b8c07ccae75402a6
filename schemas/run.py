"""What is kept of a run."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Literal

from schemas.base import Model


class QualityResult(Model):
    """One check of one source."""

    source: str
    check: str
    outcome: Literal["met", "set_aside", "stopped"]
    detail: str = ""


class Span(Model):
    """The dates whose rows a run can need."""

    start: date
    end: date | None
    margin: timedelta
    """A bound holds only if a row lies this near it, to show the run that the table goes on."""


class SourceRecord(Model):
    location: str
    """The table's or the files' names. Every reader sees it, so it names no server or folder."""
    filter: str
    loaded: str | None = None
    """The latest load time among the rows that were used."""


class MeasureRecord(Model):
    aggregate: str
    scale: Decimal
    filter: str


class PeriodState(Model):
    """Digests of a period's rows, as runs last saw them."""

    rows: str | None = None
    """Its own rows, at the last nightly run."""
    loads: str | None = None
    """Their load times."""
    basis: str | None = None
    """All the rows that its reports rest on, when it was last covered."""


class RunRecord(Model):
    id: str
    definition: str
    backfill: bool = False
    """It rewrites the past, as a range or as of an earlier day, so its reports are no news."""
    as_of: date | None = None
    span: Span | None = None
    started: datetime
    finished: datetime | None = None
    state: Literal["running", "complete", "failed"] = "running"
    error: str | None = None
    periods: list[str] = []
    published: int = 0
    rejected: int = 0
    unchanged: int = 0
    skipped: int = 0
    outdated: int = 0
    passages: dict[str, int] = {}
    """Of the reports published: worded by the model in this run, reused from the phrasebook, or draft."""
    seconds: dict[str, float] = {}
    """For each stage that has finished."""
    rows: dict[str, int] = {}
    """Read from each source."""
    sources: dict[str, SourceRecord] = {}
    measures: dict[str, MeasureRecord] = {}
    quality: list[QualityResult] = []
    notices: list[str] = []
