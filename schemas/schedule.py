"""When a definition runs under Airflow, and when a run counts as failed."""

from typing import Self

from pydantic import Field, model_validator

from schemas.base import Model


class Schedule(Model):
    cron: str | None = None
    """In the calendar's time zone. Without this or `assets`, the DAG runs only when triggered."""
    assets: list[str] = []
    """It runs once all of these Airflow assets have been updated."""
    owner: str = "tieout"
    retries: int = Field(default=2, ge=0)
    """For each task, after a service has failed."""
    deadline_hours: float = Field(default=0, ge=0, le=24 * 31)
    """How long a scheduled run waits for the rows of the period that is due. By default it does not."""
    max_rejected: float = Field(default=0, ge=0, le=1)
    """The share of its reports that a run may reject without failing."""

    @model_validator(mode="after")
    def _one_trigger(self) -> Self:
        if self.cron and self.assets:
            raise ValueError("Give cron or assets, not both.")
        return self
