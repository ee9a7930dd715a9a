"""The hosts' images. Each is a shell recipe run on a parent, and is rebuilt only when either changes."""

from __future__ import annotations

import os
import ssl
import tempfile
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Callable, Mapping

from . import packaging, ssh, systems, tools
from .engine import LABEL, docker
from .machine import system
from .packaging import Content, Package
from .state import CACHE, MICROMAMBA, REAL, SOURCES, WWW, LabError, as_root, digest, locked, run, say

REPOSITORY = "torchyard-lab"
ROOTFS = "rootfs"
OFFICIAL = {
    "ubuntu-18.04": "ubuntu:18.04",
    "ubuntu-22.04": "ubuntu:22.04",
    "ubuntu-24.04": "ubuntu:24.04",
    "centos-7": "centos:7",
    "rocky-9": "rockylinux:9",
}
NAMES = (
    "debian-13",
    "debian-13-torch",
    "debian-13-vision",
    "debian-13-tools",
    "debian-13-pip",
    "debian-13-slurm",
    "debian-13-mpi",
    "debian-13-modules",
    "debian-13-unstable",
    "debian-13-engines",
    "debian-13-nvcc",
    "ubuntu-22.04-nvcc",
    "glibc-2.17",
    *OFFICIAL,
)


@dataclass(frozen=True)
class Recipe:
    parent: str  # another recipe, ROOTFS, or an official image with its tag
    scripts: tuple[str, ...]
    files: Callable[[], Mapping[str, Content]] = dict
    starts_afresh: bool = False  # the image holds only the /root.tar that the scripts leave


def _trust() -> dict[str, Content]:
    bundles = (ssl.get_default_verify_paths().cafile, "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/cert.pem")
    bundle = next((Path(path) for path in bundles if path and Path(path).is_file()), None)
    if bundle is None:
        raise LabError("This machine has no CA bundle. Install ca-certificates, or set SSL_CERT_FILE.")
    return {"/etc/ssl/machine.crt": bundle.read_bytes(), "/etc/pip.conf": "[global]\ncert = /etc/ssl/machine.crt\n"}


def _release(describe: Callable[[], Package]) -> dict[str, Content]:
    return {"release.rpm": packaging.build_rpm(describe()).read_bytes()}


def _micromamba() -> dict[str, Content]:
    if not (WWW / MICROMAMBA).exists():
        raise LabError("The lab serves no micromamba yet. Run `python -m lab up micromamba`.")
    return {"/usr/local/bin/micromamba": (WWW / MICROMAMBA).read_bytes()}


def _for_old_glibc() -> dict[str, Content]:
    names = ("/etc/os-release", "/etc/centos-release")
    return {**_micromamba(), **{name: systems.centos_7().files[name] for name in names}}


RECIPES = {
    "debian-13": Recipe(ROOTFS, ("debian", "account"), _trust),
    "debian-13-torch": Recipe("debian-13", ("torch",)),
    "debian-13-vision": Recipe("debian-13-torch", ("vision",)),
    "debian-13-tools": Recipe("debian-13-vision", ("tools",)),
    "debian-13-pip": Recipe("debian-13-vision", ("pip",)),
    "debian-13-slurm": Recipe("debian-13", ("slurm",)),
    "debian-13-mpi": Recipe("debian-13-tools", ("mpi",)),
    "debian-13-modules": Recipe("debian-13", ("modules",)),
    "debian-13-unstable": Recipe("debian-13", ("unstable",)),
    "debian-13-engines": Recipe("debian-13", ("engines",), _micromamba),
    "debian-13-nvcc": Recipe("debian-13", ("nvcc",), _micromamba),
    "ubuntu-22.04-nvcc": Recipe("ubuntu-22.04", ("nvcc",), _micromamba),
    "glibc-2.17": Recipe("debian-13", ("old_glibc",), _for_old_glibc, starts_afresh=True),
    "hip": Recipe("debian-13", ("hip",)),
    "rpm": Recipe("hip", ("rpm",)),
    **{f"ubuntu-{v}": Recipe("hip", ("ubuntu",), partial(systems.ubuntu, v)) for v in systems.UBUNTU_CODENAMES},
    "centos-7": Recipe("rpm", ("enterprise",), partial(_release, systems.centos_7)),
    "rocky-9": Recipe("rpm", ("enterprise",), partial(_release, systems.rocky_9)),
    "kernel": Recipe("debian-13", ("kernel",)),
    "machine": Recipe("kernel", ("machine",), system.files),
    **{f"real-{name}": Recipe(image, ("official", "account"), _trust) for name, image in OFFICIAL.items()},
}


