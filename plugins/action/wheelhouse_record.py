# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Record which entries serve a plan, so that hosts added later get the same."""

from __future__ import annotations

from typing import Any, ClassVar

from ..plugin_utils.wheelhouse import WheelhouseError, builds_of, compiled_of
from ..plugin_utils.wheelhouse_action import WheelhouseAction


class ActionModule(WheelhouseAction):
    _requires_connection = False
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {"entries": {"type": "dict", "required": True}}

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        entries, key = dict(arguments["entries"]), self.plan["key"]
        for project, entry in entries.items():
            if not self.wheelhouse.manifest(entry):
                raise WheelhouseError(f"The {project} entry {entry} is not in the wheelhouse. Run again to add it.")
        with self.wheelhouse.editing_records() as records:
            changed = records["builds"].get(self.plan["stock"]) != entries
            # After an update, hosts with other run-time packages must not stay on the older wheels.
            for stock, others in builds_of(records, key).items():
                if compiled_of(others) != compiled_of(entries):
                    del records["builds"][stock]
            records["builds"][self.plan["stock"]] = entries
            records["leases"].pop(key, None)
            if self.plan["auto_kind"]:
                records["stacks"][self.plan["auto_kind"]] = self.plan["stack"]
        return {"changed": changed}
