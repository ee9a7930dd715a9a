"""For tests/bench/extension.py: one file of causal-conv1d, with its own flags and behind the builder's launchers."""

import json
import os
import runpy
import shlex
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path
from unittest import mock

from module_utils.builder import ccache, extensions, sdists, shortcuts
from module_utils.files import delete_tree
from stopwatch import REQUEST, builders_commands, cpu_seconds
from torch.utils import cpp_extension

WORK = Path("/var/tmp/extension")
CUDA, TREE, TORCH = WORK / "cuda", WORK / "causal-conv1d", WORK / "torch"


def fetch(commands):
    channel = ["--ssl-verify", "/etc/ssl/machine.crt", "--override-channels", "--channel", "conda-forge"]
    if not CUDA.exists():
        commands.run([REQUEST["micromamba"], "create", "--yes", "--prefix", str(CUDA), *channel, *REQUEST["toolkit"]])
    if not TORCH.exists():  # for its headers
        commands.run(["git", "clone", "--depth=1", REQUEST["pytorch"], str(TORCH)])
    source = {"sdist": "causal-conv1d", "commit": REQUEST["sdist"]}
    sdists.unpack(commands, sdists.with_pip(commands, sys.executable, False), source, TREE)


def own_flags():
    """Ask its setup.py, which is told of a toolkit although this torch is for the CPU."""
    os.chdir(TREE)
    cpp_extension.CUDA_HOME = str(CUDA)
    with mock.patch("setuptools.setup") as setup, redirect_stdout(sys.stderr):
        runpy.run_path("setup.py")
    (module,) = setup.call_args.kwargs["ext_modules"]
    return [*cpp_extension.COMMON_NVCC_FLAGS, *module.extra_compile_args["nvcc"], "-std=c++17"]


def compiled(compiler, flags, env):
    headers = [f"-I{TORCH}", "-DC10_USING_CUSTOM_GENERATED_MACROS", "-DC10_CUDA_NO_CMAKE_CONFIGURE_FILE"]
    arguments = shlex.join([*headers, *flags, "-c", REQUEST["file"], "-o", "timed.o"])
    seconds = cpu_seconds(f"{compiler} {arguments} 2>nvcc.log || {{ cat nvcc.log; false; }}", TREE, env)
    listed = subprocess.check_output([CUDA / "bin/cuobjdump", "--list-elf", TREE / "timed.o"], text=True)
    return {"seconds": seconds, "targets": [line.split(".")[-2] for line in listed.splitlines()]}


def main():
    commands = builders_commands(WORK, {"CC": "/usr/bin/gcc", "CXX": "/usr/bin/g++", "CUDA_HOME": str(CUDA)})
    fetch(commands)
    flags, spec, env = own_flags(), {**REQUEST["spec"], "toolkit_path": str(CUDA)}, commands.env
    delete_tree(WORK / "ccache")
    env.update({**shortcuts.HUGE_PAGES, **ccache.settings(spec, WORK)})
    env.update(ccache.launchers(spec, env, WORK, None))
    env.update(extensions.launcher(spec, env, sys.executable, WORK / "narrow_targets.py"))
    tuned = compiled(env["PYTORCH_NVCC"], flags, env)
    print(json.dumps({"tuned": tuned, "own": compiled(CUDA / "bin/nvcc", flags, {})}))


main()
