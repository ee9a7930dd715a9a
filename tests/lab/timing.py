"""What the benchmarks share."""

from __future__ import annotations

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Mapping, NamedTuple, Sequence

import yaml

from . import engine, hosts
from .demo import INVENTORIES
from .state import CHECKOUT, LabError

DEMO = INVENTORIES / "source"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the whole machine, containers included


def _busy_seconds() -> float:
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return (user + nice + system) / os.sysconf("SC_CLK_TCK")


def start(playbook: str | Path, inventory: Path, *options: str) -> subprocess.Popen[bytes]:
    with inventory.with_name("output").open("w") as output:
        argv = [sys.executable, "-m", "ansible", "playbook", str(playbook), "-i", str(inventory), *options]
        env = {**os.environ, "DOCKER_HOST": engine.address()}
        return subprocess.Popen(argv, cwd=CHECKOUT, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)


def play(playbook: str | Path, inventory: Path, *options: str) -> Cost:
    started, busy = time.monotonic(), _busy_seconds()
    if start(playbook, inventory, *options).wait():
        raise LabError(f"{playbook} failed:\n{inventory.with_name('output').read_text()[-3000:]}")
    return Cost(time.monotonic() - started, _busy_seconds() - busy)


def write_inventory(directory: Path, names: Sequence[str], variables: Mapping[str, object]) -> Path:
    members = {name: dict(hosts.connection(name)) for name in names}
    path = directory / "hosts.json"
    path.write_text(json.dumps({"gpu_hosts": {"hosts": members, "vars": variables}}, default=str))
    return path


def demo_settings() -> dict[str, Any]:
    if not list(DEMO.glob("wheelhouse/*/torchvision-*.whl")):
        raise LabError("This benchmark works on the demo's hosts and wheels. Run `make demo` first.")
    settings = yaml.safe_load((DEMO / "group_vars/all.yml").read_text())
    settings.update(yaml.safe_load((DEMO / "hosts.yml").read_text())["gpu_hosts"]["vars"])
    own = {name: value for name, value in settings.items() if not name.startswith("ansible_")}
    return {**own, "torchyard_wheelhouse": DEMO / "wheelhouse"}


def judge(title: str, value: float, baseline: float, limit: float, unit: str = "s") -> bool:
    print(f"{title}: {value:.1f} {unit} against {baseline:.1f} {unit}, ratio {value / baseline:.3f}; limit {limit}")
    return value / baseline <= limit
