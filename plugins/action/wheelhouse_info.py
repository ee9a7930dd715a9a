# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say what the wheelhouse holds for a plan."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.wheelhouse_action import WheelhouseAction


class ActionModule(WheelhouseAction):
    _requires_connection = False

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        manifests = self.wheelhouse.build(self.plan["key"]) or {}
        compiled = {project: manifests[project] for project in ("torch", "vision") if project in manifests}
        figures = ("seconds", "cache_hits", "cache_misses")
        return {
            "present": bool(manifests),
            "entries": {project: manifest["key"] for project, manifest in manifests.items()},
            "versions": {project: manifest["inputs"]["version"] for project, manifest in compiled.items()},
            "wheels": [file for manifest in manifests.values() for file in self.wheelhouse.files(manifest)],
            "compiled_wheels": [file["name"] for manifest in compiled.values() for file in manifest["files"]],
            "gpu_libraries": {
                project: manifest["gpu_libraries"] for project, manifest in compiled.items() if manifest["archs"]
            },
            "system_packages": sorted({name for manifest in compiled.values() for name in manifest["system_packages"]}),
            "builds": [
                {"project": project, **{name: manifest[name] for name in figures}}
                for project, manifest in compiled.items()
            ],
        }
