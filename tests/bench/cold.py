"""A cold compile with the default settings, against the manual recipe: python tests/bench/cold.py [OBJECTS]

Both sides use gcc at -O3, without the C++ tests. Two whole compiles would take many hours on 2 cores, so the real
source is only configured, and both compile the same sample, taken at even steps through its objects.
"""

import sys

import yaml
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.defaults import defaults_for
from ansible_collections.torchyard.gpu.plugins.plugin_utils.planner.revisions import Edition, newest_revisions
from lab import sampling, timing

HOST = "bench-cold"
DEMO = yaml.safe_load((timing.DEMO / "group_vars/all.yml").read_text())
TOOLS = ["cmake", "ninja-build", "python3-setuptools", "python3-yaml"]


def build_env():
    """The demo's features, which Debian's source needs, without the demo's -O0."""
    assert defaults_for(Edition(newest_revisions()), {}).compiler == "gcc"
    kept = {name: str(value) for name, value in DEMO["demo_build_env"].items() if not name.startswith(("CMAKE", "CCC"))}
    return {**kept, "CC": "gcc", "CXX": "g++", "BUILD_TEST": "0", "USE_CUDA": "0", "USE_ROCM": "0"}


def main(objects="40"):
    request = {"objects": int(objects), "build_env": build_env(), "pytorch": sampling.PYTORCH}
    with sampling.builder(HOST, [*TOOLS, *DEMO["torchyard_blas_packages"], *DEMO["torchyard_build_packages"]]):
        found = sampling.measure(HOST, "time_objects", request)
    sample, groups = found["sample"], found["groups"]
    assert groups["made"], "no header was precompiled: that needs 12 GB of free disk"
    for row in sample:
        print(f"{row['manual']:6.1f} {row['tuned']:6.1f}  {row['object']}")
    manual, tuned = (sum(row[side] for row in sample) for side in ("manual", "tuned"))
    by_hand, by_builder = map(sum, zip(*(row["code"] for row in sample)))
    share = groups["seconds"] * len(sample) / found["objects"]
    print(f"{len(sample)} of {found['objects']} objects, with {by_builder} bytes of code against {by_hand}")
    print(f"Their share of at most {groups['most']} groups of headers, by the {groups['made']} made: {share:.1f} s")
    return 0 if timing.judge("Cold compile, in CPU time", tuned + share, manual, 0.7) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
