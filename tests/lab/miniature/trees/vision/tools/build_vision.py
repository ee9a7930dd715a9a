"""Compile the operators against the installed torch, and package them with setuptools."""

import importlib
import os
import shlex
import subprocess
import sys

import torch
from setuptools import setup

from . import build_support
from .build_support import ROOT, SERIES, SOURCE_VERSION

SOURCES = ROOT / "torchvision/csrc"
BUILD = ROOT / "build"


def run_setup():
    if SERIES <= (0, 25):
        importlib.import_module("pkg_resources")  # as the real one does; gone from setuptools 82
    commit = build_support.git_commit()
    version = os.environ.get("BUILD_VERSION") or f"{SOURCE_VERSION}+{commit[:7]}"
    print(f"Building wheel torchvision-{version}", flush=True)
    if build_support.command_compiles():
        if os.environ.get("MINIATURE_VISION_FAIL"):
            sys.exit(os.environ["MINIATURE_VISION_FAIL"])
        compile_operators()
        (ROOT / "torchvision/version.py").write_text(f"__version__ = {version!r}\ngit_version = {commit!r}\n")
        build_support.write_record("torchvision")
    torch_version = os.environ.get("PYTORCH_VERSION")
    setup(
        name="torchvision",
        version=version,
        description="A miniature with the build interface of torchvision",
        packages=["torchvision"],
        package_data={"torchvision": ["_C.so", "build_record.json"]},
        install_requires=[f"torch=={torch_version}" if torch_version else "torch"],
        distclass=build_support.PlatformDistribution,
    )


def compile_operators():
    BUILD.mkdir(exist_ok=True)
    linker = [*shlex.split(os.environ.get("CXX", "c++")), "-fPIC"]
    objects = [compile_object(linker, SOURCES / "area.cpp")]
    if os.environ.get("FORCE_CUDA") == "1":
        linker, source = hip_compiler_and_source() if torch.version.hip else cuda_compiler_and_source()
        objects.append(compile_object(linker, source))
    run([*linker, "-shared", *objects, "-o", str(ROOT / "torchvision/_C.so")])


def hip_compiler_and_source():
    source = SOURCES / "area_kernel.hip"
    source.write_text((SOURCES / "area_kernel.cu").read_text().replace("cuda_runtime.h", "hip/hip_runtime.h"))
    hipcc = os.path.join(os.environ.get("ROCM_PATH", "/opt/rocm"), "bin/hipcc")
    return [hipcc, "-fPIC", *required(build_support.hip_target_flags(), "PYTORCH_ROCM_ARCH")], source


def cuda_compiler_and_source():
    nvcc = os.path.join(os.environ.get("CUDA_HOME", "/usr/local/cuda"), "bin/nvcc")
    if not os.path.exists(nvcc):
        sys.exit("OSError: CUDA_HOME environment variable is not set. Please set it to your CUDA install root.")
    host_compiler = ["-ccbin", os.environ["CC"]] if os.environ.get("CC") else []
    flags = required(build_support.cuda_target_flags(), "TORCH_CUDA_ARCH_LIST")
    return [nvcc, *host_compiler, "-Xcompiler=-fPIC", *flags], SOURCES / "area_kernel.cu"


def required(flags, variable):
    return flags or sys.exit(f"error: no GPU is visible and {variable} is not set")


def compile_object(compiler, source):
    output = str(BUILD / (source.name + ".o"))
    run([*compiler, "-c", str(source), "-o", output])
    return output


def run(command):
    print(" ".join(command), flush=True)
    status = subprocess.call(command)
    if status:
        sys.exit(f"error: command '{command[0]}' failed with exit code {status}")
