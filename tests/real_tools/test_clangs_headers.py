"""The real clang and ccache, where CMake has given a file torch's own precompiled header."""

import shlex
import subprocess
import sys

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import ccache, shortcuts
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.commands import Commands
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.workspace import Workspace

LARGE = "".join(f"inline int function{number}() {{ return {number}; }}\n" for number in range(500))
# Which precompiled header was read first.
SOURCE = "#include <ATen/ATen.h>\n#ifdef CMAKES\nint by_cmake;\n#else\nint by_group;\n#endif\n"


@pytest.fixture(scope="module")
def programs(from_conda_forge):
    return from_conda_forge("ccache=4.11", "clangxx=19")


@pytest.mark.parametrize(
    ("cmakes", "group", "symbol"), [("", LARGE, b"by_group"), (LARGE, "", b"by_cmake")], ids=["group", "cmake"]
)
def test_the_larger_of_the_two_is_taken(programs, tmp_path, cmakes, group, symbol):
    header = tmp_path / "CMakeFiles/cmake_pch.hxx"
    header.parent.mkdir()
    header.write_text(f"#ifndef CMAKES\n#define CMAKES\n{cmakes}#endif\n")
    (tmp_path / "aten/src/ATen").mkdir(parents=True)
    (tmp_path / "aten/src/ATen/ATen.h").write_text(f"#pragma once\n{group}")
    (tmp_path / "a.cpp").write_text(SOURCE)
    env = {"PATH": f"{programs}:/usr/bin:/bin", "CXX": f"{programs}/clang++"}
    commands = Commands(Workspace(str(tmp_path), "key"), {**env, **ccache.settings({"ccache_size": "1G"}, tmp_path)}, 1)
    commands.env.update(shortcuts.header_groups(commands, sys.executable, tmp_path / "headers"))
    clang = [env["CXX"], f"-I{tmp_path}/aten/src", "-Xclang", "-fno-pch-timestamp"]
    subprocess.run([*clang, "-x", "c++-header", header, "-o", f"{header}.pch"], check=True)
    given = ["-Xclang", "-include-pch", "-Xclang", f"{header}.pch", "-Xclang", "-include", "-Xclang", header]
    outputs = shlex.split("-MD -MT a.o -MF a.o.d -o a.o -c a.cpp")
    for hits in (0, 1):
        subprocess.run(["ccache", *clang, *given, *outputs], cwd=tmp_path, env=commands.env, check=True)
        assert (symbol in (tmp_path / "a.o").read_bytes(), ccache.counters(commands)[0]) == (True, hits)
