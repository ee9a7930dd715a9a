"""Containers that play hosts. Most share the machine's network, and so reach the lab's server on loopback."""

from __future__ import annotations

import re
from typing import Mapping, Sequence

from . import engine, gpus, images, ssh
from .engine import LABEL, docker
from .state import LabError, run

USER = "tester"
# What a host needs to run containers of its own.
NESTING = (
    *("--cap-add=SYS_ADMIN", "--cap-add=SYS_PTRACE", "--cgroupns=private", "--volume=/var/lib/containers"),
    *(f"--security-opt={guard}=unconfined" for guard in ("seccomp", "apparmor", "systempaths")),
)


def start(
    name: str,
    image: str,
    gpu: str | None = None,
    volumes: Sequence[str] = (),
    options: Sequence[str] = (),
    sshd: bool = False,
) -> None:
    """Start a host. One that exists is kept as it is, and restarted if it has stopped.

    `volumes` are written SOURCE:TARGET[:ro]. `options` are further arguments of `docker run`.
    """
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_.-]{1,62}", name):
        raise LabError(f"{name!r} cannot name a host. Use 2 to 63 letters, digits, dots, dashes and underscores.")
    if name in names():
        docker("start", name)
    else:
        identity = ("--name", name, "--hostname", name, "--label", LABEL)
        mounts = (*gpus.docker_options(gpu), *(f"--volume={volume}" for volume in volumes))
        chosen = [option for option in options if option.startswith("--network")]
        network = [] if chosen else ["--network=host"]
        if chosen in ([], ["--network=none"]):  # any other network gives the name an address
            network.append(f"--add-host={name}:127.0.0.1")
        what = _with_sshd(image) if sshd else [images.ensure(image)]
        docker("run", "--detach", "--init", *network, *identity, *mounts, *options, *what)
    if gpu == gpus.REAL:  # the nodes are the container's own, with groups that only the machine knows
        docker("exec", name, "sh", "-c", "chmod 666 /dev/kfd /dev/dri/*D*")
    if port := _ssh_port(name):
        ssh.wait_for(port)


def _with_sshd(image: str) -> list[str]:
    derived, port = images.with_sshd(image), ssh.free_port()
    return [f"--label={ssh.PORT_LABEL}={port}", derived, *ssh.command(port)]


def _ssh_port(name: str) -> int:
    return int(docker("inspect", "--format", f'{{{{index .Config.Labels "{ssh.PORT_LABEL}"}}}}', name) or 0)


def load(name: str, image: str) -> None:
    """Give root's Podman on a host an image, so that it asks no registry, and control groups below the host's own."""
    remount = "findmnt -nlo TARGET -t cgroup,cgroup2 | xargs -n 1 mount -o remount,bind,rw"
    docker("exec", "--user=root", name, "sh", "-ec", remount)
    script = 'docker save "$1" | docker exec --interactive --user=root "$2" podman load --quiet'
    run(["sh", "-c", script, "load", images.ensure(image), name], env={"DOCKER_HOST": engine.address()})


def put_apptainer_on_path(name: str) -> None:
    """The image debian-13-engines keeps it off PATH, so that a test can choose the engine."""
    # In a container, root lacks a capability that Apptainer's overlay asks for.
    script = '#!/bin/sh\n[ "$(id -u)" != 0 ] || export APPTAINER_UNDERLAY=1\n'
    script += 'PATH=/opt/apptainer/bin:$PATH exec /opt/apptainer/bin/apptainer "$@"\n'
    install = 'printf %s "$1" | install /dev/stdin /usr/local/bin/apptainer'
    docker("exec", "--user=root", name, "sh", "-c", install, "install", script)


def remove(name: str) -> None:
    """Remove a host of the lab, if there is one of that name."""
    if name in names():
        docker("rm", "--force", "--volumes", name)


def names() -> list[str]:
    return docker("ps", "--all", "--filter", f"label={LABEL}", "--format", "{{.Names}}").split()


def connection(name: str) -> Mapping[str, object]:
    """The inventory variables with which Ansible reaches a host."""
    if port := _ssh_port(name):
        return {**ssh.connection(port), "ansible_user": USER}
    # Given a user, the connection asks Docker for its version twice in every task.
    user = {} if docker("inspect", "--format", "{{.Config.User}}", name) == USER else {"ansible_user": USER}
    return {
        "ansible_connection": "community.docker.docker",
        "ansible_host": name,
        **user,
        "ansible_docker_extra_args": f"--host={engine.address()}",
    }
