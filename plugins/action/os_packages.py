# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Run the module of the same name, and say so if it has to wait. A module cannot print while it runs."""

from __future__ import annotations

from typing import Any

from ansible.plugins.action import ActionBase

from ..plugin_utils.progress import show_progress


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        result = self._execute_module(module_args={**self._task.args, "announce_wait": True}, task_vars=variables)
        if "would_wait" in result:
            show_progress(variables["inventory_hostname"], result["would_wait"])
            result = self._execute_module(task_vars=variables)
        return dict(result)
