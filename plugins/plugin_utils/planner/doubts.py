# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Warn of what a plan assumes, or of what may go wrong with it."""

from __future__ import annotations

from typing import Iterator

from ...module_utils.builder.offline import needs_aotriton
from ...module_utils.host.model import Host
from ..model.plan import BUILT, KeyedPlan, torch_origin
from ..model.settings import Settings
from .choice import UPSTREAM, same_repository
from .findings import Finding, warning
from .recipe_facts import speaks_of
from .versions import above, below, series, version_in_ref


def doubts(plan: KeyedPlan, settings: Settings, host: Host) -> Iterator[Finding]:
    compiles_torch = torch_origin(plan) == "compile"
    if (
        compiles_torch
        and settings["torch_ref"]
        and not settings["torch_version"]
        and not version_in_ref(settings["torch_ref"])
    ):
        yield warning(
            f"{settings['torch_ref']} is taken to be torch {plan['torch']}. If it is not, set torchyard_torch_version."
        )
    if settings["vision_ref"] and not settings["vision_version"] and not version_in_ref(settings["vision_ref"]):
        yield warning(
            f"{settings['vision_ref']} is taken to be torchvision {plan['vision']}. "
            "If it is not, set torchyard_vision_version."
        )
    builds_gloo = compiles_torch and not {"USE_GLOO", "USE_DISTRIBUTED"} & set(plan["build"]["env"])
    if builds_gloo and not plan["inside"] and below(plan["torch"], "2.0") and not below(host["kernel"], "6.0.3"):
        yield warning(
            f"The gloo in torch {plan['torch']} does not compile against Linux 6.0.3 or newer, and this host runs "
            f"{host['kernel']}. If its headers are as new, add USE_GLOO: 0 to torchyard_build_env."
        )
    if plan["rocm"] and _compiles_a_lost_aotriton(plan, settings):
        yield warning(
            f"Upstream's torch {plan['torch']} compiles AOTriton, with an LLVM that can no longer be downloaded, so a "
            "new build is likely to stop there. Take torch 2.4 from AMD's fork, which a new plan gets unless you name "
            "a source, or a newer torch."
        )
    if plan["sources"]["torch"]["path"] and not (settings["torch_version"] or settings["torch_ref"]):
        yield warning(f"Your source is taken to be torch {plan['torch']}. If it is not, set torchyard_torch_version.")
    if compiles_torch and settings["fetch"] == "controller" and _downloads_aotriton(plan):
        yield warning(
            "This torch downloads AOTriton while it is built, and the controller cannot send that to the builder. "
            "If the builder has no internet, see docs/sites.md for the ways to provide it or to do without it."
        )
    toolkit, rocm = plan["toolkit"], plan["rocm"]
    from_amds_rpms = rocm and toolkit and toolkit["source"] == "vendor" and plan["os"]["family"] == "yum"
    to_install = settings["system_packages"] and all(install["version"] != rocm for install in host["rocm"])
    if from_amds_rpms and to_install and below(rocm or "", "3.5") and "unsigned" not in settings["allow"]:
        yield warning(
            f"AMD probably did not sign the rpms of ROCm {rocm}. "
            "If the install stops there, add unsigned to torchyard_allow."
        )
    asked = settings["rocm_version"]
    if rocm and asked and toolkit and toolkit["source"] == "vendor" and to_install and above(asked, rocm):
        yield warning(
            f"AMD's packages name no patch release, so ROCm {asked} cannot be pinned. "
            f"The plan calls it {rocm}, and hosts get the newest {series(rocm)} that the repository has."
        )
    if " " in plan["site"]["work_dir"]:
        yield warning(
            "torchyard_work_dir holds a space, which breaks parts of PyTorch's build. Choose a path without one."
        )
    if not host["complete"] and not settings["os"]:
        yield warning(
            "The host has no usable Python yet, so it could be inspected only in part, and this plan may change."
        )


def _downloads_aotriton(plan: KeyedPlan) -> bool:
    env = {**plan["projects"][0]["env"], **plan["build"]["env"]}
    return bool(plan["rocm"]) and not below(plan["torch"], "2.3") and needs_aotriton(env)


def _compiles_a_lost_aotriton(plan: KeyedPlan, settings: Settings) -> bool:
    """No switch leaves it out in these two series (pytorch/pytorch#125230, ROCm/triton#631)."""
    source = plan["sources"]["torch"]
    untouched = same_repository(source["repo"], UPSTREAM) and not (source["path"] or source["patches"])
    is_affected = torch_origin(plan) in BUILT and series(plan["torch"]) in ("2.3", "2.4")
    return is_affected and untouched and not speaks_of("AOTRITON", settings)
