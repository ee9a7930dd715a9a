# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What holds only for `torchyard_toolkit: conda`. Its packages and its layout are in data/toolkits.yml."""

from __future__ import annotations

from typing import Iterator

from ...module_utils.host.model import Host
from ..model.plan import KeyedPlan, Toolkit
from ..model.settings import Settings
from .catalogue import CONDA
from .choice import Choice
from .findings import BUILD_ROLES, CUDA_ROLES, Finding, RefusedError, refusal, warning
from .systems import System
from .versions import below

_ROLES = CUDA_ROLES | BUILD_ROLES


def check_settings(backend: str, settings: Settings) -> None:
    if settings["toolkit"] != "conda" or backend == "cpu":
        return
    clashes = {
        "conda-forge lacks libraries of ROCm that torch needs. Leave torchyard_toolkit at auto": backend == "rocm",
        f"the method {settings['method']} takes a torch that has its own CUDA. Leave torchyard_toolkit at auto": (
            settings["method"] in ("installed", "container")
        ),
        "its compiler cannot use the headers of the system's Python. Set torchyard_python: conda": (
            settings["python"] == "system"
        ),
        "the host downloads it itself. Set torchyard_fetch: hosts, with torchyard_mirrors if it has no internet": (
            settings["fetch"] == "controller"
        ),
        "it brings gcc, and no clang. Unset torchyard_compiler, or name a gcc": (
            settings["compiler"] is not None and settings["compiler"]["family"] == "clang"
        ),
    }
    if reasons := [f"torchyard_toolkit: conda cannot be used, because {text}." for text in clashes if clashes[text]]:
        raise RefusedError(" ".join(reasons))


def judge_versions(choice: Choice, version: str, system: System) -> Iterator[Finding]:
    if below(system.glibc, CONDA.oldest_glibc):
        text = f"torchyard_toolkit: conda needs glibc {CONDA.oldest_glibc}, and {system.title} has {system.glibc}."
        yield refusal(f"{text} Leave torchyard_toolkit at auto.", _ROLES)
    if below(version, CONDA.oldest_cuda):
        yield refusal(f"torchyard_toolkit: conda needs CUDA {CONDA.oldest_cuda} or newer.", _ROLES, "toolkit")
    elif version not in CONDA.confirmed_cuda:
        yield warning(f"CUDA {version} from conda-forge is unconfirmed.")
    if choice.compiler[1] not in CONDA.gcc["packaged"]:
        yield warning(f"conda-forge is not known to hold gcc {choice.compiler[1]}.")


def host_findings(plan: KeyedPlan, settings: Settings) -> Iterator[Finding]:
    """Its compiler has a C library of its own, and does not look among the system's headers and libraries."""
    if plan["mpi"]:
        text = "The compiler of torchyard_toolkit: conda is not known to link with the host's MPI. Unset torchyard_mpi."
        yield refusal(text, BUILD_ROLES)
    own = {"build_packages": settings["build_packages"], "blas_packages": settings["blas_packages"] != "auto"}
    for name in filter(own.get, own):
        yield warning(f"The compiler of torchyard_toolkit: conda does not see the libraries in torchyard_{name}.")


def is_missing(toolkit: Toolkit | None, host: Host) -> bool:
    """Tell whether this is a conda toolkit that the host has yet to get."""
    if toolkit is None or toolkit["source"] != "conda":
        return False
    return toolkit["path"] not in (found["path"] for found in host["cuda"])
