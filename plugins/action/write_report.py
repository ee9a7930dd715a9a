# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Write and print the report of a run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..plugin_utils.compact import by_host
from ..plugin_utils.report import terminal
from ..plugin_utils.report.document import assemble, short_hosts
from ..plugin_utils.report.files import save

ARGUMENTS = {
    "playbook": {
        "type": "str",
        "required": True,
        "choices": ["build", "plan", "verify", "rollback", "remove", "cancel", "image"],
    },
    "hosts": {"type": "list", "elements": "str", "required": True},
    "directory": {"type": "path"},
}


class ActionModule(ActionBase):
    TRANSFERS_FILES = False
    _requires_connection = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        task_vars = task_vars or {}
        arguments = self.validate_argument_spec(ARGUMENTS)[1]

        outcomes, directory, limits = {}, arguments["directory"], list[int]()
        for name in arguments["hosts"]:
            # Both values are stored results, so the slow, templated view of hostvars is not needed.
            variables = task_vars["hostvars"].raw_get(name)
            if not isinstance(variables, dict):
                raise AnsibleActionFail(f"{name} is not in the inventory. Pass inventory host names in `hosts`.")
            outcomes[name] = variables.get("__torchyard_outcome")
            reading = variables.get("__torchyard_settings", {})
            directory = directory or reading.get("settings", {}).get("report_dir")
            # A mistyped limit reads as the default, which must not delete a longer history.
            if "keep_reports" in reading.get("settings", {}) and not reading.get("error"):
                limits.append(reading["settings"]["keep_reports"])
        directory = Path(directory or Path(task_vars.get("inventory_dir") or ".", "reports")).absolute()

        planned = by_host(task_vars.get("__torchyard_fleet") or {})
        deploys = bool(task_vars.get("__torchyard_deploys"))
        report = assemble(arguments["playbook"], bool(self._task.check_mode), planned, outcomes, deploys)
        try:
            data, page = save(report, directory, max(limits) if limits and len(limits) == len(outcomes) else None)
        except OSError as error:
            Display().display(terminal.render(report))
            raise AnsibleActionFail(
                f"The report cannot be written to {directory}. Set torchyard_report_dir to a writable directory."
            ) from error
        Display().display(terminal.render(report, [str(page), str(data)]))
        return {"changed": False, "path": str(data), "short": short_hosts(report)}
