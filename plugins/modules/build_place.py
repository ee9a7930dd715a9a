#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: build_place
short_description: Mark the directories of a builder as the collection's, or delete them
version_added: 0.2.0
description:
  - Refuses a work directory that holds somebody else's files under the names that a build uses.
  - For the role C(source_build).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  work_dir:
    description: The builder's work directory.
    type: path
    required: true
  state:
    description: V(absent) deletes the directories, if they are marked.
    type: str
    choices: [present, absent]
    default: present
"""

EXAMPLES = r"""
- name: Mark the directories
  torchyard.gpu.build_place:
    work_dir: /var/lib/torchyard
"""

RETURN = r"""
directories:
  description: The names of the directories that a build uses.
  returned: success
  type: list
  elements: str
marked:
  description: Whether the directories are the collection's, or were until this call.
  returned: success
  type: bool
"""

from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.stored import StoredError
from ..module_utils.work_directory import DIRECTORIES, MARK, ForeignError, claim, clear


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "work_dir": {"type": "path", "required": True},
            "state": {"type": "str", "choices": ["present", "absent"], "default": "present"},
        },
        supports_check_mode=True,
    )
    work_dir, absent = Path(module.params["work_dir"]), module.params["state"] == "absent"
    try:
        changed = (clear if absent else claim)(work_dir, module.check_mode)
        if absent and not changed and (work_dir / MARK).exists():
            module.warn(
                f"{work_dir / MARK} is damaged or was not written by the collection, so {', '.join(DIRECTORIES)} were "
                "left. Delete them yourself if a build made them."
            )
    except (ForeignError, StoredError, OSError) as error:
        module.fail_json(msg=str(error))
    module.exit_json(changed=changed, directories=list(DIRECTORIES), marked=changed or not absent)


if __name__ == "__main__":
    main()
