# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What inspection knows about a host."""

from __future__ import annotations

from typing import Literal, TypedDict

from ..gpu.model import Gpu
from ..release.model import HostRecord, Line, PrefixState, Release

Origin = Literal["vendor", "distribution", "conda", "unmanaged"]


class _Derivative(TypedDict, total=False):
    upstream_codename: str | None  # of the Ubuntu or Debian release that the system says it is made from


class OperatingSystem(_Derivative):
    name: str
    version: str
    codename: str | None
    like: list[str]


class _Refusal(TypedDict, total=False):
    sudo_said: str  # why root was not reached


class Login(_Refusal):
    """The connecting user."""

    name: str
    uid: int
    home: str
    sudo: bool | None  # root was reached; None when that was not tried


class Owner(TypedDict):
    """The user who owns the releases."""

    name: str
    exists: bool
    uid: int | None
    group: str | None
    home: str | None
    groups: list[str]


class Hindrances(TypedDict, total=False):
    """Each is there only if it applies. A host without Python shows none."""

    noexec: bool
    foreign: list[str]  # in a work directory; see work_directory.py


class Directory(Hindrances):
    """A directory that need not exist yet; its nearest existing parent then answers for it."""

    path: str
    free_mb: int
    writable: bool
    closed: bool  # the connecting user may not enter it
    device: int
    network: bool
    used: bool


class Torch(TypedDict):
    version: str  # as torch spells it, local label included
    cuda: str | None
    hip: str | None


class Python(TypedDict):
    path: str
    version: str
    torch: Torch | None


class Compiler(TypedDict):
    family: Literal["gcc", "clang"]
    major: int


class Compilers(TypedDict):
    default: Compiler | None
    gcc: list[int]
    clang: list[int]


class Rocm(TypedDict):
    version: str
    path: str
    origin: Origin
    versioned: bool  # its packages carry the version in their names, so another release can sit beside it
    has_compiler: bool
    archs: list[str]


class Cuda(TypedDict):
    version: str
    path: str
    origin: Origin
    has_compiler: bool
    cudnn: str | None


class _Seen(TypedDict, total=False):
    """What only a complete inspection holds."""

    glibc: str | None
    prefix_state: PrefixState
    release_name: str | None  # the line that `release`, `previous_release`, `record` and `prefix_state` are of
    other_lines: list[Line]
    podman: bool
    apptainer: bool
    systems_dir: Directory  # where the systems of torchyard_inside are kept
    mpi_lacks: list[str]  # the programs of torchyard_mpi that are not there


class Host(_Seen):
    complete: bool  # False when only the shell probe could run: what it cannot see is None or empty
    os: OperatingSystem
    machine: str
    kernel: str
    cpus: int
    memory_mb: int
    secure_boot: bool | None
    package_manager: Literal["apt", "yum"] | None
    login: Login
    owner: Owner
    prefix: Directory
    work_dir: Directory
    system_python: Python | None
    chosen_python: Python | None
    compilers: Compilers
    rocm: list[Rocm]
    cuda: list[Cuda]
    named_toolkit: str | None  # where a path in torchyard_toolkit really leads
    gpu: Gpu
    release: Release | None
    previous_release: Release | None
    develop: Release | None  # described like a release
    record: HostRecord | None
