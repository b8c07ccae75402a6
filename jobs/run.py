"""A run's folder: its manifest, and the files that pass from stage to stage."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from typing import Self

from upath import UPath

from jobs.settings import Settings
from schemas.base import Model
from schemas.definition import Definition, LoadedDefinition
from schemas.evidence import Population
from schemas.legend import Legend
from schemas.report import Wording
from schemas.run import QualityResult

Progress = Callable[[int, int], None]


class Selection(Model):
    """Which periods to report on. With nothing set, the latest complete one."""

    first: str | None = None
    last: str | None = None
    day: date | None = None
    """The period that holds this day."""
    through: date | None = None
    """The latest complete period that ended by this day."""


class Manifest(Model):
    loaded: LoadedDefinition
    selection: Selection
    force: bool
    composed: list[str] = []
    """The languages whose reports the model composes."""
    started: datetime
    as_of: date | None = None
    """Rows loaded after this day, on the calendar's clock, are left out."""
    snapshot_at: datetime | None = None
    inputs: dict[str, str] = {}
    """Each source's snapshot, by content hash."""
    periods: list[str] = []


class Outcome(Model):
    """What one stage did."""

    counts: dict[str, int] = {}
    sentences: dict[str, int] = {}
    faults: dict[str, int] = {}
    notices: list[str] = []
    quality: list[QualityResult] = []
    overviews: list[str] = []
    """The ids of the latest period's, one for each language."""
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
        name = f"{now:%Y%m%dT%H%M%S}-{secrets.token_hex(3)}"
        run = cls(settings.runs_folder() / loaded.definition.name / name, settings)
        run.folder.mkdir(parents=True)
        written = [code for code in loaded.definition.languages if code in settings.model_languages]
        composed = written if settings.compose else []
        manifest = Manifest(
            loaded=loaded, selection=selection, force=force, composed=composed, started=now, as_of=as_of
        )
        run.save("manifest", manifest)
        return run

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
        return str(self.folder.joinpath(*parts))

    def save(self, name: str, model: Model) -> None:
        partial = self.folder / f"{name}.partial"
        partial.write_text(model.model_dump_json(indent=1), "utf-8")
        partial.rename(self.folder / f"{name}.json")

    def outcome(self, stage: str) -> Outcome:
        return Outcome.model_validate_json((self.folder / f"{stage}.json").read_bytes())

    def phrasebook(self) -> RunPhrasebook:
        return RunPhrasebook.model_validate_json((self.folder / "phrasebook.json").read_bytes())

    @property
    def populations(self) -> "PopulationFiles":
        return PopulationFiles(self.folder / "populations")


@dataclass(frozen=True)
class PopulationFiles:
    """Populations by content hash. Executors read them here, never from the store."""

    folder: UPath

    def write(self, name: str, body: str) -> None:
        self.folder.mkdir(exist_ok=True)
        (self.folder / f"{name}.json").write_text(body, "utf-8")

    def text(self, name: str) -> str:
        return (self.folder / f"{name}.json").read_text("utf-8")

    def read(self, name: str) -> Population:
        return Population.model_validate_json(self.text(name))
