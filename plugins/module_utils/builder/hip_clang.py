# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The clang that compiles HIP code, which is ROCm's own whatever compiles the rest."""

from __future__ import annotations

from pathlib import Path
from typing import Mapping

# torch hands CMake only variables of certain names, so these two fixes go into a file that it includes.
_WITH_CLANG_FOR_THE_HOST = r"""
# Or FindHIP has hipcc call the host's clang, past ROCm's and past the cache.
set(HIP_CXX_COMPILER "$ENV{HIP_CLANG_PATH}/clang++")

# torch passes HIP's -std=c++17 on to C files, among the last that it compiles. gcc warns of that, and clang refuses.
function(torchyard_keep_cxx_standard_from_c)
  if(TARGET torch_hip)
    get_property(options TARGET torch_hip PROPERTY INTERFACE_COMPILE_OPTIONS)
    list(TRANSFORM options REPLACE "^-std=.+" "$<$<COMPILE_LANGUAGE:CXX>:\\0>")
    set_property(TARGET torch_hip PROPERTY INTERFACE_COMPILE_OPTIONS ${options})
  endif()
endfunction()
if(NOT CMAKE_VERSION VERSION_LESS 3.19)
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL torchyard_keep_cxx_standard_from_c)
endif()
"""


def directory(env: Mapping[str, str]) -> Path | None:
    """Return None for the oldest ROCm, which compiles with HCC."""
    places = [env.get("HIP_CLANG_PATH"), *(f"{env['ROCM_PATH']}/{place}" for place in ("llvm/bin", "lib/llvm/bin"))]
    return next((Path(place) for place in places if place and any(Path(place).glob("clang++*"))), None)


def for_cmake(programs: Path, env: Mapping[str, str], script: Path) -> dict[str, str]:
    """Return the variables without which a ROCm build goes wrong when a clang compiles the host's code."""
    if "clang++" not in env["CXX"] or "CMAKE_PROJECT_INCLUDE" in env:
        return {}
    # Written only if it differs, or CMake would configure again.
    if not script.exists() or script.read_text(encoding="ascii", errors="replace") != _WITH_CLANG_FOR_THE_HOST:
        script.write_text(_WITH_CLANG_FOR_THE_HOST, encoding="ascii")
    return {"CMAKE_PROJECT_INCLUDE": str(script), "HIP_CLANG_PATH": str(programs)}
