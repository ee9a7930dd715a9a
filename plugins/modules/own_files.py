#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: own_files
short_description: Delete system files that the collection wrote, or see that no other is in their place
version_added: 0.2.0
description:
  - Goes by a file's content, never by its name. Most begin with the comment C(Managed by Ansible) and the role's name.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  paths:
    description: The files, which need not exist.
    type: list
    elements: path
    required: true
  state:
    description:
      - V(replaceable) changes nothing, and fails if one of them is somebody else's.
      - V(absent) deletes the collection's own, and warns of each other one.
    type: str
    choices: [replaceable, absent]
    required: true
"""

EXAMPLES = r"""
- name: Remove ROCm from the PATH of login shells
  torchyard.gpu.own_files:
    paths: [/etc/profile.d/torchyard-rocm.sh]
    state: absent
"""

RETURN = r"""
removed:
  description: The files that were deleted.
  returned: success
  type: list
  elements: str
"""

import os

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.own_files import is_foreign, is_own


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "paths": {"type": "list", "elements": "path", "required": True},
            "state": {"type": "str", "choices": ["replaceable", "absent"], "required": True},
        },
        supports_check_mode=True,
    )
    paths, deletes = module.params["paths"], module.params["state"] == "absent"
    try:
        foreign = list(filter(is_foreign, paths))
        removed = list(filter(is_own, paths)) if deletes else []
        for path in [] if module.check_mode else removed:
            os.unlink(path)
    except OSError as error:
        module.fail_json(msg=f"A system file cannot be read or deleted: {error}. This needs root.")
    if foreign and not deletes:
        module.fail_json(msg=f"{', '.join(foreign)} was not made by this collection. Move it away, and run again.")
    for path in foreign:
        module.warn(f"{path} stays, since nothing shows that this collection made it.")
    module.exit_json(changed=bool(removed), removed=removed)


if __name__ == "__main__":
    main()
