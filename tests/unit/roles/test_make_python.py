"""The script that creates conda environments, with a few lines of shell in place of micromamba."""

import os
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[3] / "roles/conda_python/files/make_python.sh"
INSTALLER = """#!/bin/sh
[ "$2" != --help ] || exit 0
echo run >> "$HOME/runs"
mkdir -p "$4/bin" "$4/conda-meta"
printf '#!/bin/sh\\n' > "$4/bin/python" && chmod +x "$4/bin/python"
echo "$7" | tee "$4/conda-meta/history" "$4/conda-meta/python.json"
echo "$*" > "$4/arguments"
[ -z "$FAIL" ] || { touch "$4/remains"; exit 1; }
"""


@pytest.fixture
def target(tmp_path):
    return tmp_path / "it's a $prefix" / "conda-3.6"


@pytest.fixture
def make(tmp_path, target):
    tool = tmp_path / "installer"
    tool.write_text(INSTALLER)
    tool.chmod(0o755)

    def call(fail="", **more):
        environment = {**os.environ, "TORCHYARD_CHANNEL": "https://me:s3cret@example.org/channel", "FAIL": fail}
        command = ["sh", SCRIPT, "", tool, target, tmp_path / "cache", "3.6"]
        return subprocess.run(command, env=environment | more, capture_output=True, text=True, check=False)

    return call


def test_an_interrupted_environment_is_made_afresh_and_a_whole_one_is_kept(make, target, tmp_path):
    assert make(fail="yes").returncode == 1
    assert not (target / ".torchyard-complete").exists()
    assert make().stdout.startswith("created")
    assert not (target / "remains").exists()
    assert make().stdout == ""
    assert (tmp_path / "cache/runs").read_text() == "run\nrun\n"


def test_the_password_is_neither_shown_nor_stored(make, target):
    assert make(fail="yes").stderr == "https://***@example.org/channel\n"
    make()
    assert {file.read_text() for file in target.glob("conda-meta/*")} == {"https://example.org/channel\n"}


def test_a_directory_of_somebody_else_is_not_deleted(make, target):
    target.mkdir(parents=True)
    (target / "thesis").touch()
    target.with_name(f"{target.name}.lock").touch()
    for _attempt in range(2):
        assert "Move it away" in make().stderr
    assert (target / "thesis").exists()


def test_other_packages_are_complete_only_once_their_last_step_has_worked(make, target):
    assert make(TORCHYARD_PACKAGES="nccl=2.* git", TORCHYARD_FINISH="false").returncode == 1
    assert not (target / ".torchyard-complete").exists()
    assert make(TORCHYARD_PACKAGES="nccl=2.* git", TORCHYARD_FINISH="touch finished").returncode == 0
    assert (target / "finished").exists()
    assert " nccl=2.* git --no-" in (target / "arguments").read_text()
