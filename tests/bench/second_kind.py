"""A build for a second GPU target on a second builder, against the first: python tests/bench/second_kind.py [HOST GPU]

It needs the builder of `make demo BACKEND=rocm`, from the moment when that compiles. It works in a copy of the
source, and compiles so many objects for the host and so many for the GPU. Each sample stands for all of its kind.
"""

import sys
from statistics import mean

import yaml
from lab import engine, hosts, sampling, timing
from lab.demo import INVENTORIES
from lab.state import LabError

HOST, ROCM = "rocm-builder", "/var/lib/torchyard/torchyard-rocm"
# What the plan and the roles give the demo's build.
PLANNED = {
    "CC": "/usr/bin/clang-21",
    "CXX": "/usr/bin/clang++-21",
    "CXXFLAGS": "-I/usr -w -fclang-abi-compat=17",
    **dict.fromkeys(("ROCM_PATH", "ROCM_SOURCE_DIR"), ROCM),
    **dict.fromkeys(("ROCM_HOME", "HIP_PATH"), "/usr"),
    "HIP_CLANG_PATH": "/usr/lib/llvm-21/bin",
    "HIP_DEVICE_LIB_PATH": "/usr/lib/llvm-21/lib/clang/21/amdgcn/bitcode",
    "CMAKE_GENERATOR": "Ninja",
    **dict.fromkeys(("USE_ROCM", "PYTORCH_BUILD_NUMBER"), "1"),
    **dict.fromkeys(("BUILD_TEST", "USE_CUDA", "USE_XPU", "USE_MPI", "USE_MAGMA", "USE_NCCL"), "0"),
}


def whole(build):
    return build["once"] + sum(
        mean(build[kind]["seconds"].values()) * build[kind]["objects"] for kind in ("host", "gpu")
    )


def main(host="30", gpu="12"):
    if HOST not in hosts.names():
        raise LabError("This benchmark works on the ROCm demo's builder. Run `make demo BACKEND=rocm` first.")
    demo = yaml.safe_load((INVENTORIES / "rocm/group_vars/all.yml").read_text())["demo_build_env"]
    build_env = {**{name: str(value) for name, value in demo.items()}, **PLANNED}
    request = {"build_env": build_env, "targets": ["gfx803", "gfx1030"], "host": int(host), "gpu": int(gpu)}
    enter = engine.docker("exec", HOST, "sh", "-c", "ls /var/lib/torchyard-inside/*/debian-unstable/enter")
    found = sampling.measure(HOST, "time_second_kind", request, through=(enter, "python3"))
    for target, build in zip(request["targets"], found["builds"]):
        print(f"{target}: {build['once']:.0f} s to configure, generate code and precompile headers")
        for kind in ("host", "gpu"):
            seconds, objects, hits = (build[kind][name] for name in ("seconds", "objects", "hits"))
            print(f"  {len(seconds)} of {objects} {kind} objects: {sum(seconds.values()):.1f} s, {hits} cache hits")
    print("Host objects whose command names the target:", *found["differ"])
    first, second = found["builds"]
    assert second["gpu"]["hits"] == 0, "an object for one target was taken for another"
    return 0 if timing.judge("The second kind of host, in CPU time", whole(second), whole(first), 0.5) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
