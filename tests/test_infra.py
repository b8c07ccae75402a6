"""The deployment files, as far as they can be checked without a Docker engine."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

INFRA = Path(__file__).parent.parent / "infra"
SERVICES = yaml.safe_load((INFRA / "compose.yaml").read_text())["services"]


@pytest.fixture
def secrets():
    made = subprocess.run([INFRA / "secrets.sh"], capture_output=True, text=True, check=True).stdout
    return {name: value or "/filled" for name, value in re.findall(r"(?m)^(\w+)=(.*)$", made)}


def test_no_secret_has_a_default_and_only_loopback_is_published():
    settings = [item for service in SERVICES.values() for item in service.get("environment", {}).items()]
    secret = [value for name, value in settings if re.search("PASSWORD|SECRET|KEY|CONN|STORE", name)]
    assert secret
    assert all(re.search(r"\$\{\w+:\?\}", value) for value in secret)
    ports = {name: service["ports"] for name, service in SERVICES.items() if "ports" in service}
    assert ports == {"airflow": ["127.0.0.1:8081:8080"], "portal": ["127.0.0.1:8080:8080"]}
    assert {name for name, service in SERVICES.items() if "model" in service["networks"]} == {
        "vllm",
        "scheduler",
    }


@pytest.mark.packaging
def test_compose_accepts_the_file_only_with_its_secrets(secrets):
    command = [*(["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"])]
    command += ["--file", INFRA / "compose.yaml", "--env-file", os.devnull, "config", "--quiet"]
    subprocess.run(command, env={**os.environ, **secrets}, check=True)
    del secrets["STORE_PASSWORD"]
    refused = subprocess.run(command, env={**os.environ, **secrets}, capture_output=True, text=True)
    assert "STORE_PASSWORD" in refused.stderr
