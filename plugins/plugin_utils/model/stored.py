# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a wheelhouse holds. The format is 1, and only optional fields may be added."""

from __future__ import annotations

from typing import NotRequired, TypedDict

from ...module_utils.builder.model import InputWheel, Result
from .plan import Compiler, Revisions

# The entry that holds a plan's run-time packages. No project may have this name.
DEPENDENCIES = "dependencies"
# Where extensions are compiled against wheels that are not, those and what they require are collected first, apart.
READY_MADE = "ready_made"


class CompiledInputs(TypedDict):
    project: str
    version: str
    commit: str
    patches: list[str]
    torch: str | None  # what it is compiled against: an entry's key, an installed version or a wheel's checksum
    backend: str
    archs: list[str]
    toolkit: dict[str, object]
    python: str
    os: str
    machine: str
    compiler: Compiler
    env: dict[str, str]
    requirements: list[str]
    packages: list[str]
    blas_packages: list[str] | str
    after: NotRequired[dict[str, str]]  # the other entries that it is compiled against
    steps: NotRequired[dict[str, object]]  # an extension's
    revision: NotRequired[int]
    mpi: NotRequired[str]


class DependencyInputs(TypedDict):
    project: str
    of: dict[str, str]
    stock: str
    constraints: list[str]


Inputs = CompiledInputs | DependencyInputs


class Manifest(Result):
    format: int
    key: str
    inputs: Inputs
    builder: str
    built: str
    source: NotRequired[dict[str, str] | None]  # the repository, without a login, and the ref


class Measurement(TypedDict):
    """What a manifest says of a compile that the compiler cache did not shorten."""

    project: str
    backend: str
    targets: int
    builder: str
    built: str
    seconds: int
    cpu_seconds: int
    disk_mb: int  # 0 if it was not measured


class StoredFile(InputWheel):
    size: int
    src: str  # its path in the wheelhouse


class Records(TypedDict):
    format: int
    stacks: dict[str, str]  # what auto chose, by kind of host
    commits: dict[str, str]  # by identity.source_name
    builds: dict[str, dict[str, str]]  # entry keys by project, by identity.contents_key
    leases: dict[str, str]  # who is building, by plan key
    revisions: Revisions  # those that the site has taken, which a new plan gets
    built_with: dict[str, Revisions]  # by plan key


# What readers rely on, in the notation of module_utils/stored.py. The first release wrote no revisions.
RECORDS_SHAPE = {
    "format": int,
    "stacks": {"*": str},
    "commits": {"*": str},
    "builds": {"*": {"*": str}},
    "revisions?": {"*": int},
    "built_with?": {"*": {"*": int}},
}
MANIFEST_SHAPE = {
    "format": int,
    "key": str,
    "inputs": {"project": str},
    "files": [{"name": str, "sha256": str, "size": int}],
}
MEASURED_SHAPE = {
    "inputs": {"project": str, "backend": str, "archs": [str]},
    **dict.fromkeys(("builder", "built"), str),
    **dict.fromkeys(("seconds", "cpu_seconds", "cache_hits", "cache_misses", "disk_mb?"), int),
}
COMPILED_SHAPE = {
    "archs": [str],
    "gpu_libraries": str,
    "system_packages": [str],
    "seconds": int,
    "cache_hits": int,
    "cache_misses": int,
    "toolkit_packages?": [str],
    "features?": {"*": bool},
    "tools?": dict,
    "submodules?": [{"path": str, "repo": str, "commit": str}],
    "patch_names?": [str],
}
