#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: build_trial
short_description: Try the tools and the servers that a compile needs, before it starts
version_added: 0.2.0
description:
  - Compiles a small kernel with the planned toolkit, compiler and targets, links the libraries that the project needs,
    runs the kernel if the host has a GPU, and asks the servers that the build downloads from.
  - Leaves nothing behind, and does nothing if the job is running or done.
  - Works on the variable C(torchyard_plan), for the role C(source_build).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  project:
    description: The name of the project that is compiled next.
    type: str
  key:
    description: The key of its job.
    type: str
  tools:
    description: What preparing the builder found out; see C(Tools) in C(plugin_utils/jobs.py).
    type: dict
  env:
    description: The variables that the site adds to a release. The kernel runs with them.
    type: dict
    default: {}
  trial:
    description: The action of the same name makes this C(Trial) of the other options. It can hold passwords.
    type: dict
"""

EXAMPLES = r"""
- name: Try the tools
  torchyard.gpu.build_trial:
    project: torch
    key: "{{ claim.key }}"
    tools: {cc: /usr/bin/gcc, cxx: /usr/bin/g++, path: [], toolkit_env: {}, torch_env: {}}
  no_log: true
"""

RETURN = r"""
seen:
  description: What was tried and passed.
  returned: success
  type: list
  elements: str
  sample: [g++-13 works, CUDA 13.0 compiles for 9.0, 8 libraries link, the kernel runs on the GPU, 4 servers answer]
error:
  description: The cause and the remedy. It is no failure, because the task's output is hidden.
  returned: if the trial failed
  type: str
"""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.accounts import acting_as, login_environment, run_as
from ..module_utils.builder.host_config import isolated
from ..module_utils.builder.workspace import Workspace
from ..module_utils.redact import redact
from ..module_utils.stored import StoredError
from ..module_utils.trial.model import Trial, TrialError
from ..module_utils.trial.servers import try_servers
from ..module_utils.trial.tools import Bench


def carry_out(trial: Trial, seen: list[str]) -> None:
    run = partial(run_as, trial["user"])
    # Not in /tmp, where a hardened host lets no program run.
    with tempfile.TemporaryDirectory(prefix="trial-", dir=trial["work_dir"]) as name:
        shutil.chown(name, trial["user"])
        Path(name).chmod(0o755)
        for finding in Bench(trial["tools"], trial["user"], run, Path(name)).try_all():
            seen.append(finding)
        servers, login = trial["servers"], login_environment(trial["user"])
        with acting_as(trial["user"]):
            servers["env"] = isolated({**login, **servers["env"]}, servers["env"], servers["mirrors"], Path(name))
        if count := try_servers(servers, run, Path(name)):
            seen.append(f"{count} servers answer" if count > 1 else "the server answers")


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "trial": {"type": "dict"},
            "project": {"type": "str"},
            "key": {"type": "str", "no_log": False},
            "tools": {"type": "dict"},
            "env": {"type": "dict", "default": {}},
        }
    )
    trial: Trial = module.params["trial"]
    seen: list[str] = []
    try:
        if Workspace(trial["work_dir"], trial["key"]).state()["status"] not in ("running", "done"):
            carry_out(trial, seen)
    except (TrialError, StoredError) as error:
        module.exit_json(changed=False, seen=seen, error=redact(str(error)))
    except OSError as error:
        module.exit_json(changed=False, seen=seen, error=f"{error}. Fix that, or set another torchyard_work_dir.")
    module.exit_json(changed=False, seen=seen)


if __name__ == "__main__":
    main()
