#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: inside_system
short_description: Keep another Linux system in a directory, for containers to run in
version_added: 0.2.0
description:
  - Unpacks an image with Podman, gives it the host's accounts, and writes the scripts that enter it.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
options:
  prefix: {description: The prefix whose releases run in the system., type: path, required: true}
  state:
    description:
      - V(present) unpacks and furnishes it.
      - V(disarmed) takes the setuid and setgid bits from its programs.
      - V(absent) deletes all systems of the prefix, with their containers.
    type: str
    choices: [present, disarmed, absent]
    default: present
  system: {description: "Its name, such as V(ubuntu-22.04).", type: str}
  image: {description: The image that it is made from. A system that is there is kept., type: str}
  pull: {description: Whether Podman may download the image., type: str, choices: [missing, never], default: never}
  work_dir: {description: The work directory., type: path}
  owner: {description: The owner of the prefix., type: str}
  accounts: {description: More accounts of the host that it must know., type: list, elements: str, default: []}
  login_home: {description: Where Ansible puts its modules., type: path, default: /root}
  copies: {description: Text files of the host that it needs at the same path., type: list, elements: path, default: []}
  interpreter: {description: The Python that releases are made from., type: path}
  scripts: {description: The texts of its scripts by their names., type: dict}
"""

EXAMPLES = r"""
- name: Remove the systems
  torchyard.gpu.inside_system:
    prefix: /opt/torchyard
    state: absent
"""

RETURN = r"""
path:
  description: The directory that holds the system and its scripts.
  returned: when O(state=present)
  type: str
removed:
  description: The names of the systems that were deleted.
  returned: when O(state=absent)
  type: list
  elements: str
"""

import os
import pwd
from pathlib import Path
from typing import Any, Mapping

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.accounts import own_directory
from ..module_utils.inside import tree
from ..module_utils.inside.engine import InsideError, discard
from ..module_utils.inside.place import Place
from ..module_utils.stored import StoredError


def provide(params: Mapping[str, Any], dry_run: bool) -> dict[str, Any]:
    place, accounts = Place(params["prefix"], params["system"]), [params["owner"], *params["accounts"]]
    work_dir = Path(params["work_dir"])
    # Other homes are shared anyway.
    homes = [pwd.getpwnam(params["owner"]).pw_dir, params["login_home"]]
    homes = [home for home in homes if home.startswith(("/var/", "/opt/", "/usr/"))]
    wanted = tree.Wanted(
        scripts=params["scripts"],
        accounts=accounts,
        shares=[place.prefix, str(work_dir), *homes],
        copies=params["copies"],
        interpreter=params["interpreter"],
        private_python=f"{work_dir}/python/bin/python",
    )
    is_new, lacks_mount = not place.tree.is_dir(), not (os.path.isdir(place.prefix) and work_dir.is_dir())
    if dry_run:
        return {"changed": is_new or lacks_mount or tree.furnish(place, wanted, dry_run), "path": str(place.path)}
    with tree.locked(place):
        if not place.tree.is_dir():
            tree.unpack(place, params["image"], params["pull"])
        if lacks_mount:
            own_directory(params["owner"], Path(place.prefix))
            work_dir.mkdir(parents=True, exist_ok=True)
            discard(place.container)
        return {"changed": tree.furnish(place, wanted, dry_run) or is_new or lacks_mount, "path": str(place.path)}


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "prefix": {"type": "path", "required": True},
            "state": {"type": "str", "choices": ["present", "disarmed", "absent"], "default": "present"},
            "system": {"type": "str"},
            "image": {"type": "str"},
            "pull": {"type": "str", "choices": ["missing", "never"], "default": "never"},
            "work_dir": {"type": "path"},
            "owner": {"type": "str"},
            "accounts": {"type": "list", "elements": "str", "default": []},
            "login_home": {"type": "path", "default": "/root"},
            "copies": {"type": "list", "elements": "path", "default": []},
            "interpreter": {"type": "path"},
            "scripts": {"type": "dict"},
        },
        required_if=[
            ("state", "present", ("system", "image", "work_dir", "owner", "interpreter", "scripts")),
            ("state", "disarmed", ("system",)),
        ],
        supports_check_mode=True,
    )
    params = module.params
    os.umask(0o022)
    try:
        if params["state"] == "absent":
            removed = tree.remove_all(params["prefix"], module.check_mode)
            module.exit_json(changed=bool(removed), removed=removed)
        if params["state"] == "disarmed":
            module.exit_json(
                changed=not module.check_mode and tree.disarm(Place(params["prefix"], params["system"]).tree)
            )
        module.exit_json(**provide(params, module.check_mode))
    except (InsideError, StoredError) as error:
        module.fail_json(msg=str(error))
    except OSError as error:
        module.fail_json(msg=f"{error}. Check the disk and the permissions there, and run again.")


if __name__ == "__main__":
    main()
