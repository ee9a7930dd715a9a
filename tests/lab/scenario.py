"""Molecule's hosts, and the variables that point the roles at the lab."""

from __future__ import annotations

import json
import shutil
import sys
from pathlib import Path
from typing import Any, Mapping

import yaml

from . import hosts, lifecycle, networks, packaging, ssh
from .engine import address, docker
from .machine import guests
from .state import CHECKOUT, EXCHANGE, REAL, URL, LabError, digest

MIRRORED_SITES = (
    "github.com/mamba-org",
    "download.pytorch.org",
    "repo.radeon.com",
    "repo.amd.com",
    "stable.repo.amd.com",
    "developer.download.nvidia.com",
    "vault.centos.org",
    "www.centos.org",
    "archives.fedoraproject.org",
    "dl.fedoraproject.org",
    "dl.rockylinux.org",
)
FINGERPRINT_SETTINGS = ("rocm_repo_fingerprints", "cuda_toolkit_fingerprints", "os_repos_fingerprints")


def variables() -> dict[str, object]:
    """Inventory variables for a host of the lab. Its torch and torchvision are the miniature ones."""
    mirrors = {f"https://github.com/{owner}/": f"{URL}/git/mini/" for owner in ("pytorch", "ROCm")}
    settings: dict[str, object] = {}
    if not REAL:
        mirrors.update({f"https://{site}/": f"{URL}/{site}/" for site in MIRRORED_SITES})
        settings = {name: [packaging.fingerprint()] for name in FINGERPRINT_SETTINGS}
    return {"lab_url": URL, "lab_mirrors": mirrors, "torchyard_mirrors": mirrors, **settings}


def create(directory: Path) -> None:
    """Start the platforms given as JSON on standard input, for the scenario with this ephemeral directory."""
    platforms = json.load(sys.stdin)
    lifecycle.up()
    connections = {}
    for platform in platforms:
        if "image" not in platform:
            raise LabError(f"The platform {platform['name']} names no image. Add one in molecule.yml.")
        container = _prefix(directory) + platform["name"]
        connection = (
            _start_guest(container)
            if platform["image"] == guests.IMAGE
            else _start_container(container, platform, directory)
        )
        settings = _example_settings(platform.get("example"))
        connections[platform["name"]] = {**settings, **connection, "lab_container": container}
    # An inventory file ranks below group_vars, so the scenario's own variables win.
    inventory = {"all": {"hosts": connections, "vars": variables()}}
    (directory / "inventory").mkdir(exist_ok=True)
    (directory / "inventory/lab.json").write_text(json.dumps(inventory, indent=2))


def destroy(directory: Path) -> None:
    for kind in (hosts, guests, networks):
        for name in kind.names():
            if name.startswith(_prefix(directory)):
                kind.remove(name)
    docker("volume", "rm", "--force", f"{_prefix(directory)}shared")
    # After an interrupted run it is still there, and the next one would compile nothing.
    if (directory / "wheelhouse").exists():
        shutil.rmtree(directory / "wheelhouse")


def _start_container(name: str, platform: Mapping[str, Any], directory: Path) -> Mapping[str, object]:
    shared = [f"{_prefix(directory)}shared:{path}" for path in platform.get("shared", ())]
    shared += _engine_mounts() if platform.get("engine") else []
    options, sshd = platform.get("docker_options", ()), platform.get("ssh", False)
    options = options if sshd else [f"--user={hosts.USER}", *options]
    options = [*options, *(hosts.NESTING if platform.get("nests") else ())]
    if "network" in platform:
        options = [*options, f"--network={networks.ensure(_prefix(directory) + platform['network'])}"]
    hosts.start(name, platform["image"], platform.get("gpu"), shared, options, sshd)
    return hosts.connection(name)


def _start_guest(name: str) -> Mapping[str, object]:
    guests.start(name)
    # qemu takes a connection long before sshd answers.
    patient = {"ansible_pipelining": True, "ansible_ssh_timeout": 120}
    return {**ssh.connection(guests.port(name)), "ansible_user": hosts.USER, **patient}


def _engine_mounts() -> list[str]:
    """Lend a host the lab's engine. A path that the host gives to the engine must be the machine's too."""
    EXCHANGE.mkdir(exist_ok=True)
    store, socket = docker("info", "--format", "{{.DockerRootDir}}"), address().partition("://")[2]
    return [f"{socket}:/run/docker.sock", f"{store}/tmp:{store}:ro", f"{EXCHANGE}:{EXCHANGE}"]


def _example_settings(example: str | None) -> dict[str, object]:
    """What a shipped inventory sets for its hosts, so that a scenario runs the very file that users copy."""
    if example is None:
        return {}
    inventory = yaml.safe_load((CHECKOUT / "inventories" / example / "hosts.yml").read_text())
    return dict(inventory["gpu_hosts"]["vars"])


def _prefix(directory: Path) -> str:
    return f"{directory.suffix.lstrip('.') or 'scenario'}-{digest(str(directory))[:6]}-"
