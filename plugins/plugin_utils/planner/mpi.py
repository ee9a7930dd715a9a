# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan the MPI that torch is built with and that every host launches it by."""

from __future__ import annotations

from typing import Iterator

from ...module_utils.host.model import Host
from ...module_utils.mpi import LAUNCHER, PACKAGED, locate
from ..model.plan import BUILT, KeyedPlan, PlannedMpi, Project, torch_origin
from ..model.settings import Settings
from .findings import BUILD_ROLES, DEPLOY_ROLES, Finding, firm_refusal, refusal, warning

# The package with the launcher, and the one with the headers.
_PACKAGES = {
    ("apt", "openmpi"): ("openmpi-bin", "libopenmpi-dev"),
    ("apt", "mpich"): ("mpich", "libmpich-dev"),
    ("yum", "openmpi"): ("openmpi", "openmpi-devel"),
    ("yum", "mpich"): ("mpich", "mpich-devel"),
}
_ON = ("1", "on", "yes", "true", "y")


def mpi_for(settings: Settings, manager: str | None) -> PlannedMpi | None:
    if not settings["mpi"]:
        return None
    packages = list(_PACKAGES.get((manager or "", settings["mpi"]), ()))
    return {**locate(settings["mpi"], manager), "packages": packages[:1], "build_packages": packages}


def with_mpi(project: Project, mpi: PlannedMpi | None) -> Project:
    if not mpi or project["name"] != "torch" or project["origin"] not in BUILT:
        return project
    return {
        **project,
        "env": {**project["env"], "USE_MPI": "1"},
        "switches": [*project["switches"], "USE_MPI"],
        "system_packages": [*project["system_packages"], *mpi["build_packages"]],
    }


def mpi_findings(plan: KeyedPlan, host: Host) -> Iterator[Finding]:
    mpi, env = plan["mpi"], plan["build"]["env"]
    if not mpi:
        return
    against = [name for name in ("USE_MPI", "USE_DISTRIBUTED") if env.get(name, "1").lower() not in _ON]
    for name in [*against, *({"MPI_HOME"} & set(env))] if torch_origin(plan) in BUILT else ():
        text = f"{name}={env[name]} in torchyard_build_env goes against torchyard_mpi. Take one of them out."
        yield firm_refusal(text, BUILD_ROLES)
    if plan["backend"] == "rocm":
        yield warning("With ROCm, torch's MPI back end may refuse tensors on the GPU. Use the back end nccl for those.")
    yield from _missing(plan, mpi, host, [LAUNCHER], DEPLOY_ROLES)


def mpi_builder_findings(plan: KeyedPlan, host: Host) -> Iterator[Finding]:
    if plan["mpi"] and torch_origin(plan) in BUILT:
        yield from _missing(plan, plan["mpi"], host, ["mpicc", "mpicxx"], BUILD_ROLES)


def _missing(
    plan: KeyedPlan, mpi: PlannedMpi, host: Host, needed: list[str], roles: frozenset[str]
) -> Iterator[Finding]:
    missing = " and ".join(
        path for path in map(mpi["programs"].__getitem__, needed) if path in host.get("mpi_lacks", ())
    )
    if missing and mpi["name"] not in PACKAGED:
        yield refusal(f"This host lacks {missing}. Mount it, or name the directory above bin in torchyard_mpi.", roles)
    elif missing and not plan["site"]["system_packages"]:
        packages = " and ".join(mpi["packages" if needed == [LAUNCHER] else "build_packages"]) or mpi["name"]
        yield refusal(f"This host lacks {missing}, and torchyard_system_packages is false. Install {packages}.", roles)
