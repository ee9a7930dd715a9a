# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Add the builds of a wheelhouse to an export."""

from __future__ import annotations

from typing import NamedTuple

from ...module_utils.stored import NULL, read_stored
from ..model.stored import Manifest
from ..wheelhouse import Wheelhouse
from . import index, page
from .builds import Build, compiled_inputs, describe, wheels_of
from .catalogue import FILE, Catalogue, place
from .directory import Directory, ExportError
from .provenance import provenance
from .sbom import sbom

PAGE = "index.html"
# The inputs that only an export relies on.
_COLLECTED = {"of": {"*": str}, "constraints": [str]}
_COMPILED = {
    **dict.fromkeys(["commit", "backend", "python", "os", "machine"], str),
    "archs": [str],
    "patches": [str],
    "requirements": [str],
    "env": {"*": str},
    "toolkit": dict,
    "torch": (str, NULL),
}


class Published(NamedTuple):
    indexes: list[str]
    warnings: list[str]


def publish(wheelhouse: Wheelhouse, directory: Directory, address: str) -> Published:
    """Every entry is checked before the first write, and nothing is linked before it is there."""
    recorded = {contents: wheelhouse.build(contents) for contents in wheelhouse.records()["builds"]}
    manifests = {manifest["key"]: manifest for build in recorded.values() for manifest in (build or {}).values()}
    for manifest in manifests.values():
        _demand_whole(wheelhouse, manifest)
    builds = sorted(map(describe, filter(None, recorded.values())), key=lambda build: build["built"])
    if not builds:
        raise ExportError(
            f"{wheelhouse.path} holds no finished build, so there is nothing to export. Run build.yml first, or check "
            "torchyard_wheelhouse. The methods develop and container store no wheels."
        )
    warnings = [
        f"The build {contents} was left out, since the wheelhouse lacks an entry of it. Run build.yml to make it again."
        for contents, build in recorded.items()
        if not build
    ]
    with directory.opened() as catalogue:
        for build in builds:
            _add(directory, place(catalogue, build), build, wheelhouse, manifests)
        directory.write_json(FILE, catalogue)
        offered = _offered(catalogue, directory, builds)
        for name, of_index in offered.items():
            for path, text in index.files(of_index):
                directory.write(f"{name}/{path}", text)
        directory.write(PAGE, page.render(offered, address))
    return Published(sorted(offered), warnings)


def _demand_whole(wheelhouse: Wheelhouse, manifest: Manifest) -> None:
    entry = wheelhouse.path / manifest["key"]
    shape = {"builder": str, "built": str, "inputs": _COMPILED if compiled_inputs(manifest) else _COLLECTED}
    read_stored(entry / "manifest.json", shape, f"Restore it, or delete {entry} to build it again.")
    wheelhouse.check_files(manifest)


def _offered(catalogue: Catalogue, directory: Directory, added: list[Build]) -> dict[str, dict[int, Build]]:
    """A build whose wheels the site has deleted is withdrawn. Its number and its index's name stay taken."""
    offered: dict[str, dict[int, Build]] = {}
    for name, builds in catalogue["indexes"].items():
        for number, build in enumerate(builds, start=1):
            wheels = (directory.path / name / index.wheel_path(wheel) for wheel in wheels_of(build))
            if build in added or all(wheel.is_file() for wheel in wheels):  # check mode has copied nothing
                offered.setdefault(name, {})[number] = build
    return offered


def _add(directory: Directory, name: str, build: Build, wheelhouse: Wheelhouse, manifests: dict[str, Manifest]) -> None:
    for entry in build["entries"]:
        manifest = manifests[entry["key"]]
        for wheel in entry["wheels"]:
            source = wheelhouse.path / entry["key"] / wheel["name"]
            directory.add_wheel(f"{name}/{index.wheel_path(wheel)}", source, wheel["sha256"])
        directory.write_json(f"{name}/{index.sbom_path(entry)}", sbom(entry, manifest))
        directory.write_json(f"{name}/{index.provenance_path(entry)}", provenance(entry, manifest, build["entries"]))
