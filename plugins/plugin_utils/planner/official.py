# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""PyTorch's own wheels: which there are, what they hold, and whom they serve."""

from __future__ import annotations

import re
from typing import Any, Iterator, Mapping

from .. import pypa
from . import catalogue
from .criteria import Criteria, toolkit_release
from .findings import Finding, warning
from .fit import Built, judge_cards, judge_driver, misfit
from .systems import System
from .versions import above, agrees, below, series

DATA = catalogue.load_yaml(catalogue.DATA / "official.yml")
NO_EXECUTABLE_STACK: str = DATA["executable_stack"]["glibc"]


def toolkit_of(tag: str) -> str | None:
    if found := re.fullmatch(r"cu([0-9]+)([0-9])", tag):
        return f"{found[1]}.{found[2]}"
    return toolkit_release("rocm", tag[4:]) if re.fullmatch(r"rocm[0-9]+(\.[0-9]+){1,2}", tag) else None


def tags_for(backend: str, torch: str) -> list[str]:
    """Return the indexes that have this release, newest toolkit first."""
    if torch not in catalogue.VISION_OF:
        return []
    listed = ["cpu", *catalogue.torch_row(torch).official_wheels]
    return [tag for tag in reversed(listed) if tag.startswith(backend[:2])]


def tags_meeting(criteria: Criteria, torch: str) -> Iterator[str]:
    """Return those for the toolkit that is asked for. A wheel for an older ROCm runs on a newer one."""
    for tag in tags_for(criteria.backend, torch):
        toolkit = toolkit_of(tag)
        older = criteria.backend == "rocm" and toolkit and not above(series(toolkit), criteria.toolkit)
        if not toolkit or older or agrees(toolkit, criteria.toolkit and series(criteria.toolkit)):
            yield tag


def wheel(backend: str, torch: str, toolkit: str | None) -> Built:
    if toolkit is None:
        return Built(f"The official torch {torch}", None)
    row = [row for row in DATA["targets"][backend] if _holds(row, torch=torch, toolkit=toolkit)][-1]
    name, cudnn = ("CUDA", _cudnn(torch, toolkit)) if backend == "cuda" else ("ROCm", None)
    title = f"The official torch {torch} for {name} {series(toolkit)}"
    return Built(title, toolkit, tuple(row["targets"]), row.get("open", False), cudnn=cudnn)


def judge_official(criteria: Criteria, torch: str, tag: str) -> Iterator[Finding]:
    built = wheel(criteria.backend, torch, toolkit_of(tag))
    yield from judge_cards(criteria, built)
    yield from judge_driver(criteria, built)
    if not below(torch, DATA["glibc"]["since_torch"]):
        yield from judge_glibc(criteria.system, built.title, DATA["glibc"]["needs"])
    if criteria.backend == "rocm" and built.toolkit and not below(criteria.system.glibc, NO_EXECUTABLE_STACK):
        limits = DATA["executable_stack"]
        if not above(built.toolkit, limits["fails_up_to_rocm"]):
            yield misfit(f"{built.title} {needs_executable_stack(criteria.system)}")
        elif not above(built.toolkit, limits["unconfirmed_up_to_rocm"]):
            yield warning(f"{built.title} may not load: the one before it {needs_executable_stack(criteria.system)}")


def judge_glibc(system: System, title: str, floor: str | None) -> Iterator[Finding]:
    if below(system.glibc, floor):
        yield misfit(f"{title} needs glibc {floor} or newer, and {system.title} has {system.glibc}.")


def needs_executable_stack(system: System) -> str:
    return f"needs an executable stack, which the glibc {system.glibc} of {system.title} does not allow for a library."


def _cudnn(torch: str, cuda: str) -> str | None:
    cudnn: str | None = catalogue.torch_row(torch).cuda["upstream"].get(cuda)
    return cudnn


def _holds(row: Mapping[str, Any], **versions: str) -> bool:
    return all(pypa.SpecifierSet(row.get(name, "")).contains(version) for name, version in versions.items())
