import os
import subprocess
import sys

import pytest
from manual import ROOT


@pytest.fixture
def run(tmp_path):
    """Run a command in a directory that looks like a clone."""
    for name in ("ansible.cfg", "build.yml", "collections", "inventories", "playbooks", "tests"):
        (tmp_path / name).symlink_to(ROOT / name)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "gpu_hosts").write_text("[gpu_hosts]\nnew torchyard_os=ubuntu-22.04 torchyard_archs=gfx90a\n")
    env = {name: value for name, value in os.environ.items() if not name.startswith(("ANSIBLE_", "MAKE", "PYTHONPATH"))}
    env.update(PATH=f"{os.path.dirname(sys.executable)}:{env['PATH']}", ANSIBLE_SSH_EXECUTABLE="/bin/false")

    def run(command):
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, env=env, input="", capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr
        return done.stdout

    return run
