# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Tell the audit which wheels were installed. A release names only the projects' own, and the wheelhouse the rest."""

from __future__ import annotations

from typing import Any, Mapping

from ansible.plugins.action import ActionBase

from ..module_utils.release.verification import warning
from ..module_utils.stored import StoredError
from ..plugin_utils.wheelhouse import Wheelhouse, WheelhouseError


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments, remarks = dict(self._task.args), []
        if arguments.get("wheels") is None:
            wheelhouse = Wheelhouse((task_vars or {})["__torchyard_settings"]["settings"]["wheelhouse"])
            try:
                arguments["wheels"] = _wheels(wheelhouse, arguments["release"]["entries"])
            except (StoredError, WheelhouseError, OSError) as error:
                remarks = [
                    warning(
                        "removed packages",
                        f"It could not be checked whether a package was uninstalled from the release. {error}",
                    )
                ]
        result = dict(self._execute_module(module_args=arguments, task_vars=task_vars))
        return {**result, "checks": [*result["checks"], *remarks]} if "checks" in result else result


def _wheels(wheelhouse: Wheelhouse, entries: Mapping[str, str]) -> list[str]:
    names = []
    for key in entries.values():
        manifest = wheelhouse.manifest(key)
        if not manifest:
            raise WheelhouseError(f"{wheelhouse.path / key} is gone. Restore it, or set torchyard_wheelhouse.")
        names += [file["name"] for file in manifest["files"] if file["name"].endswith(".whl")]
    return names
