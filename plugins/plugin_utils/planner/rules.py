# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judge a choice of versions: what is known to fail is refused, what is unknown or unconfirmed gets a warning."""

from __future__ import annotations

from typing import Iterator, Mapping

from . import catalogue, conda
from .cards import capability, is_left_behind, toolkit_lacks
from .choice import AMD_FORK, UPSTREAM, Choice, gcc_range, last_cudnn, same_repository
from .criteria import TOOLKITS, Criteria
from .findings import (
    BUILD_ROLES,
    CUDA_ROLES,
    ROCM_ROLES,
    TOOLKIT_ROLES,
    VISION_ROLES,
    Finding,
    firm_refusal,
    refusal,
    warning,
)
from .limits import past_limits
from .versions import above, agrees, below, series, version_in_ref


def judge(criteria: Criteria, choice: Choice) -> list[Finding]:
    findings = [*_vision(criteria, choice), *_python(criteria, choice), *judge_compiler(criteria, choice)]
    if criteria.compiles_torch:
        findings += _torch(criteria, choice)
    findings += judge_toolkit(criteria, choice)
    return findings + past_limits(criteria, choice) if criteria.heeds_limits else findings


def judge_toolkit(criteria: Criteria, choice: Choice) -> list[Finding]:
    version, of_vendor = choice.pair.toolkit, _rocm if criteria.backend == "rocm" else _cuda
    return [*_toolkit(criteria, choice, version), *of_vendor(criteria, choice, version)] if version else []


def _span(limits: Mapping[str, str]) -> str:
    return f"{limits['min']} to {limits['max']}" if "max" in limits else f"{limits['min']} or newer"


def _torch_needs(torch: str, name: str, version: str, limits: Mapping[str, str], *blames: str) -> Iterator[Finding]:
    """A series without a row borrows an older one's limits, of which only the floor is sure to hold."""
    too_old, too_new = below(version, limits["min"]), above(version, limits.get("max"))
    if too_old or too_new:
        text = f"torch {torch} needs {name} {_span(limits)}, not {version}."
        sure = too_old or catalogue.knows_series("torch", torch)
        yield refusal(text, BUILD_ROLES, *blames, "torch") if sure else warning(f"By the nearest known rules, {text}")


def _unknown(component: str, name: str, version: str) -> Iterator[Finding]:
    known = catalogue.RELEASES[component]
    if above(version, known[-1]):
        yield warning(f"{name} {version} is newer than the compatibility data, so the rules for {known[-1]} apply.")
    elif version not in known:
        yield warning(f"{name} {version} is not in the compatibility data, so the rules for the nearest release apply.")


