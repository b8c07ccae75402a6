"""A private Airflow for a test."""

import os
import secrets
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx

from tests.servers import free_port


def use_airflow(monkeypatch, folder):
    for name in [name for name in os.environ if name.startswith("AIRFLOW")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("AIRFLOW_HOME", str(folder / "airflow"))
    monkeypatch.setenv("AIRFLOW__CORE__DAGS_FOLDER", str(Path(__file__).parent.parent / "dags"))
    monkeypatch.setenv("AIRFLOW__CORE__LOAD_EXAMPLES", "false")


def command(*arguments):
    done = subprocess.run([sys.executable, "-m", "airflow", *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(1)
    return found


@contextmanager
def scheduler(monkeypatch, folder, database):
    """With its API server and its DAG processor. Yields a client of the API."""
    port = free_port()
    for name, value in {
        "DATABASE__SQL_ALCHEMY_CONN": database,
        "CORE__EXECUTOR": "LocalExecutor",
        "CORE__PARALLELISM": 2,
        "CORE__SIMPLE_AUTH_MANAGER_ALL_ADMINS": True,
        "CORE__DAGBAG_IMPORT_TIMEOUT": 300,
        "CORE__DEFAULT_TASK_RETRY_DELAY": 1,
        "DAG_PROCESSOR__DAG_FILE_PROCESSOR_TIMEOUT": 300,
        "DAG_PROCESSOR__MIN_FILE_PROCESS_INTERVAL": 3600,
        "API__HOST": "127.0.0.1",
        "API__PORT": port,
        "API__BASE_URL": f"http://127.0.0.1:{port}",
        "API_AUTH__JWT_SECRET": secrets.token_hex(32),
        "WORKERS__EXECUTION_API_TIMEOUT": 60,
    }.items():
        monkeypatch.setenv(f"AIRFLOW__{name}", str(value))
    command("db", "migrate")
    with ExitStack() as stack:
        for service in (["api-server"], ["dag-processor"], ["scheduler", "--skip-serve-logs"]):
            log = stack.enter_context((folder / f"{service[0]}.log").open("w"))
            arguments = [sys.executable, "-m", "airflow", *service]
            stack.callback(_stop, subprocess.Popen(arguments, stdout=log, stderr=log, start_new_session=True))
        api = stack.enter_context(
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120)
        )

        def token():
            with suppress(httpx.TransportError):
                return api.get("/auth/token").json()["access_token"]

        api.headers["Authorization"] = f"Bearer {until(token, 600)}"
        api.base_url = api.base_url.join("/api/v2")
        yield api


def _stop(process):
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(20)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
