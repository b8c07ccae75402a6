"""Builds Airflow DAGs. Parsing reads only YAML; Spark and the model load inside tasks."""

import logging
from pathlib import Path
from typing import Any

import pendulum
from airflow.sdk import DAG, Param, chain, get_current_context, task
from airflow.sdk.exceptions import AirflowFailException

from jobs.pipeline import run_stage, summarise
from jobs.run import Run, Selection
from jobs.settings import load_settings
from schemas.definition import Definition
from schemas.errors import DefinitionError, ServiceError, TieoutError
from schemas.load import definitions_in, load_definition

log = logging.getLogger(__name__)

# Stages that share a task share a Spark session.
_TASKS = {
    "extract": ["extract"],
    "quality_measure_plan": ["quality", "measure", "plan"],
    "word": ["word"],
    "validate": ["validate"],
    "publish": ["publish"],
}


def build_dags(folder: Path) -> dict[str, DAG]:
    paths = definitions_in(folder)
    if not paths:
        raise DefinitionError(f"{folder} holds no definitions.")
    dags: dict[str, DAG] = {}
    for path in paths:
        dag = _build(path.resolve(), load_definition(path).definition)
        if dags.setdefault(dag.dag_id, dag) is not dag:
            raise DefinitionError(
                f"{path}: name: another definition in the folder has this name. Change one."
            )
    return dags


def _build(path: Path, definition: Definition) -> DAG:
    @task
    def start() -> str:
        context = get_current_context()
        period, dag_run = context["params"]["period"], context["dag_run"]
        through = definition.calendar.last_full_day(dag_run.logical_date or dag_run.run_after)
        selection = Selection(first=period, last=period) if period else Selection(through=through)
        settings = load_settings(compose=context["params"]["compose"])
        return str(Run.start(load_definition(path), selection, settings, context["params"]["force"]).folder)

    with DAG(
        f"tieout_{definition.name}",
        schedule=definition.schedule,
        start_date=pendulum.datetime(2000, 1, 1, tz=definition.calendar.timezone),
        catchup=False,
        max_active_runs=1,
        default_args={"retries": 2},
        params={
            "period": Param(
                None, type=["null", "string"], description="Such as 2016-Q2. By default the latest."
            ),
            "force": Param(False, type="boolean", description="Store new versions even if nothing changed."),
            "compose": Param(
                None,
                type=["null", "boolean"],
                description="Compose each report whole. By default TIEOUT_COMPOSE.",
            ),
        },
        tags={"tieout"},
    ) as dag:
        folder: Any = start()
        chain(
            *(
                task(task_id=name, multiple_outputs=False)(_run_stages)(folder, stages)
                for name, stages in _TASKS.items()
            )
        )
    return dag


def _run_stages(folder: str, stages: list[str]) -> dict[str, Any] | None:
    try:
        run = Run(Path(folder), load_settings())
        for stage in stages:
            run_stage(run, stage)
    except ServiceError:
        raise
    except TieoutError as error:
        # A retry would meet the same definition and data.
        raise AirflowFailException(str(error)) from None
    if "publish" not in stages:
        return None
    summary = summarise(run)
    log.info("%s", summary.model_dump_json())
    if summary.rejected:
        raise AirflowFailException(
            f"Rejected {summary.rejected}, published the rest. See: tieout list --rejected"
        )
    return summary.model_dump()