def _torch(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    torch, oldest = choice.pair.torch, catalogue.RELEASES["torch"][0]
    if below(torch, oldest):
        yield refusal(f"torch {torch} is older than {oldest}, the oldest that can be built.", BUILD_ROLES, "torch")
    yield from _unknown("torch", "torch", torch)
    if above(torch, criteria.system.row.newest_torch):
        yield warning(
            f"torch {torch} is unconfirmed on {criteria.system.title}, whose glibc current wheels have left behind."
        )
    in_ref = version_in_ref(criteria.torch_ref)
    if not agrees(torch, in_ref):
        yield refusal(f"torchyard_torch_ref is {criteria.torch_ref}, which is not torch {torch}.", BUILD_ROLES, "torch")
    has_branch = "fork" in catalogue.torch_row(torch).rocm and catalogue.knows_series("torch", torch)
    if same_repository(choice.torch_repo, AMD_FORK) and not (criteria.torch_ref or has_branch):
        yield warning(
            f"AMD's fork is not known to have the branch {choice.torch_ref}. "
            f'If it has not, set torchyard_torch_ref, such as "{series(torch)}".'
        )


def _vision(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    if not agrees(choice.vision, version_in_ref(criteria.vision_ref)):
        text = f"torchyard_vision_ref is {criteria.vision_ref}, which is not torchvision {choice.vision}."
        yield refusal(text, VISION_ROLES, "vision")
    torch, paired = choice.pair.torch, catalogue.vision_for(choice.pair.torch)
    if catalogue.is_stable_pair(torch, choice.vision):
        yield from _unknown("vision", "torchvision", choice.vision) if paired != choice.vision else ()
    elif paired and paired != choice.vision:
        text = f"torch {torch} goes with torchvision {paired}, not {choice.vision}."
        sure = series(paired) != series(choice.vision) and catalogue.knows_series("torch", torch)
        yield refusal(text, VISION_ROLES, "vision") if sure else warning(text)


def _python(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    torch, limits = choice.pair.torch, criteria.torch_row(choice.pair.torch).python
    newest = catalogue.RELEASES["python"][-1]
    if above(choice.python, newest) and limits["max"] == newest:
        yield warning(f"Python {choice.python} is newer than the compatibility data, which ends at {newest}.")
    elif criteria.compiles_torch:
        yield from _torch_needs(torch, "Python", choice.python, limits, "python")
    if choice.python == limits.get("experimental"):
        yield warning(f"Python {choice.python} is experimental with torch {torch} and torchvision {choice.vision}.")


def judge_compiler(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    (family, major), pair, roles = choice.compiler, choice.pair, BUILD_ROLES | {"toolchain"}
    offer = criteria.system.row.gcc if family == "gcc" else criteria.system.row.clang
    if criteria.may_install and choice.toolkit_source != "conda" and offer and major not in offer["packaged"]:
        packaged = ", ".join(map(str, offer["packaged"]))
        yield warning(f"{criteria.system.title} is not known to package {family} {major}, only {packaged}.")
    if family == "gcc":
        oldest, newest = gcc_range(pair)
        if major < catalogue.torch_row(pair.torch).gcc["min"]:
            yield refusal(f"torch {pair.torch} needs gcc {oldest} or newer, not {major}.", roles, "compiler", "torch")
        elif major < oldest:
            yield warning(f"torch {pair.torch} with gcc {major} is unconfirmed; gcc {oldest} or newer is advised.")
        elif major > newest:
            by_torch = newest == catalogue.torch_row(pair.torch).gcc.get("max")
            limiter, blame = (f"torch {pair.torch}", "torch") if by_torch else (f"CUDA {pair.toolkit}", "toolkit")
            yield refusal(f"{limiter} needs gcc {newest} or older, not {major}.", roles, "compiler", blame)


def _toolkit(criteria: Criteria, choice: Choice, version: str) -> Iterator[Finding]:
    name, torch = TOOLKITS[criteria.backend], choice.pair.torch
    yield from _unknown(criteria.backend, name, version)
    if criteria.installs and not choice.install and (choice.toolkit_source == "installed" or not criteria.may_install):
        present = ", ".join(f"{install.version} in {install.path}" for install in criteria.installs)
        setting = "torchyard_toolkit" if criteria.may_install else "torchyard_system_packages"
        text = f"{name} {version} is not installed, and {setting} rules out installing it; the host has {present}."
        yield firm_refusal(text, TOOLKIT_ROLES | BUILD_ROLES, "toolkit")
    if not criteria.compiles_torch:
        return
    row = criteria.torch_row(torch)
    limits = row.rocm if criteria.backend == "rocm" else row.cuda
    clashes = list(_torch_needs(torch, name, version, limits, "toolkit"))
    yield from clashes
    from_upstream = same_repository(choice.torch_repo, UPSTREAM)
    if from_upstream and not below(version, limits.get("upstream_fails_from", "999")):
        yield refusal(
            f"Upstream's torch {torch} does not compile with ROCm {version}; "
            f"release/{series(torch)} of {AMD_FORK} does.",
            BUILD_ROLES,
            "torch_source",
        )
    elif not clashes and series(version) not in [
        *limits["upstream"],
        *([] if from_upstream else limits.get("fork", [])),
    ]:
        yield warning(f"torch {torch} with {name} {version} is unconfirmed.")


def _rocm(criteria: Criteria, choice: Choice, version: str) -> Iterator[Finding]:
    row, system, install = catalogue.rocm_row(version), criteria.system, choice.install
    if below(version, catalogue.RELEASES["rocm"][0]):
        yield refusal(f"ROCm {version} is older than any that can be installed.", ROCM_ROLES | BUILD_ROLES, "toolkit")
    elif choice.toolkit_source == "vendor" and system.base not in row.systems:
        if install or system.base in row.unconfirmed_systems:
            yield warning(f"ROCm {version} on {system.title} is unconfirmed.")
        else:
            yield refusal(f"AMD has no ROCm {version} for {system.title}.", ROCM_ROLES | BUILD_ROLES, "toolkit")
    elif choice.toolkit_source == "distribution" and below(version, "6.0") and criteria.compiles_torch:
        yield warning(f"{system.title}'s own ROCm {version} lacks libraries that torch needs, such as MIOpen.")

    # A toolkit that is left alone answers for itself; the roles complete any other.
    present = install.archs if install and choice.toolkit_source != "vendor" else ()
    if choice.toolkit_source == "distribution" and not present and version == system.row.own_rocm:
        present = tuple(system.row.own_rocm_archs)
    if not criteria.archs and not row.archs:
        yield warning(f"Which GPUs ROCm {version} serves is unconfirmed.")
    for arch in criteria.archs if criteria.compiles_torch else ():
        if arch in (present or row.archs):
            continue
        lack = toolkit_lacks("rocm", version, arch)
        if present:
            lack = f"ROCm {version} in {install.path if install else system.title} has no working kernels for {arch}"
        elif lack and not (criteria.toolkit or install) and is_left_behind("rocm", version, arch):
            lack = lack.replace(f"ROCm {version}", "Today's ROCm", 1)  # nobody asked for this version
        if lack:
            yield refusal(f"{lack}.", BUILD_ROLES | {"rocm_packages"}, "toolkit")
        else:
            yield warning(f"{arch} with ROCm {version} is unconfirmed.")


def _cuda(criteria: Criteria, choice: Choice, version: str) -> Iterator[Finding]:
    system, roles = criteria.system, CUDA_ROLES | BUILD_ROLES
    if choice.toolkit_source == "vendor" and (criteria.oldest_cuda is None or below(version, criteria.oldest_cuda)):
        yield warning(f"NVIDIA's repository for {system.title} is not known to hold CUDA {version}.")
    if choice.toolkit_source == "conda":
        yield from conda.judge_versions(choice, version, system)
    for arch in criteria.archs:
        if capability(arch) is None:
            yield warning(f"Compute capability {arch} is not in the compatibility data.")
        elif lack := toolkit_lacks("cuda", version, arch):
            yield refusal(f"{lack}.", roles, "toolkit")
    floor = catalogue.cuda_row(version).driver
    if criteria.fixed_driver and below(criteria.fixed_driver, floor):
        yield refusal(
            f"CUDA {version} needs NVIDIA driver {floor} or newer, and the host has {criteria.fixed_driver}; "
            f"{criteria.driver_remedy}.",
            CUDA_ROLES | {"deploy"},
            "toolkit",
        )
    if criteria.compiles_torch:
        yield from _cudnn(criteria, choice)


def _cudnn(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    cudnn, torch, limit = choice.cudnn, choice.pair.torch, last_cudnn(criteria.archs)
    if cudnn is None:
        yield warning(f"No cuDNN was found with CUDA {choice.pair.toolkit}, so torch's convolutions will be slow.")
        return
    if not agrees(cudnn, criteria.cudnn):
        yield warning(f"cuDNN {criteria.cudnn} is asked for, but the toolkit is left alone and has {cudnn}.")
    yield from _torch_needs(torch, "cuDNN", cudnn, catalogue.torch_row(torch).cudnn, "cudnn")
    if limit and above(cudnn, limit[0]):
        text = f"cuDNN {cudnn} does not run on compute capability {limit[1]}, which needs {limit[0]} or older."
        yield refusal(text, CUDA_ROLES | BUILD_ROLES, "cudnn")
