# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the entry that a plan needs, and claim its build if the wheelhouse lacks it."""

from __future__ import annotations

import base64
import hashlib
import re
from pathlib import Path
from typing import Any, ClassVar

from ..filter.mirrored import mirrored
from ..module_utils.files import digest
from ..plugin_utils.entry_inputs import Inputs, compiled_inputs, dependency_inputs, source_name
from ..plugin_utils.wheelhouse import Manifest, WheelhouseError
from ..plugin_utils.wheelhouse_action import WheelhouseAction

_COMMIT = re.compile(r"[0-9a-f]{40}")


class ActionModule(WheelhouseAction):
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "project": {"type": "str", "required": True, "choices": ["torch", "vision", "dependencies"]},
        "installed_torch": {"type": "str"},
    }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        project = arguments["project"]
        self.installed_torch = arguments["installed_torch"]
        self.commits = self.wheelhouse.records()["commits"]
        source = source_name(self.plan, project) if project in self.plan["sources"] else None
        if source and (self.plan["site"]["update"] or source not in self.commits):
            self.commits[source] = self._resolve(project)

        needed = self._entries_before(project)
        keys = {name: manifest["key"] for name, manifest in needed.items()}
        inputs = self._compiled_inputs(project) if source else dependency_inputs(self.plan, keys)
        manifest = self.wheelhouse.manifest(digest(inputs)) if source else self._recorded_dependencies(inputs)
        with self.wheelhouse.editing_records() as records:
            if source:
                records["commits"][source] = self.commits[source]
            if not manifest:
                records["leases"][self.plan["key"]] = self.variables["inventory_hostname"]
        return {
            "changed": not manifest,
            "key": manifest["key"] if manifest else digest(inputs),
            "present": bool(manifest),
            "inputs": inputs,
            "patches": self._patches(project) if source and not manifest else [],
            "entries": keys,
            "wheels": [file for entry in needed.values() for file in self.wheelhouse.files(entry)],
        }

    def _compiled_inputs(self, project: str) -> Inputs:
        torch = None
        if project == "vision":
            torch = self.installed_torch or digest(self._compiled_inputs("torch"))
        return compiled_inputs(self.plan, project, self.commits.get(source_name(self.plan, project), ""), torch)

    def _patches(self, project: str) -> list[dict[str, str]]:
        patches = []
        for patch in self.plan["sources"][project]["patches"]:
            content = Path(patch["path"]).read_bytes()
            if hashlib.sha256(content).hexdigest() != patch["sha256"]:
                raise WheelhouseError(f"{patch['path']} has changed since this run planned. Run again.")
            patches.append({"name": patch["name"], "content": base64.b64encode(content).decode()})
        return patches

    def _entries_before(self, project: str) -> dict[str, Manifest]:
        order = ["vision", "dependencies"] if self.installed_torch else ["torch", "vision", "dependencies"]
        manifests = {}
        for earlier in order[: order.index(project)]:
            manifest = self.wheelhouse.manifest(digest(self._compiled_inputs(earlier)))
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
        key = self.wheelhouse.records()["builds"].get(self.plan["key"], {}).get("dependencies")
        manifest = self.wheelhouse.manifest(key) if key else None
        return manifest if manifest and manifest["inputs"] == inputs else None

    def _resolve(self, project: str) -> str:
        """Ask the server, from the builder, which commit the ref names now."""
        source = self.plan["sources"][project]
        if _COMMIT.fullmatch(source["ref"]):
            return str(source["ref"])
        repo = mirrored(source["repo"], self.plan["site"]["mirrors"])
        # The module would put the URL, password and all, into the host's syslog.
        quiet, self._task.no_log = self._task.no_log, True
        try:
            query = {"repo": repo, "version": source["ref"], "clone": False, "update": False}
            answer = self._execute_module("ansible.builtin.git", query, task_vars=self.variables)
        finally:
            self._task.no_log = quiet
        if answer.get("failed"):
            raise WheelhouseError(
                f"Cannot list {repo}: {(answer.get('stderr') or answer['msg']).strip()} "
                f"Check torchyard_{project}_repo, torchyard_mirrors and torchyard_proxy."
            )
        if not _COMMIT.fullmatch(answer["after"]):
            raise WheelhouseError(
                f"{repo} has no branch or tag {source['ref']}. Set torchyard_{project}_ref to one, "
                "or to all 40 digits of a commit."
            )
        return str(answer["after"])
