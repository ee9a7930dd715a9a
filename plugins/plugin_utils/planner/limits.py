# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judge a source build by data/limits.yml."""

from __future__ import annotations

import re
from typing import Iterable, Iterator

from . import catalogue
from .catalogue import LIMITS
from .choice import AMD_FORK, Choice, same_repository
from .criteria import Criteria
from .findings import BUILD_ROLES, ROCM_ROLES, Finding, refusal, warning
from .systems import example_of
from .versions import above, below


def past_limits(criteria: Criteria, choice: Choice) -> list[Finding]:
    of_torch = [*_capabilities(criteria, choice)]
    if criteria.compiles_torch:
        of_torch += [*_newest_cuda(choice), *_oldest_rocm(choice), *_newest_gcc(choice)]
        of_torch += _composable_kernel(criteria, choice)
    if criteria.changes_torch:
        of_torch = [warning(f"{found.text} Your changes to its source may fix that.") for found in of_torch]
    rocm = choice.pair.toolkit if criteria.backend == "rocm" else None
    return [*of_torch, *_glibc(criteria, choice), *_next_system(criteria, choice), *unsteady(criteria.archs, rocm)]


def unsteady(archs: Iterable[str], rocm: str | None) -> Iterator[Finding]:
    """Warn of the targets that this ROCm has kernels for, but does not run well."""
    for arch in archs:
        if rocm and below(rocm, oldest := LIMITS.oldest_rocm.get(arch)):
            yield warning(f"{arch} with ROCm {rocm} is reported to crash. It needs ROCm {oldest} or newer.")


def stand_in(arch: str, torch: str) -> str | None:
    """Return the target to compile for, if this torch does not know the card's own."""
    return LIMITS.capability_stand_ins.get(arch) if below(torch, LIMITS.capability_since.get(arch)) else None


def _capabilities(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    torch = choice.pair.torch
    for arch in criteria.archs:
        since = LIMITS.capability_since.get(stand_in(arch, torch) or arch)
        if below(torch, since):
            yield refusal(
                f"torch {torch} does not know compute capability {arch}, so torchvision would not compile. "
                f"It takes torch {since} or newer.",
                BUILD_ROLES,
                "torch",
            )
        elif since is None and re.fullmatch(r"[\d.]+[af]", arch) and catalogue.knows_series("torch", torch):
            yield refusal(
                f"torch {torch} does not know the target {arch}, so torchvision would not compile. "
                f"Write {arch[:-1]} in torchyard_archs.",
                BUILD_ROLES,
            )


def _newest_cuda(choice: Choice) -> Iterator[Finding]:
    backend, cuda, torch = choice.pair
    newest = catalogue.up_to(torch, LIMITS.newest_cuda)
    if backend == "cuda" and cuda and above(cuda, newest) and "max" not in catalogue.torch_row(torch).cuda:
        yield refusal(f"torch {torch} needs CUDA {newest} or older, not {cuda}.", BUILD_ROLES, "toolkit", "torch")


def _oldest_rocm(choice: Choice) -> Iterator[Finding]:
    """A distribution mixes the parts of several releases, so its number says too little."""
    backend, rocm, torch = choice.pair
    oldest = catalogue.from_on(torch, LIMITS.oldest_rocm_for_torch)
    if backend != "rocm" or not rocm or choice.is_from_distribution:
        return
    if below(rocm, oldest) and not below(rocm, catalogue.torch_row(torch).rocm["min"]):  # the row refuses the rest
        yield refusal(f"torch {torch} needs ROCm {oldest} or newer, not {rocm}.", BUILD_ROLES, "toolkit", "torch")


def _newest_gcc(choice: Choice) -> Iterator[Finding]:
    (family, major), torch = choice.compiler, choice.pair.torch
    newest = catalogue.up_to(torch, LIMITS.newest_gcc)
    if family == "gcc" and newest and major > newest and "max" not in catalogue.torch_row(torch).gcc:
        text = f"torch {torch} needs gcc {newest} or older, not {major}."
        yield refusal(text, BUILD_ROLES, "compiler", "torch")


def _composable_kernel(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    torch, limits = choice.pair.torch, LIMITS.composable_kernel
    has_switch = not below(torch, limits["switch_since"])
    if below(torch, limits["since"]) or (has_switch and criteria.without_composable_kernel):
        return
    line = "fork" if same_repository(choice.torch_repo, AMD_FORK) else "upstream"
    lacking = [arch for row in limits["lacks"] if not above(torch, row[line]) for arch in row["archs"]]
    if archs := ", ".join(arch for arch in criteria.archs if arch in lacking):
        way_round = " To build without it, add USE_ROCM_CK_GEMM: 0 to torchyard_build_env." if has_switch else ""
        text = f"The Composable Kernel in torch {torch} does not compile for {archs}.{way_round}"
        yield refusal(text, BUILD_ROLES, "torch")


def _glibc(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    cuda, system = choice.pair.toolkit, criteria.system
    oldest = catalogue.from_on(system.glibc, LIMITS.oldest_cuda_for_glibc)
    # A distribution patches the headers in its own packages, and conda's compiler brings an older glibc.
    is_spared = choice.is_from_distribution or choice.toolkit_source == "conda"
    if criteria.backend == "cuda" and cuda and below(cuda, oldest) and not is_spared:
        yield refusal(
            f"CUDA {cuda} does not compile against the glibc of {system.title}, which needs CUDA {oldest} or newer.",
            BUILD_ROLES,
            "toolkit",
        )


def _next_system(criteria: Criteria, choice: Choice) -> Iterator[Finding]:
    """An interim Ubuntu may have dropped already what the next long-term release lacks, such as libxml2.so.2."""
    rocm, system = choice.pair.toolkit, criteria.system
    if criteria.backend != "rocm" or not rocm or not system.next_base or choice.toolkit_source != "vendor":
        return
    row = catalogue.rocm_row(rocm)
    served = [*row.systems, *row.unconfirmed_systems]
    if system.base in served and system.next_base not in served:
        text = (
            f"AMD has no ROCm {rocm} for {example_of(system.next_base).title}, and the same limits apply to "
            f"{system.title}."
        )
        yield warning(text) if choice.install else refusal(text, ROCM_ROLES | BUILD_ROLES, "toolkit")
