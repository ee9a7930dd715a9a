#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: fabric_step
short_description: Play one host's part in an all-reduce between two hosts
version_added: 0.2.0
description:
  - Runs in the release, as its owner in a new login. Leaves nothing behind once the listener has been stopped.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  step:
    description: Whether to start this host's listener, to call another host's, or to stop this host's.
    type: str
    choices: [listen, call, stop]
    required: true
  member:
    description: This host, as M(torchyard.gpu.plan_fabric) describes it.
    type: dict
    required: true
  token:
    description: What a caller must know to be served.
    type: str
    required: true
  listener:
    description: The answer of the step V(listen), on the host that is called or stopped.
    type: dict
  script:
    description: The text of the program. By default that of the role C(deploy).
    type: str
"""

EXAMPLES = r"""
- name: Wait for calls
  torchyard.gpu.fabric_step:
    step: listen
    member: "{{ fabric.members[inventory_hostname] }}"
    token: "{{ fabric.token }}"
"""

RETURN = r"""
answer:
  description: A listener's C(address), C(port) and C(file), a call's C(gigabits) per second, or an C(error).
  returned: success
  type: dict
"""

import json
import re

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.release.login import run_in_login
from ..module_utils.release.verification import ACTIVATED

_SPARE_SECONDS = 120


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "step": {"type": "str", "required": True, "choices": ["listen", "call", "stop"]},
            "member": {"type": "dict", "required": True},
            "token": {"type": "str", "required": True, "no_log": True},
            "listener": {"type": "dict"},
            "script": {"type": "str"},
        },
        supports_check_mode=True,
    )
    params, member = module.params, module.params["member"]
    request = json.dumps({**member, **{name: params[name] for name in ("step", "token", "listener")}})
    arguments, limit = [member["path"], params["script"]], member["seconds"] + _SPARE_SECONDS
    status, output = run_in_login(member["owner"], ACTIVATED, arguments, limit, request)
    answer = re.search(r"^torchyard-fabric (.*)", output, re.MULTILINE)
    silent = {"error": f"on {member['name']}, Python ended with status {status}: {' '.join(output.split())[-300:]}"}
    module.exit_json(changed=False, answer=json.loads(answer[1]) if answer else silent)


if __name__ == "__main__":
    main()
