# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The clang that compiles HIP code, which is ROCm's own whatever compiles the rest."""

from __future__ import annotations

from pathlib import Path
from typing import Mapping


def directory(env: Mapping[str, str]) -> Path | None:
    """Return None for the oldest ROCm, which compiles with HCC."""
    places = [env.get("HIP_CLANG_PATH"), *(f"{env['ROCM_PATH']}/{place}" for place in ("llvm/bin", "lib/llvm/bin"))]
    return next((Path(place) for place in places if place and any(Path(place).glob("clang++*"))), None)


def for_cmake(programs: Path, env: Mapping[str, str], script: Path) -> dict[str, str]:
    """Given a clang for the host's code, FindHIP has hipcc call that one too, past ROCm's and past the cache."""
    if "clang++" not in env["CXX"] or "CMAKE_PROJECT_INCLUDE" in env:
        return {}
    # torch hands CMake only variables of certain names, and this one is not among them.
    text = 'set(HIP_CXX_COMPILER "$ENV{HIP_CLANG_PATH}/clang++")\n'
    if not script.exists():  # or CMake would configure again
        script.write_text(text, encoding="ascii")
    return {"CMAKE_PROJECT_INCLUDE": str(script), "HIP_CLANG_PATH": str(programs)}
