"""`make demo`: start two hosts, and run the ordinary build.yml on them with an inventory from inventories/demo."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass

from . import engine, gpus, hosts, lifecycle, mirrors
from .state import CHECKOUT, ROOT, LabError, say

INVENTORIES = CHECKOUT / "inventories/demo"


@dataclass(frozen=True)
class Demo:
    hosts: tuple[str, str]
    image: str
    sources: tuple[str, ...]
    compiles: str
    takes: str
    gpu: str | None = None
    inside: str | None = None  # the image in which the hosts do the work


DEMOS = {
    "source": Demo(
        ("demo-builder", "demo-node"),
        "debian-13",
        ("pytorch", "vision"),
        "PyTorch 2.6.0 and torchvision 0.21.0",
        "about 45 minutes on 2 cores, less on more, and 10 GB of disk",
    ),
    "installed": Demo(
        ("quick-builder", "quick-node"),
        "debian-13-torch",
        ("vision",),
        "torchvision 0.21.0 against Debian's torch",
        "about 15 minutes on 2 cores, and 4 GB of disk",
    ),
    "rocm": Demo(
        ("rocm-builder", "rocm-node"),
        "debian-13-engines",
        ("pytorch", "vision"),
        "PyTorch 2.6.0 and torchvision 0.21.0 for ROCm, and causal-conv1d",
        "about two hours on 2 cores, less on more, and 35 GB of disk",
        gpu="gfx803",
        inside="debian-13-unstable",
    ),
}


def choose(torch: str, backend: str) -> str:
    if backend == "rocm" and torch == "installed":
        raise LabError("Debian 13 has no torch for ROCm. Leave TORCH=installed out, or BACKEND=rocm.")
    return "rocm" if backend == "rocm" else torch


def run(choice: str) -> int:
    demo = DEMOS[choice]
    gpu = gpus.REAL if demo.gpu and gpus.machine_has_amd_gpu() else demo.gpu
    say(f"the demo compiles {demo.compiles} on one container, and verifies it on two")
    if gpu:
        say("it computes on this machine's GPU" if gpu == gpus.REAL else f"its {gpu} is made up, so nothing computes")
    say(f"it takes {demo.takes}")
    say(f"it installs Docker, git and mmdebstrap if they are missing, and keeps its files in {ROOT}")
    say("Ctrl-C is safe: the same command continues, and `make demo-clean` removes the demo")
    started = time.monotonic()
    lifecycle.up(["engine", "server", *(["micromamba"] if demo.inside else [])])
    mirrors.real_sources(demo.sources)
    for name in demo.hosts:
        hosts.start(name, demo.image, gpu, options=hosts.NESTING if demo.inside else ())
        if demo.inside:
            hosts.load(name, demo.inside)

    command = ["ansible-playbook", "build.yml", "-i", str((INVENTORIES / choice / "hosts.yml").relative_to(CHECKOUT))]
    command += ["-e", "torchyard_verify=device"] if gpu == gpus.REAL else []
    say(" ".join(command))
    status = subprocess.call(command, cwd=CHECKOUT, env={**os.environ, "DOCKER_HOST": engine.address()})
    say(f"the demo took {(time.monotonic() - started) / 60:.1f} minutes")
    if status == 0:
        python = "/opt/torchyard/current/bin/python"
        say(f"to try it: docker --host {engine.address()} exec -it -u {hosts.USER} {demo.hosts[1]} {python}")
    return status


def clean() -> int:
    for name, demo in DEMOS.items():
        for host in demo.hosts:
            hosts.remove(host)
        for made in ("wheelhouse", "reports", "export"):
            if (INVENTORIES / name / made).exists():
                shutil.rmtree(INVENTORIES / name / made)
    if hosts.names():
        say("the demo is removed; the lab stays, since it has other hosts")
    else:
        lifecycle.clean()
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m lab.demo", description=__doc__)
    parser.add_argument("action", choices=("run", "clean"))
    parser.add_argument("--torch", choices=("source", "installed"), default="source", type=str.lower)
    parser.add_argument("--backend", choices=("cpu", "rocm"), default="cpu", type=str.lower)
    arguments = parser.parse_args()
    try:
        return run(choose(arguments.torch, arguments.backend)) if arguments.action == "run" else clean()
    except LabError as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        say("interrupted; a compile that has started goes on, and the same command rejoins it")
        return 130


if __name__ == "__main__":
    sys.exit(main())
