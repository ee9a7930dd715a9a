# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Rough costs of a build, rounded from published figures and the project's own builds."""

from __future__ import annotations

from typing import NamedTuple

from ..model.plan import Origin, UnkeyedPlan, extensions, torch_origin
from .versions import below


class Sizes(NamedTuple):
    memory_per_job_mb: int
    build_gb: float
    release_gb: float
    source_download_gb: float
    cpu_hours: float
    cpu_hours_per_target: float
    release_download_gb: float = 0.2

    @property
    def install_gb(self) -> float:
        """The wheels lie beside the release while it is installed."""
        return self.release_gb + self.release_download_gb

    @property
    def extension_gb(self) -> float:
        """Each extension's build environment holds a torch of its own."""
        return _EXTENSION_TREE_GB + self.release_gb


MACHINE = "the cores of a recent server"
TORCH = {
    "cpu": Sizes(2048, 10, 1.5, 3, 6, 0),
    "rocm": Sizes(3072, 20, 3, 3.5, 7, 8),
    "cuda": Sizes(5120, 20, 3, 3.5, 7, 4),
}
# The compiler of ROCm before 3.5 takes more than clang does.
TORCH_WITH_HCC = TORCH["rocm"]._replace(memory_per_job_mb=5120)
VISION_ALONE = Sizes(1536, 1, 0.2, 0.1, 0.1, 0.1)
# These bring their GPU libraries with them. The engine's disk, which holds an image, is checked before the pull.
PREBUILT = {"cpu": Sizes(1, 0, 1.5, 0, 0, 0), "rocm": Sizes(1, 0, 13, 0, 0, 0, 4), "cuda": Sizes(1, 0, 7, 0, 0, 0, 4)}
CONTAINER = Sizes(1, 0, 27, 0, 0, 0, 10)
_EXTENSION_TREE_GB = 1
# Download and installed size in GB.
TOOLKIT = {"rocm": (4.0, 22.0), "cuda": (4.0, 9.0)}
CONDA_TOOLKIT = (2.2, 5.5)
INNER_SYSTEM_GB = 2


def for_build(origin: Origin, backend: str, toolkit: str | None) -> Sizes:
    others = {"interpreter": VISION_ALONE, "index": PREBUILT[backend], "image": CONTAINER}
    uses_hcc = backend == "rocm" and toolkit and below(toolkit, "3.5")
    return others.get(origin, TORCH_WITH_HCC if uses_hcc else TORCH[backend])


def of_core(plan: UnkeyedPlan) -> Sizes:
    return for_build(torch_origin(plan), plan["backend"], plan["rocm"])


def of(plan: UnkeyedPlan) -> Sizes:
    usual = of_core(plan)
    return usual._replace(build_gb=usual.build_gb + len(extensions(plan)) * usual.extension_gb)
