# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A system is a plain directory, unpacked from an image. So all users share one copy, and none needs root's engine."""

from __future__ import annotations

import fcntl
import os
import re
import shlex
import stat
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Iterator, Mapping, NamedTuple, Sequence

from ..files import FORMAT, delete_tree, json_text, write_bytes
from ..system import read_text
from .accounts import account_lines, with_lines
from .engine import InsideError, discard, run
from .place import SYSTEMS, Place, Record, systems_of

_NO_SERVICES = "#!/bin/sh\nexit 101\n"
_ORIGIN = ".torchyard-image"


class Wanted(NamedTuple):
    scripts: Mapping[str, str]
    accounts: Sequence[str]
    shares: Sequence[str]
    copies: Sequence[str]
    interpreter: str
    private_python: str


@contextmanager
def locked(place: Place) -> Iterator[None]:
    place.path.mkdir(parents=True, exist_ok=True)
    with (place.path / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def unpack(place: Place, image: str, pull: str) -> None:
    """The tree appears by a rename, so an interrupted copy is never taken for a system."""
    source, unfinished = f"{place.container}-source", place.path / "unfinished"
    remedy = "Load the image with `podman load`, or name another in inside_images."
    run("podman", "create", f"--pull={pull}", "--replace", f"--name={source}", "--", image, "true", remedy=remedy)
    try:
        files = Path(run("podman", "mount", source))
        if not is_system(read_text(files / "etc/os-release"), place.system):
            raise InsideError(f"By its /etc/os-release, {image} is not {place.system}. Correct inside_images.")
        delete_tree(unfinished)
        run("cp", "--archive", "--reflink=auto", files, unfinished, remedy=f"Check the free disk in {SYSTEMS}.")
        digest = run("podman", "image", "inspect", "--format={{.Digest}}", "--", image)
    finally:
        discard(source)
    (unfinished / _ORIGIN).write_text(f"{image}\n{digest}\n", encoding="utf-8")
    unfinished.chmod(0o755)
    disarm(unfinished)
    discard(place.container)  # of a tree that somebody has deleted
    unfinished.rename(place.tree)


def is_system(os_release: str, system: str) -> bool:
    said = dict(re.findall(r"^(ID|VERSION_ID)=[\"']?([\w.]*)", os_release, re.MULTILINE))
    name, version = system.split("-", 1)
    return said.get("ID") == name and (version == "unstable" or f"{said.get('VERSION_ID')}.".startswith(f"{version}."))


def disarm(tree: Path) -> bool:
    """The host's users can run what lies in the tree, so an old su or mount must not make them root."""
    return bool(
        run("find", tree, "-xdev", "-type", "f", "-perm", "/6000", "-print", "-exec", "chmod", "ug-s", "{}", "+")
    )


def furnish(place: Place, wanted: Wanted, dry_run: bool) -> bool:
    """Write what the system and its scripts need of this host. Return False if all was there."""
    earlier = place.record()
    shares = sorted({*wanted.shares, *(earlier["shares"] if earlier else ())})
    image, digest = read_text(place.tree / _ORIGIN).splitlines() or ("unknown", "unknown")
    record = Record(format=FORMAT, system=place.system, prefix=place.prefix, image=image, digest=digest, shares=shares)
    settings = (
        f"container={shlex.quote(place.container)}\nprivate_python={shlex.quote(wanted.private_python)}\n"
        f"shares=({shlex.join(shares)})\n"
    )
    texts = {place.path / name: text for name, text in wanted.scripts.items()}
    texts[place.path / "settings.sh"] = settings
    texts[place.behind_door(wanted.interpreter)] = f'#!/bin/bash\nexec {place.path}/enter "$0" "$@"\n'
    texts[place.in_tree("usr/sbin/policy-rc.d")] = _NO_SERVICES
    texts.update({place.in_tree(path): Path(path).read_text(encoding="utf-8") for path in wanted.copies})
    for name, lines in zip(("etc/passwd", "etc/group"), account_lines(wanted.accounts)):
        texts[place.in_tree(name)] = with_lines(read_text(place.in_tree(name)), lines)
    texts[place.record_file] = json_text(record)

    stale = {path: text for path, text in texts.items() if read_text(path) != text}
    door = place.in_tree(place.door)
    if dry_run or (not stale and door.is_symlink()):
        return bool(stale) or not door.is_symlink()
    if not earlier or shares != earlier["shares"]:
        discard(place.container)  # it starts again with the new mounts
    door.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        door.symlink_to("/")
    for path, text in stale.items():
        _write(place, path, text)
    return True


def _write(place: Place, path: Path, text: str) -> None:
    if place.path.resolve() not in path.parent.resolve().joinpath(path.name).parents:
        raise InsideError(
            f"{path} cannot be written, because a symbolic link leads out of the container's system. Put the file "
            "elsewhere on the host."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_bytes(path, text.encode())
    if text.startswith("#!"):
        path.chmod(path.stat().st_mode | stat.S_IXUSR | stat.S_IXGRP | stat.S_IXOTH)


def remove_all(prefix: str, dry_run: bool) -> list[str]:
    """Delete the systems of a prefix with their containers, and return their names."""
    places = [Place(prefix, path.name) for path in sorted(systems_of(prefix).glob("*"))]
    for place in [] if dry_run else places:
        discard(place.container)
        discard(f"{place.container}-source")
        mounts = [line.split()[1] for line in read_text(Path("/proc/self/mounts")).splitlines()]
        if below := [mount for mount in mounts if mount.startswith(f"{place.path.resolve()}/")]:
            raise InsideError(f"Something is mounted at {below[0]}, and would be deleted. Unmount it, and run again.")
        with suppress(FileNotFoundError):  # first, so that half a tree is never taken for a system
            delete_tree(place.path / "unfinished")
            place.tree.rename(place.path / "unfinished")
        delete_tree(place.path)
    for directory in (systems_of(prefix), SYSTEMS) if places and not dry_run else ():
        with suppress(OSError):  # another prefix has systems, or the site has mounted a disk here
            os.rmdir(directory)
    return [place.system for place in places]
