# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The layout of a prefix, and the lock under which a release in it is written or deleted."""

from __future__ import annotations

import fcntl
import os
import re
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator

from ..accounts import acting_as, own_directory

OWN_LINKS = "torchyard-links"
# What differs between hosts that share a prefix.
PER_HOST = ("current", "previous", "host.json")
_RELEASE_ID = re.compile(r"[0-9.]+-(cpu|cuda|rocm)-[0-9a-f]{10}")


class ReleaseError(Exception):
    """The message gives cause and remedy."""


class Prefix:
    def __init__(self, path: str, owner: str) -> None:
        self.path, self.owner = Path(path), owner
        self.releases = self.path / "releases"
        self.modulefiles = self.path / "modulefiles" / "pytorch"
        self.holders = self.path / "hosts"

    def release_ids(self) -> list[str]:
        """Whole or not. By their names, since the prefix may hold other things."""
        return sorted(path.name for path in self.releases.glob("*") if _RELEASE_ID.fullmatch(path.name))

    def linked(self, name: str) -> str | None:
        """Return the id of the release behind `current` or `previous`."""
        link = self.path / name
        return link.resolve().name if (link / "release.json").exists() else None

    def own_links(self) -> Path | None:
        """Return the local directory that a shared prefix's links lead to; None if the prefix is this host's alone."""
        link = self.path / "current"
        directory = Path(os.readlink(link)).parent if link.is_symlink() else Path()
        return directory if directory.name == OWN_LINKS else None

    @contextmanager
    def locked(self, release: str) -> Iterator[None]:
        """Wait for other runs, and for other hosts on a shared prefix."""
        for directory in (self.path, self.releases):
            own_directory(self.owner, directory)
        with acting_as(self.releases.owner() if os.geteuid() == 0 else self.owner):
            lock = (self.releases / f".{release}.lock").open("a")
        with lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
