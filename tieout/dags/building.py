"""Turns a folder of definitions into DAGs."""

import re
from pathlib import Path
from typing import Any

import pendulum
from airflow.sdk import DAG, Asset, Param, chain, task
from croniter import croniter

from schemas.definition import Definition
from schemas.errors import DefinitionError, TieoutError
from schemas.load import definitions_in, load_definition
from tieout.dags import tasks

# Stages that share a task share a Spark session.
_NIGHTLY = [["extract"], ["quality", "measure", "plan"], ["word"], ["validate"], ["publish"]]
_SECONDS_BETWEEN_LOOKS = 900
_BEHIND_NIGHTLY_WORK = {"priority_weight": -1, "weight_rule": "absolute"}


def build_dags(folder: Path, default_args: dict[str, Any]) -> dict[str, DAG]:
    paths = [path.resolve() for path in definitions_in(folder)]
    if not paths:
        raise DefinitionError(f"{folder} holds no definitions.")
    dags: list[DAG] = []
    files: dict[str, Path] = {}
    for path in paths:
        try:
            definition = load_definition(path).definition
            if (other := files.setdefault(definition.name, path)) != path:
                raise DefinitionError(f"{path}: name: {other.name} has this name too. Change one.")
            if (cron := definition.scheduled.cron) and not croniter.is_valid(cron):
                raise DefinitionError(f"{path}: schedule: {cron!r} is not a cron expression.")
        except TieoutError as error:
            dags.append(_broken(path, str(error), default_args))
        else:
            dags += [_nightly(path, definition, default_args), _backfill(path, definition, default_args)]
    return {dag.dag_id: dag for dag in dags}


def _dag(
    definition: Definition, suffix: str, params: dict[str, Param], default_args: dict[str, Any], schedule: Any
) -> DAG:
    scheduled = definition.scheduled
    return DAG(
        f"tieout_{definition.name}{suffix}",
        schedule=schedule,
        start_date=pendulum.datetime(2000, 1, 1, tz=definition.calendar.timezone),
        catchup=False,
        max_active_runs=1,
        default_args={**default_args, "owner": scheduled.owner, "retries": scheduled.retries},
        params={
            **params,
            "subjects": Param([], type=["null", "array"], description="Keys or names. By default all."),
            "as_of": Param(None, type=["null", "string"], format="date", description="Rows loaded by then."),
            "force": Param(False, type="boolean", description="Store new versions even if nothing changed."),
            "compose": Param(None, type=["null", "boolean"], description="By default TIEOUT_COMPOSE."),
        },
        tags={"tieout"},
    )


def _nightly(path: Path, definition: Definition, default_args: dict[str, Any]) -> DAG:
    scheduled = definition.scheduled
    period = Param(None, type=["null", "string"], description="Such as 2016-Q2. By default the latest.")
    trigger = scheduled.cron or [_asset(name) for name in scheduled.assets] or None
    with _dag(definition, "", {"period": period}, default_args, trigger) as dag:
        folder: Any = task(tasks.start)(str(path))
        steps: list[Any] = [_stages(stages)(folder, stages) for stages in _NIGHTLY]
        if scheduled.deadline_hours:
            wait = task.sensor(
                mode="reschedule",
                poke_interval=min(_SECONDS_BETWEEN_LOOKS, scheduled.deadline_hours * 3600 / 20),
                # The task itself stops waiting at the deadline.
                timeout=(scheduled.deadline_hours + 24) * 3600,
            )
            steps.insert(0, wait(tasks.wait_for_rows)(folder))
        _conclude(definition, folder, steps)
    return dag


def _backfill(path: Path, definition: Definition, default_args: dict[str, Any]) -> DAG:
    ends = {end: Param(type="string", description="A period, such as 2016-Q2.") for end in ("from", "to")}
    with _dag(definition, ".backfill", ends, default_args | _BEHIND_NIGHTLY_WORK, None) as dag:
        folder: Any = task(tasks.start)(str(path))
        chunks = task(tasks.read)(folder)
        # One at a time, so that nightly tasks get their turn between chunks.
        each = task(max_active_tis_per_dag=1)(tasks.chunk).partial(folder=folder).expand(number=chunks)
        _conclude(definition, folder, [each])
    return dag


def _asset(name: str) -> Any:
    """A reference, since declaring it again with another URI would make it a different asset."""
    return Asset.ref(uri=name) if "://" in name else Asset.ref(name=name)


def _stages(stages: list[str]) -> Any:
    return task(task_id="_".join(stages))(tasks.run_stages)


def _conclude(definition: Definition, folder: Any, steps: list[Any]) -> None:
    published = Asset(name=f"tieout_{definition.name}", uri=f"tieout://reports/{definition.name}")
    conclude = task(outlets=[published], multiple_outputs=False)(tasks.conclude)(folder)
    chain(*steps, conclude, task(retries=0)(tasks.check)(folder))
    task(trigger_rule="one_failed", retries=0)(tasks.record_failure)(folder).set_upstream([*steps, conclude])


def _broken(path: Path, problem: str, default_args: dict[str, Any]) -> DAG:
    """It fails every day, so that reports which have stopped raise an alert."""
    name = re.sub(r"[^\w-]", "_", path.name)[:200]
    with DAG(
        f"tieout_{name}.broken",
        schedule="@daily",
        start_date=pendulum.datetime(2000, 1, 1),
        catchup=False,
        is_paused_upon_creation=False,
        description=problem,
        default_args={**default_args, "retries": 0},
        tags={"tieout", "broken"},
    ) as dag:
        task(tasks.refuse)()
    return dag
