# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)
"""Download on the controller what a build would download."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any

from ..module_utils.builder.model import BuildError, InputWheel
from ..module_utils.files import sha256_of
from ..module_utils.redact import redact
from ..plugin_utils.job_action import JobAction
from ..plugin_utils.supplies import SOURCE_ARCHIVE, Supplies

_OLDEST_GLIBC = (2, 17)


class ActionModule(JobAction):
    _supports_check_mode = False
    OPTIONS = JobAction.OPTIONS | {"python": {"type": "str", "required": True}}

    def act(self, arguments: dict[str, Any]) -> dict[str, Any]:
        job, root = self.job(arguments), Path(self.plan["site"]["downloads"], ".supplies")
        supplies, files = Supplies(root, job), []
        given = [Path(file["src"]) for file in self.plan["packages"]["files"]] if job["collection"] else []
        source = job["compilation"] and job["compilation"]["source"]
        try:
            built = [self._checked(wheel) for wheel in job["wheels"]]
            if source and source["path"] == f"{job['supplies']}/{SOURCE_ARCHIVE}":
                files.append(supplies.source(source, arguments["python"]))
            packages = supplies.packages(arguments["python"], self._glibc(), built, given, self.plan["site"]["update"])
        except (BuildError, OSError) as error:
            log = root / "jobs/fetching/build.log"
            return {
                "changed": False,
                "error": redact(f"The controller could not download what this host needs. {error} Log: {log}"),
            }
        return {"changed": True, "files": [{"src": str(file)} for file in (*files, *sorted(packages.iterdir()))]}

    def _checked(self, wheel: InputWheel) -> Path:
        """The controller's pip follows what a wheel requires, and may run that package's build code."""
        path = self.wheelhouse.path / wheel["entry"] / wheel["name"]
        if sha256_of(path) != wheel["sha256"]:
            raise BuildError(f"{path} does not have the checksum in its manifest. Restore it, or delete {path.parent}.")
        return path

    def _glibc(self) -> tuple[int, ...]:
        found = re.search(r"glibc (\d+)\.(\d+)", self._low_level_execute_command("getconf GNU_LIBC_VERSION")["stdout"])
        return tuple(map(int, found.groups())) if found else _OLDEST_GLIBC
