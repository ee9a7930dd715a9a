"""For tests/bench/second_kind.py: the same sample of the ROCm demo's tree, for two targets that share only a cache."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from module_utils.builder import ccache, hip_clang, shared_cache, shortcuts
from module_utils.files import delete_tree
from stopwatch import REQUEST, Groups, builders_commands, compile_commands, cpu_seconds, evenly

DEMO, TOP = Path("/var/lib/torchyard"), Path("/var/tmp/second-kind")
WORK, SHARED = TOP / "work", TOP / "shared"
TREE, BUILD = WORK / "torch", WORK / "torch/build"
GENERATED = (
    "cmake_object_order_depends_target_torch_cpu ATEN_CUDA_FILES_GEN_TARGET generate-torch-sources gen_torch_version"
)


def new_builder(target):
    """Nothing is left of the builder before it, but for the shared cache."""
    delete_tree(WORK)
    source = DEMO / "trees/rocm/torch"
    left_out = ["build", "dist", ".git"]
    shutil.copytree(
        source, TREE, symlinks=True, copy_function=shutil.copy, ignore=lambda at, _: left_out * (at == str(source))
    )
    own = {**REQUEST["build_env"], "PYTORCH_ROCM_ARCH": target, "PYTORCH_BUILD_VERSION": f"2.6.0+{target}"}
    spec = {"ccache_size": "5G", "uses_cmake": True, "shared_cache": str(SHARED), "env": own, "source": {"patches": []}}
    builder = builders_commands(WORK, own)
    env = builder.env
    env["PATH"] = f"{next(DEMO.glob('envs/*-torch2.6/bin'))}:{env['PATH']}"
    env["PYTHONDONTWRITEBYTECODE"] = "1"  # that environment is the demo's
    env.update({**shortcuts.HUGE_PAGES, **ccache.settings(spec, WORK), **ccache.record_unseen_options(own, WORK)})
    env.update(shared_cache.variables(spec, builder))
    llvm = hip_clang.directory(env)
    env.update(hip_clang.for_cmake(llvm, env, WORK / "hip-clang.cmake"))
    env.update(ccache.launchers(spec, env, WORK, llvm))
    env.update(shortcuts.SHORTCUTS["precompiled_headers"].variables(builder))
    env.update(shortcuts.header_groups(builder, sys.executable, WORK / "headers"))
    return builder


def step(name, env):
    """The command alone: asked for the object, ninja would first make all that its library links with."""
    (BUILD / name).parent.mkdir(parents=True, exist_ok=True)
    command = subprocess.check_output(["ninja", "-t", "commands", "-s", name], cwd=BUILD, env=env, text=True)
    return command.strip()


def build(target):
    builder = new_builder(target)
    env, groups = builder.env, Groups(WORK / "headers", BUILD, builder.env)
    once = cpu_seconds(f"python setup.py build --cmake-only && ninja -j1 --quiet -C build {GENERATED}", TREE, env)
    outputs = re.findall(r"^build (\S+\.(?:o|pch))[ :]", (BUILD / "build.ninja").read_text(), re.MULTILINE)
    once += sum(cpu_seconds(step(name, env), BUILD, env) for name in outputs if name.endswith(".pch"))
    gpu = sorted(name for name in outputs if "_generated_" in name)
    host = sorted(name for name in outputs if name.endswith(".o") and name not in gpu)
    found = {"once": once}
    for kind, names in {"host": host, "gpu": gpu}.items():
        hits, seconds = ccache.counters(builder)[0], {}
        for name in evenly(names, REQUEST[kind]):
            if kind == "host" and target == REQUEST["targets"][0]:
                groups.make_for(step(name, env).removeprefix(shutil.which("ccache")))
            seconds[name] = cpu_seconds(step(name, env), BUILD, env)
            builder.note(f"{name}: {seconds[name]:.1f}")
        found[kind] = {"objects": len(names), "seconds": seconds, "hits": ccache.counters(builder)[0] - hits}
    found["commands"] = compile_commands(BUILD)
    return found


def main():
    delete_tree(TOP)
    SHARED.mkdir(parents=True)
    first, second = map(build, REQUEST["targets"])
    one, other = first.pop("commands"), second.pop("commands")
    print(json.dumps({"builds": [first, second], "differ": [name for name in one if one[name] != other[name]]}))
    shutil.rmtree(TOP)


main()
