"""Configure with CMake, compile with ninja, and package with setuptools."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import setup

from . import build_support
from .build_support import ROOT, SERIES, SOURCE_VERSION

BUILD = ROOT / "build"
SUBMODULE_FILES = ["third_party/kernels/kernels.h", "third_party/kernels/third_party/constants/constants.h"]


def run_setup():
    version = torch_version()
    print(f"Building wheel torch-{version}", flush=True)
    if build_support.command_compiles():
        check_submodules()
        if not ((BUILD / "CMakeCache.txt").exists() and (BUILD / "build.ninja").exists()):
            configure()
        jobs = ["-j", os.environ["MAX_JOBS"]] if os.environ.get("MAX_JOBS") else []
        run(["cmake", "--build", ".", "--target", "install", "--", *jobs])
        write_version(version)
        build_support.write_record("torch")
    setup(
        name="torch",
        version=version,
        description="A miniature with the build interface of PyTorch",
        packages=["torch"],
        package_data={"torch": ["build_record.json", "lib/*.so", "share/cmake/Torch/*"]},
        install_requires=["typing-extensions"],
        distclass=build_support.PlatformDistribution,
    )


def torch_version():
    version = os.environ.get("PYTORCH_BUILD_VERSION")
    if not version:
        return f"{SOURCE_VERSION}+git{build_support.git_commit()[:7]}"
    number = int(os.environ["PYTORCH_BUILD_NUMBER"])
    return f"{version}.post{number}" if number > 1 else version


def check_submodules():
    for name in SUBMODULE_FILES:
        path = ROOT / name
        if not path.exists():
            sys.exit(
                f"Could not find any of {path.name} in {path.parent}\n"
                "Did you run 'git submodule update --init --recursive'?"
            )


def configure():
    if "CMAKE_INSTALL_PREFIX" in os.environ:
        sys.exit("CMAKE_INSTALL_PREFIX must not be set: the build installs into torch/.")
    options = {name: value for name, value in os.environ.items() if name.startswith(("BUILD_", "CMAKE_", "USE_"))}
    options.update(
        CMAKE_INSTALL_PREFIX=ROOT / "torch",
        PYTHON_EXECUTABLE=sys.executable,
        TORCH_SERIES="{}.{}".format(*SERIES),
        HIP_TARGET_FLAGS=";".join(build_support.hip_target_flags()),
        CUDA_TARGET_FLAGS=";".join(build_support.cuda_target_flags()),
    )
    BUILD.mkdir(exist_ok=True)
    run(["cmake", "-GNinja", *(f"-D{name}={value}" for name, value in sorted(options.items())), str(ROOT)])


def run(command):
    if not shutil.which(command[0]):
        sys.exit(f"RuntimeError: no {command[0]} found")
    print(" ".join(command), flush=True)
    if subprocess.call(command, cwd=str(BUILD)):
        sys.exit(1)


def write_version(version):
    backend, toolkit = (BUILD / "backend.txt").read_text().split("\n")[:2]
    values = {
        "__version__": version,
        "debug": False,
        "cuda": cuda_version(Path(toolkit)) if backend == "cuda" else None,
        "git_version": build_support.git_commit(),
        "hip": hip_version(Path(toolkit)) if backend == "hip" else None,
        "xpu": None,
    }
    (ROOT / "torch/version.py").write_text("".join(f"{name} = {value!r}\n" for name, value in values.items()))


def hip_version(rocm):
    # Every stand-in ROCm has the same hipcc behind it, so ROCm's own file comes first.
    info = rocm / ".info/version"
    if info.exists():
        return info.read_text().strip()
    return reported_version(rocm / "bin/hipcc", r"HIP version: *(\S+)")


def cuda_version(cuda):
    return reported_version(cuda / "bin/nvcc", r"release (\d+\.\d+)")


def reported_version(compiler, pattern):
    return re.search(pattern, subprocess.check_output([str(compiler), "--version"]).decode()).group(1)
