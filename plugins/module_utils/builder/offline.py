# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What torch's build downloads by itself, for a builder that gets its sources from the controller."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Mapping

from ..mirrors import mirrored
from ..redact import without_credentials
from ..system import read_text
from .commands import Commands
from .downloads import web_mirrors
from .model import BuildError

_NCCL_REPOSITORY = "https://github.com/NVIDIA/nccl.git"
_NCCL = "third_party/nccl"
_SIX = "third_party/NNPACK/cmake/DownloadSix.cmake"
_AOTRITON_RELEASES = "https://github.com/ROCm/aotriton/releases/"
_OFF = ("0", "OFF", "NO", "FALSE", "N")
# NNPACK configures this as a project of its own. six only runs its assembler, so any version gives the same code.
_COPY_SIX = """cmake_minimum_required(VERSION 3.5)
project(six NONE)
file(COPY [==[{module}]==] DESTINATION "${{CONFU_DEPENDENCIES_SOURCE_DIR}}/six")
"""
_ASK_SERVER = """file(DOWNLOAD "$ENV{ADDRESS}" "$ENV{TMPDIR}/page" TIMEOUT 60 STATUS status)
message(STATUS "${status}")
"""
_ANSWERED = re.compile(r"-- (0|22);")  # 22 is any status of HTTP: only CMake knows the name of the file


def nccl_pins(env: Mapping[str, str]) -> list[str]:
    """Return the files that can name the NCCL of a build with these variables, in torch's order; none without NCCL."""
    if _is_off(env, "USE_NCCL") or _is_off(env, "USE_DISTRIBUTED") or not _is_on(env, "USE_CUDA"):
        return []
    if _is_on(env, "USE_SYSTEM_NCCL"):
        return []
    cuda = re.sub(r"\D", "", env.get("DESIRED_CUDA") or env.get("CUDA_VERSION", ""))
    return [*(f"nccl-cu{old}.txt" for old in ("126", "11") if cuda.startswith(old)), "nccl.txt", "nccl-cu12.txt"]


def fetch_nccl(commands: Commands, tree: Path, pins: list[str]) -> None:
    """From 2.7, NCCL is no submodule. torch clones it, unless its directory is there."""
    tags = (read_text(tree / ".ci/docker/ci_commit_pins" / pin).strip() for pin in pins)
    if (tag := next(filter(None, tags), None)) and not (tree / _NCCL).exists():
        commands.run(["git", "clone", "--depth=1", f"--branch={tag}", "--", _NCCL_REPOSITORY, _NCCL], cwd=tree)


def settle(commands: Commands, tree: Path, python: str, mirrors: Mapping[str, str]) -> None:
    """Leave a fresh tree nothing to download that the builder cannot get, or stop before the compile."""
    if (tree / _SIX).is_file() and (module := commands.read([python, "-c", "import six; print(six.__file__)"])):
        (tree / _SIX).write_text(_COPY_SIX.format(module=module.strip()), encoding="utf-8")
    _settle_nccl(commands, tree)
    if _downloads_aotriton(commands.env, tree):
        _reach_aotriton(commands, mirrored(_AOTRITON_RELEASES, web_mirrors(mirrors)))


def _settle_nccl(commands: Commands, tree: Path) -> None:
    pins = nccl_pins(commands.env)
    try:
        fetch_nccl(commands, tree, pins)  # the controller's archive has it, but the user's own source may not
    except BuildError as error:
        raise BuildError(
            f"The source has no {_NCCL}, and the builder cannot fetch it. Clone {_NCCL_REPOSITORY} there, at the tag "
            "that .ci/docker/ci_commit_pins names, or set USE_SYSTEM_NCCL: 1 or USE_NCCL: 0 in torchyard_build_env."
        ) from error
    if not pins and any(tree.glob(".ci/docker/ci_commit_pins/nccl*.txt")):
        (tree / _NCCL).mkdir(parents=True, exist_ok=True)  # some versions clone it even for a build without it


def needs_aotriton(env: Mapping[str, str]) -> bool:
    """Tell whether these build variables leave a torch for ROCm to download its attention kernels."""
    without = _is_off(env, "USE_FLASH_ATTENTION") and _is_off(env, "USE_MEM_EFF_ATTENTION")
    from_elsewhere = any("AOTRITON" in name for name in env)
    return not (without or from_elsewhere)


def _downloads_aotriton(env: Mapping[str, str], tree: Path) -> bool:
    wanted = _is_on(env, "USE_ROCM") and needs_aotriton(env)
    return wanted and "github.com/ROCm/aotriton" in read_text(tree / "cmake/External/aotriton.cmake")


def _reach_aotriton(commands: Commands, address: str) -> None:
    """Its archives depend on what configure finds on the builder, so the controller cannot choose them."""
    if not address.startswith("http"):
        return
    script = Path(commands.env["TMPDIR"], "ask.cmake")
    script.write_text(_ASK_SERVER, encoding="ascii")
    address = without_credentials(address)
    if not _ANSWERED.match(commands.read(["cmake", "-P", str(script)], {"ADDRESS": address})):
        raise BuildError(
            f"torch downloads AOTriton from {address}, which does not answer the builder, and the controller cannot "
            "send it. Name a mirror in torchyard_mirrors. Or, in torchyard_build_env, name a copy on the builder in "
            "AOTRITON_INSTALLED_PREFIX, or set USE_FLASH_ATTENTION and USE_MEM_EFF_ATTENTION to 0."
        )


def _is_on(env: Mapping[str, str], name: str) -> bool:
    return bool(env.get(name)) and not _is_off(env, name)


def _is_off(env: Mapping[str, str], name: str) -> bool:
    return env.get(name, "").upper() in _OFF
