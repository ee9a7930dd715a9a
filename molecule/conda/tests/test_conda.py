"""The miniature, compiled by NVIDIA's real nvcc and conda-forge's real gcc. Nothing runs on a GPU."""

import re

import pytest
from evidence import changed_files

PREFIX = "/home/tester/torchyard"
CURRENT = f"{PREFIX}/current"
PROGRAM = """
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <cudnn.h>
#include <nccl.h>
__global__ void twice(float *values) { values[0] *= 2; }
int main() {
  int nccl = 0, cublas = 0;
  ncclGetVersion(&nccl);
  cublasGetProperty(MAJOR_VERSION, &cublas);
  printf("%zu %d %d", cudnnGetVersion(), nccl, cublas);
}
"""


def activated(host, command, *arguments):
    return host.check_output(
        "sh -c %s", f". {CURRENT}/bin/activate && cd /tmp && " + host.backend.quote(command, *arguments)
    )


def changed(host):
    """The made-up card is mounted under /sys."""
    return [path for path in changed_files(host) if not path.startswith("/sys/")]


def test_the_user_has_no_root_and_the_host_no_compiler(host):
    assert host.run("sudo -n true").rc != 0
    assert not any(map(host.exists, ["gcc", "git", "make", "nvcc"]))
    assert host.check_output("getconf GNU_LIBC_VERSION") == "glibc 2.41"


def test_nothing_outside_the_home_has_changed(scenario, host):
    assert scenario.report["hosts"]["user"]["status"] == "built"
    assert [path for path in changed(host) if not path.startswith((PREFIX, "/home/tester/work"))] == []


@pytest.mark.parametrize("library", ["torch/lib/libtorch_cuda.so", "torchvision/_C.so"])
def test_nvidias_own_tool_finds_sm_70_and_nothing_else(host, library):
    listing = activated(host, f"cuobjdump --list-elf {CURRENT}/lib/python3.*/site-packages/{library}")
    assert set(re.findall(r"sm_\d+", listing)) == {"sm_70"}


def test_a_user_compiles_and_runs_a_program_with_cudnn_and_nccl(host):
    # By their paths, as CMake names them: with -L, the linker would also find another libstdc++.
    libraries = " ".join(f'"$CUDA_HOME/lib64/lib{name}.so"' for name in ("cudart", "cudnn", "nccl", "cublas"))
    build = f'nvcc -arch=sm_70 -c own.cu -I"$CUDA_HOME/include" && g++ own.o {libraries} -o own'
    assert activated(host, f"echo %s > own.cu && {build} && ./own", PROGRAM) == "91002 22903 12"


@pytest.mark.parametrize("library", ["libnccl.so", "libcudnn_ops.so", "libcublas.so"])
def test_the_libraries_have_code_for_the_v100(host, library):
    assert ".sm_70." in activated(host, f'cuobjdump --list-elf "$CUDA_HOME/lib64/{library}"')


def test_the_release_hides_none_of_the_hosts_own_libraries_and_needs_no_other(host):
    assert re.search(r"libssl\.so\.3 => (/usr)?/lib/", activated(host, "ldd /usr/bin/openssl"))
    assert activated(host, "command -v openssl") == "/usr/bin/openssl"
    assert "not found" not in activated(
        host, 'cd "$CUDA_HOME/lib64" && ldd libcudnn*.so libnccl.so libopenblas.so libwebp.so libpng16.so'
    )


def test_without_the_setting_the_refusal_names_it(scenario):
    entry = scenario.run("playbooks/plan.yml", {"torchyard_toolkit": "auto"}).report["hosts"]["user"]
    assert entry["status"] == "refused"
    assert "With torchyard_toolkit: conda," in entry["reason"]


def test_remove_takes_the_toolkit_away(scenario, host):
    assert scenario.run("playbooks/remove.yml").status == 0
    assert changed(host) in ([], ["/home/tester"])
