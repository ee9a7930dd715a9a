"""An old ccache and a real clang, both from the conda-forge channel, behind the builder's launcher."""

import re
import subprocess

import pytest
from ansible_collections.torchyard.gpu.plugins.module_utils.builder import ccache

KERNEL = '#include "value.h"\n__attribute__((global)) void fill(int *out) { *out = VALUE; }\n'
OPTIONS = ["-x", "hip", "--offload-arch=gfx90a", "--offload-compress", "-nogpulib", "-nogpuinc", "-O1", "-c"]
# What HIP's headers would declare, for the host's side of a kernel.
RUNTIME = """
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, __SIZE_TYPE__, struct ihipStream_t *);
"""


@pytest.fixture(scope="module")
def programs(from_conda_forge):
    return from_conda_forge("ccache=4.9.1", "clangxx=19", "clang-tools=19", "lld=19")


@pytest.mark.parametrize("through_hipcc", [True, False])
def test_a_changed_header_gives_a_new_object_and_an_unchanged_one_hits(programs, tmp_path, through_hipcc):
    spec = {"uses_cmake": True, "ccache_size": "1G"}
    env = {"PATH": f"{programs}:/usr/bin:/bin", "ROCM_PATH": str(tmp_path), **ccache.settings(spec, tmp_path)}
    found = ccache.launchers(spec, env, tmp_path, programs if through_hipcc else None)
    plain = [programs / "clang++"]
    cached = [f"{found['HIP_CLANG_PATH']}/clang++"] if through_hipcc else [found["CMAKE_HIP_COMPILER_LAUNCHER"], *plain]
    (tmp_path / "kernel.hip").write_text(RUNTIME + KERNEL)

    def compiled(compiler, value):
        (tmp_path / "value.h").write_text(f"#define VALUE {value}\n")
        subprocess.run([*compiler, *OPTIONS, "kernel.hip", "-o", "kernel.o"], env=env, cwd=tmp_path, check=True)
        return (tmp_path / "kernel.o").read_bytes()

    def hits():
        statistics = subprocess.check_output(["ccache", "--print-stats"], env=env, text=True)
        return sum(map(int, re.findall(r"^(?:direct|preprocessed)_cache_hit\s+(\d+)", statistics, re.MULTILINE)))

    first, second = compiled(cached, 1111), compiled(cached, 2222)
    assert b"CCOB" in first, "the GPU code is not compressed"
    assert (second != first, hits()) == (True, 0)
    assert (compiled(cached, 2222) == second, compiled(cached, 1111) == first, hits()) == (True, True, 2)
