"""Builders that share a cache, with the machine's gcc and real versions of ccache."""

import base64
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import ccache, shared_cache, shortcuts
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.commands import Commands
from ansible_collections.torchyard.gpu.plugins.module_utils.builder.workspace import Workspace
from ansible_collections.torchyard.gpu.plugins.module_utils.files import delete_tree

FILES = {
    "aten/src/ATen/ATen.h": "#pragma once\n#include <inner.h>\n",
    "aten/src/inner.h": "#define INNER 1\n",
    "system/outer.h": "#define OUTER 10\n",
    "first/unused.h": "",
    "a.cpp": "#include <ATen/ATen.h>\n#include <outer.h>\nint main() { return INNER + OUTER + FROM_COMPILER; }\n",
}


@pytest.fixture(scope="module", params=["4.9.1", "4.11"])
def programs(request, from_conda_forge):
    return from_conda_forge(f"ccache={request.param}")


class Site:
    def __init__(self, top, programs):
        self.top, self.programs, self.place = top, programs, str(top / "shared cache")
        Path(self.place).mkdir()
        (top / "g++").write_text(f'#!/bin/sh\nexec g++ -B{top}/ "$@"\n')
        (top / "g++").chmod(0o755)
        self.set_compiler(0)

    def set_compiler(self, number):
        """Only the program behind the driver changes, and it keeps its size and its time."""
        real = subprocess.check_output(["g++", "-print-prog-name=cc1plus"], text=True).strip()
        (self.top / "cc1plus").write_text(f'#!/bin/sh\nexec {real} -DFROM_COMPILER={number} "$@"\n')
        (self.top / "cc1plus").chmod(0o755)
        os.utime(self.top / "cc1plus", (0, 0))

    def build(self, files=(), patch="", uses_cmake=True):
        """On a new builder. Return what the program gives, and the cache's hits."""
        work = self.top / "work"
        delete_tree(work)
        for name, text in {**FILES, **dict(files)}.items():
            (work / name).parent.mkdir(parents=True, exist_ok=True)
            (work / name).write_text(text)
        source = {"patches": [{"content": base64.b64encode(patch.encode())}]}
        spec = {"uses_cmake": uses_cmake, "ccache_size": "1G", "shared_cache": self.place, "env": {}, "source": source}
        env = {"PATH": f"{self.programs}:/usr/bin:/bin", "CC": "gcc", "CXX": str(self.top / "g++")}
        workspace = Workspace(str(work), "key")
        workspace.directory.mkdir(parents=True)
        commands = Commands(workspace, {**env, **ccache.settings(spec, work)}, 1)
        commands.env.update(shared_cache.variables(spec, commands))
        commands.env.update(shortcuts.header_groups(commands, sys.executable, work / "headers"))
        paths = [f"-I{work}/first", f"-I{work}/aten/src", "-isystem", f"{work}/system"]
        outputs = ["-MD" if uses_cmake else "-MMD", "-MT", "a.o", "-MF", "a.o.d", "-o", "a.o"]
        subprocess.run(["ccache", env["CXX"], *paths, *outputs, "-c", "a.cpp"], cwd=work, env=commands.env, check=True)
        subprocess.run(["gcc", "a.o"], cwd=work, check=True)
        return subprocess.call([work / "a.out"]), ccache.counters(commands)[0]


@pytest.fixture
def site(tmp_path, programs):
    site = Site(tmp_path, programs)
    assert site.build() == (11, 0)
    assert shortcuts.header_groups_made(tmp_path / "work/headers")
    return site


def test_a_new_builder_takes_the_object_and_precompiles_nothing(site):
    assert site.build() == (11, 1)
    assert not shortcuts.header_groups_made(site.top / "work/headers")


def test_a_header_that_changed_inside_a_precompiled_one_gives_a_new_object(site):
    assert site.build({"aten/src/inner.h": "#define INNER 2\n"}) == (12, 0)


@pytest.mark.parametrize("uses_cmake", [True, False])
def test_another_system_header_gives_a_new_object(site, uses_cmake):
    site.build(uses_cmake=uses_cmake)
    assert site.build(uses_cmake=uses_cmake) == (11, 1)
    assert site.build({"system/outer.h": "#define OUTER 20\n"}, uses_cmake=uses_cmake) == (21, 0)


def test_a_patch_that_hides_a_header_with_a_new_one_gives_a_new_object(site):
    patch = "--- /dev/null\n+++ b/first/inner.h\n@@ -0,0 +1 @@\n+#define INNER 3\n"
    assert site.build({"first/inner.h": "#define INNER 3\n"}, patch) == (13, 0)


def test_a_patch_to_another_file_keeps_the_object(site):
    assert site.build(patch="--- a/b.cpp\n+++ b/b.cpp\n@@ -1 +1 @@\n-int b;\n+int c;\n") == (11, 1)


def test_another_compiler_behind_the_same_driver_gives_a_new_object(site):
    site.set_compiler(4)
    assert site.build() == (15, 0)


def test_a_server_that_does_not_answer_stops_nothing(site):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        site.place = f"http://127.0.0.1:{closed.getsockname()[1]}/cache"
        assert site.build() == (11, 0)


def test_a_ccache_that_cannot_share_still_builds(tmp_path, from_conda_forge):
    site = Site(tmp_path, from_conda_forge("ccache=4.3"))
    assert [site.build(), site.build()] == [(11, 0), (11, 0)]
    assert not os.listdir(site.place)
