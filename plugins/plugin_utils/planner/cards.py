# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What a card needs of a toolkit and of compiled code, wherever torch comes from."""

from __future__ import annotations

import re
from typing import Iterable

from . import catalogue
from .versions import above, below, numbers

# The cards that run code for one of LLVM's generic targets.
_GENERIC = {
    "gfx9-generic": "gfx90[02469c]",
    "gfx9-4-generic": "gfx942|gfx950",
    "gfx10-1-generic": "gfx101.",
    "gfx10-3-generic": "gfx103.",
    "gfx11-generic": "gfx11[05].",
    "gfx12-generic": "gfx120.",
}


def capability(arch: str) -> catalogue.Capability | None:
    return catalogue.CAPABILITIES.get(arch) or catalogue.CAPABILITIES.get(arch.rstrip("af"))


def toolkit_lacks(backend: str, toolkit: str, arch: str) -> str | None:
    """Say why this ROCm or CUDA is known not to serve the target."""
    if backend == "cuda":
        limits = capability(arch)
        if limits is None or not (below(toolkit, limits.min) or above(toolkit, limits.max)):
            return None
        needed = f"{limits.min} or newer" if below(toolkit, limits.min) else f"{limits.max} or older"
        return f"CUDA {toolkit} does not support compute capability {arch}, which needs {needed}"
    row = catalogue.rocm_row(toolkit)
    if arch in row.archs + row.unconfirmed_archs or (arch not in catalogue.GFX and row is catalogue.ROCM[-1]):
        return None
    releases = [release for other in catalogue.ROCM if arch in other.archs for release in other.releases]
    others = f", which needs ROCm {releases[0]} to {releases[-1]}" if releases else ""
    return f"ROCm {toolkit} has no working kernels for {arch}{others}"


def is_left_behind(backend: str, toolkit: str, arch: str) -> bool:
    """Tell whether this toolkit has dropped a target that an older one served."""
    older = (release for release in catalogue.RELEASES[backend] if below(release, toolkit))
    return bool(toolkit_lacks(backend, toolkit, arch)) and not all(toolkit_lacks(backend, one, arch) for one in older)


def runs(code: str, arch: str) -> bool:
    """Tell whether a card runs code for that target, which may be spelt like 9.0a, 8.6+PTX or gfx11-generic."""
    if code.startswith("gfx") or arch.startswith("gfx"):
        return code == arch or bool(re.fullmatch(_GENERIC.get(code, ""), arch))
    built, own = numbers(code), numbers(arch)
    if code.partition("+")[0].endswith("a"):
        return built == own
    return built <= own and (built[:1] == own[:1] or code.endswith("+PTX"))


def code_for(arch: str, targets: Iterable[str]) -> str | None:
    """Return the target whose code the card would run. Machine code goes before PTX."""
    return min((code for code in targets if runs(code, arch)), key=lambda code: "+PTX" in code, default=None)
