"""Who is told of a definition's new reports."""

import re
from typing import Literal

from pydantic import field_validator, model_validator

from schemas.base import Model
from schemas.flag import Severity


class Digest(Model):
    to: str
    """The environment variable that holds an Apprise URL, written as ${NAME}."""
    send: Literal["run", "flags"] = "run"
    """All that a run published, or only its new flags."""
    severity: Severity = "info"
    """The mildest flag that it lists."""
    language: Literal["en", "zh"] | None = None
    """By default the definition's first."""

    @model_validator(mode="before")
    @classmethod
    def _address_alone(cls, given: object) -> object:
        return {"to": given} if isinstance(given, str) else given

    @field_validator("to")
    @classmethod
    def _is_a_variable(cls, given: str) -> str:
        if not re.fullmatch(r"\$\{\w+\}", given, re.ASCII):
            raise ValueError(
                "An address may hold a secret. Put it in the environment, and write ${NAME} here."
            )
        return given

    @property
    def variable(self) -> str:
        return self.to[2:-1]
