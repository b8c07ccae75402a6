"""What is kept of a run."""

from datetime import datetime
from typing import Literal

from schemas.base import Model


class QualityResult(Model):
    """One check of one source."""

    source: str
    check: str
    outcome: Literal["met", "set_aside", "stopped"]
    detail: str = ""


class RunRecord(Model):
    id: str
    definition: str
    backfill: bool = False
    started: datetime
    finished: datetime | None = None
    state: Literal["running", "complete", "failed"] = "running"
    error: str | None = None
    periods: list[str] = []
    published: int = 0
    rejected: int = 0
    unchanged: int = 0
    skipped: int = 0
    passages: dict[str, int] = {}
    """Of the reports published: worded by the model in this run, reused from the phrasebook, or draft."""
    seconds: dict[str, float] = {}
    """For each stage that has finished."""
    rows: dict[str, int] = {}
    """Read from each source."""
    quality: list[QualityResult] = []
    notices: list[str] = []
