# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Present a host to the planner as the container in which `torchyard_inside` has the work done."""

from __future__ import annotations

from typing import Any, Iterator, Mapping, cast

from ...module_utils.host.model import Host
from ..model.settings import Backend, Settings
from . import catalogue
from .criteria import torch_from
from .findings import RefusedError
from .foreign import is_misspelt
from .systems import System, identify, imagined_host, made_from

NAMED = "It is named in torchyard_inside."
_METHODS = ("wheel", "prebuilt")
_PATHS = ("python", "toolkit", "host_micromamba")


def obstacles(settings: Settings) -> Iterator[str]:
    """Name the settings that rest on the host's own system, which a container does not see."""
    given: Mapping[str, Any] = settings
    if settings["method"] not in _METHODS:
        yield f"torchyard_method: {settings['method']}"
    if settings["toolkit"] == "installed":
        yield "torchyard_toolkit: installed"
    yield from (f"torchyard_{name}: {given[name]}" for name in _PATHS if "/" in (given[name] or ""))
    if settings["mpi"]:
        yield f"torchyard_mpi: {settings['mpi']}"
    if not settings["system_packages"]:
        yield "torchyard_system_packages: false"
    if settings["amdgpu_dkms"]:
        yield "torchyard_amdgpu_dkms: true"


def as_container(settings: Settings, host: Host, backend: Backend) -> tuple[Settings, Host]:
    """The container is always planned as a bare one, so that what a run installs in it cannot move its plan."""
    name = settings["inside"]
    if not name:
        return settings, host
    if clashes := list(obstacles(settings)):
        raise RefusedError(
            f"torchyard_inside: {name} does the work in a container, which rules out {' and '.join(clashes)}. "
            "Unset one or the other."
        )
    bare = imagined_host(name, settings)
    inner: Host = {
        **host,
        "os": bare["os"],
        "package_manager": bare["package_manager"],
        "glibc": None,
        "system_python": None,
        "chosen_python": None,
        "compilers": bare["compilers"],
        "rocm": [],
        "cuda": [],
    }
    usual = _usual(catalogue.ROLLING[name], settings) if name in catalogue.ROLLING and backend == "rocm" else {}
    return cast(Settings, {**settings, **usual}), inner


def _usual(rolling: catalogue.Rolling, settings: Settings) -> dict[str, Any]:
    """Return what goes with the system's own ROCm, as far as the settings leave it open."""
    usual = rolling.for_rocm
    if settings["method"] != "wheel" or settings["toolkit"] not in ("auto", usual["toolkit"]):
        return {}
    return {
        "toolkit": usual["toolkit"],
        "torch_version": usual["torch_version"] if torch_from(settings) == "planner" else settings["torch_version"],
        "compiler": settings["compiler"] or usual["compiler"],
        "build_env": {**usual["build_env"], **settings["build_env"]},
    }


def outer_system(settings: Settings, host: Host) -> System:
    """Any Linux will do around a container, but a misspelt torchyard_os is still refused."""
    return identify(host, {**settings, "system_packages": is_misspelt(settings, host)}, made_from(host))[0]
