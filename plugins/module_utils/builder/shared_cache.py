# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Let builders take each other's objects, through ccache's remote storage."""

from __future__ import annotations

import base64
import os
import re
import shutil
from pathlib import Path
from typing import Iterator
from urllib.parse import quote

from ..files import digest, sha256_of
from . import ccache, hip_clang
from .commands import Commands
from .model import CompileSpec

_FIRST_TO_SHARE, _FIRST_TO_SAY_REMOTE = (4, 4), (4, 7)
_CUDA_PARTS = ("bin/nvcc", "bin/cudafe++", "bin/ptxas", "bin/fatbinary", "nvvm/bin/cicc", "nvvm/libdevice/*")
_COMPILERS_LIBRARY = re.compile(r"=> (/.*/lib(?:LLVM|clang|bfd|opcodes)[^/]*) \(0x")
_ADDED_FILE = re.compile(rb"^(?:--- /dev/null.*\n\+\+\+|rename to|copy to) (.*)", re.MULTILINE)


def variables(spec: CompileSpec, commands: Commands) -> dict[str, str]:
    """Return none if the cache is not shared, or cannot be. ccache itself goes on when a server does not answer."""
    place = spec.get("shared_cache")
    if not place:
        return {}
    version = ccache.version(shutil.which("ccache", path=commands.env["PATH"]))
    if version < _FIRST_TO_SHARE:
        commands.note("not using source_build_shared_cache, which needs ccache 4.4 or later")
        return {}
    if place.startswith("/"):
        if not (Path(place).is_dir() and os.access(place, os.R_OK | os.X_OK)):
            commands.note(f"not using source_build_shared_cache, since {place} is no directory that this user can read")
            return {}
        place = f"file://{quote(place)}|umask=002"
    return {
        "CCACHE_REMOTE_STORAGE" if version >= _FIRST_TO_SAY_REMOTE else "CCACHE_SECONDARY_STORAGE": place,
        # By itself ccache goes by the size and time of the compiler's driver, which say little about another host's.
        "CCACHE_COMPILERCHECK": f"string:{_unseen_inputs(spec, commands)}",
    }


def _unseen_inputs(spec: CompileSpec, commands: Commands) -> str:
    """Hash what decides an object, and is neither in its command nor in a file that it includes."""
    programs = {path.resolve() for path in _compilers_parts(commands) if path.is_file()}
    linked = commands.read(["ldd", *map(str, programs)])
    files = programs | {Path(library).resolve() for library in _COMPILERS_LIBRARY.findall(linked)}
    # A new header can hide another of its name, while every file that the old object was made of stays the same.
    patches = (base64.b64decode(patch["content"]) for patch in spec["source"]["patches"])
    added = [name.decode(errors="replace") for patch in patches for name in _ADDED_FILE.findall(patch)]
    # An extension may ask for -march=native in its own setup.py.
    for_this_cpu = "extension" in spec or "native" in repr(spec["env"]).lower()
    cpu = commands.read([commands.env["CXX"], "-march=native", "-dM", "-E", "-xc", os.devnull]) if for_this_cpu else ""
    return digest([sorted(map(sha256_of, files)), sorted(added), sorted(cpu.splitlines())])


def _compilers_parts(commands: Commands) -> Iterator[Path]:
    env = commands.env
    for driver in (env["CC"], env["CXX"]):
        inner = (commands.read([driver, f"-print-prog-name={name}"]).strip() for name in ("cc1", "cc1plus", "clang"))
        assembler = commands.read([driver, "-print-prog-name=as"]).strip()
        for program in (driver, assembler, *filter(os.path.isabs, inner)):
            yield Path(shutil.which(program, path=env["PATH"]) or os.devnull)
    if "CUDA_HOME" in env:
        yield from (path for part in _CUDA_PARTS for path in Path(env["CUDA_HOME"]).glob(part))
    if "ROCM_PATH" in env and (llvm := hip_clang.directory(env)):
        yield from (*llvm.glob("clang++*"), llvm / "lld")
        yield from Path(env.get("HIP_DEVICE_LIB_PATH", f"{env['ROCM_PATH']}/amdgcn/bitcode")).glob("*.bc")
