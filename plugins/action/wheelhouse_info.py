# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Say what the wheelhouse holds for a plan."""

from __future__ import annotations

from typing import Any

from ..plugin_utils.wheelhouse import compiled_of
from ..plugin_utils.wheelhouse_action import WheelhouseAction

_PROJECTS = {"torch": "torch", "torchvision": "vision"}


class ActionModule(WheelhouseAction):
    _requires_connection = False

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        if self.plan["method"] in ("develop", "container"):
            return self._without_wheelhouse()
        manifests = self.wheelhouse.build(self.plan["stock"]) or {}
        compiled = compiled_of(manifests)
        files = [file for manifest in manifests.values() for file in self.wheelhouse.files(manifest)]
        # A prebuilt torch lies among the run-time packages.
        own = {
            _PROJECTS[parts[0]]: file["name"] for file in files if (parts := file["name"].split("-"))[0] in _PROJECTS
        }
        figures = ("seconds", "cache_hits", "cache_misses")
        return {
            "present": bool(manifests),
            "entries": {project: manifest["key"] for project, manifest in manifests.items()},
            "versions": {project: name.split("-")[1] for project, name in own.items()},
            "files": [file for file in files if file["name"].endswith(".whl") or "tests" in self.plan["checks"]],
            "wheels": list(own.values()),
            "gpu_libraries": {
                project: manifest["gpu_libraries"] for project, manifest in compiled.items() if manifest["archs"]
            },
            "system_packages": sorted({name for manifest in compiled.values() for name in manifest["system_packages"]}),
            "builds": [
                {"project": project, **{name: compiled[project][name] for name in figures}}
                for project in _PROJECTS.values()
                if project in compiled
            ],
        }

    def _without_wheelhouse(self) -> dict[str, Any]:
        plan = self.plan
        return {
            **{name: [] for name in ("files", "wheels", "system_packages", "builds")},
            "present": True,
            "entries": {},
            "versions": {project: f"{plan[project]}+{plan['build']['label']}" for project in _PROJECTS.values()},
            "gpu_libraries": plan["build"]["gpu_libraries"],
        }
