# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Compile one of torch's C++ files with a precompiled copy of large headers that it includes anyway.

ccache runs this after a miss, in front of the compiler, so the cache's keys know nothing of it. If anything goes wrong,
the command runs as it was given. shortcuts.py writes this file out as a script, so it may import no other.
"""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Sequence

# A file gets the first group of which it includes every header. One that a version of torch lacks just never fits.
GROUPS = (
    ("torch/csrc/jit/python/pybind_utils.h",),
    ("torch/csrc/utils/python_arg_parser.h",),
    ("torch/csrc/utils/pybind.h",),
    ("ATen/ATen.h", "torch/csrc/jit/ir/ir.h"),
    ("torch/csrc/jit/api/module.h",),
    ("torch/csrc/jit/ir/ir.h",),
    ("ATen/ATen.h",),
    ("ATen/core/ivalue.h",),
    ("ATen/core/Tensor.h",),
    ("ATen/core/TensorBase.h",),
)
# A group takes some hundred MB, which the plan does not count. So it gets only space that the build can spare.
_FREE_BYTES_TO_MAKE = 12 << 30
_FREE_BYTES_TO_KEEP = 8 << 30
_DEPENDENCY_FLAGS, _WITH_A_FILE = ("-c", "-MD"), ("-o", "-MF", "-MT")
_INCLUDE = re.compile(rb"^\s*#\s*include\b", re.MULTILINE)
# torch's own assertions only forbid headers.
_AFFECTS_HEADERS = re.compile(rb"^\s*#\s*(?:define|undef|pragma)\s+(?!TORCH_ASSERT_)\S", re.MULTILINE)
# torch's own precompiled header, as CMake gives it to clang. A larger group takes its place.
_CMAKES_HEADER = re.compile(r"\0-Xclang\0-include(?:-pch)?\0-Xclang\0[^\0]*/cmake_pch\.[^\0]*")
_SOURCES = (".cpp", ".cc")


class Compile:
    """A command of ninja's, taken apart."""

    def __init__(self, command: Sequence[str], is_clang: bool) -> None:
        self._is_clang, self._named = is_clang, {}
        self._compiler, sources, words = [], [], iter(command)
        for word in words:
            if word in _WITH_A_FILE:
                self._named[word] = next(words)
            elif word.endswith(_SOURCES) and not word.startswith("-"):
                sources.append(word)
            elif word not in _DEPENDENCY_FLAGS:
                self._compiler.append(word)
        (self._source,) = sources

    def header(self, store: Path) -> Path | None:
        """Write the dependency file as the command itself would, and return a precompiled header that fits."""
        targets = ["-MF", self._named["-MF"], "-MT", self._named["-MT"]]
        _run([*self._compiler, "-M", *targets, self._source])
        included = _listed_in(Path(self._named["-MF"]))
        group = next((one for one in GROUPS if all(_has(included, name) for name in one)), None)
        if not group or any(_defines_before_including(Path(name)) for name in included if name.endswith(_SOURCES)):
            return None
        header = store / hashlib.sha256(repr((self._compiler, group)).encode()).hexdigest()[:16] / "group.h"
        if not header.parent.exists() and shutil.disk_usage(store).free > _FREE_BYTES_TO_MAKE:
            self._precompile(header, group)
        # So the dependency file, which ninja and ccache go by, names all that the object is made of.
        ready = header.with_name("ready")
        return header if ready.exists() and _listed_in(ready) <= {*included, str(header)} else None

    def _precompile(self, header: Path, group: Sequence[str]) -> None:
        """Whoever makes the directory does the work. Until that is done, and if it fails, others compile without."""
        header.parent.mkdir()
        header.write_text("".join(f"#include <{name}>\n" for name in group), encoding="ascii")
        listing = header.with_name("included")
        kind = ["-fpch-instantiate-templates", "-o", f"{header}.pch"] if self._is_clang else ["-o", f"{header}.gch"]
        _run([*self._compiler, "-x", "c++-header", "-c", str(header), *kind, "-MD", "-MF", str(listing)])
        listing.rename(header.with_name("ready"))

    def run_with(self, header: Path) -> None:
        said = _run([*self._compiler, "-include", str(header), "-c", self._source, "-o", self._named["-o"]])
        sys.stderr.buffer.write(said)


def _run(command: Sequence[str]) -> bytes:
    return subprocess.run(command, capture_output=True, check=True).stderr


def _listed_in(dependency_file: Path) -> set[str]:
    rule = os.fsdecode(dependency_file.read_bytes()).replace("\\\n", " ").partition(": ")[2]
    return {os.path.abspath(name.replace("\\ ", " ")) for name in re.findall(r"(?:\\ |\S)+", rule)}


def _has(included: set[str], header: str) -> bool:
    return any(name.endswith(f"/{header}") for name in included)


def _defines_before_including(source: Path) -> bool:
    """A precompiled header is read first, and would not see that macro."""
    text = source.read_bytes()
    last_include = max((found.start() for found in _INCLUDE.finditer(text)), default=0)
    return bool(_AFFECTS_HEADERS.search(text, 0, last_include))


def _is_for_torch(command: Sequence[str]) -> bool:
    """Other libraries, GPU code, and a command that includes a header by itself, are left as they are."""
    if "-MD" not in command or any(word.startswith(("-include", "-imacros", "-x")) for word in command):
        return False
    return any(word.startswith("-I") and word.endswith("aten/src") for word in command)


def _is_larger(header: Path, others: Sequence[str]) -> bool:
    return all(Path(f"{header}.pch").stat().st_size > Path(other).stat().st_size for other in others)


def make_room(store: Path) -> None:
    if shutil.disk_usage(store).free < _FREE_BYTES_TO_KEEP:
        for file in (*store.glob("*/ready"), *store.glob("*/group.h.?ch")):
            file.unlink(missing_ok=True)


def main(store: str, compiler: str, family: str, *command: str) -> None:
    plain = _CMAKES_HEADER.sub("", "\0".join(command)).split("\0")
    with suppress(subprocess.CalledProcessError, OSError, LookupError, ValueError):
        make_room(Path(store))
        if Path(command[0]).samefile(compiler) and _is_for_torch(plain):
            compiling = Compile(plain, family == "clang")
            header = compiling.header(Path(store))
            if header and _is_larger(header, [word for word in command if word.endswith("/cmake_pch.hxx.pch")]):
                compiling.run_with(header)
                return
    os.execvp(command[0], list(command))


if __name__ == "__main__":
    main(*sys.argv[1:])
