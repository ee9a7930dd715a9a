# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Judge a torch that is built already, as a wheel or in an image, by the host's cards and driver."""

from __future__ import annotations

from typing import Iterator, NamedTuple

from . import catalogue
from .cards import code_for, toolkit_lacks
from .choice import last_cudnn
from .criteria import Criteria
from .findings import DEPLOY_ROLES, Finding, RefusedError, refusal, warning
from .limits import unsteady
from .versions import above, below, numbers


class Built(NamedTuple):
    """What is not known of it is empty."""

    title: str
    toolkit: str | None
    targets: tuple[str, ...] = ()
    is_open: bool = False  # it may hold more targets
    blas_targets: tuple[str, ...] = ()  # of the rocBLAS that it brings
    cudnn: str | None = None


class NoRouteError(RefusedError):
    """The method cannot be planned at all, and another may."""


def misfit(text: str) -> Finding:
    """A refusal that other versions or another method may cure."""
    return refusal(text, DEPLOY_ROLES, "toolkit", "torch")


def judge_cards(criteria: Criteria, built: Built) -> Iterator[Finding]:
    for arch in criteria.archs:
        yield from _judge_card(criteria.backend, arch, built)
    yield from unsteady(criteria.archs, built.toolkit if criteria.backend == "rocm" else None)


def judge_driver(criteria: Criteria, built: Built) -> Iterator[Finding]:
    floor = catalogue.cuda_row(built.toolkit).driver if criteria.backend == "cuda" and built.toolkit else None
    if criteria.fixed_driver and below(criteria.fixed_driver, floor):
        yield misfit(
            f"{built.title} has CUDA {built.toolkit}, which needs NVIDIA driver {floor} or newer, and the host has "
            f"{criteria.fixed_driver}; {criteria.driver_remedy}."
        )


def _judge_card(backend: str, arch: str, built: Built) -> Iterator[Finding]:
    code, cudnn_limit = code_for(arch, built.targets), last_cudnn((arch,))
    lack = toolkit_lacks(backend, built.toolkit, arch) if built.toolkit else None
    if built.targets and not code and not built.is_open:
        held = ", ".join(sorted(built.targets, key=lambda target: (numbers(target), len(target), target)))
        yield misfit(f"{built.title} has no code for {arch}, only for {held}.")
    elif built.blas_targets and not code_for(arch, built.blas_targets):
        yield misfit(f"{built.title} brings a rocBLAS that has no code for {arch}.")
    elif lack and built.blas_targets:
        yield warning(f"{built.title} brings kernels of its own for {arch}, which are unconfirmed: {lack}.")
    elif lack:
        yield misfit(f"{built.title} cannot serve the card: {lack}.")
    elif built.cudnn and cudnn_limit and above(built.cudnn, cudnn_limit[0]):
        yield misfit(f"{built.title} brings cuDNN {built.cudnn}, and {arch} needs {cudnn_limit[0]} or older.")
    elif code and "+PTX" in code:
        yield warning(f"{built.title} has only PTX for {arch}, which the driver must compile at first use.")
    elif built.is_open and not code:
        yield warning(f"{built.title} is not known to hold code for {arch}.")
