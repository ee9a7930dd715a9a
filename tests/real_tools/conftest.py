import os
import subprocess

import pytest
from lab import mirrors
from lab.state import MICROMAMBA, WWW


@pytest.fixture(scope="session")
def from_conda_forge(tmp_path_factory):
    def install(*wanted):
        mirrors.micromamba()
        top = tmp_path_factory.mktemp("tools")
        (top / "micromamba").write_bytes((WWW / MICROMAMBA).read_bytes())
        (top / "micromamba").chmod(0o755)
        channel = ["--override-channels", "--channel", os.environ.get("CONDA_CHANNEL", "conda-forge")]
        subprocess.run([top / "micromamba", "create", "--yes", "--prefix", top / "env", *channel, *wanted], check=True)
        return top / "env/bin"

    return install
