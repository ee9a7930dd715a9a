"""For tests/bench/cold.py: a sample of the real torch's objects, by the plain command and with the builder's tuning."""

import json
import subprocess
import sys
from pathlib import Path

from module_utils.builder import ccache, shortcuts
from module_utils.files import delete_tree
from stopwatch import REQUEST, Groups, builders_commands, compile_commands, cpu_seconds, evenly

WORK = Path("/var/tmp/cold")
TREE, BUILD = WORK / "torch", WORK / "torch/build"


def configure():
    if not TREE.exists():
        subprocess.run(["git", "clone", "--quiet", "--depth=1", REQUEST["pytorch"], TREE], check=True)
    if not (BUILD / "build.ninja").exists():
        cpu_seconds("python3 setup.py build --cmake-only", TREE, REQUEST["build_env"])
    cpu_seconds("ninja --quiet cmake_object_order_depends_target_torch_python", BUILD, REQUEST["build_env"])


def contents(name):
    """The bytes of code, and the names that it gives to other objects."""
    symbols = subprocess.check_output(["nm", "--defined-only", BUILD / name], text=True).splitlines()
    sizes = subprocess.check_output(["size", BUILD / name], text=True).splitlines()[1]
    return int(sizes.split()[0]), sorted(line.split()[2] for line in symbols if line.split()[1] in "TDBR")


def main():
    configure()
    delete_tree(WORK / "ccache")
    builder = builders_commands(WORK, REQUEST["build_env"])
    builder.env.update({**shortcuts.HUGE_PAGES, **ccache.settings({"ccache_size": "5G"}, WORK)})
    builder.env.update(shortcuts.header_groups(builder, sys.executable, WORK / "headers"))
    commands, groups, sample = compile_commands(BUILD), Groups(WORK / "headers", BUILD, builder.env), []
    for name in evenly(sorted(commands), REQUEST["objects"]):
        assert " -O3 " in commands[name], commands[name]
        (BUILD / name).parent.mkdir(parents=True, exist_ok=True)
        manual, by_hand = cpu_seconds(commands[name], BUILD, {}), contents(name)
        groups.make_for(commands[name])
        tuned, by_builder = cpu_seconds(f"ccache {commands[name]}", BUILD, builder.env), contents(name)
        assert by_hand[1] == by_builder[1], f"{name} defines other symbols"
        sample.append({"object": name, "manual": manual, "tuned": tuned, "code": [by_hand[0], by_builder[0]]})
        builder.note(json.dumps(sample[-1]))
    print(json.dumps({"objects": len(commands), "sample": sample, "groups": groups.in_a_whole_build(commands)}))


main()
