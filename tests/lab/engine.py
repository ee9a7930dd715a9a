"""The Docker engine: the one that answers, or else one of the lab's own."""

from __future__ import annotations

import os
from functools import lru_cache
from pathlib import Path

from . import daemons, tools
from .state import ROOT, LabError, as_root, digest, locked, run, say

HOME = ROOT / "docker"
OWN_ADDRESS = f"unix://{HOME / 'sock'}"
# Marks the containers and images of this lab, so that nothing else is ever removed.
LABEL = f"torchyard.lab={digest(str(ROOT))}"


def docker(*arguments: str | Path) -> str:
    return run(["docker", *arguments], env={"DOCKER_HOST": address()}).strip()


@lru_cache(maxsize=None)
def address() -> str:
    """The value for DOCKER_HOST. Installs and starts an engine if none answers."""
    tools.ensure(["docker"])
    with locked("engine"):
        return answering() or _start()


def answering() -> str | None:
    """The address of the engine in use, if it runs. A lab that has its own engine keeps to it."""
    if not tools.find("docker"):
        return None
    if (HOME / "data").exists():
        candidate = OWN_ADDRESS
    else:
        candidate = os.environ.get("DOCKER_HOST") or (
            run(["docker", "context", "inspect", "--format", "{{.Endpoints.docker.Host}}"]).strip()
        )
    return candidate if _answers(candidate) else None


def stop() -> None:
    """Stop the lab's own engine. Any other is left running."""
    daemons.stop(HOME / "pid", OWN_ADDRESS, lambda pid: run(as_root(["sh", "-c", f"kill {pid}"])))


def unmount() -> None:
    """Release what the lab's own engine leaves mounted once it has ended."""
    points = [line.split()[1].replace(r"\040", " ") for line in Path("/proc/mounts").read_text().splitlines()]
    for point in reversed(points):
        if HOME in Path(point).parents:
            run(as_root(["umount", "--lazy", point]))


def _answers(candidate: str) -> bool:
    try:
        run(["docker", "version"], env={"DOCKER_HOST": candidate})
    except LabError:
        return False
    return True


def _start() -> str:
    if not daemons.running(HOME / "pid", OWN_ADDRESS):
        tools.ensure(["dockerd"])
        say(f"starting a Docker engine under {HOME}")
        HOME.mkdir(parents=True, exist_ok=True)
        # An engine that was killed leaves process ids behind, which may now be those of others.
        run(as_root(["rm", "-f", HOME / "pid", HOME / "sock", HOME / "exec/containerd/containerd.pid"]))
        (HOME / "daemon.json").write_text("{}\n")
        # sudo needs the terminal, so the engine is detached only behind it.
        detached = ["sh", "-c", 'log=$1; shift; setsid "$@" </dev/null >"$log" 2>&1 &', "sh", HOME / "log"]
        run(as_root([*detached, tools.find("dockerd") or "dockerd", *_options()]))
    daemons.wait_until(lambda: _answers(OWN_ADDRESS), 120, f"Docker did not start. See {HOME / 'log'}.")
    return OWN_ADDRESS


def _options() -> list[str]:
    options = [
        *("--config-file", f"{HOME}/daemon.json", "--data-root", f"{HOME}/data", "--exec-root", f"{HOME}/exec"),
        *("--pidfile", f"{HOME}/pid", "-H", OWN_ADDRESS, "--group", str(os.getgid())),
        *("--iptables=false", "--ip-forward=false", "--ip-masq=false"),
    ]
    if Path("/sys/class/net/docker0").exists():
        # There is an engine that this user may not use. --bridge=none would delete its bridge.
        return [*options, "--containerd-namespace=torchyard-lab", "--containerd-plugins-namespace=torchyard-plugins"]
    return [*options, "--bridge=none"]
