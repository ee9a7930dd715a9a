# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Copy large files to a host in little memory."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ansible.plugins.action import ActionBase

from ..module_utils.files import sha256_of
from ..plugin_utils.transfer import Parcel, Transfer, TransferError

_ARGUMENTS = {
    "files": {"type": "list", "elements": "dict", "required": True},
    "dest": {"type": "str", "required": True},
    "owner": {"type": "str"},
}


class ActionModule(ActionBase):
    _supports_check_mode = False

    def run(self, tmp: None = None, task_vars: dict[str, Any] | None = None) -> dict[str, Any]:
        result = super().run(tmp, task_vars)
        arguments = self.validate_argument_spec(_ARGUMENTS)[1]
        try:
            parcels = {
                file.get("name") or src.name: Parcel(src, file.get("sha256") or sha256_of(src))
                for file in arguments["files"]
                for src in [Path(file["src"])]
            }
            transfer = Transfer(self, (task_vars or {})["inventory_hostname"])
            sent = transfer.send(parcels, arguments["dest"], arguments["owner"])
        except (TransferError, OSError) as error:
            return {**result, "failed": True, "msg": str(error)}
        return {**result, "changed": bool(sent), "dest": arguments["dest"]}
