"""Settings, from flags or TIEOUT_* variables."""

import os
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import quote, urlsplit

from pydantic import Field, HttpUrl, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from schemas.base import Language
from schemas.errors import UsageError, first_line

if TYPE_CHECKING:
    from upath import UPath

WriterName = Literal["local", "vllm", "draft"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TIEOUT_", env_ignore_empty=True, validate_default=True)

    home: Path = Path("~/.tieout")
    runs: str | None = None
    store: SecretStr | None = None
    writer: WriterName | None = None
    model: str | None = None
    model_languages: Annotated[list[Language], NoDecode] = ["en"]
    compose: bool = False
    word_budget: int | None = Field(default=None, ge=0)
    chunk_reports: int = Field(default=20_000, ge=1)
    vllm_url: HttpUrl | None = None
    vllm_api_key: SecretStr | None = None
    vllm_concurrency: int = Field(default=64, ge=1)
    vllm_timeout: float = Field(default=600, gt=0)
    spark_master: str = "local[*]"
    spark_memory: str = Field(default="4g", pattern=r"^\d+[mg]$")

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().resolve()

    @field_validator("model_languages", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    @property
    def writer_name(self) -> WriterName:
        return self.writer or ("vllm" if self.vllm_url else "local")

    def folder(self, *parts: str) -> Path:
        """A folder under the home, which is private because it holds copies of warehouse rows."""
        folder = self.home.joinpath(*parts)
        try:
            self.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UsageError(f"Cannot create {folder}: {error.strerror}. Check TIEOUT_HOME.") from None
        return folder

    def runs_folder(self) -> "UPath":
        """Where runs keep their files. Every Spark worker must reach it by the same name."""
        from upath import UPath

        if not self.runs:
            return UPath(self.folder("runs"))
        if urlsplit(self.runs).password:
            raise UsageError("TIEOUT_RUNS holds a password. Give it in the file system's own settings.")
        try:
            folder = UPath(self.runs if "://" in self.runs else Path(self.runs).expanduser().resolve())
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except (ImportError, ValueError, OSError) as error:
            raise UsageError(f"Cannot use TIEOUT_RUNS: {first_line(error)}") from None
        return folder

    def expand(self, text: str) -> str:
        """Replaces each ${NAME} with that environment variable, escaped if it is a URL's password."""
        variables = {**os.environ, "TIEOUT_HOME": str(self.home)}

        def lookup(match: re.Match[str]) -> str:
            if not variables.get(match[1]):
                raise UsageError(f"The definition uses ${{{match[1]}}}. Set {match[1]} in the environment.")
            before, after = text[: match.start()], text[match.end() :]
            is_password = before.endswith("password=") or (before.endswith(":") and after.startswith("@"))
            return quote(variables[match[1]], safe="") if is_password else variables[match[1]]

        return re.sub(r"\$\{(\w+)\}", lookup, text)


def load_settings(**flags: Any) -> Settings:
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problems = (f"TIEOUT_{str(e['loc'][0]).upper()}: {e['msg']}." for e in error.errors())
        raise UsageError("\n".join(problems)) from None
    if settings.writer == "vllm" and not settings.vllm_url:
        raise UsageError(
            "The vllm writer needs a server. Set TIEOUT_VLLM_URL, such as http://127.0.0.1:8000."
        )
    if settings.compose and settings.writer == "draft":
        raise UsageError("Composing needs a model. Choose another --writer, or use --no-compose.")
    return settings
