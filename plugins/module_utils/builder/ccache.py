# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Put ccache in front of the compilers, and read what it saved."""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from typing import Mapping

from .console import Console
from .model import CompileSpec

# ccache 3 and 4 name their counters differently.
_HITS = re.compile(r"^(?:direct_cache_hit|preprocessed_cache_hit|cache hit \(\w+\))\s+(\d+)", re.MULTILINE)
_MISSES = re.compile(r"^(?:cache_miss|cache miss)\s+(\d+)", re.MULTILINE)


def environment(spec: CompileSpec, env: Mapping[str, str], work_dir: Path) -> dict[str, str]:
    """Return the variables that turn ccache on; none if the host has no ccache."""
    ccache = shutil.which("ccache", path=env["PATH"])
    if not ccache:
        return {}
    variables = {
        "CCACHE_DIR": str(work_dir / "ccache"),
        "CCACHE_BASEDIR": str(work_dir),
        "CCACHE_NOHASHDIR": "1",
        "CCACHE_MAXSIZE": spec["ccache_size"],
        # Generated headers are always fresh, and precompiled ones are not cached without these.
        "CCACHE_SLOPPINESS": "pch_defines,time_macros,include_file_mtime,include_file_ctime",
        "CCACHE_DEPEND": "1",
    }
    if spec["uses_cmake"]:
        return {
            **variables,
            **{f"CMAKE_{language}_COMPILER_LAUNCHER": ccache for language in ("C", "CXX", "CUDA", "HIP")},
        }
    # setuptools has no launcher, and torch's checks want one word: so ccache goes by the compiler's name.
    aliases = work_dir / "ccache" / "bin"
    shutil.rmtree(aliases, ignore_errors=True)
    aliases.mkdir(parents=True)
    compilers = {name: Path(spec["env"][name]) for name in ("CC", "CXX")}
    for name, compiler in compilers.items():
        (aliases / compiler.name).symlink_to(ccache)
        variables[name] = str(aliases / compiler.name)
    return {**variables, "CCACHE_PATH": ":".join([*(str(path.parent) for path in compilers.values()), env["PATH"]])}


def counters(console: Console) -> tuple[int, int]:
    """Return the cache's hits and misses so far."""
    statistics = console.read(["ccache", "--print-stats"]) or console.read(["ccache", "--show-stats"])
    return sum(map(int, _HITS.findall(statistics))), sum(map(int, _MISSES.findall(statistics)))
