# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Wait for a detached build, and show how far it is."""

from __future__ import annotations

import time
from pathlib import Path
from typing import Any, Mapping
from urllib.parse import quote

from ansible.errors import AnsibleConnectionFailure
from ansible.plugins.action import ActionBase

from ..plugin_utils.model.plan import project_title
from ..plugin_utils.progress import show_progress

_RECONNECTS = 4
_SECONDS_BEFORE_RECONNECT = 10


def _time_left(seconds_at_this_pace: int) -> str:
    """A range, since the steps to come can cost twice as much as those so far."""
    minutes = max(1, round(seconds_at_this_pace / 60))
    least, unit = (minutes, "min") if minutes < 60 else (round(minutes / 30) / 2, "h")
    return f"{least:g} to {2 * least:g} {unit} left"


def progress_line(state: Mapping[str, Any]) -> str:
    parts = [state["phase"]]
    if state.get("steps"):
        parts.append(f"step {state['step']} of {state['steps']}")
    if state.get("seconds_left"):
        parts.append(_time_left(state["seconds_left"]))
    if state.get("jobs"):  # last, since a narrow terminal loses the end
        parts.append(f"{state['jobs']} at a time")
    return ", ".join(parts)


class ActionModule(ActionBase):
    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        variables = task_vars or {}
        host, title = variables["inventory_hostname"], self._task.args.get("title", "build")
        shown = None
        while (state := self._poll(variables)).get("status") == "running":
            if (line := progress_line(state)) != shown:
                show_progress(host, f"{project_title(title)}: {line}")
                shown = line
        if state.get("status") in ("failed", "interrupted") and self._task.args.get("log_dir"):
            copy = Path(self._task.args["log_dir"]) / f"{quote(host, safe='')}-{title}.log"
            copy.parent.mkdir(parents=True, exist_ok=True)
            self._connection.fetch_file(state["log"], str(copy))
            state["log"] = str(copy)
        return state

    def _poll(self, variables: dict[str, Any], reconnects: int = _RECONNECTS) -> dict[str, Any]:
        try:
            return dict(self._execute_module(task_vars=variables))
        except AnsibleConnectionFailure:
            if not reconnects:
                raise
        time.sleep(_SECONDS_BEFORE_RECONNECT)
        return self._poll(variables, reconnects - 1)
