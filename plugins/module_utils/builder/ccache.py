# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Put ccache in front of the compilers, and read what it saved."""

from __future__ import annotations

import re
import shlex
import shutil
import subprocess
from pathlib import Path
from typing import Mapping

from ..files import delete_tree, write_json
from .commands import Commands
from .model import CompileSpec

# ccache 3 and 4 name their counters differently.
_HITS = re.compile(r"^(?:direct_cache_hit|preprocessed_cache_hit|cache hit \(\w+\))\s+(\d+)", re.MULTILINE)
_MISSES = re.compile(r"^(?:cache_miss|cache miss)\s+(\d+)", re.MULTILINE)
_CLANG = re.compile(r"clang(\+\+)?(-\d+)?")
# Compilers take options from these, and ccache sees only the command line.
_UNSEEN_OPTIONS = ("CCC_OVERRIDE_OPTIONS", "NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS")
# ccache 4.11 drops -Xarch options without a word. And a dependency file lists the host's headers only, so the
# preprocessor has to run.
_HIP_LAUNCHER = """\
case " $* " in *" -Xarch_"*) exec "$@" ;; esac
unset CCACHE_DEPEND
{mode}exec {ccache} "$@"
"""
# With --offload-compress the preprocessor's output is binary, and an older ccache finds no headers in it. A direct hit
# would then return the object of an earlier header.
_FIRST_TO_SEE_HIPS_HEADERS = (4, 11)
_NO_DIRECT_MODE = "unset CCACHE_DIRECT\nexport CCACHE_NODIRECT=1\n"


def settings(spec: CompileSpec, work_dir: Path) -> dict[str, str]:
    """Return ccache's own variables, which the user's override."""
    return {
        "CCACHE_DIR": str(work_dir / "ccache"),
        "CCACHE_BASEDIR": str(work_dir),
        "CCACHE_NOHASHDIR": "1",
        "CCACHE_MAXSIZE": spec["ccache_size"],
        # Generated headers are always fresh, and precompiled ones are not cached without these.
        "CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_mtime,include_file_ctime",
        # setuptools lists no system headers in its dependency files, and another builder's may differ.
        "CCACHE_NODEPEND" if "shared_cache" in spec and not spec["uses_cmake"] else "CCACHE_DEPEND": "1",
    }


def record_unseen_options(env: Mapping[str, str], work_dir: Path) -> dict[str, str]:
    """Write them to a file, and return the variable that makes it a part of the cache's key."""
    options = {name: env[name] for name in _UNSEEN_OPTIONS if name in env}
    if not options:
        return {}
    file = work_dir / "ccache" / "unseen-options.json"
    file.parent.mkdir(exist_ok=True)
    write_json(file, options)
    return {"CCACHE_EXTRAFILES": str(file)}


def launchers(spec: CompileSpec, env: Mapping[str, str], work_dir: Path, hip_programs: Path | None) -> dict[str, str]:
    """Return the variables that send the compilers named in `env` through ccache; none if the host has no ccache."""
    ccache = shutil.which("ccache", path=env["PATH"])
    if not ccache:
        return {}
    by_language = dict.fromkeys(("C", "CXX", "CUDA", "HIP"), ccache)
    if "ROCM_PATH" in env:
        by_language["HIP"] = str(work_dir / "ccache" / "hip-launcher")
        mode = _NO_DIRECT_MODE if version(ccache) < _FIRST_TO_SEE_HIPS_HEADERS else ""
        _write_script(Path(by_language["HIP"]), _HIP_LAUNCHER.format(mode=mode, ccache=shlex.quote(ccache)))
    variables = _for_hipcc(by_language["HIP"], hip_programs, work_dir / "ccache" / "llvm") if hip_programs else {}
    if spec["uses_cmake"]:
        ours = {f"CMAKE_{language}_COMPILER_LAUNCHER": launcher for language, launcher in by_language.items()}
        return {**variables, **{name: env.get(name, launcher) for name, launcher in ours.items()}}
    if "CUDA_HOME" in env and "PYTORCH_NVCC" not in env:
        variables["PYTORCH_NVCC"] = shlex.join([ccache, f"{env['CUDA_HOME']}/bin/nvcc"])
    return {**variables, **_for_setuptools(ccache, env, work_dir / "ccache" / "bin")}


def version(ccache: str | None) -> tuple[int, ...]:
    if not ccache:
        return ()
    said = subprocess.run([ccache, "--version"], capture_output=True, text=True, check=False).stdout
    found = re.match(r"ccache version (\d+)\.(\d+)", said)
    return tuple(map(int, found.groups())) if found else ()


def _for_setuptools(ccache: str, env: Mapping[str, str], aliases: Path) -> dict[str, str]:
    """setuptools has no launcher, and torch's checks want one word: so ccache goes by the compiler's name."""
    delete_tree(aliases)
    aliases.mkdir(parents=True)
    compilers = {name: Path(env[name]) for name in ("CC", "CXX")}
    for compiler in compilers.values():
        (aliases / compiler.name).symlink_to(ccache)
    # ccache takes the alias for the compiler when nvcc is given it, or when torch puts a ccache of its own before it.
    real = (Path(shutil.which(str(one), path=env["PATH"]) or one).resolve() for one in compilers.values())
    behind = aliases / "compilers.json"
    write_json(behind, {str(path): path.stat().st_mtime for path in real if path.exists()})
    return {
        "CCACHE_EXTRAFILES": ":".join(filter(None, [env.get("CCACHE_EXTRAFILES"), str(behind)])),
        **{name: str(aliases / compiler.name) for name, compiler in compilers.items()},
        "CCACHE_PATH": ":".join([*(str(compiler.parent) for compiler in compilers.values()), env["PATH"]]),
    }


def _for_hipcc(launcher: str, programs: Path, linked_llvm: Path) -> dict[str, str]:
    """Show hipcc a copy of ROCm's LLVM, made of links, in which clang alone is a script that calls ccache."""
    delete_tree(linked_llvm)
    (linked_llvm / "bin").mkdir(parents=True)
    for sibling in programs.parent.iterdir():
        if sibling.name != "bin":
            (linked_llvm / sibling.name).symlink_to(sibling)
    for program in programs.iterdir():
        stand_in = linked_llvm / "bin" / program.name
        if _CLANG.fullmatch(program.name):
            _write_script(stand_in, f'exec {shlex.join([launcher, str(program)])} "$@"\n')
        else:
            stand_in.symlink_to(program)
    return {"HIP_CLANG_PATH": str(linked_llvm / "bin")}


def _write_script(path: Path, commands: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{commands}", encoding="utf-8")
    path.chmod(0o755)


def counters(commands: Commands) -> tuple[int, int]:
    """Return the cache's hits and misses so far."""
    statistics = commands.read(["ccache", "--print-stats"]) or commands.read(["ccache", "--show-stats"])
    return sum(map(int, _HITS.findall(statistics))), sum(map(int, _MISSES.findall(statistics)))
