# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Check that the host can take its plan: rights, consent, disk and memory."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Iterator

from ...module_utils.host.model import Directory, Host
from ...module_utils.release.ownership import names_to_deploy
from ..model.plan import KeyedPlan, Toolkit
from ..model.settings import Settings
from . import conda, sizes, work_dir_checks
from .choice import Choice
from .criteria import TOOLKITS, admitted_installs, all_installs
from .findings import (
    BUILD_ROLES,
    CUDA_ROLES,
    DEPLOY_ROLES,
    TOOLKIT_ROLES,
    Finding,
    firm_refusal,
    refusal,
    warning,
)
from .versions import numbers


def toolkit_findings(plan: KeyedPlan, choice: Choice, settings: Settings, host: Host) -> Iterator[Finding]:
    toolkit = plan["toolkit"]
    if toolkit is None or toolkit["source"] == "bundled":
        return
    if toolkit["source"] == "conda":
        yield from _conda_toolkit(plan, toolkit, settings, host)
        return
    name, roles = f"{TOOLKITS[plan['backend']]} {choice.pair.toolkit}", TOOLKIT_ROLES | BUILD_ROLES
    installs = all_installs(plan["backend"], host)
    if choice.install is None and (toolkit["source"] == "installed" or not settings["system_packages"]):
        yield from _missing_toolkit(plan, name, settings, host)
        return
    consents = "replace_toolkit" in settings["allow"]
    if toolkit["replaces"]:
        old = ", ".join(
            f"ROCm {install.version} in {install.path}" for install in installs if install.path in toolkit["replaces"]
        )
        if consents:
            yield warning(f"{old} will be removed, and releases that use it can no longer be rolled back to.")
        else:
            yield firm_refusal(
                f"{name} cannot be installed beside {old}, whose packages are unversioned. Add replace_toolkit to "
                "torchyard_allow to have that removed, or set torchyard_rocm_version to the installed version.",
                roles,
            )
    old_cudnn = replaced_cudnn(plan, host)
    if old_cudnn and not (consents and settings["system_packages"]):
        yield firm_refusal(
            f"cuDNN {plan['cudnn']} would replace the installed {old_cudnn}. Add replace_toolkit to torchyard_allow, "
            f'or, if it fits, keep it with torchyard_cudnn_version: "{old_cudnn}" and the CUDA that it is for.',
            CUDA_ROLES | BUILD_ROLES,
        )


def _conda_toolkit(plan: KeyedPlan, toolkit: Toolkit, settings: Settings, host: Host) -> Iterator[Finding]:
    roles = CUDA_ROLES | BUILD_ROLES
    yield from conda.host_findings(plan, settings)
    obstacles = host["prefix_state"]["obstacles"] if "prefix_state" in host else {}
    if in_the_way := obstacles.get(f"toolkits/{Path(toolkit['path']).name}"):
        yield firm_refusal(in_the_way, roles)
    if conda.is_missing(toolkit, host) and not settings["os"]:
        download_gb, installed_gb = sizes.CONDA_TOOLKIT
        with_release = installed_gb + sizes.of(plan).release_gb
        yield from _space(host["prefix"], with_release, "CUDA with a release", "torchyard_prefix", roles)
        yield from _space(host["work_dir"], download_gb + installed_gb, "fetching CUDA", "torchyard_work_dir", roles)


def _missing_toolkit(plan: KeyedPlan, name: str, settings: Settings, host: Host) -> Iterator[Finding]:
    backend, path = plan["backend"], settings["toolkit"] if "/" in settings["toolkit"] else None
    where = f"in {path}" if path else "on this host"
    version = settings["rocm_version"] if backend == "rocm" else settings["cuda_version"]
    if not host["complete"]:
        yield warning(f"{name} has to be {where} already; that could not be checked.")
    elif not admitted_installs(backend, settings, host):  # otherwise the rules have named the versions that are there
        # With a path and a version the plan is whole, so force can take a layout that inspection does not know.
        yield (refusal if path and version else firm_refusal)(
            f"No {TOOLKITS[backend]} was found {where}, and the settings rule out installing it. Install it there, "
            "or use torchyard_toolkit: auto with torchyard_system_packages: true.",
            TOOLKIT_ROLES | BUILD_ROLES,
        )


def replaced_cudnn(plan: KeyedPlan, host: Host) -> str | None:
    """NVIDIA's packages allow one cuDNN of each major version, whichever CUDA it is for."""
    if not (plan["cudnn"] and plan["cuda"] and plan["toolkit"]) or plan["toolkit"]["source"] != "vendor":
        return None
    installs = [install for install in all_installs("cuda", host) if install.side_by_side]
    of_this_cuda = [install for install in installs if numbers(install.version)[0] == numbers(plan["cuda"])[0]]
    for install in of_this_cuda or installs:
        same_files = install.cudnn and numbers(install.cudnn)[0] == numbers(plan["cudnn"])[0]
        if same_files and not (of_this_cuda and install.cudnn == plan["cudnn"]):
            return install.cudnn
    return None


