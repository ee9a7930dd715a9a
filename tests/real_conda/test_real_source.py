"""The real PyTorch source with torchyard_toolkit: conda, for a user without root on a bare Debian 13.

The ordinary build runs until configure is done, and is then cancelled. The V100 is made up.
"""

import difflib
import json
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest
import yaml
from lab import demo, hosts, mirrors, scenario, state
from lab.engine import docker

HOST, HOME = "real-conda", f"/home/{hosts.USER}"
WORK, EXTRA = f"{HOME}/real-work", f"{HOME}/submodules"
BUILD, LIBRARIES = f"{WORK}/trees/cuda/torch/build", f"{EXTRA}/usr/lib/x86_64-linux-gnu"
# NVIDIA's own wheels, for the two submodules that Debian has no package for, and where each has its headers.
HEADERS = {
    "nvidia-cutlass==3.6.0.0": ["cutlass_library/source/include", "cutlass_library/source/tools/util/include"],
    "nvidia-cudnn-frontend==1.9.0": ["include"],
}
OFF = "FBGEMM FLASH_ATTENTION GLOO ITT KINETO MEM_EFF_ATTENTION MKLDNN NNPACK PYTORCH_QNNPACK TENSORPIPE XNNPACK"
USE_A_LIBRARY = ["cuda/MixedDtypesLinear.cu", "cudnn/Conv_v8.cpp", "csrc/cuda/nccl.cpp"]  # CUTLASS, cuDNN and NCCL


def on_host(*command):
    return docker("exec", "--user", hosts.USER, HOST, *command)


def start(home, playbook, *options):
    command = [sys.executable, "-m", "ansible", "playbook", "-i", home / "hosts.json", playbook, *options]
    return subprocess.Popen(command, cwd=state.CHECKOUT, stdin=subprocess.DEVNULL)


def provide_submodules(home):
    packages = yaml.safe_load((demo.INVENTORIES / "source/group_vars/all.yml").read_text())["torchyard_build_packages"]
    on_host("sh", "-c", Path(__file__).with_name("unpack_libraries.sh").read_text(), "unpack", EXTRA, *packages)
    state.run(
        [sys.executable, "-m", "pip", "install", "--no-deps", "--no-compile", f"--target={home}/wheels", *HEADERS]
    )
    for directory in (directory for directories in HEADERS.values() for directory in directories):
        docker("cp", f"{home}/wheels/{directory}/.", f"{HOST}:{EXTRA}/usr/include")


def moved_headers(home):
    """Debian's edits name /usr/include, where a user without root cannot put those packages."""
    file, patch = "cmake/Dependencies.cmake", home / "moved-headers.patch"
    lines = state.run(["git", "-C", mirrors.REAL_SOURCES / "pytorch.git", "show", f"v2.6.0:{file}"]).splitlines(True)
    moved = [line.replace("/usr/include", f"{EXTRA}/usr/include") for line in lines]
    patch.write_text("".join(difflib.unified_diff(lines, moved, f"a/{file}", f"b/{file}")))
    return str(patch)


