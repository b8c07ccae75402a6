"""A run's files on a file system that is not the local one."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.filings import filed, numbers

# Hadoop's viewfs mounts a folder under another scheme. This gives fsspec the same view of it.
PLUGIN = """
import os
from fsspec.implementations.dirfs import DirFileSystem
from fsspec.implementations.local import LocalFileSystem

class ViewFileSystem(DirFileSystem):
    protocol, sep = "viewfs", "/"

    def __init__(self, **options):
        super().__init__(os.environ["VIEW_ROOT"], LocalFileSystem())
"""


@pytest.mark.slow
def test_a_run_keeps_its_files_at_a_url_that_spark_and_fsspec_share(tmp_path, write, home):
    shared = tmp_path / "remote" / "cluster" / "files"
    shared.mkdir(parents=True)
    (tmp_path / "viewfs-1.dist-info").mkdir()
    write("viewfs.py", PLUGIN)
    write("viewfs-1.dist-info/METADATA", "Name: viewfs\nVersion: 1\n")
    write("viewfs-1.dist-info/entry_points.txt", "[fsspec.specs]\nviewfs = viewfs:ViewFileSystem\n")
    write("spark-defaults.conf", f"spark.hadoop.fs.viewfs.mounttable.cluster.link./files file://{shared}\n")
    environment = os.environ | {
        "PYTHONPATH": f"{tmp_path}:{Path(__file__).parents[1]}",
        "SPARK_CONF_DIR": str(tmp_path),
        "VIEW_ROOT": str(tmp_path / "remote"),
        "TIEOUT_RUNS": "viewfs://cluster/files/runs",
    }

    def tieout(*arguments):
        subprocess.run(
            [sys.executable, "-m", "tieout", *arguments], env=environment, check=True, cwd=tmp_path
        )

    definition = filed(tmp_path)
    definition.write_text(definition.read_text() + "ranks: [{measure: revenue}]\n")
    tieout("run", definition, "--writer", "draft")
    assert set(numbers()) == {"A/2026-Q2", "B/2026-Q2", "C/2026-Q2"}
    assert any(shared.glob("runs/firms/*/populations/*.json")) and not any(home.rglob("*.parquet"))
    tieout("clean", "--older-than", "0")
    assert not any(shared.glob("runs/firms/*"))


@pytest.mark.parametrize(
    ("runs", "message"),
    [("nosuch://bucket/runs", "Cannot use TIEOUT_RUNS"), ("memory://me:pw@bucket/r", "password")],
)
def test_a_place_that_cannot_be_used_is_refused(tieout, tmp_path, monkeypatch, runs, message):
    monkeypatch.setenv("TIEOUT_RUNS", runs)
    result = tieout("run", filed(tmp_path))
    assert result.status == 2 and message in result.err and "pw@" not in result.err
