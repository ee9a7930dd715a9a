"""What the builds of both packages share. Runs on Python 3.6."""

import json
import os
import subprocess
import sys
from pathlib import Path

from setuptools import Distribution

ROOT = Path(__file__).resolve().parent.parent
SOURCE_VERSION = (ROOT / "version.txt").read_text().strip()
SERIES = tuple(int(part) for part in SOURCE_VERSION.split(".")[:2])


class PlatformDistribution(Distribution):
    def has_ext_modules(self):
        return True


def command_compiles():
    """False when setup.py is only asked for metadata."""
    return bool({"bdist_wheel", "build", "develop", "editable_wheel", "install"}.intersection(sys.argv))


def git_commit():
    try:
        return subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=str(ROOT)).decode().strip()
    except (OSError, subprocess.CalledProcessError):
        return "Unknown"


def targets(variable):
    return (os.environ.get("MINIATURE_TARGET") or os.environ.get(variable, "")).replace(";", " ").split()


def hip_target_flags():
    return ["--offload-arch=" + target for target in targets("PYTORCH_ROCM_ARCH")]


def cuda_target_flags():
    flags = []
    for target in targets("TORCH_CUDA_ARCH_LIST"):
        number = target.replace("+PTX", "").replace(".", "")
        flags.append(f"-gencode=arch=compute_{number},code=sm_{number}")
        if target.endswith("+PTX"):
            flags.append(f"-gencode=arch=compute_{number},code=compute_{number}")
    return flags


def write_record(package):
    record = {
        "format": 1,
        "environment": dict(os.environ),
        "uid": os.getuid(),
        "command": _command_line(os.getpid()),
        "parent_command": _command_line(os.getppid()),
        "directory": os.getcwd(),
        "python": sys.executable,
    }
    (ROOT / package / "build_record.json").write_text(json.dumps(record, indent=1, sort_keys=True))


def _command_line(pid):
    try:
        return os.fsdecode(Path(f"/proc/{pid}/cmdline").read_bytes()).split("\0")[:-1]
    except OSError:  # a parent outside this container, or one that is gone
        return None
