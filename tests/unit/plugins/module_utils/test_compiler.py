import subprocess

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.compiler import find_compiler, identify, newest_gcc
from hypothesis import given, settings
from hypothesis import strategies as st


def run(argv, source):
    done = subprocess.run(argv, input=source, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout, done.stderr


def compilers(directory, names, major, compile_script="true"):
    directory.mkdir(exist_ok=True)
    for name in names:
        script = f'#!/bin/sh\nif [ "$1" = -dM ]; then echo "#define __GNUC__ {major}"; else {compile_script}; fi\n'
        (directory / name).write_text(script)
        (directory / name).chmod(0o755)
    return str(directory)


@settings(derandomize=True, max_examples=50)
@given(st.integers(3, 99), st.text(alphabet="#define_GNUC \n", max_size=30))
def test_clang_is_not_taken_for_the_gcc_it_imitates(major, noise):
    assert identify(f"{noise}\n#define __GNUC__ 4\n#define __clang_major__ {major}\n") == ("clang", major)
    assert identify(noise) is None


def test_a_name_that_lies_is_passed_over(tmp_path):
    liar = compilers(tmp_path / "a", ["gcc-7", "g++-7"], 4)
    honest = compilers(tmp_path / "b", ["gcc", "g++"], 7)
    assert find_compiler(run, "gcc", 7, [liar, honest]).cxx == f"{honest}/g++"
    assert f"{liar}/gcc-7 is gcc 4" in find_compiler(run, "gcc", 7, [liar]).problem


@pytest.mark.parametrize(
    ("names", "script", "message"),
    [(["gcc"], "true", "has none"), (["gcc", "g++"], "echo no cmath >&2; exit 1", "cannot compile C++: no cmath")],
)
def test_a_compiler_without_working_cxx_is_no_use(tmp_path, names, script, message):
    search = find_compiler(run, "gcc", 7, [compilers(tmp_path, names, 7, script)])
    assert search.cc is None
    assert message in search.problem


def test_the_newest_gcc_is_by_number_and_needs_its_start_file(tmp_path):
    for name in ("7.5.0", "12", "9", "plugin"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "crtbegin.o").touch()
    (tmp_path / "13").mkdir()
    assert newest_gcc(f"{tmp_path}/*/crtbegin.o") == 12
