# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The part of a plan that says how to compile."""

from __future__ import annotations

from ...module_utils.cxx_flags import cxx_flags
from ..settings.model import Settings
from . import catalogue, sizes
from .choice import Choice
from .methods import COMPILES_TORCH
from .model import Build
from .versions import above, series

_EVERY_BUILD_NEEDS = (
    "wheel",
    "ninja",
    "numpy",
    "packaging",
    "pillow",
    "pyyaml",
    "requests",
    "six",
    "typing_extensions",
)
_GPU_LIBRARIES = {
    "cpu": {},
    "rocm": {"torch": "torch/lib/libtorch_hip*.so", "vision": "torchvision/_C*.so"},
    "cuda": {"torch": "torch/lib/libtorch_cuda*.so", "vision": "torchvision/_C*.so"},
}
_FIRST_CLANG_WITH_NEW_NAMES = 18


def build_of(choice: Choice, archs: list[str], settings: Settings) -> Build:
    pair, row = choice.pair, catalogue.torch_row(choice.pair.torch)
    compiles_torch, known_torch = settings["method"] in COMPILES_TORCH, catalogue.knows_series("torch", pair.torch)
    if compiles_torch:
        requirements = [*row.requirements, *_EVERY_BUILD_NEEDS]
    else:
        # Through 0.25, torchvision's setup.py imports pkg_resources, which setuptools 82 dropped.
        requirements = ["setuptools" if above(choice.vision, "0.25") else "setuptools<82", "wheel", "numpy", "ninja"]
    if pair.backend == "cuda":
        label = [f"cu{pair.toolkit}".replace(".", ""), *(f"sm{arch}".replace(".", "") for arch in archs)]
    else:
        label = [f"rocm{series(pair.toolkit)}", *archs] if pair.toolkit else ["cpu"]
    return {
        "env": _with_gccs_names(choice, {**(row.build_env if compiles_torch else {}), **settings["build_env"]}),
        "requirements": [*requirements, *row.constraints, *settings["build_requirements"]],
        "packages": settings["build_packages"],
        "blas_packages": settings["blas_packages"],
        "constraints": row.constraints,
        "frontend": row.frontend if compiles_torch else "setup_py",
        "gpu_libraries": _GPU_LIBRARIES[pair.backend],
        "memory_per_job_mb": sizes.for_build(settings["method"], pair.backend).memory_per_job_mb,
        "cmake_patches": compiles_torch and pair.backend == "rocm" and row.cmake_patches and known_torch,
        "label": ".".join([*label, *filter(None, [settings["build_label"]])]),
    }


def _with_gccs_names(choice: Choice, env: dict[str, str]) -> dict[str, str]:
    """Newer clang names some templates its own way. GPU code keeps to gcc's, and the two would not link."""
    family, major = choice.compiler
    differs = choice.pair.backend != "cpu" and family == "clang" and major >= _FIRST_CLANG_WITH_NEW_NAMES
    if not differs or "-fclang-abi-compat" in cxx_flags(env):
        return env
    return {**env, "CXXFLAGS": cxx_flags(env, "-fclang-abi-compat=17")}
