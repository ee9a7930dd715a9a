"""Containers that play hosts. They share the machine's network, and so reach the lab's server on loopback."""

from __future__ import annotations

import re
from typing import Mapping, Sequence

from . import engine, gpus, images
from .engine import LABEL, docker
from .state import LabError

USER = "tester"


def start(
    name: str,
    image: str,
    gpu: str | None = None,
    volumes: Sequence[str] = (),
    options: Sequence[str] = (),
) -> None:
    """Start a host. One that exists is kept as it is, and restarted if it has stopped.

    `volumes` are written SOURCE:TARGET[:ro]. `options` are further arguments of `docker run`.
    """
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{1,62}", name):
        raise LabError(f"{name!r} cannot name a host. Use 2 to 63 letters, digits, dots, dashes and underscores.")
    if name in names():
        docker("start", name)
        return
    identity = ("--name", name, "--hostname", name, "--add-host", f"{name}:127.0.0.1", "--label", LABEL)
    mounts = (*gpus.docker_options(gpu), *(f"--volume={volume}" for volume in volumes))
    docker("run", "--detach", "--init", "--network", "host", *identity, *mounts, *options, images.ensure(image))


def remove(name: str) -> None:
    """Remove a host of the lab, if there is one of that name."""
    if name in names():
        docker("rm", "--force", "--volumes", name)


def names() -> list[str]:
    return docker("ps", "--all", "--filter", f"label={LABEL}", "--format", "{{.Names}}").split()


def connection(name: str) -> Mapping[str, str]:
    """The inventory variables with which Ansible reaches a host."""
    return {
        "ansible_connection": "community.docker.docker",
        "ansible_host": name,
        "ansible_user": USER,
        "ansible_docker_extra_args": f"--host={engine.address()}",
    }
