"""Which compiler runs, and what its cache goes by."""

import json
import subprocess
from pathlib import Path

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import ccache, hip_clang

# The choice that ROCm's FindHIP makes, in other words.
PROJECT = """
cmake_minimum_required(VERSION 3.16)
project(p NONE)
set(candidates ${HIP_CXX_COMPILER} $ENV{CXX})
list(GET candidates 0 chosen)
get_filename_component(chosen ${chosen} DIRECTORY)
file(WRITE ${CMAKE_BINARY_DIR}/chosen ${chosen})
"""


@pytest.mark.parametrize("llvm", ["llvm/bin", "lib/llvm/bin"])
def test_hip_code_goes_to_rocms_clang_when_another_compiles_the_rest(builder, tmp_path, llvm):
    clang = tmp_path / "rocm" / llvm / "clang++"
    clang.parent.mkdir(parents=True)
    clang.write_text("rocm's")
    builder.commit({"CMakeLists.txt": PROJECT})
    builder.spec.update(uses_hipcc=True, env={"CXX": "/usr/bin/clang++-15", "ROCM_PATH": str(tmp_path / "rocm")})
    configure = """assert not os.system('cmake -GNinja -B build "-DCMAKE_PROJECT_INCLUDE=$CMAKE_PROJECT_INCLUDE"')"""
    assert builder.run(configure)["status"] == "done"
    chosen = Path((builder.tree / "build/chosen").read_text(), "clang++")
    assert chosen == clang or str(clang) in chosen.read_text()  # itself, or the script that has ccache call it


@pytest.mark.parametrize("name", ["CCC_OVERRIDE_OPTIONS", "NVCC_APPEND_FLAGS"])
def test_options_from_the_environment_are_part_of_the_caches_key(tmp_path, name):
    def extra_file(env):
        return ccache.record_unseen_options(env, tmp_path).get("CCACHE_EXTRAFILES")

    assert extra_file({"CFLAGS": "-O0"}) is None
    for value in ("O0", "O3"):
        assert json.loads(Path(extra_file({name: value})).read_text()) == {name: value}


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("through_hipcc", [True, False])
@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["-c", "a b.hip"], "cache, depend mode off: -c|a b.hip|"),
        (["-Xarch_device", "-O1"], "-Xarch_device|-O1|"),
        (["-DNAME=-Xarch_"], "cache, depend mode off: -DNAME=-Xarch_|"),
    ],
)
def test_hip_code_goes_through_the_cache_unless_that_would_lose_an_option(tmp_path, through_hipcc, options, said):
    clang = script(tmp_path / "it's llvm/bin/clang++", 'printf "%s|" "$@"')
    cache = script(tmp_path / "bin/ccache", 'printf "cache, depend mode ${CCACHE_DEPEND:-off}: "; exec "$@"')
    env = {"PATH": str(cache.parent), "ROCM_PATH": "/opt/rocm", "CCACHE_DEPEND": "1"}
    found = ccache.launchers({"uses_cmake": True}, env, tmp_path, clang.parent if through_hipcc else None)
    command = [f"{found['HIP_CLANG_PATH']}/clang++"] if through_hipcc else [found["CMAKE_HIP_COMPILER_LAUNCHER"], clang]
    assert subprocess.check_output([*command, *options], env=env, text=True) == said


@pytest.mark.parametrize(("version", "direct"), [("3.7.7", False), ("4.9.1", False), ("4.11.2", True), ("?", False)])
def test_only_a_ccache_that_sees_hips_headers_may_hit_directly(tmp_path, version, direct):
    """tests/real_tools shows with the real programs what goes wrong otherwise."""
    cache = script(tmp_path / "bin/ccache", f'echo "ccache version {version} $CCACHE_DIRECT-$CCACHE_NODIRECT"')
    env = {"PATH": str(cache.parent), "ROCM_PATH": "/opt/rocm", "CCACHE_DIRECT": "1"}
    launcher = ccache.launchers({"uses_cmake": True}, env, tmp_path, None)["CMAKE_HIP_COMPILER_LAUNCHER"]
    assert subprocess.check_output([launcher], env=env, text=True).split()[-1] == ("1-" if direct else "-1")


def test_the_compiler_behind_an_alias_is_part_of_the_caches_key(tmp_path):
    def hashed(toolset):
        compiler = str(tmp_path / toolset / "g++")
        env = {"PATH": str(cache.parent), "CC": compiler.replace("g++", "gcc"), "CXX": compiler}
        files = ccache.launchers({"uses_cmake": False}, env, tmp_path, None)["CCACHE_EXTRAFILES"]
        return [Path(file).read_text() for file in files.split(":")]

    cache = script(tmp_path / "bin/ccache", "")
    for toolset in ("12", "13"):
        script(tmp_path / toolset / "g++", "")
    assert hashed("12") == hashed("12") != hashed("13")


BINDINGS = """
cmake_minimum_required(VERSION 3.19)
project(p C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_subdirectory(hip)
add_library(torch_python frame.c module.cpp)
target_link_libraries(torch_python torch_hip)
"""
HIP_LIBRARY = """
add_library(torch_hip ../module.cpp)
target_compile_options(torch_hip PUBLIC -DUSE_ROCM -std=c++17)
"""


def test_clang_gets_no_cxx_standard_for_the_c_files_of_a_rocm_build(tmp_path):
    (tmp_path / "hip").mkdir()
    files = {"CMakeLists.txt": BINDINGS, "hip/CMakeLists.txt": HIP_LIBRARY, "frame.c": "", "module.cpp": ""}
    for name, text in {**files, "include.cmake": "# of an earlier run"}.items():
        (tmp_path / name).write_text(text)
    include = hip_clang.for_cmake(tmp_path, {"CXX": "clang++"}, tmp_path / "include.cmake")["CMAKE_PROJECT_INCLUDE"]
    subprocess.run(["cmake", "-GNinja", "-Bbuild", f"-DCMAKE_PROJECT_INCLUDE={include}"], cwd=tmp_path, check=True)
    commands = json.loads((tmp_path / "build/compile_commands.json").read_text())
    given = {
        (Path(each["file"]).name, "-DUSE_ROCM" in each["command"], "-std=c++17" in each["command"]) for each in commands
    }
    assert given == {("frame.c", True, False), ("module.cpp", True, True)}


@pytest.mark.parametrize(
    ("version", "place", "given", "noted"),
    [
        ("4.11.2", "redis://me:secret@cache.example.org", "REMOTE=redis://me:secret@cache.example.org", ""),
        ("4.5.1", "/", "SECONDARY=file:///|umask=002", ""),
        ("3.7.7", "/", "", "needs ccache 4.4"),
        ("4.11.2", "/not/mounted", "", "/not/mounted is no directory"),
    ],
)
def test_a_build_gets_the_shared_cache_or_goes_on_without(builder, tmp_path, version, place, given, noted):
    cache = script(tmp_path / "bin/ccache", f'echo "ccache version {version}"')
    builder.spec.update(shared_cache=place, path=[str(cache.parent)])
    step = "open('given', 'w').writelines(f'{n[7:-8]}={v}' for n, v in os.environ.items() if n.endswith('_STORAGE'))"
    assert builder.run(step)["status"] == "done"
    log = builder.workspace().log.read_text()
    assert ((builder.tree / "given").read_text(), noted in log, "secret" in log) == (given, True, False)
