#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: python_env
short_description: Create a virtual environment as another user
description:
  - Creates the environment unless its interpreter exists. Unlike M(ansible.builtin.pip) it needs no C(become_user),
    and can build on an interpreter that is itself a virtual environment.
  - For the role C(deploy). Not meant for other callers.
author:
  - torchyard.gpu contributors (@torchyard)
options:
  path:
    description: Where the environment is to be. The user must be able to write there.
    type: path
    required: true
  interpreter:
    description: The base interpreter.
    type: path
    required: true
  inherit:
    description: Whether the environment sees the base interpreter's packages.
    type: bool
    default: false
  user:
    description: Who creates and owns it.
    type: str
    required: true
"""

EXAMPLES = r"""
- name: Create an environment
  torchyard.gpu.python_env:
    path: /opt/torchyard/releases/example
    interpreter: /usr/bin/python3
    user: ml
"""

from pathlib import Path
from typing import Sequence

from ansible.module_utils.basic import AnsibleModule

from ..module_utils import venvs
from ..module_utils.accounts import run_as


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "path": {"type": "path", "required": True},
            "interpreter": {"type": "path", "required": True},
            "inherit": {"type": "bool", "default": False},
            "user": {"type": "str", "required": True},
        },
        supports_check_mode=True,
    )
    path, interpreter, user = Path(module.params["path"]), module.params["interpreter"], module.params["user"]

    def run(argv: Sequence[str]) -> None:
        status, output = run_as(user, argv)
        if status:
            module.fail_json(
                msg=f"{user} cannot make an environment from {interpreter}: {output.strip()[-500:]} "
                "Check that it has the venv and ensurepip modules, or set torchyard_python to conda."
            )

    missing = not (path / "bin" / "python").exists()
    if missing and not module.check_mode:
        venvs.create(interpreter, path, module.params["inherit"], run)
    module.exit_json(changed=missing)


if __name__ == "__main__":
    main()
