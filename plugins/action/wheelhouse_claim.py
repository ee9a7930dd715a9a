# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Find the entry that a plan needs, and claim its build if the wheelhouse lacks it."""

from __future__ import annotations

from typing import Any, ClassVar

from ..plugin_utils.claims import Claims, shown
from ..plugin_utils.jobs import supplies_directory
from ..plugin_utils.wheelhouse_action import WheelhouseAction


class ActionModule(WheelhouseAction):
    _requires_connection = False
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "project": {"type": "str", "required": True},
        "settled": {"type": "dict", "default": {}},
    }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        claim = Claims(self.wheelhouse, self.plan, arguments["settled"]).claim(arguments["project"])
        if claim["inputs"] and not claim["present"]:
            self.wheelhouse.check_signing()  # a role that runs alone has had no such check
        if claim["inputs"] and not claim["present"] and self.plan["builds"]:
            with self.wheelhouse.editing_records(self.plan) as records:
                records["leases"][self.plan["key"]] = self.variables["inventory_hostname"]
        return {
            **claim,
            "inputs": claim["inputs"] and shown(claim["inputs"]),
            "changed": not claim["present"],
            "supplies": supplies_directory(self.plan, claim),
            "to_send": [{**wheel, "name": f"{wheel['entry']}/{wheel['name']}"} for wheel in claim["wheels"]],
        }
