# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Plan the hosts of a run, on the controller."""

from __future__ import annotations

from datetime import datetime, timezone
from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils.compact import compact
from ..plugin_utils.planner.baking import plan_images
from ..plugin_utils.planner.fleet import Inspected, plan_fleet, plan_for_roles
from ..plugin_utils.planner.verdicts import PLANNING_ERRORS, stopped_by
from ..plugin_utils.untagged import untagged

_ARGUMENTS = {
    "hosts": {"type": "list", "elements": "str", "required": True},
    "for_role": {"type": "str"},
    "for_images": {"type": "bool", "default": False},
    "compact": {"type": "bool", "default": False},
}


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = super().run(tmp, task_vars)
        arguments = self.validate_argument_spec(_ARGUMENTS)[1]
        task_vars = task_vars or {}
        hosts = {str(name): _inspected(task_vars["hostvars"].raw_get(name)) for name in arguments["hosts"]}
        if arguments["for_role"]:
            role, *play_roles = (
                name.split(".")[-1] for name in [arguments["for_role"], *task_vars["ansible_role_names"]]
            )
            verdicts: dict[str, Any] = {
                name: plan_for_roles(name, host, role, play_roles) for name, host in hosts.items()
            }
        else:
            try:
                plan = plan_images if arguments["for_images"] else plan_fleet
                verdicts = plan(hosts, set(task_vars["groups"]["all"]) | set(hosts))
            except PLANNING_ERRORS as error:  # if this task failed, Ansible would end the run without a report
                verdicts = dict.fromkeys(hosts, stopped_by(error))
        result["time"] = datetime.now(timezone.utc).isoformat()
        return {**result, "changed": False, **(compact(verdicts) if arguments["compact"] else {"hosts": verdicts})}


def _inspected(variables: Any) -> Inspected:
    names = ("__torchyard_settings", "__torchyard_host", "__torchyard_outcome")
    reading, host, outcome = untagged([variables.get(name) for name in names])
    return Inspected(reading if reading and "settings" in reading else None, host, outcome)
