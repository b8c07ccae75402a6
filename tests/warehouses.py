"""MariaDB and a Spark standalone cluster, started on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import pymysql
import pyspark

from tests.servers import free_port

POSTGRES_JAR = "/usr/share/java/postgresql.jar"
PASSWORD = "s3cr:t/p@ss"


@contextmanager
def _running(command, log, **options):
    with log.open("wb") as file, subprocess.Popen(command, stdout=file, stderr=file, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def _wait_for(ready, process, log):
    deadline = time.monotonic() + 300
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(pymysql.OperationalError, httpx.HTTPError, ValueError):
            if found := ready():
                return found
        time.sleep(0.3)
    raise AssertionError(log.read_text())


@contextmanager
def mariadb_server():
    """Gives the place of an empty database, which the user `reader` opens with PASSWORD."""
    port, path = free_port(), f"{os.environ['PATH']}:/usr/sbin"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=4M"]
        options += ["--user=root"] if os.geteuid() == 0 else []
        install = [
            "mariadb-install-db",
            *options,
            "--auth-root-authentication-method=normal",
            "--skip-test-db",
        ]
        subprocess.run(install, check=True, capture_output=True)
        options += ["--bind-address=127.0.0.1", f"--port={port}", f"--socket={folder}/socket"]
        # Not UTC, so that a timestamp read on the server's clock would show.
        options += ["--default-time-zone=+08:00", "--character-set-server=utf8mb4"]
        with _running([shutil.which("mariadbd", path=path), *options], folder / "log") as server:
            root = _wait_for(
                lambda: pymysql.connect(host="127.0.0.1", port=port, user="root"), server, folder / "log"
            )
            with root, root.cursor() as cursor:
                cursor.execute("CREATE DATABASE shop")
                cursor.execute("GRANT ALL ON shop.* TO reader@localhost IDENTIFIED BY %s", [PASSWORD])
            yield f"127.0.0.1:{port}/shop"


@contextmanager
def spark_cluster(folder):
    """A master and two workers of one core each. Gives the master's URL."""
    port, page, home = free_port(), free_port(), Path(pyspark.__file__).parent
    master = f"spark://127.0.0.1:{port}"
    # The workers know nothing of this checkout.
    env = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "TIEOUT_"))}
    env |= {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_DAEMON_MEMORY": "256m"}
    env["SPARK_MASTER_OPTS"] = "-Dspark.master.rest.enabled=false"
    folder.mkdir()

    def daemon(name, role, *arguments):
        command = [home / "bin/spark-class", f"org.apache.spark.deploy.{role}", "--host", "127.0.0.1"]
        return _running([*command, *map(str, arguments)], folder / f"{name}.log", env=env, cwd=folder)

    def has_both_workers():
        return httpx.get(f"http://127.0.0.1:{page}/json/", trust_env=False).json()["aliveworkers"] == 2

    with ExitStack() as stack:
        process = stack.enter_context(daemon("master", "master.Master", "--port", port, "--webui-port", page))
        for name in ("one", "two"):
            size = ["--cores", 1, "--memory", "1g", "--webui-port", free_port()]
            stack.enter_context(daemon(name, "worker.Worker", *size, "--work-dir", folder / name, master))
        _wait_for(has_both_workers, process, folder / "master.log")
        yield master
