# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Where a host keeps the systems of `torchyard_inside`, and how a release's Python leads into one."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TypedDict

from ..files import digest
from ..stored import read_replaceable

# On the host's own disk, and outside of all that a container shares with the host.
SYSTEMS = Path("/var/lib/torchyard-inside")


class Record(TypedDict):
    format: int
    system: str
    prefix: str
    image: str
    digest: str
    shares: list[str]


_RECORD_SHAPE = {"format": int, **dict.fromkeys(("system", "prefix", "image", "digest"), str), "shares": [str]}


def systems_of(prefix: str | Path) -> Path:
    """Each prefix has its own, so that removing one leaves the others whole."""
    return SYSTEMS / digest(os.path.normpath(prefix))[:8]


def record_behind(python: Path) -> Record | None:
    """Return the record of the system into which a release's Python leads."""
    doors = [parent for parent in python.resolve().parents if parent.name == "door" and python.exists()]
    return _record(doors[-1].with_name("system.json")) if doors else None


def _record(file: Path) -> Record | None:
    record: Record | None = read_replaceable(file, _RECORD_SHAPE)
    return record


class Place:
    def __init__(self, prefix: str | Path, system: str) -> None:
        self.prefix, self.system, self.path = os.path.normpath(prefix), system, systems_of(prefix) / system
        self.tree, self.record_file = self.path / "root", self.path / "system.json"
        self.container = f"torchyard-{system}-{self.path.parent.name}"
        # On the host this is a directory of scripts that enter the system. Inside, it is a link to the root.
        # So a link to a Python behind the door works on both sides.
        self.door = self.path / "door"

    def behind_door(self, interpreter: str) -> Path:
        return self.door / interpreter.lstrip("/")

    def in_tree(self, path: str | Path) -> Path:
        return self.tree / str(path).lstrip("/")

    def record(self) -> Record | None:
        return _record(self.record_file)

    def lead_inside(self, environment: Path, interpreter: str) -> None:
        """Make a virtual environment's Python enter the system when it is started on the host."""
        for link in environment.glob("bin/python*"):
            if link.is_symlink() and os.path.isabs(os.readlink(link)):
                link.unlink()
                link.symlink_to(self.behind_door(interpreter))
