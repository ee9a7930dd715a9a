# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The layout of a prefix, and the lock under which a release in it is written or deleted."""

from __future__ import annotations

import fcntl
import os
import re
from contextlib import contextmanager
from pathlib import Path
from typing import Iterator, TextIO

from ..accounts import acting_as, own_directory
from ..system import resolved
from .chooser import CHOOSER_NAME

# In the work directory.
INCOMING, OWN_LINKS, NAMED_LINKS = "torchyard-incoming", "torchyard-links", "torchyard-named"
# What differs between hosts that share a prefix.
PER_HOST = ("current", "previous", "host.json")
RELEASE_ID = re.compile(r"[0-9.]+-(cpu|cuda|rocm)-[0-9a-f]{10}")
# What the lock of a pruned release holds. It stays, since another host may be waiting for it.
PRUNED = "torchyard.gpu has pruned this release.\n"
DEFAULT_MODULE = "#%Module\nmodule-version pytorch/current default\n"
# The line without a name goes by that of its module.
PLAIN = "current"
NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
# What means something else to the collection, to Lmod or to Environment Modules.
RESERVED = re.compile(rf"current|previous|default|latest|loaded|{OWN_LINKS}|[0-9.]+|.*\.lua|{RELEASE_ID.pattern}")


def is_name(text: str) -> bool:
    return bool(NAME.fullmatch(text) and not RESERVED.fullmatch(text))


def module_target(name: str) -> str:
    """Return where the module `current`, or that of a release, leads."""
    return "../../current/modulefile" if name == "current" else f"../../releases/{name}/modulefile"


def aside(path: Path) -> Path:
    """Return a free name beside a path. The dot hides it from the command `module`."""
    return path.with_name(f"{'' if path.is_dir() else '.'}{path.name}.set-aside-{os.urandom(4).hex()}")


class ReleaseError(Exception):
    """The message gives cause and remedy."""


class Prefix:
    """One line of releases. A named line is laid out like the plain one, in a directory of its own.

    The lines of a prefix share only its Pythons, and the modules that lead to the chooser.
    """

    def __init__(self, path: str, owner: str, name: str | None = None) -> None:
        if name and not is_name(name):
            raise ReleaseError(f"{name!r} cannot name a line of releases. Correct torchyard_release_name.")
        self.root, self.owner, self.name = Path(path), owner, name or None
        self.named, self.chooser = self.root / "named", self.root / CHOOSER_NAME
        self.path = self.named / name if name else self.root
        self.directories = [self.root, self.named, self.path] if name else [self.root]
        self.releases = self.path / "releases"
        self.modulefiles = self.path / "modulefiles" / "pytorch"
        self.modulerc = self.modulefiles / ".modulerc"
        self.holders = self.path / "hosts"

    def line(self, name: str | None) -> Prefix:
        return Prefix(str(self.root), self.owner, name)

    @property
    def plain(self) -> Prefix:
        return self.line(None)

    def module(self) -> Path:
        """Return the module that follows this line's `current`."""
        return self.plain.modulefiles / (self.name or PLAIN)

    def links_in(self, work_dir: Path) -> Path:
        """Return where a host keeps its own links, if the prefix is shared."""
        return (work_dir / NAMED_LINKS / self.name if self.name else work_dir) / OWN_LINKS

    def release_ids(self) -> list[str]:
        """Whole or not. By their names, since the prefix may hold other things."""
        return sorted(path.name for path in self.releases.glob("*") if RELEASE_ID.fullmatch(path.name))

    def linked(self, name: str) -> str | None:
        """Return the id that `current` or `previous` leads to, whether or not that release is whole."""
        release = resolved(self.path / name).name
        return release if RELEASE_ID.fullmatch(release) else None

    def holder(self) -> Path:
        return self.holders / os.uname().nodename

    def lock(self, release: str) -> Path:
        return self.releases / f".{release}.lock"

    def own_links(self) -> Path | None:
        """Return the local directory that a shared prefix's links lead to; None if the prefix is this host's alone."""
        link = self.path / "current"
        directory = Path(os.readlink(link)).parent if link.is_symlink() else Path()
        return directory if directory.name == OWN_LINKS else None

    @contextmanager
    def locked(self, release: str) -> Iterator[TextIO]:
        """Wait for other runs, and for other hosts on a shared prefix."""
        for directory in (*self.directories, self.releases):
            own_directory(self.owner, directory)
        with acting_as(self.releases.owner() if os.geteuid() == 0 else self.owner):
            lock = self.lock(release).open("a")
        with lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield lock
