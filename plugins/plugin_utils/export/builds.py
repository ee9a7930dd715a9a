# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""What an export says of one build in the wheelhouse: its wheels, and the kind of host that they are for."""

from __future__ import annotations

import re
from typing import Mapping, Sequence, TypedDict, cast

from .. import pypa
from ..features import lacks
from ..model.stored import DEPENDENCIES, CompiledInputs, Manifest
from ..wheelhouse import WheelhouseError

_TARGETS_IN_A_NAME = 4


class Wheel(TypedDict):
    name: str
    project: str  # as an index spells it
    version: str
    sha256: str


class Entry(TypedDict):
    key: str
    project: str
    wheels: list[Wheel]


class Kind(TypedDict):
    """Manifests of ready-made wheels describe no host, so there the wheels' names say what they can."""

    torch: str
    torch_is_installed: bool  # the index then has none
    backend: str
    toolkit: dict[str, str]  # versions of rocm, cuda and cudnn
    from_distribution: bool
    archs: list[str]
    python: str
    os: str
    machine: str
    mpi: str


class Build(TypedDict):
    kind: Kind
    built: str
    entries: list[Entry]  # those that hold wheels
    system_packages: list[str]
    toolkit_packages: list[str]
    glibc: str  # the oldest that its ready-made wheels take; empty if they do not say
    lacks: list[str]


def compiled_inputs(manifest: Manifest) -> CompiledInputs | None:
    return None if manifest["inputs"]["project"] == DEPENDENCIES else cast(CompiledInputs, manifest["inputs"])


def toolkit_versions(inputs: CompiledInputs) -> dict[str, str]:
    return {name: version for name, version in inputs["toolkit"].items() if isinstance(version, str)}


def wheels_of(build: Build) -> list[Wheel]:
    """A wheel can lie in two entries: among the ready-made ones, and among the run-time packages."""
    by_project = {wheel["project"]: wheel for entry in build["entries"] for wheel in entry["wheels"]}
    return [by_project[project] for project in sorted(by_project)]


def describe(manifests: Mapping[str, Manifest]) -> Build:
    entries = [entry for name in sorted(manifests) if (entry := _entry(name, manifests[name]))["wheels"]]
    wheels, all_manifests = [wheel for entry in entries for wheel in entry["wheels"]], manifests.values()
    floors = [re.findall(r"manylinux_2_(\d+)_", wheel["name"]) for wheel in wheels]
    glibc = max((min(map(int, minors)) for minors in floors if minors), default=None)
    return {
        "kind": _kind(manifests, wheels),
        "built": max(manifest["built"] for manifest in all_manifests),
        "entries": entries,
        "system_packages": sorted({name for it in all_manifests for name in it.get("system_packages", [])}),
        "toolkit_packages": sorted({name for it in all_manifests for name in it.get("toolkit_packages", [])}),
        "glibc": f"2.{glibc}" if glibc else "",
        "lacks": lacks({name: has for it in all_manifests for name, has in it.get("features", {}).items()}),
    }


def readable_name(kind: Kind) -> str:
    backend, archs = kind["backend"], [re.split("[:+]", arch)[0] for arch in kind["archs"]]
    targets = [f"sm{arch.replace('.', '')}" if backend == "cuda" else arch for arch in archs]
    parts = [
        "torch" + kind["torch"].partition("+")[0],
        backend + kind["toolkit"].get(backend, ""),
        *(targets if len(targets) <= _TARGETS_IN_A_NAME else [f"{len(targets)}targets"]),
        kind["python"] and f"py{kind['python']}",
        kind["os"].replace("-", ""),
        kind["machine"],
    ]
    return slug("-".join(filter(None, parts)))


def slug(text: str) -> str:
    """Return what needs no escaping in a path, a URL or a shell."""
    return re.sub(r"[^a-z0-9._-]", "_", text.lower())


def _entry(project: str, manifest: Manifest) -> Entry:
    wheels = []
    for file in (file for file in manifest["files"] if file["name"].endswith(".whl")):
        try:
            if not re.fullmatch(r"[\w.+!-]+", file["name"], re.ASCII):
                raise ValueError
            name, version = pypa.parse_wheel_filename(file["name"])[:2]
        except ValueError:
            raise WheelhouseError(
                f"The entry {manifest['key']} lists {file['name']!r}, which is not a valid name for a wheel. Restore "
                "its manifest, or delete the entry from the wheelhouse."
            ) from None
        wheels.append(Wheel(name=file["name"], project=name, version=str(version), sha256=file["sha256"]))
    return {"key": manifest["key"], "project": project, "wheels": wheels}


def _kind(manifests: Mapping[str, Manifest], wheels: Sequence[Wheel]) -> Kind:
    torch = next((wheel for wheel in wheels if wheel["project"] == "torch"), None)
    core_first = sorted(manifests, key=lambda name: (name != "torch", name != "vision", name))
    inputs = next(filter(None, (compiled_inputs(manifests[name]) for name in core_first)), None)
    if inputs:
        # A ready-made torch brings its toolkit. The one in the inputs served only to compile the extensions.
        brings_toolkit = torch and "torch" not in manifests
        return {
            "torch": torch["version"] if torch else inputs["torch"] or "",
            "torch_is_installed": not torch,
            "backend": inputs["backend"],
            "toolkit": {} if brings_toolkit else toolkit_versions(inputs),
            "from_distribution": bool(inputs["toolkit"].get("from_distribution")),
            "archs": inputs["archs"],
            "python": inputs["python"],
            "os": inputs["os"],
            "machine": inputs["machine"],
            "mpi": inputs.get("mpi", ""),
        }
    if not torch:
        keys = ", ".join(manifest["key"] for manifest in manifests.values())
        raise WheelhouseError(f"records.json lists a build of {keys}, which has no torch. Restore it from a backup.")
    python = re.search(r"-cp(\d)(\d+)-", torch["name"])
    machine = re.search(r"(x86_64|aarch64|ppc64le)\.whl", torch["name"])
    return {
        "torch": torch["version"],
        "torch_is_installed": False,
        "backend": torch["version"].partition("+")[2] or "prebuilt",
        "toolkit": {},
        "from_distribution": False,
        "archs": [],
        "python": f"{python[1]}.{python[2]}" if python else "",
        "os": "",
        "machine": machine[1] if machine else "",
        "mpi": "",
    }
