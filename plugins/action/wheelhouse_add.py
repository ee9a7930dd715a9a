# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Bring a finished job's wheels from the builder into the wheelhouse."""

from __future__ import annotations

from datetime import datetime, timezone
from pathlib import PurePosixPath
from typing import Any, ClassVar

from ..module_utils.builder.model import Result
from ..module_utils.files import FORMAT
from ..module_utils.redact import redact, without_credentials
from ..plugin_utils.claims import project_named
from ..plugin_utils.contents import has_vendors_toolkit
from ..plugin_utils.identity import entry_key
from ..plugin_utils.model.stored import DEPENDENCIES, Inputs, Manifest
from ..plugin_utils.transfer import Transfer
from ..plugin_utils.wheelhouse import WheelhouseError
from ..plugin_utils.wheelhouse_action import WheelhouseAction


class ActionModule(WheelhouseAction):
    _supports_check_mode = False
    OPTIONS: ClassVar[dict[str, dict[str, Any]]] = {
        "src": {"type": "str", "required": True},
        "inputs": {"type": "dict", "required": True},
        "result": {"type": "dict", "required": True},
        "key": {"type": "str"},
    }

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        inputs: Inputs = arguments["inputs"]
        result: Result = arguments["result"]
        names = [file["name"] for file in result["files"]]
        if any(PurePosixPath(name).name != name or not name.endswith((".whl", ".tar.gz")) for name in names):
            raise WheelhouseError(f"The builder offered files that are not wheels: {names}.")
        key = (inputs["project"] != DEPENDENCIES and arguments["key"]) or entry_key(inputs, names)
        if self.wheelhouse.manifest(key):
            return {"changed": False, "key": key}

        if "toolkit_packages" in result and not has_vendors_toolkit(self.plan):
            result["toolkit_packages"] = []  # other hosts may have it from other packages, or from none
        source = None if inputs["project"] == DEPENDENCIES else project_named(self.plan, inputs["project"])["source"]
        cloned = source if source and not source["path"] and "sdist" not in source else None
        manifest: Manifest = {
            **result,
            "format": FORMAT,
            "key": key,
            "inputs": inputs,
            "source": cloned and {"repo": redact(without_credentials(cloned["repo"])), "ref": cloned["ref"]},
            "builder": self.variables["inventory_hostname"],
            "built": datetime.now(timezone.utc).isoformat(),
        }
        transfer = Transfer(self, manifest["builder"])
        with self.wheelhouse.adding(manifest) as incoming:
            for file in result["files"]:
                transfer.receive(f"{arguments['src']}/{file['name']}", file["size"], incoming / file["name"])
        return {"changed": True, "key": key}
