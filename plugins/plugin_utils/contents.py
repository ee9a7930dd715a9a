# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say what the wheelhouse holds for a plan's release."""

from __future__ import annotations

from typing import Iterator, Mapping, TypedDict

from . import pypa
from .features import lacks
from .model.plan import KeyedPlan, stores_wheels, wheel_version
from .model.stored import DEPENDENCIES, READY_MADE, Manifest, StoredFile
from .wheelhouse import Wheelhouse


class BuildFigures(TypedDict):
    project: str
    built: str
    seconds: int
    cache_hits: int
    cache_misses: int
    lacks: list[str]


class Contents(TypedDict):
    present: bool  # if not, the rest is empty
    entries: dict[str, str]
    versions: dict[str, str]
    distributions: dict[str, str]  # as the wheels name them, for a recipe that does not
    wheels: list[str]  # the projects' own
    gpu_libraries: dict[str, str]
    files: list[StoredFile]  # all that is installed
    system_packages: list[str]
    toolkit_packages: list[str]
    features: dict[str, bool]  # of all the compiled wheels, as far as their manifests say
    builds: list[BuildFigures]


def contents_of(wheelhouse: Wheelhouse, plan: KeyedPlan) -> Contents:
    projects = plan["projects"]
    launcher = plan["mpi"]["packages"] if plan["mpi"] else []
    if not stores_wheels(plan):
        return {
            "present": True,
            "entries": {},
            "versions": {project["name"]: wheel_version(plan, project) for project in projects if project["version"]},
            "distributions": {},
            "wheels": [],
            "gpu_libraries": {
                one["name"]: one["gpu_libraries"]
                for one in projects
                if one["gpu_libraries"] and not one["gpu_code_optional"]
            },
            "files": [],
            "system_packages": launcher,
            "toolkit_packages": [],
            "features": {},
            "builds": [],
        }
    manifests = wheelhouse.build(plan["stock"]) or {}
    compiled = {one["name"]: manifests[one["name"]] for one in projects if one["name"] in manifests}
    files = [file for manifest in manifests.values() for file in wheelhouse.files(manifest)]
    of_toolkit = {name for manifest in compiled.values() for name in manifest.get("toolkit_packages", [])}
    own = dict(_own_wheels(plan, manifests))
    return {
        "present": bool(manifests),
        "entries": {name: manifest["key"] for name, manifest in manifests.items()},
        # As the file spells it, and not as `packaging` would: the text is part of the release's id.
        "versions": {name: wheel.split("-")[1] for name, wheel in own.items()},
        "distributions": {name: pypa.canonicalize_name(wheel.split("-")[0]) for name, wheel in own.items()},
        "wheels": list(own.values()),
        "gpu_libraries": {name: manifest["gpu_libraries"] for name, manifest in compiled.items() if manifest["archs"]},
        "files": [file for file in files if file["name"].endswith(".whl") or "tests" in plan["checks"]],
        "system_packages": sorted({*launcher, *(name for it in compiled.values() for name in it["system_packages"])}),
        "toolkit_packages": sorted(of_toolkit) if has_vendors_toolkit(plan) else [],
        "features": {name: has for it in compiled.values() for name, has in it.get("features", {}).items()},
        "builds": [
            BuildFigures(
                project=name,
                built=it.get("built", ""),
                seconds=it["seconds"],
                cache_hits=it["cache_hits"],
                cache_misses=it["cache_misses"],
                lacks=lacks(it.get("features", {})),
            )
            for name, it in compiled.items()
        ],
    }


def has_vendors_toolkit(plan: KeyedPlan) -> bool:
    """Only then do a toolkit's packages have the same names on every host."""
    return bool(plan["toolkit"] and plan["toolkit"]["source"] == "vendor")


def _own_wheels(plan: KeyedPlan, manifests: Mapping[str, Manifest]) -> Iterator[tuple[str, str]]:
    """A project from an index lies among the run-time packages."""
    names = {project["distribution"]: project["name"] for project in plan["projects"]}
    for entry, manifest in manifests.items():
        for wheel in (file["name"] for file in manifest["files"] if file["name"].endswith(".whl")):
            if project := names.get(wheel.partition("-")[0]) if entry in (DEPENDENCIES, READY_MADE) else entry:
                yield project, wheel
