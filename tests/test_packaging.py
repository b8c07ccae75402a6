"""The package, installed and run away from the checkout, on this environment's dependencies."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
pytestmark = pytest.mark.packaging


def python(*arguments, **options):
    done = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs_the_demo(route, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        python("-m", "build", "--wheel", "--outdir", tmp_path, ROOT)
        [source] = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    python("-m", "pip", "install", "--no-deps", "--target", site, source)
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    paths = python(
        "-c",
        "import jobs, nlg, schemas, tieout as t; print(*(m.__file__ for m in (jobs, nlg, schemas, t)))",
        **elsewhere,
    )
    assert all(Path(path).is_relative_to(site) for path in paths.split())
    assert "Refused: contradicted" in python(site / "bin/tieout", "demo", "--writer", "draft", **elsewhere)
    assert "<article" in python(site / "bin/tieout", "export", "--format", "html", **elsewhere)
