#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: inside_image
short_description: Make an image of a release that runs inside another system
version_added: 0.2.0
description:
  - Each step makes something that has no final name yet, so that it can be verified first.
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.internal]
attributes:
  check_mode: {support: none}
options:
  step:
    description:
      - V(bake) makes an OCI image of the release, its prefix and its system.
      - V(convert) writes O(image) as the Apptainer file O(file).
    type: str
    choices: [bake, convert]
    required: true
  work_dir: {description: A directory with room for the image twice., type: path, required: true}
  prefix: {description: The prefix., type: path}
  target: {description: What the filter C(placed) says of the release., type: dict}
  image: {description: The name of an OCI image., type: str}
  file: {description: The path of the Apptainer file., type: path}
"""

EXAMPLES = r"""
- name: Bake the image
  torchyard.gpu.inside_image:
    step: bake
    work_dir: /var/lib/torchyard-image
    prefix: /opt/torchyard-image
    target: "{{ target }}"
"""

RETURN = r"""
id:
  description: The image's id.
  returned: when O(step=bake)
  type: str
"""

import os
from pathlib import Path

from ansible.module_utils.basic import AnsibleModule

from ..module_utils.inside.engine import InsideError
from ..module_utils.inside.place import Place
from ..module_utils.release import image


def main() -> None:
    module = AnsibleModule(
        argument_spec={
            "step": {"type": "str", "choices": ["bake", "convert"], "required": True},
            "work_dir": {"type": "path", "required": True},
            "prefix": {"type": "path"},
            "target": {"type": "dict"},
            "image": {"type": "str"},
            "file": {"type": "path"},
        },
        required_if=[("step", "bake", ("prefix", "target")), ("step", "convert", ("image", "file"))],
    )
    params, scratch = module.params, Path(module.params["work_dir"])
    os.umask(0o022)
    try:
        scratch.mkdir(parents=True, exist_ok=True)
        if params["step"] == "convert":
            image.convert(params["image"], scratch, Path(params["file"]))
            module.exit_json(changed=True)
        target, release = params["target"], params["target"]["release"]
        variables = image.environment(release, target["path"], target["variables"])
        baked = image.bake(Place(params["prefix"], release["inside"]), scratch, release, variables)
        module.exit_json(changed=True, id=baked)
    except InsideError as error:
        module.fail_json(msg=str(error))
    except OSError as error:
        module.fail_json(msg=f"{error}. Check the disk and the permissions there, and run again.")


if __name__ == "__main__":
    main()
