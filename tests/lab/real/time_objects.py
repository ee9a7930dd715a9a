"""Runs on the demo's builder, for tests/bench/cold.py. Prints the CPU seconds of single commands, as JSON lines."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TUNED = Path("/var/lib/torchyard/trees/cpu/torch")
SCRATCH = Path("/var/tmp/cold")
MANUAL = SCRATCH / "torch"
REQUEST = json.loads(sys.argv[1])
DEMO_FLAGS, RELEASE_FLAGS = " -O0 -DNDEBUG", " -O3 -DNDEBUG"


def cpu_seconds(command, directory, env):
    process = subprocess.Popen(command, shell=True, cwd=directory, env={**os.environ, **env}, stdout=sys.stderr)
    status, usage = os.wait4(process.pid, 0)[1:]
    process.returncode = status
    assert status == 0, command
    return usage.ru_utime + usage.ru_stime


def commands(tree):
    """The compile commands of a configured tree, by object."""
    listed = json.loads((tree / "build/compile_commands.json").read_text())
    return {re.search(r" -o (\S+)", entry["command"])[1]: entry["command"] for entry in listed}


def configure_by_hand():
    """As the recipes do: the same source, compiler and features, and nothing else set."""
    if not (MANUAL / "build/build.ninja").exists():
        shutil.copytree(
            TUNED,
            MANUAL,
            symlinks=True,
            dirs_exist_ok=True,
            ignore=lambda at, names: ["build"] if at == str(TUNED) else [],
        )
        cpu_seconds("python setup.py build --cmake-only", MANUAL, REQUEST["build_env"])
    return commands(MANUAL)


def generate_headers(objects):
    targets = {"cmake_object_order_depends_target_" + re.search(r"CMakeFiles/(.+?)\.dir/", name)[1] for name in objects}
    cpu_seconds(shlex.join(["ninja", "--quiet", *sorted(targets)]), MANUAL / "build", REQUEST["build_env"])


class Timer:
    def __init__(self, flags):
        self.release, self.out = flags == "release", SCRATCH / flags
        if self.out.exists():
            shutil.rmtree(self.out)
        self.out.mkdir()
        self.env = dict(REQUEST["build_env"])
        if self.release:
            del self.env["CCC_OVERRIDE_OPTIONS"]

    def __call__(self, name, command, tree, *measures):
        assert DEMO_FLAGS in command, command
        command = command.replace(DEMO_FLAGS, RELEASE_FLAGS) if self.release else command
        output = self.out / name.replace("/", "_")
        command = re.sub(r" -o \S+", f" -MD -MF {output}.d -o {output}", command)
        command = re.sub(rf"{TUNED}/build/(\S+\.pch)", lambda pch: str(self.out / pch[1].replace("/", "_")), command)
        env = {**self.env, **(REQUEST["huge_pages"] if "huge pages" in measures else {})}
        if "ccache" in measures:
            # It writes each object to an empty cache, as in a first build.
            env.update(REQUEST["ccache"], CCACHE_DIR=str(self.out / "ccache"), CCACHE_RECACHE="1")
            command = f"ccache {command}"
        return cpu_seconds(command, tree / "build", env)


def time_objects(flags):
    manual, tuned, timer = configure_by_hand(), commands(TUNED), Timer(flags)
    count, names = REQUEST["objects"], sorted(manual)
    sample = [names[(2 * number + 1) * len(names) // (2 * count)] for number in range(count)]
    generate_headers(sample)
    headers = sum(timer(name, tuned[name], TUNED, "ccache", "huge pages") for name in tuned if name.endswith(".pch"))
    print(json.dumps({"objects": len(manual), "kept": len(set(manual) & set(tuned)), "headers": headers}), flush=True)

    def time_object(number, name):
        seconds = {"manual": timer(name, manual[name], MANUAL)}
        if name in tuned:
            if number % REQUEST["apart_every"] == 0:
                seconds["precompiled headers"] = timer(name, tuned[name], TUNED)
                seconds["ccache"] = timer(name, tuned[name], TUNED, "ccache")
            seconds["tuned"] = timer(name, tuned[name], TUNED, "ccache", "huge pages")
        print(json.dumps({"object": name, **seconds}) + "\n", end="", flush=True)

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(time_object, range(count), sample))


def time_link():
    """The largest library, with mold and with the system's linker."""
    steps = json.loads(subprocess.check_output(["ninja", "-t", "compdb", "-x"], cwd=TUNED / "build"))
    (link,) = {step["command"] for step in steps if step["output"] == "lib/libtorch_cpu.so"}
    assert " -fuse-ld=mold" in link
    link = re.sub(r" -Wl,--dependency-file=\S+", "", link).replace(" -o lib/", f" -o {SCRATCH}/")
    seconds = {}
    for linker in ("mold", "bfd"):
        # Without --no-fork, mold's time is a grandchild's that nobody waits for.
        flag = " -fuse-ld=mold -Wl,--no-fork" if linker == "mold" else ""
        (SCRATCH / "link.sh").write_text(link.replace(" -fuse-ld=mold", flag))
        seconds[linker] = cpu_seconds(f"sh {SCRATCH}/link.sh", TUNED / "build", {})
    print(json.dumps(seconds))


if __name__ == "__main__":
    (tools,) = Path("/var/lib/torchyard/envs").glob("*-torch*/bin")
    os.environ["PATH"] = f"{tools}:{os.environ['PATH']}"
    SCRATCH.mkdir(exist_ok=True)
    time_link() if REQUEST["part"] == "link" else time_objects(REQUEST["part"])
