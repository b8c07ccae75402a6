"""A run's folder: its manifest, and the files that pass from stage to stage."""

import re
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

from upath import UPath

from jobs.settings import Settings
from schemas.base import Model
from schemas.calendar import Calendar
from schemas.definition import Definition, LoadedDefinition
from schemas.evidence import Population
from schemas.legend import Legend
from schemas.report import Wording
from schemas.run import PeriodState, QualityResult, Span

Progress = Callable[[int, int], None]
ONCE = ("extract", "quality")
"""These run once, and the other stages once for each chunk."""
STAGES = (*ONCE, "measure", "plan", "word", "validate", "publish")
_NAME_TIME = "%Y%m%dT%H%M%S"
_DRY_STAGES = (*ONCE, "measure", "plan", "preview")


class SpanTooNarrow(Exception):
    """The latest period turned out to be earlier than the dates that were read allow for."""


class Selection(Model):
    """Which periods to report on. With nothing set, the latest complete one."""

    first: str | None = None
    last: str | None = None
    day: date | None = None
    """The period that holds this day."""
    through: date | None = None
    """The latest complete period that ended by this day."""
    subjects: list[str] = []
    """Keys or names. With none, all."""

    @property
    def is_latest(self) -> bool:
        return not (self.first or self.day)

    def is_range(self, calendar: Calendar) -> bool:
        return bool(self.first) and (
            self.first != self.last or calendar.parse(self.first or "").grain != calendar.grain
        )


class Coverage(Model):
    """What the quality stage found that the run must cover."""

    chunks: list[list[str]] = []
    """The labels of each chunk's periods."""
    keys: list[str] = []
    """Of the selected subjects."""
    bases: dict[str, str] = {}
    """For each period, a digest of the rows that its reports rest on."""
    in_part: list[str] = []
    """Labels that also belong to periods which the run leaves out."""
    gone: list[str] = []
    """Periods that have reports, but no longer their rows."""
    seen: dict[str, PeriodState] = {}
    """The periods that a nightly run looked at."""
    awaited: str | None = None
    """The period that is due, if its rows have not all arrived."""
    loaded: dict[str, str] = {}
    """Each source's latest load time."""


class Manifest(Model):
    loaded: LoadedDefinition
    selection: Selection
    force: bool
    composed: list[str] = []
    """The languages whose reports the model composes."""
    started: datetime
    as_of: date | None = None
    """Rows loaded after this day, on the calendar's clock, are left out."""
    backfill: bool = False
    dry_run: bool = False
    since: date | None = None
    """Where the look-back starts."""
    span: Span | None = None
    snapshot_at: datetime | None = None
    inputs: dict[str, str] = {}
    """Each source's snapshot, by content hash."""
    periods: list[str] = []
    coverage: Coverage = Coverage()

    @property
    def is_nightly(self) -> bool:
        return self.selection.is_latest and not self.backfill


class Outcome(Model):
    """What one stage did."""

    counts: dict[str, int] = {}
    sentences: dict[str, int] = {}
    faults: dict[str, int] = {}
    notices: list[str] = []
    quality: list[QualityResult] = []
    overviews: list[str] = []
    """The ids of the latest period's, one for each language."""
    changes: dict[str, str] = {}
    seconds: float = 0


class RunPhrasebook(Model):
    """The wordings that this run's reports may use."""

    wordings: list[Wording] = []
    fresh: list[str] = []
    """The ids of those that this run paid for."""


