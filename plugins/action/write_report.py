# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Write and print the report of a run."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible import constants
from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase
from ansible.utils.color import stringc

from ..plugin_utils.compact import by_host
from ..plugin_utils.report import terminal
from ..plugin_utils.report.document import SHORT, Report, assemble, short_hosts
from ..plugin_utils.report.files import save
from ..plugin_utils.report.layout import show
from ..plugin_utils.report.lines import release_that_failed

ARGUMENTS = {
    "playbook": {
        "type": "str",
        "required": True,
        "choices": ["build", "plan", "verify", "rollback", "remove", "cancel", "image"],
    },
    "hosts": {"type": "list", "elements": "str", "required": True},
    "directory": {"type": "path"},
    "print": {"type": "bool", "default": True},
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
            outcome = outcomes[name] = variables.get("__torchyard_outcome")
            if arguments["playbook"] == "verify" and outcome and outcome["status"] == "failed":
                release = release_that_failed(
                    outcome, variables.get("__torchyard_host"), variables.get("__deploy_target")
                )
                outcomes[name] = {"plan": release, **outcome}
            reading = variables.get("__torchyard_settings", {})
            directory = directory or reading.get("settings", {}).get("report_dir")
            # A mistyped limit reads as the default, which must not delete a longer history.
            if "keep_reports" in reading.get("settings", {}) and not reading.get("error"):
                limits.append(reading["settings"]["keep_reports"])
        directory = Path(directory or Path(task_vars.get("inventory_dir") or ".", "reports")).absolute()

        fleet = task_vars.get("__torchyard_fleet") or {}
        deploys = bool(task_vars.get("__torchyard_deploys"))
        check_mode = bool(self._task.check_mode)
        report = assemble(arguments["playbook"], check_mode, by_host(fleet), outcomes, deploys, fleet.get("time", ""))
        try:
            data, page = save(report, directory, max(limits) if limits and len(limits) == len(outcomes) else None)
        except OSError as error:
            show(_summary(report, None))
            raise AnsibleActionFail(
                f"The report cannot be written to {directory}. Set torchyard_report_dir to a writable directory."
            ) from error
        summary = _summary(report, page)
        if arguments["print"]:
            show(summary)
        result = {"changed": False, "path": str(data), "short": short_hosts(report), "summary": summary}
        return {**result, "_ansible_verbose_override": True}  # or -v would print all of it once more


def _summary(report: Report, page: Path | None) -> str:
    if page and page.is_relative_to(Path.cwd()):
        page = page.relative_to(Path.cwd())
    return terminal.render(report, page, paint=_paint)


def _paint(text: str, status: str) -> str:
    colours = {**dict.fromkeys(SHORT, constants.COLOR_ERROR), "verified": constants.COLOR_OK}
    return str(stringc(text, colours.get(status, constants.COLOR_SKIP)))