def ensure(name: str) -> str:
    """Build the image if need be, and return its full name."""
    short = name.rpartition(f"{REPOSITORY}/")[2]
    if short not in NAMES:
        raise LabError(f"There is no image {name!r}. Choose from {', '.join(NAMES)}.")
    if short in OFFICIAL and REAL:
        return _ensure(f"real-{short}")
    if short.startswith(tuple(OFFICIAL)):
        tools.ensure(tools.PACKAGING)
    return _ensure(short)


def with_sshd(name: str) -> str:
    """The same for an apt image with an SSH server added."""
    parent = ensure(name).rpartition("/")[2]
    public_key = ssh.key().with_suffix(".pub").read_bytes()
    RECIPES[f"{parent}-ssh"] = Recipe(parent, ("ssh",), lambda: {"/etc/ssh/lab.pub": public_key})
    return _ensure(f"{parent}-ssh")


def for_machine() -> str:
    """The same for the image that becomes the virtual machine's disk."""
    tools.ensure(tools.PACKAGING)
    return _ensure("machine")


def identity(image: str) -> str:
    """The id of an image, or an empty string if the engine lacks it."""
    return docker("images", "--quiet", "--no-trunc", image if ":" in image else f"{image}:latest")


def remove_all() -> None:
    # Newest first, so that children go before their parents.
    for image in dict.fromkeys(docker("images", "--quiet", "--filter", f"label={LABEL}").split()):
        if image in docker("images", "--quiet", "--all").split():
            docker("rmi", "--force", image)


@lru_cache(maxsize=None)
def _ensure(name: str) -> str:
    image = name if ":" in name else f"{REPOSITORY}/{name}"
    with locked(f"image-{name}"):
        if name in RECIPES:
            _build(image, RECIPES[name])
        elif not identity(image):
            if name == ROOTFS:
                return _bootstrap(image)
            say(f"pulling {image}")
            docker("pull", image)
    return image


def _bootstrap(image: str) -> str:
    """Only Debian is sure to have the keys of its own archive. Elsewhere, take its official image."""
    if not tools.is_debian():
        return _ensure("debian:13")
    tarball = CACHE / "debian-13.tar"
    if not tarball.exists():
        tools.ensure(["mmdebstrap"])
        say("bootstrapping Debian 13 (about a minute)")
        CACHE.mkdir(parents=True, exist_ok=True)
        unfinished = CACHE / "unfinished.tar"
        include = "--include=python3,python3-apt,ca-certificates,sudo"
        run(as_root(["mmdebstrap", "--variant=apt", include, "trixie", unfinished]))
        unfinished.replace(tarball)
    docker("import", "--change", f"LABEL {LABEL}", tarball, image)
    return image


def _build(image: str, recipe: Recipe) -> None:
    parent, files = _ensure(recipe.parent), recipe.files()
    script = "".join((SOURCES / "recipes" / f"{name}.sh").read_text() for name in ("functions", *recipe.scripts))
    mark = f"torchyard.recipe={digest(identity(parent), script, files)}"
    if docker("images", "--quiet", "--filter", f"label={mark}", image):
        return
    say(f"building the image {image}")
    CACHE.mkdir(parents=True, exist_ok=True)
    container = f"{REPOSITORY}-image-{os.getpid()}"
    with tempfile.TemporaryDirectory(dir=CACHE) as directory:
        packaging.write_files(Path(directory), {"recipe.sh": script, **{f"files/{k}": v for k, v in files.items()}})
        options = ("--name", container, "--label", LABEL, "--network", "host", "--volume", f"{directory}:/mnt:ro,z")
        docker("create", *options, parent, "sh", "/mnt/recipe.sh")
        try:
            docker("start", "--attach", container)
            changes = (f"--change=LABEL {LABEL} {mark}", '--change=CMD ["sleep", "infinity"]')
            if recipe.starts_afresh:
                docker("cp", f"{container}:/root.tar", directory)
                docker("import", *changes, Path(directory, "root.tar"), image)
            else:
                docker("commit", *changes, container, image)
        finally:
            docker("rm", "--force", container)