@dataclass
class Run:
    folder: UPath
    settings: Settings
    progress: Progress = lambda done, total: None
    chunk: int = 0

    @classmethod
    def start(
        cls,
        loaded: LoadedDefinition,
        selection: Selection,
        settings: Settings,
        force: bool = False,
        as_of: date | None = None,
    ) -> Self:
        now = datetime.now(UTC)
        name = f"{now:{_NAME_TIME}}-{secrets.token_hex(3)}"
        run = cls(settings.runs_folder() / loaded.definition.name / name, settings)
        run.folder.mkdir(parents=True)
        written = [code for code in loaded.definition.languages if code in settings.model_languages]
        composed = written if settings.compose else []
        manifest = Manifest(
            loaded=loaded, selection=selection, force=force, composed=composed, started=now, as_of=as_of
        )
        run.save("manifest", manifest)
        return run

    @classmethod
    def open(cls, folder: str, settings: Settings) -> Self:
        return cls(UPath(folder), settings)

    def part(self, chunk: int) -> "Run":
        part = Run(self.folder, self.settings, self.progress, chunk)
        part.manifest = self.manifest
        return part

    def parts(self) -> list["Run"]:
        return [self.part(chunk) for chunk in range(len(self.manifest.coverage.chunks) or 1)]

    @property
    def work(self) -> UPath:
        """The chunk's folder. The first shares the run's own with the snapshot and the clean tables."""
        return self.folder / "chunks" / str(self.chunk) if self.chunk else self.folder

    @property
    def periods(self) -> list[str]:
        """The chunk's."""
        return self.manifest.coverage.chunks[self.chunk]

    @property
    def stages(self) -> tuple[str, ...]:
        return _DRY_STAGES if self.manifest.dry_run else STAGES

    @property
    def yesterday(self) -> date:
        """The last day that can be complete."""
        return min(
            self.definition.calendar.last_full_day(self.manifest.started), self.manifest.as_of or date.max
        )

    @property
    def snapshot_at(self) -> datetime:
        """The moment whose knowledge the run has."""
        manifest = self.manifest
        assert manifest.snapshot_at
        if not manifest.as_of or manifest.as_of > manifest.snapshot_at.date() + timedelta(1):
            return manifest.snapshot_at
        day_end = datetime.combine(manifest.as_of, time.max, ZoneInfo(self.definition.calendar.timezone))
        return min(manifest.snapshot_at, day_end)

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def log(self) -> Path:
        """For Spark's own messages. It is local, wherever the run's folder is."""
        return self.settings.folder("logs") / f"{self.id}.log"

    @cached_property
    def manifest(self) -> Manifest:
        return Manifest.model_validate_json((self.folder / "manifest.json").read_bytes())

    @property
    def definition(self) -> Definition:
        return self.manifest.loaded.definition

    @property
    def legend(self) -> Legend:
        return self.manifest.loaded.legend

    @property
    def legends(self) -> dict[str, Legend]:
        return {legend.language: legend for legend in self.manifest.loaded.legends}

    def pin(self, **fields: object) -> None:
        self.manifest = self.manifest.model_copy(update=fields)
        self.save("manifest", self.manifest)

    def path(self, *parts: str) -> str:
        return str(self.work.joinpath(*parts))

    def save(self, name: str, model: Model) -> None:
        partial = self.work / f"{name}.partial"
        partial.write_text(model.model_dump_json(indent=1), "utf-8")
        partial.rename(self.work / f"{name}.json")

    def has_finished(self, stage: str) -> bool:
        return (self.work / f"{stage}.json").exists()

    def forget(self, stage: str) -> None:
        """Marks this stage as not finished, and those that read its files."""
        for part in self.parts() if stage in ONCE else [self]:
            for later in reversed(self.stages[self.stages.index(stage) :]):
                if part.has_finished(later):
                    (part.work / f"{later}.json").unlink()

    def outcome(self, stage: str) -> Outcome:
        return Outcome.model_validate_json((self.work / f"{stage}.json").read_bytes())

    def phrasebook(self) -> RunPhrasebook:
        return RunPhrasebook.model_validate_json((self.work / "phrasebook.json").read_bytes())

    @property
    def populations(self) -> "PopulationFiles":
        return PopulationFiles(self.path("populations"))


def started_at(name: str) -> datetime | None:
    """From the name of a run's folder. None for any other name."""
    match = re.fullmatch(r"(\d{8}T\d{6})-[0-9a-f]{6}", name)
    return datetime.strptime(match[1], _NAME_TIME).replace(tzinfo=UTC) if match else None


def remove(folder: UPath) -> None:
    if folder.exists():
        folder.fs.rm(folder.path, recursive=True)


@dataclass(frozen=True)
class PopulationFiles:
    """Populations by content hash. Executors read them here, never from the store."""

    folder: str
    """As text, since not every file system's paths can be sent to an executor."""

    def write(self, name: str, body: str) -> None:
        UPath(self.folder).mkdir(exist_ok=True)
        (UPath(self.folder) / f"{name}.json").write_text(body, "utf-8")

    def text(self, name: str) -> str:
        return (UPath(self.folder) / f"{name}.json").read_text("utf-8")

    def read(self, name: str) -> Population:
        return Population.model_validate_json(self.text(name))
