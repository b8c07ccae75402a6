"""Tieout writes narrative reports from warehouse tables, and publishes only those that tie out."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from airflow.sdk import DAG

    from schemas.claim import Verdict
    from tieout.checking import Tables

__all__ = ["build_dags", "check"]


def check(text: str, tables: "Tables", definition: str | Path | None = None) -> "Verdict":
    """Judges every claim in a text against a table, or a list of them: each a path or a pandas DataFrame.

    A definition's YAML file adds synonyms and meaning. Raises `TieoutError` if an input cannot be used.
    """
    from tieout.checking import language_in, prepare

    checker, evidence = prepare(tables, definition, language_in(text))
    return checker.check(text, evidence)


def build_dags(folder: str | Path, default_args: dict[str, Any] | None = None) -> dict[str, "DAG"]:
    """Airflow DAGs for each definition in a folder, by DAG id. Needs the `airflow` extra.

    Every task gets `default_args`, such as an `on_failure_callback` or a `pool`.
    """
    from tieout.dags.building import build_dags

    return build_dags(Path(folder), default_args or {})
