import json
import os
import secrets
import sys
import textwrap
from typing import NamedTuple

import pytest
import sqlalchemy as sa
from hypothesis import settings

from tests.servers import ScriptedModel, postgres_server
from tieout.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the user's own settings and store."""
    for name in [name for name in os.environ if name.startswith("TIEOUT_")]:
        if name not in ("TIEOUT_DATA", "TIEOUT_TEST_VLLM_URL"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("TIEOUT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def tieout(monkeypatch, capsys):
    """Runs the command line in this process, so that the tests share one Spark session."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["tieout", *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Result(stopped.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def exported(tieout):
    def read(*arguments):
        return {line["id"]: line for line in map(json.loads, tieout("export", *arguments).out.splitlines())}

    return read


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (tmp_path / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return tmp_path / name

    return write_file


@pytest.fixture(scope="session")
def postgres():
    with postgres_server() as url:
        yield url


@pytest.fixture
def postgres_url(postgres):
    name = f"test_{secrets.token_hex(4)}"
    with sa.create_engine(
        f"{postgres}/postgres", isolation_level="AUTOCOMMIT", poolclass=sa.NullPool
    ).connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    return f"{postgres}/{name}"


@pytest.fixture
def scripted():
    with ScriptedModel() as server:
        yield server
        server.shutdown()


@pytest.fixture
def vllm_url():
    return os.environ["TIEOUT_TEST_VLLM_URL"]
