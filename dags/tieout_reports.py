"""An Airflow DAG for each definition in TIEOUT_DEFINITIONS, or else for each of the demo's."""

import os

import tieout
from schemas.load import DEMO_DEFINITIONS

globals().update(tieout.build_dags(os.environ.get("TIEOUT_DEFINITIONS") or DEMO_DEFINITIONS))
