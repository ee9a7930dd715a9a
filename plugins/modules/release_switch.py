#!/usr/bin/python
# Copyright (c) the torchyard.gpu contributors
# GNU General Public License v3.0+ (see LICENSE or https://www.gnu.org/licenses/gpl-3.0.txt)

from __future__ import annotations

DOCUMENTATION = r"""
module: release_switch
short_description: Make a verified release current
version_added: 0.1.0
description:
  - Offers the release as an environment module, moves the links C(previous) and C(current), and prunes old releases.
  - Keeps a module for each version and each line's name, which chooses the host's release when it is loaded.
  - Restores links, modules and state that are missing or damaged, and changes nothing if a foreign file is in the way.
  - On a shared prefix the links lead to the work directory, so that each host has its own.
  - For the role C(deploy).
author: [torchyard.gpu contributors (@torchyard)]
extends_documentation_fragment: [torchyard.gpu.attributes, torchyard.gpu.prefix, torchyard.gpu.internal]
options:
  release:
    description: The id that M(torchyard.gpu.release_verify) returned.
    type: str
    required: true
  switch:
    description: With false, the links stay.
    type: bool
    default: true
  shared:
    description: Whether other hosts mount this prefix. One that was shared before stays so.
    type: bool
    default: false
  record:
    description: What to remember of the host, to notice drift by.
    type: dict
    required: true
  keep:
    description: How many releases to keep besides this one, the linked ones, and those in use.
    type: int
    required: true
"""

EXAMPLES = r"""
- name: Make a verified release current
  torchyard.gpu.release_switch:
    prefix: /opt/torchyard
    work_dir: /var/lib/torchyard
    owner: ml
    release: 2.8.0-rocm-0f1e2d3c4b
    record: {format: 1, gpus: [gfx90a]}
    keep: 2
"""

RETURN = r"""
pruned:
  description: The ids of the releases that were deleted.
  returned: success
  type: list
  elements: str
set_aside:
  description: The new paths of the copied or moved files that were in the way.
  returned: success
  type: list
  elements: str
"""

from pathlib import Path
from typing import Any, Mapping

from ..module_utils.release import module
from ..module_utils.release.links import Links
from ..module_utils.release.prefix import Prefix
from ..module_utils.release.removal import prune


def work(params: Mapping[str, Any], prefix: Prefix, work_dir: Path, dry_run: bool) -> dict[str, Any]:
    links = Links(prefix, work_dir, params["shared"], dry_run)
    links.check(params["release"], params["switch"])
    links.offer(params["release"])
    pruned = []
    if params["switch"]:
        links.switch(params["release"], params["record"])
        pruned = prune(prefix, max(0, params["keep"]), [params["release"]], dry_run)
    links.shorten()
    return {"changed": links.changed or bool(pruned), "pruned": pruned, "set_aside": list(map(str, links.set_aside))}


def main() -> None:
    options = {
        "release": {"type": "str", "required": True},
        "switch": {"type": "bool", "default": True},
        "shared": {"type": "bool", "default": False},
        "record": {"type": "dict", "required": True},
        "keep": {"type": "int", "required": True},
    }
    module.run(work, options)


if __name__ == "__main__":
    main()
