# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Which index holds which builds. It only grows, so that what was published stays as it is."""

from __future__ import annotations

from itertools import count
from typing import TypedDict

from .builds import Build, Entry, readable_name, wheels_of

FILE = "catalogue.json"


class Catalogue(TypedDict):
    format: int
    indexes: dict[str, list[Build]]  # by name, in the order of their export


_KIND_SHAPE = {
    **dict.fromkeys(["torch", "backend", "python", "os", "machine", "mpi"], str),
    "torch_is_installed": bool,
    "toolkit": {"*": str},
    "from_distribution": bool,
    "archs": [str],
}
_WHEEL_SHAPE = dict.fromkeys(["name", "project", "version", "sha256"], str)
_BUILD_SHAPE = {
    "kind": _KIND_SHAPE,
    "built": str,
    "entries": [{"key": str, "project": str, "wheels": [_WHEEL_SHAPE]}],
    "system_packages": [str],
    "toolkit_packages": [str],
    "glibc": str,
    "lacks": [str],
}
SHAPE = {"format": int, "indexes": {"*": [_BUILD_SHAPE]}}


def place(catalogue: Catalogue, build: Build) -> str:
    """Enter the build unless it is there, and return the name of its index."""
    indexes = catalogue["indexes"]
    for name, builds in indexes.items():
        if any(other["entries"] == build["entries"] for other in builds):
            return name
    first = readable_name(build["kind"])
    names = (first if number == 1 else f"{first}-{number}" for number in count(1))
    name = next(name for name in names if all(_go_together(build, other) for other in indexes.get(name, [])))
    indexes.setdefault(name, []).append(build)
    return name


def _go_together(one: Build, other: Build) -> bool:
    ours, theirs = _meanings(one), _meanings(other)
    return one["kind"] == other["kind"] and all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())


def _meanings(build: Build) -> dict[str, str | Entry]:
    """Return the names that can mean only one thing in an index.

    The kind has torch's version, so an index has one torch, and pip cannot pair a wheel with another than its own.
    """
    return {
        **{f"{wheel['project']}=={wheel['version']}": wheel["sha256"] for wheel in wheels_of(build)},
        **{entry["key"]: entry for entry in build["entries"]},
    }
