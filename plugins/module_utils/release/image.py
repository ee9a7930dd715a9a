# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Make an OCI image and an Apptainer file of a system and the prefix that was installed in it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Mapping

from ..accounts import SYSTEM_PATH
from ..inside.engine import discard, run
from ..inside.place import Place
from .model import Release

_LEFT_OUT = ("./var/cache/apt/*", "./var/lib/apt/lists/*", "./var/cache/dnf/*", "./var/cache/yum/*", "./run/*")
_YUM_LOGIN = re.compile(rb"^(?:username|password) *=.*\n?", re.MULTILINE)


def labels(release: Release) -> dict[str, str]:
    named = {
        "release": release["id"],
        "key": release["key"],
        "system": release["inside"],
        "archs": ",".join(release["archs"]),
        **{f"entry.{name}": key for name, key in release["entries"].items()},
    }
    return {
        "org.opencontainers.image.version": release["versions"].get("torch", release["torch"]),
        **{f"torchyard.{name}": value for name, value in named.items()},
    }


def environment(release: Release, path: str, variables: Mapping[str, str]) -> dict[str, str]:
    """Return what `activate` would set."""
    own = release["environment"]
    return {
        **variables,
        "VIRTUAL_ENV": path,
        "PATH": ":".join([f"{path}/bin", *own["programs"], SYSTEM_PATH]),
        **({"LD_LIBRARY_PATH": ":".join(own["libraries"])} if own["libraries"] else {}),
    }


def forget_logins(system: Path) -> None:
    """An image goes to other people, and must not take the passwords of the site's mirrors along."""
    for file in system.glob("etc/apt/auth.conf.d/*"):
        file.unlink()
    for file in system.glob("etc/yum.repos.d/*.repo"):
        file.write_bytes(_YUM_LOGIN.sub(b"", file.read_bytes()))


def pack(system: Path, prefix: str, archive: Path) -> None:
    """The system has an empty mount point for the prefix, and Podman refuses an archive that names a path twice."""
    forget_logins(system)
    left_out = [f"--exclude={pattern}" for pattern in (*_LEFT_OUT, f".{prefix}")]
    tar = ["tar", "--numeric-owner", f"--file={archive}"]
    run(*tar, "--create", "--anchored", *left_out, "-C", system, ".")
    run(*tar, "--append", "-C", "/", f".{prefix}")


def bake(place: Place, scratch: Path, release: Release, variables: Mapping[str, str]) -> str:
    """Return the id of an image that has no name yet."""
    discard(place.container)
    archive = scratch / "image.tar"
    pack(place.tree, place.prefix, archive)
    image = run("podman", "import", "--quiet", archive).rpartition(":")[2]
    archive.unlink()
    # By way of a container, since `import --change` and `build --env` would expand a dollar sign.
    options = [f"--label={name}={value}" for name, value in labels(release).items()]
    options += [f"--env={name}={value}" for name, value in variables.items()]
    bare = ["--pull=never", "--replace", f"--name={place.container}", "--unsetenv-all", "--http-proxy=false"]
    run("podman", "create", *bare, *options, image, "python")
    try:
        return run("podman", "commit", "--quiet", place.container).splitlines()[-1]
    finally:
        discard(place.container)


def convert(image: str, scratch: Path, file: Path) -> None:
    archive = scratch / "saved.tar"
    archive.unlink(missing_ok=True)  # Podman would not replace it
    run("podman", "save", "--quiet", f"--output={archive}", "--", image)
    file.parent.mkdir(parents=True, exist_ok=True)
    build = ["apptainer", "--silent", "build", "--force", "--disable-cache", f"--tmpdir={scratch}"]
    run(*build, file, f"docker-archive:{archive}")
    archive.unlink()
