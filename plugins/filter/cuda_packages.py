# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Choose NVIDIA's packages for one host."""

from __future__ import annotations

DOCUMENTATION = r"""
name: cuda_packages
short_description: Choose the toolkit's, cuDNN's and the driver's packages for a host
version_added: 0.2.0
description:
  - Reads the rules as P(torchyard.gpu.for_system#filter) does, with C(since) compared to the planned cuDNN.
  - Text may also name C({release}) (12-8), C({major}) (12), C({update}) (=12.8.2, or nothing), C({kernel})
    and C({kernel_version}) (without the machine).
positional: plan, host
extends_documentation_fragment: [torchyard.gpu.internal]
options:
  _input: {description: The rules of the role cuda_toolkit., type: list, elements: dict, required: true}
  plan: {description: The host's C(torchyard_plan)., type: dict, required: true}
  host: {description: What inspection found., type: dict, required: true}
  update: {description: The update of the planned CUDA release. Empty means the newest., type: str, required: true}
  branch: {description: The driver's branch. 0 leaves it to the plan., type: int, required: true}
  installed: {description: cuDNN's installed packages., type: list, elements: dict, required: true}
"""

RETURN = r"""
_value:
  description: The fields of C(CudaPackages) in this filter's source.
  type: dict
"""

from typing import Any, Callable, Mapping, Sequence, TypedDict

from ..module_utils.host.model import Host
from ..plugin_utils.model.plan import DriverBranches, Plan
from ..plugin_utils.planner.system_rows import Rows, filled, merged
from ..plugin_utils.planner.versions import series, shortened


class CudaPackages(TypedDict):
    release: str  # as nvcc names it
    key: dict[str, str] | None
    toolkit: list[str]
    cudnn_patterns: list[str]  # all that the planned cuDNN is published as, for any CUDA
    cudnn: list[str]  # those to install, with their version
    cudnn_of_other_cuda: list[str]  # the installed packages that have the same files
    other_cudnn: list[str]  # the installed versions that these would replace
    driver: dict[str, Any]  # the options of the module nvidia_driver_info
    wrong_branch: str | None  # why the branch that is asked for cannot work
    kernel_headers: list[str]
    nvlink5: list[str]  # what such a board needs besides Fabric Manager
    nvlink5_if_available: list[str]


def cuda_packages(
    rules: Rows, plan: Plan, host: Host, update: str, branch: int, installed: Sequence[Mapping[str, str]]
) -> CudaPackages:
    branch = int(branch)  # an inventory may give it as text
    cuda, cudnn = plan["cuda"] or "", plan["cudnn"] or ""
    names = {
        "release": series(cuda).replace(".", "-"),
        "major": shortened(cuda, 1),
        "update": f"={update}" if update else "",
        "kernel": host["kernel"],
        "kernel_version": host["kernel"].removesuffix(f".{plan['machine']}"),
    }
    found = filled(merged(rules, plan["os"]["labels"], cudnn), names, plan)
    for_any_cuda = filled(merged(rules, plan["os"]["labels"], cudnn), {**names, "major": "*"}, plan)

    run, build = found.get("cudnn_run", []), found.get("cudnn_build", [])
    # Headers that are already there must move with the library.
    present = {package["name"] for package in installed}
    wanted = run + [name for name in build if plan["needs_headers"] or name in present]
    rivals = sorted(name for name in present if name.partition("-cuda-")[2] not in ("", names["major"]))
    # A package's version has four numbers, then a hyphen.
    version = cudnn + ("-" if cudnn.count(".") == 3 else ".")

    fitting = plan["driver_branches"]
    if fitting is None:
        raise ValueError("This plan is not for CUDA.")
    driver = {
        "driver": plan["driver"],
        "flavour": plan["driver_flavour"],
        "oldest": branch or fitting["oldest"],
        "usual": branch or fitting["usual"],
        "newest": branch or fitting["newest"],
        "kernel": host["kernel"],
        "nvswitch": plan["nvswitch"],
    }
    return CudaPackages(
        release=series(cuda),
        key=found.get("key"),
        toolkit=found["build" if plan["needs_headers"] else "run"],
        cudnn_patterns=for_any_cuda.get("cudnn_run", []) + for_any_cuda.get("cudnn_build", []),
        cudnn=[f"{name}={version}{found['cudnn_suffix']}" for name in wanted],
        cudnn_of_other_cuda=rivals,
        other_cudnn=[
            one["version"] for one in installed if one["name"] in rivals or not one["version"].startswith(version)
        ],
        driver={name: value for name, value in driver.items() if value is not None},
        wrong_branch=_wrong_branch(branch, fitting, cuda) if branch and plan["driver"] else None,
        kernel_headers=found.get("kernel_headers", []) if plan["driver"] else [],
        nvlink5=found.get("nvlink5", []),
        nvlink5_if_available=found.get("nvlink5_if_available", []),
    )


def _wrong_branch(branch: int, fitting: DriverBranches, cuda: str) -> str | None:
    cards, remedy = (
        ", ".join(fitting["cards"]),
        f"Set cuda_toolkit_driver_branch to {fitting['usual']}, or leave it out.",
    )
    if branch > (fitting["newest"] or branch):
        return f"Driver branch {branch} does not drive {cards}. {remedy}"
    if branch < fitting["oldest"]:
        return f"Driver branch {branch} is too old: CUDA {cuda} on {cards} needs {fitting['oldest']}. {remedy}"
    return None


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {"cuda_packages": cuda_packages}
