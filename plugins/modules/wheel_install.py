#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: wheel_install
short_description: Install wheel files into a virtual environment as another user
description:
  - Checks each wheel's SHA-256, then installs exactly these wheels, with no index and no pip configuration.
    Unlike M(ansible.builtin.pip) it needs no C(become_user).
  - Always installs. For the role C(deploy), which calls it on a new environment. Not meant for other callers.
author:
  - torchyard.gpu contributors (@torchyard)
options:
  path:
    description: The virtual environment.
    type: path
    required: true
  directory:
    description: Where the wheels are.
    type: path
    required: true
  wheels:
    description: SHA-256 by file name.
    type: dict
    required: true
  user:
    description: The environment's owner.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Install the wheels
  torchyard.gpu.wheel_install:
    path: /opt/torchyard/releases/example
    directory: /opt/torchyard/releases/example/wheels
    wheels: "{{ checksums }}"
    user: ml
"""

import os
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.accounts import run_as
from ..module_utils.files import sha256_of


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "directory": {"type": "path", "required": True},
            "wheels": {"type": "dict", "required": True},
            "user": {"type": "str", "required": True},
        },
    )
    wheels = {Path(module.params["directory"], name): checksum for name, checksum in module.params["wheels"].items()}
    for wheel, checksum in wheels.items():
        if not wheel.is_file() or sha256_of(wheel) != checksum:
            module.fail_json(
                msg=f"{wheel.name} does not have the checksum in its manifest. If a second run says the same, "
                "delete its entry from the wheelhouse, and it will be made again."
            )
    python = os.path.join(module.params["path"], "bin", "python")
    # --ignore-installed: what the base interpreter lends is not ours to replace.
    options = ["--no-index", "--no-deps", "--ignore-installed", "--no-cache-dir", "--disable-pip-version-check"]
    argv = [python, "-m", "pip", "install", *options, *map(str, wheels)]
    status, output = run_as(module.params["user"], argv, {"PIP_CONFIG_FILE": os.devnull})
    if status:
        module.fail_json(msg=f"pip could not install the wheels: {output.strip()[-800:]}")
    module.exit_json(changed=True)


if __name__ == "__main__":
    main()
