# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""A release's description, which it holds as release.json. The format is 1, and only optional fields may be added."""

from __future__ import annotations

from typing import TypedDict

from ..stored import NULL

# The projects of every release, by the names that stored files have for them. Any other is an extension.
CORE = ("torch", "vision")


class Environment(TypedDict):
    set: dict[str, str]
    default: dict[str, str]  # set only where the user or a scheduler has not
    programs: list[str]
    libraries: list[str]


class _OfExtension(TypedDict, total=False):
    archs: list[str]  # the targets that it serves, which can be fewer than the release's


class Member(_OfExtension):
    """What it takes to pin and verify a project."""

    distribution: str
    module: str
    check: str | None


class _Additions(TypedDict, total=False):
    """Left out while they are empty, or every id would change."""

    extensions: dict[str, Member]
    revisions: dict[str, int]
    mpi: dict[str, str]  # its name and its launcher
    inside: str  # the system of the container in which it runs


class Description(_Additions):
    """All that tells two releases apart."""

    format: int
    key: str
    stock: str  # the plan's
    owner: str
    method: str
    backend: str
    archs: list[str]
    hsa_override: str | None
    torch: str
    vision: str
    rocm: str | None
    cuda: str | None
    python: str
    interpreter: str
    toolkit: str | None
    checkout: str | None
    entries: dict[str, str]
    versions: dict[str, str]
    wheels: list[str]
    gpu_libraries: dict[str, str]
    environment: Environment


class _Findings(TypedDict, total=False):
    """They follow from the wheels, and are no part of the id."""

    features: dict[str, bool]


class Release(Description, _Findings):
    id: str


class HostRecord(TypedDict):
    """What a host was like when it last switched, which it holds as host.json."""

    format: int
    gpus: list[str]


class PrefixState(TypedDict):
    """What inspection finds wrong with a prefix. Each text names a file and says what to do."""

    current: str | None  # the id that `current` names, whether or not that release is whole
    damage: dict[str, str]  # why `current`, `previous` or `develop` cannot be used as it is
    flaws: list[str]  # all that keeps users from the current release, and that a deploy repairs
    obstacles: dict[str, str]  # what a deploy may not replace, by its path in the prefix


class Line(TypedDict):
    """What inspection finds of one line of releases. A host has these fields for the line of the run."""

    release_name: str | None
    release: Release | None
    previous_release: Release | None
    record: HostRecord | None
    prefix_state: PrefixState


_TEXT_OR_NULL = (str, NULL)
_TEXTS = {"*": str}
RELEASE_SHAPE = {
    **dict.fromkeys(("id", "key", "stock", "owner", "method", "backend", "torch", "python", "interpreter"), str),
    **dict.fromkeys(("vision", "hsa_override", "rocm", "cuda", "toolkit", "checkout"), _TEXT_OR_NULL),
    **dict.fromkeys(("entries", "versions", "gpu_libraries"), _TEXTS),
    "format": int,
    "archs": [str],
    "wheels": [str],
    "environment": {"set": _TEXTS, "default": _TEXTS, "programs": [str], "libraries": [str]},
    "extensions?": {"*": {"distribution": str, "module": str, "check": _TEXT_OR_NULL, "archs?": [str]}},
    "mpi?": {"name": str, "launcher": str},
    "inside?": str,
    "revisions?": {"*": int},
    "features?": {"*": bool},
}
RECORD_SHAPE = {"format": int, "gpus": [str]}
# hosts/<name> on a shared prefix: the releases that this host needs.
CLAIM_SHAPE = {"format": int, "releases": [str]}
