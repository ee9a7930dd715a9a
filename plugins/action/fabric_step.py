# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Hand the module its script."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase

_SCRIPT = Path(__file__).parents[2] / "roles/deploy/files/fabric.py"


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        arguments = {"script": _SCRIPT.read_text(encoding="utf-8"), **self._task.args}
        return dict(self._execute_module(module_args=arguments, task_vars=task_vars))
