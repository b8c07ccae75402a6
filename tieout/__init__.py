"""Tieout writes narrative reports from warehouse tables, and publishes only those that tie out."""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from airflow.sdk import DAG

__all__ = ["build_dags"]


def build_dags(folder: str | Path) -> dict[str, "DAG"]:
    """An Airflow DAG for each definition in a folder, by DAG id. Needs the `airflow` extra."""
    from tieout.dags import build_dags

    return build_dags(Path(folder))
