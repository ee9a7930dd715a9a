"""A site's own extension, with the habits of the real ones: a pin of C++17, and a fixed list of targets.

The miniature torch has no cpp_extension, so this calls the compilers as that would.
"""

import os
import shlex
import subprocess
from pathlib import Path

import torch
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

FLAGS = ["-std=c++17", f"-DFACTOR={os.environ.get('OPS_FACTOR', '2')}"]
if tuple(map(int, torch.__version__.split(".")[:2])) >= (2, 14):
    FLAGS.append("-DTORCH_NEEDS_CXX20")


def gpu_compiler_and_flags():
    if torch.version.hip:
        flags = ["-fPIC", "-x", "hip", *(f"--offload-arch={arch}" for arch in ("gfx906", "gfx90a", "gfx1030"))]
        return f"{os.environ['ROCM_PATH']}/bin/hipcc", flags
    flags = ["--compiler-options", "-fPIC", "-ccbin", os.environ["CC"], "--threads", "4"]
    for number in os.environ.get("OPS_TARGETS", "75 80 87 90").split():
        flags += ["-gencode", f"arch=compute_{number},code=sm_{number}"]
    return f"{os.environ['CUDA_HOME']}/bin/nvcc", flags


class Build(build_ext):
    def build_extension(self, extension):
        output, linker, objects = Path(self.get_ext_fullpath(extension.name)), os.environ["CXX"], ["twice.o"]
        subprocess.run([linker, *FLAGS, "-fPIC", "-c", "twice.cpp", "-o", "twice.o"], check=True)
        if os.environ.get("FORCE_CUDA") == "1":
            linker, flags = gpu_compiler_and_flags()
            compiler = shlex.split(os.environ.get("PYTORCH_NVCC", linker))
            subprocess.run([*compiler, *FLAGS, *flags, "-c", "kernel.cu", "-o", "kernel.o"], check=True)
            objects.append("kernel.o")
            if not torch.version.hip:
                objects.append("--no-device-link")  # or nvcc adds a stub for its default target
        output.parent.mkdir(parents=True, exist_ok=True)
        subprocess.run([linker, "-shared", *objects, "-o", output], check=True)


setup(
    name="our.site_ops",
    version="0.3",
    packages=["site_ops"],
    ext_modules=[Extension("site_ops._C", ["twice.cpp"])],
    cmdclass={"build_ext": Build},
    install_requires=["torch", "einops"],
)
