# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Publish the wheelhouse as indexes for pip."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase
from ansible.utils.display import Display

from ..module_utils.stored import StoredError
from ..plugin_utils.export.directory import Directory, ExportError
from ..plugin_utils.export.publish import PAGE, publish
from ..plugin_utils.untagged import untagged
from ..plugin_utils.wheelhouse import Wheelhouse, WheelhouseError


class ActionModule(ActionBase):
    _requires_connection = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        super().run(tmp, task_vars)
        self.validate_argument_spec({})
        # The settings are no argument, since they can hold passwords.
        reading = untagged((task_vars or {})["__torchyard_settings"])
        if reading["error"]:
            return {"failed": True, "msg": reading["error"]}
        settings, check_mode = reading["settings"], bool(self._task.check_mode)
        wheelhouse, directory = Wheelhouse.of(settings), Directory(Path(settings["export_dir"]), check_mode)
        try:
            published = publish(wheelhouse, directory, settings["export_url"] or directory.path.as_uri())
        except (ExportError, StoredError, WheelhouseError) as error:
            return {"failed": True, "changed": directory.changed, "msg": str(error)}
        except OSError as error:
            message = f"Cannot export to {directory.path}: {error}. Fix that, or set torchyard_export_dir."
            return {"failed": True, "changed": directory.changed, "msg": message}
        for warning in published.warnings:
            Display().warning(warning)
        page = directory.path / PAGE
        heading = f"From {wheelhouse.path}, {page} {'would list' if check_mode else 'lists'} these indexes:"
        Display().display("\n  ".join([heading, *published.indexes]))
        return {"changed": directory.changed, "page": str(page), "indexes": published.indexes}
