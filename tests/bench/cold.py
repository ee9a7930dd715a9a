"""A cold compile against the recipes' commands: python tests/bench/cold.py [demo] [release] [link]

Two whole compiles for each set of flags would take many hours on 2 cores. So on the demo's builder both sides compile
the same sample, taken at even steps through the objects of the manual build, one right after the other.
"""

import json
import sys
from pathlib import Path

from ansible_collections.torchyard.gpu.plugins.module_utils.builder import ccache, shortcuts
from lab import engine, hosts, state, timing

HOST, OBJECTS, APART_EVERY = "demo-builder", 100, 10
# Each adds one measure to the one before.
LADDER = {"precompiled headers": "precompiled headers", "ccache": "filling ccache", "tuned": "huge pages"}


def measure(part):
    build_env = {name: str(value) for name, value in timing.demo_settings()["demo_build_env"].items()}
    request = {
        "part": part,
        "objects": OBJECTS,
        "apart_every": APART_EVERY,
        "build_env": {**build_env, "CC": "clang-19", "CXX": "clang++-19", "USE_CUDA": "0", "USE_ROCM": "0"},
        "ccache": ccache.settings({"ccache_size": "5G"}, Path("/var/lib/torchyard")),
        "huge_pages": shortcuts.HUGE_PAGES,
    }
    engine.docker("cp", state.SOURCES / "real/time_objects.py", f"{HOST}:/tmp/")
    output = engine.docker("exec", "-u", hosts.USER, HOST, "python3", "/tmp/time_objects.py", json.dumps(request))
    return [json.loads(line) for line in output.splitlines()]


def total(rows, name):
    return sum(row[name] for row in rows)


def compile_ratio(flags):
    build, *sample = measure(flags)
    kept = [row for row in sample if "tuned" in row]
    apart = [row for row in kept if "ccache" in row]
    manual, tuned = total(sample, "manual"), total(kept, "tuned") + build["headers"] * len(sample) / build["objects"]
    print(f"{flags}: {len(sample)} of {build['objects']} objects; without C++ tests there are {build['kept']}")
    print(f"  no C++ tests: {total(kept, 'manual') / manual:.2f}")
    print(f"  the other three together, on {len(kept)} objects: {tuned / total(kept, 'manual'):.2f}")
    for before, (step, title) in zip(["manual", *LADDER], LADDER.items()):
        print(f"  {title}, on {len(apart)} objects: {total(apart, step) / total(apart, before):.2f}")
    return timing.judge(f"Cold compile with the {flags} flags, in CPU time", tuned, manual, 0.7)


def main():
    parts = sys.argv[1:] or ["demo", "release", "link"]
    print("Huge pages:", Path("/sys/kernel/mm/transparent_hugepage/enabled").read_text().strip())
    results = [compile_ratio(flags) for flags in parts if flags != "link"]
    if "link" in parts:
        (seconds,) = measure("link")
        print(f"Linking libtorch_cpu.so: {seconds['mold']:.1f} CPU seconds with mold, {seconds['bfd']:.1f} with GNU ld")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
