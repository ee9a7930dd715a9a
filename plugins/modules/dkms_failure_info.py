#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: dkms_failure_info
short_description: Say why DKMS has not built a kernel module
version_added: 0.2.0
description:
  - Reads the C(make.log) of the last failed build for a kernel. A package manager only warns of such a failure.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  name:
    description: How the module's name begins.
    type: str
    required: true
  kernel:
    description: The kernel's release.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Read why the driver was not built
  torchyard.gpu.dkms_failure_info:
    name: amdgpu
    kernel: 6.8.0-45-generic
"""

RETURN = r"""
explanation:
  description: The compiler's decisive line, the cause and the fix. Empty if no log tells of a failure.
  returned: success
  type: str
"""

from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.diagnosis.dkms import explain_last_build


def main() -> None:
    options = {"name": {"type": "str", "required": True}, "kernel": {"type": "str", "required": True}}
    module = AnsibleModule(argument_spec=options, supports_check_mode=True)
    explanation = explain_last_build(Path("/var/lib/dkms"), module.params["name"], module.params["kernel"])
    module.exit_json(changed=False, explanation=explanation)


if __name__ == "__main__":
    main()
