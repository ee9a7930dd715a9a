#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: build_wait
short_description: Wait for a detached build, and show its progress
version_added: 0.1.0
description:
  - Waits for a job of M(torchyard.gpu.build_job), over short connections, and fails with a diagnosis if the job does.
  - For the role C(source_build).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  key:
    description: The job's key.
    type: str
    required: true
  work_dir:
    description: The builder's work directory.
    type: path
    required: true
  title:
    description: What to call the job in messages.
    type: str
    default: build
  interval:
    description: Seconds between progress lines.
    type: float
    default: 30
  log_dir:
    description: A directory on the controller that gets the log of a failed job.
    type: str
"""

EXAMPLES = r"""
- name: Wait for torch
  torchyard.gpu.build_wait:
    key: 0f1e2d3c4b5a6978
    work_dir: /var/lib/torchyard
    title: torch
"""

RETURN = r"""
result:
  description: The wheels with their checksums, and what else the manifest records.
  returned: success
  type: dict
output:
  description: The directory on the builder that holds the wheels.
  returned: success
  type: str
diagnosis:
  description: As M(torchyard.gpu.build_diagnosis) returns it, if a command failed.
  returned: failure
  type: dict
log:
  description: The path of the job's log; on the controller if it was brought there.
  returned: always
  type: str
"""

import shutil
import time

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.builder.workspace import Workspace
from ..module_utils.diagnosis import known
from ..module_utils.stored import StoredError

_FULL_DISK_BYTES = 1 << 20


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "key": {"type": "str", "required": True, "no_log": False},
            "work_dir": {"type": "path", "required": True},
            "title": {"type": "str", "default": "build"},
            "interval": {"type": "float", "default": 30},
            "log_dir": {"type": "str"},
        },
        supports_check_mode=True,
    )
    workspace = Workspace(module.params["work_dir"], module.params["key"])
    deadline = time.monotonic() + module.params["interval"]
    try:
        while (state := workspace.state())["status"] == "running" and time.monotonic() < deadline:
            time.sleep(0.25)
    except (StoredError, OSError) as error:
        module.fail_json(msg=str(error), log=str(workspace.log))

    title, places = module.params["title"], {"log": str(workspace.log), "output": str(workspace.output)}
    if state["status"] in ("running", "done"):
        module.exit_json(**state, **places)
    cause = state.pop("error", "The build's process was killed, or the host was restarted. Run again to continue.")
    if state["status"] == "interrupted" and shutil.disk_usage(workspace.root).free < _FULL_DISK_BYTES:
        state["diagnosis"] = diagnosis = known("disk_full", [f"{workspace.root}: no space left"])
        cause = f"{diagnosis['cause']} {diagnosis['fix']}"
    failed = f"The {title} build failed."
    told = f"{cause} {failed}" if state.get("diagnosis") else f"{failed} {cause}"  # a tool's own line comes first
    module.fail_json(msg=f"{told} Log on the builder: {workspace.log}", **state, **places)


if __name__ == "__main__":
    main()
