# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Inspect this host without changing it."""

from __future__ import annotations

import os
import platform
import shutil
from contextlib import suppress
from pathlib import Path

from ..gpu.gather import gather
from ..gpu.policy import detect
from ..inside.place import SYSTEMS
from ..mpi import lacking, locate
from ..release.lines import is_on_this_host, other_lines
from ..release.model import RECORD_SHAPE, RELEASE_SHAPE, Line
from ..release.prefix import Prefix
from ..release.state import readable, survey
from ..resources import usable_cpus, usable_memory_mb
from ..system import read_text, resolved
from . import accounts, descriptions
from .compilers import find_compilers
from .model import Host, Owner, Python
from .packages import own_manager, own_system
from .pythons import describe_python
from .toolkits import find_cuda, find_rocm, with_conda_toolkits

SYSTEM_PYTHON = "/usr/bin/python3"


def inspect_host(
    prefix: str,
    work_dir: str,
    user: str | None,
    python: str | None,
    method: str | None,
    toolkit: str | None = None,
    mpi: str | None = None,
    release_name: str | None = None,
) -> Host:
    manager = own_manager()
    login = accounts.login()
    owner = accounts.owner(user or login["name"], login)
    prefix = accounts.expand(prefix, owner)
    place = Prefix(prefix, owner["name"], release_name)
    line, others = _line(place), _others(place)
    release = line["release"]
    named = resolved(accounts.expand(toolkit, owner)) if toolkit and "/" in toolkit else None
    evidence = gather(Path("/"))
    # A new line follows the others, or lines with the same settings could get different targets.
    deployed = [release] if release else [other["release"] for other in others]
    if any(one and one.get("hsa_override") for one in deployed):
        # The ROCm installed for that release may have brought native kernels. That must not move the target unasked.
        evidence.rocblas_archs = frozenset()
    return Host(
        complete=True,
        os=own_system(),
        machine=os.uname().machine,
        kernel=os.uname().release,
        glibc=_glibc(),
        cpus=usable_cpus(),
        memory_mb=usable_memory_mb(),
        secure_boot=descriptions.secure_boot(
            read_text(Path(descriptions.SECURE_BOOT_VARIABLE)).encode("ascii", "replace"),
            has_efi=os.path.isdir("/sys/firmware/efi"),
        ),
        package_manager=manager,
        login=login,
        owner=owner,
        prefix=accounts.directory(prefix),
        work_dir=accounts.work_directory(accounts.expand(work_dir, owner)),
        system_python=describe_python(SYSTEM_PYTHON, with_torch=False),
        chosen_python=_chosen_python(python, method, owner),
        compilers=find_compilers(),
        rocm=find_rocm(manager, named=named),
        cuda=with_conda_toolkits(find_cuda(manager, named=named), place.root),
        named_toolkit=str(named) if named else None,
        gpu=detect(evidence),
        release=release,
        previous_release=line["previous_release"],
        develop=readable(place.path / "develop/release.json", RELEASE_SHAPE),
        record=line["record"],
        podman=bool(shutil.which("podman")),
        apptainer=bool(shutil.which("apptainer")),
        systems_dir=accounts.directory(str(SYSTEMS)),
        mpi_lacks=lacking(locate(mpi, manager)) if mpi else [],
        prefix_state=line["prefix_state"],
        release_name=place.name,
        other_lines=others,
    )


def _line(prefix: Prefix) -> Line:
    return Line(
        release_name=prefix.name,
        release=readable(prefix.path / "current/release.json", RELEASE_SHAPE),
        previous_release=readable(prefix.path / "previous/release.json", RELEASE_SHAPE),
        record=readable(prefix.path / "host.json", RECORD_SHAPE),
        prefix_state=survey(prefix),
    )


def _others(prefix: Prefix) -> list[Line]:
    with suppress(PermissionError):  # the planner refuses a prefix that is closed to this user
        return [_line(line) for line in other_lines(prefix) if is_on_this_host(line)]
    return []


def _glibc() -> str | None:
    name, version = platform.libc_ver()
    return version if name == "glibc" else None


def _chosen_python(python: str | None, method: str | None, owner: Owner) -> Python | None:
    path: str | None
    if python == "system":
        path = SYSTEM_PYTHON
    elif python and python != "conda":
        path = accounts.expand(python, owner) if "/" in python else shutil.which(python)
    else:
        path = shutil.which("python3") if method == "installed" else None
    return describe_python(os.path.abspath(path), with_torch=True) if path else None