def settings(home):
    return {
        **scenario.variables(),
        "torchyard_toolkit": "conda",
        "torchyard_system_packages": False,
        "torchyard_prefix": "~/torchyard",
        "torchyard_work_dir": WORK,
        "torchyard_verify": "build_only",
        "torchyard_wheelhouse": str(home / "wheelhouse"),
        "torchyard_report_dir": str(home / "reports"),
        "torchyard_torch_version": "2.6.0",
        "torchyard_cuda_version": "12.8",
        "torchyard_torch_repo": f"{state.URL}/git/real/pytorch.git",
        "torchyard_vision_repo": f"{state.URL}/git/real/vision.git",
        "torchyard_torch_patches": [moved_headers(home)],
        "source_build_jobs": 1,
        "torchyard_build_env": {
            "USE_SYSTEM_LIBS": "ON",
            "ONNX_NAMESPACE": "onnx",
            "CMAKE_PREFIX_PATH": f"{EXTRA}/usr",
            "CMAKE_LIBRARY_ARCHITECTURE": "x86_64-linux-gnu",
            "CPATH": f"{EXTRA}/usr/include",
            "LD_LIBRARY_PATH": LIBRARIES,
            **{f"USE_{part}": 0 for part in OFF.split()},
        },
    }


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    """The build's log, once configure has ended. If it fails, the host is kept for the next run."""
    home = tmp_path_factory.mktemp("site")
    mirrors.real_sources(["pytorch", "vision"])
    hosts.start(HOST, "debian-13", "v100", options=[f"--user={hosts.USER}", "--security-opt=no-new-privileges"])
    provide_submodules(home)
    inventory = {"gpu_hosts": {"hosts": {HOST: hosts.connection(HOST)}, "vars": settings(home)}}
    (home / "hosts.json").write_text(json.dumps(inventory))
    on_host("rm", "-rf", BUILD, f"{WORK}/jobs")

    build = start(home, "build.yml", "--tags", "build")
    while not on_host("sh", "-c", f"grep -rhs --include=*.log 'Build files have been written' {WORK}/jobs || true"):
        assert build.poll() is None, "the build ended before configure did"
        time.sleep(5)
    assert start(home, "playbooks/cancel.yml").wait() == 0
    build.wait()
    yield on_host("sh", "-c", f"cat {WORK}/jobs/*/build.log")
    hosts.remove(HOST)


@pytest.fixture(scope="module")
def commands(log):
    """By the object that each makes, for the library torch_cuda."""
    listed = json.loads(on_host("cat", f"{BUILD}/compile_commands.json"))
    objects = {re.search(r" -o (\S+)", one["command"])[1]: one["command"] for one in listed}
    return {name: command for name, command in objects.items() if "/torch_cuda.dir/" in name}


@pytest.mark.parametrize("switch", ["USE_CUDA", "USE_CUDNN", "USE_NCCL", "USE_SYSTEM_NCCL", "USE_MKL"])
def test_configure_leaves_it_on(log, switch):
    assert re.findall(rf"-- +{switch} +: (\S+)", log)[-1] in ("1", "ON")


def test_nothing_of_the_systems_reaches_the_compiler_or_the_wheel(log, commands):
    assert not [name for name, command in commands.items() if re.search(r"(-I|-isystem[ =])/usr", command)]
    # The compiler's own glibc must not be loaded in place of the host's.
    searched = on_host("sh", "-c", f"grep -Eoh -e '-rpath,[^ ]*' {BUILD}/build.ninja | sort -u")
    assert "/toolkits/" in searched
    assert "/sysroot/" not in searched


def test_twenty_cuda_objects_compile_for_the_v100_with_optimisation(commands):
    kernels = sorted(name for name in commands if name.endswith(".cu.o"))
    chosen = kernels[:: len(kernels) // 20][:20]
    assert all(re.search(r" -O[23] ", commands[name]) for name in chosen)
    chosen += [name for name in commands if name.removesuffix(".o").endswith(tuple(USE_A_LIBRARY))]
    assert len(chosen) == 20 + len(USE_A_LIBRARY)

    script = f'PATH=$(echo {WORK}/envs/*/bin):$(echo {HOME}/torchyard/toolkits/*/bin):$PATH; cd {BUILD}; exec "$@"'
    in_tree = ["env", f"CPATH={EXTRA}/usr/include", f"LD_LIBRARY_PATH={LIBRARIES}", "sh", "-c", script, "sh"]
    # Ninja would first build every library that torch_cuda links to, so it makes only the generated headers.
    on_host(*in_tree, "ninja", "-j2", "ATEN_CPU_FILES_GEN_TARGET", "ATEN_CUDA_FILES_GEN_TARGET")
    for name in chosen:
        on_host(*in_tree, "sh", "-c", f"mkdir -p {Path(name).parent} && {commands[name]}")
    listing = "".join(on_host(*in_tree, "cuobjdump", "--list-elf", name) for name in chosen if name in kernels)
    assert re.findall(r"sm_\d+", listing) == ["sm_70"] * 21