def has_release(plan: KeyedPlan, host: Host) -> bool:
    present = (host["release"], host["previous_release"], host["develop"])
    return any(release and release.get("key") == plan["key"] for release in present)


def _space(
    directory: Directory, needed_gb: float, purpose: str, setting: str, roles: frozenset[str]
) -> Iterator[Finding]:
    free_gb = (directory["free_mb"] or 0) / 1024
    if directory["free_mb"] is not None and free_gb < needed_gb:
        text = (
            f"{directory['path']} has {free_gb:.1f} GB of disk free, and {purpose} needs {needed_gb:g} GB. "
            f"Free some, or move {setting}."
        )
        # What an earlier run left there may be the very space that is needed.
        yield warning(text) if directory["used"] else refusal(text, roles)


def release_findings(plan: KeyedPlan, settings: Settings, host: Host) -> Iterator[Finding]:
    if plan["site"]["shared_prefix"] and host["work_dir"]["network"] and not plan["image"]:
        text = (
            f"{host['prefix']['path']} is shared, so this host's own `current` goes into {host['work_dir']['path']}, "
            "which is on a network file system too. Put torchyard_work_dir on a local disk; "
            "or, if no other host uses this prefix, set torchyard_shared_prefix: false."
        )
        yield firm_refusal(text, DEPLOY_ROLES)
    yield from _obstacles(plan, settings, host)
    if not settings["os"] and not has_release(plan, host) and not plan["image"]:
        yield from _space(host["prefix"], sizes.of(plan).release_gb, "a release", "torchyard_prefix", DEPLOY_ROLES)
        yield from work_dir_checks.for_preparing(plan, host)


def _obstacles(plan: KeyedPlan, settings: Settings, host: Host) -> Iterator[Finding]:
    """Name the files in the prefix that this plan would have to replace, and that are not the collection's."""
    develops = plan["method"] == "develop"
    names = [".", "develop"] if develops else names_to_deploy(settings["switch"], plan["site"]["shared_prefix"])
    names += [f"python/conda-{plan['python']}"] if plan["python_source"] == "conda" else []
    found = host["prefix_state"]["obstacles"] if "prefix_state" in host and not plan["image"] else {}
    for name in filter(found.__contains__, names):
        yield firm_refusal(found[name], DEPLOY_ROLES | BUILD_ROLES if develops else DEPLOY_ROLES)


def builder_findings(plan: KeyedPlan, choice: Choice, settings: Settings, host: Host) -> Iterator[Finding]:
    """What stands in the way only if this host has to compile."""
    if settings["os"]:
        return
    if not has_release(plan, host):
        yield from _space(host["work_dir"], sizes.of(plan).build_gb, "the build", "torchyard_work_dir", BUILD_ROLES)
    yield from work_dir_checks.for_building(plan, host["work_dir"])
    if odd := re.search(r"""["'`$&|<>()#*?\[\]]""", host["work_dir"]["path"]):
        text = f"torchyard_work_dir holds {odd[0]}, which PyTorch's build would pass to a shell. Choose a plainer path."
        yield firm_refusal(text, BUILD_ROLES)
    if host["work_dir"]["network"]:
        yield warning(
            f"{host['work_dir']['path']} is on a network file system, which slows the build. Move torchyard_work_dir."
        )
    needed = max(project["memory_per_job_mb"] for project in plan["projects"])
    if host["memory_mb"] and host["memory_mb"] < needed:
        yield refusal(
            f"The host has {host['memory_mb'] / 1024:.1f} GB of memory, and one compile job can take "
            f"{needed / 1024:.1f} GB. Build on a larger host of the same kind (torchyard_builders), "
            "or add swap and set torchyard_force: true.",
            BUILD_ROLES,
        )
    install, left_alone = choice.install, choice.toolkit_source == "installed" or not settings["system_packages"]
    if plan["toolkit"] and install and left_alone and not install.has_compiler:
        compiler = plan["toolkit"]["compiler"].rpartition("/")[2]
        yield firm_refusal(f"{install.path} has no {compiler}. Install it, or correct torchyard_toolkit.", BUILD_ROLES)
    if choice.toolkit_source == "conda":  # it brings the compiler
        return
    family, major = choice.compiler
    present = host["compilers"]["gcc"] if family == "gcc" else host["compilers"]["clang"]
    is_default = host["compilers"]["default"] == {"family": family, "major": major}
    if host["complete"] and not settings["system_packages"] and major not in present and not is_default:
        yield firm_refusal(
            f"{family} {major} is not installed, and torchyard_system_packages is false. Install it, or name another "
            "in torchyard_compiler.",
            BUILD_ROLES | {"toolchain"},
        )
