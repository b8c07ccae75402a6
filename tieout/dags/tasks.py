"""What the DAGs' tasks do. They pass each other only the run's folder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

from airflow.sdk import Connection, get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowNotFoundException
from pydantic_settings import BaseSettings, SettingsConfigDict

from jobs.settings import Settings, load_settings
from jobs.sources.connections import use_connections
from schemas.errors import ServiceError, TieoutError, UsageError
from schemas.load import load_definition

if TYPE_CHECKING:
    from jobs.run import Run

log = logging.getLogger(__name__)
_UNATTENDED = ("scheduled", "asset_triggered")


class _Connections(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TIEOUT_", env_ignore_empty=True)

    vllm_connection: str | None = None


def start(path: str) -> str:
    from jobs.pipeline import start_run
    from jobs.run import Selection
    from jobs.timeline import parse_asked

    context = get_current_context()
    params, dag_run = context["params"], context["dag_run"]
    with _failing_at_once():
        loaded = load_definition(Path(path))
        calendar = loaded.definition.calendar
        first, last = (params.get(end) or params.get("period") for end in ("from", "to"))
        for label in filter(None, (first, last)):
            parse_asked(calendar, label)
        as_of = date.fromisoformat(params["as_of"]) if params["as_of"] else None
        due = calendar.last_full_day(dag_run.logical_date or dag_run.run_after)
        selection = Selection(
            first=first, last=last, through=None if first or as_of else due, subjects=params["subjects"] or []
        )
        backfill = "from" in params or dag_run.run_type == "backfill"
        run = start_run(loaded, selection, _settings(), force=params["force"], as_of=as_of, backfill=backfill)
    return str(run.folder)


def wait_for_rows(folder: str) -> bool:
    """Past the deadline, the run goes on with the rows that it has."""
    from jobs.pipeline import has_arrived
    from jobs.quality.results import FailedChecks

    with _opened(folder) as run:
        deadline = _deadline(run)
        if not deadline or datetime.now(UTC) >= deadline:
            run.forget("extract")
            return True
        try:
            return has_arrived(run)
        except FailedChecks as error:
            if any(result.outcome == "stopped" and result.check != "freshness" for result in error.quality):
                raise
            return False


def run_stages(folder: str, stages: list[str]) -> None:
    from jobs import pipeline
    from jobs.run import ONCE

    with _opened(folder) as run:
        pipeline.run_stages(
            run, [stage for stage in stages if not (stage in ONCE and run.has_finished(stage))]
        )


def read(folder: str) -> list[int]:
    """Returns the chunks."""
    from jobs.run import ONCE

    run_stages(folder, list(ONCE))
    with _opened(folder) as run:
        return [part.chunk for part in run.parts()]


def chunk(folder: str, number: int) -> None:
    from jobs import pipeline
    from jobs.run import ONCE

    with _opened(folder) as run:
        pipeline.run_stages(run, run.stages[len(ONCE) :], number)


def conclude(folder: str) -> dict[str, Any]:
    from tieout import concluding

    with _opened(folder) as run:
        summary = concluding.conclude(run)
    log.info("%s", summary.model_dump_json())
    context = get_current_context()
    for asset in context["outlets"]:
        context["outlet_events"][asset].extra = summary.model_dump(
            include={"run", "periods", "published", "rejected"}
        )
    return summary.model_dump()


def check(folder: str) -> None:
    """A task of its own, so that the good reports are published and announced first."""
    from jobs.summary import summarise

    with _opened(folder) as run:
        summary, allowed, problems = summarise(run), run.definition.scheduled.max_rejected, []
        judged = summary.published + summary.unchanged + summary.rejected
        if summary.rejected > allowed * judged:
            problems.append(
                f"Rejected {summary.rejected:,} of {judged:,} reports, and published the rest. "
                f"See: tieout list --rejected --definition {summary.definition}"
            )
        if _deadline(run) and (awaited := run.manifest.coverage.awaited):
            problems.append(f"The rows for {awaited} had not arrived by the deadline.")
    if problems:
        raise AirflowFailException(" ".join(problems))


def record_failure(folder: str | None) -> None:
    """A task that was killed could not record its own end."""
    from jobs.pipeline import fail
    from jobs.store.database import Database
    from jobs.store.runs import one_run

    if folder:
        with _opened(folder) as run:
            record = one_run(Database.open(run.settings), run.id)
            if record and record.state == "running":
                fail(run, ServiceError("An Airflow task was stopped."))


def refuse() -> None:
    raise AirflowFailException(get_current_context()["dag"].description)


def _deadline(run: "Run") -> datetime | None:
    """Only a run that nobody asked for waits."""
    dag_run, hours = get_current_context()["dag_run"], run.definition.scheduled.deadline_hours
    return dag_run.run_after + timedelta(hours=hours) if hours and dag_run.run_type in _UNATTENDED else None


def _connection_uri(name: str) -> str:
    try:
        return str(Connection.get(name).get_uri())
    except AirflowNotFoundException:
        raise UsageError(f"Airflow has no connection {name!r}.") from None


def _settings() -> Settings:
    flags = {"compose": get_current_context()["params"]["compose"]}
    if name := _Connections().vllm_connection:
        server = Connection.get(name)
        host = server.host or ""
        url = host if "://" in host else f"{server.schema or 'http'}://{host}"
        flags |= {"vllm_url": f"{url}:{server.port}" if server.port else url, "vllm_api_key": server.password}
    return load_settings(**flags)


@contextmanager
def _opened(folder: str) -> Iterator["Run"]:
    from jobs.run import Run

    use_connections(_connection_uri)
    with _failing_at_once():
        yield Run.open(folder, _settings())


@contextmanager
def _failing_at_once() -> Iterator[None]:
    """A retry would meet the same definition and data, so only a service's failure gets one."""
    try:
        yield
    except ServiceError:
        raise
    except TieoutError as error:
        raise AirflowFailException(str(error)) from None
