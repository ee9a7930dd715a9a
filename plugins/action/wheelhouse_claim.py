# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the entry that a plan needs, and claim its build if the wheelhouse lacks it."""

from __future__ import annotations

from typing import Any, ClassVar

from ..module_utils.files import digest
from ..plugin_utils.entry_inputs import Inputs, compiled_inputs, dependency_inputs, source_name
from ..plugin_utils.wheelhouse import Manifest, WheelhouseError
from ..plugin_utils.wheelhouse_action import WheelhouseAction

_COMPILED = {"wheel": ["torch", "vision"], "installed": ["vision"]}


class ActionModule(WheelhouseAction):
    _requires_connection = False
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "project": {"type": "str", "required": True, "choices": ["torch", "vision", "dependencies"]},
    }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        project = arguments["project"]
        if self.plan["method"] == "develop":  # what comes of a developer's checkout is shared with nobody
            key = digest([self.plan["key"], project])
            return {"changed": True, "key": key, "present": False, "entries": {}, "wheels": []}
        needed = self._entries_before(project)
        keys = {name: manifest["key"] for name, manifest in needed.items()}
        if project == "dependencies":
            inputs = dependency_inputs(self.plan, keys)
            manifest = self._recorded_dependencies(inputs)
        else:
            inputs = self._compiled_inputs(project)
            manifest = self.wheelhouse.manifest(digest(inputs))
        if not manifest and self.plan["builds"]:
            with self.wheelhouse.editing_records() as records:
                records["leases"][self.plan["key"]] = self.variables["inventory_hostname"]
        files = (file for entry in needed.values() for file in self.wheelhouse.files(entry))
        wheels = [file for file in files if file["name"].endswith(".whl")]
        return {
            "changed": not manifest,
            "key": manifest["key"] if manifest else digest(inputs),
            "present": bool(manifest),
            "inputs": inputs,
            "entries": keys,
            "wheels": wheels,
            "to_send": [{**wheel, "name": f"{wheel['entry']}/{wheel['name']}"} for wheel in wheels],
        }

    def _compiled_inputs(self, project: str) -> Inputs:
        torch = None
        if project == "vision":
            torch = self.plan["installed_torch"] or digest(self._compiled_inputs("torch"))
        commit = self.wheelhouse.records()["commits"].get(source_name(self.plan, project), "")
        return compiled_inputs(self.plan, project, commit, torch)

    def _entries_before(self, project: str) -> dict[str, Manifest]:
        order = [*_COMPILED.get(self.plan["method"], []), "dependencies"]
        # Another plan may have moved the commits on since this key was compiled.
        recorded = {} if self.plan["builds"] else self.wheelhouse.compiled(self.plan["key"]) or {}
        manifests = {}
        for earlier in order[: order.index(project)]:
            manifest = self.wheelhouse.manifest(recorded.get(earlier) or digest(self._compiled_inputs(earlier)))
            if not manifest:
                role = "pytorch_build" if earlier == "torch" else "torchvision_build"
                raise WheelhouseError(
                    f"The wheelhouse has no {earlier} wheel for this plan. Run the role {role} first."
                )
            manifests[earlier] = manifest
        return manifests

    def _recorded_dependencies(self, inputs: Inputs) -> Manifest | None:
        if self.plan["site"]["update"]:
            return None
        key = self.wheelhouse.records()["builds"].get(self.plan["stock"], {}).get("dependencies")
        manifest = self.wheelhouse.manifest(key) if key else None
        return manifest if manifest and manifest["inputs"] == inputs else None
