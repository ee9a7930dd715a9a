# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Ways to the same wheel in less time, and the proof that one of them broke a build."""

from __future__ import annotations

import inspect
import re
import shlex
import shutil
from pathlib import Path
from typing import Callable, Iterable, NamedTuple

from ..cxx_flags import cxx_flags
from ..files import delete_tree
from . import header_launcher
from .commands import Commands

_FAILED = re.compile(r"FAILED: (?:\[code=\d+\] )?(\S+)")
_MOLD = "-fuse-ld=mold"
# Read now, since Ansible deletes this code as soon as the runner has started.
_HEADER_LAUNCHER = inspect.getsource(header_launcher)

# A compiler walks a heap of hundreds of MB at random. Where the kernel gives huge pages only on request, as Ubuntu's
# does, this has glibc 2.35 and later ask for them. It cannot change what is compiled, so it needs no way back.
HUGE_PAGES = {"GLIBC_TUNABLES": f"glibc.malloc.hugetlb=1:glibc.malloc.top_pad={32 << 20}"}


class Shortcut(NamedTuple):
    variables: Callable[[Commands], dict[str, str]]  # none if it cannot be had, or the user has chosen
    flags: str  # what it adds to a command


def _wants_precompiled_headers(commands: Commands) -> bool:
    return commands.env.get("USE_PRECOMPILED_HEADERS", "1").upper() in ("1", "ON", "TRUE", "YES")


def _is_clang(commands: Commands) -> bool:
    return "clang" in commands.read([commands.env["CXX"], "--version"])


def header_groups(commands: Commands, python: str, store: Path) -> dict[str, str]:
    """Put header_launcher.py behind ccache. It falls back file by file, so it is never given up."""
    env = commands.env
    compiler = shutil.which(env["CXX"], path=env["PATH"])
    is_one_word = len(str(store).split()) == 1  # ccache would split it
    if not (compiler and is_one_word and _wants_precompiled_headers(commands)) or "CCACHE_PREFIX" in env:
        return {}
    delete_tree(store)
    script, program = store / "header_launcher.py", store / "launch"
    store.mkdir(parents=True)
    script.write_text(_HEADER_LAUNCHER, encoding="utf-8")
    command = [python, "-IS", str(script), str(store), compiler, "clang" if _is_clang(commands) else "gcc"]
    program.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n', encoding="utf-8")
    program.chmod(0o755)
    return {"CCACHE_PREFIX": str(program)}


def header_groups_made(store: Path) -> list[str]:
    return ["header_groups"] if any(store.glob("*/ready")) else []


def _precompiled_headers(commands: Commands) -> dict[str, str]:
    env = commands.env
    # From torch's own small header gcc gains nothing.
    if not _wants_precompiled_headers(commands) or not _is_clang(commands):
        return {}
    # With a time in the header no object would hit the cache again.
    return {"USE_PRECOMPILED_HEADERS": "1", "CXXFLAGS": cxx_flags(env, "-Xclang -fno-pch-timestamp")}


def _fast_linker(commands: Commands) -> dict[str, str]:
    env = commands.env
    chosen = "CMAKE_LINKER_TYPE" in env or any(
        re.search("-fuse-ld=|--ld-path=|-flto", value) for name, value in env.items() if "FLAGS" in name
    )
    if chosen or "mold" not in commands.read([env["CXX"], _MOLD, "-Wl,--version"]):
        return {}
    return {"LDFLAGS": f"{env.get('LDFLAGS', '')} {_MOLD}".strip()}


SHORTCUTS = {
    "precompiled_headers": Shortcut(
        _precompiled_headers, r' (?:-Xclang )?-include(?:-pch)? (?:-Xclang )?(?:"[^"]*cmake_pch[^"]*"|\S*cmake_pch\S+)'
    ),
    "fast_linker": Shortcut(_fast_linker, f" {_MOLD}"),
}


def to_blame(commands: Commands, taken: Iterable[str], build_dir: Path) -> str | None:
    """Name the shortcut without which the command that ninja failed on succeeds."""
    target, command = _first_failure(commands.last_output)
    for name in taken:
        if name == "precompiled_headers" and target.endswith((".pch", ".gch")):
            return name
        plain = re.sub(SHORTCUTS[name].flags, "", command)
        if plain != command and commands.succeeds(["sh", "-c", plain], build_dir):
            return name
    return None


def _first_failure(output: Path) -> tuple[str, str]:
    with output.open(encoding="utf-8", errors="replace") as lines:
        for line in lines:
            if failed := _FAILED.match(line):
                return failed[1], next(lines, "").strip()
    return "", ""
