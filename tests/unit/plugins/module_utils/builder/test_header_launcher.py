"""The launcher behind ccache, with the real g++. tests/real_tools puts the real ccache in front of it."""

import os
import shutil
import subprocess
import sys
from collections import namedtuple
from types import SimpleNamespace

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import header_launcher, shortcuts

GROUP = "#pragma once\n#ifndef VALUE\n#define VALUE 1\n#endif\n#ifdef AFTER_OTHER\n#include <more.h>\n#endif\n"
MAIN = "int main() { return VALUE; }\n"
# It notes each command, and has g++ say whether it took a precompiled header.
SPY = '#!/bin/sh\necho "$*" >>commands\nexec g++ -H "$@"\n'
Done = namedtuple("Done", "value precompiled")


class Project:
    def __init__(self, top):
        self.top, self.store, self.compiler = top, top / "headers", str(top / "c++")
        self.write({"a b/aten/src/ATen/ATen.h": GROUP, "a b/aten/src/more.h": "", "c++": SPY})
        (top / "c++").chmod(0o755)

    def write(self, files):
        for name, text in files.items():
            (self.top / name).parent.mkdir(parents=True, exist_ok=True)
            (self.top / name).write_text(text)

    def variables(self, **env):
        commands = SimpleNamespace(env={"CXX": self.compiler, "PATH": os.defpath, **env}, read=lambda argv: "g++")
        return shortcuts.header_groups(commands, sys.executable, self.store)

    def command(self, *flags):
        outputs = ["-MD", "-MT", "a.o", "-MF", "a.o.d", "-o", "a.o"]
        return [self.compiler, f"-I{self.top}/a b/aten/src", *flags, *outputs, "-c", "a.cpp"]

    def run(self, source, *flags):
        self.write({"a.cpp": source})
        command = [self.store / "launch", *self.command(*flags)]
        return subprocess.run(command, cwd=self.top, capture_output=True, text=True, check=False)

    def build(self, source, *flags):
        said = self.run(source, *flags)
        assert said.returncode == 0, said.stderr
        subprocess.run(["gcc", "a.o"], cwd=self.top, check=True)
        return Done(subprocess.call([self.top / "a.out"]), said.stderr.startswith("! "))

    def groups(self):
        return len(list(self.store.glob("*/group.h.gch")))


@pytest.fixture
def project(tmp_path, monkeypatch):
    # The disk of the machine that runs the tests is not their subject.
    monkeypatch.setattr(shortcuts, "_HEADER_LAUNCHER", shortcuts._HEADER_LAUNCHER.replace("<< 30", "* 0"))
    project = Project(tmp_path)
    assert project.variables() == {"CCACHE_PREFIX": str(project.store / "launch")}
    return project


def test_files_with_the_same_flags_share_one_precompiled_header(project):
    assert project.build(f"#include <ATen/ATen.h>\n{MAIN}") == (1, True)
    assert project.build(f"#define TORCH_ASSERT_ONLY_METHOD_OPERATORS\n#include <ATen/ATen.h>\n{MAIN}") == (1, True)
    assert project.groups() == 1
    assert project.build(f"#include <ATen/ATen.h>\n{MAIN}", "-DVALUE=2") == (2, True)
    assert (project.groups(), shortcuts.header_groups_made(project.store)) == (2, ["header_groups"])


def test_the_dependency_file_is_that_of_the_plain_command(project):
    assert project.build(f"#include <ATen/ATen.h>\n#include <more.h>\n{MAIN}").precompiled
    written = (project.top / "a.o.d").read_text()
    subprocess.run(project.command(), cwd=project.top, check=True)
    assert written == (project.top / "a.o.d").read_text()


def test_a_file_gets_no_header_that_it_does_not_include(project):
    assert project.build(f"#define VALUE 5\n{MAIN}") == (5, False)
    assert shortcuts.header_groups_made(project.store) == []


@pytest.mark.parametrize("as_a_kernel_is_copied", [False, True])
def test_a_macro_that_the_file_sets_for_its_headers_reaches_them(project, as_a_kernel_is_copied):
    project.write(
        {"a b/aten/src/ATen/ATen.h": "#pragma once\n#ifdef WIDE\n#define VALUE 7\n#else\n#define VALUE 1\n#endif"}
    )
    source = f"#define WIDE\n#include <ATen/ATen.h>\n{MAIN}"
    project.write({"kernel.cpp": source})
    assert project.build('#include "kernel.cpp"\n' if as_a_kernel_is_copied else source) == (7, False)


def test_a_group_that_reads_other_files_when_it_comes_first_is_not_taken(project):
    project.write({"a b/aten/src/ATen/ATen.h": GROUP.replace("ifdef", "ifndef"), "other.h": "#define AFTER_OTHER\n"})
    assert project.build(f'#include "other.h"\n#include <ATen/ATen.h>\n{MAIN}') == (1, False)


def test_a_file_that_fails_with_the_group_is_compiled_without_it(project):
    project.write({"a b/aten/src/ATen/ATen.h": GROUP.partition("\n")[2] + "struct Once {};\n"})
    assert project.build(f"#include <ATen/ATen.h>\n{MAIN}") == (1, False)
    assert project.groups() == 1


def test_a_group_that_does_not_compile_by_itself_is_tried_once(project):
    project.write({"a b/aten/src/ATen/ATen.h": GROUP + "Earlier make();\n"})
    for _attempt in range(2):
        assert project.build(f"struct Earlier;\n#include <ATen/ATen.h>\n{MAIN}") == (1, False)
    assert (project.top / "commands").read_text().count("c++-header") == 1


def test_an_error_in_the_source_is_the_plain_commands(project):
    said = project.run("#include <ATen/ATen.h>\nint a = ;\n")
    assert (said.returncode, said.stderr.count("error: "), "group.h" in said.stderr) == (1, 1, False)


@pytest.mark.parametrize("flags", [["-x", "c++"], ["-include", "more.h"]])
def test_other_commands_run_once_and_unchanged(project, flags):
    project.build(f"#include <ATen/ATen.h>\n{MAIN}", *flags)
    assert (project.top / "commands").read_text() == " ".join(project.command(*flags)[1:]) + "\n"


def test_no_group_is_made_on_a_disk_that_the_build_may_need(project, monkeypatch):
    monkeypatch.chdir(project.top)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=11 << 30))
    project.write({"a.cpp": "#include <ATen/ATen.h>\n"})
    assert header_launcher.Compile(project.command(), is_clang=False).header(project.store) is None
    assert project.groups() == 0


@pytest.mark.parametrize(("free_gb", "groups"), [(9, 1), (7, 0)])
def test_groups_are_deleted_when_the_disk_fills(project, monkeypatch, free_gb, groups):
    project.build(f"#include <ATen/ATen.h>\n{MAIN}")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=free_gb << 30))
    header_launcher.make_room(project.store)
    assert (project.groups(), project.build(f"#include <ATen/ATen.h>\n{MAIN}")) == (groups, (1, bool(groups)))


@pytest.mark.parametrize("env", [{"USE_PRECOMPILED_HEADERS": "0"}, {"CCACHE_PREFIX": "distcc"}])
def test_the_users_own_choice_stands(project, env):
    assert project.variables(**env) == {}
