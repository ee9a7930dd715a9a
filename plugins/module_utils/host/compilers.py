# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The C++ compilers on a host. A C compiler alone cannot build torch, so it does not count."""

from __future__ import annotations

import os
import re
import shutil
from pathlib import Path

from .model import Compiler, Compilers
from .system import ask, find, is_program, resolved


def find_compilers() -> Compilers:
    programs = filter(None, map(shutil.which, ("c++", "g++", "clang++")))
    plain = list(filter(None, (parse_compiler(ask([program, "--version"]).stdout) for program in programs)))
    found = {(compiler["family"], compiler["major"]) for compiler in plain}

    for directory in dict.fromkeys(map(resolved, os.get_exec_path())):
        for program in find(directory, "*++-[0-9]*"):
            name = re.fullmatch(r"(g|clang)\+\+-([0-9]+)(\.[0-9]+)?", program.name)
            if name and is_program(program):
                found.add(("gcc" if name[1] == "g" else "clang", int(name[2])))
    for program in find(Path("/opt/rh"), "*toolset-*/root/usr/bin/g++"):
        toolset = re.search(r"toolset-([0-9]+)/", str(program))
        if toolset and is_program(program):
            found.add(("gcc", int(toolset[1])))
    return Compilers(
        default=plain[0] if plain else None,
        gcc=sorted(major for family, major in found if family == "gcc"),
        clang=sorted(major for family, major in found if family == "clang"),
    )


def parse_compiler(banner: str) -> Compiler | None:
    clang = re.search(r"clang version ([0-9]{1,3})\.", banner)
    if clang:
        return Compiler(family="clang", major=int(clang[1]))
    gcc = re.match(r"\S+ \(.*\) ([0-9]{1,3})\.[0-9]+", banner)
    return Compiler(family="gcc", major=int(gcc[1])) if gcc else None
