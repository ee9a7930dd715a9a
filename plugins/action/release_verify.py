# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Hand the verification its scripts, the checks of torch's and torchvision's recipes, and the site's own."""

from __future__ import annotations

import base64
from pathlib import Path
from typing import Any

from ansible.errors import AnsibleActionFail
from ansible.plugins.action import ActionBase

from ..plugin_utils.planner.projects import core_members

_FILES = Path(__file__).parents[2] / "roles/deploy/files"
_SCRIPTS = [_FILES / "verify.py", *sorted(_FILES.glob("*check*.py"))]


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        usual = {"scripts": {path.name: path.read_text(encoding="utf-8") for path in _SCRIPTS}, "core": core_members()}
        arguments: dict[str, Any] = {**usual, **self._task.args}
        if own := [Path(name) for name in arguments.get("request", {}).get("checks", ()) if name.startswith("/")]:
            arguments["request"] = {**arguments["request"], "own_checks": list(map(_packed, own))}
        return dict(self._execute_module(module_args=arguments, task_vars=task_vars))


def _packed(path: Path) -> dict[str, str]:
    try:
        return {"name": path.name, "content": base64.b64encode(path.read_bytes()).decode()}
    except OSError as error:
        raise AnsibleActionFail(f"{path} can no longer be read: {error.strerror}. Correct torchyard_checks.") from None
